"""Annotations: their values, and where they may stand (JLS 9.7)."""

from itertools import takewhile

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.answers import NO
from lenient_core.semantics.classes.annotation_types import (
    container_of,
    is_repeatable,
    required_elements,
    targets_of,
)
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.lombok.statements import kept_arguments
from lenient_core.semantics.members import is_functional
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.type_names import read_class_name, read_type
from lenient_core.semantics.typer.core import Typer, expression_rule
from lenient_core.semantics.typer.names import unknown_member
from lenient_core.semantics.types import (
    UNKNOWN,
    ArrayType,
    ClassSymbol,
    ClassType,
    Primitive,
    Type,
    VariableSymbol,
    is_string,
)
from lenient_core.syntax import ast

_TYPE_USE = frozenset({"TYPE_USE"})
_ON_COMPONENT = frozenset({"RECORD_COMPONENT", "FIELD", "METHOD", "PARAMETER"})


@expression_rule(ast.Annotation)
def _annotation(typer: Typer, node: ast.Annotation, scope: Scope) -> Type:
    found = read_class_name(node.name.names, scope, typer.facts)
    if isinstance(found, ClassType) and found.symbol.kind != "annotation":
        typer.breaks(Rule.NOT_AN_ANNOTATION, node.name, found.symbol)
        found = UNKNOWN
    reported = len(typer.facts.problems)
    given = _values(typer, node, found, scope)
    if isinstance(found, ClassType):
        missing = [name for name in required_elements(found.symbol) if name not in given]
        if missing and len(typer.facts.problems) == reported:
            typer.breaks(
                Rule.MISSING_ELEMENTS, node, found.symbol, " and ".join(f"`{one}`" for one in missing)
            )
        if isinstance(holder := node.parent, ast.Annotated) and node in holder.annotations:
            _check_place(typer, node, holder, found.symbol, scope)
    return found


def _values(typer: Typer, node: ast.Annotation, annotation: Type, scope: Scope) -> list[str]:
    """Types them, and gives the names of their elements."""
    given, arguments = [], kept_arguments(node, scope.file)
    is_seen = isinstance(annotation, ClassType) and annotation.symbol.is_complete
    for argument in arguments:
        name = argument.name if isinstance(argument, ast.MemberValuePair) else None
        word = name.value if name else "value"
        elements = annotation.symbol.methods(word) if isinstance(annotation, ClassType) else ()
        wanted = elements[0].result if elements else UNKNOWN
        if name and elements:
            typer.facts.references[name] = Reference(
                "method", "found", elements[0], wanted, scope, annotation
            )
        elif name:
            unknown_member(typer, name, "method", annotation, scope)
        elif (len(arguments) > 1 or (is_seen and not elements)) and word not in given:
            typer.breaks(Rule.UNNAMED_VALUE, argument)
        if name and word in given:
            typer.breaks(Rule.REPEATED_ELEMENT, name, name)
        given.append(word)
        element_value(
            typer,
            argument.expression if isinstance(argument, ast.MemberValuePair) else argument,
            wanted,
            scope,
        )
    return given


def element_value(typer: Typer, value: ast.Ast, wanted: Type, scope: Scope) -> None:
    """One value may stand for an array that holds it."""
    held, reported = wanted.element if isinstance(wanted, ArrayType) else wanted, len(typer.facts.problems)
    typer.expression(value, scope, wanted if isinstance(value, ast.ArrayInitializer) else held)
    if len(typer.facts.problems) == reported:
        for one in value.elements if isinstance(value, ast.ArrayInitializer) else [value]:
            if not _may_be_fixed(one, held, typer.facts):
                typer.breaks(Rule.VALUE_NOT_CONSTANT, one)


def _may_be_fixed(value: ast.Ast, wanted: Type, facts: Facts) -> bool:
    value = ast.unparenthesized(value)
    symbol = facts.symbol(value.names[-1]) if isinstance(value, ast.AnyName) else None
    if isinstance(wanted, Primitive) or is_string(wanted):
        return constant_in(value, facts) is not None
    if isinstance(wanted, ClassType) and wanted.symbol.kind == "enum":
        return (
            symbol.kind == "enum constant"
            if isinstance(symbol, VariableSymbol)
            else isinstance(value, ast.AnyName)
        )
    if isinstance(wanted, ClassType):
        return isinstance(value, ast.TypeLiteral | ast.Annotation | ast.Hole)
    return not isinstance(value, ast.MethodInvocation | ast.ClassInstanceCreation | ast.LambdaExpression)


