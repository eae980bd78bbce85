"""Renames seeded names in projects that compile, and asks javac whether they still do.

JDK25_HOME=... python -m benchmarks.rename CLONES

CLONES has the corpus's clones. A project is a package of theirs, of 2 to 12 files, that needs only the JDK.
Half of the new names are fresh, and half are already in the file, so that they may clash.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from lenient_core import analyze, apply_edits
from lenient_core.ide.navigation.identity import declaration_of, symbols_of
from lenient_core.ide.navigation.rename import Refusal, rename
from lenient_core.ide.navigation.workspace import Workspace
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast
from training.sources import listed_sources

Project = dict[Path, str]
_REPOSITORIES = (
    "Intro-to-Java",
    "basic-computer-games",
    "javasrc",
    "Java-Coding-Problems",
    "java-design-patterns",
    "Algorithms",
)
_PER_PROJECT = 8


def candidates(clones: Path, chance: random.Random) -> list[Project]:
    folders: dict[Path, Project] = defaultdict(dict)
    for source in listed_sources(clones):
        for path, text in source.files() if any(name in source.name for name in _REPOSITORIES) else ():
            package = re.search(r"(?m)^package ([\w.]+);", text)
            place = Path(*package[1].split("."), Path(path).name) if package else Path(Path(path).name)
            folders[Path(source.name, path).parent][place] = text
    found = [
        project
        for _, project in sorted(folders.items())
        if 2 <= len(project) <= 12
        and not any(re.search(r"import (?!(static )?java\.)", text) for text in project.values())
    ]
    return chance.sample(found, len(found))


def write(project: Project, folder: Path) -> Path:
    for path, text in project.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    return folder


def compiles(projects: list[Project]) -> list[bool]:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write(project, Path(scratch, str(number))) for number, project in enumerate(projects)]
        java = [Path(os.environ["JDK25_HOME"], "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        verdicts = subprocess.check_output(
            [*java, Path(__file__).with_name("Compiles.java"), *folders], text=True
        )
    return [verdict == "ok" for verdict in verdicts.split()]


def _read(text: str, path: Path | None) -> ast.Root:
    return ast.view(analyze(text, name=path.name if path else None).tree)


def renamings(project: Project, chance: random.Random) -> Iterator[tuple[str, str, Project | Refusal]]:
    """The kind of new name, what was asked, and the result."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = write(project, Path(scratch))
        for kind in islice(cycle(("fresh", "taken")), _PER_PROJECT):
            path, text = chance.choice(sorted(project.items()))
            workspace = Workspace(text, _read(text, path), Environment(folder / path), _read)
            names = list(workspace.model.root.descendants(ast.Name))
            own = [name for name in names if any(map(declaration_of, symbols_of(name, workspace.model)))]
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
                done = rename(workspace, name.start, new)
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
