"""The imports that would explain a name, and the edits that change an import."""

from collections.abc import Iterable, Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import odds_of, with_evidence
from lenient_core.checks.names import project
from lenient_core.classpath.project import folder_package
from lenient_core.classpath.signatures import package_of, simple_name
from lenient_core.codegen.imports import Import, import_edits, read_header
from lenient_core.codegen.placement import insert_before
from lenient_core.guess.inference import ALTERNATIVES, Inference
from lenient_core.guess.names.likeness import letters
from lenient_core.guess.names.slots import members_used_on, slot_of
from lenient_core.guess.ranking import Features
from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.semantics.imports import locate
from lenient_core.semantics.members import member_names
from lenient_core.semantics.types import ClassSymbol, ClassType
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_MOST_RIVALS = 3
_WORTH_OFFERING, _WITH_SLIPS = 0.6, 0.9
_EVERYDAY = ("java.util", "java.io", "java.math", "java.time")


def inference_of(subject: Subject) -> Inference:
    """The guesses at what the text leaves open, made on first need."""
    memo, key = subject.model.table.memo, (inference_of, subject.root, None)
    if key not in memo:
        preferences = Preferences(models=subject.models)
        memo[key] = guess_types(
            subject.text, subject.root, subject.model.environment, preferences, subject.memory
        )
    found: Inference = memo[key]
    return found


def add_imports(inference: Inference, imports: Iterable[Import]) -> list[Edit]:
    return import_edits(inference.text, inference.root, imports)


def ranked_imports(inference: Inference, name: str) -> list[tuple[Import, float]]:
    """Best first, each with its confidence, even where none is likely."""
    is_static = name not in inference.classes
    ranking = (inference.statics if is_static else inference.classes).get(name, [])
    return [
        (Import(f"{one.name}.{name}" if is_static else one.name, is_static), one.confidence)
        for one in ranking
        if one.name
    ][:ALTERNATIVES]


def title_of(import_: Import) -> str:
    return f"Import static `{import_.name}`" if import_.static else f"Import `{import_.name}`"


def package_line(subject: Subject, simple: str) -> Iterator[Suggestion]:
    """For a class that lies beside this file, whose `package` line does not name its folder."""
    sources, written = subject.model.table.project, subject.root.package
    path, package = subject.model.file.path, subject.model.file.package
    right = folder_package(path, package, sources.files) if sources and path else package
    if sources and right != package and sources.file_named(right, simple):
        line = f"package {right};"
        edit = (
            edits.replace(written.name, right)
            if written
            else insert_before(subject.text, subject.root.first_part, line + "\n")
        )
        yield Suggestion(f"Write `{line}`, as the other files in this folder do", [edit], is_evident=True)


def class_imports(subject: Subject, simple: str) -> Iterator[Suggestion]:
    """The project's own classes come first, and then what its other files import."""
    model = subject.model
    own = [one.name for one in project.classes_named(model, simple)]
    nearby = [name for name in project.imported_nearby(model, simple) if may_exist(subject, name)]
    in_jdk = any(_is_in_jdk(subject, name) for name in model.table.index.counts("class", simple))
    for name in dict.fromkeys([*own, *nearby]):
        is_sure = own == [name] and set(nearby) <= {name} and not in_jdk
        yield Suggestion(
            title_of(Import(name)),
            imports=[Import(name)],
            is_sure=is_sure,
            is_evident=is_sure,
            way="import from the project",
            evidence={"own": name in own, "imported nearby": name in nearby},
        )


def guessed_class_imports(subject: Subject, simple: str) -> Iterator[Suggestion]:
    return (one for one, import_ in _guessed_imports(subject, simple) if not import_.static)


def static_imports(subject: Subject, uses: Sequence[ast.Name]) -> Iterator[Suggestion]:
    """For a method or constant of another class: `Owner.` before each use, or a static import."""
    model, name, slot = subject.model, uses[0].value, slot_of(subject.model, uses[0])
    nearby = [one for one in project.imported_nearby(model, name, static=True) if may_exist(subject, one)]
    for owner in project.owners_of_static(model, [name])[:_MOST_RIVALS]:
        prefixed = qualified(subject, uses, owner)
        both = [prefixed, *([static_import(f"{owner.name}.{name}")] if owner.package else [])]
        evidence: Features = {
            "class is in sight": not prefixed.imports,
            "imported nearby": f"{owner.name}.{name}" in nearby,
            # As for an enum's constant.
            "the place wants the class": ClassType(owner) in (slot.expected, slot.like),
        }
        yield from with_evidence(both, evidence)
    yield from map(static_import, nearby[:_MOST_RIVALS])
    for suggestion, import_ in _guessed_imports(subject, name):
        if import_.static and (symbol := model.table.get(import_.container)):
            yield qualified(subject, uses, symbol)._replace(
                way="qualify by a guess", evidence=suggestion.evidence
            )
        if import_.static:
            yield suggestion


