"""Writes an archive and a VS Code extension for each target to dist/. Needs micromamba, pip and Node."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bundle import ROOT
from bundle.archives import write_tar, write_zip
from bundle.clients import BuildError
from bundle.extension import build_extension, write_vsix
from bundle.inputs import conda_packages
from bundle.interpreter import runnable_python
from bundle.program import lay_out
from bundle.targets import TARGETS, Target, host_name

MOST_BYTES = 70_000_000


def _downloads(targets: list[Target], host: Target, work: Path) -> Iterator[Path]:
    build_extension()
    packages = {target: conda_packages(target, work / "conda" / target.name) for target in {host, *targets}}
    compiler = runnable_python(host, packages[host], work / "compiler")
    (ROOT / "dist").mkdir(exist_ok=True)
    for target in targets:
        server = work / target.name / "server"
        lay_out(target, packages[target], server, compiler)
        vsix = ROOT / "dist" / f"lenient-java-{target.name}.vsix"
        archive = vsix.with_suffix(".zip" if target.is_windows else ".tar.gz")
        write_vsix(vsix, target, server.parent)
        yield vsix
        shutil.copytree(ROOT / "editors" / "neovim", server / "editors" / "neovim")
        (write_zip if target.is_windows else write_tar)(archive, server)
        yield archive


def _build(names: list[str]) -> None:
    for name in (host_name(), *names):
        if name not in TARGETS:
            raise BuildError(f"{name} is none of the platforms, which are {', '.join(TARGETS)}")
    targets = [TARGETS[name] for name in dict.fromkeys(names)]
    if sys.platform == "win32" and not all(target.is_windows for target in targets):
        raise BuildError("Windows cannot mark a program as executable, so it builds only win32-x64")
    with tempfile.TemporaryDirectory() as work:
        for download in _downloads(targets, TARGETS[host_name()], Path(work)):
            size = download.stat().st_size
            print(f"{download.relative_to(ROOT)}: {size / 1e6:.1f} MB", flush=True)
            if size > MOST_BYTES:
                raise BuildError(f"{download.name} is over the limit of {MOST_BYTES / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bundle", description=__doc__)
    about = f"{', '.join(TARGETS)} or all (default: this machine's)"
    parser.add_argument("targets", nargs="*", metavar="TARGET", default=[host_name()], help=about)
    names = parser.parse_args().targets
    try:
        _build(list(TARGETS) if "all" in names else names)
    except BuildError as error:
        sys.exit(f"bundle: {error}")


if __name__ == "__main__":
    main()
