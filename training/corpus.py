"""The prepared corpus: valid, distinct Java files as tokens, in one compact file.

python -m training.corpus --clones CLONES --out corpus.npz
"""

import argparse
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.text.limits import LimitError
from training.progress import counted
from training.sources import Source, is_held_out, listed_sources

FORMAT = 1
CAP = 600
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_REPEATED_COMMENT = re.compile(r"(?://\s+)+(?=//)")
_MAX_CHARACTERS = 40_000


class Corpus:
    """Files by index. Comments have lost their words, and lines end in LF."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            header = json.loads(stored["header"].tobytes())
            if header["format"] != FORMAT:
                raise ValueError(f"{path} has corpus format {header['format']}; this version reads {FORMAT}")
            self._texts, self._gaps, self._bounds = stored["texts"], stored["gaps"], stored["bounds"]
        self.repositories: list[str] = header["repositories"]
        self._words = np.array(header["words"], dtype=object)
        self._kinds = np.array(header["kinds"], dtype=object)
        self._spaces = np.array(header["spaces"], dtype=object)

    def __len__(self) -> int:
        return len(self.repositories)

    def __getitem__(self, index: int) -> Tokens:
        span = slice(self._bounds[index], self._bounds[index + 1])
        words = self._texts[span]
        gaps = self._spaces[self._gaps[span]].tolist()
        return Tokens(gaps, self._words[words].tolist(), self._kinds[words].tolist(), list(range(len(words))))

    def split(self, *, held_out: bool) -> list[int]:
        """The indices of the training files, or of those from held-out repositories."""
        return [index for index, name in enumerate(self.repositories) if is_held_out(name) == held_out]


class TakenFile(NamedTuple):
    source: Source
    path: str
    text: str
    tokens: Tokens


def usable_files(sources: Iterable[Source], cap: int) -> Iterator[tuple[str, Tokens]]:
    """Each with its repository's name."""
    return ((one.source.name, one.tokens) for one in taken_files(sources, cap))


def taken_files(sources: Iterable[Source], cap: int) -> Iterator[TakenFile]:
    """Up to `cap` files of each source that parse and that differ from all before in their words."""
    seen = set()
    for source in sources:
        kept = 0
        for path, text in source.files():
            if len(text) > _MAX_CHARACTERS:
                continue
            tokens = lex(re.sub(r"\r\n?", "\n", text))
            body = tokens.texts[tokens.texts.index("{") :] if "{" in tokens.texts else []
            digest = hashlib.sha1(" ".join(word for word in body if word.isidentifier()).encode()).digest()
            if body and digest not in seen and parses(tokens):
                seen.add(digest)
                yield TakenFile(source, path, text, tokens)
                kept += 1
                if kept == cap:
                    break


def parses(tokens: Tokens) -> bool:
    try:
        return not isinstance(parse(tokens), Failure)
    except LimitError:
        return False


def _without_words(gap: str) -> str:
    if "/" not in gap:
        return gap
    return _REPEATED_COMMENT.sub("", _COMMENT.sub(lambda found: "//" if found[0][1] == "/" else "/**/", gap))


def write_corpus(files: Iterable[tuple[str, Tokens]], path: Path) -> None:
    words: dict[tuple[str, str], int] = {}
    spaces: dict[str, int] = {}
    repositories, bounds = [], [0]
    texts: list[int] = []
    gaps: list[int] = []
    for repository, tokens in files:
        repositories.append(repository)
        texts += [words.setdefault(word, len(words)) for word in zip(tokens.texts, tokens.kinds, strict=True)]
        gaps += [spaces.setdefault(_without_words(gap), len(spaces)) for gap in tokens.gaps]
        bounds.append(len(texts))
    if not repositories:
        raise ValueError("found no Java file that parses")
    header = {
        "format": FORMAT,
        "repositories": repositories,
        "words": [text for text, _ in words],
        "kinds": [kind for _, kind in words],
        "spaces": list(spaces),
    }
    with path.open("wb") as file:
        np.savez_compressed(
            file,
            header=np.frombuffer(json.dumps(header).encode(), np.uint8),
            texts=np.array(texts, np.uint32),
            gaps=np.array(gaps, np.uint32),
            bounds=np.array(bounds),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Prepares the token file that the models train on.")
    parser.add_argument("paths", nargs="*", type=Path, help="folders of Java files, or bare git repositories")
    parser.add_argument(
        "--clones", type=Path, help="a folder of OWNER+NAME clones of the listed repositories"
    )
    parser.add_argument("--cap", type=int, default=CAP, help="the most files to take from one repository")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    sources = listed_sources(options.clones) if options.clones else []
    sources += [Source(path.resolve().name, path) for path in options.paths]
    try:
        write_corpus(usable_files(counted(sources, "repositories"), options.cap), options.out)
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
