"""A POM as Maven sees it: with its parents, active profiles, properties and imported BOMs."""

import os
import platform
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from lenient_core.classpath.builds.description import (
    BuildFileError,
    Dependency,
    build_file_text,
    dependency,
)
from lenient_core.classpath.builds.repository import cached_file, is_in_range, is_range
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import folders_above, has_file, has_folder, joined, remembered
from lenient_core.text.limits import RELEASES

POM = "pom.xml"
_PROPERTY = re.compile(r"\$\{([^${}]+)\}")
# Maven takes HTML's entities too. Nothing that we read is written with one.
_FOREIGN_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[\w.:-]++;")
_OPTION = re.compile(r"(?<!\S)-([DP]) ?([^\s=]+)=?(\S*)")
# Parents, imports and properties may each refer to more of their kind, and in a circle.
_DEPTH = 12
_LONGEST_VALUE = 1000
_FAMILIES = {"Windows": ("windows",), "Darwin": ("mac", "unix")}
_ARCHITECTURES = {"x86_64": ("amd64", "x86_64"), "amd64": ("amd64",), "arm64": ("aarch64",)}
# A dependency's group, artifact, type and classifier.
Key = tuple[str, str, str, str]


class Requirement(NamedTuple):
    """A `<dependency>`. Its `version` may be a range, or have a property that nothing defines."""

    group: str
    artifact: str
    version: str = ""
    type: str = "jar"
    classifier: str = ""
    scope: str = ""
    is_optional: bool = False
    exclusions: frozenset[tuple[str, str]] = frozenset()
    system_path: str = ""

    @property
    def key(self) -> Key:
        if self.type == "test-jar":
            return self.group, self.artifact, "jar", self.classifier or "tests"
        return self.group, self.artifact, self.type, self.classifier

    @property
    def dependency(self) -> Dependency | None:
        return dependency(self.group, self.artifact, self.version)


@remembered
def read_xml(files: Files, path: Path) -> Element:
    """With no namespaces in its tags."""
    try:
        root = fromstring(_FOREIGN_ENTITY.sub("", build_file_text(files, path)).lstrip())
    except (ParseError, UnicodeError):
        raise BuildFileError(path, "it is not valid XML") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Element, child: str = ".") -> str:
    return (element.findtext(child) or "").strip()


