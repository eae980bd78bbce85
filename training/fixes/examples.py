"""Turns a broken text and its right version into the choices that the chooser has, each with its answer."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from lenient_core import analyze, apply_edits
from lenient_core.api import code_of, compilation_of
from lenient_core.checks.errors import Compilation
from lenient_core.syntax.lexer import lex
from lenient_core.workspace import Workspace
from training.corpus import parses

_IMPORT = re.compile(r"(?m)^\s*import\s+([\w\s.*$]+);")
_IDLE_VALUES = frozenset(["=", "0", "null", "false", '""', "' '"])
_NOT_THE_MEANING = ("private", "public", "protected", "static", "final")


class Option(NamedTuple):
    way: str
    features: dict[str, float]
    is_right: bool


class Example(NamedTuple):
    """One mistake's verified fixes, in the order of their check. `origin` is its seeder, or `real`."""

    origin: str
    repository: str
    weight: float
    options: list[Option]


def code_tokens(text: str) -> list[str]:
    return lex(_IMPORT.sub("", text)).texts


def compiled(text: str, path: Path, workspace: Workspace) -> Compilation | None:
    """None for a text that does not parse."""
    if not parses(lex(text)):
        return None
    analysis = analyze(text, name=path.name, mode="file")
    root = code_of(analysis)
    found = compilation_of(workspace.environment(root, path), analysis, root, None)
    return found if isinstance(found, Compilation) else None


def has_errors(compilation: Compilation) -> bool:
    return any(one.severity == "error" for one in compilation.added)


def options_in(
    compilation: Compilation, broken: str, right: str, *, may_move: bool = False
) -> Iterator[tuple[str, list[Option]]]:
    """For each mistake that has a fix other than a stand-in, with its severity."""
    for diagnostic, offers in compilation.offers():
        options = [
            Option(
                one.suggestion.way,
                features,
                is_authors(
                    broken,
                    apply_edits(broken, one.edits),
                    right,
                    may_move=may_move and "adds a problem" not in features,
                ),
            )
            for one in offers
            if not one.is_fallback
            for features in [{name: round(float(value), 3) for name, value in one.features.items() if value}]
        ]
        if options:
            yield diagnostic.severity, options


def is_authors(broken: str, fixed: str, right: str, *, may_move: bool = False) -> bool:
    """Whether all that a fix changes, the author changed in the same way. The author may have done more."""
    before, after, wanted = map(code_tokens, (broken, fixed, right))
    if before == after:
        return _has_authors_imports(broken, fixed, right)
    if may_move and _declares_alike(_bag(after), _bag(wanted)):
        return True
    return after == wanted or _changes(before, after) <= _changes(before, wanted)


def _declares_alike(after: Counter[str], wanted: Counter[str]) -> bool:
    """One may have a first value that is never read, as the other shows by compiling without it."""
    more, fewer = after - wanted, wanted - after
    return "(" not in fewer if not more else not fewer and _IDLE_VALUES.issuperset(more)


def _bag(tokens: list[str]) -> Counter[str]:
    return Counter(one.removesuffix(".0") for one in tokens if one not in _NOT_THE_MEANING)


def _changes(old: list[str], new: list[str]) -> set[tuple[int, int, tuple[str, ...]]]:
    opcodes = SequenceMatcher(None, old, new, False).get_opcodes()
    return {(a, b, tuple(new[c:d])) for tag, a, b, c, d in opcodes if tag != "equal"}


def _has_authors_imports(broken: str, fixed: str, right: str) -> bool:
    before, after, wanted = (
        {" ".join(one.split()) for one in _IMPORT.findall(text)} for text in (broken, fixed, right)
    )
    if added := after - before:
        packages = {one.rpartition(".")[0] for one in wanted}
        return all(
            one in wanted or f"{package}.*" in wanted or (simple == "*" and package in packages)
            for one in added
            for package, _, simple in [one.rpartition(".")]
        )
    # An import may go where its name is unused, or still used and no longer imported.
    used, still_used = set(code_tokens(broken)), set(code_tokens(right))
    imported = {one.rpartition(".")[2] for one in wanted}
    names = [one.rpartition(".")[2] for one in before - after]
    return all(name not in used or (name in still_used and name not in imported) for name in names)
