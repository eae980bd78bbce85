"""The variables, methods and classes that could stand in a slot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lenient_core.guess.names.likeness import is_misspelling, overlap, stems
from lenient_core.guess.names.slots import Slot
from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.imports import locate
from lenient_core.semantics.lookup import (
    find_callable,
    find_type,
    find_variable,
    visible_methods,
    visible_variables,
)
from lenient_core.semantics.members import Member, Method, find_field, member_names
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import ClassScope, Scope
from lenient_core.semantics.typer.calls import methods_of
from lenient_core.semantics.types import (
    INT,
    ArrayType,
    ClassSymbol,
    ClassType,
    Type,
    VariableSymbol,
    upper_bound,
)

_EVERYDAY_PACKAGES = ("java.lang", "java.util", "java.io")
# Each is parsed, so only the most promising of a project's classes are tried.
_MOST_PROJECT_CLASSES = 20


class NameCandidate(NamedTuple):
    """`type` is a method's result. Each overload is a candidate, and has its `method`."""

    name: str
    symbol: Member
    type: Type
    method: Method | None = None


def candidates_for(model: Model, slots: Sequence[Slot], written: str) -> list[NameCandidate]:
    """Innermost or nearest first."""
    slot = slots[0]
    found = list(_kept_members(model, slot, slot.receiver) if slot.receiver else _in_scope(model, slot))
    if "type" in slot.roles and not slot.receiver:
        classes = dict.fromkeys(_classes(model, slots, written))
        usable = [one for one in classes if is_accessible(one, slot.scope)]
        if slot.roles[0] != "type":
            usable = [one for one in usable if written and is_misspelling(written, one.simple_name)]
        found += map(_of_class, usable)
    return found


def _of_class(symbol: ClassSymbol) -> NameCandidate:
    return NameCandidate(symbol.simple_name, symbol, ClassType(symbol))


def _of_method(method: Method) -> NameCandidate:
    return NameCandidate(method.symbol.name, method.symbol, method.result, method)


def _kept_members(model: Model, slot: Slot, receiver: Type) -> list[NameCandidate]:
    """Completion keeps its model from key to key."""
    place = slot.scope.owner, slot.roles, slot.is_static, slot.is_open_ended, slot.arguments is None
    memo, key = model.table.memo, (_members, receiver, place)
    if key not in memo:
        memo[key] = list(_members(model, slot, receiver))
    found: list[NameCandidate] = memo[key]
    return found


def _members(model: Model, slot: Slot, receiver: Type) -> Iterator[NameCandidate]:
    is_array = isinstance(upper_bound(receiver), ArrayType)
    if is_array and "variable" in slot.roles:
        yield NameCandidate("length", VariableSymbol("length", INT, "field", is_final=True), INT)
    for name in member_names(model.table.object if is_array else receiver):
        fields = [find_field(receiver, name)] if "variable" in slot.roles else []
        for field in fields:
            if field and _is_usable(slot, field.symbol, is_static=field.symbol.is_static):
                yield NameCandidate(name, field.symbol, field.type)
        for method in methods_of(receiver, name, model.table) if "method" in slot.roles else ():
            symbol = method.symbol
            if not symbol.is_removed and _is_usable(slot, symbol, is_static=symbol.is_static):
                yield _of_method(method)
    if isinstance(receiver, ClassType) and ("type" in slot.roles or (slot.is_static and slot.is_open_ended)):
        yield from (
            _of_class(one) for one in _member_classes(receiver.symbol) if is_accessible(one, slot.scope)
        )


def _is_usable(slot: Slot, member: Member, *, is_static: bool) -> bool:
    # `Lotto::size` names an instance method through its class.
    is_reference = slot.roles == ("method",) and slot.arguments is None
    return (is_static or not slot.is_static or is_reference) and is_accessible(member, slot.scope)


def _member_classes(owner: ClassSymbol) -> Iterator[ClassSymbol]:
    for ancestor in owner.ancestors:
        yield from ancestor.member_classes()


def _in_scope(model: Model, slot: Slot) -> Iterator[NameCandidate]:
    scope, imported = slot.scope, _statically_imported(model)
    if "variable" in slot.roles:
        fields = [
            *visible_variables(scope),
            *filter(None, (find_variable(one, scope).field for one in imported)),
        ]
        for field in {one.symbol: one for one in fields}.values():
            if not _is_declared_by(field.symbol, slot):
                yield NameCandidate(field.symbol.name, field.symbol, field.type)
    if "method" in slot.roles:
        methods = [
            *visible_methods(scope),
            *(m for one in imported for m in find_callable(one, scope).methods),
        ]
        yield from map(_of_method, {one.symbol: one for one in methods}.values())


def _is_declared_by(variable: VariableSymbol, slot: Slot) -> bool:
    """Whether the slot is in the variable's own first value."""
    declared = variable.declaration
    if declared is None or declared.path != slot.scope.file.path:
        return False
    return declared.node.start <= slot.offset <= declared.node.end


def _statically_imported(model: Model) -> list[str]:
    found = []
    for one in model.root.imports:
        if one.is_static and one.name:
            segments = [name.value for name in one.name.names]
            if not one.is_on_demand:
                found.append(segments[-1])
            elif isinstance(owner := locate(model.table, segments), ClassSymbol):
                found += member_names(ClassType(owner))
    return found


def _classes(model: Model, slots: Sequence[Slot], written: str) -> Iterator[ClassSymbol]:
    scope = slots[0].scope
    for outer in scope.chain():
        if isinstance(outer, ClassScope):
            yield from _member_classes(outer.symbol)
    yield from model.file.classes.values()
    packages = list(_EVERYDAY_PACKAGES)
    for one in model.root.imports:
        if one.name and one.is_on_demand:
            packages.append(one.name.dotted)
        elif one.name and (symbol := _class_named(one.name.names[-1].value, scope)):
            yield symbol
    if slots[0].roles[0] == "type":
        yield from _project_classes(model, slots, written)
    for package in packages if written else ():
        for simple in model.table.library_classes_in(package):
            is_near = simple[0].lower() == written[0].lower() and is_misspelling(written, simple)
            if is_near and (symbol := model.table.get(f"{package}.{simple}")):
                yield symbol


def _class_named(simple: str, scope: Scope) -> ClassSymbol | None:
    found = find_type(simple, scope).type
    return found.symbol if isinstance(found, ClassType) else None


def _project_classes(model: Model, slots: Sequence[Slot], written: str) -> Iterator[ClassSymbol]:
    members = {member for slot in slots for member in slot.members}
    words = stems(written or slots[0].target or " ")
    promise = {
        path: overlap(path.stem, words)
        + (2 if is_misspelling(written, path.stem) else 0)
        + len(members & its.counts.keys()) / (len(members) or 1)
        for path, its in usage_of(model).nearby.items()
    }
    for path in sorted(promise, key=lambda path: -promise[path])[:_MOST_PROJECT_CLASSES]:
        file = model.table.file(path)
        # A class without a package cannot be imported.
        is_in_reach = file and (file.package or not model.file.package)
        symbol = model.table.top_level(file.package, path.stem) if file and is_in_reach else None
        if isinstance(symbol, ClassSymbol):
            yield symbol
