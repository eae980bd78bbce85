"""Classes and packages, for completion."""

from collections.abc import Iterator
from functools import lru_cache

from lenient_core.classpath import signatures
from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import package_of
from lenient_core.codegen.speller import Speller
from lenient_core.ide.completion.items import Item, class_item, word
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import LocalClassScope, Scope, TypeParameterScope
from lenient_core.semantics.types import ClassSymbol, ClassType, Type

_MOST_FROM_INDEX = 40
_MOST_SUBCLASSES_TRIED = 30
_EVERYDAY = ("String", "System", "Math", "Integer", "Object", "StringBuilder")


def imported_class_item(name: str, scope: Scope, kind: str = "class") -> Item:
    """With its import, or with its package where the simple name means something else."""
    speller = Speller()
    spelled = speller.spell_signature(signatures.Signature(name), scope)
    container, _, simple = name.rpartition(".")
    return Item(simple, simple, kind, container, spelled, imports=tuple(speller.imports))


def classes_starting(model: Model, prefix: str, scope: Scope) -> Iterator[Item]:
    """Those in scope, then the project's and the jars', then the index's most used."""
    for outer in scope.chain():
        if isinstance(outer, TypeParameterScope):
            yield from (word(one.name, "type parameter") for one in outer.variables)
        elif isinstance(outer, LocalClassScope):
            yield class_item(outer.symbol)
    table, project = model.table, model.table.project
    if not prefix:
        yield from (word(one, "class", "java.lang") for one in _EVERYDAY)
        return
    start = prefix[0].upper() + prefix[1:]
    names = [
        f"{package}.{simple}".lstrip(".")
        for package in (project.packages if project else ())
        for simple in (project.classes_in(package) if project and (package or not project.package) else ())
        if simple.lower().startswith(prefix.lower())
    ]
    names += [
        name
        for jar in table.jars
        for simple in jar.classes_starting(start)[:_MOST_FROM_INDEX]
        for name in jar.named(simple)
    ]
    found = [imported_class_item(name, scope) for name in (*names, *_most_used(table.index, start))]
    yield from sorted(found, key=lambda item: bool(item.imports) or item.head != item.name)


@lru_cache(maxsize=64)
def _most_used(index: Index, prefix: str) -> list[str]:
    """The corpus never imports from `java.lang`, so that package is put first."""
    counts = {
        name: count
        for simple in index.classes_starting(prefix)
        for name, count in index.counts("class", simple).items()
        if "." in name
    }
    own = [name for name in index.classes_in("java.lang") if name.startswith(f"java.lang.{prefix}")]
    by_use = sorted(
        counts,
        key=lambda name: (
            not name.startswith(f"{package_of(name)}.{prefix}"),
            not name.startswith("java."),
            -counts[name],
        ),
    )
    return list(dict.fromkeys([*own[: _MOST_FROM_INDEX // 4], *by_use]))[:_MOST_FROM_INDEX]


def instances_for(model: Model, expected: Type) -> list[ClassSymbol]:
    """What `new` could make where this type is wanted: the class, or the much used ones beside it."""
    if not isinstance(expected, ClassType) or expected.symbol.name == "java.lang.Object":
        return []
    wanted = expected.symbol
    if not wanted.is_abstract:
        return [wanted]
    beside = map(model.table.get, model.table.index.classes_in(wanted.package)[:_MOST_SUBCLASSES_TRIED])
    return [*(one for one in beside if one and not one.is_abstract and wanted in one.ancestors), wanted]


def in_package(model: Model, package: str) -> Iterator[Item]:
    """The next segment of a qualified name."""
    table, project = model.table, model.table.project
    if package:
        names = [*(project.classes_in(package) if project else ()), *table.library_classes_in(package)]
        yield from (word(simple, "class", package) for simple in names)
    own = [one for one in project.packages_in(package) if package or project.is_in_place] if project else []
    libraries = [one for library in table.libraries for one in library.packages_in(package)]

    def use(segment: str) -> float:
        name = f"{package}.{segment}".lstrip(".")
        return float("inf") if name == "java" else sum(table.index.counts("package", name).values())

    yield from (
        word(segment, "package")
        for segment in dict.fromkeys([*own, *sorted(libraries, key=use, reverse=True)])
    )


def is_visible(symbol: ClassSymbol, scope: Scope) -> bool:
    found = find_type(symbol.simple_name, scope).type
    return isinstance(found, ClassType) and found.symbol is symbol
