"""An import, or a name with its package, that leads nowhere; and two imports that bring one name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import likeness_way, name_evidence, with_evidence
from lenient_core.checks.names import imports, project
from lenient_core.checks.names.renames import meant_names, rename
from lenient_core.checks.names.unknown import member_message
from lenient_core.codegen.imports import Import
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.guess.names.likeness import few_typos, is_misspelling
from lenient_core.semantics.members import member_names
from lenient_core.semantics.problems import AmbiguousClass, Role, UnknownInPackage, UnknownMember
from lenient_core.semantics.types import ClassSymbol, ClassType
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_MOST_RELATED = 50


@check(UnknownInPackage, same=lambda problem: (problem.package, problem.simple_name))
def unknown_in_package(subject: Subject, problem: UnknownInPackage) -> Finding:
    package, simple = problem.package, problem.simple_name
    if not simple or not subject.model.table.has_package(package):
        message = f"there is no package `{package}`"
    elif subject.model.table.has_package(f"{package}.{simple}"):
        message = f"`{package}.{simple}` is a package, not a class"
    else:
        message = f"the package `{package}` has no class `{simple}`"
    places = [one.node for one in subject.group(problem)]
    declarations = [one for place in places if (one := place.enclosing(ast.ImportDeclaration))]
    uses = [use for one in declarations for use in _uses_of(subject, one)]
    related = [Related("it is used here", use.start, use.end) for use in uses[:_MOST_RELATED]]
    if not simple:
        return Finding(Code.BAD_IMPORT, message, _package_fixes(subject, declarations[0], package))
    code = Code.BAD_IMPORT if problem.node.enclosing(ast.ImportDeclaration) else Code.UNKNOWN_CLASS
    return Finding(code, message, _class_fixes(subject, problem, places, uses), related=related)


@check(UnknownMember, when=lambda problem: problem.node.enclosing(ast.ImportDeclaration) is not None)
def unknown_imported_member(subject: Subject, problem: UnknownMember) -> Finding:
    declaration = problem.node.enclosing(ast.ImportDeclaration)
    assert declaration
    uses = _uses_of(subject, declaration)
    related = [Related("it is used here", use.start, use.end) for use in uses[:_MOST_RELATED]]
    message = member_message(problem)
    if _lacks_static(declaration, problem):
        message = f"`{problem.node.value}` is a static member, so its import needs `static`"
    return Finding(
        Code.BAD_IMPORT, message, _member_fixes(subject, problem, declaration, uses), related=related
    )


def _unresolved(subject: Subject, statuses: Sequence[str]) -> Iterator[tuple[ast.Name, Role]]:
    """The simple names in the code that mean nothing for now."""
    for name, reference in subject.model.facts.references.items():
        is_plain = reference.receiver is None and not reference.symbol and name.parent is not None
        is_first = not isinstance(name.parent, ast.QualifiedName) or name.parent.qualifier is name
        if (
            is_plain
            and is_first
            and reference.status in statuses
            and not name.enclosing(ast.ImportDeclaration)
        ):
            yield name, reference.role


def _uses_of(subject: Subject, declaration: ast.ImportDeclaration) -> list[ast.Name]:
    if declaration.is_on_demand or declaration.name is None:
        return []
    simple = declaration.name.names[-1].value
    found = [name for name, _ in _unresolved(subject, ("foreign", "open", "missing")) if name.value == simple]
    return sorted(found, key=lambda name: name.start)


def _removal(subject: Subject, declarations: Iterable[ast.Ast], *, is_used: bool) -> Suggestion:
    changes = [edits.remove(subject.text, one) for one in declarations]
    return Suggestion(
        "Remove the import" if is_used else "Remove the unused import",
        changes,
        way="remove the import",
        evidence={"used": is_used},
    )


# A class that is not in its package


def _class_fixes(
    subject: Subject, problem: UnknownInPackage, places: Sequence[ast.Ast], uses: Sequence[ast.Name]
) -> Iterator[Suggestion]:
    table, package, simple = subject.model.table, problem.package, problem.simple_name
    declarations = [one for place in places if (one := place.enclosing(ast.ImportDeclaration))]

    def moved_to(name: str, way: str = "") -> Suggestion:
        """A `way` says how the class's name changes, if it does."""
        changes = [_repointed(subject, place, name) for place in places]
        new = name.rpartition(".")[2]
        changes += [edits.replace(use, new) for use in uses if way and use.value == simple]
        symbol = table.get(name)
        evidence = {
            "own": bool(symbol and symbol.declaration),
            "packages shared": project.shared_segments(package, name) / (package.count(".") + 1),
            "used": bool(uses),
        }
        title = f"Change `{package}.{simple}` to `{name}`"
        return Suggestion(
            title, changes, way=way or "follow the class", evidence=evidence, meant=symbol if way else None
        )

    if table.has_package(f"{package}.{simple}") and problem.node.parent in declarations:
        yield Suggestion(f"Import `{package}.{simple}.*`", [edits.after(problem.node, ".*")])
        if simple.islower():
            return
    for name in imports.namesakes(subject, f"{package}.{simple}"):
        is_respelling = is_misspelling(package, name.rpartition(".")[0])
        yield moved_to(name)._replace(is_evident=is_respelling)
    yield from _as_package(subject, declarations)
    beside = [
        *table.library_classes_in(package),
        *(table.project.classes_in(package) if table.project else ()),
    ]
    near = sorted(
        (one for one in beside if is_misspelling(simple, one)), key=lambda one: few_typos(simple, one)
    )
    class_uses = [use for use in uses if use.value == simple]
    is_on_demand = any(one.is_on_demand for one in declarations)
    is_unused = not uses and not is_on_demand and len(declarations) == len(places)
    for other in near[:2]:
        yield moved_to(f"{package}.{other}", "respell the import")
    if is_unused:
        yield _removal(subject, declarations, is_used=False)
        return
    for meant in meant_names(subject.model, class_uses) if class_uses else ():
        if isinstance(meant.symbol, ClassSymbol):
            moved = moved_to(meant.symbol.name, likeness_way(simple, meant.name))
            yield from with_evidence([moved], name_evidence(subject, class_uses[0], meant))
        else:
            renamed = rename(subject, class_uses, meant)
            yield renamed._replace(
                edits=[*_removal(subject, declarations, is_used=False).edits, *renamed.edits]
            )
    yield from _moved_members(subject, [one for one in declarations if one.is_static])
    if len(declarations) == len(places):
        yield _removal(subject, declarations, is_used=bool(uses))


