"""The downloads that `make dist` built, in a read-only folder with an awkward name."""

import os
import shutil
import stat
from pathlib import Path
from typing import NamedTuple

import pytest

from bundle import ROOT
from bundle.targets import host_name


class Download(NamedTuple):
    archive: Path
    vsix: Path
    folder: Path
    command: list[str]


@pytest.fixture(scope="session")
def unpack(need, tmp_path_factory):
    """`unpack("native")` gives this machine's download, and `unpack("wine")` that for Windows."""
    unpacked = {}

    def get(kind):
        runner = (
            [need(os.environ.get("LENIENT_JAVA_WINE"), "Wine in LENIENT_JAVA_WINE")] if kind == "wine" else []
        )
        target = "win32-x64" if runner else host_name()
        is_windows = target == "win32-x64"
        vsix = ROOT / "dist" / f"lenient-java-{target}.vsix"
        archive = vsix.with_suffix(".zip" if is_windows else ".tar.gz")
        need(archive.exists(), f"{archive.name}: run `make dist TARGETS={target}`")
        if kind not in unpacked:
            folder = tmp_path_factory.mktemp(kind) / "Zoë's 程序 #1 (100%)"
            shutil.unpack_archive(archive, folder)
            for path in (folder, *folder.rglob("*")):
                path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
            program = folder / "bin" / ("lenient-java.exe" if is_windows else "lenient-java")
            unpacked[kind] = Download(archive, vsix, folder, [*runner, str(program)])
        return unpacked[kind]

    return get


@pytest.fixture
def download_of(unpack, monkeypatch, tmp_path_factory):
    """As `unpack`, with the variables of another Python set, and nothing on PATH but what Wine needs."""

    def get(kind):
        download, other = unpack(kind), tmp_path_factory.mktemp("other-python")
        for module in ("encodings", "json", "lenient_server", "numpy", "sitecustomize"):
            (other / f"{module}.py").write_text("raise SystemExit('imported from PYTHONPATH')\n")
        for variable in ("PYTHONHOME", "PYTHONPATH", *(["PATH"] if kind == "native" else [])):
            monkeypatch.setenv(variable, str(other))
        return download

    return get