def _check_place(
    typer: Typer, node: ast.Annotation, holder: ast.Annotated, symbol: ClassSymbol, scope: Scope
) -> None:
    kinds, targets = _kinds_of_place(node, holder), targets_of(symbol)
    before = reversed(holder.parts[: holder.parts.index(node)])
    run = takewhile(lambda one: not isinstance(one, ast.TypeNode | ast.Dimension), before)
    earlier = [typer.facts.types.get(one) for one in run]
    if targets.isdisjoint(kinds):
        typer.breaks(Rule.WRONG_PLACE, node, symbol)
    elif ClassType(symbol) in earlier and not _may_repeat(symbol, holder, kinds):
        typer.breaks(Rule.REPEATED_ANNOTATION, node, symbol)
    elif targets & kinds == _TYPE_USE and (last := _after_qualifier(node, holder, scope)):
        typer.breaks(Rule.WRONG_QUALIFIER, node, last)
    elif symbol.name == "java.lang.FunctionalInterface":
        owner = typer.facts.classes.get(holder)
        if owner and is_functional(owner) is NO:
            typer.breaks(Rule.NOT_FUNCTIONAL, node, owner)
    elif symbol.name == "java.lang.SafeVarargs" and not _may_be_safe(holder):
        typer.breaks(Rule.NOT_SAFE_VARARGS, node)


def _kinds_of_place(node: ast.Annotation, holder: ast.Annotated) -> frozenset[str]:
    """Those of the targets, named as in `ElementType`, that allow an annotation here."""
    match holder:
        case ast.ClassDeclaration():
            return _TYPE_USE | {"TYPE", "ANNOTATION_TYPE" if holder.keyword == "annotation" else "TYPE"}
        case ast.MethodDeclaration():
            is_void = isinstance(holder.result, ast.PrimitiveType) and holder.result.keyword == "void"
            return (
                frozenset({"METHOD"})
                if is_void
                else _TYPE_USE | {"METHOD" if holder.result else "CONSTRUCTOR"}
            )
        case ast.FieldDeclaration() | ast.EnumConstantDeclaration():
            return _TYPE_USE | {"FIELD"}
        case ast.Parameter() if holder.symbol("this") or node.offset > holder.type.offset:
            return _TYPE_USE
        case ast.Parameter() if isinstance(holder.parent, ast.ClassDeclaration):
            return _TYPE_USE | _ON_COMPONENT
        case ast.Parameter() | ast.Variables():
            is_parameter = isinstance(
                holder.parent, ast.MethodDeclaration | ast.LambdaExpression | ast.CatchClause
            )
            own = frozenset({"PARAMETER" if is_parameter else "LOCAL_VARIABLE"})
            return own if holder.type.source == "var" else own | _TYPE_USE
        case ast.TypeParameter():
            return _TYPE_USE | {"TYPE_PARAMETER"}
        case ast.PackageDeclaration() | ast.ModuleDeclaration():
            return frozenset({"PACKAGE" if isinstance(holder, ast.PackageDeclaration) else "MODULE"})
    return _TYPE_USE


def _may_repeat(symbol: ClassSymbol, holder: ast.Annotated, kinds: frozenset[str]) -> bool:
    """Repeats go into their container, which must be allowed there, and must not be there already."""
    if (container := container_of(symbol)) is None:
        return is_repeatable(symbol)
    is_there = any(
        one.simple_name == container.simple_name != symbol.simple_name for one in holder.annotations
    )
    return not is_there and not targets_of(container).isdisjoint(kinds)


def _after_qualifier(node: ast.Annotation, holder: ast.Ast, scope: Scope) -> ast.Name | None:
    """The last name of the annotated type, if what stands before it is a package or holds a static class."""
    written: ast.Ast | None = holder.result if isinstance(holder, ast.MethodDeclaration) else holder
    while isinstance(written, ast.Typed):
        written = written.type
    if not isinstance(written, ast.SimpleType) or not isinstance(written.name, ast.QualifiedName):
        return None
    found = read_type(written, scope, Facts()) if node.offset < written.name.offset else UNKNOWN
    return written.name.name if isinstance(found, ClassType) and not found.symbol.is_inner else None


def _may_be_safe(holder: ast.Ast) -> bool:
    if not isinstance(holder, ast.MethodDeclaration):
        return False
    is_varargs = holder.is_compact or any(
        isinstance(one, ast.Parameter) and one.is_varargs for one in holder.parameters
    )
    return is_varargs and (
        not holder.result or not {"static", "final", "private"}.isdisjoint(holder.modifiers)
    )
