"""Guesses the type that a declaration lacks, from the values that it is given or returns."""

from collections.abc import Iterator

from lenient_core.repair.proposals import Site
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens

_LITERAL_TYPES = {
    k.STRING: "String",
    k.TEXT_BLOCK: "String",
    k.CHARACTER: "char",
    "true": "boolean",
    "false": "boolean",
}
_TESTS = k.words("== != < <= >= && || ! instanceof")


def likely_types(site: Site, index: int) -> list[str]:
    """Types for the name at `index`, best first."""
    tokens = site.tokens
    if tokens.kinds[index] != k.NAME:
        return []
    following = tokens.kinds[index + 1]
    if following == "(":
        values = list(_returned(tokens, index))
        fallback = ["Object", "void"] if values else ["void"]
    else:
        values = [index + 2] if following == "=" else []
        fallback = ["int", "String"]
    found = [type_ for start in values if (type_ := _type_of(tokens, start))]
    return list(dict.fromkeys(found + fallback))[:3]


def _returned(tokens: Tokens, name: int) -> Iterator[int]:
    """The first token of each value that the method's body returns."""
    depth = 0
    for at in range(name, len(tokens) - 1):
        kind = tokens.kinds[at]
        depth += (kind == "{") - (kind == "}")
        if depth <= 0 and kind in ("}", ";"):
            return
        if kind == "return" and tokens.kinds[at + 1] != ";":
            yield at + 1


def _type_of(tokens: Tokens, start: int) -> str:
    kinds, texts = tokens.kinds, tokens.texts
    first = kinds[start]
    if first == "new":
        return texts[start + 1] + "[]" * (kinds[start + 2 : start + 3] == ["["])
    stop = next(at for at in range(start, len(kinds)) if kinds[at] in (";", "(", k.END))
    if "?" not in kinds[start:stop] and _TESTS.intersection(kinds[start:stop]):
        return "boolean"
    if k.STRING in kinds[start:stop]:
        return "String"
    start += 2 if texts[start : start + 2] == ["this", "."] else first == "-"
    if kinds[start] == k.NUMBER:
        number = texts[start].lower()
        return {"l": "long", "f": "float"}.get(number[-1], "double" if "." in number else "int")
    if kinds[start] == k.NAME and kinds[start + 1] not in (".", "["):
        declared = (at for at in range(1, len(kinds)) if texts[at] == texts[start])
        return next((texts[at - 1] for at in declared if kinds[at - 1] in k.PRIMITIVES | {k.NAME}), "")
    return _LITERAL_TYPES.get(kinds[start], "")
