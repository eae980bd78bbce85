"""Writes the windows that TypeFix trains on.

python -m training.typefix.examples --clones CLONES --out typefix.npz
"""

import argparse
import gc
import json
import random
from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import BOXES, Signature, package_of
from lenient_core.guess.evidence import Question, Vocabulary
from lenient_core.guess.namespaces import in_namespace
from lenient_core.guess.survey import Survey
from lenient_core.guess.tagging import read
from lenient_core.models.typefix import FIELDS, WINDOW
from lenient_core.semantics.model import Model
from training.index.split import sources
from training.progress import counted
from training.typefix.fragments import Whole, fragments, whole_files

FORMAT = 1
KINDS = ("variable", "member", "class")
_FEATURES, _TYPES, _PACKAGES = 14_000, 1400, 500
# The examples of how libraries are used are the most like pasted code, and there are far more of them here.
_BROAD = {
    "eugenp/tutorials": 12,
    "IanDarwin/javasrc": 2,
    "aterai/java-swing-tips": 2,
    "commonsguy/cw-omnibus": 2,
}
Token = tuple[list[str], Question | None, str]


def is_library(type_: Signature, whole: Whole) -> bool:
    return (
        type_.name in BOXES
        or type_.name == "void"
        or (type_.name not in whole.own and bool(shipped_index().get(type_.name)))
    )


def windows(whole: Whole, chance: random.Random) -> Iterator[list[Token]]:
    """Each token's features, question and answer."""
    for root, originals in fragments(whole.root, chance, with_imports=True):
        survey = Survey(Model(root), {})
        usage, _ = survey.usage([root], Vocabulary())
        tokens: list[Token] = []
        for token, features, question in zip(*read(survey.tokens([root]), usage), strict=True):
            truth = whole.types.get(originals[token]) if question else None
            if not question or not truth or (question.kind, package_of(truth.name)) == ("class", "java.lang"):
                tokens.append((features, None, ""))
            elif question.kind == "class":
                package = in_namespace(package_of(truth.name), "javax")
                tokens.append((features, question, package if is_library(truth, whole) else ""))
            else:
                tokens.append((features, question, truth.label if is_library(truth, whole) else ""))
        count = -(-len(tokens) // WINDOW)
        for index in range(count):
            window = tokens[len(tokens) * index // count : len(tokens) * (index + 1) // count]
            if (
                any(question and question.kind == "variable" for _, question, _ in window)
                or chance.random() < 0.15
            ):
                yield window


class Writer:
    """Packs windows into rows of `WINDOW` tokens' length or less, numbering strings as they come."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {"": 0}
        self.ids, self.answers, self.bounds = array("i"), array("i"), [0]
        # A feature or label is worth its place if many files have it, not if one file has it often.
        self.spread: dict[str, Counter[str]] = {name: Counter() for name in ("features", "types", "packages")}

    def number(self, text: str) -> int:
        return self.numbers.setdefault(text, len(self.numbers))

    def add_file(self, windows: Iterator[list[Token]]) -> None:
        seen: dict[str, dict[str, None]] = {name: {} for name in self.spread}
        for window in windows:
            groups: dict[Question, int] = {}
            for features, question, answer in window:
                self.ids.extend([*map(self.number, features), *[0] * (FIELDS - len(features))])
                seen["features"] |= dict.fromkeys(features)
                if question:
                    seen["packages" if question.kind == "class" else "types"][answer] = None
                    group = groups.setdefault(question, len(groups) + 1)
                    self.answers.extend([group, KINDS.index(question.kind), self.number(answer)])
                else:
                    self.answers.extend([0, 0, 0])
            self.bounds.append(len(self.ids) // FIELDS)
        for name, found in seen.items():
            self.spread[name].update(found.keys())

    def save(self, path: Path) -> None:
        def commonest(name: str, count: int) -> list[str]:
            return [text for text, _ in self.spread[name].most_common(count) if text]

        def renumbering(kept: list[str], first: int, rest: int) -> np.ndarray:
            table = np.full(len(self.numbers), rest, np.int16)
            table[[self.number(text) for text in kept]] = np.arange(first, first + len(kept))
            table[0] = 0
            return table

        features, types, packages = (
            commonest("features", _FEATURES),
            commonest("types", _TYPES),
            commonest("packages", _PACKAGES),
        )
        ids = renumbering(features, 2, 0)[np.array(self.ids).reshape(-1, FIELDS)]
        ids[:, 0] = np.maximum(ids[:, 0], 1)
        groups, kinds, answers = np.array(self.answers).reshape(-1, 3).T
        labels = np.where(
            kinds == KINDS.index("class"),
            renumbering(packages, 2, 1)[answers],
            renumbering(types, 1, 0)[answers],
        )
        header = {
            "format": FORMAT,
            "features": features,
            "types": ["", *types],
            "packages": ["", "?", *packages],
        }
        np.savez_compressed(
            path,
            header=np.frombuffer(json.dumps(header).encode(), np.uint8),
            ids=ids,
            answers=np.stack([groups, kinds, labels], 1).astype(np.int16),
            bounds=np.array(self.bounds),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the windows that TypeFix trains on.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--cap", type=int, default=700, help="the most files to take from one repository")
    parser.add_argument("--cuts", type=int, default=2, help="how often to cut each file")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    # Trees are many small objects that die young and hold no cycles worth looking for.
    gc.set_threshold(200_000)
    writer, chance, files = Writer(), random.Random(0), 0
    for source in counted(sources(options.clones, "train"), "repositories"):
        for whole in whole_files(source, options.cap * _BROAD.get(source.name, 1)):
            writer.add_file(window for _ in range(options.cuts) for window in windows(whole, chance))
            files += 1
    writer.save(options.out)
    print(f"{files} files, {len(writer.bounds) - 1} windows, {writer.bounds[-1]} tokens")


if __name__ == "__main__":
    main()
