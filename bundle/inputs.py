"""Fetches a target's locked inputs, checks them, and unpacks them."""

import hashlib
import shutil
from pathlib import Path

from bundle.clients import CACHE, BuildError, conda_create, pip_install, run
from bundle.lock import Pin, locked
from bundle.targets import Target


def _downloaded(pin: Pin) -> Path | None:
    """The targets share a cache, and two may have packages of one name, so the checksum tells which it is."""
    for file in (CACHE / "conda").rglob(f"{pin.spec.replace('=', '-')}.conda"):
        if hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256:
            return file
    return None


def conda_packages(target: Target, folder: Path) -> list[Path]:
    """A folder for each package, named `name-version-build`.

    They are unpacked and not installed, since that would write this machine's paths into the programs and
    so break their signatures.
    """
    pins = locked(target).conda
    if not all(map(_downloaded, pins)):
        conda_create(target, "--download-only", "--no-deps", *(pin.spec for pin in pins))
    for pin in pins:
        file = _downloaded(pin)
        if not file:
            raise BuildError(f"{pin.spec} does not have the checksum that bundle/lock.json gives")
        run("micromamba", "package", "extract", file, folder / file.stem)
    return sorted(folder.iterdir())


def install_wheels(target: Target, folder: Path) -> None:
    requirements = folder.with_name("requirements.txt")
    requirements.write_text(
        "".join(f"{pin.spec} --hash=sha256:{pin.sha256}\n" for pin in locked(target).wheels)
    )
    pip_install(target, folder, "--no-deps", "--require-hashes", "--requirement", requirements)
    requirements.unlink()
    # The libraries' commands, which name this machine's Python.
    for scripts in ("bin", "Scripts"):
        shutil.rmtree(folder / scripts, ignore_errors=True)
