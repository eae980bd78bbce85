"""Finds the place of the author's member among the completions, in the corpus's held-out repositories.

python -m benchmarks.completion.accuracy CLONES

Each dot is tried in its file and project. One that follows a field is also tried with its method alone as a
snippet, where nothing declares that field.
"""

import argparse
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks import projects
from benchmarks.completion import REST_OF_LINE, member_dots
from lenient_core import analyze
from lenient_core.api import code_of, lexed_after
from lenient_core.guess.stages import Preferences
from lenient_core.ide.completion.proposals import complete
from lenient_core.ide.marker import EditedText
from lenient_core.semantics.model import Environment, Model
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast
from training.sources import is_held_out, listed_sources

_MEMBER = re.compile(r"\w+")


def place(text: str, offset: int, file: Path | None) -> int | None:
    """Among the distinct names, from 0."""
    wanted, rest = _MEMBER.match(text, offset)[0], REST_OF_LINE.match(text, offset)
    text, name = text[:offset] + text[rest.end() :], file and file.name
    analysis = analyze(text, name=name)
    document = EditedText(
        lexed_after(analysis, text),
        analysis.is_snippet,
        Environment(file),
        lambda other: code_of(analyze(other, name=name, previous=analysis)),
    )
    names = list(dict.fromkeys(item.name for item in complete(document, offset, Preferences()).items))
    return names.index(wanted) if wanted in names else None


def trials(text: str, file: Path, chance: random.Random) -> Iterator[tuple[str, int | None]]:
    dots = [dot for dot in member_dots(text) if _MEMBER.match(text, dot)]
    model = Model(code_of(analyze(text, name=file.name)))
    if dots:
        yield "in its project", place(text, chance.choice(dots), file)
    for dot in chance.sample(dots, len(dots)):
        before = model.root.at(dot - 2)
        reference = model.reference(before) if isinstance(before, ast.Name) else None
        symbol, method = reference and reference.symbol, before.enclosing(ast.MethodDeclaration)
        if (
            method
            and isinstance(symbol, VariableSymbol)
            and symbol.kind == "field"
            and not reference.receiver
        ):
            yield "in a snippet", place(method.source, dot - method.start, None)
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path, metavar="CLONES")
    parser.add_argument("--files", type=int, default=50, help="from each repository")
    options = parser.parse_args()
    chance, places = random.Random(0), defaultdict(list)
    for source in (one for one in listed_sources(options.clones) if is_held_out(one.name)):
        files = {Path(path): text for path, text in source.files()}
        with tempfile.TemporaryDirectory() as scratch:
            folder = projects.write(files, Path(scratch))
            for path, text in list(files.items())[: options.files]:
                for kind, found in trials(text, folder / path, chance):
                    places[kind].append(found)
    for kind, all_ in places.items():
        offered, first, five = [
            sum(one is not None and one < most for one in all_) / len(all_) for most in (10**6, 1, 5)
        ]
        print(f"{kind}, {len(all_)} dots: offered {offered:.0%}, first {first:.0%}, in five {five:.0%}")


if __name__ == "__main__":
    main()
