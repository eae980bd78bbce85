"""`python -m training.languages CLONES` writes the weights, and measures them on held-out repositories."""

import argparse
import json
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from lenient_core.snippets.detect import classifier
from lenient_core.snippets.detect.classifier import LanguageClassifier
from training.languages.examples import Example, Examples
from training.languages.material import JAVA, LANGUAGES, NOT_CODE, gather
from training.sources import is_held_out, listed_sources

REPOSITORIES = Path(__file__).with_name("repositories.tsv")
_MOST_FEATURES, _RAREST = 12_000, 4
_PASSES, _RATE = 4, 1.2
_LINES_FROM_EACH = 3


def fit(rows: Sequence[tuple[Collection[str], int]], classes: int, random: Random) -> dict[str, list[int]]:
    """Softmax regression by AdaGrad, over the commonest features. The feature "" is the bias."""
    counts = Counter(feature for features, _ in rows for feature in sorted(features))
    names = ["", *(name for name, count in counts.most_common(_MOST_FEATURES) if count >= _RAREST)]
    places = {name: place for place, name in enumerate(names)}
    encoded = []
    for features, label in rows:
        ids = np.array([0, *sorted(places[feature] for feature in features if feature in places)])
        values = np.full((len(ids), 1), classifier.scale(len(features)))
        values[0] = 1
        encoded.append((ids, values, label))
    weights, squares = np.zeros((len(names), classes)), np.full((len(names), classes), 0.01)
    for _ in range(_PASSES):
        random.shuffle(encoded)
        for ids, values, label in encoded:
            logits = (weights[ids] * values).sum(0)
            error = np.exp(logits - np.logaddexp.reduce(logits))
            error[label] -= 1
            gradient = values * error
            squares[ids] += gradient**2
            weights[ids] -= _RATE * gradient / np.sqrt(squares[ids])
    return dict(zip(names, np.rint(weights / classifier.UNIT).astype(int).tolist(), strict=True))


def train(examples: Sequence[Example], random: Random) -> dict[str, object]:
    """The model of lines comes first, since that of texts reads its answers."""
    lines = [
        (classifier.line_features(shape), int(example.language != JAVA))
        for example in examples
        if example.language in (JAVA, *NOT_CODE) and not example.is_mixed
        for shape in random.sample(example.shapes, min(len(example.shapes), _LINES_FROM_EACH))
    ]
    line_weights = {name: foreign - java for name, (java, foreign) in fit(lines, 2, random).items()}
    languages = list(LANGUAGES)
    foreignness = LanguageClassifier(languages, line_weights, {}).foreignness
    texts = [
        (classifier.text_features(one.shapes, foreignness), languages.index(one.language)) for one in examples
    ]
    return {"languages": languages, "lines": line_weights, "texts": fit(texts, len(languages), random)}


def measure(model: LanguageClassifier, examples: Sequence[Example]) -> str:
    totals, sided, named = Counter[str](), Counter[str](), Counter[str]()
    for language, shapes, _ in examples:
        found = model.probabilities(shapes)
        totals[language] += 1
        sided[language] += (found[0] > 0.5) == (language == JAVA)
        named[language] += model.languages[found.index(max(found))] == language
    return "\n".join(
        f"{language:30} {count:5} excerpts, {sided[language] / count:.3f} on the right side of the line, "
        f"{named[language] / count:.3f} named"
        for language, count in totals.most_common()
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Trains the models that tell Java from other text.")
    parser.add_argument("clones", type=Path, help="a folder with a clone, OWNER+NAME, of each repository")
    parser.add_argument("--repositories", type=Path, default=REPOSITORIES, help="their list")
    parser.add_argument("--examples", type=int, default=50_000)
    parser.add_argument("--out", type=Path, default=classifier.SHIPPED)
    options = parser.parse_args(arguments)
    sources, random = listed_sources(options.clones, options.repositories), Random(0)
    held_out = [source for source in sources if is_held_out(source.name, options.repositories)]
    material = gather(source for source in sources if source not in held_out)
    if not material[JAVA]:
        parser.exit(2, f"error: {options.clones} has no clone with Java to train on\n")
    stored = train(list(islice(Examples(material, random), options.examples)), random)
    text = json.dumps({"format": classifier.FORMAT, **stored}, ensure_ascii=False, separators=(",", ":"))
    options.out.write_text(text + "\n", "utf-8")
    if held_out:
        examples = list(islice(Examples(gather(held_out), random), options.examples // 10))
        print(measure(classifier.read_classifier(options.out), examples))


if __name__ == "__main__":
    main()
