"""What stands at the top level of a text, told without a parse and in spite of misspelled keywords."""

from collections.abc import Iterator

from lenient_core.syntax.kinds import END, NAME, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.spelling import near_keywords

PREAMBLE = ("package", "import")
_TYPE_KEYWORDS = words("class interface enum")
_MEMBER_ONLY = words("private protected static")


def top_level_items(tokens: Tokens) -> Iterator[tuple[str, int]]:
    """The first token of each top-level item, after its kind: `package`, `import`, `type` or `other`."""
    return ((_head_kind(tokens, start, stop), start) for start, stop in _heads(tokens))


def _heads(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Each top-level declaration or statement, up to its `{` or `;`."""
    kinds, depth, start = tokens.kinds, 0, 0
    for at, kind in enumerate(kinds):
        if depth and kind != "{" and kind != "}":
            continue
        annotation_value = kind == "{" and kinds[start] == "@" and kinds[at - 1] in ("(", "=")
        ends_head = kind == "{" or (kind in (";", END) and start < at)
        if not depth and ends_head and not annotation_value:
            yield start, at
        if kind == "{":
            depth += 1
        elif kind == "}" and depth:
            depth -= 1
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
                return "other" if _MEMBER_ONLY.intersection(kinds[start:at]) else "type"
            if meant[:1] in (["package"], ["import"]) and not _TYPE_KEYWORDS.intersection(kinds[at:stop]):
                return meant[0]
    return "other"
