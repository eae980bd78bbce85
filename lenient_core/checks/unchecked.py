"""What a check had to pass over: the uses of classes that cannot be seen, by their causes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.classpath.causes import Cause, Way, cause_of, language_cause, library_cause
from lenient_core.classpath.languages import declaring, other_sources_of
from lenient_core.classpath.releases import NEWEST, PreviewIndex
from lenient_core.classpath.signatures import package_of
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import UnknownType
from lenient_core.syntax import ast

_UNSAVED = Cause("layout", "the text's project", "save it as a `.java` file there")
_PREVIEWS = Cause("build", "the preview classes of an older Java", f"move the build to Java {NEWEST}")


class Unchecked(NamedTuple):
    """`subject` is absent or cannot be read, so `uses` names of its classes were not checked."""

    kind: str
    subject: str
    remedy: str
    uses: int


def unchecked_in(model: Model) -> list[Unchecked]:
    """The most used first. A snippet is not expected to have all its classes."""
    if model.root.is_snippet:
        return []
    causes: Counter[Cause] = Counter()
    for name, count in Counter(_unseen_classes(model)).items():
        # What Lombok's annotations do is known without its jar.
        if (cause := _cause(model, name)) and not cause.subject.startswith(("lombok", "org.projectlombok")):
            causes[cause] += count
    return [Unchecked(*cause, uses) for cause, uses in causes.most_common()]


def _unseen_classes(model: Model) -> Iterator[str]:
    """One for each use, and one for each class that inherits from it through others."""
    for piece in model.pieces:
        if isinstance(piece, ast.ImportDeclaration):
            continue
        facts = model.facts_of(piece)
        for reference in facts.references.values():
            if reference.role == "type" and reference.status != "missing" and reference.receiver is None:
                yield from [reference.type.name] if isinstance(reference.type, UnknownType) else ()
        for symbol in facts.classes.values():
            inherited = (one for other in symbol.ancestors if other is not symbol for one in other.supertypes)
            yield from (one.name for one in inherited if isinstance(one, UnknownType))
    for declaration in model.root.imports:
        if declaration.is_static:
            types = (
                one.type for one in model.facts_of(declaration).references.values() if one.status == "foreign"
            )
            yield from [one.name for one in types if isinstance(one, UnknownType)][:1]


def _cause(model: Model, name: str) -> Cause | None:
    project, index = model.table.project, model.table.index
    package = package_of(name)
    simple = name.removeprefix(f"{package}.").partition(".")[0]
    if not simple or project is None:
        return _UNSAVED if simple else None
    if isinstance(index, PreviewIndex) and f"{package}.{simple}" in index.previews:
        return _PREVIEWS
    places: list[tuple[str, Way]] = [(package, "qualified")]
    if not package:
        wildcards = [one.name.dotted for one in model.root.imports if one.name and one.is_on_demand]
        places = [(model.file.package, "own")]
        places += [(one, "on demand") for one in wildcards if not index.jdk_package(one)]
    others = [
        path
        for one in (project.source_set, *project.setup.sees)
        for path in other_sources_of(project.files, one)
    ]
    for where, way in places:
        qualified = f"{where}.{simple}".lstrip(".")
        if path := declaring(project.files, others, where, simple):
            return language_cause(path)
        paths = [project.file_named(where, simple), *project.files_mentioning(where, simple)]
        if path := next((one for one in paths if one and one != model.file.path), None):
            return Cause("source", path.name, "mend its declarations, or give its class a name of its own")
        if index.get(qualified) or any(jar.get(qualified) for jar in project.jars):
            return library_cause(project, index, qualified)
        if cause := cause_of(project, index, where, simple, way):
            return cause
    return None
