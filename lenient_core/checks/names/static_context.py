"""What belongs to an object, used where there is no object."""

from collections.abc import Hashable, Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import with_evidence
from lenient_core.checks.names.access import declared, described, modified_node
from lenient_core.checks.names.habits import as_constructor
from lenient_core.checks.names.owners import qualifier_of, through
from lenient_core.checks.names.renames import renames
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.ranking import Features
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.members import Member
from lenient_core.semantics.problems import StaticContext
from lenient_core.semantics.subtyping import as_super
from lenient_core.semantics.types import ClassSymbol, ClassType, MethodSymbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

# Past so many members, making them all static is a new design and no fix.
_MOST_MADE_STATIC = 12


def _same(problem: StaticContext) -> Hashable:
    return StaticContext, problem.member or problem.scope.member


@check(StaticContext, same=_same)
def static_context(subject: Subject, problem: StaticContext) -> Finding:
    member, places = problem.member, [one.node for one in subject.group(problem)]
    around = problem.scope.member
    caller = f"the static method `{around.method.name}`" if around and around.method else "static code"
    if member is None:
        message = f"there is no `{problem.node.source}` in {caller}, which runs without an object"
        return Finding(Code.STATIC_CONTEXT, message, _this_fixes(subject, places))
    owner = _owner(member)
    if qualifier := qualifier_of(problem.node):
        reason = f"is not static, so it needs an object before the dot, not the class `{qualifier.source}`"
    elif around and around.is_static:
        reason = f"belongs to an object, but {caller} runs without one"
    else:
        reason = f"needs an object of `{owner.simple_name}`, and there is none here"
    message = f"{described(member)} {reason}"
    return Finding(
        Code.STATIC_CONTEXT, message, _fixes(subject, places, member), related=declared(subject, member)
    )


def _owner(member: Member) -> ClassSymbol:
    owner = member.outer if isinstance(member, ClassSymbol) else member.owner
    assert owner
    return owner


def _fixes(subject: Subject, places: Sequence[ast.Ast], member: Member) -> Iterator[Suggestion]:
    owner = _owner(member)
    is_class = isinstance(member, ClassSymbol)
    visible = [] if is_class else visible_variables(subject.scope(places[0]))
    objects = [one.symbol for one in visible if as_super(one.type, owner) and one.symbol is not member]
    yield from (through(places, one.name, member.name, "through its object") for one in objects)
    calls = [one.parent for one in places if isinstance(one.parent, ast.MethodInvocation)]
    if calls and member.name == owner.simple_name:
        yield from as_constructor(subject, calls)
        return
    evidence: Features = {
        "holds state": _holds_state(subject, member),
        "of a method": isinstance(member, MethodSymbol),
        "class for an object at hand": bool(objects) and all(map(qualifier_of, places)),
        "needs no object": isinstance(member, MethodSymbol) and not _needs_an_object(subject, member),
        "share of static methods": _static_share(owner),
    }
    cures = [*_made_static(subject, member), *_callers_made_plain(subject, places)]
    yield from with_evidence(cures, evidence)
    if isinstance(member, MethodSymbol) and any(one.takes(0) for one in owner.methods(CONSTRUCTOR)):
        spelled, imports = subject.spell(ClassType(owner), places[0])
        yield through(places, f"new {spelled}()", member.name, "through a new object")._replace(
            imports=imports
        )
    if isinstance(member, VariableSymbol):
        uses = [one for one in places if isinstance(one, ast.Name)]
        yield from renames(subject, uses)


def _holds_state(subject: Subject, member: Member) -> bool:
    """A field that a constructor sets is each object's own."""
    if not isinstance(member, VariableSymbol):
        return False
    methods = (name.enclosing(ast.MethodDeclaration) for name in subject.model.facts.writes.get(member, ()))
    return any(method and method.result is None for method in methods)


