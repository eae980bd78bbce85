"""What a TypeFix that was trained on windows of tokens reads. Users' stored models may be such."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lenient_core.guess.evidence import Hint, Question, Usage
from lenient_core.guess.words import sub_words
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import MODIFIERS, PRIMITIVES

# These tell little that the roles of their neighbours do not, and are a quarter of all tokens.
_UNREAD = MODIFIERS | {".", "("}


class Tagged(NamedTuple):
    """For each token: its features, and the question that it bears on."""

    tokens: list[ast.Ast]
    features: list[list[str]]
    questions: list[Question | None]


def read(tokens: Sequence[ast.Ast], usage: Usage) -> Tagged:
    open_ = usage.questions()
    tagged = Tagged([token for token in tokens if token.word not in _UNREAD], [], [])
    for token in tagged.tokens:
        question = None
        if not isinstance(token, ast.Name):
            features = [_symbol(token)]
        elif (mention := usage.mentions.get(token)) is None or token.is_invented:
            features = ["name", *_spelling(token.value)]
        elif mention.role == "type":
            features = ["type", f"t:{token.value}", *_spelling(token.value)[1:]]
        elif mention.type:
            features = [mention.role, f"t:{mention.type.label}", *_spelling(token.value)]
        else:
            question = open_[token]
            features = [f"{mention.role}? {question.kind}", *_spelling(token.value)]
            if token.value.isupper():
                features.append("capitals")
            features += _surroundings(usage.constraints[token].hints)
        tagged.features.append(features)
        tagged.questions.append(question)
    return tagged


def _surroundings(hints: Sequence[Hint]) -> list[str]:
    """The first hint by its parts, which are seldom rare, and the first and last ones whole."""
    if not hints:
        return []
    wholes = [" ".join([hint.relation, *sorted({type_.label for type_ in hint.types})]) for hint in hints]
    return [f"h:{hints[0].relation}", f"h:{hints[0].type.label}", *dict.fromkeys([wholes[0], wholes[-1]])]


def _symbol(token: ast.Ast) -> str:
    word = token.word
    if word in PRIMITIVES or word == "void":
        return f"t:{word}"
    if token.kind == "NumberLiteral":
        suffix = "" if word[:2] in ("0x", "0X") else word[-1].lower().strip("0123456789.")
        return f"number {suffix or ('.' if '.' in word else min(len(word), 4))}"
    return word if isinstance(token, ast.Mark | ast.Skipped) else token.kind


@lru_cache(maxsize=8192)
def _spelling(name: str) -> list[str]:
    *first, last = sub_words(name)
    whole = f"n:{name}" if first else "one word"
    return [whole, f"l:{last}", *(f"w:{word}" for word in first[:1] + first[1:][-1:]), f"e:{last[-1] == 's'}"]
