"""Writes the windows that TypeFix trains on. Each is the profile of one name, with its type as the answer.

python -m training.typefix.examples --clones CLONES --out typefix.npz
"""

import argparse
import gc
import json
import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import BOXES, package_of, simple_name
from lenient_core.guess.profiles import FIELDS, Profile, Profiler
from lenient_core.syntax import ast
from training.index.split import is_examples, sources
from training.progress import counted
from training.sources import Source
from training.typefix.declarations import Names, names_by_member
from training.typefix.fragments import Whole, parsed_files, typed

# Format 1 had windows of tokens, and is still trained on.
FORMAT = 2
KINDS = ("variable", "member", "class")
_FEATURES, _TYPES = 20_000, 1800
# Typing is slow, and only the results of libraries' members need it, so one file in so many is typed.
_TYPED_EVERY = 10
# For each kind of declaration: the share that become examples, and the share whose types a paste shows.
_ASKED = {"local": 1.0, "field": 0.6, "parameter": 0.5, "method": 0.5}
_SHOWN = {"local": 0.9, "field": 0.4, "parameter": 0.8, "method": 0.8}
# Once a repository has given so many examples of one name with one type, further ones are thinned out.
_REPEATS = {"variable": 40, "member": 3}
# A repository of examples gives so many times more files than a program does.
_MORE_OF_EXAMPLES = 40


class Example(NamedTuple):
    """The `answer` is "" for a class of the author's own."""

    kind: str
    name: str
    profile: Profile
    answer: str


class Answers:
    """Tells a file's libraries' classes from its author's by its imports."""

    def __init__(self, root: ast.Root) -> None:
        imports = [(one.name, one.is_on_demand) for one in root.imports if one.name and not one.is_static]
        self._imported = {name.names[-1].value: name.dotted for name, on_demand in imports if not on_demand}
        self._packages = {"java.lang", *(name.dotted for name, on_demand in imports if on_demand)}

    def __call__(self, label: str) -> str:
        simple = label.rstrip("[]")
        if simple in BOXES or simple == "void":
            return label
        known = _classes_named(simple)
        if simple in self._imported:
            return label if self._imported[simple] in known else ""
        # A member class, such as `Map.Entry`, comes with its outer class.
        is_seen = any(
            package_of(name) in self._packages or name.rpartition(".")[0] in self._imported.values()
            for name in known
        )
        return label if is_seen else ""


@cache
def _classes_named(simple: str) -> list[str]:
    return list(filter(None, shipped_index().counts("class", simple)))


def examples(
    root: ast.Root, chance: random.Random, whole: Whole | None = None, *, is_example: bool = True
) -> Iterator[Example]:
    """Each variable as if its declaration were cut from one method, and each method as if it were unknown.

    The methods of libraries are among them where the file comes typed, as `whole`.
    """
    answers = Answers(root)
    for names in names_by_member(root):
        shown = {one for one in dict.fromkeys(names.meanings.values()) if chance.random() < _SHOWN[one.kind]}
        labels = {name: one.label for name, one in names.meanings.items() if one.label and one in shown}
        profiler = Profiler(labels | {name: name.value for name in names.classes})
        asked = [
            (one.kind != "method", tokens, answers(one.label), one.span)
            for one, tokens in names.uses.items()
            if one.label and chance.random() < _ASKED[one.kind]
        ]
        asked += [(False, *member, range(0)) for member in (_members(names, whole) if whole else ())]
        for is_variable, tokens, answer, span in asked:
            profile = profiler.profile(tokens, is_variable=is_variable, is_example=is_example, without=span)
            yield Example("variable" if is_variable else "member", tokens[0].value, profile, answer)


def _members(names: Names, whole: Whole) -> Iterator[tuple[list[ast.Name], str]]:
    uses: dict[tuple[str, str], list[ast.Name]] = defaultdict(list)
    for name in names.members:
        if type_ := whole.types.get(name):
            is_known = type_.name.islower() or type_.name in _classes_named(simple_name(type_.name))
            uses[name.value, type_.label if is_known else ""].append(name)
    return ((tokens, label) for (_, label), tokens in uses.items())


