"""The way into the semantic layer: one text's meaning, worked out a piece at a time, on first need."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path

from lenient_core.classpath.files import Files
from lenient_core.classpath.index import Index
from lenient_core.classpath.jars import ClassPathEntry
from lenient_core.classpath.libraries import Libraries
from lenient_core.classpath.outlines import Outlines
from lenient_core.classpath.project import ProjectSettings, project_of
from lenient_core.classpath.results import Reads
from lenient_core.classpath.signatures import Signature
from lenient_core.semantics import problems
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.classes.declarations import declaration_problems
from lenient_core.semantics.classes.duplicates import duplicate_problems
from lenient_core.semantics.classes.modifiers import modifier_problems
from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.flow.assignment import assignment_problems
from lenient_core.semantics.flow.exceptions import exception_problems
from lenient_core.semantics.flow.finals import final_problems
from lenient_core.semantics.flow.order import order_problems
from lenient_core.semantics.flow.reachability import reachability_problems
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.release.choice import index_for
from lenient_core.semantics.release.features import release_problems
from lenient_core.semantics.scopes import Assumptions, Scope
from lenient_core.semantics.table import ClassTable
from lenient_core.semantics.typer.core import Typer
from lenient_core.semantics.typer.declarations import type_header
from lenient_core.semantics.types import UNKNOWN, Type
from lenient_core.syntax import ast
from lenient_core.syntax.items import ANYTHING, ItemTree
from lenient_core.text import checkpoints
from lenient_core.text.lazy import cached_property
from lenient_core.text.limits import LimitError

_CHECKS = (
    reachability_problems,
    assignment_problems,
    final_problems,
    order_problems,
    exception_problems,
    declaration_problems,
    duplicate_problems,
    modifier_problems,
    release_problems,
)
# A snippet shows a part of a program, so only what is wrong with the part itself is certain.
_CERTAIN_IN_SNIPPETS = (
    problems.UnknownMember,
    problems.UnknownInPackage,
    problems.IncompatibleTypes,
    problems.BadOperands,
    problems.WrongArguments,
    problems.WrongKindOfValue,
    problems.ImpossibleCast,
)


@dataclass(frozen=True)
class Environment:
    """What a text can see besides the index.

    `file` is where it is saved. Without one it has no project, and so no class is certain to be missing.
    `checkpoint` is called often, and may raise to end work that is no longer wanted.
    """

    file: Path | None = None
    jars: Sequence[ClassPathEntry] = ()
    files: Files | None = None
    checkpoint: Callable[[], None] = checkpoints.checkpoint
    index: Index | None = None
    # What the project's build file declares. Its jars are among `jars`.
    libraries: Libraries = field(default_factory=Libraries)
    # Messages on the jars and build files that could not be read.
    notices: Sequence[str] = ()
    settings: ProjectSettings = field(default_factory=ProjectSettings)
    # The declarations of the other `files`.
    outlines: Outlines | None = None


class Model:
    """An `exact` model takes what is known only roughly, such as a library in the index, for unknown.

    So all that it says is certain, and only it has `problems`. Any other model takes the index at its word,
    and what is `assumed` too, which suits hovers and completion.

    The work is done by pieces: an import, a class without its members, a member, or a whole snippet.
    """

    def __init__(
        self,
        root: ast.Root,
        environment: Environment | None = None,
        *,
        exact: bool = False,
        assumed: Assumptions | None = None,
    ) -> None:
        self.root = root
        self.environment = environment = environment or Environment()
        package = root.package_name
        path = environment.file.absolute() if environment.file else None
        self._files = files = environment.files or Files()
        project = project_of(path, package, files, environment.settings) if path else None
        self.table = ClassTable(
            environment.index or index_for(project, environment.settings.release, exact=exact),
            project.jars if project else environment.jars,
            project,
            environment.outlines or Outlines(files),
            exact=exact,
            # It takes many files to show that a class is missing, and a guess is made whether it is or not.
            finds_missing=exact or not assumed,
        )
        self.file = self.table.enter(root, path)
        self.file.assumed = self.assumed = assumed or Assumptions()
        self._facts: dict[ast.Ast, Facts] = {}
        self._likely: dict[ast.Ast, list[Problem]] = {}
        self._passed_over: Container[ast.Ast] = ()
        # Those of the pieces that have been asked about.
        self.problems_found: dict[ast.Ast, list[Problem]] = {}
        # What the facts and problems so far rest on, outside this text.
        self.reads: Reads = {}

    @cached_property
    def items(self) -> ItemTree:
        return ItemTree(self.root)

    @cached_property
    def _owners(self) -> dict[ast.Ast, SourceClass | None]:
        """For each piece in order, the class that it is, or is a member of."""
        root, file = self.root, self.file
        if root.is_snippet:
            return {root: None}
        header = dict.fromkeys(filter(None, [root.package, *root.imports, root.module]))
        classes = [file.loose] if file.loose else file.declared.values()
        with self._files.recording(self.reads):
            return header | dict(pair for symbol in classes for pair in _pieces(symbol))

    def with_body(
        self, root: ast.Root, method: ast.MethodDeclaration, earlier: ast.Ast, passed_over: Container[ast.Ast]
    ) -> Model:
        """For a `root` that declares what this one does, in which `method` stands for the piece `earlier`.

        The result has that one piece, less the statements `passed_over`. It takes over this model's symbols,
        whose other places are then stale.
        """
        owner, other = self._owners[earlier], copy(self)
        assert owner and isinstance(earlier, ast.MethodDeclaration)
        with self.recording():
            owner.move_signature(earlier, method)
        other.root, other._owners, other._facts = root, {method: owner}, {}
        other._passed_over = passed_over
        vars(other).pop("facts", None)
        return other

    def assuming(self, variables: Mapping[str, Signature], results: Mapping[ast.Name, Signature]) -> Model:
        """With these assumed too. It shares the symbols, and the pieces that have none of the names."""
        names, old, other = {*variables, *(name.value for name in results)}, self.assumed, copy(self)
        other.assumed = replace(
            old, variables={**old.variables, **variables}, results={**old.results, **results}
        )
        other._facts = {
            piece: facts
            for piece, facts in self._facts.items()
            if names.isdisjoint([name.value for name in facts.references])
        }
        other._likely = {piece: found for piece, found in self._likely.items() if piece in other._facts}
        vars(other).pop("facts", None)
        return other

    def recording(self) -> AbstractContextManager[None]:
        """What its symbols read in here, on first need, is added to `reads`."""
        return self._files.recording(self.reads)

    @property
    def pieces(self) -> list[ast.Ast]:
        return list(self._owners)

    def facts_of(self, piece: ast.Ast) -> Facts:
        """Raises `LimitError` on a chain of calls or operators too long to follow."""
        if piece not in self._facts:
            typer = Typer(self.table, self.environment.checkpoint, self._passed_over)
            # Models that assume different things may share the file.
            owner, self.file.assumed = self._owners[piece], self.assumed
            try:
                with self._files.recording(self.reads):
                    if owner and owner.node is piece:
                        type_header(typer, owner)
                    else:
                        typer.statement(piece, owner.scope if owner else self.file.scope)
            except RecursionError:
                raise LimitError("an expression is too long to find its type") from None
            self._facts[piece] = typer.facts
        return self._facts[piece]

    @cached_property
    def facts(self) -> Facts:
        """Those of the whole text."""
        found = Facts()
        for piece in self._owners:
            found.add(self.facts_of(piece))
        return found

    def facts_naming(self, name: str) -> Facts:
        """Those of the pieces that may look a name up. All constructors go by `CONSTRUCTORS`."""
        found, by_name = Facts(), self._pieces_by_lookup
        for _, piece in sorted({*by_name.get(name, ()), *by_name.get(ANYTHING, ())}):
            found.add(self.facts_of(piece))
        return found

    @cached_property
    def _pieces_by_lookup(self) -> dict[str, list[tuple[int, ast.Ast]]]:
        found: dict[str, list[tuple[int, ast.Ast]]] = {}
        for at, piece in enumerate(self._owners):
            item = self.items.items.get(piece)
            for name in item.lookups if item else [ANYTHING]:
                found.setdefault(name, []).append((at, piece))
        return found

    def piece_around(self, node: ast.Ast) -> ast.Ast | None:
        return next((one for one in (node, *node.ancestors()) if one in self._owners), None)

    def facts_around(self, node: ast.Ast) -> Facts:
        piece = self.piece_around(node)
        return self.facts_of(piece) if piece else Facts()

    def reference(self, name: ast.Name) -> Reference | None:
        """None for a label, and for a name that repair invented."""
        return self.facts_around(name).references.get(name)

    def type_of(self, node: ast.Ast) -> Type:
        """That of an expression or a written type."""
        return self.facts_around(node).types.get(node, UNKNOWN)

    def scope_at(self, offset: int) -> Scope:
        token = self.root.at(offset)
        if token.kind.startswith("Extra"):
            # Dropped code has the scope of what follows it.
            run = next(
                one for one in (token, *token.ancestors()) if not one.parent or one in one.parent.skipped
            )
            while run.parent and isinstance(run.parent, ast.Skipped):
                run = run.parent
            parts = run.parent.parts if run.parent else [run]
            token = parts[min(bisect_right(parts, run.offset, key=lambda part: part.offset), len(parts) - 1)]
        facts = self.facts_around(token)
        if isinstance(token, ast.Name) and token in facts.references:
            return facts.references[token].scope
        return next(
            (facts.scopes[one] for one in (token, *token.ancestors()) if one in facts.scopes), self.file.scope
        )

    def likely_problems(self) -> list[Problem]:
        """Those of a whole file, if the index and the assumptions are right. Never show one as an error."""
        for piece in self._owners:
            if piece not in self._likely:
                self._likely[piece] = _all_problems(self.facts_of(piece))
        return [one for piece in self._owners for one in self._likely[piece]]

    def problems(self, piece: ast.Ast | None = None) -> list[Problem]:
        """Those of one piece or of all, in the order of the text."""
        if not self.table.exact:
            raise ValueError("only an exact model is certain of problems")
        if piece is None:
            return sorted((one for piece in self._owners for one in self.problems(piece)), key=_place)
        if piece not in self.problems_found:
            with self._files.recording(self.reads):
                self.problems_found[piece] = self._certain_problems(piece)
        return self.problems_found[piece]

    def _certain_problems(self, piece: ast.Ast) -> list[Problem]:
        facts = self.facts_of(piece)
        if self.root.is_snippet:
            return sorted(
                (one for one in facts.problems if isinstance(one, _CERTAIN_IN_SNIPPETS)), key=_place
            )
        return _all_problems(facts)


def _all_problems(facts: Facts) -> list[Problem]:
    return sorted([*facts.problems, *(one for check in _CHECKS for one in check(facts))], key=_place)


def _place(problem: Problem) -> int:
    return problem.node.start


def _pieces(symbol: SourceClass) -> Iterator[tuple[ast.Ast, SourceClass]]:
    yield symbol.node, symbol
    for member in symbol.node.members:
        if member in symbol.nested:
            yield from _pieces(symbol.nested[member])
        else:
            yield member, symbol
