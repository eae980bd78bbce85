"""A method or lambda that has a result, and can end without giving one."""

from collections.abc import Iterator
from itertools import islice

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import with_evidence
from lenient_core.checks.flow.bodies import is_last, own_nodes, owner_of
from lenient_core.checks.renaming import uses_of
from lenient_core.codegen.blocks import append
from lenient_core.codegen.placement import insert_after
from lenient_core.codegen.stubs import stand_in_statement
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.ranking import Features
from lenient_core.guess.words import sub_words
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.flow.reachability import completes
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.members import Field
from lenient_core.semantics.problems import MissingResult
from lenient_core.semantics.types import BOOLEAN, PRIMITIVES, Primitive, Type, is_class, is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_MOST_VARIABLES = 6
_ASKING = ("get", "is", "has", "to", "find", "calculate", "compute", "count", "create", "make")
_COMMANDS = ("set", "print", "show", "display", "run", "add", "remove", "validate", "check", "main")
_RESULT_WORDS = frozenset({"result", "answer", "ans", "res"})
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
    places, wanted, returned = (
        [one.node for one in subject.group(problem)],
        problem.expected,
        _returned(owner),
    )
    block = problem.node.parent if not isinstance(problem.node, ast.ReturnStatement) else None
    variables = list(islice(_values(subject, problem, owner), _MOST_VARIABLES))
    unread = [variable for variable, evidence in variables if evidence["local that is never read"]]
    shared: Features = {
        "bare": block is None,
        "returns elsewhere": bool(returned),
        "returns in a loop": any(one.enclosing(ast.Loop) for one in returned),
        "empty": isinstance(block, ast.Block) and not block.statements,
        "a local is never read": bool(unread),
        "nothing wants the result": not unread and not _is_result_wanted(subject, owner),
    }

    def returning(value: str, way: str, evidence: Features) -> Suggestion:
        changes = [_return_at(subject, place, value) for place in places]
        return Suggestion(f"Return `{value}`", changes, way=way, evidence=shared | evidence)

    if isinstance(block, ast.Block) and block.statements:
        yield from _as_else(block.statements[-1])
        yield from _return_after_loop(subject, block.statements[-1])
        yield from _return_last_calls(subject, block, wanted)
        yield from with_evidence(_return_what_is_printed(subject, block), shared)
    for variable, evidence in variables:
        # The only value that the method computes for nothing else is its result.
        evidence["computed for nothing else"] = unread == [variable] and evidence["set last"] and not returned
        yield returning(variable, "return a variable", evidence)
    if value := _not_found(owner, wanted):
        yield returning(
            value, "return the other truth" if wanted is BOOLEAN else "return that none was found", {value: 1}
        )
    name = owner.name.value if isinstance(owner, ast.MethodDeclaration) else "this result"
    if isinstance(owner, ast.MethodDeclaration) and owner.result and not returned:
        verb = sub_words(name)[0]
        evidence = shared | {"named as a question": verb in _ASKING, "named as a command": verb in _COMMANDS}
        title = f"Change `{display(wanted)}` to `void`"
        yield Suggestion(title, [edits.replace(owner.result, "void")], way="make void", evidence=evidence)
    changes = [_statement_at(subject, place, stand_in_statement(name)) for place in places]
    yield Suggestion("Throw until the result is written", changes, is_stand_in=True)


def _is_result_wanted(subject: Subject, owner: ast.Ast) -> bool:
    if not isinstance(owner, ast.MethodDeclaration) or sub_words(owner.name.value)[0] in _ASKING:
        return True
    symbol = subject.facts(owner).symbol(owner.name)
    calls = [
        ast.expression_of(one)
        for one in (uses_of(subject, symbol) if symbol else ())
        if one is not owner.name
    ]
    if not calls:
        return bool(usage_of(subject.model).files_with(owner.name.value))
    return not all(isinstance(one.parent, ast.ExpressionStatement) for one in calls)


def _return_at(subject: Subject, place: ast.Ast, value: str) -> Edit:
    if isinstance(place, ast.ReturnStatement):
        return edits.after(place.first_part, f" {value}")
    return _statement_at(subject, place, f"return {value};")


