"""Generated constructors, and the static methods that stand for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR, Visibility
from lenient_core.semantics.lombok.marked import MarkedClass, Property, as_static
from lenient_core.semantics.lombok.marks import qualified_names
from lenient_core.semantics.types import MethodSymbol, Type, is_object

_EXPLICIT = ("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor")
# Bean Validation's `@NotNull` is not among them, since such a field may be null until it is saved.
_NEVER_NULL = frozenset(
    """android.annotation.NonNull android.support.annotation.NonNull
    android.support.annotation.RecentlyNonNull androidx.annotation.NonNull
    androidx.annotation.RecentlyNonNull com.android.annotations.NonNull
    com.google.firebase.database.annotations.NotNull com.mongodb.lang.NonNull com.sun.istack.NotNull
    com.unboundid.util.NotNull edu.umd.cs.findbugs.annotations.NonNull io.micrometer.core.lang.NonNull
    io.reactivex.annotations.NonNull io.reactivex.rxjava3.annotations.NonNull jakarta.annotation.Nonnull
    javax.annotation.Nonnull libcore.util.NonNull org.checkerframework.checker.nullness.qual.NonNull
    org.checkerframework.checker.nullness.compatqual.NonNullDecl
    org.codehaus.commons.nullanalysis.NotNull
    org.checkerframework.checker.nullness.compatqual.NonNullType org.eclipse.jdt.annotation.NonNull
    org.jetbrains.annotations.NotNull org.jmlspecs.annotation.NonNull org.jspecify.annotations.NonNull
    org.netbeans.api.annotations.common.NonNull org.springframework.lang.NonNull
    reactor.util.annotation.NonNull""".split()
)


def constructors(owner: MarkedClass) -> Iterator[MethodSymbol]:
    if owner.symbol.kind not in ("class", "enum"):
        return
    for name in _EXPLICIT:
        if (options := owner.marks.get(name)) and (access := options.level("access")):
            yield from _for_fields(owner, _taken_by(name, owner), access, options.text("staticName"))
    if not owner.has(*_EXPLICIT):
        yield from _implied(owner)
    if owner.has("UtilityClass"):
        yield constructor(owner, (), (), "private")
    if owner.has("StandardException"):
        yield from _of_exception(owner)


def _taken_by(annotation: str, owner: MarkedClass) -> list[Property]:
    settable = owner.settable_fields
    if annotation == "RequiredArgsConstructor":
        return [
            one
            for one in settable
            if not one.has_value and (one.symbol.is_final or _is_never_null(one, owner))
        ]
    return settable if annotation == "AllArgsConstructor" else []


def _is_never_null(field: Property, owner: MarkedClass) -> bool:
    names = (name for one in field.whole.annotations for name in qualified_names(one.name, owner.unit))
    return "NonNull" in field.marks or not _NEVER_NULL.isdisjoint(names)


def _implied(owner: MarkedClass) -> Iterator[MethodSymbol]:
    """Those of `@Builder`, `@Value` and `@Data`, which give way to any other constructor."""
    is_free = not owner.writes(CONSTRUCTOR) and not owner.has("SuperBuilder")
    if owner.has("Builder"):
        yield from (
            _for_fields(owner, _taken_by("AllArgsConstructor", owner), "package", "") if is_free else ()
        )
    elif options := owner.marks.get("Value") or owner.marks.get("Data"):
        fields = _taken_by("AllArgsConstructor" if owner.has("Value") else "RequiredArgsConstructor", owner)
        made = _for_fields(owner, fields, "public", options.text("staticConstructor"))
        yield from (one for one in made if is_free or not one.is_constructor)


def extra_private_constructor(owner: MarkedClass, made: Sequence[MethodSymbol]) -> Iterator[MethodSymbol]:
    """One with no parameters, which the settings may ask for beside those that were `made`."""
    if owner.has("Data", "Value") and owner.config.flag("noArgsConstructor.extraPrivate"):
        exists = owner.has("NoArgsConstructor") or owner.writes(CONSTRUCTOR, 0)
        exists |= any(one.is_constructor and one.takes(0) for one in made)
        if not exists and is_object(owner.symbol.supertypes[0]):
            yield constructor(owner, (), (), "private")


def _for_fields(
    owner: MarkedClass, fields: Sequence[Property], access: Visibility, static_name: str
) -> Iterator[MethodSymbol]:
    types, names = tuple(one.symbol.type for one in fields), tuple(one.symbol.name for one in fields)
    yield constructor(owner, types, names, "private" if static_name else access)
    if static_name:
        factory = constructor(owner, types, names, "public")
        factory.name, factory.access = static_name, access
        yield as_static(factory, owner.symbol.type_parameters)


def constructor(
    owner: MarkedClass, types: tuple[Type, ...], names: tuple[str, ...], access: Visibility
) -> MethodSymbol:
    symbol = owner.symbol
    access = "private" if symbol.kind == "enum" else access
    return MethodSymbol(CONSTRUCTOR, symbol, types, symbol.type, names, access=access, origin=owner.origin)


def _of_exception(owner: MarkedClass) -> Iterator[MethodSymbol]:
    types = {"message": owner.table.string, "cause": owner.table.type("java.lang.Throwable")}
    if access := owner.marks["StandardException"].level("access"):
        for names in ((), ("message",), ("cause",), ("message", "cause")):
            yield constructor(owner, tuple(types[name] for name in names), names, access)
