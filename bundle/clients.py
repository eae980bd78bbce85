"""Runs the programs that fetch and pack."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import ROOT
from bundle.targets import PYTHON, Target

CACHE = ROOT / "build" / "bundle"


class BuildError(Exception):
    pass


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT, **variables: str) -> str:
    """Gives the program's output, which is otherwise shown only if it fails."""
    found = shutil.which(str(program))
    if not found:
        raise BuildError(f"this needs {program} on PATH")
    done = subprocess.run(
        [found, *arguments],
        cwd=cwd,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def conda(command: str, target: Target, *arguments: str | Path) -> str:
    """Asks conda-forge on behalf of the target's oldest system. Packages go to `CACHE`."""
    return run(
        "micromamba",
        *(command, "--override-channels", "--channel", "conda-forge", "--platform", target.conda, *arguments),
        CONDA_PKGS_DIRS=str(CACHE / "conda"),
        CONDA_OVERRIDE_GLIBC="2.28",
        CONDA_OVERRIDE_OSX="11.0",
    )


def conda_create(target: Target, *arguments: str) -> str:
    return conda("create", target, "--yes", "--quiet", "--prefix", CACHE / "unused", *arguments)


def pip_install(target: Target, folder: Path, *arguments: str | Path) -> str:
    # pip takes a manylinux tag for that one version of glibc, and not for those before it.
    tags = {target.wheel, target.wheel.replace("manylinux_2_28", "manylinux2014")}
    return run(
        sys.executable,
        *("-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", "--target", folder),
        *(f"--platform={tag}" for tag in sorted(tags, reverse=True)),
        *("--python-version", PYTHON, *arguments),
        PYTHONUTF8="1",
    )
