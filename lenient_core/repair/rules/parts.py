"""Parts that a `try`, a `switch`, a method or an array cannot do without."""

from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.actions import carry_out
from lenient_core.repair.missing_types import array_type, returned_values
from lenient_core.repair.passage import Passage
from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.rules.rule import SURE, proposal
from lenient_core.repair.scan import closer_of, line_indentation, opener_of
from lenient_core.repair.splice import Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import starts_line
from lenient_core.syntax.spelling import typos
from lenient_core.text.edits import Edit

_LABEL_PARTS = k.LITERALS | k.words(", - .") | {k.NAME}


def missing_return_type(site: Site) -> Iterator[Proposal]:
    """What returns a value, is static or is named like a method is not a misnamed constructor."""
    tokens, failure = site.tokens, site.failure
    if failure.expected != "return-type" or tokens.kinds[failure.at] != "(":
        return
    name, (start, context) = failure.since, failure.units[-1]
    closer, word = closer_of(tokens, failure.at), tokens.texts[failure.since]
    if not closer or tokens.kinds[closer + 1] not in ("{", "throws") or tokens.kinds[name - 1] == k.NAME:
        return
    if next(returned_values(tokens, name), None) or "static" in tokens.kinds[start:name]:
        yield from carry_out(site, name, "type", -2)
    elif word[0].islower() and typos(word.lower(), context.type_name.lower()) > len(word) / 2:
        yield from carry_out(site, name, "type", 0)


def bodiless_method(site: Site) -> Iterator[Proposal]:
    """An abstract method ends in `;`, where another would lack its body."""
    failure = site.failure
    if failure.expected == "method-body" and starts_line(site.tokens, failure.at):
        modifiers = site.tokens.kinds[failure.units[-1][0] : failure.at]
        if "abstract" in modifiers or "native" in modifiers:
            yield from carry_out(site, failure.at, "insert ;", SURE + 1)


def missing_catch(site: Site) -> Iterator[Proposal]:
    tokens, failure = site.tokens, site.failure
    if failure.expected != "try-without-catch":
        return
    newline = layout.line_end(tokens) + line_indentation(tokens, failure.since)
    step = "\t" if "\t" in newline else "    "
    message = "this `try` needs a `catch` or a `finally` after its block"
    for cost, part, text in (
        (2, "catch", f" catch (Exception e) {{{newline}{step}throw e;{newline}}}"),
        (3.5, "finally", f" finally {{{newline}}}"),
    ):
        splice = Splice(failure.at, failure.at, text + tokens.gaps[failure.at])
        yield proposal(Wording("missing-catch", message, f"Add a `{part}`"), failure.since, (splice,), cost)


def missing_cases(site: Site) -> Iterator[Proposal]:
    """Mends all the labels at once, because `RED:` after the first would pass as a statement's label."""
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
            and starts_line(tokens, at) | (at == start)
            and _is_label(tokens, at)
        ):
            labels.append(at)
        at = (closer_of(tokens, at) or stop if kinds[at] in k.CLOSER_OF else at) + 1
    if labels:
        passage = Passage(tokens, start, labels[-1] + 1)
        splices = passage.splices(Edit(passage.offset(at), passage.offset(at), "case ") for at in labels)
        wording = Wording("missing-token", "a label in a `switch` starts with `case`", "Insert `case`")
        yield proposal(wording, start, splices, SURE + 1)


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
        creation = f"new {array_type(tokens, at)}"
        message = "outside a declaration, a list of values needs `new` and the array's type before it"
        wording = Wording("missing-token", message, f"Insert `{creation}`")
        splice = layout.replace(tokens, at, at + 1, creation + " {")
        yield proposal(wording, at, (splice,), -1 if closer > at + 2 else 2)
