"""Orders the names that could stand in a slot, with a network of one hidden layer.

See docs/contributing/models.md.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lenient_core.guess.names.candidates import NameCandidate, candidates_for
from lenient_core.guess.names.context import MISFIT, NameContext, slot_features
from lenient_core.guess.names.likeness import RelatedWords, likeness_features
from lenient_core.guess.names.slots import Slot
from lenient_core.guess.ranking import CEILING, Features
from lenient_core.guess.words import sub_words
from lenient_core.models.threads import one_thread
from lenient_core.semantics.members import Member
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import Type
from lenient_core.text.stored import read_stored

FORMAT = 1
WEIGHTS = Path(__file__).parent.parent / "data" / "names.json"
Matrix = NDArray[np.float32]
_MOST_SLOTS = 4


class RankedName(NamedTuple):
    """`symbol` is the overload that suits best. A class may need an import.

    `fits` is false where its type, parameters or members surely do not suit a slot.
    `features` are the network's inputs.
    """

    name: str
    symbol: Member
    type: Type
    fits: bool
    confidence: float
    features: Features


@dataclass(frozen=True)
class Perceptron:
    features: Sequence[str]
    hidden: Matrix
    bias: Matrix
    output: Matrix
    related: RelatedWords

    def scores(self, rows: Matrix) -> Matrix:
        with one_thread():
            found: Matrix = np.maximum(rows @ self.hidden + self.bias, 0) @ self.output
        return found


@cache
def read_network(path: Path = WEIGHTS) -> Perceptron:
    stored = read_stored(path, FORMAT)
    hidden, bias, output = (
        np.array(one, np.float32)
        for one in (list(stored["hidden"].values()), stored["bias"], stored["output"])
    )
    related = {word: others.split() for word, others in stored["related"].items()}
    return Perceptron(list(stored["hidden"]), hidden, bias, output, related)


def rank_names(model: Model, slots: Sequence[Slot], written: str = "") -> list[RankedName]:
    """What could stand in all the `slots`, best first, each name once.

    With a `written` name, the confidences leave room for its being right, and only not declared yet.
    """
    described = describe(model, slots, written)
    if not described:
        return []
    network = read_network()
    rows = with_written(described, slots, written, network.related)
    scores = network.scores(as_matrix(rows, network.features))
    odds = np.exp(scores - scores.max())
    shares = (CEILING * odds / odds.sum()).tolist()
    ranked = [
        RankedName(one.name, one.symbol, one.type, not features[MISFIT], share, features)
        for (one, _), features, share in zip(described, rows, shares, strict=False)
    ]
    return sorted(ranked, key=lambda one: -one.confidence)


def describe(model: Model, slots: Sequence[Slot], written: str) -> list[tuple[NameCandidate, Features]]:
    """The candidates, with their features averaged over the slots. Of overloads, the fittest is kept."""
    contexts = [NameContext(model, slot) for slot in slots[:_MOST_SLOTS]]
    overloads: dict[str, list[NameCandidate]] = {}
    for one in candidates_for(model, slots, written):
        overloads.setdefault(one.name, []).append(one)
    found = []
    for group in overloads.values():
        model.environment.checkpoint()
        chosen = [context.fittest(group) for context in contexts]
        rows = [context.features(one) for context, one in zip(contexts, chosen, strict=True)]
        features = (
            rows[0]
            if len(rows) == 1
            else {key: sum([row[key] for row in rows]) / len(rows) for key in rows[0]}
        )
        found.append((chosen[0], features | {"overloads": math.log(len(group))}))
    return found


def with_written(
    described: Sequence[tuple[NameCandidate, Features]],
    slots: Sequence[Slot],
    written: str,
    related: RelatedWords,
) -> list[Features]:
    """The network's inputs. With a written name there is a last row, for none of the candidates."""
    shared = slot_features(slots[0])
    if not written:
        return [shared | features for _, features in described]
    shared |= {
        "written": 1.0,
        "written words": math.log(len(sub_words(written))),
        "written letters": math.log(len(written)) / 2,
        "written uses": math.log(len(slots)),
    }
    alike = likeness_features(written, [one.name for one, _ in described], related)
    rows = [shared | features | likeness for (_, features), likeness in zip(described, alike, strict=True)]
    return [*rows, shared | {"none": 1.0}]


def as_matrix(rows: Sequence[Features], names: Sequence[str]) -> Matrix:
    values = chain.from_iterable(map(row.get, names, repeat(0.0)) for row in rows)
    return np.fromiter(values, np.float32, len(rows) * len(names)).reshape(len(rows), len(names))
