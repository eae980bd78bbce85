"""A variable, method or class that does not exist, named alone or after a dot."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.names import declarations, habits, imports, owners, scopes
from lenient_core.checks.names.access import accessors
from lenient_core.checks.names.renames import imported_siblings, renames
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.display import display
from lenient_core.semantics.members import find_field, find_methods
from lenient_core.semantics.problems import Role, UnknownMember, UnknownName
from lenient_core.semantics.types import VOID, ArrayType, ClassType, Primitive, erasure
from lenient_core.syntax import ast

_CODES = {"variable": Code.UNKNOWN_VARIABLE, "method": Code.UNKNOWN_METHOD, "type": Code.UNKNOWN_CLASS}
_MEMBERS = {"variable": "field", "method": "method", "type": "member class"}
Uses = Sequence[ast.Name]


def _uses(subject: Subject, problem: UnknownName | UnknownMember) -> list[ast.Name]:
    return [one.node for one in subject.group(problem) if isinstance(one.node, ast.Name)]


@check(UnknownName, same=lambda problem: (problem.role, problem.node.value))
def unknown_name(subject: Subject, problem: UnknownName) -> Finding:
    uses, code = _uses(subject, problem), _CODES[problem.role]
    name = uses[0].value
    if finding := _bare_call(subject, uses):
        return finding
    if problem.role == "method":
        return Finding(code, f"there is no method `{name}` here", _method_fixes(subject, uses))
    if problem.role == "type":
        message = f"there is no class `{name}` here: it is not declared, and not imported"
        return Finding(code, message, _class_fixes(subject, uses))
    message, related = f"there is no variable `{name}` here", []
    if (other := scopes.declared_elsewhere(subject, uses[0])) and other.declaration:
        declared = other.declaration.name
        is_later = declared.start > uses[0].start
        reason = (
            "is used before it is declared" if is_later else "exists only inside the block that declares it"
        )
        message = f"`{name}` {reason}"
        related = [Related("it is declared here", declared.start, declared.end)]
    return Finding(code, message, _variable_fixes(subject, uses), related=related)


def _bare_call(subject: Subject, uses: Uses) -> Finding | None:
    found = habits.call_without_parentheses(subject, uses)
    message = "the arguments of a call stand between `(` and `)`"
    return found and Finding(Code.MISSING_PARENTHESIS, message, [found])


def _class_fixes(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    yield from habits.plain_name_habits(subject, uses)
    yield from _until_evident(
        imports.package_line(subject, uses[0].value),
        imports.class_imports(subject, uses[0].value),
        _class_guesses(subject, uses),
        declarations.declare_class(subject, uses),
    )


def _class_guesses(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    yield from imports.guessed_class_imports(subject, uses[0].value)
    yield from renames(subject, uses)


def _method_fixes(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    yield from habits.plain_name_habits(subject, uses)
    yield from owners.other_variables(subject, uses)
    yield from _until_evident(
        imports.static_imports(subject, uses),
        imported_siblings(subject, uses),
        renames(subject, uses),
        declarations.declare_member(subject, uses, None),
    )


def _variable_fixes(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    yield from scopes.moved(subject, uses)
    yield from scopes.passed_in(subject, uses)
    yield from scopes.kept_result(subject, uses)
    yield from habits.plain_name_habits(subject, uses)
    # `UI.show()` looks like a constant's method, and may be a class's.
    name = uses[0].value
    sources = (imports.class_imports, imports.guessed_class_imports) if name.isupper() else ()
    as_class = (one for source in sources for one in source(subject, name))
    yield from _until_evident(
        imports.static_imports(subject, uses),
        as_class,
        imported_siblings(subject, uses),
        renames(subject, uses),
        owners.other_variables(subject, uses),
        habits.quoted(subject, uses),
        declarations.declare_variable(subject, uses),
    )


def _until_evident(*sources: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """The later sources, which cost most, are spared where an earlier one leaves no doubt."""
    for source in sources:
        found = list(source)
        yield from found
        if any(one.is_evident for one in found):
            return


def _same_member(problem: UnknownMember) -> Hashable:
    return problem.role, problem.node.value, erasure(problem.receiver)


@check(
    UnknownMember, when=lambda problem: not problem.node.enclosing(ast.ImportDeclaration), same=_same_member
)
def unknown_member(subject: Subject, problem: UnknownMember) -> Finding:
    uses = _uses(subject, problem)
    return _bare_call(subject, uses) or Finding(
        _CODES[_role(problem)], member_message(problem), _member_fixes(subject, uses, problem)
    )


def _role(problem: UnknownMember) -> Role:
    """In an expression, a name with a capital is no surer to be a class than a field."""
    whole = next(one for one in problem.node.ancestors() if not isinstance(one, ast.QualifiedName))
    is_in_expression = isinstance(whole, ast.Expression | ast.Declarator)
    return "variable" if problem.role == "type" and is_in_expression else problem.role


def member_message(problem: UnknownMember) -> str:
    name, receiver, kind = problem.node.value, problem.receiver, _MEMBERS[_role(problem)]
    if receiver is VOID:
        return f"this call gives no value, so `.{name}` cannot follow it"
    if isinstance(receiver, Primitive):
        return f"`{display(receiver)}` is a primitive type, so it has no {kind} `{name}`, nor any other"
    owner = "an array" if isinstance(receiver, ArrayType) else f"`{display(erasure(receiver))}`"
    if problem.role == "variable" and find_methods(receiver, name):
        return f"`{name}` is a method of {owner}, so it needs `()`"
    is_length = isinstance(receiver, ArrayType) and name == "length"
    if problem.role == "method" and (is_length or find_field(receiver, name)):
        return f"`{name}` is a field of {owner}, so it takes no `()`"
    if isinstance(receiver, ClassType) and receiver.symbol.kind == "enum" and name.isupper():
        kind = "constant"
    return f"{owner} has no {kind} `{name}`"


def _member_fixes(subject: Subject, uses: Uses, problem: UnknownMember) -> Iterator[Suggestion]:
    receiver = problem.receiver
    yield from habits.member_habits(subject, uses, receiver)
    if problem.role == "variable":
        yield from accessors(subject, uses, receiver)
    if isinstance(receiver, ClassType):
        yield from imports.other_imports(subject, receiver.symbol.simple_name)
    yield from _until_evident(
        owners.other_classes(subject, uses),
        owners.subclasses(subject, uses, receiver),
        renames(subject, uses),
        owners.other_variables(subject, uses),
        declarations.declare_member(subject, uses, receiver),
    )
