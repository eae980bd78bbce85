"""A variable, method, class or `case` that is there twice."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.renaming import renaming, unused_name
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.problems import DeclaredTwice
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_COUNTERS = "ijkmn"


@check(DeclaredTwice)
def declared_twice(subject: Subject, problem: DeclaredTwice) -> Finding:
    node, first = problem.node, problem.first
    related = [Related("the first is here", first.start, first.end)] if subject.is_here(first) else []
    return Finding(
        Code.DECLARED_TWICE, _message(node, first), _suggestions(subject, node, first), related=related
    )


def _message(node: ast.Ast, first: ast.Ast) -> str:
    declaration, name = node.parent, node.source
    if isinstance(declaration, ast.ImportDeclaration):
        rival = (
            f"`{first.source}`" if isinstance(first.parent, ast.ImportDeclaration) else "this file's class"
        )
        return f"`{name}` cannot be imported, since {rival} already has that name"
    if isinstance(declaration, ast.SwitchCase):
        return f"this `switch` already has a {'`default`' if name == 'default' else f'`case` for `{name}`'}"
    if isinstance(declaration, ast.MethodDeclaration):
        kind = f"a method `{name}`" if declaration.result else "a constructor"
        return f"there is already {kind} with the same types of parameters"
    if isinstance(declaration, ast.ClassDeclaration):
        return f"there is already a class named `{name}`"
    if isinstance(first.parent, ast.Parameter) and isinstance(first.parent.parent, ast.MethodDeclaration):
        return f"there is already a parameter named `{name}`"
    return f"`{name}` is already declared; a variable's type is written only once"


def _suggestions(subject: Subject, node: ast.Ast, first: ast.Ast) -> Iterator[Suggestion]:
    declaration, earlier = node.parent, first.parent
    for one in (declaration, earlier):
        if isinstance(one, ast.ImportDeclaration) and one.name:
            yield Suggestion(f"Remove the import of `{one.name.dotted}`", [edits.remove(subject.text, one)])
    if (
        not isinstance(node, ast.Name)
        or not declaration
        or not earlier
        or isinstance(declaration, ast.SwitchCase)
    ):
        return
    symbol = subject.facts(node).symbol(node)
    if isinstance(symbol, VariableSymbol) and not symbol.owner:
        yield from _for_local(subject, node, symbol, first)
        return
    whole = declaration.parent if isinstance(declaration, ast.Declarator) else declaration
    # Only a copy can go without loss.
    is_copy = [one.value for one in declaration.tokens()] == [one.value for one in earlier.tokens()]
    found = []
    if whole and (not isinstance(whole, ast.Variables) or len(whole.declarators) == 1):
        found.append(Suggestion(f"Remove the second `{node.value}`", [edits.remove(subject.text, whole)]))
    is_method = isinstance(declaration, ast.MethodDeclaration) and declaration.result
    if is_method or isinstance(declaration, ast.Declarator):
        new = unused_name(subject, node.value)
        found.append(Suggestion(f"Rename it to `{new}`", [edits.replace(node, new)], is_doubtful=True))
    yield from found if is_copy else reversed(found)


def _for_local(
    subject: Subject, node: ast.Name, symbol: VariableSymbol, first: ast.Ast
) -> Iterator[Suggestion]:
    name, declarator = node.value, node.parent
    whole = declarator.parent if declarator else None
    earlier = subject.facts(first).symbol(first) if isinstance(first, ast.Name) else None
    # The counter of an outer loop must not be used again by an inner one.
    is_counter = first.enclosing(ast.VariableDeclarationExpression) is not None
    is_alike = isinstance(earlier, VariableSymbol) and earlier.type == symbol.type and not is_counter
    if is_alike and isinstance(declarator, ast.Declarator) and isinstance(whole, ast.Variables):
        yield from _as_assignment(subject, whole, declarator)
    if undeclared := _undeclared_counter(subject, whole):
        yield Suggestion(f"Declare `{undeclared}` here", [edits.replace(node, undeclared)])
        return
    new = unused_name(subject, name)
    if name in _COUNTERS and len(name) == 1:
        taken = {one.symbol.name for one in visible_variables(subject.scope(node))} | {name}
        taken |= {one.value for one in (node.enclosing(ast.Statement) or node).descendants(ast.Name)}
        new = next((one for one in _COUNTERS if one not in taken), new)
    # Only the author can give a variable a real name.
    yield Suggestion(
        f"Rename this `{name}` to `{new}`", renaming(subject, symbol, new), is_doubtful=len(new) > 1
    )


def _undeclared_counter(subject: Subject, declaration: ast.Ast | None) -> str:
    """As `j` is in `for (int i = 0; j < n; j++)`, whose start was copied from the outer loop."""
    loop = declaration.parent if declaration else None
    steps = loop.updates if isinstance(loop, ast.ForStatement) else ()
    names = (name for step in steps for name in step.descendants(ast.Name))
    references = ((name, subject.model.reference(name)) for name in names)
    return next((name.value for name, one in references if one and one.status == "missing"), "")


def _as_assignment(
    subject: Subject, whole: ast.Variables, declarator: ast.Declarator
) -> Iterator[Suggestion]:
    name, value = declarator.name.value, declarator.initializer
    if len(whole.declarators) > 1:
        if not value and (comma := declarator.previous_part) and comma.value == ",":
            yield Suggestion(f"Remove the second `{name}`", [Edit(comma.start, declarator.end, "")])
    elif value is None:
        yield Suggestion(f"Remove the second `{name}`", [edits.remove(subject.text, whole)], is_lossless=True)
    elif value.source == name:
        yield Suggestion(f"Assign to the field `this.{name}`", [Edit(whole.start, declarator.start, "this.")])
    else:
        changes = [Edit(whole.start, declarator.start, "")]
        if isinstance(value, ast.ArrayInitializer):
            changes.append(edits.before(value, f"new {whole.type.source} "))
        yield Suggestion(f"Assign to the `{name}` that is there", changes)
