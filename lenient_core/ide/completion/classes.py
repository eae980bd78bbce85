"""Classes and packages, for completion."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from lenient_core.classpath import signatures
from lenient_core.classpath.folders import remembered
from lenient_core.classpath.index import Index
from lenient_core.classpath.project import Project
from lenient_core.classpath.signatures import package_of
from lenient_core.codegen.speller import Speller
from lenient_core.ide.completion.items import Item, class_item, word
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.answers import YES
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import LocalClassScope, Scope, TypeParameterScope
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import ArrayType, ClassSymbol, ClassType, Primitive, Type, erasure

_MOST_FROM_LIBRARIES = 40
# These limit what is read for one keystroke. A longer word brings the rest.
_MOST_NAMES_TRIED = 300
_MOST_FILES_PARSED = 10
_MOST_SUBCLASSES_TRIED = 30
_EVERYDAY = ("String", "System", "Math", "Integer", "Object", "StringBuilder")
_EVERYDAY_ANNOTATIONS = ("Override", "SuppressWarnings", "Deprecated", "FunctionalInterface")


def items_of_class(symbol: ClassSymbol, site: CompletionSite) -> list[Item]:
    """None where its kind cannot stand. After `new` it comes with its parentheses or brackets."""
    scope = site.slot.scope
    if site.is_annotation and symbol.kind != "annotation":
        return []
    is_visible = _is_visible(symbol, scope)
    item = class_item(symbol) if is_visible else _imported_class_item(symbol.name, scope, symbol.kind)
    if site.slot.keyword != "new" or not site.is_call:
        return [item]
    element, dimensions = _element_of(site.slot.expected)
    if dimensions and is_subtype(ClassType(symbol), erasure(element)) is YES:
        return [_array_item(item, dimensions)]
    return [item.then("<>(" if symbol.type_parameters else "(", "", ")")]


def _element_of(type_: Type) -> tuple[Type, int]:
    dimensions = 0
    while isinstance(type_, ArrayType):
        type_, dimensions = type_.element, dimensions + 1
    return type_, dimensions


def _array_item(item: Item, dimensions: int) -> Item:
    return item.then("[", "", "]" + "[]" * (dimensions - 1))._replace(label=item.name + "[]" * dimensions)


def _is_visible(symbol: ClassSymbol, scope: Scope) -> bool:
    found = find_type(symbol.simple_name, scope).type
    return isinstance(found, ClassType) and found.symbol is symbol


def _imported_class_item(name: str, scope: Scope, kind: str = "class") -> Item:
    """With its import, or with its package where the simple name means something else."""
    speller = Speller()
    spelled = speller.spell_signature(signatures.Signature(name), scope)
    container, _, simple = name.rpartition(".")
    return Item(simple, simple, kind, container, spelled, imports=tuple(speller.imports))


def instances(site: CompletionSite) -> Iterator[Item]:
    """What `new` could make of the type that is wanted: the class, or the much used ones beside it."""
    element, dimensions = _element_of(site.slot.expected)
    if isinstance(element, Primitive) and dimensions and site.is_call:
        yield _array_item(word(element.name, "keyword"), dimensions)
    if not isinstance(element, ClassType) or (element.symbol.name == "java.lang.Object" and not dimensions):
        return
    wanted, table = element.symbol, site.model.table
    if wanted.is_abstract and not dimensions:
        for one in map(table.get, table.index.classes_in(wanted.package)[:_MOST_SUBCLASSES_TRIED]):
            if one and not one.is_abstract and wanted in one.ancestors:
                yield from items_of_class(one, site)
    yield from items_of_class(wanted, site)


def classes_starting(site: CompletionSite) -> Iterator[Item]:
    """Those in scope, then the project's, then the libraries' most used."""
    for outer in () if site.is_annotation else site.slot.scope.chain():
        if isinstance(outer, TypeParameterScope):
            yield from (word(one.name, "type parameter") for one in outer.variables)
        elif isinstance(outer, LocalClassScope):
            yield from items_of_class(outer.symbol, site)
    table = site.model.table
    if not site.prefix:
        everyday = _EVERYDAY_ANNOTATIONS if site.is_annotation else _EVERYDAY
        yield from (item for one in everyday for item in _items_of_name(f"java.lang.{one}", site))
        return
    own = [*_top_level(site, table.project), *_within_files(site, table.project)] if table.project else []
    names = islice(dict.fromkeys(_in_libraries(site)), _MOST_NAMES_TRIED)
    others = islice((item for name in names for item in _items_of_name(name, site)), _MOST_FROM_LIBRARIES)
    yield from sorted([*own, *others], key=lambda item: bool(item.imports) or "." in item.text)


def _items_of_name(name: str, site: CompletionSite) -> list[Item]:
    symbol = site.model.table.get(name)
    if symbol and not (symbol.is_open and not symbol.declaration):
        return items_of_class(symbol, site) if is_accessible(symbol, site.slot.scope) else []
    # Only its use is known: by the corpus, or by the files nearby.
    if not (symbol or site.reach.is_only_imported(name)):
        return []
    is_usable = not site.is_annotation or site.reach.is_used_as_annotation(name)
    return [_imported_class_item(name, site.slot.scope)] if is_usable else []


def _top_level(site: CompletionSite, project: Project) -> Iterator[Item]:
    """The classes that the project's files are named after. A file is parsed only if its kind matters."""
    prefix = site.prefix.lower()
    for package in project.packages:
        # Nothing can be imported from the unnamed package.
        for simple in project.classes_in(package) if package or not site.model.file.package else ():
            if not simple.lower().startswith(prefix):
                continue
            name = f"{package}.{simple}".lstrip(".")
            if site.is_annotation:
                path = project.file_named(package, simple)
                if path and "@interface" in (project.files.text(path) or ""):
                    yield from _items_of_name(name, site)
            elif site.slot.keyword == "new":
                yield from _items_of_name(name, site)
            else:
                yield _imported_class_item(name, site.slot.scope)


