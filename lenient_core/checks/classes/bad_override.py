"""A method that has the name and parameters of an inherited one, and cannot take its place."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.answers import NO
from lenient_core.semantics.display import display
from lenient_core.semantics.flow.exceptions import is_checked
from lenient_core.semantics.problems import BadOverride
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import Type
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(BadOverride)
def bad_override(subject: Subject, problem: BadOverride) -> Finding:
    declaration = problem.overridden.symbol.declaration
    other = declaration.node if declaration and subject.is_here(declaration.node) else None
    other = other if isinstance(other, ast.MethodDeclaration) else None
    related = [Related("the inherited method is here", other.name.start, other.name.end)] if other else []
    return Finding(
        Code.BAD_OVERRIDE, _message(problem), _suggestions(subject, problem, other), related=related
    )


def _message(problem: BadOverride) -> str:
    name, other = f"`{problem.method.name}`", problem.overridden
    parent = f"`{other.symbol.owner.simple_name}`"
    match problem.clash:
        case "access" if other.symbol.access == "package":
            return f"{name} cannot be `private`, because it overrides a method of {parent}"
        case "access":
            return f"{name} must be `{other.symbol.access}`, like the method of {parent} that it overrides"
        case "result":
            result = display(other.result)
            return f"{name} must have the result `{result}`, like the method of {parent} that it overrides"
        case "throws":
            thrown = display(_new_exceptions(problem)[0])
            return (
                f"{name} cannot throw `{thrown}`, because the method of {parent} that it overrides does not"
            )
        case "final":
            return f"{name} is `final` in {parent}, so it cannot be overridden"
    if other.symbol.is_static:
        return f"{name} is `static` in {parent}, so it must be `static` here too"
    return f"{name} cannot be `static`, because it overrides a method of {parent}"


def _new_exceptions(problem: BadOverride) -> list[Type]:
    allowed = [problem.overridden.erase(one) for one in problem.overridden.throws]
    return [
        one
        for one in problem.method.throws
        if is_checked(one) and all(is_subtype(one, it) is NO for it in allowed)
    ]


def _suggestions(
    subject: Subject, problem: BadOverride, other: ast.MethodDeclaration | None
) -> Iterator[Suggestion]:
    node, text, inherited = problem.node.parent, subject.text, problem.overridden
    assert isinstance(node, ast.MethodDeclaration)
    name, parent = node.name.value, inherited.symbol.owner.simple_name
    if problem.clash == "access":
        if inherited.symbol.access != "package":
            access = inherited.symbol.access
            yield Suggestion(f"Make `{name}` {access}", [edits.add_modifier(node, access)])
        elif word := edits.modifier_token(node, "private"):
            yield Suggestion("Remove `private`", [edits.remove(text, word)])
    elif problem.clash == "result" and node.result:
        written, imports = subject.spell(inherited.result, node.name)
        if written:
            yield Suggestion(
                f"Change `{node.result.source}` to `{written}`",
                [edits.replace(node.result, written)],
                imports,
            )
        if other and other.result:
            title = f"Change the result in `{parent}` to `{node.result.source}`"
            yield Suggestion(title, [edits.replace(other.result, node.result.source)])
    elif problem.clash == "throws":
        yield from _for_throws(subject, problem, node, other)
    else:
        for declaration, where in ((node, ""), (other, f" in `{parent}`")):
            is_at_fault = problem.clash == "static" or declaration is other
            if declaration and is_at_fault and (word := edits.modifier_token(declaration, problem.clash)):
                yield Suggestion(f"Remove `{word.value}`{where}", [edits.remove(text, word)])
        if problem.clash == "static" and inherited.symbol.is_static:
            yield Suggestion(f"Make `{name}` static", [edits.add_modifier(node, "static")])


def _for_throws(
    subject: Subject, problem: BadOverride, node: ast.MethodDeclaration, other: ast.MethodDeclaration | None
) -> Iterator[Suggestion]:
    new = [one for one in node.throws if subject.type_of(one) in _new_exceptions(problem)]
    names, keyword = ", ".join(one.source for one in new), node.symbol("throws")
    if keyword and keyword.previous_part:
        kept = ", ".join(one.source for one in node.throws if one not in new)
        clause = Edit(keyword.previous_part.end, node.throws[-1].end, kept and f" throws {kept}")
        yield Suggestion(f"Remove `{names}` from `throws`", [clause])
    if other and (header_end := other.last_part.previous_part):
        added = edits.after(header_end, f", {names}" if other.throws else f" throws {names}")
        yield Suggestion(f"Add `throws {names}` in `{problem.overridden.symbol.owner.simple_name}`", [added])
