"""What the rest of a project has under a name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.members import with_member_classes
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol

# Each is parsed.
_MOST_FILES = 12


def classes_named(model: Model, simple: str) -> list[ClassSymbol]:
    """Top-level and member classes that the text could import, nearest first."""
    project, table = model.table.project, model.table
    found = [table.get(name) for name in project.named(simple)] if project else []
    found += [one for one in classes_that_mention(model, [simple]) if one.simple_name == simple]
    usable = [one for one in dict.fromkeys(found) if one and can_import(model, one)]
    return sorted(usable, key=lambda one: -shared_segments(one.package, model.file.package))


def owners_of_static(model: Model, names: Sequence[str]) -> list[ClassSymbol]:
    """The classes that have a static member of each name."""
    classes = classes_that_mention(model, names)
    return [one for one in classes if can_import(model, one) and all(has_static(one, name) for name in names)]


def has_static(owner: ClassSymbol, name: str) -> bool:
    members = filter(None, (owner.field(name), *owner.methods(name)))
    return any(one.is_static and one.access != "private" for one in members)


def classes_that_mention(model: Model, names: Sequence[str]) -> Iterator[ClassSymbol]:
    """The text's own classes, and those of the nearby files in which all the names are written."""
    nearby = usage_of(model).nearby
    paths = [path for path, words in nearby.items() if all(name in words.counts for name in names)]
    for file in filter(None, (model.file, *map(model.table.file, paths[:_MOST_FILES]))):
        yield from with_member_classes(file.classes.values())


def can_import(model: Model, symbol: ClassSymbol) -> bool:
    if symbol.package == model.file.package:
        return symbol.access != "private"
    return bool(symbol.package) and symbol.access == "public"


def imported_nearby(model: Model, simple: str, *, static: bool = False) -> list[str]:
    """What the nearby files import under a simple name, commonest first. It may be a library's."""
    project = model.table.project
    if project is None:
        return []
    keywords = r"import\s+static" if static else "import"
    pattern = re.compile(rf"^\s*{keywords}\s+([\w$.]+\.{re.escape(simple)})\s*;", re.MULTILINE)
    paths = [path for path, words in usage_of(model).nearby.items() if simple in words.counts]
    counts = Counter(name for path in paths for name in pattern.findall(project.files.text(path) or ""))
    return [name for name, _ in counts.most_common()]


def shared_segments(one: str, other: str) -> int:
    return len(set(one.lower().split(".")) & set(other.lower().split(".")))
