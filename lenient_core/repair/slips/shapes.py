"""Slips that show in the kinds of tokens: a `;` for a body, `=` for `==`, and `List<int>`."""

import re
from collections.abc import Callable, Iterator
from itertools import repeat

from lenient_core.repair.slips.slip import Code, Remedy, Slip
from lenient_core.syntax import kinds as k
from lenient_core.syntax.kinds import BOXES
from lenient_core.syntax.segmenter import columns, line_start, starts_line

_Judge = Callable[[Code, int, int], Iterator[Slip]]
# One letter for each token, so that a pattern's offsets are indices.
_LETTERS = (
    {kind: kind for kind in "(){};=<>,"}
    | dict.fromkeys(k.LITERALS, "l")
    | dict.fromkeys(k.PRIMITIVES, "p")
    | {"if": "i", "while": "i", "for": "f", "else": "e", k.NAME: "n", k.JOINED_GREATER: ">"}
)
_PARENTHESES = r"\((?:[^()]++|" * 5 + r"\(\)" + r")*+\)" * 5
_EMPTY_BODY = re.compile(rf"[ife](?:(?<=e)|{_PARENTHESES});(?![}}e;])")
_CUT_METHOD = re.compile(";{")
_ASSIGNING_TEST = re.compile(r"i\(n(?:-n)*=l\)")
_PRIMITIVE_ARGUMENT = re.compile(r"p(?<=[<,]p)[>,]")
# On the kinds as they are, which is cheaper than the letters. A pattern with a fixed start is found fastest.
_SUSPECTS = [
    re.compile(rf"if(?:\((?:<name>\.?)++=[^=]|{_PARENTHESES};)"),
    re.compile(rf"for{_PARENTHESES};"),
    re.compile(rf"while{_PARENTHESES};"),
    re.compile("else;"),
    _CUT_METHOD,
    *(re.compile(rf"{lead}(?:{'|'.join(BOXES)})(?:[>,]|<j)") for lead in ("><", ",")),
]
_OWNERS = {
    "IfStatement": "`if`",
    "ForStatement": "`for` loop",
    "EnhancedForStatement": "`for` loop",
    "WhileStatement": "`while` loop",
}


def odd_shapes(code: Code) -> Iterator[Slip]:
    for offset, (judge, first, last) in code.scan(_matches):
        yield from judge(code, offset + first, offset + last)


def _matches(kinds: list[str], _: list[str]) -> list[tuple[_Judge, int, int]]:
    """The first and last token of each odd shape, with what decides whether it is a slip."""
    joined = "".join(kinds)
    if not any(pattern.search(joined) for pattern in _SUSPECTS):
        return []
    shape = "".join(map(_LETTERS.get, kinds, repeat("-")))
    judges: dict[re.Pattern[str], _Judge] = {
        _EMPTY_BODY: _empty_body,
        _CUT_METHOD: _cut_method,
        _ASSIGNING_TEST: _assigning_test,
        _PRIMITIVE_ARGUMENT: _primitive_argument,
    }
    return [
        (judge, found.start(), found.end() - 1)
        for pattern, judge in judges.items()
        for found in pattern.finditer(shape)
    ]


def _assigning_test(code: Code, keyword: int, closer: int) -> Iterator[Slip]:
    if set(code.tokens.kinds[keyword + 3 : closer - 2 : 2]) <= {"."}:
        at, message = closer - 2, "this `=` assigns; to compare, write `==`"
        yield Slip("assignment-in-condition", message, at, [Remedy("Change `=` to `==`", [at], "==")])


def _primitive_argument(code: Code, at: int, _: int) -> Iterator[Slip]:
    if code.innermost(at) == "ParameterizedType":
        primitive = code.tokens.kinds[at]
        box = BOXES[primitive]
        message = f"only a class can stand between `<` and `>`; for `{primitive}` that is `{box}`"
        remedy = Remedy(f"Change `{primitive}` to `{box}`", [at], box, safe=True)
        yield Slip("primitive-type-argument", message, at, [remedy])


def _cut_method(code: Code, semicolon: int, _brace: int) -> Iterator[Slip]:
    """`void f(); { ... }` parses as a method without a body, and an initializer."""
    kind, start, _ = next(code.parsed.enclosing(semicolon), ("", 0, 0))
    if kind == "MethodDeclaration" and {"abstract", "native"}.isdisjoint(code.tokens.kinds[start:semicolon]):
        message = "this `;` ends the method, so the block after it is not its body"
        yield Slip("empty-body", message, semicolon, [Remedy("Remove `;`", [semicolon], "", safe=True)])


def _empty_body(code: Code, keyword: int, semicolon: int) -> Iterator[Slip]:
    """A loop may be empty on purpose, so what follows must be laid out as its body."""
    tokens, body = code.tokens, semicolon + 1
    if starts_line(tokens, semicolon) or tokens.kinds[body] == k.END:
        return
    gap = tokens.gaps[body]
    if tokens.kinds[body] == "{":
        meant = gap.count("\n") < 2 and "/" not in gap.partition("\n")[2]
    else:
        outer = tokens.gaps[line_start(tokens, keyword)]
        meant = (
            gap.count("\n") == 1 and ("\t" in gap) == ("\t" in outer) and columns(gap) > columns(outer) + 1
        )
    if not meant or (owner := code.innermost(keyword)) not in _OWNERS:
        return
    following = [kind for kind, start, _ in code.parsed.enclosing(body) if start == body]
    if following and following[-1] != "SwitchCase" and "Declaration" not in following[-1]:
        name = "`else`" if tokens.kinds[keyword] == "else" else _OWNERS[owner]
        message = f"this `;` ends the {name}, so the code after it is not its body"
        yield Slip("empty-body", message, semicolon, [Remedy("Remove `;`", [semicolon], "")])
