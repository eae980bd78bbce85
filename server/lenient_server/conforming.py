"""Mends a program's names to match its tests, which are the specification and are never changed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lenient_core import Analysis, Edit, analyze, apply_edits
from lenient_core.api import code_of, open_workspace
from lenient_core.checks import edits
from lenient_core.checks.evidence import likeness_way
from lenient_core.classpath.files import Files
from lenient_core.classpath.project import ProjectSettings
from lenient_core.codegen.placement import newline_of
from lenient_core.guess.names.likeness import few_typos
from lenient_core.semantics.binder import with_nested
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.members import Member, member_names
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, MethodSymbol
from lenient_core.syntax import ast

# The files are laid out by their packages under this folder, which is never read from the disk.
_ROOT = Path("/lenient-java-program").absolute()
_MOST_MENDS = 50


class JavaFile(NamedTuple):
    """`name` is the file's, such as `Stats.java`. Its `package` line says where it belongs."""

    name: str
    text: str


class Mend(NamedTuple):
    """One change, and the program's files after it."""

    title: str
    files: list[JavaFile]


class Conformed(NamedTuple):
    """The program's files in the order given, and the changes that led to them."""

    files: list[JavaFile]
    changes: list[Mend]


def conform_to_tests(
    files: Sequence[JavaFile], tests: Sequence[JavaFile], jars: Sequence[str | Path] = ()
) -> Conformed:
    """Respells the classes, methods and fields that the tests miss, and moves classes to the tests' packages.

    A change is kept only if the tests then find more of their names, and the program has no new error.
    """
    program, changes = _TestedProgram(list(files), tests, jars), []
    for _ in range(_MOST_MENDS):
        tried = ((mend, _TestedProgram(mend.files, tests, jars)) for mend in program.mends())
        found = next((pair for pair in tried if pair[1].is_better_than(program)), None)
        if found is None:
            break
        changes.append(found[0])
        program = found[1]
    return Conformed(program.files, changes)


@lru_cache(maxsize=32)
def analysis_of(file: JavaFile) -> Analysis:
    """A mend leaves most files as they were, and the tests are the same for many programs."""
    return analyze(file.text, name=file.name, mode="file")


