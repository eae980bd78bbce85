"""Holds each class and method that some code declares against the rules for its kind."""

from collections.abc import Iterator

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.classes import annotation_types, records
from lenient_core.semantics.classes.clashes import own_clashes
from lenient_core.semantics.classes.inheritance import inheritance_problems, may_override
from lenient_core.semantics.classes.sealed import sealing_problems
from lenient_core.semantics.classes.supertypes import supertype_problems, type_parameter_problems
from lenient_core.semantics.classes.written_types import written_type_problems
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.members import is_of_object
from lenient_core.semantics.problems import BrokenRule, IncompatibleTypes, Problem
from lenient_core.semantics.subtyping import inherits, is_same
from lenient_core.semantics.types import UNKNOWN, MethodSymbol
from lenient_core.syntax import ast


def declaration_problems(facts: Facts) -> Iterator[Problem]:
    yield from written_type_problems(facts)
    yield from inheritance_problems(facts)
    for symbol in declared_in(facts).values():
        yield from _class_problems(symbol, facts)
    for node in facts.bodies:
        if isinstance(node, ast.MethodDeclaration) and isinstance(
            method := facts.symbol(node.name), MethodSymbol
        ):
            yield from _method_problems(node, method, facts)


def _class_problems(symbol: SourceClass, facts: Facts) -> Iterator[Problem]:
    yield from sealing_problems(symbol, facts)
    if not isinstance(node := symbol.node, ast.ClassDeclaration):
        return
    if symbol.kind == "annotation":
        yield from annotation_types.annotation_type_problems(symbol, node)
        return
    yield from supertype_problems(symbol, facts)
    yield from type_parameter_problems(node, facts)
    yield from records.component_problems(symbol)


def _method_problems(node: ast.MethodDeclaration, method: MethodSymbol, facts: Facts) -> Iterator[Problem]:
    owner = method.owner
    if owner.kind == "annotation":
        yield from annotation_types.element_problems(node, method)
        return
    if node.default:
        yield BrokenRule(node.default, Rule.DEFAULT_OUTSIDE)
    if owner.kind == "record":
        yield from records.member_problems(node, method, facts)
    if method.type_parameters:
        yield from type_parameter_problems(node, facts)
    if isinstance(node.receiver, ast.Parameter) and not _is_receiver(node.receiver, method, facts):
        yield BrokenRule(node.receiver, Rule.BAD_RECEIVER)
    for written, thrown in zip(node.throws, method.throws, strict=True) if method.throws else ():
        if inherits(thrown, "java.lang.Throwable") is NO:
            yield IncompatibleTypes(written, thrown, owner.table.type("java.lang.Throwable"))
    if owner.is_interface and "default" in node.modifiers and is_of_object(method):
        yield BrokenRule(node.name, Rule.DEFAULT_FOR_OBJECT, (method,))
    creation = node.parent and node.parent.parent
    is_diamond = isinstance(creation, ast.ClassInstanceCreation) and creation.is_diamond
    if is_diamond and method.access != "private" and not method.is_static and not may_override(method):
        if not any(one.simple_name == "Override" for one in node.annotations):
            yield BrokenRule(node.name, Rule.DIAMOND_ADDS_METHOD, (method,))
    elif method.parameters:
        yield from own_clashes(node.name, method)


def _is_receiver(parameter: ast.Parameter, method: MethodSymbol, facts: Facts) -> bool:
    """A constructor's is the object around its own, and is named with that class."""
    owner = method.owner.outer if method.is_constructor else method.owner
    if owner is None or method.is_static or parameter.modifiers:
        return False
    names = [one.value for one in parameter.parts if isinstance(one, ast.Name)]
    is_named = names[-1:] == [owner.simple_name] if names else not method.is_constructor
    return is_named and is_same(facts.types.get(parameter.type, UNKNOWN), owner.type) is not NO