def _within_files(site: CompletionSite, project: Project) -> Iterator[Item]:
    """Nested classes, and those in a file of another name."""
    prefix, table = site.prefix.lower(), site.model.table
    own = site.model.file
    declaring = _declared_within(project).items() if len(prefix) > 1 else ()
    paths = (path for simple, some in declaring if simple.lower().startswith(prefix) for path in some)
    others = islice(dict.fromkeys(path for path in paths if path != own.path), _MOST_FILES_PARSED)
    files = [file for file in (own, *map(table.file, others)) if file and (file.package or not own.package)]
    reached: list[ClassSymbol] = [symbol for file in files for symbol in file.classes.values()]
    for symbol in reached:
        if is_accessible(symbol, site.slot.scope):
            reached += symbol.member_classes()
            if symbol.simple_name.lower().startswith(prefix):
                yield from items_of_class(symbol, site)


@remembered
def _declared_within(project: Project) -> dict[str, list[Path]]:
    """The files that seem to declare a class of each name, and are not named after it."""
    found: dict[str, list[Path]] = {}
    for folder in (folder for package in project.packages for folder in project.folders_of(package)):
        for simple, paths in project.files.declarations(folder).items():
            if not simple.islower() and (others := [path for path in paths if path.stem != simple]):
                found.setdefault(simple, []).extend(others)
    return found


def _in_libraries(site: CompletionSite) -> Iterator[str]:
    table, start = site.model.table, site.prefix[0].upper() + site.prefix[1:]
    used = [
        one.name
        for one, _ in site.reach.imports.most_common()
        if one.simple.startswith(start) and not one.static
    ]
    in_jars = sorted({simple for jar in table.jars for simple in jar.classes_starting(start)}, key=_by_length)
    known = islice(_most_used(table.index, start), 3 * _MOST_NAMES_TRIED)
    others = (
        name for simple in in_jars[:_MOST_FROM_LIBRARIES] for jar in table.jars for name in jar.named(simple)
    )
    return chain(used, filter(site.reach.has, known), others)


def _by_length(name: str) -> tuple[int, str]:
    return len(name), name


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
    return list(dict.fromkeys([*own[: _MOST_FROM_LIBRARIES // 4], *by_use]))


def in_package(model: Model, package: str) -> Iterator[Item]:
    """The next segment of a qualified name. Whoever writes a library's package out is offered all of it."""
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
