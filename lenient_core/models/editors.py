"""Runs FragFix or BlockFix on a window.

Each gives one distribution over every pair of an element and an action, and one more outcome, "the mistake
is not mine", whose logit is fixed.
"""

import numpy as np
from numpy.typing import NDArray

from lenient_core.models.features import Window
from lenient_core.models.runtime import TrainedModel

# For each field, the id of each of its values.
WordIds = dict[str, dict[str, int]]


def encode(window: Window, vocabulary: WordIds) -> NDArray[np.int16]:
    """Ids of shape `[elements, fields]`. Id 0 adds nothing, and 1 stands for an unknown first field."""
    columns = [
        [ids.get(value, int(not number)) for value in window.fields[field]]
        for number, (field, ids) in enumerate(vocabulary.items())
    ]
    return np.array(columns, np.int16).T


def best_actions(model: TrainedModel, window: Window, most: int) -> list[tuple[int, str, float]]:
    """The likeliest actions, each with its element's number and its cost: minus its log probability."""
    logits = model(encode(window, model.metadata["vocabulary"])[None])[0].ravel().astype(np.float64)
    costs = np.logaddexp.reduce(np.append(logits, model.metadata["elsewhere"])) - logits
    actions = model.metadata["actions"]
    best = np.argpartition(costs, min(most, len(costs) - 1))[:most]
    return [(int(at) // len(actions), actions[at % len(actions)], float(costs[at])) for at in sorted(best)]
