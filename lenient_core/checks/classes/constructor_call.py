"""`super(…)` or `this(…)` in the wrong place, or after code that uses the object."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.blocks import prepend
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import MisplacedConstructorCall, UsedBeforeSuper
from lenient_core.semantics.types import MethodSymbol, VariableSymbol
from lenient_core.syntax import ast


@check(UsedBeforeSuper, same=lambda problem: problem.call)
def used_before_super(subject: Subject, problem: UsedBeforeSuper) -> Finding:
    keyword = problem.call.keyword
    message = f"`{problem.node.source}` cannot be used until `{keyword.value}(…)` has set the object up"
    related = [Related("the call is here", keyword.start, keyword.end)]
    return Finding(Code.CONSTRUCTOR_CALL, message, _earlier(subject, problem), related=related)


def _earlier(subject: Subject, problem: UsedBeforeSuper) -> Iterator[Suggestion]:
    call, node = problem.call, problem.node
    if node.start < call.start:
        yield from _to_the_start(subject, call)
        return
    member = subject.facts(node).symbol(node) if isinstance(node, ast.Name) else None
    declared = (
        member.declaration.node
        if isinstance(member, MethodSymbol | VariableSymbol) and member.declaration
        else None
    )
    whole = declared.parent if isinstance(declared, ast.Declarator) else declared
    if isinstance(whole, ast.Modified) and subject.is_here(whole):
        # A field that can change belongs to each object, and would change its meaning.
        is_fixed = isinstance(whole, ast.MethodDeclaration) or "final" in whole.modifiers
        yield Suggestion(
            f"Make `{node.value}` static", [edits.add_modifier(whole, "static")], last_resort=not is_fixed
        )


def _to_the_start(subject: Subject, call: ast.ConstructorInvocation) -> Iterator[Suggestion]:
    method = call.enclosing(ast.MethodDeclaration)
    if method and method.body and isinstance(call.parent, ast.Block):
        moved = [prepend(subject.text, method.body, call.source), edits.remove(subject.text, call)]
        yield Suggestion(f"Move `{call.keyword.value}(…)` to the start", moved)


@check(MisplacedConstructorCall)
def misplaced_call(subject: Subject, problem: MisplacedConstructorCall) -> Finding:
    call, method = problem.node, problem.node.enclosing(ast.MethodDeclaration)
    assert isinstance(call, ast.ConstructorInvocation)
    written = f"`{call.keyword.value}(…)`"
    if method is None or method.result:
        message = f"{written} can only stand in a constructor, which has its class's name and no result type"
        return Finding(Code.CONSTRUCTOR_CALL, message, _as_constructor(subject, call, method), call.keyword)
    if call.parent is method.body:
        message = "a constructor can call `super(…)` or `this(…)` only once"
    else:
        message = f"{written} must stand directly in the constructor's body"
    return Finding(Code.CONSTRUCTOR_CALL, message, _to_the_start(subject, call), call.keyword)


def _as_constructor(
    subject: Subject, call: ast.ConstructorInvocation, method: ast.MethodDeclaration | None
) -> Iterator[Suggestion]:
    if method and method.result and isinstance(method.parent, ast.ClassDeclaration):
        name, owner = method.name.value, method.parent.name.value
        if name.lower() == owner.lower():
            changes = [edits.remove(subject.text, method.result), edits.replace(method.name, owner)]
            yield Suggestion(f"Make `{name}` a constructor", changes)
        elif call.is_super:
            yield Suggestion(f"Call `super.{name}`", [edits.after(call.keyword, f".{name}")])
