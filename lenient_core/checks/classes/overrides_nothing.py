"""`@Override` on a method that no supertype has."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.overriding import conformances, signature
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.members import Method, find_methods, member_names
from lenient_core.semantics.problems import OverridesNothing
from lenient_core.semantics.types import ClassSymbol, ClassType, MethodSymbol
from lenient_core.syntax import ast

# The interfaces of `java.lang` that a class implements without importing them.
_EVERYDAY = ("Comparable", "Runnable", "AutoCloseable")
_MOST_FILES = 8


@check(OverridesNothing)
def overrides_nothing(subject: Subject, problem: OverridesNothing) -> Finding:
    method = problem.method
    inherited = _inherited(method.owner)
    if namesake := next((one for one in inherited if one.symbol.name == method.name), None):
        message = f"`{method.name}` overrides nothing, since the inherited method is `{signature(namesake)}`"
    else:
        message = f"`@Override` says that `{method.name}` is inherited, but no supertype has such a method"
    return Finding(Code.OVERRIDES_NOTHING, message, _suggestions(subject, problem, inherited))


def _inherited(owner: ClassSymbol) -> list[Method]:
    """Those that are not overridden yet."""
    methods = (one for name in member_names(owner.type) for one in find_methods(owner.type, name))
    return [
        one
        for one in methods
        if one.symbol.owner is not owner
        and not one.symbol.is_static
        and not one.symbol.is_final
        and one.symbol.access != "private"
    ]


def _suggestions(
    subject: Subject, problem: OverridesNothing, inherited: list[Method]
) -> Iterator[Suggestion]:
    method = problem.method
    yield from conformances(subject, [(method, one) for one in inherited])
    yield from _with_supertype(subject, method)
    yield Suggestion(
        "Remove `@Override`",
        [edits.remove(subject.text, problem.node)],
        last_resort=True,
    )


def _with_supertype(subject: Subject, method: MethodSymbol) -> Iterator[Suggestion]:
    node = method.owner.declaration.node if method.owner.declaration else None
    if not isinstance(node, ast.ClassDeclaration) or method.owner.is_interface:
        return
    for parent in _declaring(subject, method, node):
        # Its type argument is what the method takes, as with `Comparable`.
        arguments = method.parameters[: len(parent.type_parameters)]
        if len(arguments) < len(parent.type_parameters):
            continue
        written, imports = subject.spell(ClassType(parent, arguments), node.name)
        keyword, opener = "implements" if parent.is_interface else "extends", node.symbol("{")
        following = node.symbol("implements") or node.symbol("permits") or opener
        if parent.is_interface and node.implements:
            yield Suggestion(
                f"Implement `{written}`", [edits.after(node.implements[-1], f", {written}")], imports
            )
        elif following and following.previous_part and (parent.is_interface or not node.extends):
            added = edits.after(following.previous_part, f" {keyword} {written}")
            yield Suggestion(f"Add `{keyword} {written}`", [added], imports)


def _declaring(subject: Subject, method: MethodSymbol, node: ast.ClassDeclaration) -> Iterator[ClassSymbol]:
    """The interfaces and classes at hand that have a method of its name, the abstract ones first."""
    nearby = [
        path.stem for path, words in usage_of(subject.model).nearby.items() if method.name in words.counts
    ]
    imported = [one.name.names[-1].value for one in subject.root.imports if one.name and not one.is_on_demand]
    names = dict.fromkeys([*subject.model.file.classes, *imported, *nearby[:_MOST_FILES], *_EVERYDAY])
    types = (find_type(name, subject.scope(node.name)).type for name in names)
    symbols = [
        one.symbol for one in types if isinstance(one, ClassType) and method.owner not in one.symbol.ancestors
    ]
    for symbol in sorted(symbols, key=lambda one: not one.is_abstract):
        is_extensible = symbol.is_abstract or (
            symbol.declaration is not None and subject.is_here(symbol.declaration.node)
        )
        if is_extensible and symbol not in method.owner.ancestors and symbol.methods(method.name):
            yield symbol