class Pom:
    """`sections` are the project and its active profiles, and then those of each parent."""

    def __init__(self, files: Files, path: Path, chosen_profile: str = "") -> None:
        self.files, self.path = files, path
        self.project = project = read_xml(files, path)
        self.sections: list[list[Element]] = []
        self.parents: list[Dependency] = []
        self.parent_paths: list[Path] = []
        self.lacks_parent = False
        self._options = _options(files, path.parent) if path.name == POM else {}
        self._options |= {f"profile {chosen_profile}": ""} if chosen_profile else {}
        self.properties = self._own_properties() | self._options
        while True:
            self._inherit(project)
            parent = project.find("parent")
            if parent is None or len(self.sections) > _DEPTH:
                break
            found = self._parent(parent, path)
            if found is None:
                self.lacks_parent = True
                break
            path, project = found, read_xml(files, found)
            self.parent_paths.append(path)
        self._default_folders()

    def _own_properties(self) -> dict[str, str]:
        project, found = self.project, {}
        for name in ("groupId", "artifactId", "version"):
            found[f"parent.{name}"] = text_of(project, f"parent/{name}")
            found[name] = text_of(project, name) or found[f"parent.{name}"]
        found["basedir"] = str(self.path.parent)
        prefixed = {f"{prefix}.{name}": found[name] for prefix in ("project", "pom") for name in found}
        return prefixed | {"basedir": found["basedir"]}

    def _inherit(self, project: Element) -> None:
        sections = [project, *self._active_profiles(project)]
        self.sections.append(sections)
        own = {one.tag: text_of(one) for section in sections for one in section.iterfind("properties/*")}
        self.properties = own | self.properties

    def _default_folders(self) -> None:
        for name, default in (
            ("directory", "target"),
            ("sourceDirectory", "src/main/java"),
            ("testSourceDirectory", "src/test/java"),
        ):
            folder = joined(self.path.parent, self.setting(f"build/{name}") or default)
            self.properties[f"project.build.{name}"] = str(folder)

    def _parent(self, element: Element, child: Path) -> Path | None:
        wanted = self.requirement(element)
        self.parents += filter(None, [wanted.dependency])
        if child.suffix == ".xml":
            path = joined(child.parent, text_of(element, "relativePath") or "..")
            path = path if path.suffix == ".xml" else path / POM
            if has_file(self.files, path) and path != child:
                near = read_xml(self.files, path)
                version = text_of(near, "version")
                is_same = version in ("", wanted.version) or "$" in version + wanted.version
                if text_of(near, "artifactId") == wanted.artifact and is_same:
                    return path
        return cached_file(self.files, wanted.dependency, ".pom") if wanted.dependency else None

    def _active_profiles(self, project: Element) -> list[Element]:
        profiles = project.findall("profiles/profile")
        active = [one for one in profiles if self._is_active(one)]
        return active or [one for one in profiles if text_of(one, "activation/activeByDefault") == "true"]

    def _is_active(self, profile: Element) -> bool:
        if f"profile {text_of(profile, 'id')}" in self._options:
            return True
        conditions = [one for one in profile.iterfind("activation/*") if one.tag != "activeByDefault"]
        return bool(conditions) and all(map(self._holds, conditions))

    def _holds(self, condition: Element) -> bool:
        if condition.tag == "jdk":
            wanted, version = text_of(condition), _jdk_version(self.files)
            if is_range(wanted):
                return is_in_range(version, wanted if wanted.endswith((")", "]")) else f"{wanted})")
            return version.startswith(wanted.lstrip("!")) != wanted.startswith("!")
        if condition.tag == "property":
            name, wanted = text_of(condition, "name"), text_of(condition, "value")
            value = self._options.get(name.lstrip("!"), "")
            return _is_among(wanted, (value,)) if wanted else bool(value) != name.startswith("!")
        if condition.tag == "file" and self.path.name == POM:
            return all(self._exists(text_of(one)) == (one.tag == "exists") for one in condition)
        if condition.tag == "os":
            system, machine = platform.system(), platform.machine().lower()
            own = system.lower(), *_FAMILIES.get(system, ("unix",)), *_ARCHITECTURES.get(machine, (machine,))
            return all(_is_among(text_of(one).lower(), own) for one in condition)
        return False

    def _exists(self, name: str) -> bool:
        path = self.folder(name)
        return has_file(self.files, path) or has_folder(self.files, path)

    def expanded(self, text: str) -> str:
        for _ in range(_DEPTH):
            if "${" not in text:
                break
            text = _PROPERTY.sub(lambda match: self.properties.get(match[1], match[0]), text[:_LONGEST_VALUE])
        return text

    def folder(self, text: str) -> Path:
        return joined(self.path.parent, self.expanded(text))

    def elements(self, path: str) -> Iterator[Element]:
        """The one that overrules the others comes first."""
        for sections in self.sections:
            for section in reversed(sections):
                yield from section.iterfind(path)

    def setting(self, path: str) -> str:
        return self.expanded(next(map(text_of, self.elements(path)), ""))

    @property
    def coordinate(self) -> Dependency:
        names = ("groupId", "artifactId", "version")
        return Dependency(*(self.expanded(self.properties[f"project.{name}"]) for name in names))

    def requirement(self, element: Element) -> Requirement:
        parts = {one.tag: self.expanded((one.text or "").strip()) for one in element}
        exclusions = [self.requirement(one)[:2] for one in element.iterfind("exclusions/exclusion")]
        return Requirement(
            parts.get("groupId", ""),
            parts.get("artifactId", ""),
            parts.get("version", ""),
            parts.get("type") or "jar",
            parts.get("classifier", ""),
            parts.get("scope", ""),
            parts.get("optional") == "true",
            frozenset(exclusions),
            parts.get("systemPath", ""),
        )

    def requirements(self, path: str) -> dict[Key, Requirement]:
        """In Maven's order: a profile's after its project's, and a parent's after its child's."""
        found: dict[Key, Requirement] = {}
        for sections in self.sections:
            own = [self.requirement(one) for section in sections for one in section.iterfind(path)]
            found |= {one.key: one for one in own if one.key not in found}
        return found


def _is_among(wanted: str, values: tuple[str, ...]) -> bool:
    return (wanted.lstrip("!") in values) != wanted.startswith("!")


@remembered
def read_pom(files: Files, path: Path) -> Pom:
    """Raises `BuildFileError` if it or a parent is not XML."""
    return Pom(files, path)


def _options(files: Files, folder: Path) -> dict[str, str]:
    """The properties that `.mvn/maven.config` sets, and `profile NAME` for each that it chooses."""
    top = next((one for one in folders_above(files, folder) if ".mvn" in files.listing(one).folders), folder)
    found = {"maven.multiModuleProjectDirectory": str(top)}
    for letter, name, value in _OPTION.findall(build_file_text(files, top / ".mvn/maven.config")):
        found |= (
            {name: value or "true"} if letter == "D" else {f"profile {one}": "" for one in name.split(",")}
        )
    return found


@remembered
def _jdk_version(files: Files) -> str:
    """That of the JDK which Maven would run on."""
    java = shutil.which("java")
    home = os.environ.get("JAVA_HOME") or (java and Path(java).resolve().parent.parent)
    found = home and re.search(r'JAVA_VERSION="([\d.]+)', files.text(Path(home, "release")) or "")
    return found[1] if found else str(RELEASES[-1])
