"""The source sets of a Gradle project, and what each is compiled with, as far as reading can tell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.builds.description import Artifact, BuildFileError, Setup, SourceSet, release_of
from lenient_core.classpath.builds.gradle_project import (
    GradleProject,
    gradle_project,
    included,
    root_of_build,
)
from lenient_core.classpath.builds.gradle_script import Clause, strings_in, without_strings
from lenient_core.classpath.builds.pom import Requirement
from lenient_core.classpath.builds.resolution import Reactor, Resolver, imported
from lenient_core.classpath.builds.roots import generated_roots, usual_roots
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import JAR_SUFFIXES, files_below, has_file, has_folder, joined, remembered

_DECLARATION = re.compile(r"""(?:add\(\s*)?["']?(\w++)["']?[\s(,]++(.+)""", re.DOTALL)
_NOT_CONFIGURATIONS = frozenset("if else for def val var constraints components modules return".split())
_NOTATION = re.compile(r"([^:\s]++):([^:\s@]++)(?::([^:@]*+))?(?::([^:@]++))?(?:@\w++)?")
_NAMED = re.compile(r"""\b(group|name|module|version|classifier)\s*+[:=]\s*+("[^"]*+"|'[^']*+'|[\w.]++)""")
_PROCESSOR = re.compile(r"(?i)annotationProcessor|^(?:kapt|ksp|apt)|Apt$")
_NOT_FOR_COMPILING = re.compile(
    r"(?i)runtime|classpath|developmentOnly|desugar|checkstyle|lint|errorprone|signature"
)
_EXPORTED = re.compile(r"(?i)(?:api|compile)$")
_SOURCE_FOLDERS = re.compile(r"\b(?:srcDirs?|setSrcDirs|directories)\b(.*)", re.DOTALL)
_GENERATOR = re.compile(
    r"(?i)generat|codegen|antlr|protobuf|wire|avro|thrift|javacc|flex|jooq|xjc|jaxb|wsdl|2pojo"
    r"|apollo|sqldelight|buildconfig|quarkus"
)
_RELEASE = re.compile(
    r"(?:\w++\.)*?(release|languageVersion|jvmToolchain|sourceCompatibility)\b(?:\.set)?[\s=(]++(.+)"
)
_BOOT = "org.springframework.boot"


class _Use(NamedTuple):
    """A configuration's dependency: on a library, on another project's source set, or on a jar."""

    configuration: str
    target: Requirement | tuple[Path, str] | Path


def modules(files: Files, module: Path) -> list[Path]:
    with suppress(BuildFileError):
        return list(dict.fromkeys([module, *included(files, root_of_build(files, module)).values()]))
    return [module]


@remembered
def source_sets(files: Files, module: Path) -> list[SourceSet]:
    """`main`, the tests' fixtures if there are any, and `test`. Others are found by their packages."""
    found = []
    for name in ("main", "testFixtures", "test"):
        if name == "testFixtures" and not has_folder(files, module / "src" / name):
            continue
        roots = usual_roots(files, module / "src" / name)
        with suppress(BuildFileError):
            roots += filter(None, _source_folders(gradle_project(files, module), name))
        for output in ("generated", "generated-src", "generated-sources") if name != "testFixtures" else ():
            roots += generated_roots(files, module / "build" / output, name == "test")
        found.append(SourceSet("gradle", module, name, tuple(dict.fromkeys(roots)), name != "main"))
    return found


def _source_folders(project: GradleProject, name: str) -> Iterator[Path | None]:
    """None stands for a folder that only running the script would tell."""
    for clause in project.clauses:
        if found := _SOURCE_FOLDERS.search(clause.text):
            words = set(re.findall(r"\w+", " ".join([*clause.within, clause.text[: found.start()]])))
            if name in words and words & {"java", "kotlin", "groovy", "scala"}:
                values = project.values(found[1])
                is_plain = values and "$" not in "".join(values) and "uild" not in without_strings(found[1])
                yield from (joined(project.folder, one) for one in values) if is_plain else [None]


@remembered
def _uses(files: Files, project: GradleProject) -> tuple[list[_Use], list[str]]:
    """With the declarations that could not be read."""
    found: list[_Use] = []
    unread = []
    for clause in project.clauses:
        blocks = [one for one in clause.within if not re.match(r"(?:if|else)\b", one)]
        if blocks[-1:] == ["imports"] and clause.text.startswith("mavenBom"):
            found += [_Use("implementation", _as_bom(one)) for one in _libraries(project, clause.text)]
        elif clause.is_in("dependencyManagement") or "dependencies" not in blocks[-2:]:
            continue
        elif blocks[-1] != "dependencies":
            if (
                clause.text.startswith("exclude")
                and found
                and isinstance(last := found[-1].target, Requirement)
            ):
                named = _named(project, clause.text)
                excluded = named.get("group", "*"), named.get("module", "*")
                found[-1] = found[-1]._replace(target=last._replace(exclusions=last.exclusions | {excluded}))
        elif (match := _DECLARATION.fullmatch(clause.text)) and match[1] not in _NOT_CONFIGURATIONS:
            targets = _targets(project, match[2])
            found += [_Use(match[1], one) for one in targets or ()]
            if targets is None and not _NOT_FOR_COMPILING.search(match[1]):
                unread.append(f"`{clause.text[:60]}` in {project.script}")
    if version := project.plugins.get(_BOOT):
        found.append(_Use("implementation", _as_bom(Requirement(_BOOT, "spring-boot-dependencies", version))))
    return found, unread


def _as_bom(library: Requirement) -> Requirement:
    return library._replace(type="pom", scope="import")


def _targets(project: GradleProject, text: str) -> list[Requirement | tuple[Path, str] | Path] | None:
    code = without_strings(text)
    if re.search(r"\bproject\s*\(|\bprojects\.", code):
        accessor = re.search(r"\bprojects\.([\w.]+)", code)
        folder = project.project_at(accessor[1] if accessor else next(iter(project.values(text)), "?"))
        is_test = re.search(r"sourceSets\.test|configuration\W+test", text)
        name = "testFixtures" if "testFixtures" in code else "test" if is_test else "main"
        return [(folder, name)] if folder else None
    if re.search(r"\b(?:files|fileTree)\b", code):
        paths = [joined(project.folder, one) for one in project.values(text) if "*" not in one]
        below = [jar for path in paths for jar in files_below(project.files, path, JAR_SUFFIXES)]
        found = [*(one for one in paths if has_file(project.files, one)), *below]
        return list(found) if found or "fileTree" in code else None
    libraries = _libraries(project, text)
    is_bom = re.match(r"(?:enforcedP|p)latform\b", code)
    return [_as_bom(one) if is_bom else one for one in libraries] or None


def _named(project: GradleProject, text: str) -> dict[str, str]:
    return {key: next(iter(project.values(value)), "") for key, value in _NAMED.findall(text)}


def _libraries(project: GradleProject, text: str) -> list[Requirement]:
    named = _named(project, text)
    if "name" in named:
        notations = [
            ":".join(named.get(key, "") for key in ("group", "name", "version", "classifier")).rstrip(":")
        ]
    elif text.startswith("kotlin("):
        notations = [f"org.jetbrains.kotlin:kotlin-{one}" for one in strings_in(text)[:1]]
    else:
        notations = project.values(text)
    matches = filter(None, map(_NOTATION.fullmatch, notations))
    return [
        Requirement(one[1], one[2], one[3] or "", classifier=one[4] or "", scope="compile") for one in matches
    ]


def _compiled_with(files: Files, source_set: SourceSet) -> list[_Use]:
    """Its own dependencies, and those that the projects among them export."""

    def of(module: Path, is_test: bool) -> list[_Use]:
        return [
            one
            for one in _uses(files, gradle_project(files, module))[0]
            if not (_PROCESSOR.search(one.configuration) or _NOT_FOR_COMPILING.search(one.configuration))
            and (is_test or "test" not in one.configuration.lower())
        ]

    found, seen = of(source_set.module, source_set.is_test), set()
    for _, target in found:
        if not isinstance(target, Requirement | Path) and target not in seen:
            seen.add(target)
            with suppress(BuildFileError):
                found += [
                    one for one in of(target[0], target[1] != "main") if _EXPORTED.search(one.configuration)
                ]
    return found


def setup(files: Files, source_set: SourceSet) -> Setup:
    module = source_set.module
    own = source_sets(files, module)
    sees = [one for one in own if source_set.name == "test" or (source_set.is_test and not one.is_test)]
    try:
        project = gradle_project(files, module)
    except BuildFileError as error:
        return Setup(
            tuple(one for one in sees if one != source_set), unread=(str(error),), notices=(str(error),)
        )
    targets = [one.target for one in _compiled_with(files, source_set)]
    for target in targets:
        if not isinstance(target, Requirement | Path):
            sees += [one for one in source_sets(files, target[0]) if one.name in ("main", target[1])]
    libraries = [one for one in targets if isinstance(one, Requirement)]
    management = imported(files, {one.key: one for one in libraries if one.scope == "import"}, Reactor())
    managed = management.requirements
    direct = [
        one._replace(version=one.version or managed.get(one.key, one).version)
        for one in libraries
        if one.scope != "import"
    ]
    resolved = Resolver(files, managed, Reactor(), takes_newest=True).resolve(direct)
    used = [one for one in resolved if one.scope != "runtime"]
    uses, unread = _uses(files, project)
    declared = [
        one.target.dependency
        for one in uses
        if isinstance(one.target, Requirement) and one.configuration != "classpath"
    ]
    release, limits_api = _release(project, source_set.is_test)
    found = Setup(
        sees=tuple(dict.fromkeys(one for one in sees if one != source_set)),
        artifacts=(
            *(one.artifact for one in used if one.artifact),
            *(Artifact(one) for one in targets if isinstance(one, Path)),
        ),
        declared=tuple(dict.fromkeys(filter(None, declared))),
        missing=(*(gap for one in used for gap in one.missing), *management.missing),
        processors=(
            *(_name_of(one.target) for one in uses if _PROCESSOR.search(one.configuration)),
            *(one for one in project.plugins if "lombok" in one),
        ),
        generators=tuple(_generators(files, project, source_set.name)),
        release=release,
        limits_api=limits_api,
        unread=tuple(unread),
        is_android=_is_android(project),
    )
    return found.with_previews() if any("--enable-preview" in one.text for one in project.clauses) else found


def _is_android(project: GradleProject) -> bool:
    return any("android" in one for one in project.plugins) or any(
        one.text == "android" for one in project.clauses
    )


def _name_of(target: Requirement | tuple[Path, str] | Path) -> str:
    if isinstance(target, Requirement):
        return target.artifact
    return target.name if isinstance(target, Path) else target[0].name


def _generators(files: Files, project: GradleProject, name: str) -> Iterator[str]:
    yield from (one for one in project.plugins if _GENERATOR.search(one))
    if any(clause.text == "antlr" for clause in project.clauses):
        yield "antlr"
    for folder in _source_folders(project, name):
        if folder is None or (
            folder.is_relative_to(project.folder / "build") and not has_folder(files, folder)
        ):
            yield f"a source folder of {project.script.name}"


def _release(project: GradleProject, is_test: bool) -> tuple[int | None, bool]:
    """Where the script names several, the newest is sure to give no false error."""
    found: dict[str, list[int | None]] = {}
    for clause in project.clauses:
        match = _RELEASE.fullmatch(clause.text)
        if match and _is_for_compiling(clause, match[1], is_test):
            written = re.sub(r"Java\w*Version\.(?:of|toVersion|VERSION_)|[\s()\"']", "", match[2])
            value = release_of(written) or release_of(
                "".join(project.values(written)).rpartition("VERSION_")[2]
            )
            found.setdefault(match[1], []).append(value)
    # Android's classes are not those of any JDK.
    is_android = _is_android(project)
    for name in ("release", "sourceCompatibility", "languageVersion", "jvmToolchain"):
        if values := found.get(name):
            is_known = None not in values
            return max(
                filter(None, values)
            ) if is_known else None, name != "sourceCompatibility" and not is_android
    return None, False


def _is_for_compiling(clause: Clause, name: str, is_test: bool) -> bool:
    around = " ".join([*clause.within, clause.text])
    if name == "release" and "options" not in around:
        return False
    if name == "languageVersion":
        return "toolchain" in around and "launcherFor" not in around and "compilerFor" not in around
    return is_test or "compileTest" not in around
