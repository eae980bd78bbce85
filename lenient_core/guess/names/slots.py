"""A place that wants a name, and what the code around it says of that name."""

from dataclasses import dataclass, replace

from lenient_core.guess.places import Place, Purpose, place_of
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import Role
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import NUMBERS
from lenient_core.semantics.types import DOUBLE, UNKNOWN, Type, UnknownType
from lenient_core.syntax import ast

# What a value must allow besides its members.
INDEXED, ITERATED = "[]", ":"
_ARITHMETIC = frozenset({"-", "*", "/", "%", "<", ">", "<=", ">=", "-=", "*=", "/=", "%="})


@dataclass(frozen=True)
class Slot:
    """All but `scope` and `offset` may be left out. A missing argument has `expected` and `target`."""

    scope: Scope
    offset: int
    # What may stand here. The first is the likeliest.
    roles: tuple[Role, ...] = ("variable",)
    # What stands before the `.`, and whether that is a class's name.
    receiver: Type | None = None
    is_static: bool = False
    # The type that the value must fit, that of a value which it must hold, and that of the other operand.
    expected: Type = UNKNOWN
    given: Type = UNKNOWN
    like: Type = UNKNOWN
    # Those of the call or `new`, and the names among them.
    arguments: tuple[Type, ...] | None = None
    argument_names: tuple[str, ...] = ()
    # The members that are then used on it.
    members: tuple[str, ...] = ()
    # The name of the parameter, variable or other operand that it goes to.
    target: str = ""
    # `extends`, `implements` or `new`, before a class.
    keyword: str = ""
    is_assigned: bool = False
    is_statement: bool = False
    # Nothing is written after it yet, so it may be only the start of the expression.
    is_open_ended: bool = False


def slot_of(model: Model, name: ast.Name, *, open_ended: bool = False, is_marker: bool = False) -> Slot:
    """The name may be wrong, invented by repair, or a marker at the cursor, which may be `open_ended`."""
    facts, reference = model.facts_around(name), model.reference(name)
    role = reference.role if reference and reference.role != "package" else "variable"
    scope = reference.scope if reference else model.scope_at(name.start)
    whole = ast.expression_of(name)
    before = ast.last_name(ast.receiver_of(whole))
    qualifier = facts.references.get(before) if before else None
    slot = Slot(
        scope,
        name.start,
        (role,),
        reference.receiver if reference else None,
        is_static=qualifier is not None and qualifier.role == "type",
    )
    if open_ended:
        while isinstance(whole.parent, ast.Expression) and whole.parent.first_part is whole:
            whole = whole.parent
        slot = replace(slot, roles=("variable", "method"), is_open_ended=True)
    elif isinstance(whole.parent, ast.SimpleType):
        # Other members can have a value of a marker's class only through a field or a method's result.
        is_local = is_marker and name.enclosing(ast.Block) is not None
        members = members_used_on(model, name.value, facts if is_local else None)
        return _written_type(model, replace(slot, roles=("type",), members=members), whole.parent, facts)
    elif isinstance(whole, ast.MethodInvocation):
        slot = _called(slot, whole, facts)
    elif whole is name and whole.parent and ast.receiver_of(whole.parent) is name:
        slot = replace(slot, roles=(role, "variable" if role == "type" else "type"))
    return _used(slot, whole, facts)


def _spelled(node: ast.Ast | None) -> str:
    name = ast.last_name(node)
    return name.value if name else ""


def _called(slot: Slot, call: ast.Call, facts: Facts) -> Slot:
    return replace(
        slot,
        arguments=tuple([facts.types.get(one, UNKNOWN) for one in call.arguments]),
        argument_names=tuple(filter(None, map(_spelled, call.arguments))),
    )


