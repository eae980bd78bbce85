"""A file's item tree: its declarations, with no bodies, comments or positions.

It is the barrier between edits and typing. An edit that leaves it equal concerns one body. Any other is told
as the names whose meaning may have changed, and concerns only the code that looks one of those up.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from lenient_core.syntax import ast
from lenient_core.syntax.tree import TYPE_DECLARATIONS, Node
from lenient_core.text.lazy import cached_property

# What code looks up without writing a name: constructors, the method that a lambda stands for, and the order
# and the values of a class's fields.
CONSTRUCTORS, FUNCTIONS, FIELDS = "<init>", "<function>", "<fields>"
# A change to this concerns all code, and a class looks up all that changes.
EVERYTHING, ANYTHING = "<everything>", "<anything>"
_CALLED_UNNAMED = frozenset({"close", "iterator"})
_CLASS_BODIES = TYPE_DECLARATIONS | {"AnonymousClassDeclaration"}
# On a method, these have Lombok write members of other names.
_GENERATING = frozenset({"Builder", "Delegate"})


class Owner(NamedTuple):
    """The class around an item, with the names of those around it."""

    names: tuple[str, ...]
    keyword: str
    is_annotated: bool


class DeclaredItem:
    """An import, a class without its members, or a member.

    `words` are what other code can see of it, and `names` are those that it gives a meaning to.
    """

    def __init__(self, piece: ast.Ast, owner: Owner, nodes: Iterable[Node], names: Iterable[str]) -> None:
        self.node = piece.node
        self.owner = owner
        self.words = tuple([_word(token) for node in nodes for token in node.tokens()])
        self.names = frozenset(names)
        self.is_class = isinstance(piece, ast.ClassDeclaration | ast.Root)
        self.is_method = isinstance(piece, ast.MethodDeclaration) and piece.result is not None
        self.is_import = isinstance(piece, ast.ImportDeclaration)

    @cached_property
    def lookups(self) -> frozenset[str]:
        """The names whose meaning its own depends on."""
        if self.is_class:
            return frozenset({EVERYTHING, ANYTHING})
        found = {EVERYTHING} if self.is_method or self.is_import else {EVERYTHING, CONSTRUCTORS, FIELDS}
        nodes = [self.node]
        for node in nodes:
            nodes += node.children
            found.add(ANYTHING if node.kind in _CLASS_BODIES else node.value or node.text)
        found.update([CONSTRUCTORS] if "new" in found else ())
        found.update([FUNCTIONS] if "->" in found or "::" in found else ())
        return frozenset(found)


class ItemTree:
    """It takes from an `earlier` version of the file the items of the members that are still the same."""

    def __init__(self, root: ast.Root, earlier: ItemTree | None = None) -> None:
        self.items: dict[ast.Ast, DeclaredItem] = {}
        # What repair dropped among the members of each class, which may declare more of them.
        self.unread: list[tuple[Owner, list[str]]] = []
        self._earlier = {id(one.node): one for one in earlier.items.values()} if earlier else {}
        self._add_class(root, Owner((), "class", is_annotated=False))
        self._earlier = {}

    def _add_class(self, node: ast.Root | ast.ClassDeclaration, owner: Owner) -> None:
        is_root = isinstance(node, ast.Root)
        members = [one for one in node.parts if not isinstance(one, ast.Mark)] if is_root else node.members
        inside = set(members)
        header = [one.node for one in node.parts if one not in inside and one.value not in (",", ";")]
        item = self.items[node] = DeclaredItem(node, owner, header, [EVERYTHING])
        if isinstance(node, ast.ClassDeclaration):
            owner = Owner(
                (*owner.names, node.name.value), node.keyword, owner.is_annotated or "@" in item.words
            )
        if dropped := sorted({one.kind for one in node.skipped}):
            self.unread.append((owner, dropped))
        for member in members:
            old = self._earlier.get(id(member.node))
            if isinstance(member, ast.ClassDeclaration):
                self._add_class(member, owner)
            else:
                self.items[member] = old if old and old.owner == owner else self._item(member, owner)

    def _item(self, member: ast.Ast, owner: Owner) -> DeclaredItem:
        nodes, names = [member.node], {EVERYTHING}
        if isinstance(member, ast.ImportDeclaration):
            if member.name and not (member.is_on_demand or member.is_module or member.is_repaired):
                names = {member.name.names[-1].value}
        elif isinstance(member, ast.EnumConstantDeclaration):
            nodes = [one.node for one in (member.name, member.body and member.body.first_part) if one]
        elif isinstance(member, ast.Initializer):
            names = {FIELDS}
        elif isinstance(member, ast.FieldDeclaration):
            names = {FIELDS, *(one.name.value for one in member.declarators)}
        elif isinstance(member, ast.MethodDeclaration):
            nodes, name = _without_body(member), member.name.value if member.result else CONSTRUCTORS
            names = {name, FUNCTIONS} if owner.keyword == "interface" else {name}
            # Whether constructors call each other in a circle depends on all their calls.
            statements = member.body.statements if member.body and not member.result else ()
            calls = (one for one in statements if isinstance(one, ast.ConstructorInvocation))
            nodes += [one.node for one in calls if not one.is_super]
        item = DeclaredItem(member, owner, nodes, names)
        if not item.is_import and _reaches_beyond_its_name(item):
            item.names |= {EVERYTHING}
        return item

    @cached_property
    def declarations(self) -> list[tuple[Owner, tuple[str, ...]]]:
        return [(one.owner, one.words) for one in self.items.values()]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[Owner, tuple[str, ...]]]]:
        found: dict[str, list[tuple[Owner, tuple[str, ...]]]] = {}
        for item, declaration in zip(self.items.values(), self.declarations, strict=True):
            for name in item.names:
                found.setdefault(name, []).append(declaration)
        return found

    def changed_since(self, old: ItemTree) -> set[str]:
        """The names that may now mean something else."""
        found: set[str] = set()
        if self.declarations != old.declarations:
            now, then = self._by_name, old._by_name
            found |= {name for name in now.keys() | then.keys() if now.get(name) != then.get(name)}
            imports = (one for tree in (self, old) for one in tree.items.values() if one.is_import)
            # A declaration that names a class changes with the import of that class.
            if classes := found.intersection(name for one in imports for name in one.names):
                found.update(
                    name
                    for one in self.items.values()
                    if not classes.isdisjoint(one.words)
                    for name in one.names
                )
        return found

    def unaffected(self, old: ItemTree, changed: frozenset[str]) -> dict[ast.Ast, DeclaredItem]:
        """The pieces that read as they did and look up no changed name, each with its item in `old`."""
        same = set(old.items.values())
        known = {(one.owner, one.words): one for one in same.difference(self.items.values())}
        found = {}
        for piece, item in self.items.items():
            before = item if item in same else known.get((item.owner, item.words))
            is_same = before and (before is item or item.is_class or before.node == item.node)
            if before and is_same and not (changed and not changed.isdisjoint(before.lookups)):
                found[piece] = before
        return found


def with_consequences(
    changed: Collection[str], own: ItemTree, others: Iterable[ItemTree] = ()
) -> frozenset[str]:
    """The changed names, and the fields whose values are made from them, since those may be constants."""
    if not changed:
        return frozenset()
    found = {*changed, ANYTHING}
    fields = [one for tree in (own, *others) for one in tree.items.values() if FIELDS in one.names]
    while more := [one for one in fields if not found.isdisjoint(one.words) and not one.names <= found]:
        found.update(*(one.names for one in more))
    return frozenset(found)


def _reaches_beyond_its_name(member: DeclaredItem) -> bool:
    owner = member.owner
    # A method makes a compact source file one, and an annotation must give even the elements that it omits.
    if not owner.names or owner.keyword == "annotation" or not _CALLED_UNNAMED.isdisjoint(member.names):
        return True
    # An annotation may have Lombok make members of other names.
    if FIELDS in member.names:
        return owner.is_annotated or "@" in member.words
    return "@" in member.words and not _GENERATING.isdisjoint(member.words)


def _word(token: Node) -> str:
    """What repair has made of a token counts too."""
    return token.value if token.text == token.value else f"{token.text} {token.value}"


def _without_body(member: ast.Ast) -> list[Node]:
    return [one.children[0] if one.kind == "Block" else one for one in member.node.children]
