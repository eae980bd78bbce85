"""The changes that mistakes are made of."""

from collections.abc import Callable

from lenient_core.repair import layout
from lenient_core.repair.actions import INSERTABLE
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import LITERALS, NAME, OPERATORS
from lenient_core.syntax.segmenter import breaks_line, indentation
from training.noise.sample import Flaw, Sample

Mistake = Callable[[Sample], list[Flaw]]


FOREIGN = "가나함정현ㄴㅇㅁㅈ的了есßñç"


def lose(sample: Sample, start: int, stop: int, action: str) -> Flaw:
    return Flaw(layout.delete(sample.tokens, start, stop), action)


def lose_token(sample: Sample, index: int) -> Flaw:
    text, kind = sample.texts[index], sample.kinds[index]
    if text == "}" and sample.chance(0.15):
        return Flaw(Splice(index, index + 1, sample.gaps[index] + sample.gaps[index + 1]), "insert }")
    if text in INSERTABLE:
        action = f"insert {text}"
    elif kind in LITERALS or (kind == NAME and _is_operand(sample, index)):
        action = "value"
    else:
        action = "name" if kind == NAME else ""
    return lose(sample, index, index + 1, action)


def _is_operand(sample: Sample, index: int) -> bool:
    before, after = sample.kinds[index - 1], sample.kinds[index + 1]
    opens = before in OPERATORS - {">"} or before in ("(", "[", ",", "return", "case")
    return opens and after != NAME and sample.texts[index][0].islower()


def add(sample: Sample, index: int, text: str, action: str = "delete") -> Flaw:
    return Flaw(layout.insert(sample.tokens, index, text), action)


def change(sample: Sample, index: int, text: str, action: str) -> Flaw:
    return Flaw(layout.replace(sample.tokens, index, index + 1, text), action)


def own_line(sample: Sample, index: int, text: str, action: str, *, level: int = 0) -> Flaw:
    gap = sample.gaps[index]
    width = len(indentation(gap).expandtabs(4)) + 4 * (level + (sample.kinds[index] == "}"))
    if not index:
        return Flaw(Splice(0, 0, f"{text}\n{gap}"), action)
    lead = "\n" * sample.weighted({1: 3, 2: 1}) + " " * max(0, width) * sample.chance(0.85)
    return Flaw(Splice(index, index, lead + text + (gap if breaks_line(gap) else "\n" + gap)), action)


def part_of(sample: Sample, flaws: list[Flaw]) -> list[Flaw]:
    """A mistake of several flaws, as it stands after the first of them are repaired."""
    return flaws[sample.random.randrange(len(flaws)) :] if sample.chance(0.4) and flaws else flaws


def lost(weights: dict[str, float], *, after: str = "", before: str = "") -> Mistake:
    return lambda s: [lose_token(s, s.find(s.weighted(weights), after=after, before=before))]


def doubled(weights: dict[str, float]) -> Mistake:
    def mistake(sample: Sample) -> list[Flaw]:
        index = sample.find(sample.weighted(weights))
        return [add(sample, index + 1, sample.texts[index])]

    return mistake
