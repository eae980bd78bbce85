"""Real mistakes: a file that does not parse, and its author's next version, which does.

python -m training.pairs CLONE... --out pairs.jsonl
python -m training.pairs --clones CLONES --split test --out test.jsonl
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from lenient_core.syntax.lexer import lex
from training.corpus import parses
from training.progress import counted
from training.sources import find_clone, git, listed_repositories, read_objects

FORMAT = 1
MOST_EDITS = 5
COURSES = Path(__file__).with_name("courses.tsv")
# Versions that differ by more bytes are not read, which makes mining many times quicker.
_MOST_BYTES = 60


@dataclass(frozen=True)
class Pair:
    name: str
    broken: str
    fixed: str

    @property
    def edits(self) -> int:
        return distance(lex(self.broken).texts, lex(self.fixed).texts)


def shared_start(old: list[str], new: list[str]) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )


def distance(old: list[str], new: list[str]) -> int:
    """How many tokens were inserted, deleted or replaced."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    changes = SequenceMatcher(
        None, old[head : len(old) - tail], new[head : len(new) - tail], False
    ).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")


def _changes(repository: Path) -> list[tuple[str, str, str]]:
    """The old blob, new blob and path of each small change to a Java file, on any branch."""
    log = git(
        repository,
        "log",
        "--all",
        "--format=",
        "--raw",
        "--no-abbrev",
        "--no-renames",
        "--diff-filter=M",
        "-z",
    )
    fields = log.decode(errors="replace").split("\0")
    changes = {
        tuple(status.split()[2:4]): path
        for status, path in zip(fields[::2], fields[1::2], strict=False)
        if path.endswith(".java")
    }
    blobs = "".join(f"{blob}\n" for pair in changes for blob in pair)
    listed = git(repository, "cat-file", "--batch-check", stdin=blobs.encode()).decode().splitlines()
    sizes = {line.split()[0]: int(line.split()[2]) for line in listed if not line.endswith("missing")}
    return [
        (old, new, path)
        for (old, new), path in changes.items()
        if old in sizes and new in sizes and abs(sizes[old] - sizes[new]) <= _MOST_BYTES
    ]


def mine(repository: Path) -> Iterator[Pair]:
    changes = _changes(repository)
    seen = set()
    for first in counted(range(0, len(changes), 500), repository.name):
        batch = changes[first : first + 500]
        blobs = read_objects(repository, [blob for old, new, _ in batch for blob in (old, new)])
        texts = [blob.decode("utf-8-sig", errors="replace") for blob in blobs]
        for (_, _, path), broken, fixed in zip(batch, texts[::2], texts[1::2], strict=True):
            before = lex(broken)
            if broken in seen or parses(before):
                continue
            after = lex(fixed)
            if parses(after) and distance(before.texts, after.texts) <= MOST_EDITS:
                seen.add(broken)
                yield Pair(PurePosixPath(path).name, broken, fixed)


def listed_courses(clones: Path, split: str) -> list[Path]:
    """A figure that is measured on a split needs all of it, so a missing clone is an error."""
    paths = []
    for name, row in listed_repositories(COURSES).items():
        if row["split"] == split:
            path = find_clone(clones, name)
            if not path:
                raise OSError(f"{clones} has no clone of {name}")
            paths.append(path)
    return paths


def write_pairs(pairs: Iterable[Pair], path: Path) -> int:
    lines = [json.dumps(asdict(pair) | {"format": FORMAT}) + "\n" for pair in pairs]
    path.write_text("".join(lines), encoding="utf-8")
    return len(lines)


def read_pairs(path: Path) -> list[Pair]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    if not rows or any(row.get("format") != FORMAT for row in rows):
        raise ValueError(f"{path} holds no pairs of format {FORMAT}")
    return [Pair(row["name"], row["broken"], row["fixed"]) for row in rows]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description="Mines broken and fixed pairs of Java files from git histories."
    )
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--clones", type=Path, help="a folder of OWNER+NAME clones of the listed courses")
    parser.add_argument(
        "--split",
        choices=["test", "development", "calibration"],
        default="test",
        help="which of those to mine",
    )
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args(arguments)
    if not options.repositories and not options.clones:
        parser.error("name a repository, or a folder of --clones")
    try:
        paths = options.repositories + (
            listed_courses(options.clones, options.split) if options.clones else []
        )
        count = write_pairs((pair for path in paths for pair in mine(path)), options.out)
    except OSError as error:
        parser.exit(2, f"error: {error}\n")
    print(f"wrote {count} pairs to {options.out}")


if __name__ == "__main__":
    main()
