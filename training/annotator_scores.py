"""Scores the token annotator on held-out repositories, beside a count table.

python -m training.annotator_scores --corpus corpus.npz
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from lenient_core.models.annotator import Annotator, describe
from lenient_core.syntax.labels import STRAY, Label, assemble, labels_of, node_spans
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.tree import Node, leaf
from training.annotator_data import DAMAGE, annotated_files
from training.corpus import Corpus

Files = list[tuple[Tokens, Node]]
_OUTLINED = ("TypeDeclaration", "EnumDeclaration", "MethodDeclaration", "FieldDeclaration")


class CountTable:
    """The commonest label of a token between its two neighbours, else after one, else alone."""

    def __init__(self, files: Iterable[tuple[Tokens, Node]]) -> None:
        counts: dict[tuple[str, ...], Counter[Label]] = defaultdict(Counter)
        for tokens, tree in files:
            for contexts, label in zip(self.contexts(tokens), labels_of(tree), strict=True):
                for context in contexts:
                    counts[context][label] += 1
        self.best = {context: labels.most_common(1)[0][0] for context, labels in counts.items()}

    @staticmethod
    def contexts(tokens: Tokens) -> Iterable[list[tuple[str, ...]]]:
        described = describe(tokens, 0, len(tokens) - 1)
        words = ["", *(word for word, _, _ in described), ""]
        for at, (word, gap, _) in enumerate(described):
            yield [(words[at], gap, word, words[at + 2]), (words[at], word), (word,)]

    def __call__(self, tokens: Tokens) -> list[Label]:
        return [
            next((self.best[context] for context in contexts if context in self.best), STRAY)
            for contexts in self.contexts(tokens)
        ]


def scores(files: Files, annotate: Callable[[Tokens], list[Label]]) -> dict[str, float]:
    """Accuracy by token, and F1 of the nodes built from the labels, with each whole file as one run."""
    tally = Counter[str]()
    for tokens, tree in files:
        guesses = annotate(tokens)
        for guess, truth in zip(guesses, labels_of(tree), strict=True):
            tally.update(
                tokens=1, kind=guess.kind == truth.kind, depth=guess[1:] == truth[1:], both=guess == truth
            )
        built = assemble([leaf("", "", text, "") for text in tokens.texts[:-1]], guesses)
        found = {(kind.removeprefix("Extra"), *span) for kind, *span in node_spans(built)[0]}
        wanted = set(node_spans(tree)[0])
        for name, nodes in (("right", found & wanted), ("all", found), ("all", wanted)):
            tally[f"{name} nodes"] += len(nodes)
            tally[f"{name} declarations"] += sum(node[0] in _OUTLINED for node in nodes)
    return {name: tally[name] / tally["tokens"] for name in ("kind", "depth", "both")} | {
        f"F1 of {name}": 2 * tally[f"right {name}"] / tally[f"all {name}"]
        for name in ("nodes", "declarations")
    }


def perplexity(files: Files, annotator: Annotator) -> dict[str, float]:
    """Over the tokens whose label the model has; `unknown` is the share of the others."""
    numbers = {label: number for number, label in enumerate(annotator.labels)}
    surprises, total = [], 0
    for tokens, tree in files:
        logits = np.concatenate(list(annotator.logits(tokens, 0, len(tokens) - 1)))
        wanted = np.array([numbers.get(label, -1) for label in labels_of(tree)])
        surprise = np.log(np.exp(logits).sum(1)) - logits[np.arange(len(wanted)), wanted]
        surprises.append(surprise[wanted >= 0])
        total += len(wanted)
    known = np.concatenate(surprises)
    return {"perplexity": float(np.exp(known.mean())), "unknown": 1 - len(known) / total}


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores the token annotator on held-out repositories.")
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument(
        "--models", type=Path, help="a folder with annotator.npz, to score in place of the shipped one"
    )
    parser.add_argument("--tokens", type=int, default=100_000, help="how many tokens to score on")
    options = parser.parse_args()
    corpus, annotator = Corpus(options.corpus), Annotator(options.models)
    table = CountTable(annotated_files(corpus, 10 * options.tokens, random.Random(0), held_out=False))
    for damage in (0.0, max(DAMAGE)):
        files = list(
            annotated_files(corpus, options.tokens, random.Random(1), held_out=True, damage=(damage,))
        )
        model = scores(files, lambda tokens: annotator.annotate(tokens, 0, len(tokens) - 1))
        for name, figures in (
            ("model", model | perplexity(files, annotator)),
            ("table", scores(files, table)),
        ):
            print(
                f"damage {damage}, {name}:", ", ".join(f"{key} {value:.3f}" for key, value in figures.items())
            )


if __name__ == "__main__":
    main()
