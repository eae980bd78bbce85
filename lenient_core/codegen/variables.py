"""Writes the declaration of a variable that is used already."""

from collections.abc import Sequence

from lenient_core.classpath.signatures import Signature
from lenient_core.codegen.placement import indent_at, insert_after, insert_before
from lenient_core.codegen.stubs import default_value
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def declaration(text: str, uses: Sequence[ast.Name], type_: Signature, spelled: str, value: str = "") -> Edit:
    """Declares a local variable before its first use, or a field where several methods use it.

    Unless that use assigns it, it starts as `value`, or else as the type's default.
    """
    first, name = uses[0], uses[0].value
    is_field = name.isupper() or _follows_this(uses)
    is_static = any(map(_is_in_static_member, uses))
    field = f"{name} = {value}" if value and value != default_value(type_) else name
    around_last = set(uses[-1].ancestors())
    inner: ast.Ast = first
    for outer in first.ancestors():
        if outer in around_last:
            if isinstance(outer, ast.Root) or (isinstance(outer, ast.Block) and not is_field):
                break
            if isinstance(outer, ast.Body) and (opener := _before_fields(outer)):
                line = _field(spelled, field, is_static=is_static or name.isupper())
                return insert_after(text, opener, line, indent_at(text, inner.start))
        inner = outer
    if isinstance(outer, ast.Root) and (
        is_field or isinstance(inner, ast.MethodDeclaration | ast.ClassDeclaration)
    ):
        return insert_before(text, inner, _field(spelled, field, is_static=is_static))
    assignment = inner.expression if isinstance(inner, ast.ExpressionStatement) else inner
    if isinstance(inner, ast.ForStatement) and len(inner.initializers) == 1 and uses[-1].end <= inner.end:
        assignment = inner.initializers[0]
    if (
        isinstance(assignment, ast.Assignment)
        and (assignment.target, assignment.operator) == (first, "=")
        and not any(use.start < assignment.end for use in uses[1:2])
    ):
        return Edit(first.start, first.start, f"{spelled} ")
    return insert_before(text, inner, f"{spelled} {name} = {value or default_value(type_)};")


def _before_fields(body: ast.Body) -> ast.Ast | None:
    is_enum = isinstance(body, ast.ClassDeclaration) and body.keyword == "enum"
    return (body.symbol(";") if is_enum else None) or body.symbol("{")


def _field(spelled: str, name: str, *, is_static: bool) -> str:
    return f"private static {spelled} {name};" if is_static else f"private {spelled} {name};"


def _follows_this(uses: Sequence[ast.Name]) -> bool:
    return any(isinstance(use.parent, ast.FieldAccess) and use.parent.name is use for use in uses)


def _is_in_static_member(use: ast.Name) -> bool:
    members = (one for one in use.ancestors() if not isinstance(one, ast.ClassDeclaration))
    return any(isinstance(one, ast.Modified) and "static" in one.modifiers for one in members)
