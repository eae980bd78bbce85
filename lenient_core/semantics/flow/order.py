"""Fields that are read before their declarations, and objects before their `super(…)` (JLS 8.3.3, 8.8.7)."""

from collections.abc import Iterator

from lenient_core.semantics import problems
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.lombok.statements import moves_initializer
from lenient_core.semantics.members import is_inherited
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, VariableSymbol
from lenient_core.syntax import ast


def order_problems(facts: Facts) -> Iterator[problems.Problem]:
    for node, scope in facts.scopes.items():
        if isinstance(node, ast.Initializer):
            yield from _forward_references(node.body, node, facts)
        elif isinstance(node, ast.FieldDeclaration) and not moves_initializer(node, scope.file):
            for value in filter(None, (one.initializer for one in node.declarators)):
                yield from _forward_references(value, node, facts)
        elif isinstance(node, ast.ConstructorInvocation) and scope.owner:
            yield from _prologue(node, scope.owner, facts)


def _own_parts(node: ast.Ast) -> Iterator[ast.Ast]:
    """Without the classes that are declared in it."""
    stack = [node]
    while stack:
        if not isinstance(one := stack.pop(), ast.Body):
            yield one
            stack += reversed(one.parts) if one.node.children else ()


def _is_assigned(node: ast.Ast) -> bool:
    while isinstance(node.parent, ast.ParenthesizedExpression):
        node = node.parent
    return isinstance(write := node.parent, ast.Assignment) and write.target is node and write.operator == "="


def _member_meant(node: ast.Ast, facts: Facts) -> VariableSymbol | MethodSymbol | None:
    """The field or method that a name stands for, if nothing stands before it."""
    reference = facts.references.get(node) if isinstance(node, ast.Name) else None
    if reference is None or reference.receiver or reference.status != "found":
        return None
    symbol = reference.symbol
    return symbol if isinstance(symbol, VariableSymbol | MethodSymbol) and symbol.owner else None


def _forward_references(code: ast.Ast, member: ast.Modified, facts: Facts) -> Iterator[problems.Problem]:
    owner = facts.scopes[member].owner
    is_static = "static" in member.modifiers or (owner is not None and owner.is_interface)
    for node in _own_parts(code):
        field = _member_meant(node, facts)
        if isinstance(field, VariableSymbol) and field.declaration and field.owner is owner:
            is_early = node.offset < field.declaration.node.end and field.is_static == is_static
            if is_early and not _is_assigned(node):
                yield problems.ForwardReference(node, field)


def _prologue(
    call: ast.ConstructorInvocation, owner: ClassSymbol, facts: Facts
) -> Iterator[problems.Problem]:
    body, method = call.parent, call.enclosing(ast.MethodDeclaration)
    if not isinstance(body, ast.Block) or method is None or method.body is not body or method.result:
        yield problems.MisplacedConstructorCall(call)
        return
    earlier = body.statements[: body.statements.index(call)]
    if any(isinstance(one, ast.ConstructorInvocation) for one in earlier):
        yield problems.MisplacedConstructorCall(call)
        return
    for node in (node for statement in (*earlier, call) for node in _own_parts(statement)):
        member = _member_meant(node, facts)
        if member and member.owner and not member.is_static and not _is_assigned(node):
            is_own = member.owner in owner.ancestors and is_inherited(member, member.owner, owner)
            if is_own and isinstance(node, ast.Name) and not _names_a_constructor(member):
                yield problems.UsedBeforeSuper(node, call)
        elif isinstance(node, ast.ThisExpression) and not node.qualifier and not _sets_own_field(node, owner):
            yield problems.UsedBeforeSuper(node, call)


def _names_a_constructor(member: VariableSymbol | MethodSymbol) -> bool:
    return isinstance(member, MethodSymbol) and member.is_constructor


def _sets_own_field(this: ast.ThisExpression, owner: ClassSymbol) -> bool:
    access = this.parent
    while isinstance(access, ast.ParenthesizedExpression):
        access = access.parent
    return (
        isinstance(access, ast.FieldAccess)
        and _is_assigned(access)
        and owner.field(access.name.value) is not None
    )
