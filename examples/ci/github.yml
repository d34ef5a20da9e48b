# Copy to .github/workflows/, with compare.sh in ci/, and set HOTBOUT_REPOSITORY.
#
# Anyone can open a pull request, and its build runs unconfined. So this job uses a machine that
# GitHub throws away afterwards, and holds no secret. Do not move it to a self-hosted runner.
name: strength
on: pull_request

permissions:
  contents: read

env:
  HOTBOUT_REPOSITORY: "" # the Git address from which you got hotbout

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - run: cargo install --locked --git "${HOTBOUT_REPOSITORY:?set it in this workflow}" hotbout
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the base commit is built too
          persist-credentials: false
      - run: ci/compare.sh "origin/$GITHUB_BASE_REF" target/release/libmine.so --max-time 20m --undecided pass
