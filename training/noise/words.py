"""Misspelled, split and glued words."""

import string

from lenient_core.repair import layout
from lenient_core.syntax.kinds import (
    KEYWORDS,
    NAME,
    NUMBER,
)
from training.noise.flaws import FOREIGN, change
from training.noise.sample import Flaw, NoPlace, Sample


def mistyped(sample: Sample, word: str) -> str:
    at, letter = sample.random.randrange(len(word)), sample.random.choice(string.ascii_lowercase)
    return sample.weighted(
        {
            word[:at] + word[at + 1 :]: 3,
            word[:at] + letter + word[at:]: 2,
            word[:at] + letter + word[at + 1 :]: 1.5,
            word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]: 2.5,
            word + letter: 0.7,
            word[0].swapcase() + word[1:]: 2,
        }
    )


def _keyword(sample: Sample) -> int:
    present = sorted(KEYWORDS & sample.places.keys())
    return sample.find(
        sample.weighted({word: len(sample.places[word]) ** 0.5 + 1e-9 for word in present or ["if"]})
    )


def misspelled_keyword(sample: Sample) -> list[Flaw]:
    index = 0 if sample.kinds[0] in KEYWORDS and sample.chance(0.08) else _keyword(sample)
    word, foreign = sample.texts[index], sample.random.choice(FOREIGN)
    typed = sample.weighted(
        {mistyped(sample, word): 7, foreign + word: 2, word + foreign: 0.3, word.upper(): 0.2}
    )
    if not typed or typed in KEYWORDS:
        raise NoPlace
    return [change(sample, index, typed, "respell")]


def lost_space(sample: Sample) -> list[Flaw]:
    index = _keyword(sample)
    if not sample.texts[index + 1].isalnum():
        raise NoPlace
    return [
        Flaw(
            layout.replace(sample.tokens, index, index + 2, "".join(sample.texts[index : index + 2])), "split"
        )
    ]


def space_in_word(sample: Sample) -> list[Flaw]:
    index = sample.find(
        sample.weighted({NAME: 6, "<=": 0.5, "==": 0.5, "++": 0.5, "!=": 0.5, "->": 0.3, "+=": 0.5})
    )
    text = sample.texts[index]
    cuts = [at for at in range(1, len(text)) if text[at].isupper() and text[at - 1].islower()]
    cut = sample.one_of(cuts or list(range(1, len(text))))
    return [change(sample, index, f"{text[:cut]} {text[cut:]}", "join")]


def miscased_keyword(sample: Sample) -> list[Flaw]:
    index = _keyword(sample)
    word = sample.texts[index]
    return [change(sample, index, word.capitalize() if sample.chance(0.85) else word.upper(), "respell")]


def sign_in_word(sample: Sample) -> list[Flaw]:
    index = sample.find(NAME)
    text = sample.texts[index]
    cut = sample.one_of([at for at in range(1, len(text)) if text[at].isupper() or sample.chance(0.1)])
    return [change(sample, index, text[:cut] + sample.random.choice(",,;/`\\[]'") + text[cut:], "join 3")]


def space_in_number(sample: Sample) -> list[Flaw]:
    index = sample.one_of(
        [at for at in sample.places[NUMBER] if sample.texts[at].isdigit() and 3 < len(sample.texts[at]) < 7]
    )
    text = sample.texts[index]
    return [change(sample, index, f"{text[:-3]} {text[-3:]}", "join")]


def completed_wrongly(sample: Sample) -> list[Flaw]:
    """An editor's completion gave another keyword that starts alike."""
    meant = sample.weighted({"throw": 3, "throws": 1, "implements": 0.5})
    alike = sorted(word for word in KEYWORDS - {meant} if word[:2] == meant[:2])
    return [change(sample, sample.find(meant), sample.one_of(alike), f"replace {meant}")]