def _needs_an_object(subject: Subject, method: MethodSymbol) -> bool:
    """Whether it names a field of its object."""
    node = modified_node(subject, method)
    used = (subject.facts(name).symbol(name) for name in (node.descendants(ast.Name) if node else ()))
    return any(
        isinstance(one, VariableSymbol) and one.owner is method.owner and not one.is_static for one in used
    )


def _static_share(owner: ClassSymbol) -> float:
    """From -1 where no method is static to 1 where all are."""
    methods = [one for name in owner.member_names() for one in owner.methods(name) if not one.is_constructor]
    return sum(1 if one.is_static else -1 for one in methods) / max(len(methods), 1)


def _made_static(subject: Subject, member: Member) -> Iterator[Suggestion]:
    """With the members that it uses in turn."""
    members, owner = [member], _owner(member)
    changes: list[Edit] = []
    for one in members:
        node = modified_node(subject, one)
        if node is None or len(members) > _MOST_MADE_STATIC:
            return
        changes.append(edits.add_modifier(node, "static"))
        for name in node.descendants(ast.Name):
            used = subject.facts(name).symbol(name)
            if not isinstance(used, MethodSymbol | VariableSymbol) or used.owner is not owner:
                continue
            before = ast.receiver_of(ast.expression_of(name))
            is_on_this = isinstance(before, ast.ThisExpression) and not isinstance(
                name.parent, ast.MethodReference
            )
            if before and is_on_this and not isinstance(member, ClassSymbol):
                changes.append(edits.replace(before, owner.simple_name))
            if (before is None or is_on_this) and not used.is_static and used not in members:
                members.append(used)
    names = ", ".join(f"`{one.name.rpartition('.')[2]}`" for one in members)
    evidence = {
        "takes others along": len(members) > 1,
        "takes state along": any(_holds_state(subject, one) for one in members[1:]),
    }
    yield Suggestion(
        f"Make {names} static", list(dict.fromkeys(changes)), way="make static", evidence=evidence
    )


def _callers_made_plain(subject: Subject, places: Sequence[ast.Ast]) -> Iterator[Suggestion]:
    methods = list(dict.fromkeys(place.enclosing(ast.MethodDeclaration) for place in places))
    names = [one.name.value for one in methods if one]
    tokens = [token for one in methods if one and (token := edits.modifier_token(one, "static"))]
    if len(tokens) == len(methods) and "main" not in names:
        owner, usage = subject.scope(places[0]).owner, usage_of(subject.model)
        calls = [(owner.simple_name, name) for name in names if owner]
        is_called_as_static = any(call in words.pairs for words in usage.nearby.values() for call in calls)
        listed, changes = (
            ", ".join(f"`{name}`" for name in names),
            [edits.remove(subject.text, one) for one in tokens],
        )
        yield Suggestion(
            f"Remove `static` from {listed}",
            changes,
            way="drop static",
            breaks_others=is_called_as_static,
        )


def _this_fixes(subject: Subject, places: Sequence[ast.Ast]) -> Iterator[Suggestion]:
    owner = subject.scope(places[0]).owner
    members = [_member_after(subject, place) for place in places]
    by_class = [edits.replace(place, owner.simple_name) for place in places] if owner else []
    if owner and all(one and one.is_static for one in members):
        yield Suggestion(f"Change `{places[0].source}` to `{owner.simple_name}`", by_class)
        return
    yield from _callers_made_plain(subject, places)
    for made in _made_static(subject, members[0]) if members[0] else ():
        yield made._replace(edits=list(dict.fromkeys([*made.edits, *by_class])))


def _member_after(subject: Subject, place: ast.Ast) -> MethodSymbol | VariableSymbol | None:
    access = place.parent
    if isinstance(access, ast.FieldAccess | ast.MethodInvocation) and access.receiver is place:
        found = subject.facts(access).symbol(access.name)
        return found if isinstance(found, MethodSymbol | VariableSymbol) else None
    return None
