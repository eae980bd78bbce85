"""The classes that Kotlin, Groovy and Scala files declare. Their members are not read."""

import re
from collections.abc import Iterable
from pathlib import Path

from lenient_core.classpath.builds.description import SourceSet
from lenient_core.classpath.builds.roots import usual_roots
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import files_below, remembered

OTHER_LANGUAGES = (".kt", ".groovy", ".scala", ".aj", ".xtend")
_PACKAGE = re.compile(r"(?m)^[ \t]*+package[ \t]++(?!object\b)([\w$.`]+)")
_DECLARED = re.compile(
    r"\b(?:class|interface|enum|object|trait|record|aspect)[ \t]++(?!class\b)([\w$]+)"
    r"|@file:\W*+JvmName\(\W*+(\w+)"
)


@remembered
def declared_in(files: Files, path: Path) -> tuple[str, frozenset[str]]:
    """A file's package and classes. Kotlin puts the functions of `Money.kt` into `MoneyKt`."""
    text, stem = files.text(path) or "", path.stem
    names = {one or other for one, other in _DECLARED.findall(text)}
    names |= {f"{stem[:1].upper()}{stem[1:]}Kt"} if path.suffix == ".kt" else {stem}
    names |= {f"{name}$" for name in names if path.suffix == ".scala"}
    # Scala's packages may nest.
    package = ".".join(_PACKAGE.findall(text)[: None if path.suffix == ".scala" else 1])
    return package.replace("`", ""), frozenset(names)


@remembered
def other_sources_in(files: Files, folder: Path) -> list[Path]:
    return [folder / name for name in files.listing(folder).files if name.endswith(OTHER_LANGUAGES)]


@remembered
def other_sources_of(files: Files, source_set: SourceSet) -> list[Path]:
    """With no build file, `src/main/kotlin` is still compiled with `src/main/java`."""
    roots = list(source_set.roots)
    if not source_set.tool and roots[0].name == "java":
        roots += usual_roots(files, roots[0].parent)[1:]
    return [path for root in roots for path in files_below(files, root, OTHER_LANGUAGES)]


def declaring(files: Files, paths: Iterable[Path], package: str, simple: str) -> Path | None:
    """The first of these that declares a class, or for an empty `simple` any class of the package."""
    for path in paths:
        own, names = declared_in(files, path)
        if own == package and (not simple or simple in names):
            return path
    return None
