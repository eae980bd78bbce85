"""Lays out what an archive and an extension both hold: the program, its Python, and the licences."""

import io
import shutil
import zipfile
from pathlib import Path

from bundle import ROOT
from bundle.inputs import install_wheels
from bundle.interpreter import assemble_python, compile_sources
from bundle.licences import gather_licences
from bundle.lock import WINDOWS_LAUNCHER
from bundle.targets import Target

# What serves only to develop with a library.
_UNUSED = [
    WINDOWS_LAUNCHER,
    *"*.dist-info **/*.lib **/*.pxd **/*.pyi".split(),
    *"numpy/**/tests numpy/**/include numpy/*/lib numpy/f2py numpy/random/_examples".split(),
]


def _write_launcher(target: Target, site: Path, folder: Path) -> None:
    folder.mkdir()
    if not target.is_windows:
        Path(shutil.copyfile(Path(__file__).with_name("launcher.sh"), folder / "lenient-java")).chmod(0o755)
        return
    # Unlike a batch file, it can be started by any editor, and leaves its arguments as they are.
    stub = (site / WINDOWS_LAUNCHER / "t64.exe").read_bytes()
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("__main__.py"), (site / "lenient_server" / "__main__.py").read_bytes()
        )
    shebang = b"#!<launcher_dir>\\..\\python\\python.exe -I\n"
    (folder / "lenient-java.exe").write_bytes(stub + shebang + script.getvalue())


def _prune(site: Path) -> None:
    for pattern in _UNUSED:
        for path in list(site.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def lay_out(target: Target, packages: list[Path], folder: Path, compiler: Path) -> None:
    site = folder / "python" / "site-packages"
    assemble_python(target, packages, site.parent, compiler)
    install_wheels(target, site)
    for own in (ROOT / "lenient_core", ROOT / "server" / "lenient_server"):
        shutil.copytree(own, site / own.name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    gather_licences(packages, site, folder)
    _write_launcher(target, site, folder / "bin")
    _prune(site)
    compile_sources(site, compiler)
