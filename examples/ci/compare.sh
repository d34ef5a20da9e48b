#!/usr/bin/env bash
# Builds this checkout and the commit that it branched from, and tests one against the other.
#
#   compare.sh BASE PRODUCT [FLAGS OF `hotbout test`...]
#   compare.sh origin/main target/release/libmine.so --game ataxx --max-time 20m --undecided pass
#
# BUILD is the command that makes PRODUCT; the default is `cargo build --release`. It is not
# confined, so run this only on code that you trust, or on a machine that is thrown away.
# Both products stay in .git/hotbout-compare until the next run, for the commands that a report names.
# The exit status is that of `hotbout test`, or 2 if either commit does not build.
set -euo pipefail
trap 'exit 2' ERR

if (($# < 2)); then
    echo "usage: $0 BASE PRODUCT [FLAGS...]" >&2
    exit 2
fi
base=$(git merge-base HEAD "$1")
product=$(realpath --canonicalize-missing --no-symlinks --relative-to=. "$2")
shift 2

# Cargo goes by the times of files, so in a shared folder it takes one commit's build for the
# other's. Each commit is built in a target folder of its own instead.
shared_target=${CARGO_TARGET_DIR:-${CARGO_BUILD_TARGET_DIR:-}}
unset CARGO_BUILD_BUILD_DIR
if [[ -n $shared_target ]]; then
    shared_target=$(realpath --canonicalize-missing --no-symlinks --relative-to=. "$shared_target")
    if [[ $product == "$shared_target"/* ]]; then
        product=target/${product#"$shared_target"/}
    fi
fi

prefix=$(git rev-parse --show-prefix)
if [[ $(realpath --canonicalize-missing --no-symlinks --relative-to=. "./$prefix$product") == ../* ]]; then
    echo "$0: $product is outside the checkout, where one commit's build would replace the other's" >&2
    exit 2
fi

products=$(git rev-parse --absolute-git-dir)/hotbout-compare
rm -rf "$products"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; git worktree prune' EXIT
git worktree add --quiet --detach "$scratch/checkout" "$base"
git -C "$scratch/checkout" submodule --quiet update --init --recursive

# build FOLDER SIDE
build() (
    cd "$1"
    if [[ -n $shared_target ]]; then
        export CARGO_TARGET_DIR=$PWD/target
    fi
    bash -ec "${BUILD:-cargo build --release}" >&2 || exit 2
    mkdir -p "$products/$2"
    cp -RL "$product" "$products/$2/"
)
build "$scratch/checkout/$prefix" old
build . new

name=$(basename "$product")
"${HOTBOUT:-hotbout}" test "$products/new/$name" "$products/old/$name" "$@" || exit
