"""Parts that a `try`, a `do`, a `for`, a `switch`, a product or an array cannot do without."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.actions import carry_out
from lenient_core.repair.costs import CERTAIN, EVEN, LIKELY, POSSIBLE, STRONG, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import PLACEHOLDER, Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import (
    closer_of,
    line_indentation,
    opener_of,
    token_after,
    token_before,
)
from lenient_core.repair.splice import Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import starts_line
from lenient_core.text.edits import Edit

_NUMBER_TIMES = ([k.NUMBER, k.NAME], [k.NUMBER, "("])
_POWER_OF_TEN = re.compile(r"10+(?:\.0*)?[fFdD]?")
_LABEL_PARTS = k.LITERALS | k.words(", - .") | {k.NAME}


def missing_catch(site: Site) -> Iterator[Proposal]:
    tokens, failure = site.tokens, site.failure
    if failure.expected != "try-without-catch":
        return
    newline = layout.line_end(tokens) + line_indentation(tokens, failure.since)
    step = "\t" if "\t" in newline else "    "
    for fault, cost, text in (
        (Fault.NO_CATCH, POSSIBLE, f" catch (Exception e) {{{newline}{step}throw e;{newline}}}"),
        (Fault.NO_FINALLY, UNLIKELY, f" finally {{{newline}}}"),
    ):
        yield remedy(
            fault, failure.since, [Splice(failure.at, failure.at, text + tokens.gaps[failure.at])], cost
        )


def while_inside(site: Site) -> Iterator[Proposal]:
    """The `while` of a `do` loop is the last thing inside its body."""
    tokens, at = site.tokens, site.failure.at
    if site.failure.expected != "while":
        return
    opener = opener_of(tokens, at - 3, ")") if tokens.kinds[at - 3 : at] == [")", ";", "}"] else None
    if opener and tokens.kinds[start := opener - 1] == "while" and tokens.kinds[start - 1] in (";", "}"):
        closer = Splice(start, start, tokens.gaps[at - 1] + "} ")
        if not tokens.gaps[start].strip() and not tokens.gaps[at - 1].strip():
            yield remedy(Fault.WHILE_INSIDE, start, [closer, Splice(at - 1, at, tokens.gaps[at])], CERTAIN)


def lone_import(site: Site) -> Iterator[Proposal]:
    """An import of one word: a package without its `.*`, or a class without its package."""
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[max(0, at - 2) : at + 1] != ["import", k.NAME, ";"]:
        return
    if tokens.texts[at - 1][0].islower():
        yield remedy(Fault.IMPORT_OF_PACKAGE, at - 1, [Splice(at, at, ".*" + tokens.gaps[at])], LIKELY)
    else:
        yield remedy(Fault.IMPORT_WITHOUT_PACKAGE, at - 1, [layout.delete(tokens, at - 2, at + 1)], LIKELY)


def missing_step(site: Site) -> Iterator[Proposal]:
    """A `for` that only starts and tests its counter. The comparison says which way to count."""
    tokens, at = site.tokens, site.failure.at
    opener = opener_of(tokens, at, ")") if (site.failure.expected, tokens.kinds[at]) == (";", ")") else None
    header = tokens.texts[opener:at] if opener and tokens.kinds[opener - 1] == "for" else []
    if header.count(";") == 1 and (test := header[header.index(";") + 1 :])[1:] and test[1][0] in "<>":
        step = f"; {test[0]}{'++' if test[1][0] == '<' else '--'}"
        yield remedy(Fault.NO_STEP, at - 1, [Splice(at, at, step + tokens.gaps[at])], STRONG, new=step)


def missing_times(site: Site) -> Iterator[Proposal]:
    """A product as mathematics writes it: `2x`, `2(a + b)` or `(a + b)(a - b)`."""
    tokens, at = site.tokens, site.failure.at
    pair = tokens.kinds[max(0, at - 1) : at + 1]
    is_call = tokens.kinds[token_before(tokens, max(0, at - 1))] == k.NAME
    if not tokens.gaps[at] and (pair in _NUMBER_TIMES or (pair == [")", "("] and not is_call)):
        yield from carry_out(site, at, "insert *", LIKELY)


def unclosed_rounding(site: Site) -> Iterator[Proposal]:
    """`Math.round(x * 100.0 / 100.0` rounds to two places only if its `)` comes before the `/`."""
    tokens, at = site.tokens, site.failure.at
    is_scaled = tokens.kinds[at - 2 : at] == ["/", k.NUMBER] and _POWER_OF_TEN.fullmatch(tokens.texts[at - 1])
    opener = opener_of(tokens, at, ")") if is_scaled and site.failure.expected == ")" else None
    if opener and tokens.texts[opener - 1] in ("round", "floor", "ceil") and "*" in tokens.kinds[opener:at]:
        yield from carry_out(site, at - 2, "insert )", CERTAIN)


def dangling_operator(site: Site) -> Iterator[Proposal]:
    """A call that ends its line with `+ )` and no `;`. Less is lost without the `+` than without the line."""
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[at - 1 : at + 1] == ["+", ")"] and starts_line(tokens, at + 1):
        splice = Splice(at - 1, at + 1, ");" + tokens.gaps[at + 1])
        if not tokens.gaps[at - 1].strip() and not tokens.gaps[at].strip():
            yield remedy(Fault.DANGLING, at - 1, [splice], EVEN)


def missing_cases(site: Site) -> Iterator[Proposal]:
    """Repairs all the labels at once, because `RED:` after the first would pass as a statement's label."""
    tokens, failure = site.tokens, site.failure
    start = failure.at if failure.expected == "case" else failure.units[-1][0] if failure.units else 0
    if not _is_label(tokens, start) or (brace := opener_of(tokens, start, "}")) is None:
        return
    condition = opener_of(tokens, brace - 1, ")") if tokens.kinds[brace - 1] == ")" else None
    if not condition or tokens.kinds[condition - 1] != "switch":
        return
    kinds, stop = tokens.kinds, closer_of(tokens, brace) or start + 1
    labels, at = [], start
    while at < stop:
        if (
            kinds[at - 1] in (";", "{", "}", ":")
            and (starts_line(tokens, at) or at == start)
            and _is_label(tokens, at)
        ):
            labels.append(at)
        at = token_after(tokens, at)
    if labels:
        passage = Passage(tokens, start, labels[-1] + 1)
        splices = passage.splices(Edit(passage.offset(at), passage.offset(at), "case ") for at in labels)
        yield remedy(Fault.NO_CASE, start, splices, CERTAIN)


