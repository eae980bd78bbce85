"""Finds a file's variables with their uses and their written types, at an eighth of the cost of typing it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lenient_core.guess.profiles import written_label
from lenient_core.syntax import ast

_SCOPES = (
    ast.Block,
    ast.Loop,
    ast.TryStatement,
    ast.CatchClause,
    ast.LambdaExpression,
    ast.MethodDeclaration,
)


@dataclass(eq=False)
class Declared:
    """A variable or a method. `label` is "" where no type is written, and `span` is the declaration's."""

    kind: Literal["local", "parameter", "field", "method"]
    label: str
    span: range
    scope_end: int


@dataclass
class Names:
    """Those in one member of a class. `meanings` has the names of declarations too, and `uses` has not.

    `members` are those of other objects and classes.
    """

    classes: list[ast.Name] = field(default_factory=list)
    members: list[ast.Name] = field(default_factory=list)
    meanings: dict[ast.Name, Declared] = field(default_factory=dict)
    uses: dict[Declared, list[ast.Name]] = field(default_factory=dict)


class _Outer(NamedTuple):
    fields: dict[str, Declared]
    methods: dict[str, Declared]


def names_by_member(body: ast.Body, outer: _Outer | None = None) -> Iterator[Names]:
    """For each method and initializer of the classes in `body`. Inherited members are not seen."""
    outer = _Outer(dict(outer.fields), dict(outer.methods)) if outer else _Outer({}, {})
    members = body.members
    for member in members:
        if isinstance(member, ast.FieldDeclaration):
            outer.fields.update({one.name.value: _variable(one) for one in member.declarators})
        elif isinstance(member, ast.MethodDeclaration) and member.result:
            outer.methods[member.name.value] = _method(member)
    for member in members:
        if isinstance(member, ast.ClassDeclaration):
            yield from names_by_member(member, outer)
        elif isinstance(member, ast.MethodDeclaration | ast.Initializer) and member.body:
            yield _names_in(member, outer)


def _names_in(member: ast.Ast, outer: _Outer) -> Names:
    names, local = Names(), dict[str, Declared]()
    for name in member.descendants(ast.Name):
        parent, word, meant = name.parent, name.value, None
        if isinstance(parent, ast.Declarator | ast.Parameter) and parent.name is name:
            names.meanings[name] = local[word] = _variable(parent)
        elif isinstance(parent, ast.MethodDeclaration):
            names.meanings[name] = _method(parent)
        elif (whole := ast.expression_of(name)) is name:
            is_local = word in local and name.offset < local[word].scope_end
            meant = local[word] if is_local else outer.fields.get(word)
            if not meant and word[0].isupper() and not word.isupper():
                names.classes.append(name)
        elif (receiver := ast.receiver_of(whole)) is None or isinstance(receiver, ast.ThisExpression):
            meant = (outer.fields if isinstance(whole, ast.FieldAccess) else outer.methods).get(word)
        else:
            names.members.append(name)
        if meant:
            names.uses.setdefault(meant, []).append(name)
            if meant.kind != "method":
                names.meanings[name] = meant
    return names


def _method(node: ast.MethodDeclaration) -> Declared:
    return Declared("method", written_label(node.result) if node.result else "", range(0), 0)


def _variable(node: ast.Declarator | ast.Parameter) -> Declared:
    declaration = node if isinstance(node, ast.Parameter) else node.parent
    scope = next((one for one in node.ancestors() if isinstance(one, _SCOPES)), node)
    if not isinstance(declaration, ast.Parameter | ast.Variables):
        return Declared("parameter", "", range(0), scope.end)
    label = written_label(declaration.type)
    dims = len(node.dimensions) + (isinstance(node, ast.Parameter) and node.is_varargs)
    is_local = isinstance(declaration, ast.VariableDeclarationStatement)
    return Declared(
        "local" if is_local else "field" if isinstance(declaration, ast.FieldDeclaration) else "parameter",
        label + "[]" * dims if label not in ("", "var", "val") else "",
        range(declaration.offset, declaration.end),
        scope.end,
    )
