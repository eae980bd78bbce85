"""What an annotation's declaration says about its uses, and what it may declare (JLS 9.6)."""

from collections.abc import Iterator

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.classes.records import METHODS_OF_OBJECT, present
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import LibraryClass
from lenient_core.semantics.problems import BrokenRule
from lenient_core.semantics.type_names import read_class_name, read_type
from lenient_core.semantics.types import (
    VOID,
    ArrayType,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Primitive,
    Type,
    UnknownType,
    is_class,
    is_known,
    is_string,
)
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

# Where an annotation without a `@Target` may stand.
_DECLARATIONS = words(
    "ANNOTATION_TYPE CONSTRUCTOR FIELD LOCAL_VARIABLE METHOD MODULE PACKAGE PARAMETER RECORD_COMPONENT TYPE"
    " TYPE_PARAMETER"
)
_EVERYWHERE = _DECLARATIONS | {"TYPE_USE"}
_RETENTIONS = ("SOURCE", "CLASS", "RUNTIME")


def _mark(symbol: ClassSymbol, simple: str) -> ast.Annotation | None:
    """The annotation of `java.lang.annotation` with this name, on a class from source."""
    if not isinstance(symbol, SourceClass) or not isinstance(symbol.node, ast.ClassDeclaration):
        return None
    for one in (it for it in symbol.node.annotations if it.simple_name == simple):
        found = read_class_name(one.name.names, symbol.scope, Facts())
        # One whose import is lost was surely meant as the JDK's.
        if is_class(found, f"java.lang.annotation.{simple}") or isinstance(found, UnknownType):
            return one
    return None


def _names_in(mark: ast.Annotation | None) -> set[str]:
    return {one.value for one in mark.descendants(ast.Name)} if mark else set()


def targets_of(symbol: ClassSymbol) -> frozenset[str]:
    """The kinds of place, named as in `ElementType`, where the annotation may stand."""
    if isinstance(symbol, LibraryClass):
        return frozenset(symbol.info.targets) or _DECLARATIONS
    mark = _mark(symbol, "Target")
    # Another file's outline may have lost what stood between the braces.
    return (_EVERYWHERE & _names_in(mark) or _EVERYWHERE) if mark else _DECLARATIONS


def is_repeatable(symbol: ClassSymbol) -> bool:
    return symbol.info.repeatable if isinstance(symbol, LibraryClass) else bool(_mark(symbol, "Repeatable"))


def container_of(symbol: ClassSymbol) -> ClassSymbol | None:
    """The annotation that holds repeats of one from source."""
    mark = _mark(symbol, "Repeatable")
    literal = next(mark.descendants(ast.TypeLiteral), None) if mark else None
    found = (
        read_type(literal.type, symbol.scope, Facts())
        if literal and isinstance(symbol, SourceClass)
        else None
    )
    return found.symbol if isinstance(found, ClassType) and found.symbol.kind == "annotation" else None


def _elements(symbol: ClassSymbol) -> list[MethodSymbol]:
    return [one for name in symbol.member_names() for one in symbol.methods(name) if one.is_abstract]


def required_elements(symbol: ClassSymbol) -> list[str]:
    """Those that have no default."""
    if isinstance(symbol, LibraryClass):
        return [name for name, members in symbol.info.members.items() if members[0].required]
    nodes = [one.declaration.node for one in _elements(symbol) if one.declaration]
    return [one.name.value for one in nodes if isinstance(one, ast.MethodDeclaration) and not one.default]


def annotation_type_problems(symbol: SourceClass, node: ast.ClassDeclaration) -> Iterator[BrokenRule]:
    if isinstance(node.parent, ast.TypeDeclarationStatement):
        yield BrokenRule(node.name, Rule.LOCAL_ANNOTATION)
    yield from present(
        Rule.ANNOTATION_FORM, {"type parameters": node.type_parameters, "supertypes": node.extends}
    )
    target, seen = _mark(symbol, "Target"), set()
    for name in (one for one in target.descendants(ast.Name) if one.value in _EVERYWHERE) if target else ():
        if name.value in seen:
            yield BrokenRule(name, Rule.REPEATED_ELEMENT, (name,))
        seen.add(name.value)
    if (mark := _mark(symbol, "Repeatable")) and isinstance(container := container_of(symbol), SourceClass):
        yield from _container_problems(mark, symbol, container)


def _container_problems(mark: ast.Ast, symbol: SourceClass, container: SourceClass) -> Iterator[BrokenRule]:
    values = [one.result for one in container.methods("value")]
    if container.is_open or not all(map(is_known, values)):
        return
    if values != [ArrayType(symbol.type)] or {*required_elements(container)} - {"value"}:
        yield BrokenRule(mark, Rule.CONTAINER_VALUE, (symbol, container))
        return
    allowed = set(targets_of(symbol))
    allowed |= {"TYPE", "TYPE_PARAMETER"} if "TYPE_USE" in allowed else set()
    allowed |= {"ANNOTATION_TYPE"} if "TYPE" in allowed else set()
    lacks = {
        "Target": targets_of(container) != _EVERYWHERE and not targets_of(container) <= allowed,
        "Retention": _retention(container) < _retention(symbol),
        **{name: _mark(symbol, name) and not _mark(container, name) for name in ("Documented", "Inherited")},
    }
    if name := next((name for name, is_lacking in lacks.items() if is_lacking), None):
        yield BrokenRule(mark, Rule.CONTAINER_MARKS, (symbol, container, f"`@{name}`"))


def _retention(symbol: ClassSymbol) -> int:
    names = _names_in(_mark(symbol, "Retention"))
    return next((at for at, one in enumerate(_RETENTIONS) if one in names), _RETENTIONS.index("CLASS"))


def element_problems(node: ast.MethodDeclaration, method: MethodSymbol) -> Iterator[BrokenRule]:
    parameters = [*filter(None, [node.receiver]), *node.parameters]
    if found := present(
        Rule.ANNOTATION_FORM,
        {"parameters": parameters, "type parameters": node.type_parameters, "`throws`": node.throws},
    ):
        yield from found
    elif method.name in METHODS_OF_OBJECT or method.name == "annotationType":
        yield BrokenRule(node.name, Rule.ELEMENT_NAME, (method,))
    elif not _is_element_type(_held(method)):
        yield BrokenRule(node.result or node.name, Rule.ELEMENT_TYPE)
    elif _holds(method, method.owner):
        yield BrokenRule(node.name, Rule.CYCLIC_ELEMENT, (method.owner.type,))


def _held(element: MethodSymbol) -> Type:
    return element.result.element if isinstance(element.result, ArrayType) else element.result


def _is_element_type(type_: Type) -> bool:
    if isinstance(type_, ClassType):
        return (
            type_.symbol.kind in ("enum", "annotation")
            or is_string(type_)
            or is_class(type_, "java.lang.Class")
        )
    return isinstance(type_, Primitive | UnknownType) and type_ is not VOID


def _holds(start: MethodSymbol, symbol: ClassSymbol) -> bool:
    reached = [start]
    for element in reached:
        held = _held(element)
        if isinstance(held, ClassType) and held.symbol.kind == "annotation" and held.symbol.declaration:
            if held.symbol is symbol:
                return True
            reached += [one for one in _elements(held.symbol) if one not in reached]
    return False
