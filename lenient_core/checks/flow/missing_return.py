"""A method or lambda that has a result, and can end without giving one."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import own_nodes, owner_of
from lenient_core.codegen.blocks import append
from lenient_core.codegen.stubs import default_value
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.flow.reachability import completes
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.members import Field
from lenient_core.semantics.problems import MissingResult
from lenient_core.semantics.types import BOOLEAN, PRIMITIVES, Type, is_class, is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_MOST_VARIABLES = 3
# Which of less, equal and greater a comparison holds for.
_OUTCOMES = {"<": "<", "<=": "<=", "==": "=", ">=": ">=", ">": ">", "!=": "<>"}


@check(MissingResult, same=lambda problem: ("return", owner_of(problem.node)))
def missing_return(subject: Subject, problem: MissingResult) -> Finding:
    owner, wanted = owner_of(problem.node), display(problem.expected)
    related = []
    name = "this lambda"
    if isinstance(owner, ast.MethodDeclaration) and owner.result:
        name = f"`{owner.name.value}`"
        related = [Related("the result's type is declared here", owner.result.start, owner.result.end)]
    if isinstance(problem.node, ast.ReturnStatement):
        message = f"this `return` needs a value, since {name} must return one of type `{wanted}`"
    elif _returned(owner):
        message = f"{name} can reach its end without a `return`; it must return a value in every case"
    else:
        message = f"{name} must return a value of type `{wanted}`, but has no `return`"
    return Finding(Code.MISSING_RETURN, message, _suggestions(subject, problem, owner), related=related)


def _returned(owner: ast.Ast) -> list[ast.Ast]:
    return [one.expression for one in own_nodes(owner, ast.ReturnStatement) if one.expression]


def _suggestions(subject: Subject, problem: MissingResult, owner: ast.Ast) -> Iterator[Suggestion]:
    places, wanted = [one.node for one in subject.group(problem)], problem.expected
    block = problem.node.parent if not isinstance(problem.node, ast.ReturnStatement) else None

    def returning(value: str, *, last_resort: bool = False) -> Suggestion:
        changes = [_return_at(subject, place, value) for place in places]
        return Suggestion(f"Return `{value}`", changes, last_resort=last_resort)

    ranked = sorted(_values(subject, problem, owner), key=lambda pair: -pair[0])[:_MOST_VARIABLES]
    if isinstance(block, ast.Block) and block.statements:
        yield from _as_else(block.statements[-1])
        yield from _return_last_calls(subject, block, wanted)
    yield from (returning(value) for evidence, value in ranked if evidence >= 1)
    if value := _not_found(owner, wanted):
        yield returning(value)
    if isinstance(owner, ast.MethodDeclaration) and owner.result and not _returned(owner):
        is_empty = not (owner.body and owner.body.statements)
        yield Suggestion(
            f"Change `{display(wanted)}` to `void`",
            [edits.replace(owner.result, "void")],
            last_resort=is_empty,
        )
    if isinstance(block, ast.Block):
        yield from _return_what_is_printed(subject, block)
    yield returning('""' if is_string(wanted) else default_value(wanted), last_resort=True)
    yield from (returning(value, last_resort=True) for evidence, value in ranked if evidence < 1)


def _return_at(subject: Subject, place: ast.Ast, value: str) -> Edit:
    if isinstance(place, ast.ReturnStatement):
        return edits.after(place.first_part, f" {value}")
    assert place.parent
    return append(subject.text, place.parent, f"return {value};")


def _values(subject: Subject, problem: MissingResult, owner: ast.Ast) -> Iterator[tuple[float, str]]:
    """The variables that could be the result, each with the evidence that it is."""
    for field in visible_variables(subject.scope(problem.node)):
        name, evidence = field.symbol.name, _evidence(subject, field, owner)
        if is_string(problem.expected) and is_class(field.type, "java.lang.StringBuilder"):
            yield evidence, f"{name}.toString()"
        elif is_assignable(field.type, problem.expected) is YES and (evidence or not field.symbol.owner):
            yield evidence + (0.5 if field.type == problem.expected else 0), name


def _evidence(subject: Subject, field: Field, owner: ast.Ast) -> float:
    """A result is built up, is named like its method or returned elsewhere, and is otherwise not read."""
    symbol, facts = field.symbol, subject.facts(owner)
    uses = [one for one in owner.descendants(ast.Name) if facts.symbol(one) is symbol]
    changes = [one for one in uses if one in facts.writes.get(symbol, ()) or _is_filled(one)]
    method_words = stems(owner.name.value) if isinstance(owner, ast.MethodDeclaration) else frozenset[str]()
    evidence = 2 * overlap(symbol.name, method_words | {"result", "answer", "ans", "res"})
    evidence += 1 if any(one in uses for one in _returned(owner)) else 0
    if symbol.kind != "local":
        return evidence + (0.4 if changes else 0)
    is_read = len(uses) > len(changes) + 1
    if is_read and _returned(owner):
        # It is likelier a counter or a bound, in a search that returns what it finds.
        return evidence
    # Of two that are alike, the later one is computed from the earlier.
    lateness = (uses[-1].start - owner.start) / (owner.end - owner.start) if uses else 0
    return evidence + (1 if changes else 0) + (0 if is_read else 1.5) + lateness / 4


def _is_filled(name: ast.Name) -> bool:
    """As in `list.add(x);` and `array[i] = x`."""
    target: ast.Ast = name
    while isinstance(target.parent, ast.ArrayAccess) and target.parent.array is target:
        target = target.parent
    # Calls may be chained, as on a `StringBuilder`.
    while _is_receiver(target) and target.parent and _is_receiver(target.parent):
        target = target.parent
    use = target.parent
    if isinstance(use, ast.MethodInvocation):
        return use.receiver is target and isinstance(use.parent, ast.ExpressionStatement)
    return isinstance(use, ast.Assignment) and use.target is target


def _is_receiver(node: ast.Ast) -> bool:
    return isinstance(node.parent, ast.MethodInvocation) and node.parent.receiver is node


def _not_found(owner: ast.Ast, wanted: Type) -> str | None:
    """What is left to return, where the other `return` statements report a find."""
    values = _returned(owner)
    written = {one.source for one in values}
    if wanted is BOOLEAN:
        return "false" if written == {"true"} else "true" if written == {"false"} else None
    if wanted is PRIMITIVES["int"] and any(
        isinstance(one, ast.Name) and one.enclosing(ast.Loop) for one in values
    ):
        return "-1"
    return None


def _return_last_calls(subject: Subject, block: ast.Block, wanted: Type) -> Iterator[Suggestion]:
    ends = list(_last_statements(subject, block))
    values = [one.expression for one in ends if isinstance(one, ast.ExpressionStatement)]
    calls = [one for one in values if isinstance(one, ast.MethodInvocation | ast.ClassInstanceCreation)]
    if len(calls) == len(ends) and all(is_assignable(subject.type_of(one), wanted) is YES for one in calls):
        # The `boolean` of a collection's `add` is there to be ignored.
        yield Suggestion(
            "Return the result of the last call",
            [edits.before(one, "return ") for one in calls],
            last_resort=any(
                isinstance(one, ast.MethodInvocation) and one.name.value == "add" for one in calls
            ),
        )


def _last_statements(subject: Subject, statement: ast.Ast) -> Iterator[ast.Ast]:
    """Those after which control leaves this one."""
    if isinstance(statement, ast.Block) and statement.statements:
        yield from _last_statements(subject, statement.statements[-1])
    elif isinstance(statement, ast.IfStatement) and statement.otherwise:
        yield from _last_statements(subject, statement.then)
        yield from _last_statements(subject, statement.otherwise)
    elif completes(statement, subject.facts(statement)) is not NO:
        yield statement


def _as_else(statement: ast.Ast) -> Iterator[Suggestion]:
    """The last `else if` of a chain whose comparisons cover every case, which javac cannot tell."""
    chain: list[ast.IfStatement] = []
    rest: ast.Ast | None = statement
    while isinstance(rest, ast.IfStatement):
        chain.append(rest)
        rest = rest.otherwise
    if rest or len(chain) < 2 or not isinstance(last := chain[-1].condition, ast.InfixExpression):
        return
    operands = [one.source for one in last.operands]
    tests = [one.condition for one in chain if isinstance(one.condition, ast.InfixExpression)]
    alike = [test for test in tests if [one.source for one in test.operands] == operands]
    if {outcome for test in alike for outcome in _OUTCOMES.get(test.operator, "")} == set("<=>"):
        removal = Edit(chain[-1].start, chain[-1].then.start, "")
        yield Suggestion("Change the last `else if` to `else`", [removal])


def _return_what_is_printed(subject: Subject, block: ast.Block) -> Iterator[Suggestion]:
    ends = list(_last_statements(subject, block))
    calls = [one.expression for one in ends if isinstance(one, ast.ExpressionStatement)]
    prints = [
        one
        for one in calls
        if isinstance(one, ast.MethodInvocation) and one.source.startswith("System.out.print")
    ]
    if len(prints) == len(ends) and all(len(one.arguments) == 1 for one in prints):
        changes = [edits.replace(one, f"return {one.arguments[0].source}") for one in prints]
        yield Suggestion("Return the value instead of printing it", changes)
