"""A repository's files as a project, read from its clone without checking them out."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lenient_core.classpath.files import Files, Listing, listing_of
from training.sources import Source, git

# Where the files seem to lie.
ROOT = Path("/clone").absolute()


class CloneFiles(Files):
    def __init__(self, source: Source, suffix: str, requests: IO[bytes], answers: IO[bytes]) -> None:
        super().__init__()
        self._requests, self._answers = requests, answers
        self._blobs: dict[tuple[str, ...], str] = {}
        self._entries: dict[tuple[str, ...], tuple[set[str], set[str]]] = {}
        for entry in (
            git(source.path, "ls-tree", "-r", "-z", source.commit).decode(errors="replace").split("\0")[:-1]
        ):
            header, path = entry.split("\t", 1)
            if not path.endswith(suffix):
                continue
            parts = (*ROOT.parts, *path.split("/"))
            self._blobs[parts] = header.split()[2]
            self._entries.setdefault(parts[:-1], (set(), set()))[0].add(parts[-1])
        for folder in list(self._entries):
            for depth in range(len(ROOT.parts), len(folder)):
                self._entries.setdefault(folder[:depth], (set(), set()))[1].add(folder[depth])

    def _read(self, path: Path) -> str | None:
        return self._blob(self._blobs[path.parts]) if path.parts in self._blobs else None

    def _blob(self, name: str) -> str | None:
        self._requests.write(f"{name}\n".encode())
        self._requests.flush()
        size = self._answers.readline().split()[-1]
        return (
            None
            if size == b"missing"
            else self._answers.read(int(size) + 1)[:-1].decode("utf-8-sig", "replace")
        )

    def _scan(self, folder: Path) -> Listing:
        return listing_of(folder, *self._entries.get(folder.parts, (set(), set())))


@contextmanager
def files_of(source: Source, suffix: str = "") -> Iterator[CloneFiles]:
    """Only the files whose names end in `suffix` are there."""
    command = ["git", "-C", str(source.path), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        assert reader.stdin and reader.stdout
        yield CloneFiles(source, suffix, reader.stdin, reader.stdout)
