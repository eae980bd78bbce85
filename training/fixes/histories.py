"""Real compile mistakes: a committed file with errors, and its author's next version, which has none.

python -m training.fixes.histories --clones CLONES --out training/fixes/mistakes.tsv

The list holds only names and git's ids. It is kept, so that the chooser's examples do not depend on a search.
"""

import argparse
import csv
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lenient_core import LimitError
from lenient_core.api import open_workspace
from training.clones import ROOT, files_of
from training.fixes.examples import code_tokens, compiled, has_errors
from training.pairs import COURSES, distance, listed_courses
from training.progress import counted
from training.sources import Source, git, listed_repositories, read_objects

MISTAKES = Path(__file__).with_name("mistakes.tsv")
_MOST_EDITS = 4
_MOST_BYTES, _LONGEST_FILE = 150, 6000


class Revision(NamedTuple):
    """The file at `path` in `commit`, and the blob that its author made of it next."""

    repository: str
    commit: str
    path: str
    next_blob: str


def _revisions(repository: str, clone: Path) -> list[Revision]:
    """Those that change a small file by few bytes, in a shuffled order."""
    options = ["--all", "--no-merges", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=M"]
    log = git(clone, "-c", "core.quotePath=false", "log", "--format=%P", *options, "--", "*.java")
    found, parent = {}, ""
    for line in log.decode(errors="replace").splitlines():
        if line.startswith(":"):
            header, path = line.split("\t", 1)
            old, new = header.split()[2:4]
            found[old, new] = Revision(repository, parent, path, new)
        elif line:
            parent = line
    blobs = "".join(f"{blob}\n" for pair in found for blob in pair)
    listed = git(clone, "cat-file", "--batch-check", stdin=blobs.encode()).decode().splitlines()
    sizes = {line.split()[0]: int(line.split()[2]) for line in listed if not line.endswith("missing")}
    small = [
        one
        for (old, new), one in found.items()
        if old in sizes and new in sizes
        if sizes[old] <= _LONGEST_FILE and abs(sizes[old] - sizes[new]) <= _MOST_BYTES
    ]
    random.Random(0).shuffle(small)
    return small


def _near_revisions(repository: str, clone: Path) -> Iterator[tuple[Revision, str, str]]:
    revisions = _revisions(repository, clone)
    for first in range(0, len(revisions), 200):
        batch = revisions[first : first + 200]
        names = [name for one in batch for name in (f"{one.commit}:{one.path}", one.next_blob)]
        texts = [blob.decode("utf-8-sig", "replace") for blob in read_objects(clone, names)]
        for one, old, new in zip(batch, texts[::2], texts[1::2], strict=True):
            edits = distance(code_tokens(old), code_tokens(new))
            if 0 < edits <= _MOST_EDITS or (not edits and old.count("import ") != new.count("import ")):
                yield one, old, new


def mistakes_in(repository: str, clone: Path, most_tried: int) -> Iterator[Revision]:
    for one, old, new in counted(list(islice(_near_revisions(repository, clone), most_tried)), repository):
        with files_of(Source(clone.name, clone, one.commit), ".java") as files, suppress(LimitError):
            workspace = open_workspace(files)
            before = compiled(old, ROOT / one.path, workspace)
            after = before and has_errors(before) and compiled(new, ROOT / one.path, workspace)
            if after and not has_errors(after):
                yield one


def read_revisions(path: Path) -> list[Revision]:
    with path.open(encoding="utf-8", newline="") as lines:
        return [Revision(**row) for row in csv.DictReader(lines, delimiter="\t")]


def main() -> None:
    parser = argparse.ArgumentParser(description="Lists the committed files that do not compile.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--most", type=int, default=2500, help="how many revisions to try in each repository")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    names = [name for name, row in listed_repositories(COURSES).items() if row["split"] == "calibration"]
    clones = listed_courses(options.clones, "calibration")
    with options.out.open("w", encoding="utf-8", newline="") as out:
        table = csv.writer(out, delimiter="\t", lineterminator="\n")
        table.writerow(Revision._fields)
        for name, clone in zip(names, clones, strict=True):
            table.writerows(mistakes_in(name, clone, options.most))


if __name__ == "__main__":
    main()
