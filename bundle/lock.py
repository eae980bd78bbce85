"""Every input of the downloads, by version and checksum. `python -m bundle.lock` chooses the newest anew."""

import json
import sys
import tomllib
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from bundle import ROOT
from bundle.clients import CACHE, BuildError, conda, conda_create, pip_install
from bundle.targets import PYTHON, TARGETS, Target

LOCK = Path(__file__).with_name("lock.json")
# Python, and those of its libraries that the product can reach. OpenSSL, Tk and readline stay out.
_SHIPPED = "python bzip2 libexpat libffi liblzma libmpdec libsqlite libzlib ucrt vc14_runtime".split()
# It has the small program that pip also makes each command of on Windows.
WINDOWS_LAUNCHER = "distlib"
_SPEC = "{name}={version}={build}"


class Pin(NamedTuple):
    spec: str
    sha256: str


class Inputs(NamedTuple):
    conda: list[Pin]  # As `name=version=build`.
    wheels: list[Pin]  # As `name==version`.


def _dependencies() -> list[str]:
    return sorted(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])


def locked(target: Target) -> Inputs:
    lock = json.loads(LOCK.read_text("utf-8"))
    if lock["dependencies"] != _dependencies():
        raise BuildError("the dependencies in pyproject.toml have changed; run `python -m bundle.lock`")
    pins = lock["targets"][target.name]
    return Inputs(*([Pin(*pin) for pin in pins[client].items()] for client in Inputs._fields))


def _sqlite_without_icu(target: Target) -> str:
    """Some builds link to ICU, which is larger than Python."""
    builds = json.loads(conda("search", target, "--json", "libsqlite>=3.50"))["result"]["pkgs"]
    plain = [build for build in builds if not any(need.startswith("icu ") for need in build["depends"])]
    return _SPEC.format_map(max(plain, key=itemgetter("timestamp")))


def _newest_packages(target: Target) -> dict[str, str]:
    plan = json.loads(
        conda_create(target, "--dry-run", "--json", f"python={PYTHON}", _sqlite_without_icu(target))
    )
    return {
        _SPEC.format_map(package): package["sha256"]
        for package in plan["actions"]["LINK"]
        if package["name"] in _SHIPPED
    }


def _newest_wheels(target: Target) -> dict[str, str]:
    wanted = _dependencies() + ([WINDOWS_LAUNCHER] if target.is_windows else [])
    plan = json.loads(pip_install(target, CACHE / "unused", "--dry-run", "--report=-", *wanted))
    return {
        "{name}=={version}".format_map(wheel["metadata"]): wheel["download_info"]["archive_info"]["hashes"][
            "sha256"
        ]
        for wheel in plan["install"]
    }


def main() -> None:
    targets = {
        name: {"conda": _newest_packages(target), "wheels": _newest_wheels(target)}
        for name, target in TARGETS.items()
    }
    lock = {"dependencies": _dependencies(), "targets": targets}
    LOCK.write_text(json.dumps(lock, indent=2, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
