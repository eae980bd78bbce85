"""Decides whether a text that is no valid file is a broken file, a snippet, or not Java at all."""

from pathlib import Path

from lenient_core.repair.engine import Repair, repair
from lenient_core.snippets.detect.top_level import PREAMBLE, top_level_items
from lenient_core.snippets.parse.snippet import Snippet
from lenient_core.syntax.kinds import ELLIPSES, NAME
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Memo


def parse_unnamed(
    tokens: Tokens, models: str | Path | None, memo: Memo, *, snippet: bool, is_jshell: bool
) -> Repair:
    """For a text whose name does not say what it is. `snippet` rules out that it is a file."""
    candidate = Snippet(tokens, is_jshell=is_jshell)
    if not candidate.is_java():
        return candidate.as_other_language()
    if not snippet and candidate.is_tidy and _is_meant_as_file(candidate):
        return repair(tokens, models=models, memo=memo)
    return candidate.parse(models)


def _is_meant_as_file(candidate: Snippet) -> bool:
    """Whole types and nothing else, or braces so wrong that members have slipped out of their type."""
    tokens = candidate.tokens
    kinds = tokens.kinds
    if any(kind in ELLIPSES and not _is_varargs(tokens, at) for at, kind in enumerate(kinds)):
        return False
    heads = [kind for kind, _ in top_level_items(tokens)]
    body = [head for head in heads if head not in PREAMBLE]
    if not body or body[0] != "type":
        return heads[:1] == ["package"] and bool(body) and candidate.lenient_parse() is None
    if heads[-len(body) :] != body or "package" in heads[1:]:
        # Several files, one after another.
        return False
    if set(body) == {"type"}:
        return heads[0] == "package" or kinds[-2] == "}"
    return kinds[-2] == "}" and kinds.count("{") < kinds.count("}")


def _is_varargs(tokens: Tokens, at: int) -> bool:
    return tokens.kinds[at : at + 3] == ["...", NAME, ")"]
