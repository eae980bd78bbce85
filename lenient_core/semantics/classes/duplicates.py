"""Members, classes and imports that are declared twice (JLS 7.5.1, 7.6, 8.1, 8.3, 8.4.2, 8.5)."""

from collections.abc import Hashable, Iterator

from lenient_core.semantics import problems
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, components, erasure
from lenient_core.syntax import ast


def duplicate_problems(facts: Facts) -> Iterator[problems.Problem]:
    yield from _clashing_import(facts)
    for symbol in declared_in(facts).values():
        first = (
            symbol.outer.member_class(symbol.simple_name)
            if symbol.outer
            else symbol.file.classes.get(symbol.simple_name)
        )
        is_member = isinstance(symbol.node.parent, ast.Body)
        if is_member and first and first is not symbol and first.declaration and symbol.declaration:
            yield problems.DeclaredTwice(symbol.declaration.name, first.declaration.name)
        outer = symbol.outer
        while outer and outer.simple_name != symbol.simple_name:
            outer = outer.outer
        if (
            outer
            and outer.declaration
            and symbol.declaration
            and isinstance(symbol.node, ast.ClassDeclaration)
        ):
            yield problems.DeclaredTwice(symbol.declaration.name, outer.declaration.name)
        for nodes in symbol.declarations.values():
            if len(nodes) > 1:
                yield from _repeated(symbol, [node for node in nodes if not node.name.is_repaired])


def _clashing_import(facts: Facts) -> Iterator[problems.Problem]:
    """The facts of an import end with the class that it names."""
    name, reference = next(reversed(facts.references.items()), (None, None))
    node = name.enclosing(ast.ImportDeclaration) if name else None
    if not (
        node and node.name and reference and _is_single(node) and isinstance(reference.symbol, ClassSymbol)
    ):
        return
    simple, file = node.name.names[-1].value, reference.scope.file
    own = file.classes.get(simple)
    if own and own.declaration and own.name != node.name.dotted:
        yield problems.DeclaredTwice(node.name, own.declaration.name)
        return
    if ".".join(file.imports.by_name(simple)) == node.name.dotted:
        return
    names = (one.name for one in file.root.imports if one.name and _is_single(one))
    first = next(one for one in names if one.names[-1].value == simple)
    if first.dotted != node.name.dotted:
        yield problems.DeclaredTwice(node.name, first)


def _is_single(node: ast.ImportDeclaration) -> bool:
    return not (node.is_static or node.is_on_demand or node.is_module or node.is_repaired)


def _repeated(symbol: SourceClass, nodes: list[ast.Named]) -> Iterator[problems.Problem]:
    seen: dict[Hashable, ast.Named] = {}
    for node in nodes:
        shape = None
        if isinstance(node, ast.MethodDeclaration):
            shape = tuple(map(erasure, symbol.signature(node)[0].parameters))
            if any(UNKNOWN in components(one) for one in shape):
                continue
        if seen.setdefault(shape, node) is not node:
            yield problems.DeclaredTwice(node.name, seen[shape].name)
