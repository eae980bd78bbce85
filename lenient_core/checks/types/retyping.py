"""Fixes that change a declared type, so that it suits a value."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.types.expressions import last_name
from lenient_core.guess.names.likeness import letters
from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.subtyping import as_super
from lenient_core.semantics.types import (
    NULL,
    VOID,
    ClassType,
    MethodSymbol,
    Type,
    VariableSymbol,
    erasure,
    is_known,
)
from lenient_core.syntax import ast


def receiver_of(subject: Subject, value: ast.Ast) -> ast.Ast | None:
    """The declaration of the variable that a value goes to, or of the method that returns it."""
    while isinstance(value.parent, ast.ParenthesizedExpression | ast.ConditionalExpression):
        if isinstance(value.parent, ast.ConditionalExpression) and value.parent.condition is value:
            return None
        value = value.parent
    match parent := value.parent:
        case ast.Declarator():
            return parent
        case ast.Assignment():
            return declaration_of(subject, parent.target)
        case ast.ReturnStatement():
            bodies = (ast.MethodDeclaration, ast.LambdaExpression)
            body = next((one for one in parent.ancestors() if isinstance(one, bodies)), None)
            return body if isinstance(body, ast.MethodDeclaration) else None
    return None


def declaration_of(subject: Subject, expression: ast.Ast) -> ast.Ast | None:
    """That of the variable or method which an expression names."""
    name = last_name(expression)
    symbol = subject.facts(name).symbol(name) if name else None
    if isinstance(symbol, VariableSymbol | MethodSymbol) and symbol.declaration:
        return symbol.declaration.name.parent
    return None


def retyped(
    subject: Subject, declaration: ast.Ast | None, type_: Type, way: str = "retype"
) -> Iterator[Suggestion]:
    """Nothing where the declaration is in another file, or shares its type with other variables."""
    if not isinstance(declaration, ast.Named) or type_ in (NULL, VOID) or not is_known(type_):
        return
    written = _written_type(declaration)
    if written and subject.is_here(declaration):
        name = declaration.name.value
        spelled, imports = subject.spell(_as_named(name, type_), written)
        is_method = isinstance(declaration, ast.MethodDeclaration)
        title = f"Make `{name}` return `{spelled}`" if is_method else f"Declare `{name}` as `{spelled}`"
        brackets = declaration.dimensions if isinstance(declaration, ast.Dimensioned) else []
        changes = [edits.replace(written, spelled), *(edits.replace(one, "") for one in brackets)]
        holder = written.parent or declaration
        evidence = {
            f"of a {holder.kind}": 1,
            "same class": erasure(subject.type_of(written)) == erasure(type_),
            "has callers elsewhere": _has_callers_elsewhere(subject, declaration),
        }
        yield Suggestion(title, changes, imports, is_lossless=True, way=way, evidence=evidence)


def retyped_source(subject: Subject, value: ast.Ast, type_: Type) -> Iterator[Suggestion]:
    """Gives the variable that a value comes from the type that its place wants."""
    if not isinstance(value, ast.MethodInvocation):
        declaration = declaration_of(subject, value)
        # A method that takes a `List<Integer>` and needs a `List<String>` may well be meant to convert it.
        may_convert = isinstance(declaration, ast.Parameter) and erasure(subject.type_of(value)) == erasure(
            type_
        )
        for one in retyped(subject, declaration, type_, "retype the source"):
            yield one._replace(is_doubtful=may_convert)


def _as_named(name: str, type_: Type) -> Type:
    """A variable `shape` that is given a `Circle` is meant to be a `Shape`."""
    ancestors = type_.symbol.ancestors if isinstance(type_, ClassType) else ()
    named = (one for one in ancestors if one.declaration and letters(one.simple_name) == letters(name))
    return next(filter(None, (as_super(type_, one) for one in named)), type_)


def _has_callers_elsewhere(subject: Subject, declaration: ast.Ast) -> bool:
    """A parameter's type is a promise to them."""
    method = declaration.parent if isinstance(declaration, ast.Parameter) else None
    if not isinstance(method, ast.MethodDeclaration) or "private" in method.modifiers:
        return False
    return bool(usage_of(subject.model).files_with(method.name.value))


def _written_type(declaration: ast.Ast) -> ast.Ast | None:
    parent = declaration.parent
    if isinstance(declaration, ast.MethodDeclaration):
        return declaration.result
    if isinstance(declaration, ast.Parameter):
        return declaration.type
    return parent.type if isinstance(parent, ast.Variables) and len(parent.declarators) == 1 else None
