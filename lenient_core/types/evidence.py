"""Gathers how a text uses each variable, field and method whose type it does not give."""

from dataclasses import dataclass, field

from lenient_core.types.facts import Call, Clue, Facts, Hint
from lenient_core.types.parts import Part
from lenient_core.types.tagging import Question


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
    undeclared = {token for unknown in facts.variables.values() for token in unknown.tokens}
    open_ = [token for token, m in facts.mentions.items() if m.role != "type" and not m.type]
    found: dict[Question, Evidence] = {}
    for token in sorted(open_, key=lambda token: token.start):
        question = Question("variable" if token in undeclared else "member", token.value)
        if question not in found:
            found[question] = Evidence(token.value, facts.mentions[token].role == "method")
        evidence, clue = found[question], facts.clues.get(token, Clue())
        evidence.tokens.append(token)
        evidence.hints += [hint for hint in dict.fromkeys(clue.hints) if hint not in evidence.hints]
        evidence.calls += clue.calls
        evidence.dims = max(evidence.dims, clue.dims)
    return found
