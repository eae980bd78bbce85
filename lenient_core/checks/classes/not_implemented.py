"""A class that is not abstract, and leaves an abstract method without a body."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.overriding import conformances, signature
from lenient_core.codegen.blocks import append
from lenient_core.codegen.imports import Import
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import header_of, method_stub
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.members import Method
from lenient_core.semantics.problems import NotImplementedMethods
from lenient_core.semantics.scopes import Scope
from lenient_core.syntax import ast

_MOST_NAMED = 3


@check(NotImplementedMethods)
def not_implemented(subject: Subject, problem: NotImplementedMethods) -> Finding:
    symbol, methods, node = problem.symbol, problem.methods, problem.node
    name = f"`{symbol.simple_name}`" if symbol.declaration else "this class"
    if own := next((one.symbol for one in methods if one.symbol.owner is symbol), None):
        message = f"{name} has the abstract method `{own.name}`, so it must be declared `abstract` too"
    else:
        listed = ", ".join(f"`{signature(one)}`" for one in methods[:_MOST_NAMED])
        more = f" and {len(methods) - _MOST_NAMED} more" if methods[_MOST_NAMED:] else ""
        owners = dict.fromkeys(f"`{one.symbol.owner.simple_name}`" for one in methods)
        message = f"{name} must implement {listed}{more} of {' and '.join(owners)}"
    declared = [one.symbol.declaration.name for one in methods if one.symbol.declaration]
    related = [
        Related(f"`{one.value}` is declared here", one.start, one.end)
        for one in declared
        if subject.is_here(one)
    ]
    shown = node.parent.type if isinstance(node.parent, ast.ClassInstanceCreation) else node
    return Finding(Code.NOT_IMPLEMENTED, message, _suggestions(subject, problem), shown, related)


def stubs(methods: Sequence[Method], scope: Scope) -> tuple[str, list[Import]]:
    """The code of the methods, and what to import for it."""
    speller = Speller()
    written = [f"@Override\n{method_stub(header_of(method), scope, speller)}" for method in methods]
    return "\n\n".join(written), speller.imports


def _suggestions(subject: Subject, problem: NotImplementedMethods) -> Iterator[Suggestion]:
    symbol, methods = problem.symbol, problem.methods
    body = symbol.declaration.node if symbol.declaration else problem.node
    inherited = [one for one in methods if one.symbol.owner is not symbol]
    declares_one = len(inherited) < len(methods)
    if isinstance(body, ast.ClassDeclaration) and symbol.kind == "class":
        title = f"Make `{symbol.simple_name}` abstract"
        abstract = [
            Suggestion(
                title,
                [edits.add_modifier(body, "abstract")],
                last_resort=not declares_one,
            )
        ]
    else:
        abstract = []
    own = [one for name in symbol.member_names() for one in symbol.methods(name)]
    spare = [one for one in own if not one.is_constructor and not one.is_static and not overridden_by(one)]
    yield from conformances(subject, [(one, meant) for one in spare for meant in inherited])
    # An enum's members need a `;` after its constants.
    if inherited and not declares_one:
        code, imports = stubs(inherited, subject.facts(body).scopes[body])
        ends = (
            [edits.after(body.last_part.previous_part or body, ";")]
            if symbol.kind == "enum" and not body.symbol(";")
            else []
        )
        title = "Add the missing methods" if inherited[1:] else f"Add the method `{inherited[0].symbol.name}`"
        yield Suggestion(title, [*ends, append(subject.text, body, code)], imports, is_stand_in=True)
    yield from abstract
