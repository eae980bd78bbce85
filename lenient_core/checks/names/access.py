"""A private member, or one of another package, that is used from outside."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.names.renames import renames
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.guess.names.likeness import letters
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.members import Member, find_methods, member_names
from lenient_core.semantics.problems import Inaccessible
from lenient_core.semantics.types import ClassSymbol, ClassType, MethodSymbol, Type, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(Inaccessible, same=lambda problem: (Inaccessible, problem.member))
def not_accessible(subject: Subject, problem: Inaccessible) -> Finding:
    member = problem.member
    owner = (member.outer or member) if isinstance(member, ClassSymbol) else member.owner
    assert owner
    package = f"the package `{owner.package}`" if owner.package else "its own package"
    if member.access == "private":
        reason = f"is private, so only `{owner.outermost.simple_name}` itself can use it"
    elif member.access == "protected":
        reason = f"is protected, so only {package} and the subclasses of `{owner.simple_name}` can use it"
    else:
        reason = f"is not public, so only {package} can use it"
    places = [one.node for one in subject.group(problem)]
    message = f"{described(member)} {reason}"
    return Finding(
        Code.NOT_ACCESSIBLE, message, _fixes(subject, places, member), related=declared(subject, member)
    )


def described(member: Member) -> str:
    if isinstance(member, ClassSymbol):
        return f"the {member.kind} `{member.simple_name}`"
    if isinstance(member, VariableSymbol):
        return f"the field `{member.name}`"
    return (
        f"this constructor of `{member.owner.simple_name}`"
        if member.is_constructor
        else f"the method `{member.name}`"
    )


def declared(subject: Subject, member: Member) -> list[Related]:
    name = member.declaration.name if member.declaration else None
    return [Related("it is declared here", name.start, name.end)] if name and subject.is_here(name) else []


def modified_node(subject: Subject, member: Member) -> ast.Modified | None:
    """What holds a member's modifiers, if that is in this text."""
    node = member.declaration.node if member.declaration else None
    node = node.parent if isinstance(node, ast.Declarator) else node
    is_member = isinstance(node, ast.FieldDeclaration | ast.MethodDeclaration | ast.ClassDeclaration)
    return node if is_member and isinstance(node, ast.Modified) and subject.is_here(node) else None


def _fixes(subject: Subject, places: Sequence[ast.Ast], member: Member) -> Iterator[Suggestion]:
    uses = [one for one in places if isinstance(one, ast.Name)]
    if isinstance(member, VariableSymbol) and member.owner:
        yield from accessors(subject, uses, member.owner.type)
    elif isinstance(member, MethodSymbol) and member.is_constructor:
        yield from _factories(subject, places, member.owner)
    node = modified_node(subject, member)
    if node and (private := edits.modifier_token(node, "private")):
        yield Suggestion("Remove `private`", [edits.remove(subject.text, private)], way="open up")
    if uses and not isinstance(member, ClassSymbol) and not uses[0].enclosing(ast.ImportDeclaration):
        yield from (one._replace(way="substitute") for one in renames(subject, uses))


def accessors(subject: Subject, uses: Sequence[ast.Name], owner: Type) -> Iterator[Suggestion]:
    """The getter where a field is read, and the setter where it is assigned."""
    scope, field = subject.scope(uses[0]), letters(uses[0].value)

    def method(count: int, *prefixes: str) -> str:
        wanted = [prefix + field for prefix in prefixes]
        methods = (
            one
            for name in member_names(owner)
            if letters(name) in wanted
            for one in find_methods(owner, name)
        )
        usable = (
            one.symbol for one in methods if one.symbol.takes(count) and is_accessible(one.symbol, scope)
        )
        return next((one.name for one in usable), "")

    getter, setter = method(0, "get", "is", "has", ""), method(1, "set")
    changes, called = [], {}
    for use in uses:
        whole = ast.expression_of(use)
        parent = whole.parent
        if isinstance(parent, ast.Assignment) and parent.target is whole:
            if not setter or parent.operator != "=":
                return
            changes += [Edit(use.start, parent.expression.start, f"{setter}("), edits.after(parent, ")")]
            called[setter] = f"`{setter}(…)`"
        elif getter:
            changes.append(edits.replace(use, f"{getter}()"))
            called[getter] = f"`{getter}()`"
        else:
            return
    yield Suggestion(f"Call {' and '.join(called.values())}", changes, way="accessor")


def _factories(subject: Subject, places: Sequence[ast.Ast], owner: ClassSymbol) -> Iterator[Suggestion]:
    """A class that hides its constructor gives out its objects through a static method."""
    creations = [one for one in places if isinstance(one, ast.ClassInstanceCreation) and not one.body]
    openers = [opener for one in creations if (opener := one.symbol("("))]
    if len(openers) < len(places):
        return
    spelled, imports = subject.spell(ClassType(owner), places[0])
    for name in owner.member_names():
        for method in owner.methods(name):
            makes_one = isinstance(method.result, ClassType) and owner in method.result.symbol.ancestors
            if method.is_static and makes_one and method.takes(len(creations[0].arguments)):
                pairs = zip(creations, openers, strict=True)
                changes = [Edit(one.start, opener.start, f"{spelled}.{name}") for one, opener in pairs]
                yield Suggestion(f"Call `{spelled}.{name}`", changes, imports)
