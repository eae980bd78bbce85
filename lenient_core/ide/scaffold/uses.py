"""What the code around an expression says of its type."""

from collections.abc import Iterator

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import BOOLEAN, INT, OBJECT, STRING
from lenient_core.ide.scaffold.draft import Draft, class_name_for
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import VOID
from lenient_core.syntax import ast

_LOGICAL = ("&&", "||", "!")


def expression_of(name: ast.Name) -> ast.Ast:
    """The access or call that a name ends, or else the name itself."""
    parent = name.parent
    is_member = isinstance(
        parent, ast.QualifiedName | ast.FieldAccess | ast.MethodInvocation | ast.MethodReference
    )
    return parent if parent and is_member and getattr(parent, "name", None) is name else name


def receiver_of(name: ast.Name) -> ast.Ast | None:
    whole = expression_of(name)
    if isinstance(whole, ast.QualifiedName):
        return whole.qualifier
    return whole.receiver if isinstance(whole, ast.Access) and not whole.is_super else None


def member_used_on(node: ast.Ast) -> ast.Name | None:
    """The name after the `.` or `::` that follows an expression."""
    parent = node.parent
    if isinstance(parent, ast.QualifiedName | ast.FieldAccess | ast.MethodInvocation | ast.MethodReference):
        return parent.name if parent.name and receiver_of(parent.name) is node else None
    return None


def assigned_value(node: ast.Ast) -> ast.Ast | None:
    parent = node.parent
    is_target = isinstance(parent, ast.Assignment) and parent.target is node and parent.operator == "="
    return parent.expression if is_target and isinstance(parent, ast.Assignment) else None


def is_written(node: ast.Ast) -> bool:
    parent = node.parent
    if isinstance(parent, ast.UnaryExpression):
        return parent.operator in ("++", "--")
    return isinstance(parent, ast.Assignment) and parent.target is node


def plain(type_: signatures.Signature) -> signatures.Signature:
    """A type that a declaration can have."""
    return type_.bound() if type_.name.startswith("?") else type_


def wanted_types(draft: Draft, node: ast.Ast) -> list[signatures.Signature]:
    """The types that would suit an expression at its place, likeliest first."""
    found = (plain(one) for one in _wanted(draft, node) if one)
    return [one for one in dict.fromkeys(found) if one not in (OBJECT, signatures.VOID)]


def _wanted(draft: Draft, node: ast.Ast) -> Iterator[signatures.Signature | None]:
    parent = node.parent
    if isinstance(node, ast.MethodReference):
        function = draft.facts.functions.get(node)
        yield signature_of(function.result) if function else None
        return
    if expected := draft.facts.expected.get(node):
        yield signature_of(expected)
    match parent:
        case ast.ParenthesizedExpression():
            yield from _wanted(draft, parent)
        case ast.ConditionalExpression() if node is not parent.condition:
            yield draft.signature(parent.otherwise if node is parent.then else parent.then)
            yield from _wanted(draft, parent)
        case ast.Assignment():
            yield draft.signature(parent.expression if node is parent.target else parent.target)
            yield INT if parent.operator != "=" else None
        case ast.UnaryExpression():
            yield BOOLEAN if parent.operator in _LOGICAL else INT
        case ast.InfixExpression():
            yield from _as_operand(draft, node, parent)
        case ast.ArrayAccess() if node is parent.array:
            yield from (element.array() for element in wanted_types(draft, parent))
            yield _element_stand_in(node, parent).array()
        case ast.EnhancedForStatement() if element := draft.signature(parent.variable.type):
            yield element.array() if element.is_primitive else None
            yield signatures.Signature("java.util.List", (element.boxed(),))
        case ast.EnhancedForStatement():
            yield signatures.Signature(
                "java.util.List", (signatures.Signature(class_name_for(parent.variable.name.value)),)
            )
        case ast.Switch() if node is parent.selector:
            labels = [label for case in parent.cases for label in case.labels]
            yield from (draft.signature(label) for label in labels if not isinstance(label, ast.Pattern))
            yield None if any(isinstance(label, ast.Pattern) for label in labels) else INT
        case ast.ThrowStatement():
            yield signatures.Signature("java.lang.RuntimeException")
        case ast.Call() if node in parent.arguments and (call := draft.facts.calls.get(parent)):
            at, count = parent.arguments.index(node), len(parent.arguments)
            overloads = [one for one in call.methods or call.candidates if one.symbol.takes(count)]
            types = [
                signature_of(one.erased_parameters()[min(at, len(one.parameters) - 1)]) for one in overloads
            ]
            yield from (
                sorted(filter(None, types), key=lambda one: one not in (STRING, INT))
                if OBJECT not in types
                else ()
            )
        case ast.QualifiedName() | ast.FieldAccess() if parent.name.value == "length":
            yield INT.array()


def _as_operand(
    draft: Draft, node: ast.Ast, parent: ast.InfixExpression
) -> Iterator[signatures.Signature | None]:
    others = [draft.signature(one) for one in parent.operands if one is not node]
    if parent.operator in _LOGICAL:
        yield BOOLEAN
    elif parent.operator in ("==", "!="):
        yield from others
    elif STRING not in others:
        yield from (other.unboxed() for other in others if other and other.unboxed().is_primitive)
        yield from _wanted(draft, parent) if parent.operator in "+-*/%" else ()
        yield INT


def _element_stand_in(array: ast.Ast, element: ast.Ast) -> signatures.Signature:
    if member_used_on(element):
        return signatures.Signature(class_name_for(array.tokens()[-1].value, is_element=True))
    return INT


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
            if one.value == own and expression_of(one) is one
        ]
        members = {member.value for use in uses if (member := member_used_on(use))}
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
