"""The project's subclasses of a class, and its overrides of a method."""

import re
from collections.abc import Iterator
from pathlib import Path

from lenient_core.ide.navigation.identity import Identity, identity_of, place_of
from lenient_core.ide.navigation.search import FileSpan, Search, word_pattern
from lenient_core.semantics.members import declared_methods, has_same_parameters
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Symbol
from lenient_core.syntax import ast


def implementations(search: Search, symbol: Symbol) -> list[FileSpan]:
    """A method or class that is complete in itself, and that nothing overrides, is its own implementation."""
    if isinstance(symbol, MethodSymbol) and symbol.is_constructor:
        symbol = symbol.owner
    if not isinstance(symbol, ClassSymbol | MethodSymbol):
        return []
    found: list[FileSpan] = []
    if isinstance(symbol, ClassSymbol):
        found += (_place(path, node) for path, node, _ in _subclasses(search, symbol, ""))
    elif not symbol.is_static and symbol.access != "private":
        wanted = identity_of(symbol)
        for _, _, heir in _subclasses(search, symbol.owner, symbol.name):
            found += _overrides(heir, symbol.name, wanted)
    own = [place_of(symbol.declaration)] if symbol.declaration and not symbol.is_abstract else []
    return list(dict.fromkeys(found)) or own


def _subclasses(
    search: Search, base: ClassSymbol, method: str
) -> Iterator[tuple[Path | None, ast.Ast, ClassSymbol]]:
    """A file is read if it names the class or a subclass as a supertype.

    A library's own subclasses are not known, so for its `method` the files that declare one are read too.
    """
    home = base.declaration.path if base.declaration else search.path
    unread = search.users_of(home, base.package if base.declaration else search.model.file.package)
    wanted, names, waiting = identity_of(base), {base.simple_name}, [home] * (home in unread)
    if method and not base.declaration:
        header = re.compile(rf"\b{re.escape(method)}\s*\([^;{{}}]*\{{")
        waiting += [path for path in search.mentioning({method}, unread) if header.search(search.text(path))]
    while waiting := list(dict.fromkeys([*waiting, *_may_extend(search, names, unread)])):
        unread, names = [path for path in unread if path not in waiting], set()
        for path in waiting:
            for node, symbol in _classes_in(search.model_of(path)):
                if wanted in map(identity_of, list(symbol.ancestors)[1:]):
                    names |= {symbol.simple_name} - {""}
                    yield path, node, symbol
        waiting = []


def _may_extend(search: Search, names: set[str], paths: list[Path | None]) -> list[Path | None]:
    if not names:
        return []
    anonymous = re.compile(rf"\bnew\s+[\w$.]*{word_pattern(names).pattern}[^;]*\)\s*\{{")
    mentioning = search.mentioning(names, paths)
    return [
        *search.extending(names, mentioning),
        *(one for one in mentioning if anonymous.search(search.text(one))),
    ]


def _classes_in(model: Model) -> Iterator[tuple[ast.Ast, ClassSymbol]]:
    for node in model.root.descendants(ast.Body):
        if node is not model.root and (symbol := model.facts_around(node).classes.get(node)):
            yield node, symbol


def _place(path: Path | None, node: ast.Ast) -> FileSpan:
    """An anonymous class is shown at the name of its supertype or its enum constant."""
    named = node if isinstance(node, ast.ClassDeclaration) else node.parent or node
    shown = named.type if isinstance(named, ast.ClassInstanceCreation) else named
    shown = named.name if isinstance(named, ast.Named) else shown
    return FileSpan(path, shown.start, shown.end)


def _overrides(heir: ClassSymbol, name: str, wanted: Identity) -> Iterator[FileSpan]:
    """The nearest method with a body, which the class may inherit from one that knows nothing of `wanted`."""
    methods = list(declared_methods(heir.type, name))
    for base in (one for one in methods if identity_of(one.symbol) == wanted):
        above = base.symbol.owner.ancestors
        for one in methods:
            if (
                one.symbol.owner not in above
                and not one.symbol.is_abstract
                and has_same_parameters(one, base)
            ):
                yield from [place_of(one.symbol.declaration)] if one.symbol.declaration else ()
                break
