"""Text that is not code: stray keys, notes and leftovers."""

import string
from collections.abc import Callable

from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import (
    NAME,
)
from lenient_core.syntax.segmenter import breaks_line
from training.noise.flaws import FOREIGN, own_line
from training.noise.sample import Flaw, Sample

_PROSE = (
    "the a this is to of and for if we it not returns prints check get add value method list new first do"
    " your code here TODO Output Time Space complexity O(n) 1. Step here's class program input in with"
).split()


def _stray_text(sample: Sample) -> str:
    random = sample.random
    makers: dict[Callable[[], str], float] = {
        lambda: "".join(random.choices(FOREIGN, k=sample.weighted({1: 8, 2: 1, 3: 0.5}))): 28,
        lambda: "".join(
            random.choices(string.ascii_lowercase, k=sample.weighted({1: 5, 2: 2, 3: 2, 5: 1}))
        ): 22,
        lambda: "".join(random.choices(string.ascii_uppercase, k=sample.weighted({1: 4, 3: 1}))): 6,
        lambda: random.choice(["1", "1", "2", "0", "12"]): 9,
        lambda: random.choice([*"`\\#'›", "''", "'a'", '""', "`"]): 10,
        lambda: random.choice([*"/=-+*.,:])(<>[!?@", "*/"]): 11,
        lambda: random.choice(
            ["public", "private", "import", "return", "static", "void", "if", "else", "int"]
        ): 7,
        lambda: sample.texts[sample.find(NAME)]: 7,
    }
    return sample.weighted(makers)()


def stray(sample: Sample) -> list[Flaw]:
    """A key pressed in the wrong window, mostly where the cursor rests: at the end of a line."""
    count = sample.weighted({1: 14, 2: 1, 3: 0.3})
    text = (
        _stray_text(sample)
        if count == 1
        else " ".join(sample.random.choices(["git", "add", "test", "x"], k=count))
    )
    action = "delete" if count == 1 else f"delete {count}"
    index = sample.one_of(sample.boundaries) if sample.chance(0.88) else sample.anywhere()
    gap, where = sample.gaps[index], sample.random.random()
    if not breaks_line(gap) and index:
        return [
            Flaw(
                Splice(index, index, " " * sample.texts[index - 1][-1].isalnum() + text + (gap or " ")),
                action,
            )
        ]
    if where < 0.5 and index:
        return [Flaw(Splice(index, index, " " * sample.chance(0.1) + text + gap), action)]
    if where < 0.85:
        return [own_line(sample, index, text, action)]
    lead = gap.rstrip(" \t")
    return [Flaw(Splice(index, index, lead + text + (gap[len(lead) :] or " ")), action)]


def lost_comment_mark(sample: Sample) -> list[Flaw]:
    words = sample.random.choices([*_PROSE, sample.texts[sample.find(NAME)]], k=sample.random.randint(3, 9))
    text = (
        sample.weighted({"": 4, "/ ": 2, "/": 1, "# ": 1})
        + " ".join(words)
        + sample.weighted({"": 4, ".": 1, ":": 1})
    )
    index = sample.one_of(sample.boundaries)
    if index and sample.chance(0.2):
        return [Flaw(Splice(index, index, f" {text}\n{sample.gaps[index]}"), "comment")]
    return [own_line(sample, index, text[0].upper() + text[1:] if sample.chance(0.5) else text, "comment")]


def stray_in_statement(sample: Sample) -> list[Flaw]:
    """At either end of a line break inside a statement."""
    breaks = [at for at, gap in enumerate(sample.gaps) if breaks_line(gap)]
    index = sample.one_of(sorted(set(breaks).difference(sample.boundaries)))
    text, gap = _stray_text(sample), sample.gaps[index]
    if sample.chance(0.4) and not sample.texts[index - 1][-1].isalnum():
        return [Flaw(Splice(index, index, text + gap), "delete")]
    return [
        Flaw(Splice(index, index, gap + text + (" " if sample.texts[index][:1].isalnum() else "")), "delete")
    ]
