"""The source sets of a Maven module, and what each is compiled with."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

from lenient_core.classpath.builds.description import BuildFileError, Setup, SourceSet, release_of
from lenient_core.classpath.builds.pom import POM, Pom, read_pom, read_xml, text_of
from lenient_core.classpath.builds.resolution import (
    COMPILE_SCOPES,
    MOST_DEPENDENCIES,
    Reactor,
    Resolved,
    Resolver,
    management_of,
    requirements_of,
)
from lenient_core.classpath.builds.roots import roots_below, usual_roots
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import folders_above, has_file, has_folder, joined, remembered

_MOST_MODULES = 3000
_MODULE_LISTS = ("modules/module", "profiles/profile/modules/module", ".//subprojects/subproject")
_COMPILER = "maven-compiler-plugin"
_GENERATOR = re.compile(
    r"generat|codegen|antlr|proto|avro|thrift|javacc|flex|jooq|xjc|jaxb|jaxws|wsdl|2pojo|templating|modello"
    r"|apt-maven|processor|lombok-maven|cup-maven|xtend|aspectj|quarkus"
)
_GENERATING_GOAL = re.compile(r"(?i)generate|gen$|2java|sources$")
# These may have such a goal, or be bound to the phase that generates sources, though they make none.
_NO_GENERATOR = re.compile(
    r"build-helper|enforcer|checkstyle|format|spotless|license|frontend|sass|git-commit|buildnumber"
    r"|maven-(?:resources|source|dependency|remote-resources)-plugin|asciidoc|springdoc|moditect"
)
# With any other packaging, a plugin may make the class path in a way of its own.
_PLAIN_PACKAGING = ("", "jar", "war", "ejb", "bundle", "maven-plugin", "pom")


@remembered
def _aggregated(files: Files, top: Path) -> list[Path]:
    """A POM and those of its modules at any depth, whichever profile names them."""
    queue, seen = [top], {top}
    for path in islice(queue, _MOST_MODULES):
        with suppress(BuildFileError):
            for element in (one for place in _MODULE_LISTS for one in read_xml(files, path).iterfind(place)):
                module = joined(path.parent, text_of(element))
                module = module if module.suffix == ".xml" else module / POM
                if module not in seen and has_file(files, module):
                    seen.add(module)
                    queue.append(module)
    return queue


def _reactor(files: Files, module: Path) -> Reactor:
    """The largest that has the module. Its POM may lie above the module, or be a parent beside it."""
    own = module / POM
    tops = [folder / POM for folder in folders_above(files, module) if has_file(files, folder / POM)]
    parents: list[Path] = []
    with suppress(BuildFileError):
        parents = [path for path in read_pom(files, own).parent_paths if path.name == POM]
    builds = [_aggregated(files, top) for top in (*tops, *parents)]
    # A module that its parent has stopped listing still depends on those beside it.
    builds = [one for one in builds if own in one and one != [own]] or [
        [own, *_aggregated(files, top)] for top in parents
    ]
    largest = max(builds, key=len, default=[own])
    return Reactor(tuple(largest))


def modules(files: Files, module: Path) -> list[Path]:
    return [path.parent for path in _reactor(files, module).poms if path.name == POM]


@remembered
def source_sets(files: Files, module: Path) -> list[SourceSet]:
    """`main`, and then `test`."""
    found = []
    for name in ("main", "test"):
        roots, output = usual_roots(files, module / "src" / name), module / "target"
        with suppress(BuildFileError):
            pom = read_pom(files, module / POM)
            own = pom.properties[f"project.build.{'testS' if name == 'test' else 's'}ourceDirectory"]
            roots = [Path(own), *roots[1:], *_added_roots(pom, name == "test")]
            output = Path(pom.properties["project.build.directory"])
        generated = output / ("generated-test-sources" if name == "test" else "generated-sources")
        roots += roots_below(files, generated) or []
        found.append(SourceSet("maven", module, name, tuple(dict.fromkeys(roots)), name == "test"))
    return found


def _plugins(pom: Pom) -> dict[str, list[Element]]:
    """For each plugin that the build uses, all that is said of it, the strongest first."""
    found: dict[str, list[Element]] = {_COMPILER: []}
    for plugin in pom.elements("build/plugins/plugin"):
        found.setdefault(pom.expanded(text_of(plugin, "artifactId")), []).append(plugin)
    for plugin in pom.elements("build/pluginManagement/plugins/plugin"):
        found.get(pom.expanded(text_of(plugin, "artifactId")), []).append(plugin)
    return found


def _added_roots(pom: Pom, is_test: bool) -> Iterator[Path]:
    goal = "add-test-source" if is_test else "add-source"
    for plugin in _plugins(pom).get("build-helper-maven-plugin", ()):
        for execution in plugin.iterfind("executions/execution"):
            if goal in map(text_of, execution.iterfind("goals/goal")):
                sources = execution.findall("configuration/sources/*") or plugin.findall(
                    "configuration/sources/*"
                )
                yield from (pom.folder(text_of(one)) for one in sources)


@remembered
def _resolved(files: Files, module: Path) -> list[Resolved]:
    pom, reactor = read_pom(files, module / POM), _reactor(files, module)
    managed = management_of(files, pom, reactor).requirements
    return Resolver(files, managed, reactor).resolve(requirements_of(files, pom, reactor))


def setup(files: Files, source_set: SourceSet) -> Setup:
    module, is_test = source_set.module, source_set.is_test
    sees = source_sets(files, module)[:1] if is_test else []
    try:
        pom, reactor = read_pom(files, module / POM), _reactor(files, module)
    except BuildFileError as error:
        return Setup(tuple(sees), unread=(str(module / POM),), notices=(str(error),))
    every = _resolved(files, module)
    used = [one for one in every if is_test or one.scope in COMPILE_SCOPES]
    for one in used:
        if one.module and one.module.name == POM:
            sees.append(source_sets(files, one.module.parent)[one.requirement.key[3] == "tests"])
    direct = [one.dependency for one in requirements_of(files, pom, reactor)]
    missing = [*(gap for one in used for gap in one.missing), *management_of(files, pom, reactor).missing]
    plugins = _plugins(pom)
    release, limits_api = max((_release(one, is_test) for one in _as_built(pom)), key=lambda one: one[0] or 0)
    is_plain = text_of(pom.project, "packaging") in _PLAIN_PACKAGING and not _adds_to_class_path(
        plugins[_COMPILER]
    )
    # A module's other jars, such as shaded ones, have classes that its sources do not.
    is_plain &= not any(
        "maven-shade-plugin" in _plugins(read_pom(files, one.module))
        or one.requirement.key[3] not in ("", "tests")
        for one in used
        if one.module
    )
    found = Setup(
        sees=tuple(dict.fromkeys(one for one in sees if one != source_set)),
        artifacts=tuple(one.artifact for one in used if one.artifact),
        declared=(*filter(None, direct), *pom.parents),
        missing=tuple(dict.fromkeys(missing)),
        processors=tuple(
            pom.expanded(text_of(one))
            for plugin in plugins[_COMPILER]
            for one in plugin.iterfind(".//annotationProcessorPaths/*/artifactId")
        ),
        generators=tuple(_generators(files, pom, plugins, is_test)),
        release=release,
        limits_api=limits_api,
        is_complete=is_plain and not missing and len(every) < MOST_DEPENDENCIES,
    )
    has_previews = re.search("enable-?[pP]review", f"{_words(plugins[_COMPILER])} {' '.join(pom.properties)}")
    return found.with_previews() if has_previews else found


def _words(plugins: list[Element]) -> str:
    return " ".join(f"{one.tag} {one.text}" for plugin in plugins for one in plugin.iter())


def _adds_to_class_path(compiler: list[Element]) -> bool:
    return bool(re.search(r"extdirs|classpath|class-path|module-path|-cp\b|sourcepath", _words(compiler)))


def _generators(files: Files, pom: Pom, plugins: dict[str, list[Element]], is_test: bool) -> Iterator[str]:
    phases = {"generate-sources", "generate-test-sources"} if is_test else {"generate-sources"}
    for name, elements in plugins.items():
        bound = {text_of(one) for plugin in elements for one in plugin.iterfind("executions/execution/phase")}
        goals = [text_of(one) for plugin in elements for one in plugin.iterfind("executions/*/goals/goal")]
        may_generate = bound & phases or any(_GENERATING_GOAL.search(one) for one in goals)
        if _GENERATOR.search(name) or (may_generate and not _NO_GENERATOR.search(name)):
            yield name
    output = pom.properties["project.build.directory"]
    if any(one.is_relative_to(output) and not has_folder(files, one) for one in _added_roots(pom, is_test)):
        yield "build-helper-maven-plugin"


def _as_built(pom: Pom) -> list[Pom]:
    """A module that its parent lists only in profiles is built with one of those."""
    for path, active in zip(pom.parent_paths, pom.sections[1:], strict=False):
        listing = [
            section
            for section in (active[0], *active[0].iterfind("profiles/profile"))
            for one in section.iterfind("modules/module")
            if pom.path.is_relative_to(joined(path.parent, text_of(one)))
        ]
        if listing and not any(one in active for one in listing):
            return [Pom(pom.files, pom.path, text_of(one, "id")) for one in dict.fromkeys(listing)]
    return [pom]


def _release(pom: Pom, is_test: bool) -> tuple[int | None, bool]:
    compiler = _plugins(pom)[_COMPILER]
    own = f"executions/execution[id='default-{'testCompile' if is_test else 'compile'}']/configuration"
    includes = "testIncludes" if is_test else "includes"
    for name in ("testRelease", "release", "testSource", "source") if is_test else ("release", "source"):
        written = [
            text_of(plugin, f"{place}/{name}") for place in (own, "configuration") for plugin in compiler
        ]
        values = [*written, pom.properties.get(f"maven.compiler.{name}", "")]
        if value := next(filter(None, map(pom.expanded, values)), ""):
            # Another execution may compile some files of the same folders for a newer release.
            others = [
                release_of(pom.expanded(text_of(one, name)))
                for plugin in compiler
                for one in plugin.iterfind("executions/execution/configuration")
                if one.find(includes) is not None and one.find("compileSourceRoots") is None
            ]
            release = release_of(value)
            return release and max(release, *filter(None, others), 0), name.endswith("elease")
    # Spring Boot's parent, which may not be here, takes the release from this property.
    is_boot = any(one.artifact == "spring-boot-starter-parent" for one in pom.parents)
    return release_of(pom.expanded("${java.version}")) if is_boot else None, False
