"""Renames seeded names in projects that compile, and asks javac whether they still do.

JDK25_HOME=... python -m benchmarks.rename CLONES

CLONES has the corpus's clones. A project is a package of theirs, of 2 to 12 files, that needs only the JDK.
Half of the new names are fresh, and half are already in the file, so that they may clash.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.projects import Project, candidates, compiles, write
from lenient_core import apply_edits
from lenient_core.api import open_workspace
from lenient_core.ide.navigation.identity import declaration_of, symbols_of
from lenient_core.ide.navigation.rename import Refusal, rename
from lenient_core.ide.navigation.search import Search
from lenient_core.syntax import ast

_PER_PROJECT = 8


def renamings(project: Project, chance: random.Random) -> Iterator[tuple[str, str, Project | Refusal]]:
    """The kind of new name, what was asked, and the result."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, workspace = write(project, Path(scratch)), open_workspace()
        for kind in islice(cycle(("fresh", "taken")), _PER_PROJECT):
            path, text = chance.choice(sorted(project.items()))
            root = workspace.tree(text, path)
            search = Search(workspace, text, root, workspace.environment(root, folder / path))
            names = list(search.model.root.descendants(ast.Name))
            own = [name for name in names if any(map(declaration_of, symbols_of(name, search.model)))]
            if len({name.value for name in own}) < 2:
                continue
            word = chance.choice(sorted({name.value for name in own}))
            name = chance.choice([one for one in own if one.value == word])
            new = (
                f"{word}Anew"
                if kind == "fresh"
                else chance.choice([one.value for one in names if one.value != word])
            )
            asked = f"{path}: {word} to {new}"
            try:
                done = rename(search, name.start, new)
            except Refusal as refusal:
                yield kind, asked, refusal
                continue
            texts = {
                folder / one: apply_edits(old, done.edits.get(folder / one, []))
                for one, old in project.items()
            }
            yield (
                kind,
                asked,
                {done.moves.get(one, one).relative_to(folder): new for one, new in texts.items()},
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path, metavar="CLONES")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    some = candidates(options.clones, chance)[: 2 * options.count // _PER_PROJECT]
    projects = [project for project, is_valid in zip(some, compiles(some), strict=True) if is_valid]
    results = list(islice((one for project in projects for one in renamings(project, chance)), options.count))
    done = [(asked, result) for _, asked, result in results if not isinstance(result, Refusal)]
    verdicts = compiles([project for _, project in done])
    broken = [asked for (asked, _), is_valid in zip(done, verdicts, strict=True) if not is_valid]
    for kind, asked, result in results:
        if kind == "fresh" and isinstance(result, Refusal):
            print(f"refused {asked}: {result}")
    print(*(f"BROKEN {asked}\n" for asked in broken), sep="", end="")
    print(
        Counter(
            (kind, "refused" if isinstance(result, Refusal) else "renamed") for kind, _, result in results
        )
    )
    print(f"{len(results)} names: {len(done)} renamed, of which {len(broken)} do not compile")
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
