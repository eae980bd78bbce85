"""Guesses the type that a declaration lacks, from the values that it is given or returns."""

import re
from collections.abc import Iterator
from itertools import islice

from lenient_core.repair.proposals import Site
from lenient_core.repair.scan import closer_of, occurrences, outer_tokens
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens

_LITERAL_TYPES = {
    k.STRING: "String",
    k.TEXT_BLOCK: "String",
    k.CHARACTER: "char",
    "true": "boolean",
    "false": "boolean",
}
_TESTS = k.words("== != < <= > >= && || instanceof")
_ARITHMETIC = k.words("+ - * / %")
_WIDENING = ("String", "double", "float", "long", "int")
_IN_TYPES = k.PRIMITIVES | k.words(". , ? extends super [ ] < >") | {k.NAME, k.JOINED_GREATER}
# What a method's name alone says of its result.
_RESULTS = {
    r"(?:is|has|can)[A-Z].*|equals.*|contains.*|matches|startsWith|endsWith|(?:any|all|none)Match": "boolean",
    r"size|length|indexOf|compareTo|hashCode|ordinal|(?:parse|next)Int|intValue": "int",
    r"toString|substring|trim|strip|format|join|readLine|nextLine|to(?:Upper|Lower)Case|getMessage": "String",
    r"(?:parse|next)Double|doubleValue|sqrt|pow": "double",
    r"(?:parse|next)Long|longValue|currentTimeMillis|nanoTime": "long",
    r"split": "String[]",
    r"charAt": "char",
}
_IN_CHAINS = k.words(". ( ) this") | {k.NAME, k.STRING}
_NAMES_TEXT = re.compile("(?:name|text|message|word|line|title|input)$", re.IGNORECASE)
_MOST_USES = 40


def likely_types(site: Site, index: int) -> list[str]:
    return types_for(site.tokens, index)


def types_for(tokens: Tokens, index: int) -> list[str]:
    """Types for the name at `index`, best first."""
    if tokens.kinds[index] != k.NAME:
        return []
    name = tokens.texts[index]
    if tokens.kinds[index + 1] == "(":
        values = list(returned_values(tokens, index))
        fallback = [_result_of(name) or "Object", "void"] if values else ["void"]
    else:
        uses = list(islice(occurrences(tokens.texts, name), _MOST_USES))
        values = [at + 2 for at in sorted(uses, key=lambda at: at != index) if tokens.kinds[at + 1] == "="]
        # A parameter has the type of the field that it goes into, and the other way round.
        values += [at - 2 for at in uses if at > 1 and tokens.kinds[at - 1 : at + 2 : 2] == ["=", ";"]]
        named_after = name[0].upper() + name[1:]
        fallback = [named_after] * (len(name) > 1 and named_after != name and named_after in tokens.texts)
        fallback += ["String", "int"] if _NAMES_TEXT.search(name) else ["int", "String"]
    found = [type_ for start in values[:5] if (type_ := _type_of(tokens, start, index))]
    return list(dict.fromkeys(found + fallback))[:3]


def array_type(tokens: Tokens, brace: int) -> str:
    """The type of a list of values: that of the variable or method that it goes to, else its first item's."""
    kinds, target = tokens.kinds, ""
    if kinds[brace - 2 : brace] == [k.NAME, "="]:
        target = _declared(tokens, brace - 2, brace)
    elif kinds[brace - 1] == "return":
        methods = (at for at in range(brace - 2, 0, -1) if kinds[at - 1 : at + 2] == ["]", k.NAME, "("])
        if (name := next(methods, None)) and brace in returned_values(tokens, name):
            target = _spelled(tokens, _type_start(tokens, name), name)
    if not target.endswith("[]"):
        depth = next(count for count in range(1, len(kinds)) if kinds[brace + count] != "{")
        target = (_type_of(tokens, brace + depth, brace) or "Object") + "[]" * depth
    # Java cannot create an array of a generic type.
    return re.sub("<.*>", "", target)


def deciding_name(tokens: Tokens, index: int) -> int | None:
    """The last name in the chain of calls that the name at `index` is given or returns."""
    kinds = tokens.kinds
    start = index + 2 if kinds[index + 1] == "=" else next(returned_values(tokens, index), None)
    if start is None or kinds[index + 1] not in ("=", "("):
        return None
    outer = list(outer_tokens(tokens, start))
    if not outer or kinds[start] == "(" or not {kinds[at] for at in outer} <= _IN_CHAINS:
        return None
    names = [at for at in outer if kinds[at] == k.NAME]
    return names[-1] if len(outer) > 1 and names else None


def returned_values(tokens: Tokens, name: int) -> Iterator[int]:
    """The first token of each value that the method's body returns."""
    kinds, depth, at = tokens.kinds, 0, name
    while kinds[at] != k.END:
        depth += (kinds[at] == "{") - (kinds[at] == "}")
        if depth <= 0 and kinds[at] in ("}", ";"):
            return
        if kinds[at] == "return" and kinds[at + 1] not in (";", "}", k.END):
            yield at + 1
        if kinds[at : at + 2] == ["->", "{"]:
            at = closer_of(tokens, at + 1) or at
        at += 1


