"""`new` on an abstract class, an interface or an enum."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.not_implemented import stubs
from lenient_core.checks.classes.subclasses import concrete_classes
from lenient_core.codegen.blocks import laid_out
from lenient_core.codegen.placement import indent_at
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.semantics.members import abstract_methods
from lenient_core.semantics.problems import NotInstantiable
from lenient_core.semantics.types import ClassType
from lenient_core.syntax import ast

_MOST_CLASSES = 4
_MOST_STUBS = 5


@check(NotInstantiable)
def not_instantiable(subject: Subject, problem: NotInstantiable) -> Finding:
    symbol, name = problem.symbol, problem.symbol.simple_name
    if symbol.kind == "enum":
        message = f"`{name}` is an enum, so `new` cannot make one; use one of its constants"
    elif symbol.is_interface:
        message = f"`{name}` is an interface, so `new` cannot make one; use a class that implements it"
    else:
        message = f"`{name}` is abstract, so `new` cannot make one; use a class that extends it"
    return Finding(Code.NOT_INSTANTIABLE, message, _suggestions(subject, problem))


def _suggestions(subject: Subject, problem: NotInstantiable) -> Iterator[Suggestion]:
    symbol, written, creation = problem.symbol, problem.node, problem.node.parent
    assert creation
    if symbol.kind == "enum":
        for constant in symbol.enum_constants()[:_MOST_CLASSES]:
            value = f"{written.source}.{constant.name}"
            yield Suggestion(f"Use `{value}`", [edits.replace(creation, value)], last_resort=True)
        return
    plain = written.type if isinstance(written, ast.ParameterizedType) else written
    hints = (
        stems(creation.parent.name.value) if isinstance(creation.parent, ast.Declarator) else frozenset[str]()
    )
    heirs = sorted(concrete_classes(subject, symbol), key=lambda one: -overlap(one.simple_name, hints))
    for heir in heirs[:_MOST_CLASSES]:
        name, imports = subject.spell(ClassType(heir), written)
        replaced = plain if heir.type_parameters else written
        yield Suggestion(
            f"Change `{plain.source}` to `{name}`",
            [edits.replace(replaced, name)],
            imports,
            way="a subclass",
            evidence={"usual": bool(heir.library), "named so": overlap(heir.simple_name, hints)},
        )
    node = symbol.declaration.node if symbol.declaration else None
    if (
        isinstance(node, ast.Modified)
        and subject.is_here(node)
        and (word := edits.modifier_token(node, "abstract"))
    ):
        yield Suggestion(
            f"Remove `abstract` from `{symbol.simple_name}`",
            [edits.remove(subject.text, word)],
            last_resort=True,
        )
    created = subject.type_of(written)
    if isinstance(created, ClassType) and len(methods := abstract_methods(created)) <= _MOST_STUBS:
        code, imports = stubs(methods, subject.scope(written))
        lines = "".join(f"\n\t{line}" if line else "\n" for line in code.splitlines())
        body = laid_out(subject.text, creation, f" {{{lines}\n}}", indent_at(subject.text, creation.start))
        yield Suggestion("Implement it here", [edits.after(creation, body)], imports, is_stand_in=True)
