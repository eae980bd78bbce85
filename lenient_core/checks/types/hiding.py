"""One's own class that hides a well-known class of the JDK, where the JDK's was meant."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.codegen.imports import Import
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.members import find_field, find_methods
from lenient_core.semantics.problems import (
    BrokenRule,
    IncompatibleTypes,
    Problem,
    UnknownMember,
    WrongArguments,
    WrongTypeArguments,
)
from lenient_core.semantics.typer.overloads import choose
from lenient_core.semantics.types import ClassSymbol, ClassType
from lenient_core.syntax import ast

_PACKAGES = ("java.lang", "java.util", "java.io")
_CODES: dict[type[Problem], Code] = {
    WrongTypeArguments: Code.WRONG_TYPE_ARGUMENTS,
    BrokenRule: Code.WRONG_TYPE_ARGUMENTS,
    WrongArguments: Code.WRONG_ARGUMENTS,
    UnknownMember: Code.UNKNOWN_METHOD,
    IncompatibleTypes: Code.INCOMPATIBLE_TYPES,
}


def _own_class(problem: Problem) -> ClassSymbol | None:
    match problem:
        case (
            WrongTypeArguments(symbol=symbol)
            | BrokenRule(rule=Rule.NEEDLESS_DIAMOND, topics=(ClassSymbol() as symbol,))
        ):
            return symbol
        case (
            UnknownMember(receiver=ClassType(symbol=symbol))
            | IncompatibleTypes(node=ast.ClassInstanceCreation(), found=ClassType(symbol=symbol))
        ):
            return symbol
        case WrongArguments(node=ast.ClassInstanceCreation(), candidates=(first, *_)):
            return first.symbol.owner
    return None


def _suits(problem: Problem, own: ClassSymbol, other: ClassSymbol) -> bool:
    """Whether the code would be right for the other class."""
    match problem:
        case UnknownMember(node=name):
            return bool(
                find_methods(ClassType(other), name.value) or find_field(ClassType(other), name.value)
            )
        case WrongArguments(arguments=arguments):
            return bool(choose(find_methods(ClassType(other), CONSTRUCTOR), arguments))
        case IncompatibleTypes(expected=expected):
            return isinstance(expected, ClassType) and expected.symbol in other.ancestors
    return bool(other.type_parameters) and not own.type_parameters


def _hidden(problem: Problem) -> ClassSymbol | None:
    """A class with members of its own is taken as meant, unless the JDK's is imported or always at hand."""
    own = _own_class(problem)
    if own is None or own.declaration is None or own.outer:
        return None
    root = next(one for one in problem.node.ancestors() if isinstance(one, ast.Root))
    imported = {"java.lang", *(one.name.dotted for one in root.imports if one.name and one.is_on_demand)}
    is_bare = {*own.member_names()} <= {"main", CONSTRUCTOR}
    others = (own.table.get(f"{one}.{own.simple_name}") for one in _PACKAGES if is_bare or one in imported)
    other = next((one for one in others if one and one is not own), None)
    # A method that an exercise's own `Stack` still lacks is no sign that the JDK's was meant.
    is_plain = is_bare or not isinstance(problem, UnknownMember | WrongArguments) or bool(own.methods("main"))
    return other if other and is_plain and _suits(problem, own, other) else None


def hidden_class(subject: Subject, problem: Problem) -> Finding:
    own, other = _own_class(problem), _hidden(problem)
    assert own
    assert other
    message = f"your own class `{own.simple_name}` hides `{other.name}`, which this code needs: rename yours"
    name = own.declaration.name if own.declaration else None
    related = (
        [Related("your class is declared here", name.start, name.end)]
        if name and subject.is_here(name)
        else []
    )
    is_field = isinstance(problem, UnknownMember) and problem.role != "method"
    code = Code.UNKNOWN_VARIABLE if is_field else _CODES[type(problem)]
    return Finding(code, message, _suggestions(subject, own, other), related=related)


def _suggestions(subject: Subject, own: ClassSymbol, other: ClassSymbol) -> Iterator[Suggestion]:
    if own.declaration and not subject.is_here(own.declaration.node):
        yield Suggestion(f"Import `{other.name}`", imports=[Import(other.name)])
        return
    references = subject.model.facts.references.items()
    uses = [name for name, one in references if one.symbol is own and one.status == "found"]
    yield Suggestion(f"Write `{other.name}`", [edits.replace(name, other.name) for name in uses])


for _kind in _CODES:
    check(
        _kind,
        when=lambda problem: bool(_hidden(problem)),
        same=lambda problem: ("hidden", _hidden(problem)),
    )(hidden_class)
