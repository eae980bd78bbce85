"""Fixes that make a declaration in this text suit its call."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.types.expressions import last_name
from lenient_core.checks.types.retyping import retyped
from lenient_core.codegen import blocks
from lenient_core.codegen.imports import Import
from lenient_core.codegen.stubs import stand_in_statement
from lenient_core.semantics.members import Method
from lenient_core.semantics.types import NULL, VOID, Type, is_known
from lenient_core.syntax import ast


def _declaration(subject: Subject, method: Method) -> ast.MethodDeclaration | None:
    declared = method.symbol.declaration
    node = declared.node if declared else None
    return node if isinstance(node, ast.MethodDeclaration) and subject.is_here(node) else None


def retyped_parameter(subject: Subject, method: Method, at: int, type_: Type) -> Iterator[Suggestion]:
    if (node := _declaration(subject, method)) and not method.symbol.is_varargs and not node.is_compact:
        yield from retyped(subject, node.parameters[at], type_)


def removed(subject: Subject, method: Method, places: Sequence[int]) -> Iterator[Suggestion]:
    if (node := _declaration(subject, method)) and not node.is_compact:
        names = ", ".join(method.symbol.parameter_names[at] for at in places)
        yield Suggestion(
            f"Remove `{names}` from `{node.name.value}`",
            edits.without(node.parameters, places),
            way="fewer parameters",
        )


def added(
    subject: Subject, method: Method, call: ast.Call, given: Sequence[Type], places: Sequence[int]
) -> Iterator[Suggestion]:
    node = _declaration(subject, method)
    if node and not node.is_compact and (new := _parameters(subject, node, call, given, places)):
        texts, imports = new
        title = f"Add `{', '.join(texts.values())}` to `{node.name.value}`"
        yield Suggestion(title, edits.inserted(node, node.parameters, texts), imports, way="more parameters")


def _parameters(
    subject: Subject, node: ast.Ast, call: ast.Call, given: Sequence[Type], places: Sequence[int]
) -> tuple[dict[int, str], list[Import]] | None:
    """Those that would take some of the arguments, each named after its own."""
    texts, imports = {}, []
    for at in places:
        if given[at] in (NULL, VOID) or not is_known(given[at]):
            return None
        argument = call.arguments[at]
        name = None if isinstance(argument, ast.MethodInvocation) else last_name(argument)
        spelled, needed = subject.spell(given[at], node)
        texts[at] = f"{spelled} {name.value if name and not name.value.isupper() else f'value{at + 1}'}"
        imports += needed
    return texts, imports


def _class_here(subject: Subject, constructor: Method) -> ast.ClassDeclaration | None:
    declared = constructor.symbol.owner.declaration
    node = declared.node if declared and constructor.symbol.is_constructor else None
    return node if isinstance(node, ast.ClassDeclaration) and subject.is_here(node) else None


def constructor_with_result(subject: Subject, constructor: Method) -> Iterator[Suggestion]:
    """A result type makes a method of what was meant as a constructor."""
    if owner := _class_here(subject, constructor):
        for member in owner.members:
            if (
                isinstance(member, ast.MethodDeclaration)
                and member.result
                and member.name.value == owner.name.value
            ):
                title = f"Make `{owner.name.value}` a constructor: remove `{member.result.source}`"
                yield Suggestion(title, [edits.remove(subject.text, member.result)])


def new_constructor(
    subject: Subject, constructor: Method, call: ast.Call, given: Sequence[Type]
) -> Iterator[Suggestion]:
    owner = _class_here(subject, constructor)
    if (
        owner
        and owner.keyword == "class"
        and (new := _parameters(subject, owner, call, given, range(len(given))))
    ):
        header = f"{owner.name.value}({', '.join(new[0].values())})"
        body = stand_in_statement(header)
        edit = blocks.append(subject.text, owner, f"public {header} {{\n\t{body}\n}}")
        yield Suggestion(f"Add the constructor `{header}`", [edit], new[1], is_stand_in=True)
