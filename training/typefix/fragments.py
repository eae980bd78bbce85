"""Reads whole files, and cuts out fragments whose labels the declarations and imports give."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.classpath.signatures import Signature
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.tree import Node, branch, leaf
from lenient_core.text.limits import LimitError
from training.index.usage import LIBRARIES
from training.sources import Source

_MAX_CHARACTERS = 30_000
_DECLARATIONS = (ast.VariableDeclarationStatement, ast.FieldDeclaration)
_MIN_CHARACTERS = 50
_MOST_FRAGMENTS = 8


class Whole(NamedTuple):
    """A file, and what its names mean when all of it is there."""

    root: ast.Root
    types: dict[ast.Name, Signature]
    locals: frozenset[ast.Name]


class Fragment(NamedTuple):
    """`originals` gives each of its names in the whole file."""

    root: ast.Root
    originals: dict[ast.Ast, ast.Name]


def parsed_files(source: Source, cap: int) -> Iterator[ast.Root]:
    """Up to `cap` files that have variables and differ from all before. A library's own code gets a third."""
    seen: set[tuple[str, ...]] = set()
    for _, text in source.files():
        if len(seen) >= (cap // 3 if source.name in LIBRARIES else cap):
            return
        if len(text) <= _MAX_CHARACTERS and text.count(" = ") > 1:
            tokens = lex(text)
            names = tuple(word for word in tokens.texts[-300:] if word.isidentifier())
            if names not in seen and not isinstance(parsed := parse(tokens), Failure):
                seen.add(names)
                yield ast.view(build_tree(parsed, tokens))


def typed(root: ast.Root) -> Whole | None:
    """With the signatures that the index has from the libraries' jars."""
    model = Model(root)
    try:
        facts = model.facts
    except LimitError:
        return None
    types = {name: found for name, one in facts.references.items() if (found := signature_of(one.type))}
    symbols = {name: one.symbol for name, one in facts.references.items()}
    local = (name for name, one in symbols.items() if isinstance(one, VariableSymbol) and one.kind == "local")
    return Whole(model.root, types, frozenset(local))


def fragments(root: ast.Root, chance: random.Random) -> Iterator[Fragment]:
    """Pieces of a file as people paste them: a class, some members, or statements, less some declarations."""
    classes = [one for one in root.members if isinstance(one, ast.ClassDeclaration)]
    pieces = [parts for declaration in classes for parts in _pieces(declaration, chance)]
    pieces = [parts for parts in pieces if parts[-1].end - parts[0].start >= _MIN_CHARACTERS]
    for parts in chance.sample(pieces, min(len(pieces), _MOST_FRAGMENTS)):
        names: list[ast.Name] = []
        nodes = _without_declarations(parts, chance.choice((0.2, 0.35, 0.5)), chance, names)
        if nodes:
            cut = ast.view(branch("Snippet", [*nodes, leaf("EndOfFile", "", "", "")]))
            yield Fragment(cut, dict(zip(cut.descendants(ast.Name), names, strict=True)))


def _pieces(declaration: ast.ClassDeclaration, chance: random.Random) -> Iterator[list[ast.Ast]]:
    if declaration.end - declaration.start < 2500 and chance.random() < 0.3:
        yield [declaration]
        return
    for member in declaration.members:
        body = member.body if isinstance(member, ast.MethodDeclaration | ast.Initializer) else None
        if isinstance(member, ast.ClassDeclaration):
            yield from _pieces(member, chance)
        elif body and member.end - member.start < 900 and chance.random() < 0.5:
            yield [member]
        elif body:
            statements = body.statements
            while statements:
                count = chance.randint(4, 14)
                count = len(statements) if len(statements) < count + 3 else count
                yield statements[:count]
                statements = statements[count:]


def _without_declarations(
    parts: list[ast.Ast], share: float, chance: random.Random, names: list[ast.Name]
) -> list[Node]:
    """Adds the names that are kept to `names`."""
    nodes = []
    for part in parts:
        if isinstance(part, ast.Name):
            names.append(part)
        if not part.node.children:
            nodes.append(part.node)
        elif not isinstance(part, _DECLARATIONS) or chance.random() >= share:
            nodes.append(branch(part.kind, _without_declarations(part.parts, share, chance, names)))
    return nodes
