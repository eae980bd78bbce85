"""The types that uses call for, where the class or the interface may be one to invent."""

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import INT, OBJECT
from lenient_core.guess import places
from lenient_core.guess.places import Purpose, place_of
from lenient_core.ide.scaffold.draft import Draft, class_name_for
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import VOID
from lenient_core.syntax import ast


def receiver_before(name: ast.Name) -> ast.Ast | None:
    """What stands before a member's name, unless that is `super`."""
    whole = ast.expression_of(name)
    return None if isinstance(whole, ast.Access) and whole.is_super else ast.receiver_of(whole)


def wanted_types(draft: Draft, node: ast.Ast) -> list[signatures.Signature]:
    """Those that its place wants, and then an array or a list of a class that is yet to be written."""
    found, place = places.wanted_types(draft.facts, node), place_of(node)
    if place.purpose is Purpose.INDEXED and place_of(place.parent).member:
        found.append(signatures.Signature(class_name_for(node.tokens()[-1].value, is_element=True)).array())
    elif place.purpose is Purpose.ITERATED and place.name and not found:
        element = signatures.Signature(class_name_for(place.name.value))
        found.append(signatures.Signature("java.util.List", (element,)))
    return found


def shape_of(
    draft: Draft, node: ast.LambdaExpression | ast.MethodReference
) -> tuple[list[signatures.Signature], bool]:
    """A function's parameters, and whether it gives a value."""
    if isinstance(node, ast.MethodReference):
        return _referred_shape(draft, node)
    return _parameter_types(draft, node), gives_a_value(draft, node)


def function_type(draft: Draft, node: ast.LambdaExpression | ast.MethodReference) -> signatures.Signature:
    """The interface of `java.util.function` that a lambda or method reference fits, or else a stub."""
    parameters, has_result = shape_of(draft, node)
    is_typed = isinstance(node, ast.LambdaExpression) and any(
        isinstance(one, ast.Parameter) and isinstance(one.type, ast.PrimitiveType) for one in node.parameters
    )
    if is_typed or len(parameters) > 2:
        return signatures.Signature("Callback")
    names = ("Supplier", "Function", "BiFunction") if has_result else ("", "Consumer", "BiConsumer")
    if not (name := names[len(parameters)]):
        return signatures.Signature("java.lang.Runnable")
    arguments = [one.boxed() for one in parameters] + ([OBJECT] if has_result else [])
    return signatures.Signature(f"java.util.function.{name}", tuple(arguments))


def gives_a_value(draft: Draft, function: ast.LambdaExpression) -> bool:
    body = function.body
    if isinstance(body, ast.Block):
        returns = (one for one in body.descendants(ast.ReturnStatement) if one.expression)
        return any(one.enclosing(ast.LambdaExpression) is function for one in returns)
    if isinstance(body, ast.MethodInvocation):
        return draft.type_of(body) is not VOID and draft.signature(body) is not None
    return True


def _parameter_types(draft: Draft, function: ast.LambdaExpression) -> list[signatures.Signature]:
    """As they are written, or else as the body uses them."""
    types = []
    for parameter in function.parameters:
        if isinstance(parameter, ast.Parameter) and (written := draft.signature(parameter.type)):
            types.append(written)
            continue
        own = parameter.name.value if isinstance(parameter, ast.Named) else ""
        uses = [
            one
            for one in function.body.descendants(ast.Name)
            if one.value == own and ast.expression_of(one) is one
        ]
        members = {member.value for use in uses if (member := place_of(use).member)}
        wanted = [one for use in uses for one in wanted_types(draft, use)]
        if members:
            wanted = [*types_with_members(draft, members), signatures.Signature(class_name_for(own))]
        types.append(next(iter(wanted), OBJECT))
    return types


def _referred_shape(draft: Draft, node: ast.MethodReference) -> tuple[list[signatures.Signature], bool]:
    call, receiver = draft.facts.calls.get(node), node.receiver
    owner = draft.signature(receiver) if receiver else None
    if isinstance(receiver, ast.ArrayTypeNode):
        return [INT], True
    method = min(call.candidates, key=lambda one: len(one.parameters)) if call and call.candidates else None
    parameters = [signature_of(one) or OBJECT for one in method.erased_parameters()] if method else []
    if owner and node.name and names_a_type(draft, receiver) and not (method and method.symbol.is_static):
        parameters.insert(0, owner)
    return parameters, not method or method.result is not VOID


def names_a_type(draft: Draft, node: ast.Ast | None) -> bool:
    if isinstance(node, ast.AnyName):
        reference = draft.facts.references.get(node.names[-1])
        return reference is not None and reference.role == "type"
    return isinstance(node, ast.TypeNode)


def types_with_members(draft: Draft, members: set[str]) -> list[signatures.Signature]:
    """The JDK's classes on which all these are commonly used, the commonest first."""
    rows = [draft.table.index.counts("member", member) for member in sorted(members)]
    shared = [name for name in rows[0] if name.startswith("java") and all(name in row for row in rows)]
    # A getter such as `getName` is more often the author's own than any one class's.
    return [
        signatures.Signature(name) for name in shared if any(2 * row[name] > row.get("", 0) for row in rows)
    ]
