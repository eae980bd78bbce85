"""Stores a trained TypeFix with 8 bits a weight, and tells how far that moves its answers.

python -m training.typefix.shrink OLD/typefix.onnx --out lenient_core/models/weights
"""

import argparse
from pathlib import Path

import numpy as np

from lenient_core.models import storage
from lenient_core.models.runtime import TrainedModel
from lenient_core.models.typefix import NAME

# Windows, their rows, and the features in a row.
_TRIAL_SHAPE = (32, 32, 11)


def shrink(source: Path, target: Path) -> float:
    """Gives the mean change of a logit, on windows of random features."""
    before = TrainedModel(source)
    storage.write(target, *storage.read(source), "int8")
    features = before.metadata["shape"]["features"]
    ids = np.random.default_rng(0).integers(1, features, _TRIAL_SHAPE)
    return float(np.abs(TrainedModel(target)(ids) - before(ids)).mean())


def main() -> None:
    parser = argparse.ArgumentParser(prog="training.typefix.shrink", description="Makes TypeFix smaller.")
    parser.add_argument("model", type=Path, help=f"{NAME}.npz, or {NAME}.onnx of format 1")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write the model to")
    options = parser.parse_args()
    target = options.out / f"{NAME}{storage.SUFFIX}"
    try:
        size = options.model.stat().st_size
        change = shrink(options.model, target)
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    print(f"{size:,} bytes are now {target.stat().st_size:,}; a logit moves by {change:.3f} on average")


if __name__ == "__main__":
    main()
