"""Quotes that are lost, stray, or of the wrong kind."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lenient_core.models.runtime import TrainedModel
from lenient_core.repair import lexfix
from lenient_core.repair.costs import CERTAIN, EVEN, LIKELY, NEXT_CHOICE, POSSIBLE, REMOTE, STRONG, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.layout import line_end
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import line_indentation
from lenient_core.syntax import kinds as k
from lenient_core.syntax.segmenter import indentation, line_start, line_stop, starts_line
from lenient_core.text.edits import Edit

_SINGLES, _DOUBLES = "'‘’‚`´＇", '"“”„‟″＂«»「」'
_FOLLOWER = r"(?=\s*(?:[+,);:}\]]|\.\w|[=!]=|->|&&|\|\||$))"
_CLOSER = re.compile(rf"(?<!\\)(?:''|[{_SINGLES}{_DOUBLES}]){_FOLLOWER}")
_OPEN_CHARACTER = re.compile(rf"['\"](\\.|[^\\']){_FOLLOWER}")
_ONE_CHARACTER = re.compile(r"\\.|[^\\'\U00010000-\U0010ffff]")
_TRAILING_COMMENT = re.compile(r'(?<=[;{,)])\s*//[^"]*$')
_MOST_READINGS, _MOST_CLOSERS, _MOST_LINES = 6, 4, 12


def _suspect(site: Site) -> int | None:
    """The first token on the failing line that is a broken literal or a quote that Java does not know."""
    tokens, at = site.tokens, site.failure.at
    for index in range(line_start(tokens, at), line_stop(tokens, at)):
        kind = tokens.kinds[index]
        if kind in (k.UNCLOSED_STRING, k.BAD_CHARACTER_LITERAL) or (
            kind == k.ILLEGAL and tokens.texts[index] in _SINGLES + _DOUBLES
        ):
            return index
    return None


@dataclass(frozen=True)
class LostQuote:
    """Puts back one `"`, where LexFix says that it belongs. Its model is loaded only for such a line."""

    load: Callable[[str], TrainedModel | None]

    def price(self, line: str, readings: list[lexfix.Requoting]) -> list[float]:
        model = self.load("lexfix")
        return lexfix.by_model(model, line, readings) if model else lexfix.by_rule(line, readings)

    def __call__(self, site: Site) -> Iterator[Proposal]:
        tokens, at = site.tokens, site.failure.at
        start, stop = line_start(tokens, at), line_stop(tokens, at)
        # Without its opening quote, an address such as `http://host"` starts a comment.
        in_comment = tokens.gaps[stop].startswith("//") and '"' in tokens.gaps[stop].partition("\n")[0]
        if start == stop or not (
            in_comment or k.UNCLOSED_STRING in tokens.kinds[start:stop] or _suspect(site)
        ):
            return
        passage = Passage(tokens, start, stop)
        first = passage.offset(start)
        line = passage.text[first : passage.line_end(passage.end(stop - 1))]
        line = _TRAILING_COMMENT.sub("", line).rstrip()
        readings = lexfix.readings(line) if len(lexfix.quote_offsets(line)) % 2 else []
        costs = self.price(line, readings) if readings else []
        ranked = sorted(zip(costs, readings, strict=True), key=lambda pair: pair[0])[:_MOST_READINGS]
        for cost, reading in ranked:
            offset = first + reading.at
            inside = first + reading.tokens.start(reading.string)
            shown = next((index for index in range(start, stop) if passage.end(index) > inside), stop - 1)
            splices = passage.relexed(Edit(offset, offset, '"'))
            yield remedy(
                Fault.UNOPENED_STRING if reading.opens else Fault.UNCLOSED_STRING,
                shown,
                splices,
                min(UNLIKELY, STRONG + cost - ranked[0][0]),
            )


def wrong_quotes(site: Site) -> Iterator[Proposal]:
    """Reads from an opening quote of any kind to a closing one of any kind as one literal."""
    tokens, at = site.tokens, site.failure.at
    interrupted = at > 0 and tokens.kinds[at - 1] == k.STRING and not starts_line(tokens, at)
    suspect = _suspect(site)
    if not interrupted and suspect is None:
        return
    line = Passage.line(tokens, at)
    opener = at - 1 if interrupted else at if tokens.kinds[at] == k.STRING else suspect
    if opener is None:
        return
    # `"Done” + name + "!"` lexes as a string that ends at the third quote.
    start = line.offset(opener)
    opening = (
        "''"
        if line.text.startswith("''", start) and line.text[start + 2 : start + 3].isalnum()
        else line.text[start]
    )
    closers = list(_CLOSER.finditer(line.text, start + len(opening), line.line_end(start)))
    # The last one is tried too, since a string can hold any number of quotes, as JSON does.
    for rank, closer in enumerate([*closers[: _MOST_CLOSERS - 1], *closers[_MOST_CLOSERS - 1 :][-1:]]):
        body = line.text[start + len(opening) : closer.start()]
        escaped = re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], body)
        if line.text.startswith("'''", start):
            continue
        new, fault, cost = f'"{escaped}"', Fault.STRING_QUOTES, CERTAIN + NEXT_CHOICE * rank
        if opening == closer[0] == '"':
            fault, cost = Fault.INNER_QUOTES, _inner_cost(site, body) + NEXT_CHOICE * rank
        elif {opening, closer[0]} <= set(_SINGLES) and _ONE_CHARACTER.fullmatch(body):
            new, fault = f"'{body}'", Fault.CHARACTER_QUOTES
        elif "char" in tokens.kinds[line.start : opener] and body[:1] not in ("\\", "'"):
            # A string would parse here, but would not compile.
            new, fault = (f"'{body[0]}'", Fault.LONG_CHARACTER) if body else ("' '", Fault.EMPTY_CHARACTER)
        elif opening == '"' and (closer[0] in "'`" or body.count('"') % 2):
            cost += UNLIKELY if closer[0] in body or '"' in body else STRONG
        elif re.fullmatch(r"-?\d+(\.\d+)?", body):
            cost = EVEN
            yield remedy(Fault.QUOTED_NUMBER, opener, line.relexed(Edit(start, closer.end(), body)), POSSIBLE)
        if opening == "`":
            # Backticks also mark code in a chat, and slip in from the key beside the `1`.
            cost += LIKELY
        if new != line.text[start : closer.end()]:
            yield remedy(fault, opener, line.relexed(Edit(start, closer.end(), new)), cost)


def _inner_cost(site: Site, body: str) -> float:
    """What stands between the inner quotes is either quoted words, or code that lacks a `+`."""
    parts = body.split('"')
    if len(parts) <= 2:
        return UNLIKELY
    inner = parts[1]
    names = re.findall(r"[^\W\d]\w*", inner)
    is_code = not inner.strip() or inner != inner.strip() or inner[0] in "+," or inner[-1] in "+,"
    is_code = is_code or (bool(names) and site.tokens.texts.count(names[0]) > 1 and " " not in inner)
    return REMOTE if is_code or len(parts) % 2 == 0 else LIKELY


def stray_backticks(site: Site) -> Iterator[Proposal]:
    """All those on one line are one mistake."""
    at = _suspect(site)
    if at is None or site.tokens.texts[at] != "`":
        return
    line = Passage.line(site.tokens, at)
    marks = [index for index in range(at, line.stop) if site.tokens.texts[index] == "`"]
    if len(marks) > 1:
        edits = [Edit(line.offset(index), line.end(index), "") for index in marks]
        yield remedy(Fault.STRAY_BACKTICKS, at, line.splices(edits), EVEN)


def stray_quote(site: Site) -> Iterator[Proposal]:
    """A quote that belongs to no literal, and the half-quoted `char`."""
    at = _suspect(site)
    if at is None:
        return
    tokens = site.tokens
    line = Passage.line(tokens, at)
    start = line.offset(at)
    rest = line.text[start : line.line_end(start)]
    quote = rest[0]

    def change(fault: Fault, cost: float, low: int, high: int, new: str) -> Proposal:
        return remedy(fault, at, line.relexed(Edit(start + low, start + high, new)), cost, old=quote, new=new)

    before = tokens.kinds[at - 1] if at else ";"
    loose = before in (";", "{", "}") or (before == k.STRING and not tokens.gaps[at])
    if not loose or not re.match(r"'(?:\\.|[^\\])'", rest):
        yield change(Fault.STRAY_QUOTE, CERTAIN if loose else UNLIKELY, 0, 1, "")
    if not loose and not rest[1:].strip() and before in (")", k.NAME, k.NUMBER, "]"):
        yield change(Fault.WRONG_TOKEN, EVEN, 0, 1, ";")
    if quote == '"' and (escaping := re.search(rf'(?<!\\)\\"{_FOLLOWER}', rest)):
        doubled = re.sub(r"\\\\?", r"\\\\", rest[: escaping.end()]) if ":\\" in rest else None
        new = doubled or rest[: escaping.start()] + '\\\\"'
        yield change(Fault.ESCAPED_END, LIKELY if rest.count('\\"') % 2 else UNLIKELY, 0, escaping.end(), new)
    elif rest.startswith("'''") or re.match(rf"'\\'{_FOLLOWER}", rest):
        yield change(Fault.UNESCAPED_CHARACTER, CERTAIN, 1, 1, "\\")
    elif not loose and (opened := _OPEN_CHARACTER.match(rest)) and before not in (k.NAME, k.NUMBER):
        is_meant = quote == "'" or "char" in tokens.kinds[line.start : at]
        yield change(
            Fault.UNCLOSED_CHARACTER, CERTAIN if is_meant else POSSIBLE, 0, opened.end(), f"'{opened[1]}'"
        )
    elif (
        quote == "'"
        and not loose
        and at > line.start
        and len(tokens.texts[at - 1]) == 1
        and not tokens.gaps[at]
    ):
        yield change(Fault.UNCLOSED_CHARACTER, UNLIKELY if before in k.SEPARATORS else EVEN, -1, -1, "'")


def broken_string(site: Site) -> Iterator[Proposal]:
    """A string that goes on over the next lines."""
    tokens, at = site.tokens, site.failure.at
    if tokens.kinds[at] != k.UNCLOSED_STRING:
        return
    stop = at + 1
    for _ in range(_MOST_LINES):
        stop = line_stop(tokens, stop)
    passage = Passage(tokens, at, stop)
    start, edits = passage.offset(at), []
    indent = line_indentation(tokens, at)
    for gap in re.finditer(r"(?:(\\)|([ \t]*))[\r\n]\s*(?=(\S[^\r\n]*))", passage.text[start:]):
        lead = indentation(gap[0]) or indent
        space = "" if gap[1] or passage.text[start + gap.start() - 2 : start + gap.start()] == "\\n" else " "
        edits.append(Edit(start + gap.start(), start + gap.end(), f'{space}" +{line_end(tokens)}{lead}"'))
        if quotes := lexfix.quote_offsets(gap[3]):
            joined = passage.text[start : start + gap.end()]
            if len(quotes) % 2:
                cost = LIKELY + EVEN * len(re.findall(r"[;{}]\s*[\r\n]", joined))
                yield remedy(Fault.STRING_OVER_LINES, at, passage.relexed(*edits), cost)
            return