def _guessed_imports(subject: Subject, name: str) -> Iterator[tuple[Suggestion, Import]]:
    """An import from a library that the project lacks would only hide the error from this tool."""
    for import_, confidence in ranked_imports(inference_of(subject), name)[:_MOST_RIVALS]:
        is_here = is_at_hand(subject, import_.container if import_.static else import_.name)
        if not import_.static and _is_only_misspelled_on(subject, import_.name):
            confidence = max(confidence, _WITH_SLIPS)
        if is_here or confidence >= _WORTH_OFFERING:
            way = "import a guessed member" if import_.static else "import a guess"
            evidence = odds_of(confidence) | {"not at hand": not is_here}
            is_evident = (
                not import_.static and confidence >= _WORTH_OFFERING and _is_in_jdk(subject, import_.name)
            )
            found = Suggestion(
                title_of(import_), [], [import_], is_evident=is_evident, way=way, evidence=evidence
            )
            yield found, import_


def _is_only_misspelled_on(subject: Subject, name: str) -> bool:
    """A class is guessed to be the author's own if it lacks a member, though that may be a slip too."""
    symbol = subject.model.table.get(name) if package_of(name) in _EVERYDAY else None
    members = [*member_names(ClassType(symbol))] if symbol else []
    lacking = [one for one in members_used_on(subject.model, simple_name(name)) if one not in members]
    return bool(members and lacking) and all(
        any(letters(one)[:5] == letters(other)[:5] or {one, other} == {"length", "size"} for other in members)
        for one in lacking
    )


def static_import(name: str) -> Suggestion:
    import_ = Import(name, static=True)
    return Suggestion(title_of(import_), imports=[import_], way="import a member")


def qualified(subject: Subject, uses: Sequence[ast.Name], owner: ClassSymbol) -> Suggestion:
    spelled, imports = subject.spell(ClassType(owner), uses[0])
    return Suggestion(
        f"Write `{spelled}.{uses[0].value}`",
        [edits.before(use, f"{spelled}.") for use in uses],
        imports,
        way="qualify",
    )


def other_imports(subject: Subject, simple: str) -> Iterator[Suggestion]:
    """For a class that is imported by name, and is not the one meant: import another of that name."""
    for import_, declaration in read_header(subject.root).imports:
        if import_.simple == simple and not import_.static:
            for name in namesakes(subject, import_.name):
                yield Suggestion(
                    f"Import `{name}` instead",
                    [redirected(subject, declaration, name)],
                    way="import a namesake",
                )


def namesakes(subject: Subject, name: str) -> list[str]:
    """The other classes at hand that have this one's simple name, likeliest first."""
    model, simple = subject.model, simple_name(name)
    own = [one.name for one in project.classes_named(model, simple)]
    own.sort(key=lambda one: -project.shared_segments(one, name))
    counts = model.table.index.counts("class", simple)
    known = [one for jar in model.table.jars for one in jar.named(simple)]
    known += sorted(filter(None, counts), key=lambda one: -counts[one])
    found = dict.fromkeys([*own, *(one for one in known if is_at_hand(subject, one))])
    return [one for one in found if one != name][:_MOST_RIVALS]


def redirected(subject: Subject, declaration: ast.Ast, name: str) -> Edit:
    """Makes an import name something else. It goes if that needs no import, or has one."""
    assert isinstance(declaration, ast.ImportDeclaration) and declaration.name
    header = read_header(subject.root)
    import_ = Import(f"{name}.*" if declaration.is_on_demand else name, declaration.is_static)
    is_implicit = not import_.static and import_.container in (header.package, "java.lang")
    if is_implicit or header.has(import_):
        return edits.remove(subject.text, declaration)
    return edits.replace(declaration.name, name)


def may_exist(subject: Subject, name: str) -> bool:
    """Another file's import may be as stale as this one's."""
    table, segments = subject.model.table, name.split(".")
    at = next((at for at, one in enumerate(segments) if one[:1].isupper()), len(segments) - 1)
    return bool(locate(table, segments[: at + 1])) or not table.lacks(".".join(segments[:at]), segments[at])


def is_at_hand(subject: Subject, name: str) -> bool:
    """Whether a class is the JDK's, the project's, or in a library that the project has."""
    table = subject.model.table
    if table.get(name):
        return True
    info = table.index.get(name)
    is_declared = info is not None and subject.model.environment.libraries.declares(info)
    family = name.split(".")[:2]
    return is_declared or any(
        one.name and one.name.dotted.split(".")[:2] == family for one in subject.root.imports
    )


def _is_in_jdk(subject: Subject, name: str) -> bool:
    return bool(name) and subject.model.table.index.jdk_package(package_of(name))