class _TestedProgram:
    def __init__(self, files: list[JavaFile], tests: Sequence[JavaFile], jars: Sequence[str | Path]) -> None:
        self.files = files
        every = [*files, *tests]
        roots = [code_of(analysis_of(one)) for one in every]
        paths = [
            _ROOT.joinpath(*root.package_name.split("."), one.name)
            for root, one in zip(roots, every, strict=True)
        ]
        settings = ProjectSettings(jars=tuple(Path(one).absolute() for one in jars))
        workspace = open_workspace(
            Files({path: one.text for path, one in zip(paths, every, strict=True)}), settings
        )
        models = [
            Model(root, workspace.environment(root, path), exact=True)
            for root, path in zip(roots, paths, strict=True)
        ]
        self._own, self._tests, self._paths = models[: len(files)], models[len(files) :], paths[: len(files)]
        self._classes = [one for model in self._own for one in with_nested(model.file.declared.values())]

    def _references(self) -> Iterator[tuple[Model, ast.Name, Reference]]:
        return ((test, *pair) for test in self._tests for pair in test.facts.references.items())

    def _is_own(self, symbol: object) -> bool:
        return isinstance(symbol, Member) and bool(
            symbol.declaration and symbol.declaration.path in self._paths
        )

    def _found(self) -> list[str]:
        """The program's names that the tests use, once for each use."""
        return [name.value for _, name, one in self._references() if self._is_own(one.symbol)]

    def _errors(self) -> int:
        return sum(len(model.problems()) for model in self._own)

    def is_better_than(self, other: "_TestedProgram") -> bool:
        return len(self._found()) > len(other._found()) and self._errors() <= other._errors()

    def mends(self) -> Iterator[Mend]:
        found, seen = set(self._found()), set()
        for test, name, reference in self._references():
            key = test, name.value, reference.receiver
            if reference.symbol or reference.status == "declaration" or key in seen:
                continue
            seen.add(key)
            if reference.receiver:
                names, is_class = list(member_names(reference.receiver)), reference.role == "type"
            elif reference.role == "method":
                names, is_class = [one for owner in self._classes for one in owner.member_names()], False
            else:
                names, is_class = [one.simple_name for one in self._classes], True
                yield from self._moves(test, name.value)
            near = [one for one in names if one not in found and likeness_way(name.value, one) == "respell"]
            for old in sorted(set(near) - {name.value}, key=lambda one: (few_typos(name.value, one), one)):
                renamed = Mend(
                    f"Rename `{old}` to `{name.value}`, as the tests call it",
                    self._renamed(old, name.value, is_class),
                )
                yield renamed
                # A class may be both misspelled and in the wrong package.
                for move in self._moves(test, name.value, old) if is_class else ():
                    both = _TestedProgram(move.files, (), ())._renamed(old, name.value, is_class)
                    yield Mend(f"{renamed.title}. {move.title}", both)

    def _renamed(self, old: str, new: str, is_class: bool) -> list[JavaFile]:
        """With its overloads and overrides, which share its spelling."""

        def is_meant(symbol: object) -> bool:
            names_class = isinstance(symbol, ClassSymbol) or (
                isinstance(symbol, MethodSymbol) and symbol.is_constructor
            )
            return (
                self._is_own(symbol)
                and names_class == is_class
                and (is_class or bool(getattr(symbol, "owner", None)))
            )

        found = []
        for file, model in zip(self.files, self._own, strict=True):
            references = model.facts.references.items()
            changes = [
                edits.replace(name, new)
                for name, one in references
                if name.value == old and is_meant(one.symbol)
            ]
            is_its_file = is_class and file.name == f"{old}.java"
            found.append(
                JavaFile(f"{new}.java" if is_its_file else file.name, apply_edits(file.text, changes))
            )
        return found

    def _moves(self, test: Model, simple: str, written: str = "") -> Iterator[Mend]:
        """For a class that the program has as `written`, or else by that name, in another package."""
        imported = [one.name.dotted for one in test.root.imports if one.name and not one.is_static]
        named = [one.rpartition(".")[0] for one in imported if one.endswith(f".{simple}")]
        on_demand = [
            one.name.dotted
            for one in test.root.imports
            if one.name and one.is_on_demand and not one.is_static
        ]
        wanted = named or [
            *(
                one
                for one in on_demand
                if not test.table.has_package(one) and not one.startswith("org.junit")
            ),
            test.file.package,
        ]
        for old in dict.fromkeys(
            one.package for one in self._classes if one.simple_name == (written or simple)
        ):
            if (new := wanted[0]) != old:
                title = f"Move the classes to the package `{new}`" if new else f"Remove `package {old};`"
                pairs = zip(self.files, self._own, strict=True)
                moved = [
                    file._replace(text=apply_edits(file.text, _repackaging(file.text, model.root, old, new)))
                    for file, model in pairs
                ]
                yield Mend(f"{title}, as the tests need", moved)


def _repackaging(text: str, root: ast.Root, old: str, new: str) -> list[Edit]:
    """Moves a file of the `old` package, and makes its imports follow that package."""
    found = []
    if root.package_name == old:
        if root.package:
            found.append(edits.replace(root.package.name, new) if new else edits.remove(text, root.package))
        else:
            found.append(Edit(0, 0, f"package {new};" + 2 * newline_of(text)))
    for one in root.imports if old else ():
        rest = one.name.dotted.removeprefix(old) if one.name else "?"
        if one.name and rest != one.name.dotted and (not rest or rest[:2].removeprefix(".").isupper()):
            found.append(edits.replace(one.name, new + rest) if new else edits.remove(text, one))
    return found
