"""LexFix: where a line's lost `"` belongs.

Every place that gives a sensible line is a reading. A model prices the readings by giving each character
a lexing instruction: continue the token, end it, or skip the character. A plain rule stands in where the
model cannot be loaded.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lenient_core.models.runtime import TrainedModel
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens, lex

CONTINUE, END, SKIP = INSTRUCTIONS = range(3)
FEATURES = 136
LONGEST_LINE = 300
_BEFORE_STRING = k.words("( ) , { [ = += + == != ? : -> && || ! return case assert") | {k.NAME}
_AFTER_STRING = k.words("+ , ) ; . : == != } -> ] ? && || ::") | {k.END}
_WORD_EDGE = re.compile(r"(?<![\w\\])|(?<!\\)(?!\w)")
_QUOTE = re.compile(r"""\\.|'"'|(")""")


class Requoting(NamedTuple):
    """With a `"` put at offset `at`, the line has these `tokens`, of which number `string` holds it."""

    at: int
    opens: bool
    tokens: Tokens
    string: int


Pricer = Callable[[str, Sequence[Requoting]], list[float]]


def quote_offsets(line: str) -> list[int]:
    return [found.start() for found in _QUOTE.finditer(line) if found[1]]


def readings(line: str) -> list[Requoting]:
    """A very long line has only those near its end."""
    found = []
    for edge in _WORD_EDGE.finditer(line, max(0, len(line) - LONGEST_LINE)):
        at = edge.start()
        if line[at - 1 : at] == '"' and at:
            # The place before that quote gives the same line.
            continue
        tokens = lex(f'{line[:at]}"{line[at:]}')
        kinds = tokens.kinds
        string = next((index for index, end in enumerate(tokens.ends) if end > at), 0)
        if (
            kinds[string] == k.STRING
            and tokens.start(string) <= at
            and k.MALFORMED.isdisjoint(kinds)
            and (not string or kinds[string - 1] in _BEFORE_STRING)
            and kinds[string + 1] in _AFTER_STRING
        ):
            found.append(Requoting(at, tokens.start(string) == at, tokens, string))
    return found


def by_rule(_: str, found: Sequence[Requoting]) -> list[float]:
    """Code seldom stands inside a string, and the spaces around a string are regular."""
    return [_oddness(reading.tokens) + 0.3 * reading.opens for reading in found]


def _oddness(tokens: Tokens) -> float:
    cost = 0.0
    kinds, gaps = tokens.kinds, tokens.gaps
    for index, text in enumerate(tokens.texts):
        if kinds[index] == k.STRING:
            body = text[1:-1]
            cost += sum(abs(body.count(opener) - body.count(closer)) for opener, closer in ("()", "[]", "{}"))
            cost += 2 * len(re.findall(r"\w ?\+ ?$|^ ?\+ ?\w| \+ [\w.()]+$|\);$|\w\($|^, \w+$", body))
            cost += 0.3 * len(re.findall(r", [\w.()]+$|^[\w.]+, ", body))
            for gap, kind in ((gaps[index], kinds[index - 1]), (gaps[index + 1], kinds[index + 1])):
                cost += 1.5 * (len(gap) > 1 and gap.isspace()) + 1.5 * (bool(gap) and kind in "();.")
        elif kinds[index] == "+" and index and kinds[index + 1] != k.END:
            cost += gaps[index] != gaps[index + 1]
        elif kinds[index] == ",":
            cost += bool(gaps[index]) + 0.5 * (not gaps[index + 1] and kinds[index + 1] != k.END)
    return cost


def instructions(reading: Requoting) -> list[int]:
    """How to lex each character of the line, without the lost quote, to get this reading."""
    labels: list[int] = []
    for gap, text in zip(reading.tokens.gaps, reading.tokens.texts, strict=True):
        labels += [SKIP] * len(gap) + [CONTINUE] * (len(text) - 1) + [END] * bool(text)
    if labels.pop(reading.at) == END:
        labels[reading.at - 1] = END
    return labels


def features(line: str) -> list[tuple[int, int]]:
    """Each character, and whether it is in a string for a lexer from the left and for one from the right."""
    quotes = set(quote_offsets(line))
    rows, passed = [], 0
    for at, character in enumerate(line):
        passed += at in quotes
        code = ord(character) if " " <= character < "\x7f" else 1 if character.isalpha() else 2
        rows.append((code, 128 + passed % 2 + 2 * (not passed) + 4 * (passed == len(quotes))))
    return rows


def by_model(model: TrainedModel, line: str, found: Sequence[Requoting]) -> list[float]:
    """A reading costs what its instructions do. All label the same characters, so logits will do."""
    skipped = max(0, len(line) - LONGEST_LINE)
    logits = model(np.array([features(line)[skipped:]]))[0]
    places = np.arange(len(logits))
    return [-float(logits[places, instructions(reading)[skipped:]].sum()) for reading in found]
