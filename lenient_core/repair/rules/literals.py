"""Numbers, escapes and text blocks that the lexer rejects."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.passage import Passage
from lenient_core.repair.phrases import quoted
from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.rules.rule import SURE, proposal
from lenient_core.repair.scan import line_indentation
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import Edit

_ESCAPE = re.compile(r"""\\(?:([btnfrs"'\\0-7\r\n]|u+[0-9a-fA-F]{4}))?""")
_IN_COMMENT = re.compile(r"\\\\|\\(?=u(?!u*[0-9a-fA-F]{4}))")
_WINDOWS_PATH = re.compile(r'"(?:[A-Za-z]:|\.\.?)\\|"[\w .-]+(?:\\[\w .-]+)+\.\w{2,4}"')
_EMBEDDED = re.compile(r"\\\{([^{}]*)\}")
_TEMPLATE = Wording(
    "foreign-syntax", "Java has no string templates; join the parts with `+`", "Join the parts with `+`"
)
_OPENING = Wording("wrong-quotes", 'a text block starts on the line after its `"""`', "Start a new line")
_THREE = Wording("wrong-quotes", 'a string on one line has one `"` at each end', 'Use one `"`')
_UNCLOSED = Wording("unclosed-string", "this text block is never closed", 'Insert `"""`')
_ENDS_STATEMENT = re.compile(r'("{0,2})(?<!")(?:\.\w+\([^\r\n]*\))?\)*;[ \t]*(?![^\r\n])|("{1,2})\)*;')
_MOST_ENDS = 5


def bad_number(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    kinds, texts = tokens.kinds, tokens.texts
    stop = at + 1
    if (
        at
        and kinds[at - 1] == k.NUMBER
        and not tokens.gaps[at]
        and re.fullmatch("(?i)u?l{0,2}|lu|m", texts[at] or "-")
    ):
        at -= 1
    elif kinds[at] not in (k.BAD_NUMBER, k.NEGATED_NUMBER):
        return
    written = "".join(texts[at:stop])
    for meant, why in _numbers(written):
        if meant != written and lex(meant).kinds == [k.NUMBER, k.END]:
            splices = [layout.replace(tokens, at, stop, meant)]
            name = at - 2 - (kinds[at - 1] == "-")
            if meant[-1] == "L" and name > 0 and kinds[name - 1 : name + 2] == ["int", k.NAME, "="]:
                splices.insert(0, layout.replace(tokens, name - 1, name, "long"))
            title = f"Change {quoted(written)} to {quoted(meant)}" + " and `int` to `long`" * (
                len(splices) > 1
            )
            wording = Wording("bad-number", f"{quoted(written)} {why}", title)
            yield proposal(wording, range(at, stop), tuple(splices), SURE)
            return


def _numbers(written: str) -> Iterator[tuple[str, str]]:
    """What a number may have been meant to be, and what is wrong with it."""
    yield re.sub(r"(?<![\da-fA-F_])_+|_+(?![\da-cA-C_])", "", written), "may have a `_` only between digits"
    if re.match(r"0[\d_]*[89]", written):
        yield written.lstrip("0_"), "starts with 0, so it is octal, and that has no digit 8 or 9"
    yield written + "L", "is too large for an `int`; a `long` ends in `L`"
    yield (
        re.sub("(?i)(?:u|m)$|(?:ul+|ll|lu)$", lambda end: "L" * (len(end[0]) > 1), written),
        "has an ending that Java lacks",
    )
    if re.fullmatch(r"\d+[lL]?", written):
        yield written.rstrip("lL") + ".0", "is too large even for a `long`"
    yield written.rstrip("fF"), "does not fit in a `float`"
    yield written.rstrip("lL"), "is not a whole number, so it cannot end in `L`"


def bad_escape(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[at] != k.BAD_ESCAPE:
        return
    text = tokens.texts[at]

    def change(message: str, title: str, new: str, cost: float) -> Proposal:
        splices = (layout.replace(tokens, at, at + 1, new),)
        return proposal(Wording("bad-escape", message, title), at, splices, cost)

    if text[0] == "/":
        message = "`\\u` starts a Unicode escape even in a comment, and needs four hex digits"
        yield change(message, "Double the backslash", _IN_COMMENT.sub(r"\\\\", text), SURE)
    elif at > 1 and tokens.texts[at - 2 : at] == ["STR", "."] and not text.startswith('"""'):
        joined = _EMBEDDED.sub(_concatenated, text).replace(' + "" + ', " + ").removesuffix(' + ""')
        yield proposal(_TEMPLATE, at, (layout.replace(tokens, at - 2, at + 1, joined),), SURE)
    elif bad := next((found for found in _ESCAPE.finditer(text) if not found[1]), None):
        message = (
            f"{quoted(text[bad.start() : bad.end() + 1])} is not an escape; for a backslash, write `\\\\`"
        )
        # In `C:\games\new`, `\n` is no line end either.
        path = _WINDOWS_PATH.match(text)
        doubled = (
            re.sub(r'\\\\?(?!")', r"\\\\", text)
            if path
            else _ESCAPE.sub(lambda e: e[0] if e[1] else "\\\\", text)
        )
        yield change(message, "Double the backslash", doubled, SURE)
        removed = _ESCAPE.sub(lambda escape: escape[0] if escape[1] else "", text)
        yield change(message, "Remove the backslash", removed, 3)


def _concatenated(embedded: re.Match[str]) -> str:
    code = embedded[1].strip()
    return f'" + {code} + "' if re.fullmatch(r"[\w.()\[\]]+", code) else f'" + ({code}) + "'


def text_block(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[at] != k.UNCLOSED_TEXT_BLOCK:
        return
    passage = Passage(tokens, at, len(tokens) - 1)
    text, start = passage.text, passage.offset(at)
    if tokens.texts[at] != '"""':
        for rank, end in zip(range(_MOST_ENDS), _ENDS_STATEMENT.finditer(text, start + 3), strict=False):
            edit = Edit(end.start(), end.start() + len(end[1] or end[2] or ""), '"""')
            yield proposal(_UNCLOSED, at, passage.relexed(edit), rank - 1)
        return
    line_end = passage.line_end(start)
    if 0 <= (closer := text.find('"""', start + 3)) < line_end:
        body = re.sub(r'(?<!\\)"', r'\\"', text[start + 3 : closer])
        yield proposal(_THREE, at, passage.relexed(Edit(start, closer + 3, f'"{body}"')), SURE)
        return
    if closer >= 0:
        indent = line_indentation(tokens, at)
        edit = Edit(start + 3, start + 3, layout.line_end(tokens) + indent + "    ")
        yield proposal(_OPENING, at, passage.relexed(edit), 0)
    for extra in (1, 2):
        yield proposal(_THREE, at, passage.relexed(Edit(start, start + extra, "")), 0.5)
