"""Which of the API index's classes a text can be compiled against."""

import re
from collections import Counter
from functools import lru_cache
from itertools import chain

from lenient_core.classpath.libraries import Libraries
from lenient_core.classpath.signatures import package_of, simple_name
from lenient_core.codegen.imports import Import, read_header
from lenient_core.guess.names.usage import usage_of
from lenient_core.semantics.model import Model
from lenient_core.text.lazy import cached_property

_IMPORT = re.compile(r"import\s+(static\s+)?([\w$.]+\*?)\s*;")
# The start of a package's name that all of one library's packages share.
_LIBRARY = re.compile(r"androidx?\b|(?:org\.apache(?:\.commons)?|com\.google|\w+\.github|\w+)\.\w+")


@lru_cache(maxsize=256)
def _imports_in(text: str) -> list[Import]:
    return [Import(name, bool(static)) for static, name in _IMPORT.findall(text)]


def _library_of(name: str) -> str:
    found = _LIBRARY.match(name)
    return found[0] if found else name


class UsableLibraries:
    """A text that is not saved may be meant for any library.

    A saved one has the JDK and its jars. It also has the libraries whose jars are not on this machine, but
    which its build file declares or its neighbours import.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._table = model.table
        project = model.table.project
        self._missing = Libraries(
            project.setup.missing if project and not project.has_whole_class_path else ()
        )

    def has(self, name: str) -> bool:
        table = self._table
        if not table.project or table.index.jdk_package(package_of(name)) or self._is_in_jar(name):
            return True
        if _library_of(name) in self._imported_libraries:
            return True
        info = table.index.get(name) if self._missing.declared else None
        return info is not None and self._missing.declares(info)

    def _is_in_jar(self, name: str) -> bool:
        package = package_of(name)
        return any(jar.has_package(package) and jar.get(name) for jar in self._table.jars)

    def is_only_imported(self, name: str) -> bool:
        """For a class that is not found: whether it is from a library that is not on this machine."""
        return Import(name) in self.imports and self._is_absent(package_of(name))

    def is_used_as_annotation(self, name: str) -> bool:
        written = re.compile(rf"@{re.escape(simple_name(name))}\b")
        return any(map(written.search, (usage_of(self._model).text, *self._nearby_texts)))

    @cached_property
    def _nearby_texts(self) -> list[str]:
        project = self._table.project
        return [project.files.text(path) or "" for path in usage_of(self._model).nearby] if project else []

    @cached_property
    def imports(self) -> Counter[Import]:
        """Those of the text and of the files near it."""
        own = [one for one, _ in read_header(self._model.root).imports]
        return Counter(chain(own, *map(_imports_in, self._nearby_texts)))

    @cached_property
    def _imported_libraries(self) -> set[str]:
        packages = {package_of(one.name) for one in self.imports}
        return set(map(_library_of, filter(self._is_absent, packages)))

    def _is_absent(self, package: str) -> bool:
        table = self._table
        if table.index.jdk_package(package) or any(jar.has_package(package) for jar in table.jars):
            return False
        return not (
            table.project and (table.project.has_whole_class_path or table.project.has_package(package))
        )
