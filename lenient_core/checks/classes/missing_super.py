"""A constructor that calls no `super(…)`, though its superclass has no constructor without arguments."""

from collections.abc import Iterator

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.blocks import after_fields, prepend
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import parameter_list, parameter_names, stand_in_value
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.semantics.answers import YES
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.problems import NoSuperConstructor
from lenient_core.semantics.types import Type
from lenient_core.syntax import ast

_MOST_CONSTRUCTORS = 4


@check(NoSuperConstructor)
def missing_super(subject: Subject, problem: NoSuperConstructor) -> Finding:
    node, first = problem.node.parent, problem.candidates[0]
    parent = first.symbol.owner.simple_name
    needed = f"`{parent}({', '.join(map(display, first.parameters))})`"
    if any(not one.parameters for one in problem.candidates):
        return Finding(
            Code.MISSING_SUPER, f"the constructor `{parent}()` is not visible here, so it cannot be called"
        )
    if isinstance(node, ast.MethodDeclaration):
        message = f"this constructor must begin with `super(…)`, to give {needed} its arguments"
        return Finding(Code.MISSING_SUPER, message, _calls(subject, problem, node))
    assert isinstance(node, ast.ClassDeclaration)
    message = f"`{node.name.value}` needs a constructor that calls `super(…)`, to give {needed} its arguments"
    return Finding(Code.MISSING_SUPER, message, _constructors(subject, problem, node))


def _calls(
    subject: Subject, problem: NoSuperConstructor, node: ast.MethodDeclaration
) -> Iterator[Suggestion]:
    options = [_arguments(subject, node, one) for one in problem.candidates]
    options.sort(key=lambda one: (sum(not own for _, _, own in one), -len(one)))
    for arguments in options[:_MOST_CONSTRUCTORS]:
        speller, scope = Speller(), subject.scope(node.name)
        values = [own or stand_in_value(type_, scope, speller, name) for name, type_, own in arguments]
        title = f"Add `super({', '.join(own or '…' for _, _, own in arguments)});`"
        if node.body:
            call = prepend(subject.text, node.body, f"super({', '.join(values)});")
            yield Suggestion(
                title, [call], speller.imports, is_stand_in=not all(own for _, _, own in arguments)
            )


def _arguments(subject: Subject, node: ast.MethodDeclaration, called: Method) -> list[tuple[str, Type, str]]:
    """Each parameter's name and type, and the constructor's own parameter that fits it, if any does."""
    left = {
        one.name.value: subject.type_of(one.type) for one in node.parameters if isinstance(one, ast.Parameter)
    }
    wanted = list(zip(parameter_names(called), called.parameters, strict=True))
    passed: dict[str, str] = {}
    # Those that have the same name choose first.
    for name, type_ in sorted(wanted, key=lambda pair: pair[0] not in left):
        fitting = [own for own, its in left.items() if is_assignable(its, type_) is YES]
        if fitting:
            passed[name] = max(fitting, key=lambda own: (own == name, overlap(own, stems(name))))
            del left[passed[name]]
    return [(name, type_, passed.get(name, "")) for name, type_ in wanted]


def _constructors(
    subject: Subject, problem: NoSuperConstructor, node: ast.ClassDeclaration
) -> Iterator[Suggestion]:
    for called in problem.candidates[:_MOST_CONSTRUCTORS]:
        speller = Speller()
        header = f"{node.name.value}({', '.join(parameter_list(called, subject.scope(node.name), speller))})"
        access = "public " if "public" in node.modifiers else ""
        code = f"{access}{header} {{\n\tsuper({', '.join(parameter_names(called))});\n}}"
        yield Suggestion(
            f"Add the constructor `{header}`", [after_fields(subject.text, node, code)], speller.imports
        )
