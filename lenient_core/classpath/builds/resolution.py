"""From a project's dependencies to its class path, through the POMs that are on this machine."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.builds.description import (
    Artifact,
    BuildFileError,
    Dependency,
    dependency,
    version_order,
)
from lenient_core.classpath.builds.pom import Key, Pom, Requirement, read_pom
from lenient_core.classpath.builds.repository import cached_file, cached_versions, is_in_range, is_range
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import has_file, remembered

MOST_DEPENDENCIES = 2000
COMPILE_SCOPES = ("compile", "provided", "system")
_WIDEST_FIRST = ("compile", "runtime", "provided", "test")
_NOT_ON_CLASS_PATH = ("pom", "war", "ear", "rar", "zip", "tar.gz", "so", "dll", "dylib", "xml", "exe")
_MOST_IMPORTS = 500
_MOST_ROUNDS = 6


class Reactor(NamedTuple):
    """The POMs of the modules that are built together. Their sources beat their installed jars."""

    poms: tuple[Path, ...] = ()


class Management(NamedTuple):
    requirements: Mapping[Key, Requirement] = {}
    missing: tuple[Dependency, ...] = ()


class Resolved(NamedTuple):
    """`module` is its POM in the reactor. `missing` is what could not be found of it."""

    requirement: Requirement
    scope: str
    module: Path | None
    artifact: Artifact | None
    missing: tuple[Dependency, ...]


@remembered
def _modules(files: Files, reactor: Reactor) -> dict[tuple[str, str], list[tuple[str, Path]]]:
    found: dict[tuple[str, str], list[tuple[str, Path]]] = {}
    for path in reactor.poms:
        with suppress(BuildFileError):
            own = read_pom(files, path).coordinate
            found.setdefault(own[:2], []).append((own.version, path))
    return found


def _module(wanted: Requirement, modules: Mapping[tuple[str, str], list[tuple[str, Path]]]) -> Path | None:
    for version, path in modules.get(wanted[:2], ()):
        if (
            wanted.version in ("", version)
            or "$" in version + wanted.version
            or is_in_range(version, wanted.version)
        ):
            return path
    return None


def _pom_of(files: Files, wanted: Requirement, module: Path | None) -> Pom | None:
    path = module or (wanted.dependency and cached_file(files, wanted.dependency, ".pom"))
    with suppress(BuildFileError):
        return read_pom(files, path) if path else None
    return None


@remembered
def _own_management(files: Files, pom: Pom) -> dict[Key, Requirement]:
    return pom.requirements("dependencyManagement/dependencies/dependency")


def imported(files: Files, own: dict[Key, Requirement], reactor: Reactor) -> Management:
    """With what its BOMs manage, of which the first to name a dependency wins."""
    seen: set[Requirement] = set()
    found, missing = dict(own), []
    waiting = [one for one in reversed(own.values()) if one.scope == "import"]
    while waiting and len(seen) < _MOST_IMPORTS:
        if (bom := waiting.pop()) in seen:
            continue
        seen.add(bom)
        pom = _pom_of(files, bom, _module(bom, _modules(files, reactor)))
        if pom is None or pom.lacks_parent:
            missing.append(Dependency(*bom[:3]))
        more = _own_management(files, pom) if pom else {}
        found = more | found
        waiting += [one for one in reversed(more.values()) if one.scope == "import"]
    return Management(found, tuple(missing))


def management_of(files: Files, pom: Pom, reactor: Reactor) -> Management:
    found = imported(files, _own_management(files, pom), reactor)
    return found._replace(missing=(*pom.parents[-1:], *found.missing)) if pom.lacks_parent else found


@remembered
def requirements_of(files: Files, pom: Pom, reactor: Reactor) -> list[Requirement]:
    """Its direct dependencies, with what they leave open taken from its management."""
    managed, found = management_of(files, pom, reactor).requirements, []
    for key, one in pom.requirements("dependencies/dependency").items():
        usual = managed.get(key, one)
        found.append(
            one._replace(
                version=one.version or usual.version,
                scope=one.scope or usual.scope or "compile",
                exclusions=one.exclusions or usual.exclusions,
                system_path=one.system_path or usual.system_path,
            )
        )
    return found


@dataclass(eq=False)
class _Choice:
    """The version that won. `uses` are who asked for any, with the scope and whether that is managed."""

    requirement: Requirement
    module: Path | None
    pom: Pom | None
    scope: str
    uses: list[tuple["_Choice", str, bool]] = field(default_factory=list)
    children: list["_Choice"] = field(default_factory=list)


class Resolver:
    """Maven takes the version that is nearest to the project. With `takes_newest` it is Gradle's way."""

    def __init__(
        self,
        files: Files,
        managed: Mapping[Key, Requirement],
        reactor: Reactor,
        *,
        takes_newest: bool = False,
    ) -> None:
        self._files, self._managed, self._reactor = files, managed, reactor
        self._modules = _modules(files, reactor)
        self._takes_newest = takes_newest
        self._newest: dict[Key, str] = {}

    def resolve(self, direct: Sequence[Requirement]) -> list[Resolved]:
        """In the order of the class path."""
        for _ in range(_MOST_ROUNDS):
            before = dict(self._newest)
            top, below = self._choose(direct)
            if self._newest == before:
                break
        _widen_scopes(below)
        found, waiting = [], top[::-1]
        while waiting:
            found.append(self._resolved(choice := waiting.pop()))
            waiting += choice.children[::-1]
        return found

    def _choose(self, direct: Sequence[Requirement]) -> tuple[list[_Choice], list[_Choice]]:
        chosen: dict[Key, _Choice] = {}
        for one in direct:
            choice = self._choice(one, one.scope)
            chosen.setdefault(choice.requirement.key, choice)
        top = list(chosen.values())
        queue = list(top)
        for parent in islice(queue, MOST_DEPENDENCIES):
            for one in self._passed_on(parent):
                usual = self._managed.get(one.key, Requirement("", ""))
                scope = usual.scope or one.scope
                exclusions = one.exclusions | usual.exclusions | parent.requirement.exclusions
                choice = self._choice(
                    one._replace(version=usual.version or one.version, exclusions=exclusions), "test"
                )
                if chosen.setdefault(choice.requirement.key, choice) is choice:
                    parent.children.append(choice)
                    queue.append(choice)
                chosen[choice.requirement.key].uses.append((parent, scope, bool(usual.scope)))
        return top, queue[len(top) :]

    def _passed_on(self, parent: _Choice) -> list[Requirement]:
        if parent.pom is None or parent.requirement.type in ("war", "ear", "rar"):
            return []
        excluded = parent.requirement.exclusions
        return [
            one
            for one in requirements_of(self._files, parent.pom, self._reactor if parent.module else Reactor())
            if one.scope not in ("test", "provided")
            and not one.is_optional
            and excluded.isdisjoint([one[:2], (one.group, "*"), ("*", one.artifact), ("*", "*")])
        ]

    def _choice(self, wanted: Requirement, scope: str, may_move: bool = True) -> _Choice:
        module = _module(wanted, self._modules)
        if not module and is_range(wanted.version) and wanted.dependency:
            versions = cached_versions(self._files, wanted.dependency)
            fitting = (one for one in versions if is_in_range(one, wanted.version))
            wanted = wanted._replace(version=next(fitting, ""))
        if self._takes_newest:
            newest = max(self._newest.get(wanted.key, ""), wanted.version, key=version_order)
            self._newest[wanted.key] = newest
            wanted = wanted._replace(version=newest)
        pom = None if wanted.system_path else _pom_of(self._files, wanted, module)
        moved = pom.project.find("distributionManagement/relocation") if pom and may_move else None
        if pom and moved is not None:
            group, artifact, version = (
                new or old for new, old in zip(pom.requirement(moved)[:3], wanted[:3], strict=True)
            )
            return self._choice(
                wanted._replace(group=group, artifact=artifact, version=version), scope, False
            )
        return _Choice(wanted, module, pom, scope)

    def _resolved(self, choice: _Choice) -> Resolved:
        wanted = choice.requirement
        has_classes = not choice.module and wanted.type not in _NOT_ON_CLASS_PATH
        artifact = self._artifact(wanted) if has_classes else None
        is_whole = (choice.pom and not choice.pom.lacks_parent) or wanted.system_path or choice.module
        is_here = is_whole and (not has_classes or (artifact and artifact.exact))
        missing = () if is_here else (wanted.dependency or Dependency(*wanted[:2]),)
        if artifact and self._takes_newest and not wanted.system_path:
            # What a script does not show may ask for a newer version, and then that one is in the cache.
            newest = self._any_version(wanted)
            artifact = artifact._replace(exact=artifact.exact and artifact.path == newest)
        return Resolved(wanted, choice.scope, choice.module, artifact, missing)

    def _artifact(self, wanted: Requirement) -> Artifact | None:
        """The jar of that version, or else the newest that is at hand."""
        library = f"{wanted.group}:{wanted.artifact}"
        if wanted.system_path:
            path = Path(wanted.system_path)
            return Artifact(path, library) if has_file(self._files, path) else None
        if found := self._jar(wanted, wanted.version):
            return Artifact(found, library)
        found = self._any_version(wanted)
        return Artifact(found, library, exact=False) if found else None

    def _any_version(self, wanted: Requirement) -> Path | None:
        versions = cached_versions(self._files, wanted.dependency) if wanted.dependency else []
        return next(filter(None, (self._jar(wanted, version) for version in versions)), None)

    def _jar(self, wanted: Requirement, version: str) -> Path | None:
        found, classifier = dependency(wanted.group, wanted.artifact, version), wanted.key[3]
        endings = [f"-{classifier}{one}" if classifier else one for one in (".jar", ".aar")]
        return cached_file(self._files, found, *endings) if found else None


def _widen_scopes(indirect: Sequence[_Choice]) -> None:
    """An indirect dependency has the widest scope in which anything needs it."""
    for _ in range(MOST_DEPENDENCIES):
        before = [one.scope for one in indirect]
        for choice in indirect:
            scopes = {
                scope if is_managed else _derived(parent.scope, scope)
                for parent, scope, is_managed in choice.uses
            }
            choice.scope = next((one for one in _WIDEST_FIRST if one in scopes), "system")
        if before == [one.scope for one in indirect]:
            break


def _derived(parent: str, own: str) -> str:
    if own == "system" or parent == "compile":
        return own
    return "provided" if parent == "system" else parent
