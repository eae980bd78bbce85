"""Numbers, escapes and text blocks that the lexer rejects."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.actions import replacement
from lenient_core.repair.costs import CERTAIN, EVEN, LIKELY, NEXT_CHOICE, POSSIBLE, STRONG, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import line_indentation
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import Edit

_ESCAPE = re.compile(r"""\\(?:([btnfrs"'\\0-7\r\n]|u+[0-9a-fA-F]{4}))?""")
_IN_COMMENT = re.compile(r"\\\\|\\(?=u(?!u*[0-9a-fA-F]{4}))")
_WINDOWS_PATH = re.compile(r'"(?:[A-Za-z]:|\.\.?)\\|"[\w .-]+(?:\\[\w .-]+)+\.\w{2,4}"')
_EMBEDDED = re.compile(r"\\\{([^{}]*)\}")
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
    for meant, fault in _numbers(written):
        if meant != written and lex(meant).kinds == [k.NUMBER, k.END]:
            splices = [layout.replace(tokens, at, stop, meant)]
            name = at - 3 if kinds[at - 1] == "-" else at - 2
            if fault is Fault.BEYOND_INT and kinds[name - 1 : name + 2] == ["int", k.NAME, "="]:
                fault = Fault.BEYOND_INT_VARIABLE
                splices.insert(0, layout.replace(tokens, name - 1, name, "long"))
            yield remedy(fault, range(at, stop), splices, CERTAIN, new=meant)
            return


def spaced_number(site: Site) -> Iterator[Proposal]:
    tokens, start = site.tokens, site.failure.at - 1
    stop = start + 1
    while tokens.gaps[stop] == " " and re.fullmatch(r"\d{3}(?:\.\d+)?[lLfd]?", tokens.texts[stop]):
        stop += 1
    if stop > start + 1 and tokens.texts[start].isdigit():
        yield replacement("join", tokens, start, stop, "".join(tokens.texts[start:stop]), STRONG)


def _numbers(written: str) -> Iterator[tuple[str, Fault]]:
    """What a number may have been meant to be, and what is wrong with it."""
    yield re.sub(r"(?<![\da-fA-F_])_+|_+(?![\da-cA-C_])", "", written), Fault.LOOSE_UNDERSCORE
    if re.match(r"0[\d_]*[89]", written):
        yield written.lstrip("0_"), Fault.NOT_OCTAL
    yield written + "L", Fault.BEYOND_INT
    yield re.sub("(?i)(?:ul+|ll|lu)$", "L", written).rstrip("uUmM"), Fault.FOREIGN_SUFFIX
    if re.fullmatch(r"\d+[lL]?", written):
        yield written.rstrip("lL") + ".0", Fault.BEYOND_LONG
    yield written.rstrip("fF"), Fault.BEYOND_FLOAT
    yield written.rstrip("lL"), Fault.FRACTIONAL_LONG


def bad_escape(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[at] != k.BAD_ESCAPE:
        return
    text = tokens.texts[at]

    def change(fault: Fault, new: str, cost: float, escape: str = "", start: int = at) -> Proposal:
        return remedy(fault, at, [layout.replace(tokens, start, at + 1, new)], cost, escape=escape)

    if text[0] == "/":
        yield change(Fault.ESCAPE_IN_COMMENT, _IN_COMMENT.sub(r"\\\\", text), CERTAIN)
    elif at > 1 and tokens.texts[at - 2 : at] == ["STR", "."] and not text.startswith('"""'):
        joined = _EMBEDDED.sub(_concatenated, text).replace(' + "" + ', " + ").removesuffix(' + ""')
        yield change(Fault.STRING_TEMPLATE, joined, CERTAIN, start=at - 2)
    elif bad := next((found for found in _ESCAPE.finditer(text) if not found[1]), None):
        escape = text[bad.start() : bad.end() + 1]
        doubled = _ESCAPE.sub(lambda found: found[0] if found[1] else "\\\\", text)
        # In `C:\games\new`, `\n` is no line end either, and in `\bcat\d`, `\b` is no backspace.
        if _WINDOWS_PATH.match(text) or "\\b" in text:
            doubled = re.sub(r'\\\\?(?!")', r"\\\\", text)
        yield change(Fault.LONE_BACKSLASH, doubled, CERTAIN, escape)
        removed = _ESCAPE.sub(lambda found: found[0] if found[1] else "", text)
        yield change(Fault.NEEDLESS_BACKSLASH, removed, UNLIKELY, escape)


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
            yield remedy(Fault.UNCLOSED_TEXT_BLOCK, at, passage.relexed(edit), LIKELY + NEXT_CHOICE * rank)
        return
    line_end = passage.line_end(start)
    if 0 <= (closer := text.find('"""', start + 3)) < line_end:
        body = re.sub(r'(?<!\\)"', r'\\"', text[start + 3 : closer])
        yield remedy(Fault.TRIPLE_QUOTES, at, passage.relexed(Edit(start, closer + 3, f'"{body}"')), CERTAIN)
        return
    if closer >= 0:
        indent = line_indentation(tokens, at)
        edit = Edit(start + 3, start + 3, layout.line_end(tokens) + indent + "    ")
        yield remedy(Fault.TEXT_BLOCK_START, at, passage.relexed(edit), EVEN)
    for extra in (1, 2):
        yield remedy(Fault.TRIPLE_QUOTES, at, passage.relexed(Edit(start, start + extra, "")), POSSIBLE)
