"""On javac's own tests, each compiled alone: do we reject the files that javac does, and no others?"""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.semantics.verdicts import Tally, ask_javac, error_lines

_PACKAGE = re.compile(r"(?m)^package +([\w.]+);")
_LARGEST = 100_000
# Such a test drives the compiler or uses a helper, so alone it shows nothing about the language.
_NEEDS_MORE = re.compile(r"(?m)^import +(?!(static +)?java\.)")
# What the file lacks is in another file of its test, or behind one of javac's options.
_OUT_OF_REACH = ("crash", "doesnt.exist", "package.not.visible", "preview.feature", "is.preview")


def _tests(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.rglob("*.java")):
        text = path.read_bytes().decode(errors="replace")
        if len(text) < _LARGEST and path.name != "module-info.java" and not _NEEDS_MORE.search(text):
            yield path.relative_to(folder).as_posix(), text


def verdicts_on(jdk: Path, folder: Path, cache: Path) -> dict[str, str]:
    """javac's errors for each test by its path, which are kept in `cache`."""
    verdicts: dict[str, str] = json.loads(cache.read_text()) if cache.exists() else {}
    names = [name for name, _ in _tests(folder)]
    if new := [name for name in names if name not in verdicts]:
        verdicts.update(zip(new, ask_javac(jdk, folder, new, {"lines": "true"}), strict=True))
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps(verdicts, indent=0))
    return {name: verdicts[name] for name in names if not any(one in verdicts[name] for one in _OUT_OF_REACH)}


def alone_in(root: Path, name: str, text: str) -> Path:
    """Where a test would lie as the only file under a source root."""
    package = _PACKAGE.search(text)
    return root.joinpath(*package[1].split(".") if package else (), Path(name).name)


def measure(folder: Path, verdicts: dict[str, str]) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as empty:
        for name, verdict in verdicts.items():
            text = (folder / name).read_bytes().decode(errors="replace")
            code, _, line = verdict.partition(",")[0].partition(":")
            tally.count(code, error_lines(text, alone_in(Path(empty), name, text)), f"{name}:{line}")
    return tally