def _is_label(tokens: Tokens, start: int) -> bool:
    kinds, at = tokens.kinds, start
    while kinds[at] in _LABEL_PARTS and (at == start or kinds[at - 1] in ",-." or kinds[at] in ",."):
        at += 1
    word = tokens.texts[start]
    named = kinds[start] == k.NAME and (not word.isupper() or kinds[at + 1 : at + 2] in (["for"], ["while"]))
    return at > start and kinds[at] in (":", "->") and not named


def missing_new(site: Site) -> Iterator[Proposal]:
    """A list of values that is assigned, returned or passed, as only a declaration may have it."""
    tokens, at = site.tokens, site.failure.at
    kinds = tokens.kinds
    if kinds[at] != "{" or kinds[at - 1] not in ("(", ",", "=", "return"):
        return
    closer = closer_of(tokens, at)
    if closer and kinds[closer + 1] in (")", ",", ";") and ";" not in kinds[at:closer]:
        depth = next(count for count in range(len(kinds)) if kinds[at + count] != "{")
        creation = f"new {PLACEHOLDER}{'[]' * depth}"
        splice = layout.replace(tokens, at, at + 1, creation + " {")
        yield remedy(
            Fault.NO_ARRAY_CREATION, at, [splice], LIKELY if closer > at + 2 else POSSIBLE, new=creation
        )
