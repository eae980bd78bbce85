"""The projects of a Gradle build, and the statements and variables that apply to each."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lenient_core.classpath.builds.description import squeezed
from lenient_core.classpath.builds.gradle_catalog import read_catalogs
from lenient_core.classpath.builds.gradle_script import Clause, read_script, strings_in, without_strings
from lenient_core.classpath.builds.roots import MOST_FOLDERS_SEARCHED, OUTPUT_FOLDERS
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import folders_above, has_file, joined, remembered

SCRIPTS = ("build.gradle", "build.gradle.kts")
SETTINGS = ("settings.gradle", "settings.gradle.kts")
_PLUGIN_BUILDS = ("buildSrc", "build-logic", "build-logic/convention", "gradle/plugins")
_MOST_APPLIED = 50
_FOR_OTHERS = ("subprojects", "configure(", "configure ", "project(", "project ")
_ASSIGNMENT = re.compile(
    r"""(?:^|[\s.\[,(])["']?(\w++)["']?\]?\s*+(?:[=:,]|by extra\()\s*+(["'][^"'\n]*+["']|[\w.]++$)"""
)
_PROPERTY = re.compile(r"(?m)^[ \t]*+([\w.]++)[ \t]*+[=:][ \t]*+(\S++)")
_VARIABLE = re.compile(r"\$\{([^${}]++)\}|\$(\w++(?:\.[a-zA-Z_]\w*+)*+)")
_PLUGIN = re.compile(r"""(?:id|kotlin|alias)\b|apply\W*plugin""")
_LONGEST_VALUE = 500


def script_in(files: Files, folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((folder / name for name in names if name in files.listing(folder).files), None)


def _own_script(files: Files, folder: Path) -> Path | None:
    return script_in(files, folder, (*SCRIPTS, f"{folder.name}.gradle", f"{folder.name}.gradle.kts"))


def root_of_build(files: Files, folder: Path) -> Path:
    return next((one for one in folders_above(files, folder) if script_in(files, one, SETTINGS)), folder)


@remembered
def included(files: Files, root: Path) -> dict[str, Path]:
    """The folder of each project, by its path, such as `:app`."""
    found, is_computed = {":": root}, False
    settings = script_in(files, root, SETTINGS)
    for clause in read_script(files, settings) if settings else ():
        strings = clause.strings
        if re.match(r"(?:settings\.)?include(?:Flat)?\b", clause.text):
            is_computed |= bool(clause.within) or not strings or "$" in clause.text
            above = root.parent if "includeFlat" in clause.text else root
            names = [one.strip(":") for one in strings if "$" not in one]
            found |= {f":{name}": joined(above, name.replace(":", "/")) for name in names}
        elif ".projectDir" in clause.text and len(strings) > 1:
            relative = re.sub(r"\$\{?(?:rootDir|settingsDir|rootProject\.projectDir)\}?", ".", strings[-1])
            found[f":{strings[0].strip(':')}"] = joined(root, relative)
        else:
            is_computed |= ".projectDir" in clause.text
    if is_computed:
        for folder in _folders_with_scripts(files, root):
            found.setdefault(":" + ":".join(folder.relative_to(root).parts), folder)
    return found


def _folders_with_scripts(files: Files, root: Path) -> Iterator[Path]:
    queue = [root]
    for folder in islice(queue, MOST_FOLDERS_SEARCHED):
        if folder == root or not script_in(files, folder, SETTINGS):
            if _own_script(files, folder):
                yield folder
            names = files.listing(folder).folders
            skipped = {"src", "buildSrc", "node_modules", *OUTPUT_FOLDERS}
            queue += [folder / name for name in names if name[0] != "." and name not in skipped]


@remembered
def _by_letters(files: Files, root: Path) -> dict[str, Path]:
    projects = included(files, root)
    return {squeezed(one.name): one for one in projects.values()} | {
        squeezed(path): one for path, one in projects.items()
    }


class GradleProject:
    """`clauses` come from its own script, from those above it, and from those that any of them applies."""

    def __init__(self, files: Files, folder: Path) -> None:
        self.files, self.folder = files, folder
        self.root = root = root_of_build(files, folder)
        self.projects = included(files, root)
        self.script = _own_script(files, folder) or script_in(files, root, (*SCRIPTS, *SETTINGS)) or folder
        self._catalog = read_catalogs(files, root)
        self._variables: dict[str, str] = {}
        self._applied: set[Path] = set()
        self.clauses: list[Clause] = []
        # The version of each plugin, or an empty string, by its id.
        self.plugins: dict[str, str] = {}
        for one in (*reversed([one for one in folder.parents if one.is_relative_to(root)]), folder):
            if has_file(files, one / "gradle.properties"):
                self._variables.update(_PROPERTY.findall(files.text(one / "gradle.properties") or ""))
            if script := _own_script(files, one):
                self._read(script, one)

    def _read(self, script: Path, owner: Path, within: tuple[str, ...] = ()) -> None:
        for written in read_script(self.files, script):
            clause = Clause(written.text, (*within, *written.within))
            if not clause.is_in("dependencies"):
                self._variables.update(
                    (name, value.strip("\"'")) for name, value in _ASSIGNMENT.findall(clause.text)
                )
            applies = self._applies(clause, owner)
            if applies:
                self.clauses.append(clause)
            for path in self._brought_in(clause, owner, applies):
                if path not in self._applied and len(self._applied) < _MOST_APPLIED:
                    self._applied.add(path)
                    self._read(
                        path,
                        owner,
                        clause.within
                        if "from" in clause.text
                        else ()
                        if owner == self.folder
                        else ("subprojects",),
                    )

    def _applies(self, clause: Clause, owner: Path) -> bool:
        if clause.is_in("buildscript"):
            return False
        for header in clause.within:
            if header.startswith(("project(", "project ")):
                return any(self.project_at(one) == self.folder for one in strings_in(header))
        return clause.is_in("allprojects") or clause.is_in(*_FOR_OTHERS) != (owner == self.folder)

    def _brought_in(self, clause: Clause, owner: Path, applies: bool) -> Iterator[Path]:
        """The script that a clause applies, by its path or as a plugin of the build's own."""
        if re.match(r"apply\W*from", clause.text) and clause.strings:
            name = self.expanded(clause.strings[-1])
            paths = (joined(folder, name) for folder in (owner, self.root))
            yield from islice((one for one in paths if has_file(self.files, one)), 1)
        elif _PLUGIN.match(clause.text) and (clause.within[-1:] == ("plugins",) or clause.text[0:2] == "ap"):
            name, _, version = ":".join(self.values(clause.text)).partition(":")
            if not applies or re.search(r"apply\W*false", clause.text):
                self._variables[f"plugin {name}"] = version
                return
            self.plugins[name] = version or self._variables.get(f"plugin {name}", "")
            for build in _PLUGIN_BUILDS:
                for language, suffix in (("groovy", "gradle"), ("kotlin", "gradle.kts")):
                    folder = self.root / build / "src/main" / language
                    yield from filter(None, [script_in(self.files, folder, (f"{name}.{suffix}",))])

    def project_at(self, path: str) -> Path | None:
        """For `:core:api`, or for an accessor's `core.api`."""
        return self.projects.get(path) or _by_letters(self.files, self.root).get(squeezed(path))

    def variable(self, expression: str) -> list[str]:
        """What a name such as `libs.junit`, `versions.okhttp` or `property("v")` stands for."""
        name = re.sub(r"(?:\.(?:get|asProvider|toInt|toInteger|toString)\(\))+$", "", expression.strip())
        name = next(iter(strings_in(name)), name)
        folders = {"projectDir": self.folder, "rootDir": self.root, "buildDir": self.folder / "build"}
        last = "rootDir" if name == "rootProject.projectDir" else name.rpartition(".")[2]
        value = (
            str(folders[last]) if last in folders else self._variables.get(name) or self._variables.get(last)
        )
        return self._catalog.get(name.removeprefix("rootProject.")) or ([value] if value else [])

    def expanded(self, text: str) -> str:
        for _ in range(3):
            text = _VARIABLE.sub(
                lambda match: next(iter(self.variable(match[1] or match[2])), match[0]), text[:_LONGEST_VALUE]
            )
        return text

    def values(self, text: str) -> list[str]:
        """The strings that a clause writes, or else those that its dotted names and last word stand for."""
        if strings := strings_in(text):
            return list(map(self.expanded, strings))
        names = re.findall(r"\b\w++(?:\.(?!get\()\w++)++|\b\w++(?=\W*+$)", without_strings(text))
        return [self.expanded(one) for name in names for one in self.variable(name)]


@remembered
def gradle_project(files: Files, folder: Path) -> GradleProject:
    """Raises `BuildFileError` if one of its files cannot be read."""
    return GradleProject(files, folder)
