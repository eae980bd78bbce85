"""Packs the page's Python into archives. build.mjs runs it inside Pyodide, whose bytecode it has to write.

Compiling would take most of the page's start, so each module that the server can load is packed as bytecode.
"""

import importlib
import json
import marshal
import re
import shutil
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# build.mjs mounts these.
PROJECT, WORK = Path("/project"), Path("/work")
LIBRARIES, STANDARD_LIBRARY = WORK / "libraries", Path(json.__file__).parents[1]
UNUSED = re.compile(
    r"^bin/|\.dist-info/|(^|/)__pycache__/|\.pyi$|\.pxd$"
    r"|^numpy/(f2py|fft|random|testing|_core/include|_core/lib)/|^numpy/(.*/)?tests/|^numpy/.*_tests\."
)
# These need torch, javalang or a terminal, and the server never loads them.
NOT_LOADED = re.compile(r"lenient_server/(cli|__main__)|lenient_core/(export|models/(gpu|network))")

Files = dict[str, bytes]


def files_in(root: Path, folder: str = "") -> Files:
    names = (path.relative_to(root).as_posix() for path in (root / folder).rglob("*") if path.is_file())
    return {name: (root / name).read_bytes() for name in names if not UNUSED.search(name)}


def loaded_from(root: Path) -> set[str]:
    paths = (Path(getattr(module, "__file__", None) or "") for module in list(sys.modules.values()))
    return {path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root)}


def write(archive: str, files: Files, compiled: set[str]) -> None:
    """The same files give the same bytes."""
    with ZipFile(WORK / archive, "w") as output:
        for name, data in sorted(files.items()):
            if name in compiled and name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            output.writestr(ZipInfo(name), data, ZIP_DEFLATED)


def main() -> None:
    product = files_in(PROJECT, "lenient_core") | files_in(PROJECT / "server", "lenient_server")
    write("product.zip", product, set(product))
    sys.dont_write_bytecode = True
    shutil.unpack_archive(WORK / "product.zip", "/product")
    sys.path += ["/product", str(LIBRARIES)]
    # A module that Pyodide cannot load fails the build here, and not in a user's browser.
    modules = (name for name in product if name.endswith(".py") and not NOT_LOADED.match(name))
    ours = [name.removesuffix(".py").removesuffix("/__init__") for name in modules]
    for name in [*ours, "markdown_it", "numpy/ma", "encodings/cp437"]:
        importlib.import_module(name.replace("/", "."))
    write("libraries.zip", files_in(LIBRARIES), loaded_from(LIBRARIES))
    with ZipFile(STANDARD_LIBRARY) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    write("standard-library.zip", standard, loaded_from(STANDARD_LIBRARY))


main()