def _as_package(subject: Subject, declarations: Sequence[ast.ImportDeclaration]) -> Iterator[Suggestion]:
    """What looks like a class may be a package with a capital, as in `import shop.Model.Basket`."""
    names = [
        one.name.dotted for one in declarations if one.name and not one.is_static and not one.is_on_demand
    ]
    homes = [home for name in names for home in imports.namesakes(subject, name)[:1]]
    if homes and len(homes) == len(declarations):
        changes = [imports.redirected(subject, *pair) for pair in zip(declarations, homes, strict=True)]
        yield Suggestion(f"Change `{names[0]}` to `{homes[0]}`", changes, way="follow the class")


def _repointed(subject: Subject, place: ast.Ast, name: str) -> Edit:
    """`place` is a whole imported name, the start of one, or a name in the code."""
    if isinstance(place.parent, ast.ImportDeclaration):
        return imports.redirected(subject, place.parent, name)
    return edits.replace(place, name)


def _moved_members(subject: Subject, declarations: Sequence[ast.ImportDeclaration]) -> Iterator[Suggestion]:
    """Static imports of a class that is gone. Its members may now lie in several others."""
    model, changes, added = subject.model, [], []
    for declaration in declarations:
        if declaration.is_on_demand:
            names = {name.value for name, role in _unresolved(subject, ["open"]) if role != "type"}
            owners = Counter(
                one.name for name in sorted(names) for one in project.owners_of_static(model, [name])[:1]
            )
            added += [Import(f"{owner}.*", static=True) for owner, _ in owners.most_common()]
            changes.append(edits.remove(subject.text, declaration))
        elif not (uses := _uses_of(subject, declaration)):
            changes.append(edits.remove(subject.text, declaration))
        elif found := project.owners_of_static(model, [uses[0].value]):
            changes.append(imports.redirected(subject, declaration, f"{found[0].name}.{uses[0].value}"))
        else:
            return
    if changes:
        yield Suggestion(
            "Import the members from where they are now", changes, added, way="follow the members"
        )


