"""Fixes for a variable that is declared, though not where its uses can see it."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.first_values import first_value, is_update
from lenient_core.checks.names.renames import by_member
from lenient_core.classpath.signatures import OBJECT
from lenient_core.codegen.placement import insert_before
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.guess.places import place_of
from lenient_core.guess.ranking import Features
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.types import VOID, MethodSymbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.items import CONSTRUCTORS
from lenient_core.text.edits import Edit

Uses = Sequence[ast.Name]


def declared_elsewhere(subject: Subject, use: ast.Name) -> VariableSymbol | None:
    """The nearest local variable of this name in the same member, which is out of scope at the use."""
    found = [
        (name.start > use.start, abs(name.start - use.start), reference.symbol)
        for name, reference in subject.facts(use).references.items()
        if name.value == use.value and reference.status == "declaration"
        if isinstance(reference.symbol, VariableSymbol) and not reference.symbol.owner
    ]
    return min(found, key=lambda one: one[:2])[2] if found else None


def moved(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """For a variable that is declared too late, or too far inside."""
    symbol = declared_elsewhere(subject, uses[0])
    if symbol and symbol.declaration and symbol.declaration.name.start < uses[0].start:
        yield from _moved_out(subject, uses, symbol, symbol.declaration.name)
    elif symbol and symbol.declaration and (late := symbol.declaration.name.enclosing(ast.Statement)):
        early = next((one for one in uses[0].ancestors() if one.parent is late.parent), late)
        if isinstance(late, ast.VariableDeclarationStatement) and early is not late:
            changes = [insert_before(subject.text, early, late.source), edits.remove(subject.text, late)]
            evidence = {"set first": place_of(uses[0]).assigned_value is not None}
            title = f"Declare `{symbol.name}` before its first use"
            yield Suggestion(title, changes, way="declare earlier", evidence=evidence)


def _moved_out(subject: Subject, uses: Uses, symbol: VariableSymbol, name: ast.Name) -> Iterator[Suggestion]:
    """To the block that holds the uses too."""
    last = by_member(subject, uses)[0][-1]
    around = {*last.ancestors()} & {*uses[0].ancestors()}
    holders = [one for one in name.ancestors() if isinstance(one.parent, ast.Block)]
    outer = next((one for one in holders if one.parent in around), None)
    if outer is None:
        return
    # Both branches of an `if` may declare it.
    declarators = [one for one in outer.descendants(ast.Declarator) if one.name.value == symbol.name]
    statement, writes = holders[0], subject.facts(name).writes.get(symbol, [])
    evidence: Features = {
        "built up": isinstance(outer, ast.Loop) and any(map(is_update, writes)) and outer is not statement,
        "changed": bool(writes),
        "set first": place_of(uses[0]).assigned_value is not None,
    }
    is_alone = isinstance(statement, ast.Variables) and len(declarators) == 1
    if isinstance(outer, ast.Loop) and is_alone and not _always_declares(outer, symbol.name):
        whole = [insert_before(subject.text, outer, statement.source), edits.remove(subject.text, statement)]
        is_fixed = not any(
            one.enclosing(ast.TypeNode) is None for one in list(declarators[0].descendants(ast.Name))[1:]
        )
        title = f"Declare and start `{symbol.name}` before the loop"
        yield Suggestion(
            title, whole, way="start before the loop", evidence=evidence | {"fixed value": is_fixed}
        )
    changes = [_as_assignment(subject, one) for one in declarators]
    spelled, imports = subject.spell(symbol.type, outer)
    if spelled and changes and all(changes):
        is_always_set = _always_declares(outer, symbol.name)
        value = "" if is_always_set else f" = {first_value(signature_of(symbol.type) or OBJECT, [])}"
        declaration = insert_before(subject.text, outer, f"{spelled} {symbol.name}{value};")
        yield Suggestion(
            f"Declare `{symbol.name}` in the outer block",
            [declaration, *filter(None, changes)],
            imports,
            way="declare outside",
            evidence=evidence | {"always set": is_always_set},
        )


def _always_declares(statement: ast.Ast | None, name: str) -> bool:
    match statement:
        case ast.Variables():
            return any(one.name.value == name and one.initializer for one in statement.declarators)
        case ast.Block():
            return any(_always_declares(one, name) for one in statement.statements)
        case ast.IfStatement():
            return _always_declares(statement.then, name) and _always_declares(statement.otherwise, name)
        case ast.DoStatement():
            return _always_declares(statement.body, name)
        case ast.ForStatement():
            return any(_always_declares(one, name) for one in statement.initializers)
    return False


def _as_assignment(subject: Subject, declarator: ast.Declarator) -> Edit | None:
    whole = declarator.parent
    if not isinstance(whole, ast.Variables) or len(whole.declarators) > 1 or declarator.dimensions:
        return None
    if declarator.initializer is None:
        return edits.remove(subject.text, whole)
    return Edit(whole.start, declarator.start, "")


def kept_result(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """For a name that stands for the result of an earlier call, which was thrown away."""
    name, first = uses[0].value, uses[0]
    earlier = [
        one
        for block in first.ancestors()
        if isinstance(block, ast.Block) and uses[-1].end <= block.end
        for one in reversed(block.statements)
        if one.end <= first.start
    ]
    for statement in [] if place_of(first).assigned_value else earlier:
        call = statement.expression if isinstance(statement, ast.ExpressionStatement) else None
        method = subject.facts(call).symbol(call.name) if isinstance(call, ast.MethodInvocation) else None
        if call and isinstance(method, MethodSymbol) and method.declaration and method.result is not VOID:
            spelled, imports = subject.spell(subject.type_of(call), call)
            returns = method.declaration.node.descendants(ast.ReturnStatement)
            evidence = {
                "returned under this name": any(
                    one.expression and one.expression.source == name for one in returns
                ),
                "named as the method": overlap(name, stems(method.name)),
            }
            if spelled and any(evidence.values()):
                title, edit = (
                    f"Keep the result of `{method.name}` in `{name}`",
                    edits.before(call, f"{spelled} {name} = "),
                )
                yield Suggestion(title, [edit], imports, way="keep the result", evidence=evidence)


def passed_in(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """For methods that use a variable of their callers: a parameter in each, and an argument at each call."""
    name, changes, imports = uses[0].value, [], []
    for group in by_member(subject, uses):
        method = group[0].enclosing(ast.MethodDeclaration)
        calls = _calls_of(subject, method) if method and not method.annotations else []
        outside = [one for one in calls if one.enclosing(ast.MethodDeclaration) is not method]
        variables = [find_variable(name, subject.scope(one)).field for one in outside]
        types = {one.type if one and not one.symbol.owner else None for one in variables}
        if method is None or len(types) != 1 or (type_ := types.pop()) is None:
            return
        spelled, needed = subject.spell(type_, method.name)
        changes += edits.inserted(method, method.parameters, {len(method.parameters): f"{spelled} {name}"})
        for call in calls:
            changes += edits.inserted(call, call.arguments, {len(call.arguments): name})
        imports += needed
    evidence = {
        "changed": any(place_of(use).is_written for use in uses),
        "passed already": any(one.source == name for call in calls for one in call.arguments),
    }
    yield Suggestion(
        f"Pass `{name}` in as a parameter", changes, imports, way="pass it in", evidence=evidence
    )


def _calls_of(subject: Subject, method: ast.MethodDeclaration) -> list[ast.Call]:
    facts = subject.model.facts_naming(method.method_name or CONSTRUCTORS)
    symbol = facts.symbol(method.name)
    found = (
        call for call, called in facts.calls.items() if any(one.symbol is symbol for one in called.methods)
    )
    return [one for one in found if isinstance(one, ast.Call)]
