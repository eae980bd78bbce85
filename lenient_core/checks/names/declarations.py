"""Declares what is used and missing, or moves its declaration to where the uses can see it."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.names.imports import inference_of, is_at_hand
from lenient_core.checks.names.renames import by_member
from lenient_core.codegen import blocks
from lenient_core.codegen.placement import insert_after, insert_before
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import default_value
from lenient_core.codegen.variables import declaration
from lenient_core.guess.names.slots import Slot, slot_of
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import VOID, ClassSymbol, ClassType, Type, VariableSymbol, is_known
from lenient_core.syntax import ast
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
            yield Suggestion(f"Declare `{symbol.name}` before its first use", changes)


def _moved_out(subject: Subject, uses: Uses, symbol: VariableSymbol, name: ast.Name) -> Iterator[Suggestion]:
    """To the block that holds the uses too. Its first value is still set in place."""
    last = by_member(subject, uses)[0][-1]
    around = {*last.ancestors()} & {*uses[0].ancestors()}
    holders = [one for one in name.ancestors() if isinstance(one.parent, ast.Block)]
    outer = next((one for one in holders if one.parent in around), None)
    if outer is None:
        return
    # Both branches of an `if` may declare it.
    declarators = [one for one in outer.descendants(ast.Declarator) if one.name.value == symbol.name]
    changes = [_as_assignment(subject, one) for one in declarators]
    spelled, imports = subject.spell(symbol.type, outer)
    if spelled and changes and all(changes):
        line = f"{spelled} {symbol.name} = {default_value(symbol.type)};"
        title = f"Declare `{symbol.name}` in the outer block"
        yield Suggestion(title, [insert_before(subject.text, outer, line), *filter(None, changes)], imports)


def _as_assignment(subject: Subject, declarator: ast.Declarator) -> Edit | None:
    whole = declarator.parent
    if not isinstance(whole, ast.Variables) or len(whole.declarators) > 1 or declarator.dimensions:
        return None
    if declarator.initializer is None:
        return edits.remove(subject.text, whole)
    return Edit(whole.start, declarator.start, "")


def starts_loop(use: ast.Name) -> bool:
    """As `i` does in `for (i = 0; …)`."""
    loop, parent = use.enclosing(ast.ForStatement), use.parent
    return (
        isinstance(parent, ast.Assignment)
        and parent.target is use
        and bool(loop and parent in loop.initializers)
    )


def declare_variable(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """A variable that each method assigns before it reads it becomes a local variable in each."""
    name, scope, groups = uses[0].value, subject.scope(uses[0]), by_member(subject, uses)
    slots = [slot_of(subject.model, group[0]) for group in groups]
    given = signature_of(without_captures(slots[0].given)) if is_known(slots[0].given) else None
    guessed = [one.type for one in inference_of(subject).variables.get(name, [])[:2]]
    usable = [
        one for one in guessed if all("." not in name or is_at_hand(subject, name) for name in one.names())
    ]
    for type_ in [given] if given else usable:
        speller = Speller()
        spelled = speller.spell_signature(type_, scope)
        parts = groups if all(one.is_assigned for one in slots) and not slots[0].receiver else [list(uses)]
        changes = [declaration(subject.text, part, type_, spelled) for part in parts]
        title = f"Declare `{spelled} {name}`"
        yield Suggestion(title, changes, speller.imports, last_resort=True)


def declare_member(subject: Subject, uses: Uses, receiver: Type | None) -> Iterator[Suggestion]:
    """A method, field or enum constant of a class in this text."""
    use, slot = uses[0], slot_of(subject.model, uses[0])
    owner = receiver.symbol if isinstance(receiver, ClassType) else None if receiver else slot.scope.owner
    holder = owner.declaration.node if owner and owner.declaration else None
    if owner is None or holder is None or not (holder is subject.root or subject.is_here(holder)):
        return
    member = slot.scope.member
    is_static = slot.is_static if receiver else bool(member and member.is_static)
    modifiers = ("private " if owner is slot.scope.owner else "") + ("static " if is_static else "")
    speller, name = Speller(), use.value
    if slot.arguments is not None and not owner.is_interface:
        edit = blocks.append(subject.text, holder, modifiers + _method(use, slot, speller))
        yield Suggestion(f"Create the method `{name}`", [edit], speller.imports, is_stand_in=True)
    elif slot.roles[0] == "variable" and is_static and (constants := _constants(owner)):
        edit = edits.after(constants[-1], f", {name}")
        yield Suggestion(f"Add the constant `{name}`", [edit], last_resort=True)
    elif slot.roles[0] == "variable" and owner.kind in ("class", "enum"):
        type_ = next((one for one in (slot.given, slot.expected) if is_known(one)), slot.like)
        field = f"{_spelled(type_, slot.scope, speller)} {name}"
        line, constants_end = f"{modifiers}{field};", holder.symbol(";") if owner.kind == "enum" else None
        edit = (
            insert_after(subject.text, constants_end, line)
            if constants_end
            else blocks.prepend(subject.text, holder, line)
        )
        yield Suggestion(f"Declare the field `{field}`", [edit], speller.imports, last_resort=True)


def _constants(owner: ClassSymbol) -> list[ast.Ast]:
    return [one.declaration.node for one in owner.enum_constants() if one.declaration]


def _method(use: ast.Name, slot: Slot, speller: Speller) -> str:
    assert isinstance(use.parent, ast.MethodInvocation) and slot.arguments is not None
    parameters: dict[str, str] = {}
    for at, (argument, type_) in enumerate(zip(use.parent.arguments, slot.arguments, strict=True), 1):
        is_named = isinstance(argument, ast.Name) and argument.value not in parameters
        parameters[argument.value if is_named else f"value{at}"] = _spelled(type_, slot.scope, speller)
    result = VOID if slot.is_statement else slot.expected if is_known(slot.expected) else slot.like
    listed = ", ".join(f"{type_} {name}" for name, type_ in parameters.items())
    body = f'throw new UnsupportedOperationException("{use.value} is not written yet");'
    return f"{_spelled(result, slot.scope, speller)} {use.value}({listed}) {{\n\t{body}\n}}"


def _spelled(type_: Type, scope: Scope, speller: Speller) -> str:
    return speller.spell(without_captures(type_), scope) or "Object"


def declare_class(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    name, slots = uses[0].value, [slot_of(subject.model, use) for use in uses]
    if not name[0].isupper() or any(use.enclosing(ast.Annotation) for use in uses):
        return
    kind = "interface" if any(one.keyword == "implements" for one in slots) else "class"
    header = f"{kind} {name}" + (" extends RuntimeException" if name.endswith("Exception") else "")
    edit = blocks.append(subject.text, subject.root, f"{header} {{\n}}")
    yield Suggestion(f"Create the {kind} `{name}`", [edit], last_resort=True)
