"""Scores the type of every identifier in fragments of programs, against javac's attribution of the whole.

JDK25_HOME=... python -m benchmarks.attribution /usr/share/doc/openjdk-17-jre-headless/demo

Each `src.zip` under the folder is one program. It is cut in two ways, neither of which keeps imports:
into lone methods, and at random as TypeFix's training data is, which also drops declarations. A class of the
program itself is right if its simple name is, since that is all that a fragment shows.
"""

import argparse
import os
import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import mean
from zipfile import ZipFile

from lenient_core import Cursor, analyze
from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import BOXES, parse_type
from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast
from lenient_core.types import Inference, Options, infer
from training.typefix.fragments import fragments

# For each offset where a name ends: its role and its type.
Labels = dict[int, tuple[str, str]]
# A group of identifiers, and the rank of one's true type.
Mark = tuple[str, int | None]


def attribute(programs: list[Path]) -> dict[Path, Labels]:
    java = Path(os.environ["JDK25_HOME"], "bin", "java")
    command = [java, "-XX:TieredStopAtLevel=1", Path(__file__).with_name("Attribution.java"), *programs]
    labels: dict[Path, Labels] = defaultdict(dict)
    for line in subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True
    ).stdout.splitlines():
        file, end, role, type_ = line.split("\t")
        labels[Path(file)][int(end)] = role, type_.replace("...", "[]")
    return labels


def methods(cursor: Cursor) -> Iterator[Cursor]:
    for child in cursor.children:
        if child.kind == "MethodDeclaration":
            yield child
        else:
            yield from methods(child)


def marks(inference: Inference, labels: Labels, ends: Mapping[ast.Ast, int]) -> Iterator[Mark]:
    """`ends` says where each name ends in the whole file."""
    for token in inference.root.descendants(ast.Name):
        if ends[token] in labels:
            role, label = labels[ends[token]]
            truth = parse_type(label)
            is_jdk = truth.name in (*BOXES, "void") or shipped_index().get(truth.name) is not None
            mention = inference.facts.mentions.get(token)
            guessed = [guess.type for guess in inference.name(token).guesses] if mention else []
            # A class that nothing declares has no guess, and goes by the name that it is written with.
            written = [mention.type] if mention and mention.type else []
            types = [type_._replace(args=()) for type_ in guessed or written]
            right = [type_ == truth if is_jdk else type_.label == truth.label for type_ in types]
            for group in ("all", f"{role}s", "JDK types" if is_jdk else "own types"):
                yield group, right.index(True) if any(right) else None


def shifted(inference: Inference, offset: int) -> dict[ast.Ast, int]:
    return {name: name.end + offset for name in inference.root.descendants(ast.Name)}


def report(title: str, found: list[Mark]) -> None:
    print(title)
    for group in ("all", "variables", "methods", "types", "JDK types", "own types"):
        ranks = [rank for name, rank in found if name == group]
        top1, top5 = mean(rank == 0 for rank in ranks), mean(rank is not None for rank in ranks)
        print(f"  {group:10}{len(ranks):7}  top-1 {top1:.3f}  top-5 {top5:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("demos", type=Path, metavar="FOLDER")
    archives = sorted(parser.parse_args().demos.rglob("src.zip"))
    if not archives:
        parser.error("found no src.zip")
    found: dict[str, list[Mark]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        programs = [Path(folder, str(number)) for number in range(len(archives))]
        for archive, program in zip(archives, programs, strict=True):
            with ZipFile(archive) as files:
                files.extractall(program)
        for file, labels in attribute(programs).items():
            whole = analyze(file.read_bytes().decode(), name=file.name)
            inference = infer(whole, Options(file))
            found["whole files, in their folders"] += marks(inference, labels, shifted(inference, 0))
            lone = [(whole.text[m.start : m.end], m.start) for m in methods(Cursor(whole.tree))]
            cut = list(fragments(inference.root, random.Random(file.name)))
            for options in (Options(), Options(use_model=False)):
                model = f"{'with' if options.use_model else 'without'} TypeFix"
                for text, start in lone:
                    inference = infer(analyze(text, mode="snippet"), options)
                    found[f"lone methods, {model}"] += marks(inference, labels, shifted(inference, start))
                for root, originals in cut:
                    inference = guess_types("", root, Environment(), Preferences(use_model=options.use_model))
                    ends = {name: original.end for name, original in originals.items()}
                    found[f"random fragments, {model}"] += marks(inference, labels, ends)
    for title, ranks in found.items():
        report(title, ranks)


if __name__ == "__main__":
    main()
