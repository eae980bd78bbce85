"""What may be a supertype or a bound, and what a class may inherit twice (JLS 4.4, 8.1.2 to 8.1.5)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.classes.clashes import inherited_clashes
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.problems import BrokenRule, Problem
from lenient_core.semantics.subtyping import as_super, inherits, is_same
from lenient_core.semantics.types import (
    UNKNOWN,
    ArrayType,
    ClassSymbol,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    Wildcard,
    is_object,
)
from lenient_core.syntax import ast

_KEYWORDS = {"java.lang.Enum": "`enum`", "java.lang.Record": "`record`"}


def is_cyclic(symbol: ClassSymbol) -> bool:
    """A class also depends on the classes around its supertypes."""
    reached = [one.symbol for one in symbol.supertypes if isinstance(one, ClassType)]
    for one in reached:
        if one.declaration:
            is_member = isinstance(one.declaration.node.parent, ast.ClassDeclaration)
            parents = [it.symbol for it in one.supertypes if isinstance(it, ClassType)]
            reached += [it for it in (*parents, one.outer if is_member else None) if it and it not in reached]
    return symbol in reached


def supertype_problems(symbol: SourceClass, facts: Facts) -> Iterator[Problem]:
    node = symbol.node
    if not isinstance(node, ast.ClassDeclaration) or not (written := [*node.extends, *node.implements]):
        return
    if is_cyclic(symbol):
        yield BrokenRule(node.name, Rule.CYCLIC_CLASS, (symbol,))
        return
    for one in written:
        parent = facts.types.get(one, UNKNOWN)
        if isinstance(parent, TypeVariable | ArrayType | Primitive):
            yield BrokenRule(one, Rule.NOT_A_CLASS, (parent,))
        elif isinstance(parent, ClassType) and Wildcard in map(type, parent.arguments):
            yield BrokenRule(one, Rule.WILDCARD_NOT_ALLOWED)
        elif isinstance(parent, ClassType) and parent.symbol.name in _KEYWORDS:
            yield BrokenRule(one, Rule.RESERVED_SUPERTYPE, (parent.symbol, _KEYWORDS[parent.symbol.name]))
    if (symbol.type.arguments or symbol.type.outer) and inherits(symbol.type, "java.lang.Throwable") is YES:
        yield BrokenRule(written[0], Rule.GENERIC_EXCEPTION)
    yield from [*_twice(written, facts)] or inherited_clashes(node.name, _classes(symbol.supertypes), symbol)


def _classes(types: Sequence[Type]) -> list[ClassType]:
    return [one for one in types if isinstance(one, ClassType) and not is_object(one)]


def _twice(written: Sequence[ast.Ast], facts: Facts) -> Iterator[BrokenRule]:
    for first, second in combinations(written, 2):
        one, other = facts.types.get(first), facts.types.get(second)
        if not isinstance(one, ClassType) or not isinstance(other, ClassType):
            continue
        if one.symbol is other.symbol:
            yield BrokenRule(second, Rule.REPEATED_TYPE, (other.symbol,))
            return
        for symbol in (
            it for it in one.symbol.ancestors if it in other.symbol.ancestors and it.type_parameters
        ):
            a, b = as_super(one, symbol), as_super(other, symbol)
            is_plain = a and b and Wildcard not in map(type, (*a.arguments, *b.arguments))
            if a and b and is_plain and not a.is_raw and not b.is_raw and is_same(a, b) is NO:
                yield BrokenRule(second, Rule.TWO_PARAMETERIZATIONS, (a, b))
                return


def type_parameter_problems(node: ast.Generic, facts: Facts) -> Iterator[Problem]:
    parameters, names = node.type_parameters, dict[str, ast.TypeParameter]()
    for parameter in parameters:
        if names.setdefault(parameter.name.value, parameter) is not parameter:
            yield problems.DeclaredTwice(parameter.name, names[parameter.name.value].name)
    for parameter in (one for one in parameters if one.bounds):
        if _leads_back(parameter, names):
            yield BrokenRule(parameter.name, Rule.CYCLIC_BOUND, (parameter.name,))
            return
        written = parameter.bounds
        bounds = [facts.types.get(one, UNKNOWN) for one in written]
        for at, (one, bound) in enumerate(zip(written, bounds, strict=True)):
            if isinstance(bound, ArrayType | Primitive) or (at and isinstance(bound, TypeVariable)):
                yield BrokenRule(one, Rule.NOT_A_CLASS, (bound,))
                break
            if at and isinstance(bounds[0], TypeVariable):
                yield BrokenRule(one, Rule.BOUND_AFTER_VARIABLE, (bounds[0],))
            elif at and isinstance(bound, ClassType) and not bound.symbol.is_interface:
                yield BrokenRule(one, Rule.CLASS_AS_LATER_BOUND, (bound,))
        yield from [*_twice(written, facts)] or inherited_clashes(parameter.name, _classes(bounds), None)


def _leads_back(start: ast.TypeParameter, by_name: dict[str, ast.TypeParameter]) -> bool:
    reached: ast.TypeParameter | None = start
    for _ in by_name:
        bound = reached.bounds[0] if reached and reached.bounds else None
        reached = by_name.get(bound.name.dotted) if isinstance(bound, ast.SimpleType) else None
        if reached is start:
            return True
    return False
