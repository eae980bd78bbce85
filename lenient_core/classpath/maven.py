"""The dependencies in a `pom.xml`, with the versions that its properties, parents and imports give them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from lenient_core.classpath.dependencies import Caches, Dependency, build_file_bytes, dependency

_PROPERTY = re.compile(r"\$\{([^}]+)\}")
# Parents, imports and properties may each refer to more of their kind, and in a circle.
_DEPTH = 8
_LONGEST_VALUE = 300
_MANAGED = "{*}dependencyManagement/{*}dependencies/{*}dependency"


def read_pom(path: Path, caches: Caches) -> list[Dependency]:
    """The direct dependencies, and the parents. Raises ValueError if the file is not XML."""

    @cache
    def managed(imported: Dependency, depth: int) -> dict[str, str]:
        file = caches.file(imported, ".pom") if depth < _DEPTH else None
        return versions(_Pom(file, caches), depth + 1) if file else {}

    def versions(pom: _Pom, depth: int) -> dict[str, str]:
        own: dict[str, str] = {}
        imported: dict[str, str] = {}
        for element, found in pom.dependencies(_MANAGED):
            if _text(element, "scope") == "import":
                imported = managed(found, depth) | imported
            own.setdefault(found.library, found.version)
        return imported | own

    pom = _Pom(path, caches)
    if not pom.lineage:
        raise ValueError("it is not valid XML")
    usual = versions(pom, 0)
    declared: dict[str, Dependency] = {}
    for element, found in pom.dependencies("{*}dependencies/{*}dependency"):
        if not _text(element, "version"):
            found = found._replace(version=usual.get(found.library, ""))
        if not _text(element, "classifier") and _text(element, "type") != "test-jar":
            declared.setdefault(found.library, found)
    return [*declared.values(), *pom.parents]


class _Pom:
    """A project, and in `lineage` its parents after it."""

    def __init__(self, path: Path, caches: Caches) -> None:
        self.lineage: list[Element] = []
        self.parents: list[Dependency] = []
        self.properties: dict[str, str] = {}
        project = _project(path)
        while project is not None and len(self.lineage) < _DEPTH:
            self.lineage.append(project)
            own = {each.tag.rpartition("}")[2]: _text(each) for each in project.iterfind("{*}properties/*")}
            for name in ("groupId", "version"):
                own[f"project.{name}"] = _text(project, name) or _text(project, f"parent/{{*}}{name}")
            self.properties = own | self.properties
            element = project.find("{*}parent")
            if element is None or not (parent := self._coordinate(element)):
                break
            self.parents.append(parent)
            path = path.parent / (_text(element, "relativePath") or "..")
            path = path / "pom.xml" if path.is_dir() else path
            project = _project(path)
            if project is None or _text(project, "artifactId") != parent.artifact:
                file = caches.file(parent, ".pom")
                project = _project(file) if file else None

    def dependencies(self, path: str) -> Iterator[tuple[Element, Dependency]]:
        for project in self.lineage:
            for element in project.iterfind(path):
                if found := self._coordinate(element):
                    yield element, found

    def _coordinate(self, element: Element) -> Dependency | None:
        return dependency(
            *(self._expanded(_text(element, name)) for name in ("groupId", "artifactId", "version"))
        )

    def _expanded(self, text: str) -> str:
        for _ in range(_DEPTH):
            text = _PROPERTY.sub(lambda match: self.properties.get(match[1], match[0]), text[:_LONGEST_VALUE])
        return text


def _project(path: Path) -> Element | None:
    try:
        return fromstring(build_file_bytes(path))
    except (ParseError, LookupError, ValueError):
        return None


def _text(element: Element, child: str = "") -> str:
    return ((element.findtext(f"{{*}}{child}") if child else element.text) or "").strip()
