"""Whether a class that a project's sources lack is sure not to exist. In doubt, it is not."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath import generated
from lenient_core.classpath.files import MOST_FILES_IN_PACKAGE, MOST_FOLDERS
from lenient_core.classpath.index import Index
from lenient_core.classpath.project import BUILD_FILES, Project, is_test_set, package_declared_in
from lenient_core.text.lazy import cached_property

_SETS = ("main", "test", "java")
_OUTPUT_FOLDERS = frozenset({"build", "target", "out", "bin", "node_modules"})
# Published code has packages named after a domain, which its other modules and libraries share.
_DOMAIN = re.compile(r"(?!\w+\.(?:example|company|mycompany)\b)(?:com|org|net|edu|gov|dev|[a-z]{2})\.\w+")
_HOSTS = ("com.github", "io.github")
_IMPORT = re.compile(r"^import (?:static )?((?:[a-z]\w*\.)+)([A-Z]\w*)", re.MULTILINE)
_NEARBY_FILES = 200
# One or two classes that are imported and absent are mistakes. More are a module that is not here.
_ABSENT_MODULE = 3


class _Sketch(NamedTuple):
    package: str
    imports: list[tuple[str, str]]
    uses_generated_code: bool


@lru_cache(maxsize=2 * _NEARBY_FILES)
def _sketch(text: str) -> _Sketch:
    imports = [(container.rstrip("."), simple) for container, simple in _IMPORT.findall(text)]
    return _Sketch(package_declared_in(text), imports, generated.uses_generated_code(text))


class Completeness:
    """`groups` are those of the libraries that the build file declares."""

    def __init__(self, project: Project, index: Index, groups: Collection[str] = ()) -> None:
        self._project = project
        self._files = project.files
        self._index = index
        self._groups = groups
        self._whole: dict[str, bool] = {}

    def is_whole(self, package: str) -> bool:
        """Whether the project's sources are all that this package could have."""
        if package not in self._whole:
            self._whole[package] = self._is_own(package) and not self._may_have_more(package)
        return self._whole[package]

    def lacks(self, package: str, simple: str) -> bool:
        """For a class that was not found."""
        if not self.is_whole(package) and not self._has_moved(package, simple):
            return False
        return not self._may_be_generated(simple) and not self._is_misplaced(package, simple)

    def _is_own(self, package: str) -> bool:
        project = self._project
        if project.has_package(package) or package == project.package:
            return len(project.classes_in(package)) <= MOST_FILES_IN_PACKAGE
        if generated.is_generated_package(package):
            return False
        # The project's packages begin where its folders first branch or hold a file.
        segments = package.split(".")
        prefixes = [".".join(segments[:count]) for count in range(1, len(segments) + 1)]
        return any(
            project.has_package(prefix) or (len(project.packages_in(prefix)) > 1 and not _is_shared(prefix))
            for prefix in prefixes
        )

    def _has_moved(self, package: str, simple: str) -> bool:
        """Whether the project has the class elsewhere, and the package is made of its own words."""
        paths = self._named.get(simple, ())
        own = {part.lower() for path in self._sketches for part in self._sketches[path].package.split(".")}
        is_familiar = package.partition(".")[0].lower() in own and not _DOMAIN.match(package)
        return bool(paths) and is_familiar and not self._may_have_more(package)

    def _may_have_more(self, package: str) -> bool:
        if not self._project.is_in_place or (package and self._belongs_to_library(package)):
            return True
        if self._is_test_without_subject or self._has_generator:
            return True
        if _DOMAIN.match(package) and self._lacks_a_module:
            return True
        return self._is_in_another_root(package)

    def _belongs_to_library(self, package: str) -> bool:
        domain = _DOMAIN.match(package)
        family = ".".join(package.split(".")[: 3 if package.startswith(_HOSTS) else 2])
        if any(f"{group}.".startswith(f"{family}.") for group in self._groups):
            return True
        return self._index.has_package(family if domain else package)

    # The files near this one

    @cached_property
    def _sketches(self) -> dict[Path, _Sketch]:
        paths = [self._project.file, *self._project.nearby(_NEARBY_FILES)]
        known: dict[Path, _Sketch] = self._files.once("sketches", dict)
        known |= {path: _sketch(self._files.text(path) or "") for path in paths if path not in known}
        return {path: known[path] for path in paths}

    @cached_property
    def _named(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for path in self._sketches:
            found.setdefault(path.stem, []).append(path)
        return found

    @cached_property
    def _lacks_a_module(self) -> bool:
        imported = {one for sketch in self._sketches.values() for one in sketch.imports}
        absent = [
            simple
            for package, simple in imported
            if simple not in self._named
            and self._is_own(package)
            and not generated.is_generated_name(simple)
            and not self._project.file_named(package, simple)
        ]
        return len(absent) >= _ABSENT_MODULE

    def _may_be_generated(self, simple: str) -> bool:
        if simple in self._named:
            return False
        origins = self._named.get(generated.origin_of(simple), ())
        is_derived = any(generated.may_be_processed(self._files.text(path) or "") for path in origins)
        return is_derived or generated.is_generated_name(simple)

    def _is_misplaced(self, package: str, simple: str) -> bool:
        """Builds that compile every file find a class in any folder."""
        root = self._project.roots[0]
        top = next((one for one in (root, *root.parents[:3]) if one.name == "src"), None)
        paths = list(self._named.get(simple, ()))
        if top and not package and not self._source_set:
            paths += [
                path for folder in self._below(top) if (path := self._files.sources(folder).get(simple))
            ]
        elif not package:
            # Without a `src`, each folder is a program of its own.
            paths = paths if top else []
        others = [path for path in paths if path != self._project.file]
        return any(_sketch(self._files.text(path) or "").package == package for path in others)

    # The module, and the others of its build

    @cached_property
    def _source_set(self) -> Path | None:
        """`src/main` for `src/main/java`, or `src` where the packages lie straight in it."""
        root = self._project.roots[0]
        if root.name == "java" and root.parent.parent.name == "src":
            return root.parent
        return root if root.name == "src" or (root.parent.name == "src" and root.name in _SETS) else None

    @cached_property
    def _module(self) -> Path:
        if self._source_set is None:
            return self._project.roots[0]
        return next(one for one in (self._source_set, self._source_set.parent) if one.name == "src").parent

    @cached_property
    def _is_test_without_subject(self) -> bool:
        """Tests share the packages of what they test, wherever that is."""
        project = self._project
        own, *others = project.roots
        is_test = is_test_set(self._source_set.name) if self._source_set else False
        if own.name in ("test", "tests", "javatests"):
            # With no package and no `src` beside it, this is a folder for trying things out.
            is_test |= bool(project.package) or "src" in self._files.folders(own.parent)
        return is_test and not any(self._files.sources(root) or self._files.folders(root) for root in others)

    @cached_property
    def _has_generator(self) -> bool:
        if any(sketch.uses_generated_code for sketch in self._sketches.values()):
            return True
        return self._files.once(("generator", self._project.roots[0]), self._module_has_generator)

    def _module_has_generator(self) -> bool:
        builds = BUILD_FILES.intersection(self._files.listing(self._module).files)
        if any(generated.adds_sources(self._files.text(self._module / name) or "") for name in builds):
            return True
        folders = [self._module, *self._below(self._module / "src" if self._source_set else self._module)]
        return any(
            name.endswith(generated.INPUTS) for one in folders for name in self._files.listing(one).files
        )

    def _below(
        self, top: Path, enters: Callable[[Path], bool] = lambda _: True, most: int = 400
    ) -> list[Path]:
        """The folder and those in it, outermost first."""
        queue = [top]
        for folder in islice(queue, most):
            if enters(folder):
                names = self._files.listing(folder).folders
                queue += [folder / name for name in names if name[0] != "." and name not in _OUTPUT_FOLDERS]
        return queue[:most]

    def _is_in_another_root(self, package: str) -> bool:
        for root in self._other_roots:
            is_own_module = self._module in root.parents
            has_package = self._files.sources(root.joinpath(*package.split(".")))
            if has_package and (is_own_module or (package and not self._is_copy(root))):
                return True
        return False

    def _is_copy(self, root: Path) -> bool:
        """Whether it is another version of this project, such as a classmate's."""
        own = self._project.roots[0]
        paths = [path.relative_to(own) for path in self._sketches if own in path.parents]
        return any(
            path.stem.isidentifier() and path.stem in self._files.sources(root / path.parent)
            for path in paths[:20]
        )

    @property
    def _other_roots(self) -> list[Path]:
        """The source roots that this one may be compiled with, besides those that the project reads."""
        return self._files.once(("other roots", *self._project.roots), self._find_other_roots)

    def _find_other_roots(self) -> list[Path]:
        own = self._project.roots[0]
        is_test = self._source_set is None or is_test_set(self._source_set.name)
        found = []
        for module in self._modules():
            sets = [module / "src" / name for name in self._files.listing(module / "src").folders]
            sets = [one for one in sets if is_test or not is_test_set(one.name)]
            found += [module / "src", *sets, *(one / "java" for one in sets)]
        if own.name in _SETS or own.name.startswith(("src", "test")):
            names = self._files.listing(own.parent).folders
            found += [own.parent / name for name in names if name.startswith(("src", "gen", "main", "java"))]
        return [root for root in found if root not in self._project.roots and root not in own.parents]

    def _modules(self) -> Iterator[Path]:
        """Those of the whole build; with no build file, those at most two folders away."""
        yield self._module
        if self._source_set is None or self._is_top(self._module):
            return
        above = [*takewhile(lambda one: one.parent != one, self._module.parents)]
        stop = next((at + 1 for at, one in enumerate(above) if self._is_top(one)), len(above))
        builds = [one for one in above[:stop] if self._has_build(one)]
        if not above or (not builds and self._has_build(self._module)):
            return
        top, depth = (builds[-1], 5) if builds else (above[:stop][:2][-1], 2)

        def enters(folder: Path) -> bool:
            return folder.name != "src" and len(folder.parts) - len(top.parts) <= depth

        folders = self._below(top, enters, MOST_FOLDERS if builds else MOST_FOLDERS // 5)
        yield from (one.parent for one in folders if one.name == "src" and one.parent != self._module)

    def _has_build(self, folder: Path) -> bool:
        return not BUILD_FILES.isdisjoint(self._files.listing(folder).files)

    def _is_top(self, folder: Path) -> bool:
        listing = self._files.listing(folder)
        return ".git" in listing.folders or any(name.startswith("settings.gradle") for name in listing.files)


def _is_shared(package: str) -> bool:
    """Whether it is a start, such as `com`, that tells nothing of whose a package is."""
    return package in _HOSTS or ("." not in package and bool(_DOMAIN.match(f"{package}.any")))
