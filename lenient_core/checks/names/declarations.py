"""Declares what is used and missing."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import odds_of
from lenient_core.checks.first_values import first_value, write_evidence
from lenient_core.checks.names.call_headers import header_for
from lenient_core.checks.names.imports import inference_of, is_at_hand
from lenient_core.checks.names.renames import by_member
from lenient_core.classpath.signatures import OBJECT, Signature
from lenient_core.codegen import blocks
from lenient_core.codegen.placement import insert_after
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import method_stub, stand_in_value
from lenient_core.codegen.variables import declaration
from lenient_core.guess.names.slots import slot_of
from lenient_core.guess.places import place_of
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import ClassSymbol, ClassType, Type, is_known
from lenient_core.syntax import ast

Uses = Sequence[ast.Name]


def declare_variable(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """One that is never written has no value to go by, so it gets a stand-in."""
    name, scope, parts = uses[0].value, subject.scope(uses[0]), _separate_variables(subject, uses)
    writes = [use for use in uses if place_of(use).is_written]
    for type_, confidence in _types_for(subject, uses):
        speller = Speller()
        spelled = speller.spell_signature(type_, scope)
        value = first_value(type_, writes) if writes else stand_in_value(type_, scope, speller, name)
        changes = [declaration(subject.text, part, type_, spelled, value) for part in parts]
        is_in_place = all(one.text == f"{spelled} " for one in changes)
        yield Suggestion(
            f"Declare `{spelled} {name}`",
            changes,
            speller.imports,
            is_stand_in=not writes,
            way="declare where it is set" if is_in_place else "declare with a first value",
            evidence=odds_of(confidence) | write_evidence(type_, writes, uses[0]),
        )


def _separate_variables(subject: Subject, uses: Uses) -> list[list[ast.Name]]:
    """Each loop or method that assigns the name before it reads it has a variable of its own."""
    loops: dict[ast.Ast | None, list[ast.Name]] = {}
    started = {use.enclosing(ast.ForStatement) for use in uses if _starts_loop(use)}
    for use in uses:
        loops.setdefault(next((one for one in use.ancestors() if one in started), None), []).append(use)
    if None not in loops:
        return list(loops.values())
    groups = by_member(subject, uses)
    is_each_own = all(place_of(group[0]).assigned_value and len(group) > 1 for group in groups)
    return groups if is_each_own else [list(uses)]


def _starts_loop(use: ast.Name) -> bool:
    """As `i` does in `for (i = 0; …)`."""
    loop = use.enclosing(ast.ForStatement)
    return bool(loop and place_of(use).assigned_value and use.parent in loop.initializers)


def _types_for(subject: Subject, uses: Uses) -> list[tuple[Signature, float]]:
    """The type of what it is given, or else the guesses, each with its confidence."""
    given = slot_of(subject.model, uses[0]).given
    if is_known(given) and (type_ := signature_of(without_captures(given))):
        return [(type_, 1)]
    return [
        (one.type, one.confidence)
        for one in inference_of(subject).variables.get(uses[0].value, [])[:2]
        if all("." not in name or is_at_hand(subject, name) for name in one.type.names())
    ]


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
    if isinstance(use.parent, ast.MethodInvocation) and slot.arguments is not None and not owner.is_interface:
        stub = method_stub(header_for(use.parent, name, subject.facts(use)), slot.scope, speller)
        edit = blocks.append(subject.text, holder, modifiers + stub)
        yield Suggestion(f"Create the method `{name}`", [edit], speller.imports, is_stand_in=True)
    elif slot.roles[0] == "variable" and is_static and (constants := _constants(owner)):
        edit = edits.after(constants[-1], f", {name}")
        yield Suggestion(f"Add the constant `{name}`", [edit], way="add a constant")
    elif slot.roles[0] == "variable" and owner.kind in ("class", "enum"):
        type_ = next((one for one in (slot.given, slot.expected) if is_known(one)), slot.like)
        declared = signature_of(without_captures(type_)) or OBJECT
        field = f"{speller.spell_signature(declared, slot.scope)} {name}"
        is_set = any(place_of(ast.expression_of(one)).is_written for one in uses)
        value = "" if is_set else f" = {stand_in_value(declared, slot.scope, speller, name)}"
        line, constants_end = (
            f"{modifiers}{field}{value};",
            holder.symbol(";") if owner.kind == "enum" else None,
        )
        edit = (
            insert_after(subject.text, constants_end, line)
            if constants_end
            else blocks.prepend(subject.text, holder, line)
        )
        yield Suggestion(
            f"Declare the field `{field}`",
            [edit],
            speller.imports,
            is_stand_in=not is_set,
            way="declare a field",
        )


def _constants(owner: ClassSymbol) -> list[ast.Ast]:
    return [one.declaration.node for one in owner.enum_constants() if one.declaration]


def declare_class(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    name, slots = uses[0].value, [slot_of(subject.model, use) for use in uses]
    if not name[0].isupper() or any(use.enclosing(ast.Annotation) for use in uses):
        return
    kind = "interface" if any(one.keyword == "implements" for one in slots) else "class"
    header = f"{kind} {name}" + (" extends RuntimeException" if name.endswith("Exception") else "")
    edit = blocks.append(subject.text, subject.root, f"{header} {{\n\t// TODO: {name} is not written yet\n}}")
    yield Suggestion(f"Create the {kind} `{name}`", [edit], is_stand_in=True)
