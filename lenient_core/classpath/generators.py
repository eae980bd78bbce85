"""The evidence that a build makes classes which have no source here: inputs, annotations and build steps."""

import re
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.builds.description import SourceSet, squeezed
from lenient_core.classpath.builds.finding import setup_of
from lenient_core.classpath.builds.roots import OUTPUT_FOLDERS, module_of
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import files_below, folders_below, remembered

# The classes that are made from one of these begin with its name, or with one that it declares.
_SCHEMAS = {
    ".proto": "proto",
    ".g4": "antlr",
    ".thrift": "thrift",
    ".avsc": "avro",
    ".avdl": "avro",
    ".aidl": "aidl",
    ".fbs": "flatbuffers",
    ".java.in": "templat",
    ".java.template": "templat",
}
_GRAMMARS = (".g", ".jj", ".jjt", ".flex", ".jflex", ".cup", ".wsdl", ".xsd", ".graphqls", ".sq")
_MANIFEST = "AndroidManifest.xml"
_DECLARED = re.compile(
    r"\b(?:message|enum|service|grammar|struct|union|exception|table|interface|record|protocol|fixed)"
    r"[ \t]++(\w+)"
    r'|(?:"name"\s*+:|java_outer_classname\s*+=)\s*+"(?:[\w.]*\.)?(\w+)"'
)
# What Android's build tools make of an app's resources.
_ANDROID_CLASSES = frozenset({"R", "R2", "BR", "BuildConfig", "Manifest", "DataBindingComponent"})
_NAVIGATION = ("Args", "Directions")
# What these make is named after the class that has their annotation, or they make no class at all.
_DERIVING = re.compile(
    r"lombok|mapstruct|dagger|hilt|auto-?(?:value|service|factory)|modelgen|querydsl|immutables|^value$|room|jmh"
    r"|configuration-processor|error_?prone|nullaway|checker|butterknife|icepick|statesaver|moshi|picocli|log4j"
    r"|lifecycle|persistence|annotation-api|hibernate|record-builder|micronaut|jaxb|inject|spring"
)
_PLAIN_ANNOTATIONS = frozenset(
    "Override Deprecated SuppressWarnings FunctionalInterface SafeVarargs Nullable NonNull interface".split()
)
_ANNOTATION = re.compile(r"(?m)^(?:[ \t]*+|[^\n\"/*@]*+(?<=[ ;{}]))@([\w.]+)")
_TRUSTED_IMPORT = re.compile(r"\bimport (?:java|lombok|org\.junit|javafx)\.(?:\w+\.)*(\w+);")


class GeneratorInput(NamedTuple):
    """`names` are squeezed."""

    path: Path
    names: frozenset[str]


@remembered
def _paths(files: Files, source_set: SourceSet) -> list[Path]:
    """The files in its module that a generator might read."""
    suffixes = (*_SCHEMAS, *_GRAMMARS, ".xml")
    module = source_set.module if source_set.tool else module_of(files, source_set.roots[0])
    if module is None:
        return files_below(files, source_set.roots[0], suffixes)
    listing = files.listing(module)
    below = [module / name for name in listing.folders if name[0] != "." and name not in OUTPUT_FOLDERS]
    own = [module / name for name in listing.files if name.endswith(suffixes)]
    return own + [path for folder in below for path in files_below(files, folder, suffixes)]


@remembered
def _input(files: Files, path: Path) -> GeneratorInput:
    declared = [one or other for one, other in _DECLARED.findall(files.text(path) or "")]
    return GeneratorInput(
        path, frozenset(filter(None, map(squeezed, [path.name.partition(".")[0], *declared])))
    )


@remembered
def inputs_of(files: Files, source_set: SourceSet) -> list[GeneratorInput]:
    found = [_input(files, one) for one in _paths(files, source_set) if one.name.endswith(tuple(_SCHEMAS))]
    if "templating-maven-plugin" in setup_of(files, source_set).generators:
        templates = [source_set.module / "src" / name / "java-templates" for name in ("main", "test")]
        found += [_input(files, path) for one in templates for path in files_below(files, one, (".java",))]
    return found


@remembered
def android_names(files: Files, source_set: SourceSet) -> frozenset[str]:
    """The squeezed names of the classes that Android's tools make. Empty unless it is for Android."""
    paths = _paths(files, source_set)
    has_resources = any(one.name == _MANIFEST or one.parent.parent.name == "res" for one in paths)
    if not has_resources and not setup_of(files, source_set).is_android:
        return frozenset()
    names = [
        *_ANDROID_CLASSES,
        *(f"{one.stem}Binding" for one in paths if one.parent.name.startswith("layout")),
    ]
    for graph in (one for one in paths if one.parent.name == "navigation"):
        screens = re.findall(r'android:(?:name|id)="(?:[^"]*[./])?(\w+)"', files.text(graph) or "")
        names += [screen + ending for screen in screens for ending in _NAVIGATION]
    return frozenset(map(squeezed, names))


@remembered
def open_generators(files: Files, source_set: SourceSet) -> list[str]:
    """Those that may make a class of any name, and whose output is not there."""
    setup = setup_of(files, source_set)
    outputs = [
        one for one in source_set.roots if any(part.startswith("generated") for part in one.parts[-5:])
    ]
    found = [one for one in setup.processors if not _DERIVING.search(one)] if not outputs else []
    if not source_set.tool:
        found += [one.name for one in _paths(files, source_set) if one.name.endswith(_GRAMMARS)]
    made = [
        one
        for one in outputs
        if "annotation" not in one.as_posix().rpartition("generated")[2]
        and len(folders_below(files, one)) > 1
    ]
    read = {
        word
        for one in inputs_of(files, source_set)
        for suffix, word in _SCHEMAS.items()
        if one.path.name.endswith(suffix)
    }
    read |= {"templat"} if any(one.path.suffix == ".java" for one in inputs_of(files, source_set)) else set()
    steps = [one for one in setup.generators if not any(word in one for word in read)]
    return found + (steps if len(made) < len(steps) else [])


@remembered
def annotation_in(files: Files, path: Path) -> str:
    """The first one in a file that a processor might act on."""
    text = files.text(path) or ""
    plain = _PLAIN_ANNOTATIONS.union(_TRUSTED_IMPORT.findall(text))
    names = (match[1] for match in _ANNOTATION.finditer(text))
    return next((one for one in names if one not in plain and not one.startswith(("lombok.", "java."))), "")


def possible_origins(simple: str) -> list[str]:
    """The names in a name, as `Order` is in `QOrder`, `Order_` and `OrderMapperImpl`. Longest first."""
    words = list(re.finditer(r"[A-Z][^A-Z_$]*", simple))[:12]
    parts = {simple[one.start() : other.end()] for at, one in enumerate(words) for other in words[at:]}
    return sorted(parts - {simple}, key=lambda one: (-len(one), one))
