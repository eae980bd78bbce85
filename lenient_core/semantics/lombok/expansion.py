"""All that Lombok changes in one class: the modifiers of what is written, and the members that it adds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics.lombok.accessors import accessors
from lenient_core.semantics.lombok.builders import builder_recipes
from lenient_core.semantics.lombok.constructors import constructors, extra_private_constructor
from lenient_core.semantics.lombok.delegates import delegated_methods, has_unseen_delegate
from lenient_core.semantics.lombok.field_names import FieldNames
from lenient_core.semantics.lombok.marked import Generated, MarkedClass, WrittenClass
from lenient_core.semantics.lombok.marks import UNMODELLED, MarkOptions, marks_on
from lenient_core.semantics.lombok.nested import GeneratedClass, Recipe, members_from
from lenient_core.semantics.lombok.utilities import loggers, object_methods
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Origin, Type, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

_ACCESSES = frozenset({"private", "protected", "public"})


class Expansion:
    """It is empty for a class without Lombok. `outer` is that of the class which this one is a member of."""

    def __init__(self, written: WrittenClass, outer: Expansion | None) -> None:
        self._class = MarkedClass(written)
        self._outer = outer

    @property
    def _is_marked(self) -> bool:
        return bool(self._class.marks or self._class.member_marks)

    def modifiers(self, member: ast.Modified) -> list[str]:
        """Those of a member, with the ones that Lombok adds."""
        found, owner = member.modifiers, self._class
        if owner.has("UtilityClass") and not (
            isinstance(member, ast.MethodDeclaration) and not member.result
        ):
            return [*found, "static"]
        if isinstance(member, ast.ClassDeclaration) and "UtilityClass" in marks_on(member, owner.unit):
            return [*found, "static"]
        if not isinstance(member, ast.FieldDeclaration) or "static" in found or not self._is_marked:
            return found
        marks, is_value = owner.marks_of(member), owner.has("Value") and not owner.has("FieldDefaults")
        defaults = owner.marks.get("FieldDefaults", MarkOptions())
        is_private = is_value or owner.config.flag("fieldDefaults.defaultPrivate")
        level = defaults.level("level", "private" if is_private else None)
        if level and _ACCESSES.isdisjoint(found) and "PackagePrivate" not in marks:
            found.append(level)
        is_final = defaults.flag(
            "makeFinal", default=is_value or owner.config.flag("fieldDefaults.defaultFinal")
        )
        return [*found, "final"] if is_final and "NonFinal" not in marks else found

    @property
    def makes_final(self) -> bool:
        owner = self._class
        return owner.has("UtilityClass") or (owner.has("Value") and not owner.has("NonFinal"))

    @property
    def may_add_more(self) -> bool:
        """Whether the class may have generated members that are not among `members`."""
        owner = self._class
        if any(UNMODELLED in marks for marks in (owner.marks, *owner.member_marks.values())):
            return True
        return any("Delegate" in marks for marks in owner.member_marks.values()) and has_unseen_delegate(
            owner
        )

    @cached_property
    def _recipes(self) -> dict[str, list[Recipe]]:
        owner, found = self._class, dict[str, list[Recipe]]()
        names = (
            [FieldNames(owner, owner.marks["FieldNameConstants"])] if owner.has("FieldNameConstants") else []
        )
        for recipe in (*builder_recipes(owner), *names):
            found.setdefault(recipe.name, []).append(recipe)
        return found

    @cached_property
    def classes(self) -> dict[str, ClassSymbol]:
        """The nested ones. A written class of the same name takes the place of one of these."""
        return {name: GeneratedClass(recipes) for name, recipes in self._recipes.items()}

    @property
    def _own_recipes(self) -> Sequence[Recipe]:
        """Where the author has begun a class that Lombok would generate, those that complete it."""
        return self._outer._recipes.get(self._class.symbol.simple_name, ()) if self._outer else ()

    @property
    def origin(self) -> Origin | None:
        return next((one.origin for one in self._own_recipes), None)

    @cached_property
    def members(self) -> list[Generated]:
        found = [*self._by_annotations()] if self._is_marked else []
        has_constructor = any(one.name == CONSTRUCTOR for one in found)
        for member in members_from(self._own_recipes):
            if not self._is_in_the_way(member) and not (has_constructor and member.name == CONSTRUCTOR):
                found.append(member)
        return found

    def _by_annotations(self) -> Iterator[Generated]:
        owner = self._class
        yield from (made := [*constructors(owner)])
        yield from extra_private_constructor(owner, made)
        yield from accessors(owner)
        yield from object_methods(owner)
        yield from loggers(owner)
        yield from delegated_methods(owner)
        starts = [one for recipe in self._all_recipes for one in recipe.outer_members()]
        yield from {one.name: one for one in reversed(starts)}.values()

    def _is_in_the_way(self, member: Generated) -> bool:
        """In a class that it completes, Lombok leaves out whatever has the name of a written member."""
        nodes = self._class.written.declarations.get(member.name, ())
        if isinstance(member, VariableSymbol):
            return not all(isinstance(one, ast.MethodDeclaration) for one in nodes)
        methods = [one for one in nodes if isinstance(one, ast.MethodDeclaration)]
        return any("Tolerate" not in self._class.marks_of(one) for one in methods)

    @property
    def constructors(self) -> list[MethodSymbol]:
        return [one for one in self.members if isinstance(one, MethodSymbol) and one.is_constructor]

    @property
    def leaves_finals_unset(self) -> bool:
        """Whether one of its constructors sets no field."""
        options = self._class.marks.get("NoArgsConstructor")
        return options is not None and not options.flag("force") and options.level("access") is not None

    @property
    def calls_plain_super(self) -> bool:
        """Whether one of its constructors begins with `super()`."""
        calls_others = self._class.has("SuperBuilder", "StandardException")
        return bool(self.constructors) and not calls_others

    @property
    def builder_call(self) -> tuple[ast.Annotation, tuple[Type, ...]] | None:
        """The class's own `@Builder`, and the types that its `build` passes to a constructor."""
        owner = self._class
        options = owner.marks.get("Builder") if owner.symbol.kind == "class" else None
        builds = (
            one.symbol.methods(options.text("buildMethodName", "build"))
            for one in self._all_recipes
            if options
        )
        if not options or not options.annotation or any(one.declaration for some in builds for one in some):
            return None
        return options.annotation, tuple(one.symbol.type for one in owner.settable_fields)

    @property
    def _all_recipes(self) -> list[Recipe]:
        return [one for recipes in self._recipes.values() for one in recipes]
