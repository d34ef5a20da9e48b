# Copy to .github/workflows/, with compare.sh in ci/. The runner needs `hotbout` on its PATH.
name: strength
on: pull_request

jobs:
  compare:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the base commit is built too
      - run: ci/compare.sh "origin/$GITHUB_BASE_REF" target/release/libmine.so --max-time 20m --undecided pass
