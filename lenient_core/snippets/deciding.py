"""Decides whether a text that is no valid file is a broken file, a snippet, or not Java at all."""

from pathlib import Path

from lenient_core.repair.engine import Repair, repair
from lenient_core.snippets.heads import PREAMBLE, heads_of
from lenient_core.snippets.misplaced import misplaced_statements
from lenient_core.snippets.reading import Snippet
from lenient_core.syntax.kinds import ELLIPSES, NAME
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Memo


def read_unnamed(tokens: Tokens, models: str | Path | None, memo: Memo, *, snippet: bool) -> Repair:
    """For a text whose name does not say what it is. `snippet` rules out that it is a file."""
    reading = Snippet(tokens)
    if not reading.is_java():
        return reading.as_other_language()
    if not snippet and reading.is_tidy and _is_meant_as_file(reading):
        return repair(tokens, models=models, memo=memo, rules=[misplaced_statements])
    return reading.read(models)


def _is_meant_as_file(reading: Snippet) -> bool:
    """Whole types and nothing else, or braces so wrong that members have slipped out of their type."""
    tokens = reading.tokens
    kinds = tokens.kinds
    if any(kind in ELLIPSES and not _is_varargs(tokens, at) for at, kind in enumerate(kinds)):
        return False
    heads = [kind for kind, _ in heads_of(tokens)]
    body = [head for head in heads if head not in PREAMBLE]
    if not body or body[0] != "type":
        return heads[:1] == ["package"] and bool(body) and reading.completed() is None
    if heads[-len(body) :] != body or "package" in heads[1:]:
        # Several files, one after another.
        return False
    if set(body) == {"type"}:
        return heads[0] == "package" or kinds[-2] == "}"
    return kinds[-2] == "}" and kinds.count("{") < kinds.count("}")


def _is_varargs(tokens: Tokens, at: int) -> bool:
    return tokens.kinds[at : at + 3] == ["...", NAME, ")"]
