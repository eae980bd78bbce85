"""Gathers the licence of each package that goes into a download."""

import json
import re
import shutil
from pathlib import Path

from bundle import ROOT
from bundle.clients import BuildError
from bundle.targets import PYTHON

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# SQLite's package has no licence file, and this is what it calls its terms.
_PUBLIC_DOMAIN = "blessing"
_GUIDE = f"""\
Each folder here has the licence of one package that is in ../python or ../bin.
lenient-java's own are ../LICENSE and ../NOTICE.

SQLite is in the public domain: https://www.sqlite.org/copyright.html
Python credits the software that it incorporates at https://docs.python.org/{PYTHON}/license.html
"""


def _copy(package: Path, destination: Path) -> None:
    """`package` is the folder that describes it."""
    names = [path.relative_to(package) for path in package.rglob("*") if path.is_file()]
    licences = [name for name in names if _LICENCE.match(name.parts[0])]
    if not licences:
        raise BuildError(f"{destination.name} would be shipped, but has no licence file")
    for name in licences:
        copy = destination / name.as_posix().removeprefix("licenses/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(package / name, copy)


def gather_licences(packages: list[Path], site: Path, folder: Path) -> None:
    licences = folder / "licenses"
    for package in packages:
        about = json.loads((package / "info" / "index.json").read_text("utf-8"))
        if about["license"] != _PUBLIC_DOMAIN:
            _copy(package / "info", licences / "{name}-{version}".format_map(about))
    for wheel in site.glob("*.dist-info"):
        _copy(wheel, licences / wheel.stem)
    (licences / "README.txt").write_text(_GUIDE, newline="\n")
    for name in ("LICENSE", "NOTICE"):
        shutil.copyfile(ROOT / name, folder / name)
