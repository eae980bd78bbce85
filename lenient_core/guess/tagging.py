"""What TypeFix reads and what it is asked, in training and in use alike."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lenient_core.guess.words import sub_words
from lenient_core.syntax.kinds import MODIFIERS
from lenient_core.types.facts import Clue, Facts, Hint
from lenient_core.types.parts import HEADER, NAME, Part

# These tell little that the roles of their neighbours do not, and are a quarter of all tokens.
_UNREAD = MODIFIERS | {".", "("}


class Question(NamedTuple):
    """The package of a `class`, the type of a `variable`, or the type that an unknown `member` gives."""

    kind: str
    name: str


class Reading(NamedTuple):
    """For each token: its features, and the question that it bears on."""

    tokens: list[Part]
    features: list[list[str]]
    questions: list[Question | None]


def value_questions(facts: Facts) -> dict[Part, Question]:
    """The question that each variable, field or method of unknown type raises."""
    undeclared = {token for unknown in facts.variables.values() for token in unknown.tokens}
    return {
        token: Question("variable" if token in undeclared else "member", token.value)
        for token, mention in facts.mentions.items()
        if mention.role != "type" and not mention.type
    }


def read(root: Part, facts: Facts) -> Reading:
    body = [part for part in root.parts if part.kind not in HEADER]
    tokens = [token for part in body for token in part.tokens() if token.kind not in _UNREAD]
    open_ = value_questions(facts)
    reading = Reading(tokens, [], [])
    for token in tokens:
        mention, question = facts.mentions.get(token), None
        if token.kind != NAME:
            features = [_symbol(token)]
        elif not mention:
            features = ["name", *_spelling(token.value)]
        elif mention.role == "type":
            # Whether a class was imported is left out, so that any file can teach its package.
            features = ["type", f"t:{token.value}", *_spelling(token.value)[1:]]
            question = Question("class", token.value)
        elif mention.type:
            features = [mention.role, f"t:{mention.type.label}", *_spelling(token.value)]
        else:
            question = open_[token]
            features = [f"{mention.role}? {question.kind}", *_spelling(token.value)]
            if token.value.isupper():
                features.append("capitals")
            features += _surroundings(facts.clues.get(token, Clue()).hints)
        reading.features.append(features)
        reading.questions.append(question)
    return reading


def _surroundings(hints: Sequence[Hint]) -> list[str]:
    """The first hint by its parts, which are seldom rare, and the first and last ones whole."""
    if not hints:
        return []
    wholes = [" ".join([hint.relation, *sorted({type_.label for type_ in hint.types})]) for hint in hints]
    return [f"h:{hints[0].relation}", f"h:{hints[0].type.label}", *dict.fromkeys([wholes[0], wholes[-1]])]


def _symbol(token: Part) -> str:
    if token.kind == "PrimitiveType":
        return f"t:{token.value}"
    if token.kind == "NumberLiteral":
        suffix = "" if token.value[:2] in ("0x", "0X") else token.value[-1].lower().strip("0123456789.")
        return f"number {suffix or ('.' if '.' in token.value else min(len(token.value), 4))}"
    return token.kind


@lru_cache(maxsize=8192)
def _spelling(name: str) -> list[str]:
    *first, last = sub_words(name)
    whole = f"n:{name}" if first else "one word"
    return [whole, f"l:{last}", *(f"w:{word}" for word in first[:1] + first[1:][-1:]), f"e:{last[-1] == 's'}"]
