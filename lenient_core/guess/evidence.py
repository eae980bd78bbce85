"""Gathers how a text uses each variable, field and method whose type it does not give."""

from dataclasses import dataclass, field

from lenient_core.guess.tagging import Question, value_questions
from lenient_core.types.facts import Call, Clue, Facts, Hint
from lenient_core.types.parts import Part


@dataclass(slots=True)
class Evidence:
    """The clues of all of one name's `tokens`."""

    name: str
    is_method: bool = False
    tokens: list[Part] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    dims: int = 0


def gather(facts: Facts) -> dict[Question, Evidence]:
    found: dict[Question, Evidence] = {}
    for token, question in sorted(value_questions(facts).items(), key=lambda item: item[0].start):
        if question not in found:
            found[question] = Evidence(token.value, facts.mentions[token].role == "method")
        evidence, clue = found[question], facts.clues.get(token, Clue())
        evidence.tokens.append(token)
        evidence.hints += [hint for hint in dict.fromkeys(clue.hints) if hint not in evidence.hints]
        evidence.calls += clue.calls
        evidence.dims = max(evidence.dims, clue.dims)
    return found
