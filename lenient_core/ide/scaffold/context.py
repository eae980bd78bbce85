"""Supplies what the code around a snippet would have: a result type, an instance, a loop, `throws`, values.

A mistake in the snippet's own code is left for the compiler to point at.
"""

from collections.abc import Iterator

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import OBJECT
from lenient_core.codegen.stubs import fresh_name, stand_in_statement, stand_in_value
from lenient_core.guess.inference import Guess
from lenient_core.ide.scaffold import uses
from lenient_core.ide.scaffold.draft import Draft, is_jdk
from lenient_core.semantics import problems
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.conversions import boxed, promoted
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import function_of
from lenient_core.semantics.subtyping import least_upper_bound
from lenient_core.semantics.types import NULL, VOID, MethodSymbol, Type, is_known
from lenient_core.snippets.wrap.unit import ENTRY, MAIN, own_parts
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def result_type(draft: Draft) -> list[Edit]:
    """Replaces `Object` with the type of what the snippet's statements return."""
    entry = draft.entry
    if not (entry and entry.result and entry.body) or entry.result.source != "Object":
        return []
    returns = [
        one for one in own_parts(entry.body, ast.LambdaExpression) if isinstance(one, ast.ReturnStatement)
    ]
    types = list(dict.fromkeys(draft.type_of(one.expression) for one in returns if one.expression))
    if not types or types == [NULL] or not all(map(is_known, types)):
        return []
    found = types[0] if len(types) == 1 else promoted(types)
    found = found or least_upper_bound([boxed(one, draft.table) for one in types], draft.table)
    type_ = signature_of(found)
    if type_ is None or type_ == OBJECT:
        return []
    return [Edit(entry.result.start, entry.result.end, draft.spell(type_, draft.facts.bodies[entry]))]


def printed_value(draft: Draft) -> list[Edit]:
    """A last call without its `;` is there for its value, as in JShell."""
    body = draft.entry and draft.entry.body
    last = body.statements[-1] if body and body.statements and draft.job.unit.ends_with_a_value else None
    if not isinstance(last, ast.ExpressionStatement) or draft.type_of(last.expression) is VOID:
        return []
    value = last.expression
    if draft.signature(value) is None:
        return []
    return [Edit(value.start, value.start, "System.out.println("), Edit(value.end, value.end, ")")]


def main_method(draft: Draft) -> list[Edit]:
    """Calls the method that holds the statements. A class such as an `Activity` cannot be made here."""
    entry, wrapper = draft.entry, draft.model.file.classes.get(draft.job.unit.class_name)
    if not (entry and entry.result and wrapper) or wrapper.methods("main"):
        return []
    call = f"{entry.name.value}()"
    if "static" not in entry.modifiers:
        is_plain = all(isinstance(one, SourceClass) or is_jdk(one) for one in wrapper.ancestors)
        constructors = wrapper.methods(signatures.CONSTRUCTOR)
        if wrapper.is_abstract or not is_plain or all(one.parameters for one in constructors):
            return []
        call = f"new {wrapper.simple_name}().{call}"
    statement = call if entry.result.source == "void" else f"System.out.println({call})"
    return [draft.add_member(wrapper, f"{MAIN} {{\n{statement};\n}}")]


def surroundings(draft: Draft) -> list[Edit]:
    """The edits for the first problem that has any."""
    return next(filter(None, (list(_solutions(draft, problem)) for problem in draft.problems)), [])


def _solutions(draft: Draft, problem: problems.Problem) -> Iterator[Edit]:
    node = problem.node
    match problem:
        case problems.StaticContext():
            yield from _instance(draft, problem)
        case problems.MissingResult(node=ast.ReturnStatement()):
            yield Edit(node.start, node.end, stand_in_statement("the result"))
        case problems.MissingResult():
            yield _last_statement(draft, node, stand_in_statement("the result"))
        case problems.WrongTarget(node=ast.LambdaExpression(body=ast.Block() as block) as function):
            method = function_of(problem.expected)
            is_done = any(isinstance(one, ast.ThrowStatement) for one in block.statements[-1:])
            if (
                method
                and method.result is not VOID
                and not uses.gives_a_value(draft, function)
                and not is_done
            ):
                yield _last_statement(draft, block.closer, stand_in_statement("the result"))
        case problems.Unreachable(cause=ast.Statement() as cause):
            # Snippets list alternatives one after another. javac takes any `if` to let control through.
            yield Edit(cause.start, cause.start, "if (true) ")
        case problems.MisplacedJump(node=ast.Jump(label=label)) if body := _outermost_block(node):
            statement = next(one for one in (node, *node.ancestors()) if one.parent is body)
            head = f"{label.value}: " if label else ""
            yield Edit(
                statement.start, statement.start, f"{head}do {{ // TODO: the loop around the snippet\n"
            )
            yield _last_statement(draft, body.closer, "} while (false);")
        case problems.UnreportedException():
            yield from _throws(draft, problem)
        case problems.NeverThrown() if attempt := node.enclosing(ast.TryStatement):
            thrown = _spelled(draft, problem.exception, node)
            line = f"if (false) throw ({thrown}) null; // TODO: the code that throws this"
            yield _last_statement(draft, attempt.body.closer, line)
        case problems.NotInitialized() if declared := problem.variable.declaration:
            is_bare = isinstance(declared.node, ast.Declarator) and not declared.node.initializer
            if is_bare and not _is_assigned(draft, problem):
                scope = draft.model.scope_at(declared.name.start)
                value = stand_in_value(problem.variable.type, scope, draft.speller, declared.name.value)
                yield Edit(declared.node.end, declared.node.end, f" = {value}")
        case problems.DeclaredTwice(node=ast.Name() as name) if draft.job.unit.class_name:
            yield from _alternative(draft, name)