# A whole package


def _package_fixes(
    subject: Subject, declaration: ast.ImportDeclaration, package: str
) -> Iterator[Suggestion]:
    wanted = sorted({name.value for name, role in _unresolved(subject, ["open"]) if role == "type"})
    homes = [name for simple in wanted for name in imports.namesakes(subject, f"{package}.{simple}")[:1]]
    packages = [name for name, _ in Counter(name.rpartition(".")[0] for name in homes).most_common()]
    near = _near_packages(subject, package)
    for other in dict.fromkeys([*near, *(packages if len(packages) == 1 else ())]):
        yield Suggestion(
            f"Change `{package}` to `{other}`",
            [imports.redirected(subject, declaration, other)],
            way="follow the package",
        )
    removal = _removal(subject, [declaration], is_used=bool(wanted))
    if homes:
        yield Suggestion(
            "Import the classes from where they are",
            removal.edits,
            list(map(Import, homes)),
            way="follow the classes",
        )
    yield removal


def _near_packages(subject: Subject, package: str) -> list[str]:
    table, (parent, _, last) = subject.model.table, package.rpartition(".")
    known = [f"{parent}.{one}" for one in table.index.packages_in(parent)]
    known += table.project.packages if table.project else []
    near = [one for one in known if one != package and is_misspelling(last, one.rpartition(".")[2])]
    return sorted(dict.fromkeys(near), key=lambda one: few_typos(package, one))[:2]


# A member of a class


def _lacks_static(declaration: ast.ImportDeclaration, problem: UnknownMember) -> bool:
    owner = problem.receiver
    return (
        not declaration.is_static
        and isinstance(owner, ClassType)
        and project.has_static(owner.symbol, problem.node.value)
    )


def _member_fixes(
    subject: Subject, problem: UnknownMember, declaration: ast.ImportDeclaration, uses: Sequence[ast.Name]
) -> Iterator[Suggestion]:
    written, owner = problem.node.value, problem.receiver
    assert declaration.name
    if _lacks_static(declaration, problem):
        yield Suggestion("Insert `static`", [edits.before(declaration.name, "static ")])
    if problem.role == "type":
        for name in imports.namesakes(subject, f".{written}"):
            yield Suggestion(f"Import `{name}` instead", [imports.redirected(subject, declaration, name)])
    elif uses:
        yield from _moved_members(subject, [declaration])
    for meant in meant_names(subject.model, uses, owner) if uses else ():
        renamed = rename(subject, uses, meant)
        yield renamed._replace(
            edits=[edits.replace(one, meant.name) for one in (problem.node, *uses)], imports=()
        )
    for name in [] if uses else [one for one in member_names(owner) if is_misspelling(written, one)][:1]:
        yield Suggestion(f"Change `{written}` to `{name}`", [edits.replace(problem.node, name)])
    for meant in meant_names(subject.model, uses)[:1] if uses else ():
        renamed = rename(subject, uses, meant)
        yield renamed._replace(edits=[edits.remove(subject.text, declaration), *renamed.edits])
    yield _removal(subject, [declaration], is_used=bool(uses))


# Two classes of one name


@check(AmbiguousClass, same=lambda problem: (AmbiguousClass, problem.node.value))
def ambiguous_class(subject: Subject, problem: AmbiguousClass) -> Finding:
    names = " or ".join(f"`{one.name}`" for one in problem.candidates)
    message = f"`{problem.node.value}` could be {names}, since the imports bring in each"
    counts = subject.model.table.index.counts("class", problem.node.value)
    ranked = sorted(problem.candidates, key=lambda one: (bool(one.library), -counts.get(one.name, 0)))
    wanted = [Import(one.name) for one in ranked]
    return Finding(
        Code.AMBIGUOUS_CLASS, message, [Suggestion(imports.title_of(one), imports=[one]) for one in wanted]
    )
