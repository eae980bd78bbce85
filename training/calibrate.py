"""Fits the confidence of fixes to how often they are right, and stores the fit in FragFix's file.

python -m training.calibrate pairs.jsonl --models MODELS
"""

import argparse
import shutil
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from lenient_core.models.gpu import restore
from lenient_core.models.storage import find
from lenient_core.repair.calibration import Calibration, log_odds
from training.corpus import Corpus
from training.evaluate import repair, seeded_pairs
from training.pairs import Pair, read_pairs
from training.trainer import export

_SEEDED = 500


def fit(shares: list[float], right: list[bool]) -> Calibration:
    """Logistic regression by Newton's method. A weak pull towards no change keeps a small sample sane."""
    inputs = np.array([[log_odds(share), 1.0] for share in shares]).reshape(-1, 2)
    unchanged = np.array([1.0, 0.0])
    weights = unchanged / 10
    for _ in range(25):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (predicted - np.array(right)) + weights - unchanged
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs + np.eye(2)
        weights = weights - np.linalg.solve(curvature, slope)
    return Calibration(round(float(weights[0]), 3), round(float(weights[1]), 3))


def calibrate(pairs: list[Pair], models: Path) -> Calibration:
    """Only files with one error count, since only there is it known which fix was wrong."""
    network, metadata = restore(find(models, "fragfix"))
    with TemporaryDirectory() as folder:
        raw = Path(shutil.copytree(models, Path(folder, "raw")))
        export(network, raw / "fragfix.npz", metadata | {"calibration": {}})
        results = [result for pair in pairs if len((result := repair(pair, raw)).firsts) == 1]
    calibration = fit(
        [result.firsts[0].confidence for result in results], [result.rank == 1 for result in results]
    )
    export(network, models / "fragfix.npz", metadata | {"calibration": asdict(calibration)})
    return calibration


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Calibrates the confidence of fixes on mined pairs.")
    parser.add_argument("pairs", type=Path, help="pairs that the models were not trained on")
    parser.add_argument("--models", type=Path, required=True, help="the folder that holds fragfix.npz")
    parser.add_argument("--corpus", type=Path, help="adds seeded mistakes in its held-out files")
    options = parser.parse_args(arguments)
    try:
        # Where more than one token changed, the author often did other work too, and no fix is "right".
        mined = read_pairs(options.pairs)
        pairs = [pair for pair in mined if pair.edits == 1]
        if options.corpus:
            pairs += islice(seeded_pairs(Corpus(options.corpus), Random(1)), _SEEDED)
        print(calibrate(pairs, options.models))
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
