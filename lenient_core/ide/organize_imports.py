"""Removes the unused imports and adds the missing ones. The others keep their order, groups and comments."""

import re
from collections.abc import Callable, Iterable

from lenient_core.checks import edits
from lenient_core.checks.names.unused_imports import unused_imports
from lenient_core.codegen.imports import Import, import_edits
from lenient_core.codegen.placement import line_start, newline_of, rest_of_line
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit, apply_edits, compose_edits

_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n?|\n))*")


def organize_imports(
    text: str, model: Model, missing: Iterable[Import], read: Callable[[str], ast.Root]
) -> list[Edit]:
    """`read` gives the tree of another version of the text."""
    removals = _removals(text, unused_imports(text, model))
    if not (missing := list(missing)):
        return removals
    rest = apply_edits(text, removals)
    added = import_edits(rest, read(rest) if removals else model.root, missing)
    # What is left of the text may have no line end to go by.
    added = [Edit(one.start, one.end, one.text.replace(newline_of(rest), newline_of(text))) for one in added]
    return compose_edits(removals, added)


def _removals(text: str, unused: list[ast.Ast]) -> list[Edit]:
    """A remark on an import's line goes with it, and a group that is left empty takes its blank line."""
    found: list[Edit] = []
    for node in unused:
        removal = edits.remove(text, node)
        start, end = removal.start, removal.end
        if (
            start == line_start(text, start)
            and end != line_start(text, end)
            and rest_of_line(text, end) > end
        ):
            end = min(_next_line(text, rest_of_line(text, end)), len(text))
        if found and found[-1].end >= start:
            start = found.pop().start
        found.append(Edit(start, end, ""))
    return [_with_blank_lines(text, one) for one in found]


def _next_line(text: str, line_end: int) -> int:
    return line_end + (2 if text.startswith("\r\n", line_end) else 1)


def _with_blank_lines(text: str, removal: Edit) -> Edit:
    before = text[: removal.start].replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    blank = _BLANK_LINES.match(text, removal.end)
    follows_blank = not before or re.search(r"\n[ \t]*\n\Z", before)
    return Edit(removal.start, blank.end(), "") if blank and follows_blank else removal
