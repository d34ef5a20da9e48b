#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder.
set -euo pipefail
cd /autograder/source

# Add any other language that your students may use.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    build-essential default-jdk-headless nodejs python3 python3-pip swi-prolog-nox

# What `hotbout packages` had added to the arena.
if [[ -s requirements.txt ]]; then
    python3 -m pip install --only-binary :all: --target course/.hotbout/packages -r requirements.txt
fi

# A zip file may have lost the right to run them.
chmod -R u+x hotbout course
if ! ./hotbout --version; then
    echo "this hotbout was built for another system: choose a newer base image in Gradescope," \
        "or write the autograder with a hotbout that was built on this one" >&2
    exit 1
fi
