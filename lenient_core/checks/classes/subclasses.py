"""Which classes `new` could make, where a value of some type is needed."""

from collections.abc import Iterator

from lenient_core.checks.check import Subject
from lenient_core.codegen.imports import Import
from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.types import ClassSymbol, ClassType, Type
from lenient_core.syntax import ast

# The classes that courses teach for the collections' interfaces.
_USUAL = {
    "java.lang.Iterable": ("ArrayList",),
    "java.util.Collection": ("ArrayList", "HashSet"),
    "java.util.List": ("ArrayList", "LinkedList"),
    "java.util.Set": ("HashSet", "TreeSet"),
    "java.util.SortedSet": ("TreeSet",),
    "java.util.NavigableSet": ("TreeSet",),
    "java.util.Map": ("HashMap", "TreeMap"),
    "java.util.SortedMap": ("TreeMap",),
    "java.util.NavigableMap": ("TreeMap",),
    "java.util.Queue": ("LinkedList", "ArrayDeque", "PriorityQueue"),
    "java.util.Deque": ("ArrayDeque", "LinkedList"),
}
_MOST_FILES = 12


def concrete_classes(subject: Subject, symbol: ClassSymbol) -> list[ClassSymbol]:
    """The class itself if it is not abstract, and else its subclasses in the text and the files near it."""
    if not symbol.is_abstract:
        return [symbol]
    table = subject.model.table
    if symbol.name in _USUAL:
        return [one for name in _USUAL[symbol.name] if (one := table.get(f"java.util.{name}"))]
    known: list[ClassSymbol] = [*subject.model.facts.classes.values(), *_heirs_nearby(subject, symbol)]
    return [
        one
        for one in dict.fromkeys(known)
        if one.declaration and not one.is_abstract and symbol in one.ancestors
    ]


def _heirs_nearby(subject: Subject, symbol: ClassSymbol) -> Iterator[ClassSymbol]:
    headers = [(keyword, symbol.simple_name) for keyword in ("extends", "implements")]
    nearby, table = usage_of(subject.model).nearby, subject.model.table
    paths = [path for path, words in nearby.items() if any(pair in words.pairs for pair in headers)]
    for path in paths[:_MOST_FILES]:
        names = table.project.named(path.stem) if table.project else []
        yield from filter(None, map(table.get, names))


def creations(subject: Subject, type_: Type, place: ast.Ast) -> Iterator[tuple[str, list[Import]]]:
    """How each is written after `new`, and what to import for that."""
    for symbol in concrete_classes(subject, type_.symbol) if isinstance(type_, ClassType) else ():
        written, imports = subject.spell(ClassType(symbol), place)
        yield written + ("<>" if symbol.type_parameters else ""), imports