def examples_of(source: Source, cap: int, cuts: int = 1) -> Iterator[Example]:
    """Without copies, and with fewer of what the repository repeats."""
    chance, seen, repeats = random.Random(0), set[int](), Counter[tuple[str, str]]()
    is_example = is_examples(source.name)
    for count, root in enumerate(parsed_files(source, cap * (_MORE_OF_EXAMPLES if is_example else 1))):
        whole = typed(root) if count % _TYPED_EVERY == 0 else None
        found = (one for _ in range(cuts) for one in examples(root, chance, whole, is_example=is_example))
        for example in found:
            if (key := hash((example.answer, *map(tuple, example.profile)))) not in seen:
                seen.add(key)
                repeats[example.name, example.answer] += 1
                if chance.random() ** 2 * repeats[example.name, example.answer] < _REPEATS[example.kind]:
                    yield example


class Writer:
    """Packs profiles into rows, numbering strings as they come."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(lambda: len(self._numbers))
        self._numbers[""] = 0
        self._ids, self._answers, self.bounds = array("i"), array("i"), [0]
        # A feature or label is worth its place if many repositories have it, not if one has it often.
        self._spread: dict[str, Counter[int]] = {"features": Counter(), "types": Counter()}

    def add_repository(self, found: Iterable[Example]) -> None:
        number, first, types = self._numbers.__getitem__, len(self._ids), []
        for kind, _, profile, answer in found:
            for row in profile:
                self._ids.extend([*map(number, row), *[0] * (FIELDS - len(row))])
            self._answers.extend([1, KINDS.index(kind), number(answer)] * len(profile))
            self.bounds.append(self.bounds[-1] + len(profile))
            types.append(number(answer))
        for name, numbers in (("features", self._ids[first:]), ("types", types)):
            counts = np.bincount(np.array(numbers, np.int32))
            self._spread[name].update(
                {at: int(10 * counts[at] ** 0.6) for at in np.flatnonzero(counts).tolist() if at}
            )

    def save(self, path: Path) -> None:
        texts, header = list(self._numbers), {}

        def renumbering(name: str, count: int, first: int) -> np.ndarray:
            kept = [number for number, _ in self._spread[name].most_common(count)]
            header[name] = [texts[number] for number in kept]
            table = np.zeros(len(texts), np.int16)
            table[kept] = np.arange(first, first + len(kept))
            return table

        ids = renumbering("features", _FEATURES, 2)[np.array(self._ids).reshape(-1, FIELDS)]
        ids[:, 0] = np.maximum(ids[:, 0], 1)
        answers = np.array(self._answers).reshape(-1, 3)
        answers[:, 2] = renumbering("types", _TYPES, 1)[answers[:, 2]]
        stored = {
            **header,
            "format": FORMAT,
            "types": ["", *header["types"]],
            "packages": [],
            "reads": "profiles",
        }
        np.savez_compressed(
            path,
            header=np.frombuffer(json.dumps(stored).encode(), np.uint8),
            ids=ids,
            answers=answers.astype(np.int16),
            bounds=np.array(self.bounds),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the windows that TypeFix trains on.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--cap", type=int, default=500, help="the most files to take from one program")
    parser.add_argument("--cuts", type=int, default=1, help="how often to cut each file")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    # Trees are many small objects that die young and hold no cycles worth looking for.
    gc.set_threshold(200_000)
    writer = Writer()
    for source in counted(
        sources(options.clones, "train"), "repositories", note=lambda: f"({len(writer.bounds) - 1:,} names)"
    ):
        writer.add_repository(examples_of(source, options.cap, options.cuts))
    writer.save(options.out)
    print(f"{len(writer.bounds) - 1} windows, {writer.bounds[-1]} rows")


if __name__ == "__main__":
    main()
