"""What a simple name means in a scope (JLS 6.5, 15.12.1)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lenient_core.classpath.causes import is_jdk_name
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.facts import Status
from lenient_core.semantics.members import (
    Field,
    Method,
    find_field,
    find_member_class,
    find_methods,
    is_inherited,
    member_names,
)
from lenient_core.semantics.scopes import (
    ClassScope,
    LocalClassScope,
    MemberScope,
    OpenScope,
    Scope,
    TypeParameterScope,
    VariableScope,
)
from lenient_core.semantics.subtyping import as_super
from lenient_core.semantics.types import ClassSymbol, ClassType, Type, UnknownType


class FoundVariable(NamedTuple):
    """`has_instance` says whether an instance of the field's class is at hand."""

    status: Status
    field: Field | None = None
    has_instance: bool = True


class FoundMethods(NamedTuple):
    """`is_complete` says that there can be no further overloads."""

    status: Status
    methods: list[Method]
    receiver: ClassType | None = None
    has_instance: bool = True
    is_complete: bool = True


class FoundType(NamedTuple):
    status: Status
    type: Type | None = None
    rivals: tuple[ClassSymbol, ...] = ()


def find_variable(name: str, start: Scope) -> FoundVariable:
    has_instance, is_open, may_be_inherited = True, False, False
    not_inherited = None
    for scope in start.around(name):
        found = None
        if type(scope) is VariableScope:
            found = FoundVariable("found", Field(scope.symbol, scope.symbol.type))
        elif type(scope) is MemberScope:
            has_instance &= not scope.is_static
        elif type(scope) is ClassScope:
            field = find_field(scope.symbol.type, name)
            if field and field.symbol.owner and is_inherited(field.symbol, field.symbol.owner, scope.symbol):
                found = FoundVariable("found", field, has_instance)
            else:
                not_inherited = not_inherited or field
                may_be_inherited |= not scope.symbol.is_complete
                has_instance &= not scope.is_static
        elif type(scope) is OpenScope:
            is_open = True
        if found:
            return FoundVariable("open") if may_be_inherited and start.file.table.exact else found
    imported = _imported_field(name, start)
    if imported.field and not (may_be_inherited and start.file.table.exact):
        return imported
    if is_open or may_be_inherited or imported.status != "missing":
        return FoundVariable("foreign" if imported.status == "foreign" else "open")
    return FoundVariable("found", not_inherited) if not_inherited else imported


def _imported_field(name: str, scope: Scope) -> FoundVariable:
    status: Status = "open" if scope.file.imports.is_partial else "missing"
    for owners in scope.file.imports.static_owners(name):
        for owner in owners:
            field = find_field(ClassType(owner), name) if isinstance(owner, ClassSymbol) else None
            if field and field.symbol.is_static and is_accessible(field.symbol, scope):
                return FoundVariable("found", field)
            if not isinstance(owner, ClassSymbol) or not owner.is_complete:
                status = "open"
        if owners and status == "open" and scope.file.imports.names_statically(name):
            return FoundVariable("foreign")
    return FoundVariable("foreign" if scope.file.imports.names_statically(name) else status)


def find_callable(name: str, start: Scope) -> FoundMethods:
    """The methods of the innermost class that has any of this name, or else the imported ones."""
    has_instance, may_be_inherited = True, False
    not_inherited = None
    for scope in start.around():
        if type(scope) is MemberScope:
            has_instance &= not scope.is_static
        elif type(scope) is ClassScope:
            owner = scope.symbol
            methods = find_methods(owner.type, name)
            may_be_inherited |= not owner.is_complete
            found = FoundMethods("found", methods, owner.type, has_instance, not may_be_inherited)
            if any(is_inherited(one.symbol, one.symbol.owner, owner) for one in methods):
                return found
            not_inherited = not_inherited or (found if methods else None)
            has_instance &= not scope.is_static
    imports = start.file.imports
    owners = [owner for group in imports.static_owners(name) for owner in group]
    classes = [owner for owner in owners if isinstance(owner, ClassSymbol)]
    is_complete = len(classes) == len(owners) and all(owner.is_complete for owner in classes)
    is_complete &= not may_be_inherited and not imports.is_partial
    by_symbol = {one.symbol: one for owner in classes for one in find_methods(ClassType(owner), name)}
    if methods := [one for one in by_symbol.values() if one.symbol.is_static]:
        return FoundMethods("found", methods, is_complete=is_complete)
    if imports.names_statically(name):
        return FoundMethods("foreign", [], is_complete=False)
    if not_inherited and is_complete:
        return not_inherited
    return FoundMethods("missing" if is_complete else "open", [], is_complete=is_complete)


