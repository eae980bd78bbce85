"""The classes that Lombok nests in a class, or fills in where the author has begun them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR, Visibility
from lenient_core.semantics.lombok.marked import Generated, MarkedClass
from lenient_core.semantics.types import (
    ClassKind,
    ClassSymbol,
    MethodSymbol,
    Origin,
    Type,
    TypeVariable,
    VariableSymbol,
)
from lenient_core.text.lazy import cached_property


class Recipe(ABC):
    """How one annotation makes a nested class. Only its methods may need types, since those need its name."""

    owner: MarkedClass
    name: str
    origin: Origin | None
    kind: ClassKind = "class"
    access: Visibility = "public"
    is_abstract = False
    is_final = False
    is_inner = False

    @property
    def symbol(self) -> ClassSymbol:
        """The class, whether it is generated or written."""
        found = self.owner.symbol.member_class(self.name)
        assert found
        return found

    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return ()

    def superclass(self) -> Type:
        return self.owner.table.object

    @abstractmethod
    def members(self) -> Iterator[Generated]: ...

    def outer_members(self) -> Iterator[Generated]:
        """Those that it gives the class around it."""
        yield from ()

    def constructor(self, access: Visibility) -> MethodSymbol:
        symbol = self.symbol
        return MethodSymbol(CONSTRUCTOR, symbol, (), symbol.type, access=access, origin=self.owner.origin)


def members_from(recipes: Sequence[Recipe]) -> list[Generated]:
    """Several constructors may share one builder, and then the first to make a member has its way."""
    found: list[Generated] = []
    for recipe in recipes:
        taken = {(type(one), one.name) for one in found}
        found += [one for one in recipe.members() if (type(one), one.name) not in taken]
    return found


class GeneratedClass(ClassSymbol):
    def __init__(self, recipes: Sequence[Recipe]) -> None:
        self._recipes = recipes
        self._recipe = recipe = recipes[0]
        self._outer = outer = recipe.owner.symbol
        self.name = f"{outer.name}.{recipe.name}"
        self.package = outer.package
        self.table = outer.table
        self.kind = recipe.kind
        self.access = recipe.access
        self.is_abstract = recipe.is_abstract
        self.is_final = recipe.is_final
        self.is_inner = recipe.is_inner
        self.is_open = outer.is_open
        self.origin = recipe.origin

    @property
    def outer(self) -> ClassSymbol:
        return self._outer

    @cached_property
    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return self._recipe.type_parameters()

    @cached_property
    def supertypes(self) -> tuple[Type, ...]:
        return (self._recipe.superclass(),)

    @property
    def components(self) -> Sequence[VariableSymbol]:
        return ()

    @cached_property
    def _members(self) -> dict[str, list[Generated]]:
        found: dict[str, list[Generated]] = {}
        for member in members_from(self._recipes):
            found.setdefault(member.name, []).append(member)
        return found

    def member_names(self) -> Collection[str]:
        return self._members.keys()

    def member_class_names(self) -> Collection[str]:
        return ()

    def field(self, name: str) -> VariableSymbol | None:
        return next((one for one in self._members.get(name, ()) if isinstance(one, VariableSymbol)), None)

    def methods(self, name: str) -> Sequence[MethodSymbol]:
        return [one for one in self._members.get(name, ()) if isinstance(one, MethodSymbol)]

    def member_class(self, name: str) -> ClassSymbol | None:
        return None
