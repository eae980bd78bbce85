"""Changes a method so that it overrides the one that it was meant to."""

from collections.abc import Iterable, Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.renaming import renaming, unused_name
from lenient_core.codegen.blocks import prepend
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import parameter_list
from lenient_core.guess.names.likeness import is_misspelling, overlap, stems
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.types import ClassType, MethodSymbol, erasure, is_object
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def signature(method: Method) -> str:
    """Such as `compare(String, String)`."""
    return f"{method.symbol.name}({', '.join(map(display, method.parameters))})"


def conformances(subject: Subject, pairs: Iterable[tuple[MethodSymbol, Method]]) -> Iterator[Suggestion]:
    """For the pairs of an own and an inherited method that are alike, the most alike first."""
    scored = [(_likeness(own, meant), own, meant) for own, meant in pairs]
    for likeness, own, meant in sorted(scored, key=lambda one: -one[0]):
        node = own.declaration.node if own.declaration else None
        if likeness and isinstance(node, ast.MethodDeclaration):
            is_renamed = own.name != meant.symbol.name
            found = (_renamed if is_renamed else _retyped)(subject, node, own, meant)
            yield found._replace(way="override", evidence={"renamed": is_renamed, "likeness": likeness / 3})


def _likeness(own: MethodSymbol, meant: Method) -> float:
    """0 where the two differ in both name and parameters."""
    name = meant.symbol.name
    if list(map(erasure, own.parameters)) != meant.erased_parameters():
        return (2.5 if len(own.parameters) == len(meant.parameters) else 2) if own.name == name else 0
    if own.name == name:
        return 0
    if is_misspelling(own.name, name):
        return 3
    if erasure(own.result) != meant.erase(meant.result):
        return 0
    shared = overlap(own.name, stems(name)) + overlap(name, stems(own.name))
    is_marked = own.declaration is not None and override_mark(own.declaration.node) is not None
    # Without `@Override`, only a name that shares its words tells a method from an unrelated one.
    is_wanted = is_marked and meant.symbol.is_abstract
    return shared + (0.5 if is_wanted else 0) if is_wanted or shared > 1 or (is_marked and shared) else 0


def override_mark(node: ast.Ast) -> ast.Annotation | None:
    marks = node.annotations if isinstance(node, ast.Annotated) else []
    return next((one for one in marks if one.simple_name == "Override"), None)


def _opened(node: ast.MethodDeclaration, own: MethodSymbol, meant: Method) -> list[Edit]:
    is_open = own.access in ("public", meant.symbol.access) or meant.symbol.access == "package"
    return [] if is_open else [edits.add_modifier(node, meant.symbol.access)]


def _renamed(subject: Subject, node: ast.MethodDeclaration, own: MethodSymbol, meant: Method) -> Suggestion:
    name = meant.symbol.name
    return Suggestion(
        f"Rename `{own.name}` to `{name}`", [*_opened(node, own, meant), *renaming(subject, own, name)]
    )


def _retyped(subject: Subject, node: ast.MethodDeclaration, own: MethodSymbol, meant: Method) -> Suggestion:
    speller, scope, changes = Speller(), subject.scope(node.name), _opened(node, own, meant)
    written = [one for one in node.parameters if isinstance(one, ast.Parameter)]
    opener, closer = node.symbol("("), node.symbol(")")
    if len(written) == len(meant.parameters):
        for parameter, old, new in zip(written, own.parameters, meant.parameters, strict=True):
            if erasure(old) != meant.erase(new):
                changes.append(edits.replace(parameter.type, speller.spell(new, scope) or "Object"))
    elif opener and closer:
        changes.append(
            Edit(
                opener.end,
                closer.start,
                _with_own_names(written, own, meant, parameter_list(meant, scope, speller)),
            )
        )
    is_equals = (
        own.name == "equals" and len(written) == len(meant.parameters) == 1 and is_object(meant.parameters[0])
    )
    if is_equals and node.body and isinstance(own.parameters[0], ClassType):
        # The body goes on using its name for the narrower type.
        name = unused_name(subject, "object")
        guard = f"if (!({name} instanceof {written[0].source})) {{\n\treturn false;\n}}"
        changes += [edits.replace(written[0].name, name), prepend(subject.text, node.body, guard)]
    return Suggestion(f"Change the parameters to those of `{signature(meant)}`", changes, speller.imports)


def _with_own_names(
    written: list[ast.Parameter], own: MethodSymbol, meant: Method, inherited: list[str]
) -> str:
    """A parameter that is there keeps its text."""
    left = list(zip(map(erasure, own.parameters), written, strict=False))
    parts = []
    for wanted, text in zip(meant.erased_parameters(), inherited, strict=True):
        same = next((one for one in left if one[0] == wanted), None)
        parts.append(same[1].source if same else text)
        left = [one for one in left if one is not same]
    return ", ".join(parts)
