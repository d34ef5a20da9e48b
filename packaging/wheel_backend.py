"""Builds the wheel for `pip install`. maturin packs a module or a program, and this needs both."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin

SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    shutil.copy2(build_program(), SCRIPTS)
    return str(
        maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    )


def build_program() -> str:
    """Builds the `hotbout` command, and gives its path."""
    if not shutil.which("cargo"):
        raise SystemExit(
            "building hotbout from its source needs Rust: see https://rustup.rs"
        )
    # With both packages named, the crates that they share are compiled only once.
    packages = ["--package=hotbout", "--package=hotbout-python", "--bin=hotbout"]
    flags = ["--release", "--locked", "--message-format=json-render-diagnostics"]
    built = subprocess.run(
        ["cargo", "build", *packages, *flags], stdout=subprocess.PIPE, check=True
    )
    messages = map(json.loads, built.stdout.splitlines())
    return next(
        str(message["executable"]) for message in messages if message.get("executable")
    )