def _used(slot: Slot, node: ast.Ast, facts: Facts) -> Slot:
    """Adds what becomes of the expression's value."""
    place = place_of(node)
    slot, name = replace(slot, expected=facts.expected.get(place.node, UNKNOWN)), _spelled(place.name)
    match place.purpose:
        case Purpose.RECEIVER:
            return replace(slot, members=(name,) if name else ())
        case Purpose.ARGUMENT if isinstance(place.parent, ast.Call):
            return replace(slot, target=_parameter_name(place.parent, place.node, facts) or name)
        case Purpose.INDEXED:
            return replace(slot, members=(INDEXED,))
        case Purpose.ITERATED:
            return replace(slot, members=(ITERATED,), target=name)
        case Purpose.INITIALIZER | Purpose.RETURNED if name:
            return replace(slot, target=name)
        case Purpose.TARGET | Purpose.ASSIGNED | Purpose.OPERAND:
            return _operand(slot, place, facts)
        case Purpose.SOLE_OPERAND if place.operator != "!":
            return replace(slot, expected=DOUBLE, is_assigned=place.is_written)
    if isinstance(place.node, ast.MethodReference):
        return replace(slot, expected=UNKNOWN)
    return replace(slot, is_statement=place.purpose is Purpose.STATEMENT)


def _parameter_name(call: ast.Call, argument: ast.Ast, facts: Facts) -> str:
    resolution = facts.calls.get(call)
    names = resolution.methods[0].symbol.parameter_names if resolution and resolution.methods else ()
    return names[min(call.arguments.index(argument), len(names) - 1)] if names else ""


def _operand(slot: Slot, place: Place, facts: Facts) -> Slot:
    """The operand before it says most, or else the one after."""
    other = next((one for one in reversed(place.peers) if one.offset < place.node.offset), place.peers[0])
    other_type = facts.types.get(other, UNKNOWN)
    slot = replace(slot, target=_spelled(other), like=other_type)
    if place.is_written:
        slot = replace(slot, is_assigned=True, given=other_type if place.assigned_value else UNKNOWN)
    is_compared = place.operator in ("==", "!=") and unboxed(other_type) in NUMBERS
    return replace(slot, expected=DOUBLE) if is_compared or place.operator in _ARITHMETIC else slot


def _written_type(model: Model, slot: Slot, node: ast.SimpleType, facts: Facts) -> Slot:
    whole: ast.Ast = node.parent if isinstance(node.parent, ast.ParameterizedType) else node
    if whole is not node and whole.first_part is not node:
        return slot
    match parent := whole.parent:
        case ast.ClassInstanceCreation():
            used = _used(_called(slot, parent, facts), parent, facts)
            return replace(used, keyword="new", members=(*slot.members, *used.members))
        case ast.ClassDeclaration():
            methods = [one for one in parent.members if isinstance(one, ast.MethodDeclaration)]
            overriding = [
                one.name.value for one in methods if any(a.simple_name == "Override" for a in one.annotations)
            ]
            is_interface = whole in parent.implements or parent.keyword == "interface"
            return replace(
                slot,
                keyword="implements" if is_interface else "extends",
                members=tuple(overriding),
                target=parent.name.value,
            )
        case ast.Variables():
            first = parent.declarators[0]
            given = facts.types.get(first.initializer, UNKNOWN) if first.initializer else UNKNOWN
            return replace(slot, given=given, target=first.name.value)
        case ast.Parameter() if isinstance(parent.parent, ast.CatchClause):
            return replace(slot, expected=model.table.type("java.lang.Throwable"))
        case ast.MethodDeclaration() if whole in parent.throws:
            return replace(slot, expected=model.table.type("java.lang.Throwable"))
        case ast.Parameter() | ast.MethodDeclaration():
            return replace(slot, target=parent.name.value)
    return slot


def members_used_on(model: Model, simple: str, within: Facts | None = None) -> tuple[str, ...]:
    """Through any value of the class that is not known."""
    found = (
        name.value
        for name, reference in (within or model.facts).references.items()
        if isinstance(reference.receiver, UnknownType)
        and reference.receiver.name.rpartition(".")[2] == simple
    )
    return tuple(dict.fromkeys(found))
