"""A record's components, accessors and constructors (JLS 8.10)."""

from collections.abc import Iterator, Mapping, Sequence

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.classes.inheritance import OPENNESS
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.problems import BrokenRule
from lenient_core.semantics.subtyping import is_same
from lenient_core.semantics.types import MethodSymbol, erasure, is_known
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

METHODS_OF_OBJECT = words("clone finalize getClass hashCode notify notifyAll toString wait")


def component_problems(symbol: SourceClass) -> Iterator[BrokenRule]:
    for component in symbol.component_nodes:
        if component.name.value in METHODS_OF_OBJECT:
            yield BrokenRule(component.name, Rule.COMPONENT_NAME, (component.name,))


def member_problems(node: ast.MethodDeclaration, method: MethodSymbol, facts: Facts) -> Iterator[BrokenRule]:
    """For a method or a constructor of a record."""
    components = method.owner.components
    if method.is_constructor:
        yield from _constructor(node, method, facts)
    elif not method.parameters and (
        own := next((one for one in components if one.name == method.name), None)
    ):
        if method.access != "public":
            yield BrokenRule(node.name, Rule.ACCESSOR_NOT_PUBLIC, (method,))
        elif (
            method.is_static
            or method.throws
            or method.type_parameters
            or is_same(method.result, own.type) is NO
        ):
            yield BrokenRule(node.name, Rule.ACCESSOR_FORM, (method, own.type))


def _constructor(node: ast.MethodDeclaration, method: MethodSymbol, facts: Facts) -> Iterator[BrokenRule]:
    owner, statements = method.owner, node.body.statements if node.body else []
    calls = [one for one in statements if isinstance(one, ast.ConstructorInvocation)]
    given, wanted = [*map(erasure, method.parameters)], [erasure(one.type) for one in owner.components]
    if given != wanted:
        is_sure = all(map(is_known, (*given, *wanted))) and node.body and not node.is_repaired
        if is_sure and all(one.is_super for one in calls):
            yield BrokenRule(node.name, Rule.MUST_DELEGATE)
        return
    if OPENNESS.index(method.access) < OPENNESS.index(owner.access):
        yield BrokenRule(node.name, Rule.CANONICAL_ACCESS, (owner,))
    for parameter, type_, component in zip(
        node.parameters, method.parameters, owner.components, strict=False
    ):
        is_renamed = isinstance(parameter, ast.Parameter) and parameter.name.value != component.name
        if is_renamed or (not method.type_parameters and is_same(type_, component.type) is NO):
            yield BrokenRule(parameter, Rule.CANONICAL_PARAMETER, (component,))
            break
    returns = [
        one
        for one in (facts.scopes if node.is_compact else ())
        if isinstance(one, ast.ReturnStatement)
        and next(filter(facts.bodies.__contains__, one.ancestors())) is node
    ]
    forbidden: dict[str, Sequence[ast.Ast]] = {
        "`throws`": node.throws,
        "type parameters": node.type_parameters,
        "a `return`": returns,
        "a call of another constructor": calls,
    }
    yield from present(Rule.CANONICAL_FORM, forbidden)


def present(rule: Rule, forbidden: Mapping[str, Sequence[ast.Ast]]) -> list[BrokenRule]:
    """The first of the parts that a declaration must not have, which are given by what they are."""
    return [BrokenRule(parts[0], rule, (what,)) for what, parts in forbidden.items() if parts][:1]