def find_type(name: str, start: Scope) -> FoundType:
    is_open = False
    for scope in start.around():
        if type(scope) is TypeParameterScope:
            for variable in scope.variables:
                if variable.name == name:
                    return FoundType("found", variable)
        elif type(scope) is ClassScope:
            if member := find_member_class(scope.symbol, name):
                return FoundType("found", member_class_type(member, scope.symbol.type))
            # No class that cannot be seen is likely to pass on a member class called `List`.
            is_open |= not scope.symbol.is_complete and not is_jdk_name(start.file.table.index, name)
        elif type(scope) is LocalClassScope and scope.symbol.name == name:
            return FoundType("found", ClassType(scope.symbol))
        elif type(scope) is OpenScope:
            is_open = True
    if own := start.file.classes.get(name):
        return FoundType("found", ClassType(own))
    located, rivals = start.file.imports.find_class(name)
    if located is None:
        return FoundType("open" if is_open or start.file.imports.may_hide_class(name) else "missing")
    if isinstance(located, UnknownType):
        return FoundType("foreign", located, () if is_open else rivals)
    return FoundType("found", ClassType(located))


def member_class_type(member: ClassSymbol, outer: Type) -> ClassType:
    """The member class as reached through `outer`, whose type arguments it shares if it is inner."""
    seen = as_super(outer, member.outer) if member.is_inner and member.outer and member.type.outer else None
    return ClassType(member, (), seen if seen and not seen.is_raw else None)


def instance_of(symbol: ClassSymbol, start: Scope) -> ClassType | None:
    """The innermost `this` at hand that is, or may be, of this class."""
    for scope in start.around():
        if type(scope) is ClassScope and (symbol in scope.symbol.ancestors or not scope.symbol.is_complete):
            return scope.symbol.type
        if isinstance(scope, MemberScope | ClassScope) and scope.is_static:
            break
    return None


def visible_variables(scope: Scope) -> Iterator[Field]:
    """The locals and fields that a simple name can reach, innermost first. Imported ones are left out."""
    for name in _names_in(scope, _field_names):
        found = find_variable(name, scope)
        field = found.field
        if field and (found.has_instance or field.symbol.is_static) and is_accessible(field.symbol, scope):
            yield field


def visible_methods(scope: Scope) -> Iterator[Method]:
    """Likewise for methods."""
    for name in _names_in(scope, lambda symbol: member_names(symbol.type)):
        found = find_callable(name, scope)
        usable = [one for one in found.methods if found.has_instance or one.symbol.is_static]
        yield from (one for one in usable if is_accessible(one.symbol, scope))


def _field_names(symbol: ClassSymbol) -> list[str]:
    memo, key = symbol.table.memo, (_field_names, symbol, None)
    if key not in memo:
        memo[key] = [name for name in member_names(symbol.type) if find_field(symbol.type, name)]
    found: list[str] = memo[key]
    return found


def _names_in(start: Scope, members: Callable[[ClassSymbol], list[str]]) -> list[str]:
    names: list[str] = []
    for scope in start.chain():
        if isinstance(scope, VariableScope):
            names.append(scope.symbol.name)
        elif isinstance(scope, ClassScope):
            names += members(scope.symbol)
    return list(dict.fromkeys(names))