def _statement_at(subject: Subject, place: ast.Ast, statement: str) -> Edit:
    """`place` is a bare `return`, or the end of a block."""
    assert place.parent
    is_bare = isinstance(place, ast.ReturnStatement)
    return edits.replace(place, statement) if is_bare else append(subject.text, place.parent, statement)


def _values(subject: Subject, problem: MissingResult, owner: ast.Ast) -> Iterator[tuple[str, Features]]:
    """The variables that could be the result, innermost first, each with the evidence that it is."""
    for field in visible_variables(subject.scope(problem.node)):
        is_builder = is_string(problem.expected) and is_class(field.type, "java.lang.StringBuilder")
        if is_builder or is_assignable(field.type, problem.expected) is YES:
            name, evidence = field.symbol.name, _evidence(subject, field, owner)
            if not field.symbol.owner or evidence["named as the method"] or evidence["last used"]:
                evidence["same type"] = is_builder or field.type == problem.expected
                yield f"{name}.toString()" if is_builder else name, evidence


def _evidence(subject: Subject, field: Field, owner: ast.Ast) -> Features:
    """A result is built up, is named like its method or returned elsewhere, and is otherwise not read."""
    symbol, facts = field.symbol, subject.facts(owner)
    uses = [one for one in owner.descendants(ast.Name) if facts.symbol(one) is symbol]
    changes = [one for one in uses if one in facts.writes.get(symbol, ()) or _is_filled(one)]
    reads = [one for one in (uses if symbol.owner else uses[1:]) if one not in changes]
    method_words = stems(owner.name.value) if isinstance(owner, ast.MethodDeclaration) else frozenset[str]()
    return {
        f"is a {symbol.kind}": 1,
        "named as the method": overlap(symbol.name, method_words),
        "named as a result": overlap(symbol.name, _RESULT_WORDS),
        "returned elsewhere": any(one in uses for one in _returned(owner)),
        "changed": bool(changes),
        "set last": symbol.kind == "local" and bool(uses) and _is_in_last_statement([uses[0], *changes][-1]),
        "changed last": bool(changes) and not any(one.start > changes[-1].start for one in reads),
        "local that is never read": symbol.kind == "local" and not reads,
        "last used": (uses[-1].start - owner.start) / (owner.end - owner.start) if uses else 0,
    }


def _is_in_last_statement(name: ast.Name) -> bool:
    return any(map(is_last, name.ancestors()))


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
    return "null" if values and not isinstance(wanted, Primitive) else None


def _return_after_loop(subject: Subject, loop: ast.Ast) -> Iterator[Suggestion]:
    """A `return` that ends a loop's body ends the loop in its first round."""
    body = loop.body if isinstance(loop, ast.Loop) else None
    if isinstance(body, ast.Block) and len(body.statements) > 1:
        last = body.statements[-1]
        if isinstance(last, ast.ReturnStatement):
            moved = [edits.remove(subject.text, last), insert_after(subject.text, loop, last.source)]
            yield Suggestion("Move the `return` out of the loop", moved, way="return after the loop")


def _return_last_calls(subject: Subject, block: ast.Block, wanted: Type) -> Iterator[Suggestion]:
    ends = list(_last_statements(subject, block))
    values = [one.expression for one in ends if isinstance(one, ast.ExpressionStatement)]
    calls = [one for one in values if isinstance(one, ast.MethodInvocation | ast.ClassInstanceCreation)]
    if len(calls) == len(ends) and all(is_assignable(subject.type_of(one), wanted) is YES for one in calls):
        # The `boolean` of a collection's `add` is there to be ignored.
        yield Suggestion(
            "Return the result of the last call",
            [edits.before(one, "return ") for one in calls],
            way="return the call",
            evidence={
                "adds": any(
                    isinstance(one, ast.MethodInvocation) and one.name.value == "add" for one in calls
                )
            },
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
        yield Suggestion("Change the last `else if` to `else`", [removal], is_lossless=True)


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
        yield Suggestion("Return the value instead of printing it", changes, way="return what is printed")