def _type_of(tokens: Tokens, start: int, asker: int) -> str:
    """The type of the expression at `start`, or nothing. `asker` is the name whose type is missing."""
    kinds = tokens.kinds
    if kinds[start] == "new":
        return _created(tokens, start + 1)
    outer = list(outer_tokens(tokens, start))
    outer = outer[: next((n for n, at in enumerate(outer) if kinds[at] in (",", ":", "=")), len(outer))]
    if choice := next((at for at in outer if kinds[at] == "?"), None):
        outer = [at for at in outer if at > choice]
    if not outer:
        return ""
    if kinds[outer[0]] == "!" or any(kinds[at] in _TESTS for at in outer):
        return "boolean"
    operands: list[list[int]] = [[]]
    for at in outer:
        operands += [[]] if kinds[at] in _ARITHMETIC else []
        operands[-1] += [at] * (kinds[at] not in _ARITHMETIC)
    types = [_operand(tokens, operand, asker) for operand in operands if operand]
    return types[0] if len(types) == 1 else next((type_ for type_ in _WIDENING if type_ in types), "")


def _operand(tokens: Tokens, outer: list[int], asker: int) -> str:
    """`outer` has an operand's tokens, without what its brackets hold."""
    kinds, texts = tokens.kinds, tokens.texts
    first, last = outer[0], outer[-1]
    if kinds[first] == "(" and len(outer) > 2 and kinds[outer[2]] != ".":
        return _spelled(tokens, first + 1, outer[1])
    if kinds[first] == "{" and kinds[first + 1] in k.LITERALS:
        element = _operand(tokens, [first + 1], asker)
        return element and f"{element}[]"
    if kinds[last] == k.NUMBER:
        number = texts[last].lower()
        if number.startswith("0x"):
            return "long" if number[-1] == "l" else "int"
        return {"l": "long", "f": "float"}.get(number[-1], "double" if set(number) & set(".ed") else "int")
    if kinds[last] == ")" and len(outer) > 2:
        return _declared(tokens, outer[-3], asker) or _result_of(texts[outer[-3]])
    if kinds[last] == "]" and len(outer) > 2:
        array = _operand(tokens, outer[:-2], asker) if len(outer) < 12 else ""
        return array[:-2] if array.endswith("[]") else ""
    if kinds[last] == k.NAME:
        return _declared(tokens, last, asker) or ("int" if texts[last] == "length" else "")
    return _LITERAL_TYPES.get(kinds[last], "")


def _result_of(method: str) -> str:
    return next((type_ for pattern, type_ in _RESULTS.items() if re.fullmatch(pattern, method)), "")


def _created(tokens: Tokens, start: int) -> str:
    kinds, stop = tokens.kinds, start
    while kinds[stop] in _IN_TYPES - {"[", "]"}:
        stop += 1
    dimensions = sum(kinds[at] == "[" for at in outer_tokens(tokens, stop)) if kinds[stop] == "[" else 0
    return _spelled(tokens, start, stop).removesuffix("<>") + "[]" * dimensions


def _declared(tokens: Tokens, use: int, asker: int) -> str:
    """The type in the nearest declaration of a variable or method: the last before the use, else the next."""
    kinds = tokens.kinds
    called = kinds[use + 1] == "("
    places = sorted(occurrences(tokens.texts, tokens.texts[use]), key=lambda at: (at > use, abs(at - use)))
    for at in places[:_MOST_USES]:
        if at != asker and (kinds[at + 1] == "(") == called and (start := _type_start(tokens, at)) < at:
            type_ = _spelled(tokens, start, at) + "[]" * (kinds[at + 1 : at + 3] == ["[", "]"])
            if type_ != "var":
                return type_
            if kinds[at + 1 : at + 3] == ["=", "new"]:
                return _created(tokens, at + 3)
    return ""


def _type_start(tokens: Tokens, name: int) -> int:
    """Where the type before a name starts; at the name itself where there is none."""
    kinds, depth = tokens.kinds, 0
    for at in range(name - 1, -1, -1):
        if kinds[at] not in _IN_TYPES or (not depth and kinds[at] in (",", "?", "<", "extends", "super")):
            break
        if kinds[at] == "." and at == name - 1:
            break
        if kinds[at] == "[" and kinds[at + 1] != "]":
            break
        depth += (kinds[at] in (">", k.JOINED_GREATER)) - (kinds[at] == "<")
        if not depth and kinds[at] in k.PRIMITIVES | {k.NAME} and kinds[at - 1] != ".":
            return at
    return name


def _spelled(tokens: Tokens, start: int, stop: int) -> str:
    spaced = {",": ", ", "extends": " extends ", "super": " super "}
    return "".join(spaced.get(text, text) for text in tokens.texts[start:stop])