def _spelled(draft: Draft, type_: Type, place: ast.Ast) -> str:
    return draft.spell(signature_of(type_) or OBJECT, draft.model.scope_at(place.start))


def _last_statement(draft: Draft, closer: ast.Ast, line: str) -> Edit:
    at = len(draft.text[: closer.start].rstrip())
    return Edit(at, at, f"\n{line}" + ("" if "\n" in draft.text[at : closer.start] else "\n"))


def _outermost_block(node: ast.Ast) -> ast.Block | None:
    owners = (ast.MethodDeclaration, ast.Initializer, ast.LambdaExpression)
    body = next((one for one in node.ancestors() if isinstance(one.parent, owners)), None)
    return body if isinstance(body, ast.Block) and not isinstance(body.parent, ast.LambdaExpression) else None


def _is_assigned(draft: Draft, problem: problems.NotInitialized) -> bool:
    """Whether a first value would be one too many."""
    return problem.variable.is_final and bool(draft.facts.writes.get(problem.variable))


def _instance(draft: Draft, problem: problems.StaticContext) -> Iterator[Edit]:
    """In the class around the snippet, nothing needs to be static but what the author made so."""
    receiver = uses.receiver_before(problem.node) if isinstance(problem.node, ast.Name) else None
    if receiver:
        yield from _some_instance(draft, receiver)
        return
    wrapper, member = draft.model.file.classes.get(draft.job.unit.class_name), problem.member
    place = next((one for one in problem.node.ancestors() if wrapper and one.parent is wrapper.node), None)
    if not isinstance(place, ast.Modified) or not (static := place.symbol("static")):
        return
    if isinstance(place, ast.MethodDeclaration) and place.name.value == "main":
        if member and member.declaration and isinstance(declared := member.declaration.node, ast.Declarator):
            whole = declared.parent or declared
            yield Edit(whole.start, whole.start, "static ")
        elif member and member.declaration:
            yield Edit(member.declaration.node.start, member.declaration.node.start, "static ")
        elif place is draft.entry and place.body:
            name = fresh_name(ENTRY, {one.value for one in draft.facts.references})
            draft.job.unit = draft.job.unit._replace(entry=name)
            yield Edit(place.start, place.body.offset, f"void {name}() throws Exception")
    else:
        yield Edit(static.start, static.end + 1, "")


def _some_instance(draft: Draft, receiver: ast.Ast) -> Iterator[Edit]:
    """`String.length()` is how people write "the `length` of some string". The next round declares it."""
    if isinstance(receiver, ast.Name) and draft.job.unit.class_name and (type_ := draft.signature(receiver)):
        taken = {one.value for one in draft.facts.references}
        name = fresh_name(f"some{receiver.value}", taken)
        draft.job.variables[name] = [Guess(type_, 1.0, "declared")]
        yield Edit(receiver.start, receiver.end, name)


def _throws(draft: Draft, problem: problems.UnreportedException) -> Iterator[Edit]:
    node, thrown = problem.node, _spelled(draft, problem.exception, problem.node)
    holders = (ast.MethodDeclaration, ast.LambdaExpression, ast.Initializer, ast.FieldDeclaration)
    holder = next((one for one in node.ancestors() if isinstance(one, holders)), None)
    if isinstance(holder, ast.MethodDeclaration) and holder.body:
        method = draft.facts.symbol(holder.name)
        if isinstance(method, MethodSymbol) and not overridden_by(method):
            at = holder.body.offset
            yield Edit(at, at, f", {thrown}" if holder.throws else f" throws {thrown}")
    elif isinstance(holder, ast.FieldDeclaration) and isinstance(
        owner := holder.parent, ast.ClassDeclaration
    ):
        symbol = declared_in(draft.facts)[owner]
        is_wrapper = owner.name.value == draft.job.unit.class_name
        if (
            is_wrapper
            and "static" not in holder.modifiers
            and signatures.CONSTRUCTOR not in symbol.declarations
        ):
            yield draft.add_member(symbol, f"{owner.name.value}() throws Exception {{}}")


def _alternative(draft: Draft, name: ast.Name) -> Iterator[Edit]:
    """Snippets show alternatives one after another, under one name. The later one gets a number."""
    symbol, declaration = draft.facts.symbol(name), name.parent
    if symbol is None or (isinstance(declaration, ast.MethodDeclaration) and not declaration.result):
        return
    new = fresh_name(name.value, {one.value for one in draft.facts.references})
    for other, reference in draft.facts.references.items():
        if reference.symbol is symbol and other.start >= name.start:
            yield Edit(other.start, other.end, new)
