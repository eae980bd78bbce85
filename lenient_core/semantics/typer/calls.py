"""Method calls (JLS 15.12)."""

from dataclasses import replace

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible, is_protected_from
from lenient_core.semantics.facts import Facts, Reference, Status
from lenient_core.semantics.lombok.statements import may_redirect
from lenient_core.semantics.lookup import FoundMethods, find_callable
from lenient_core.semantics.members import Method, find_methods
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import is_complete
from lenient_core.semantics.type_names import read_type
from lenient_core.semantics.typer.application import CallSite, apply
from lenient_core.semantics.typer.core import Operand, Typer, expression_rule
from lenient_core.semantics.typer.names import Receiver, assumed_result, receiver_of
from lenient_core.semantics.types import (
    UNKNOWN,
    VOID,
    ArrayType,
    Classes,
    MethodSymbol,
    Type,
    Wildcard,
    erasure,
    is_object,
    upper_bound,
)
from lenient_core.syntax import ast


def methods_of(receiver: Type, name: str, table: Classes) -> list[Method]:
    """With the two results that the language itself refines: `getClass()`, and an array's `clone()`."""
    is_array = isinstance(upper_bound(receiver), ArrayType)
    found = find_methods(table.object if is_array else receiver, name)
    if name == "getClass":
        result = table.type("java.lang.Class", Wildcard(erasure(receiver)))
        return [one if one.parameters else replace(one, result=result) for one in found]
    if name == "clone" and is_array:
        return [
            replace(one, symbol=replace(one.symbol, access="public"), result=receiver, throws=())
            for one in found
        ]
    return found


@expression_rule(ast.MethodInvocation)
def _method_invocation(typer: Typer, node: ast.MethodInvocation, scope: Scope) -> Operand:
    name, receiver = node.name, None
    if node.receiver or node.is_super:
        receiver, is_type_name = receiver_of(typer, node, scope)
        methods = methods_of(receiver, name.value, typer.table)
        complete = is_complete(receiver)
        status: Status = "found" if methods else "missing" if complete else "open"
        found = FoundMethods(status, methods, None, not is_type_name, complete)
    else:
        found = _unqualified(typer, name, scope)
    if name.is_invented or may_redirect(node, scope, lambda one: read_type(one, scope, Facts())):
        found = FoundMethods("open", [], is_complete=False)
    if found.status == "missing":
        unknown = problems.UnknownMember(name, "method", receiver, scope) if receiver else None
        typer.report(unknown or problems.UnknownName(name, "method", scope))

    def finish(result: Type, method: Method | None) -> None:
        if result == UNKNOWN:
            result = assumed_result(name, scope)
        elif method and _is_signature_polymorphic(method):
            result = _wanted_result(typer, node) or result
        typer.facts.types[node] = result
        symbol = method.symbol if method else None
        typer.facts.references[name] = Reference("method", found.status, symbol, result, scope, receiver)
        if symbol and not symbol.is_static and not found.has_instance and found.is_complete:
            typer.report(problems.StaticContext(name, symbol, scope))
        elif symbol and receiver and found.is_complete:
            _check_receiver(typer, node, symbol, Receiver(receiver, not found.has_instance), scope)

    return apply(typer, CallSite(node, scope, found.methods, found.is_complete, finish))


def _check_receiver(
    typer: Typer, node: ast.MethodInvocation, method: MethodSymbol, receiver: Receiver, scope: Scope
) -> None:
    if node.is_super:
        if method.is_abstract:
            typer.breaks(Rule.ABSTRACT_THROUGH_SUPER, node.name, method, method.owner)
    elif method.is_static and method.owner.is_interface and not receiver.is_type_name:
        typer.breaks(Rule.STATIC_OF_INTERFACE, node.name, method, method.owner)
    elif is_protected_from(method, receiver.type, scope) and is_accessible(method, scope):
        typer.report(problems.Inaccessible(node.name, method))


def _is_signature_polymorphic(method: Method) -> bool:
    symbol = method.symbol
    is_handle = symbol.owner.name in ("java.lang.invoke.MethodHandle", "java.lang.invoke.VarHandle")
    return (
        is_handle and symbol.is_varargs and is_object(symbol.result) and symbol.name != "invokeWithArguments"
    )


def _wanted_result(typer: Typer, node: ast.MethodInvocation) -> Type | None:
    """Such a method returns what its call is cast to (JLS 15.12.3)."""
    if isinstance(node.parent, ast.CastExpression):
        return typer.facts.types.get(node.parent.type)
    return VOID if isinstance(node.parent, ast.ExpressionStatement) else None


def _unqualified(typer: Typer, name: ast.Name, scope: Scope) -> FoundMethods:
    found = find_callable(name.value, scope)
    if found.receiver and name.value == "getClass":
        return found._replace(methods=methods_of(found.receiver, name.value, typer.table))
    if not found.methods and (container := scope.file.assumed.statics.get(name.value)):
        return found._replace(methods=find_methods(typer.table.type(container), name.value))
    return found
