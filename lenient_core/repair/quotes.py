"""Proposals for a line that the lexer rejects: lost and wrong quotes, and bad escapes."""

import re
from collections.abc import Iterator

from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.splice import Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.segmenter import line_start, line_stop

_UNCLOSED = Wording("unclosed-string", "this string is never closed", 'Insert `"`')
_UNOPENED = Wording("unclosed-string", 'this string lacks its opening `"`', 'Insert `"`')
_QUOTES = Wording("wrong-quotes", 'a string needs straight double quotes, `"`', "Use double quotes")
_ESCAPE = Wording("bad-escape", "a backslash in a string must be written twice", "Double the backslash")
_CODE_AFTER = re.compile(r"\)*\s*[;{,]?\s*(?://.*)?$|(?= \+ ?\w)|(?=\+\w)|(?=, ?[\w\"])")
_CODE_BEFORE = re.compile(r"[(=+,]\s*|\breturn\s+")
_BAD_ESCAPE = re.compile(r"""\\(?:([btnfrs"'\\0-7]|u+[0-9a-fA-F]{4}))?""")


def quote_changes(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    start, stop = line_start(tokens, site.failure.at), line_stop(tokens, site.failure.at)
    bad = next((index for index in range(start, stop) if tokens.kinds[index] in k.MALFORMED), None)
    if bad is None:
        return
    lead, line = tokens.gaps[start], tokens.source(start, stop)[len(tokens.gaps[start]) :]

    def change(text: str, cost: float, wording: Wording) -> Proposal:
        splice = Splice(start, stop, lead + text + tokens.gaps[stop])
        return Proposal("quote", bad, bad + 1, "", (splice,), cost, wording=wording)

    kind, text = tokens.kinds[bad], tokens.texts[bad]
    if kind == k.BAD_ESCAPE:
        doubled = _BAD_ESCAPE.sub(lambda found: found[0] if found[1] else "\\\\", text)
        yield change(line.replace(text, doubled), 0.0, _ESCAPE)
    elif kind == k.BAD_CHARACTER_LITERAL and len(text) > 3:
        yield change(line.replace(text, '"' + text[1:-1].replace('"', '\\"') + '"'), 0.5, _QUOTES)
    elif text in "“”":
        yield change(re.sub("[“”]", '"', line), 0.0, _QUOTES)
    elif kind == k.UNCLOSED_STRING:
        ends = dict.fromkeys(found.start() for found in _CODE_AFTER.finditer(line, line.index('"') + 1))
        for at in ends:
            yield change(f'{line[:at]}"{line[at:]}', 1.5 - 1.0 * line.startswith(" +", at), _UNCLOSED)
        for found in _CODE_BEFORE.finditer(line, 0, line.rindex('"')):
            yield change(f'{line[: found.end()]}"{line[found.end() :]}', 1.8, _UNOPENED)
