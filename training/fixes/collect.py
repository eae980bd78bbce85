"""Writes the chooser's examples: mistakes that are seeded in the corpus, and real ones from courses.

python -m training.fixes.collect --clones CLONES --out FILE
"""

import argparse
import json
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random

from lenient_core import Edit, LimitError, apply_edits
from lenient_core.api import open_workspace
from lenient_core.checks.check import Subject
from lenient_core.checks.lints.syntactic.class_file_name import misnamed
from lenient_core.checks.lints.typed import lint_findings
from lenient_core.classpath.files import Files
from lenient_core.semantics.model import Model
from lenient_core.syntax.lexer import lex
from lenient_core.workspace import Workspace
from training.clones import ROOT, files_of
from training.corpus import parses

# Importing these registers their seeders.
from training.fixes import name_seeds, type_seeds, variant_seeds  # noqa: F401
from training.fixes.examples import Example, Option, compiled, options_in
from training.fixes.histories import MISTAKES, Revision, read_revisions
from training.fixes.seeds import SEEDERS, Seeder, ValidFile, Variant
from training.names.renamings import renamings_in
from training.names.wrong_names import Renamer
from training.progress import counted
from training.sources import Source, find_clone, is_held_out, listed_sources, read_objects

FORMAT = 1
REAL = "real"
_FEWEST_TOKENS, _MOST_TOKENS = 50, 700
_SHARD = 70
# How far back a repository's history is read for renamings.
_COMMITS = 400
_SEEDS_A_FILE, _MOST_TRIES = 6, 2
_IMPORT = re.compile(r"(?m)^import .*;")
_PUBLIC = re.compile(r"(?m)^public (?=(?:abstract |final )?(?:class|interface|enum) )")
# The repositories of small programs, and how much of `--files` each gives.
_SHARES = {
    "jsquared21/Intro-to-Java-Programming": 0.36,
    "ChrisMayfield/ThinkJavaCode2": 0.08,
    "RodneyShag/HackerRank_solutions": 0.14,
    "coding-horror/basic-computer-games": 0.05,
    "williamfiset/Algorithms": 0.06,
    "IanDarwin/javasrc": 0.11,
    "PacktPublishing/Java-Coding-Problems-Second-Edition": 0.1,
    "iluwatar/java-design-patterns": 0.1,
    "RyanFehr/HackerRank": 0.07,
    "mkyong/core-java": 0.05,
}


class Seeding:
    """Takes the seeders that are furthest behind their weights, since many can be used in few files."""

    def __init__(self, renamer: Renamer) -> None:
        self._renamer = renamer
        self._made: Counter[Seeder] = Counter()

    def in_source(self, source: Source, first: int, stop: int) -> Iterator[Example]:
        with files_of(source, ".java") as files:
            workspace = open_workspace(files)
            texts = (
                (ROOT / path, _with_its_classes(ROOT / path, text, files)) for path, text in source.files()
            )
            short = ((path, text) for path, text in texts if _FEWEST_TOKENS <= len(lex(text)) <= _MOST_TOKENS)
            for path, text in counted(list(islice(short, first, stop)), source.name):
                with suppress(LimitError):
                    yield from self.in_file(source.name, path, text, workspace)

    def in_file(self, repository: str, path: Path, text: str, workspace: Workspace) -> Iterator[Example]:
        """Each mistake is seeded by itself, in a file that has no other."""
        root, chance = workspace.tree(text, path), Random(text)
        model = Model(root, workspace.environment(root, path), exact=True)
        if not parses(lex(text)) or model.problems() or misnamed(root, path.stem):
            return
        file, left = ValidFile(Subject(text, model, path.stem), self._renamer, chance), _SEEDS_A_FILE
        # A warning that the valid file has too says nothing of any seeded mistake.
        is_suspect = any(True for piece in model.pieces for _ in lint_findings(file.subject, piece))
        for seeder in sorted(SEEDERS, key=lambda one: (self._made[one] + chance.random()) / one.weight):
            mistakes = list(seeder.run(file)) if left else []
            for mistake in chance.sample(mistakes, min(len(mistakes), _MOST_TRIES)):
                variant = mistake if isinstance(mistake, Variant) else Variant(mistake)
                broken, right = _edited(text, variant.wrong), _edited(text, variant.right)
                saved = path.with_stem(variant.stem or path.stem)
                compilation = compiled(broken, saved, workspace) if (broken, saved) != (text, path) else None
                if compilation and compilation.added:
                    options = options_in(compilation, broken, right, may_move=seeder.may_move)
                    found = [one for severity, one in options if severity == "error" or not is_suspect]
                    yield from (
                        Example(seeder.run.__name__, repository, 1 / len(found), one) for one in found
                    )
                    left -= 1
                    break
            self._made[seeder] += bool(mistakes)


