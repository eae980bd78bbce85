"""Reads Java files from folders and git repositories, leaving out those with a doubtful licence."""

import csv
import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

REPOSITORIES = Path(__file__).with_name("repositories.tsv")
# Copyleft headers, and code taken from Stack Overflow, which is under a share-alike licence.
_DOUBTFUL = re.compile(r"General Public License|\bL?GPL\b|\bCDDL\b|Common Development and|stackoverflow\.com")


@dataclass(frozen=True)
class Source:
    """A folder of files, or a git repository at `commit`. `only` and `skip` are path prefixes."""

    name: str
    path: Path
    commit: str = "HEAD"
    only: str = "-"
    skip: str = "-"

    def files(self, seed: int = 0, suffixes: tuple[str, ...] = (".java",)) -> Iterator[tuple[str, str]]:
        """Each usable file's path and text, in a shuffled order, so that the first ones are a fair sample."""
        bare = (self.path / "objects").is_dir()
        paths = (
            self._tracked()
            if bare
            else [str(file.relative_to(self.path)) for file in self.path.rglob("*") if file.is_file()]
        )
        paths = sorted(
            path
            for path in paths
            if path.endswith(suffixes)
            and (self.only == "-" or path.startswith(self.only))
            and not path.startswith(self.skip)
        )
        random.Random(seed).shuffle(paths)
        for first in range(0, len(paths), 500):
            batch = paths[first : first + 500]
            contents = (
                read_objects(self.path, [f"{self.commit}:{path}" for path in batch])
                if bare
                else [(self.path / path).read_bytes() for path in batch]
            )
            for path, content in zip(batch, contents, strict=True):
                text = content.decode("utf-8-sig", errors="replace")
                if text and not _DOUBTFUL.search(text):
                    yield path, text

    def _tracked(self) -> list[str]:
        return (
            git(self.path, "ls-tree", "-r", "-z", "--name-only", self.commit)
            .decode(errors="replace")
            .split("\0")
        )


@cache
def listed_repositories(listing: Path = REPOSITORIES) -> dict[str, dict[str, str]]:
    with listing.open(encoding="utf-8") as lines:
        return {row["repository"]: row for row in csv.DictReader(lines, delimiter="\t")}


def is_held_out(name: str, listing: Path = REPOSITORIES) -> bool:
    """Whether this repository is kept out of training, to measure on."""
    return listed_repositories(listing).get(name, {}).get("split") == "held-out"


def listed_sources(clones: Path, listing: Path = REPOSITORIES) -> list[Source]:
    """The listed repositories that have a clone in `clones`, as `OWNER+NAME`."""
    return [
        Source(name, path, row["commit"], row["only"], row["skip"])
        for name, row in listed_repositories(listing).items()
        if (path := find_clone(clones, name))
    ]


def find_clone(clones: Path, name: str) -> Path | None:
    """The git directory of the repository `OWNER/NAME`."""
    folder = clones / name.replace("/", "+")
    paths = (folder / "repo" / ".git", folder / "repo", folder / ".git", folder)
    return next((path for path in paths if (path / "objects").is_dir()), None)


def git(repository: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    done = subprocess.run(
        ["git", "-C", repository, *arguments], input=stdin, capture_output=True, check=False
    )
    if done.returncode:
        raise OSError(f"{repository}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def read_objects(repository: Path, names: list[str]) -> list[bytes]:
    """The contents of git objects; empty for one that the clone lacks."""
    output = git(repository, "cat-file", "--batch", stdin="".join(f"{name}\n" for name in names).encode())
    contents, at = [], 0
    for _ in names:
        end = output.index(b"\n", at) + 1
        found = not output.endswith(b" missing\n", at, end)
        size = int(output[at:end].split()[-1]) if found else 0
        contents.append(output[end : end + size])
        at = end + size + found
    return contents
