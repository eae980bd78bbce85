"""Makes a small Python that runs from any folder, out of conda-forge's packages."""

import shutil
import struct
import zipfile
from pathlib import Path

from bundle.archives import write_zip
from bundle.clients import BuildError, run
from bundle.targets import PYTHON, Target

# Each by the name that Python asks for. In its package that may be a link, which a .vsix cannot hold.
_LIBRARIES = {
    "linux": "libbz2.so.1.0 libexpat.so.1 libffi.so.8 liblzma.so.5 libmpdec.so.4 libsqlite3.so.0 libz.so.1",
    "darwin": "libbz2.dylib libexpat.1.dylib libffi.8.dylib liblzma.5.dylib libmpdec.4.dylib "
    "libsqlite3.dylib libz.1.dylib",
    # Windows prefers its own ucrtbase.dll, but Wine's lacks functions that numpy calls.
    "win32": "ffi-8.dll libbz2.dll libexpat.dll liblzma.dll libmpdec-4.dll sqlite3.dll zlib.dll ucrtbase.dll "
    f"vcruntime140.dll vcruntime140_1.dll python3.dll python{PYTHON.replace('.', '')}.dll",
}
# Those whose libraries are left out, and Python's own tests. _wmi is optional, and crashes Wine 8.
_WITHOUT_MODULES = shutil.ignore_patterns(
    *"_curses* _hashlib.* readline.* _ssl.* _tkinter.* _uuid.* _wmi.* *test* xx* *.pdb *.ico".split()
)
_WITHOUT_PACKAGES = shutil.ignore_patterns(
    *"__pycache__ config-* curses ensurepip idlelib lib-dynload pydoc_data site-packages test".split(),
    *"tkinter turtle* venv".split(),
)


def _find(packages: list[Path], *places: str) -> Path:
    for package in packages:
        for place in places:
            if (package / place).exists():
                return package / place
    raise BuildError(f"no package has {places[0]}")


def _strip(path: Path) -> None:
    """Cuts a 64-bit ELF file off after the last segment that is loaded. The rest serves only a debugger.

    It is five sixths of Python, and `strip` knows only its own machine's programs.
    """
    data = bytearray(path.read_bytes())
    (table,) = struct.unpack_from("<Q", data, 0x20)
    size, count = struct.unpack_from("<HH", data, 0x36)
    segments = [struct.unpack_from("<8xQ16xQ", data, table + size * index) for index in range(count)]
    # The table of sections goes too: its offset, then its length and the index of its names.
    struct.pack_into("<Q", data, 0x28, 0)
    struct.pack_into("<HH", data, 0x3C, 0, 0)
    path.write_bytes(data[: max(offset + length for offset, length in segments)])


def compile_sources(folder: Path, compiler: Path, *flags: str) -> None:
    """So that the first start is as quick as any, also in a folder that cannot be written.

    The bytecode is not tied to its source's time, which unpacking changes.
    """
    options = ["-qf", "--invalidation-mode=unchecked-hash", f"-s{folder}", *flags]
    run(compiler, "-I", "-m", "compileall", *options, folder)


def _zip_standard_library(library: Path, archive: Path, compiler: Path) -> None:
    """One file installs much sooner than hundreds."""
    copy = shutil.copytree(library, archive.with_suffix(""), ignore=_WITHOUT_PACKAGES)
    compile_sources(copy, compiler, "-b")
    write_zip(archive, copy, "*.pyc", zipfile.ZIP_STORED)
    shutil.rmtree(copy)


def assemble_python(target: Target, packages: list[Path], home: Path, compiler: Path) -> None:
    if target.is_windows:
        program, library, modules, shared = "python.exe", "Lib", "DLLs", home
    else:
        library = f"lib/python{PYTHON}"
        program, modules, shared = f"bin/python{PYTHON}", f"{library}/lib-dynload", home / "lib"
    python = home / ("python.exe" if target.is_windows else "bin/python")
    python.parent.mkdir(parents=True)
    shutil.copy(_find(packages, program), python)
    shutil.copytree(_find(packages, modules), home / modules, ignore=_WITHOUT_MODULES)
    for name in _LIBRARIES[target.system].split():
        shutil.copy(_find(packages, f"lib/{name}", f"Library/bin/{name}", name), shared / name)
    if target.system == "linux":
        for binary in (python, *home.rglob("*.so*")):
            _strip(binary)
    _zip_standard_library(_find(packages, f"{library}/os.py").parent, home / "stdlib.zip", compiler)
    # With this file, Python imports from these places alone, whatever PYTHONPATH, PYTHONHOME and the registry
    # say. That holds for the workers too, which are started by `sys.executable`.
    up = "" if target.is_windows else "../"
    places = "".join(f"{up}{place}\n" for place in ("stdlib.zip", modules, "site-packages"))
    python.with_name("python._pth").write_text(places, newline="\n")


def runnable_python(host: Target, packages: list[Path], home: Path) -> Path:
    """This machine's packages as they come, laid over one another. Its bytecode suits every target."""
    for package in packages:
        shutil.copytree(
            package, home, symlinks=True, dirs_exist_ok=True, ignore=shutil.ignore_patterns("info")
        )
    if host.is_windows:
        shutil.copytree(home / "Library" / "bin", home, dirs_exist_ok=True)
    return home / ("python.exe" if host.is_windows else f"bin/python{PYTHON}")
