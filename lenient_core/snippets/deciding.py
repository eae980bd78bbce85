"""Decides whether a text that is no valid file is a broken file, a snippet, or not Java at all."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lenient_core.repair.engine import Mended, mend
from lenient_core.repair.splice import ADDED
from lenient_core.results import Diagnostic, Fix
from lenient_core.snippets.reading import Snippet
from lenient_core.syntax.kinds import CLOSER_OF, ELLIPSES, END, NAME, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Memo
from lenient_core.syntax.spelling import near_keywords

_TYPE_KEYWORDS = words("class interface enum")
_MEMBER_ONLY = words("private protected static")


def read_unnamed(tokens: Tokens, models: str | Path | None, memo: Memo, *, snippet: bool) -> Mended:
    """For a text whose name does not say what it is. `snippet` rules out that it is a file."""
    reading = Snippet(tokens)
    if not reading.is_java():
        return reading.as_other_language()
    if not snippet and reading.is_tidy and _is_meant_as_file(reading):
        return mend(tokens, models=models, memo=memo)
    return reading.read(models)


def _is_meant_as_file(reading: Snippet) -> bool:
    """Whole types and nothing else, or braces so wrong that members have slipped out of their type."""
    tokens = reading.tokens
    kinds = tokens.kinds
    if any(kind in ELLIPSES and not _is_varargs(tokens, at) for at, kind in enumerate(kinds)):
        return False
    heads = [_head_kind(tokens, *head) for head in _heads(tokens)]
    body = [head for head in heads if head not in ("package", "import")]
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


def _heads(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Each top-level declaration or statement, up to its `{` or `;`."""
    kinds, depth, start = tokens.kinds, 0, 0
    for at, kind in enumerate(kinds):
        if depth and kind != "{" and kind != "}":
            continue
        annotation_value = kind == "{" and kinds[start] == "@" and kinds[at - 1] in ("(", "=")
        if not depth and kind in ("{", ";", END) and start < at + (kind == "{") and not annotation_value:
            yield start, at
        depth = max(0, depth + (kind == "{") - (kind == "}"))
        if not depth and (kind == ";" or (kind == "}" and kinds[at + 1] not in (")", ","))):
            start = at + 1


def _head_kind(tokens: Tokens, start: int, stop: int) -> str:
    kinds = tokens.kinds
    if kinds[start : start + 2] == ["import", "static"] and not _TYPE_KEYWORDS.intersection(
        kinds[start:stop]
    ):
        return "import"
    for at in range(start, stop):
        word = tokens.texts[at]
        meant = [keyword for keyword, _ in near_keywords(word)] if kinds[at] == NAME else [word]
        if kinds[at + 1] == NAME and kinds[at - 1] != ".":
            if word == "record" or _TYPE_KEYWORDS.intersection(meant):
                return "member" if _MEMBER_ONLY.intersection(kinds[start:at]) else "type"
            if meant[:1] in (["package"], ["import"]) and not _TYPE_KEYWORDS.intersection(kinds[at:stop]):
                return meant[0]
    return "other"


def read_saved(tokens: Tokens, stem: str, models: str | Path | None, memo: Memo) -> Mended:
    """A `.java` file must be a compilation unit, so even a faultless fragment in it is an error."""
    as_file = None
    # A class with one mistake is settled without reading the later heads, which is slow in a long file.
    if any(_head_kind(tokens, *head) == "type" for head in _heads(tokens)):
        as_file = mend(tokens, file_stem=stem, models=models, memo=memo)
        if _trouble(as_file) <= 1:
            return as_file
    heads = [_head_kind(tokens, *head) for head in _heads(tokens)]
    body = [head for head in heads if head not in ("package", "import")]
    if as_file or not body or "main" in tokens.texts or not CLOSER_OF.keys() & tokens.kinds:
        as_file = as_file or mend(tokens, file_stem=stem, models=models, memo=memo)
        if _trouble(as_file) <= 1 or (body[:1] == ["type"] and "other" not in body) or not body:
            return as_file
    reading = Snippet(tokens)
    faultless = reading.is_java() and reading.completed() is not None
    if faultless and "type" not in body:
        return _as_fragment(reading.read(models), stem)
    as_file = as_file or mend(tokens, file_stem=stem, models=models, memo=memo)
    balanced = tokens.kinds.count("{") == tokens.kinds.count("}")
    if reading.is_java() and ("type" not in body or (faultless and balanced)):
        as_snippet = reading.read(models)
        if _trouble(as_snippet) + 1 < _trouble(as_file):
            return _as_fragment(as_snippet, stem)
    return as_file


def _trouble(mended: Mended) -> int:
    """The number of errors, where one that has no fix or that drops much counts for several."""
    kept = len(mended.repaired) - mended.repaired.ids.count(ADDED)
    lost = len(mended.written) - kept if mended.parsed.kind != "Snippet" else 0
    return sum(1 if one.fixes else 3 for one in mended.diagnostics if one.severity == "error") + lost // 4


def _as_fragment(mended: Mended, stem: str) -> Mended:
    from lenient_core.snippets.wrapping import edits_between, wrap_tree
    from lenient_core.syntax.builder import build_tree

    written = mended.written
    wrapped = wrap_tree(build_tree(mended.parsed, mended.repaired, written), class_name=stem)
    fix = Fix("Wrap it in a class", edits_between(written.source(), wrapped), 0.9)
    heads = _heads(written)
    first = next((at for at, stop in heads if _head_kind(written, at, stop) in ("member", "other")), 0)
    message = "this is a fragment, and a `.java` file needs a class around it"
    error = Diagnostic("fragment", "error", message, written.start(first), written.ends[first], (fix,))
    return replace(mended, diagnostics=(error,))
