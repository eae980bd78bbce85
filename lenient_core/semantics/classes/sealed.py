"""Sealed classes, and those that they permit (JLS 8.1.1.2, 8.1.6)."""

from collections.abc import Iterator

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.binder import SourceClass, SourceFile, has_unread_code, with_nested
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import LibraryClass
from lenient_core.semantics.problems import BrokenRule
from lenient_core.semantics.type_names import read_type
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, ClassType, Type, UnknownType
from lenient_core.syntax import ast


def is_sealed(symbol: ClassSymbol) -> bool:
    if isinstance(symbol, LibraryClass):
        return bool(symbol.info.permits)
    node = symbol.declaration and symbol.declaration.node
    return isinstance(node, ast.ClassDeclaration) and "sealed" in node.modifiers


def permitted(symbol: ClassSymbol) -> list[Type]:
    """The direct subclasses of a sealed class. Some may be unknown."""
    if isinstance(symbol, LibraryClass):
        return [symbol.table.type(name) for name in symbol.info.permits]
    if not isinstance(symbol, SourceClass) or not isinstance(symbol.node, ast.ClassDeclaration):
        return [UNKNOWN]
    if symbol.node.permits:
        return [read_type(one, symbol.header_scope, Facts()) for one in symbol.node.permits]
    assert isinstance(symbol.file, SourceFile)
    classes = list(with_nested(symbol.file.declared.values()))
    found: list[Type] = [ClassType(one) for one in classes if symbol in _parents(one)]
    may_hide = has_unread_code(symbol.file.root) or any(one.is_open for one in classes)
    return [*found, UNKNOWN] if may_hide else found


def _parents(symbol: ClassSymbol) -> list[ClassSymbol]:
    return [one.symbol for one in symbol.supertypes if isinstance(one, ClassType)]


def sealing_problems(symbol: SourceClass, facts: Facts) -> Iterator[BrokenRule]:
    node, sealed = symbol.node, [one for one in _parents(symbol) if is_sealed(one) and one.kind != "enum"]
    if not isinstance(node, ast.ClassDeclaration):
        if sealed and isinstance(node.parent, ast.ClassInstanceCreation):
            yield BrokenRule(node.parent.type, Rule.LOCAL_OF_SEALED, (sealed[0],))
        return
    modifiers = node.modifiers
    if sealed:
        yield from _as_subclass(symbol, node, sealed)
    elif "non-sealed" in modifiers and all(isinstance(one, ClassType) for one in symbol.supertypes):
        yield BrokenRule(node.modifier_tokens[modifiers.index("non-sealed")], Rule.NOTHING_SEALED, (symbol,))
    if "sealed" in modifiers and symbol.kind in ("class", "interface") and not permitted(symbol):
        yield BrokenRule(node.name, Rule.NO_SUBCLASSES, (symbol,))
    seen = []
    for written in node.permits:
        child = facts.types.get(written, UNKNOWN)
        if isinstance(child, UnknownType):
            continue
        if child in seen:
            yield BrokenRule(written, Rule.REPEATED_TYPE, (child,))
        elif not isinstance(child, ClassType) or _surely_lacks(child.symbol, symbol):
            yield BrokenRule(written, Rule.NOT_A_SUBCLASS, (child, symbol))
        seen.append(child)


def _surely_lacks(child: ClassSymbol, parent: ClassSymbol) -> bool:
    names = [one.name for one in _parents(child)]
    return parent.name not in names and len(names) == len(child.supertypes)


def _as_subclass(
    symbol: SourceClass, node: ast.ClassDeclaration, sealed: list[ClassSymbol]
) -> Iterator[BrokenRule]:
    if node.enclosing(ast.Block):
        if isinstance(node.parent, ast.TypeDeclarationStatement):
            yield BrokenRule(node.name, Rule.LOCAL_OF_SEALED, (sealed[0],))
        return
    for parent in sealed:
        allowed = permitted(parent)
        names = [one.symbol.name for one in allowed if isinstance(one, ClassType)]
        if len(names) == len(allowed) and symbol.name not in names:
            yield BrokenRule(node.name, Rule.NOT_IN_PERMITS, (symbol, parent))
            return
    if not symbol.is_final and {"sealed", "non-sealed"}.isdisjoint(node.modifiers):
        rule = Rule.INTERFACE_NEEDS_SEALING if symbol.is_interface else Rule.NEEDS_SEALING
        yield BrokenRule(node.name, rule, (symbol, sealed[0]))
