"""Who may use a member (JLS 6.6)."""

from lenient_core.semantics.answers import NO
from lenient_core.semantics.members import Member
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import ArrayType, ClassSymbol, ClassType, Type


def is_accessible(member: Member, scope: Scope) -> bool:
    """A protected member passes in any subclass, whatever it is reached through."""
    if member.access == "public":
        return True
    owner = (member.outer or member) if isinstance(member, ClassSymbol) else member.owner
    if owner is None:
        return True
    if member.access == "private":
        declaration = owner.outermost.declaration
        if scope.owner is None or scope.file.root.is_snippet:
            return declaration is not None and declaration.path == scope.file.path
        return owner.outermost is scope.owner.outermost
    if owner.package == scope.file.package:
        return True
    user = scope.owner if member.access == "protected" else None
    while user and is_subtype(ClassType(user), ClassType(owner)) is NO:
        user = user.outer
    return user is not None or (member.access == "protected" and isinstance(member, ClassSymbol))


def is_protected_from(member: Member, receiver: Type, scope: Scope) -> bool:
    """Whether a subclass in another package reaches for it through an object of some other class."""
    if isinstance(member, ClassSymbol) or member.access != "protected" or member.is_static:
        return False
    if isinstance(receiver, ArrayType) or not member.owner or member.owner.package == scope.file.package:
        return False
    user = scope.owner
    while user and is_subtype(receiver, ClassType(user)) is NO:
        user = user.outer
    return user is None
