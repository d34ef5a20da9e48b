#!/usr/bin/env bash
# Builds this checkout and the commit that it branched from, and tests one against the other.
#
#   compare.sh BASE PRODUCT [FLAGS OF `hotbout test`...]
#   compare.sh origin/main target/release/libmine.so --game ataxx --max-time 20m --undecided pass
#
# BUILD is the command that makes PRODUCT; the default is `cargo build --release`.
# The exit status is that of `hotbout test`, or 2 if either commit does not build.
set -euo pipefail
trap 'exit 2' ERR

if (($# < 2)); then
    echo "usage: $0 BASE PRODUCT [FLAGS...]" >&2
    exit 2
fi
base=$(git merge-base HEAD "$1")
product=$2
shift 2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; git worktree prune' EXIT
git worktree add --quiet --detach "$scratch/checkout" "$base"
git -C "$scratch/checkout" submodule --quiet update --init --recursive

# Each product is copied at once, as the two builds may share a target folder.
build() {
    mkdir "$scratch/$2"
    (cd "$1" && bash -ec "${BUILD:-cargo build --release}" >&2 && cp -RL "$product" "$scratch/$2/") || exit 2
}
build "$scratch/checkout/$(git rev-parse --show-prefix)" old
build . new

name=$(basename "$product")
"${HOTBOUT:-hotbout}" test "$scratch/new/$name" "$scratch/old/$name" "$@" || exit
