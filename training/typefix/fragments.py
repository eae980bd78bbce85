"""Indirect supervision: cuts fragments out of whole files, whose declarations and imports give the labels."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.index import shipped_index
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.types.classpath import Classpath
from lenient_core.types.facts import Facts
from lenient_core.types.header import Header, read_header
from lenient_core.types.parts import Part, parts_of
from lenient_core.types.resolver import resolve
from training.index.usage import LIBRARIES
from training.sources import REPOSITORIES, Source, is_held_out, listed_sources

# Long-lived desktop, graphics and server programs: the shared corpus has few fields of their kinds.
_MORE_REPOSITORIES = Path(__file__).with_name("repositories.tsv")
_MAX_CHARACTERS = 30_000
_DECLARATIONS = ("VariableDeclarationStatement", "FieldDeclaration")
_MIN_CHARACTERS = 50
_MOST_FRAGMENTS = 8


class Whole(NamedTuple):
    """A file, and what its names mean when all of it is there."""

    root: Part
    header: Header
    facts: Facts
    own: frozenset[str]


def sources(clones: Path, *, held_out: bool) -> list[Source]:
    return [
        source
        for listing in (REPOSITORIES, _MORE_REPOSITORIES)
        for source in listed_sources(clones, listing)
        if is_held_out(source.name, listing) == held_out
    ]


def whole_files(source: Source, cap: int) -> Iterator[Whole]:
    """Up to `cap` files that have variables and differ from all before. A library's own code gets a tenth."""
    seen: set[tuple[str, ...]] = set()
    for _, text in source.files():
        if len(seen) >= (cap // 10 if source.name in LIBRARIES else cap):
            return
        if len(text) <= _MAX_CHARACTERS and text.count(" = ") > 1:
            tokens = lex(text)
            names = tuple(word for word in tokens.texts[-300:] if word.isidentifier())
            if names not in seen and (whole := read_whole(tokens)):
                seen.add(names)
                yield whole


def read_whole(tokens: Tokens) -> Whole | None:
    parsed = parse(tokens)
    if isinstance(parsed, Failure):
        return None
    root, classpath = parts_of(build_tree(parsed, tokens)), Classpath(shipped_index())
    header = read_header(root)
    return Whole(root, header, resolve(root, header, classpath), frozenset(classpath.own))


def fragments(root: Part, chance: random.Random) -> Iterator[Part]:
    """Pieces of a file as people paste them: a class, some members, or statements, less some declarations."""
    pieces = [parts for declaration in root.all(TYPE_DECLARATIONS) for parts in _pieces(declaration, chance)]
    pieces = [parts for parts in pieces if parts[-1].end - parts[0].start >= _MIN_CHARACTERS]
    for parts in chance.sample(pieces, min(len(pieces), _MOST_FRAGMENTS)):
        fragment = _without_declarations(Part("Snippet", parts), chance.choice((0.2, 0.35, 0.5)), chance)
        if fragment.parts:
            yield fragment


def _pieces(declaration: Part, chance: random.Random) -> Iterator[list[Part]]:
    if declaration.end - declaration.start < 2500 and chance.random() < 0.3:
        yield [declaration]
        return
    for member in declaration.parts:
        body = member.find("Block")
        if member.kind in TYPE_DECLARATIONS:
            yield from _pieces(member, chance)
        elif body and member.end - member.start < 900 and chance.random() < 0.5:
            yield [member]
        elif body:
            statements = body.parts[1:-1]
            while statements:
                count = chance.randint(4, 14)
                count = len(statements) if len(statements) < count + 3 else count
                yield statements[:count]
                statements = statements[count:]


def _without_declarations(part: Part, share: float, chance: random.Random) -> Part:
    if len(part.parts) < 2 and part.kind != "Snippet":
        return part
    kept = [inner for inner in part.parts if inner.kind not in _DECLARATIONS or chance.random() >= share]
    return Part(part.kind, [_without_declarations(inner, share, chance) for inner in kept])
