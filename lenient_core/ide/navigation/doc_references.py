"""The names in doc comments that stand for something: those after `@link`, `@see`, `@throws` and `@param`."""

import re
from collections.abc import Iterator

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics.binder import declared_in
from lenient_core.semantics.display import display
from lenient_core.semantics.imports import locate
from lenient_core.semantics.lookup import find_type, find_variable
from lenient_core.semantics.members import find_field, find_member_class, find_methods
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import ClassScope, Scope
from lenient_core.semantics.types import ClassSymbol, ClassType, MethodSymbol, Symbol, TypeVariable, erasure
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT

_TARGET = r"(?P<owner>[\w$.]*)(?:#(?P<member>[\w$]+)(?:\((?P<parameters>[^()]*)\))?)?"
_TAG = r"(?:\{@(?:link|linkplain|value)|@(?:see|throws|exception))(?:\s|(?<=\s)\*)+"
_LINK, _MARKDOWN_LINK = re.compile(_TAG + _TARGET), re.compile(rf"(?:{_TAG}|\[){_TARGET}")
_PARAMETER = re.compile(r"@param\s+(?P<is_type><)?(?P<name>[\w$]+)")
_DOTTED = re.compile(r"[\w$]+(?:\.[\w$]+)*")


def documented_names(token: ast.Ast, model: Model) -> Iterator[tuple[int, int, Symbol]]:
    """Each such name in the comments before a token, with its place."""
    scope = _scope_of_declaration(token, model)
    for comment in COMMENT.finditer(token.node.trivia) if scope else ():
        if scope and comment[0].startswith(("/**", "///")):
            for start, name, symbol in _names(comment[0], scope):
                at = token.offset + comment.start() + start
                yield at, at + len(name), symbol


def _scope_of_declaration(token: ast.Ast, model: Model) -> Scope | None:
    """The scope inside the declaration that begins with the token."""
    for node in token.ancestors():
        if node.offset != token.offset:
            break
        facts = model.facts_around(node)
        if isinstance(node, ast.ClassDeclaration) and (symbol := declared_in(facts).get(node)):
            return symbol.scope
        if isinstance(node, ast.MethodDeclaration) and node in facts.bodies:
            return facts.bodies[node]
        if isinstance(node, ast.FieldDeclaration | ast.EnumConstantDeclaration):
            return facts.scopes.get(node)
    return model.file.scope if token.enclosing(ast.Body) is model.root else None


def _names(comment: str, scope: Scope) -> Iterator[tuple[int, str, Symbol]]:
    for tag in _PARAMETER.finditer(comment):
        if tag["is_type"]:
            if isinstance(variable := find_type(tag["name"], scope).type, TypeVariable):
                yield tag.start("name"), tag["name"], variable
        elif field := find_variable(tag["name"], scope).field:
            is_component = scope.member is None and scope.owner and field.symbol in scope.owner.components
            if field.symbol.kind == "parameter" or is_component:
                yield tag.start("name"), tag["name"], field.symbol
    for link in (_MARKDOWN_LINK if comment.startswith("///") else _LINK).finditer(comment):
        classes = list(_classes(link["owner"], link.start("owner"), scope))
        yield from classes
        for written in _DOTTED.finditer(link["parameters"] or ""):
            yield from _classes(written[0], link.start("parameters") + written.start(), scope)
        if link["owner"]:
            owners = [one for at, name, one in classes if at + len(name) == link.end("owner")]
        else:
            owners = [one.symbol for one in scope.chain() if isinstance(one, ClassScope)]
        members = (_member(owner, link["member"], link["parameters"]) for owner in owners if link["member"])
        if member := next(filter(None, members), None):
            yield link.start("member"), link["member"], member


def _classes(dotted: str, start: int, scope: Scope) -> Iterator[tuple[int, str, ClassSymbol]]:
    segments = dotted.split(".")
    first = find_type(segments[0], scope).type if dotted else None
    found = first.symbol if isinstance(first, ClassType) else None
    for at, name in enumerate(segments):
        if at and found:
            found = find_member_class(found, name)
        elif at and isinstance(located := locate(scope.file.table, segments[: at + 1]), ClassSymbol):
            found = located
        if found:
            yield start, name, found
        start += len(name) + 1


def _member(owner: ClassSymbol, name: str, parameters: str | None) -> Symbol | None:
    if parameters is None and (field := find_field(owner.type, name)):
        return field.symbol
    methods = [
        one.symbol for one in find_methods(owner.type, CONSTRUCTOR if name == owner.simple_name else name)
    ]
    if parameters is None:
        return next(iter(methods), None)
    written = [_shape(one) for one in parameters.replace("*", " ").split(",") if one.strip()]
    return next((one for one in methods if _takes(one, written)), None)


def _shape(written: str) -> str:
    """`int[]` for `int... sizes`, and `Entry` for `Map.Entry`."""
    name = _DOTTED.search(written)
    return (name[0].rpartition(".")[2] if name else "") + "[]" * (written.count("[") + written.count("..."))


def _takes(method: MethodSymbol, written: list[str]) -> bool:
    """A type variable may be written as itself, or as its bound."""
    return len(written) == len(method.parameters) and all(
        shape in (_shape(display(erasure(one))), _shape(display(one)))
        for shape, one in zip(written, method.parameters, strict=True)
    )
