"""How authors really rename things, from the histories of the corpus's repositories.

python -m training.names.renamings --clones CLONES --out renamings.tsv
"""

import argparse
import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.syntax.kinds import KEYWORDS
from training.progress import counted
from training.sources import Source, git, is_held_out, listed_sources

_TOKEN = re.compile(r'"[^"]*"|[\w$]+|\S')
_ONE_LINE_CHANGED = re.compile(r"^@@ -\d+ \+\d+ @@.*\n-(.*)\n\+(.*)$", re.MULTILINE)


class Renaming(NamedTuple):
    repository: str
    old: str
    new: str


def renamings_in(source: Source, commits: int) -> Iterator[Renaming]:
    """The lines of the latest commits in which one name alone changed."""
    options = ["--format=", "--no-merges", "--no-renames", "--diff-filter=M", "--unified=0", "--patch"]
    log = git(source.path, "log", *options, f"--max-count={commits}", source.commit, "--", "*.java")
    found = set()
    for before, after in _ONE_LINE_CHANGED.findall(log.decode(errors="replace")):
        old, new = _TOKEN.findall(before), _TOKEN.findall(after)
        if len(old) == len(new) and old and old[0] not in ("*", "/", "import", "package"):
            changes = {pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]}
            if len(changes) == 1 and all(map(_is_name, pair := changes.pop())):
                found.add(Renaming(source.name, *pair))
    yield from sorted(found)


def _is_name(token: str) -> bool:
    return token.isascii() and token.isidentifier() and token not in KEYWORDS


def read_renamings(path: Path) -> list[Renaming]:
    with path.open(encoding="utf-8", newline="") as lines:
        return [Renaming(*row) for row in csv.reader(lines, delimiter="\t")]


def main() -> None:
    parser = argparse.ArgumentParser(description="Lists the renamings in the corpus's histories.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--commits", type=int, default=400, help="how many to read of each repository")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    sources = [source for source in listed_sources(options.clones) if not is_held_out(source.name)]
    if not sources:
        parser.exit(2, f"error: {options.clones} has none of the corpus's repositories\n")
    with options.out.open("w", encoding="utf-8", newline="") as out:
        for source in counted(sources, "repositories"):
            csv.writer(out, delimiter="\t").writerows(renamings_in(source, options.commits))


if __name__ == "__main__":
    main()
