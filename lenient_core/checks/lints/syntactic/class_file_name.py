"""A public class in a file of another name."""

from collections.abc import Iterator

from lenient_core.checks.lints.syntactic.source import RepairedText, fix, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.scan import occurrences
from lenient_core.syntax import ast
from lenient_core.syntax.grammar.reader import Unit
from lenient_core.syntax.grammar.types import RESTRICTED_TYPE_NAMES
from lenient_core.syntax.kinds import END, NAME
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import Edit


def _suspects(source: RepairedText) -> Iterator[int]:
    """The name of each public top-level class that is not the file's, last first."""
    for unit, start, _ in reversed(source.repair.parsed.events):
        if not isinstance(unit, Unit) or unit.kind == "ImportDeclaration":
            break
        if unit.context.place == "file":
            keyword = next(at - unit.base for kind, at, _ in unit.events if kind == "Keyword")
            if "public" in unit.kinds[:keyword] and unit.texts[keyword + 1] != source.file_stem:
                yield start + keyword + 1


def misnamed_public_classes(source: RepairedText) -> Iterator[Diagnostic]:
    stem = source.file_stem
    suspects = sorted(_suspects(source)) if stem and not source.is_snippet else []
    if not suspects or not _is_type_name(stem):
        return
    is_stem_free = stem not in source.tokens.texts
    for name in map(source.token, suspects):
        if not name or not isinstance(declaration := name.parent, ast.ClassDeclaration) or "\\" in name.value:
            continue
        fixes = [*_without_public(source, declaration)]
        if is_stem_free:
            fixes.insert(0, _renamed(source, name.value))
            is_stem_free = False
        if fixes:
            message = (
                f"the public {declaration.keyword} `{name.value}` must be in `{name.value}.java`,"
                f" but this file is `{stem}.java`"
            )
            yield warning(Code.CLASS_FILE_NAME, message, name, *fixes)


def _is_type_name(stem: str) -> bool:
    return stem.isidentifier() and stem not in RESTRICTED_TYPE_NAMES and lex(stem).kinds == [NAME, END]


def _renamed(source: RepairedText, name: str) -> Fix:
    """A name after a `.` may be another class's member, or another package's class."""
    uses = filter(None, map(source.token, occurrences(source.tokens.texts, name)))
    own = [use for use in uses if not (before := use.previous_part) or before.value != "."]
    stem = source.file_stem
    return fix(f"Rename `{name}` to `{stem}`", [Edit(use.start, use.end, stem) for use in own])


def _without_public(source: RepairedText, declaration: ast.ClassDeclaration) -> Iterator[Fix]:
    for token in declaration.modifier_tokens:
        if token.value == "public" and not token.is_repaired:
            end = token.end + 1 if source.repair.written.text.startswith(" ", token.end) else token.end
            yield fix("Remove `public`", [Edit(token.start, end, "")])