def _edited(text: str, edits: Sequence[Edit]) -> str:
    """The text as it is where the edits overlap, as those of two nested calls do."""
    try:
        return apply_edits(text, edits)
    except ValueError:
        return text


def _with_its_classes(path: Path, text: str, files: Files) -> str:
    """Beginners keep their classes in one file, so a file with no package takes in those that it names."""
    words = set(lex(text).texts)
    others = [
        files.text(one) or ""
        for stem, one in files.sources(path.parent).items()
        if stem in words and one != path
    ]
    if "package" in words or not others:
        return text
    imports = [line for one in others for line in _IMPORT.findall(one)]
    return "\n".join([*imports, text, *(_PUBLIC.sub("", _IMPORT.sub("", one)) for one in others)])


def real(clone: Path, revision: Revision) -> Iterator[Example]:
    """An author who mends an error need not have seen a warning, so those say nothing."""
    blobs = read_objects(clone, [f"{revision.commit}:{revision.path}", revision.next_blob])
    broken, right = (one.decode("utf-8-sig", "replace") for one in blobs)
    with files_of(Source(clone.name, clone, revision.commit), ".java") as files:
        compilation = compiled(broken, ROOT / revision.path, open_workspace(files))
        found = options_in(compilation, broken, right) if compilation else ()
        errors = [options for severity, options in found if severity == "error"]
    return (Example(REAL, revision.commit, 1 / len(errors), options) for options in errors)


def _all_real(clones: Mapping[str, Path], revisions: Sequence[Revision]) -> list[Example]:
    return [example for one in counted(revisions, REAL) for example in real(clones[one.repository], one)]


def _seeded(renamer: Renamer, source: Source, first: int, stop: int) -> list[Example]:
    return list(Seeding(renamer).in_source(source, first, stop))


def _is_telling(example: Example) -> bool:
    """A seeded name that is said to mean nothing, where an unused parameter suits, would mean that one."""
    is_suited = any("an unused parameter suits" in one.features for one in example.options)
    return not (is_suited and example.origin == variant_seeds.never_declared.__name__)


def read_examples(path: Path) -> list[Example]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    if not rows or any(row.pop("format", None) != FORMAT for row in rows):
        raise ValueError(f"{path} holds no examples of format {FORMAT}")
    return [Example(**row | {"options": [Option(*one) for one in row["options"]]}) for row in rows]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Writes the examples that the fix chooser learns from.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--files", type=int, default=560, help="how many files to seed mistakes in")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args(arguments)
    revisions = read_revisions(MISTAKES)
    # With a part of the repositories, the weights would quietly be others.
    needed = {*_SHARES, *(one.repository for one in revisions)}
    clones = {name: path for name in needed if (path := find_clone(options.clones, name))}
    if lacking := sorted(needed - clones.keys()):
        parser.exit(2, f"error: {options.clones} has no clone of {', '.join(lacking)}\n")
    sources = [one for one in listed_sources(options.clones) if one.name in _SHARES]
    trained_on = [one for one in sources if not is_held_out(one.name)]
    renamer = Renamer([one for source in trained_on for one in renamings_in(source, _COMMITS)])
    shards: list[Callable[[], list[Example]]] = [partial(_all_real, clones, revisions)]
    for source in sources:
        count = round(options.files * _SHARES[source.name])
        shards += [
            partial(_seeded, renamer, source, at, min(at + _SHARD, count)) for at in range(0, count, _SHARD)
        ]
    with (
        ProcessPoolExecutor(options.jobs) as pool,
        options.out.open("w", encoding="utf-8", buffering=1) as out,
    ):
        for example in filter(_is_telling, chain.from_iterable(pool.map(operator.call, shards))):
            print(json.dumps(example._asdict() | {"format": FORMAT}), file=out)


if __name__ == "__main__":
    main()
