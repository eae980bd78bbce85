"""A student's files beside the teacher's, as one program that is checked and repaired."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lenient_core import Analysis, Diagnostic, LimitError, analyze
from lenient_core.api import check_in, code_of, compilation_of, open_workspace
from lenient_core.classpath.files import Files
from lenient_core.classpath.project import ProjectSettings
from lenient_core.diagnostics.codes import Code
from lenient_core.records.record import DEFAULT_BUDGET
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.text.checkpoints import limited_to
from lenient_server.cli.course.drafts import JavaDraft, package_of
from lenient_server.cli.inputs import doubt
from lenient_server.conforming import JavaFile, analysis_of
from lenient_server.fixing import apply_fixes, enabled

# Files lie by their packages under this folder, as javac sees them wherever they are. It is not on the disk.
_ROOT = Path("/lenient-java-submission").absolute()
_MOST_CHECKS_EACH = 4
_STEPS_FOR_A_FILE = 3 * DEFAULT_BUDGET


class Rules(NamedTuple):
    """The teacher's options for repair. Every student may use the `shared` files, but need not match them."""

    shared: list[JavaFile]
    settings: ProjectSettings
    models: str | None
    disabled: tuple[str, ...]
    errors_only: bool
    stand_ins: bool


class Mismatch(NamedTuple):
    """An error in one of the teacher's files, which the student's code causes."""

    file: JavaFile
    diagnostic: Diagnostic

    @property
    def name(self) -> str:
        """The name that the error is at, if it is at one."""
        marked = self.file.text[self.diagnostic.start : self.diagnostic.end]
        return marked if re.fullmatch(r"[\w$.]+", marked) else ""


def key_of(file: JavaFile) -> tuple[str, ...]:
    return (*package_of(file.text), file.name)


class Program:
    """`beside` are the student's files that it may use, and that are repaired with another program."""

    def __init__(
        self, drafts: list[JavaDraft], beside: Sequence[JavaDraft], given: Sequence[JavaFile], rules: Rules
    ) -> None:
        self.drafts, self.rules, self._beside, self._given = drafts, rules, beside, given
        self._workspace = open_workspace(Files(), rules.settings, rules.models)
        self.refresh()

    @property
    def given(self) -> list[JavaFile]:
        """A student's file takes the place of the starter code that has its name.

        So does one with a stray `package` line, or the tests would run on the starter code.
        """
        own, names = {one.key for one in self.drafts}, {one.path.name.casefold() for one in self.drafts}
        packages = {one.package for one in self.drafts}
        return [
            one
            for one in self._given
            if key_of(one) not in own
            and (package_of(one.text) in packages or one.name.casefold() not in names)
        ]

    def refresh(self) -> None:
        """Takes in the drafts' present names and texts."""
        texts = {key_of(one): one.text for one in (*self.rules.shared, *self.given)}
        texts |= {one.key: one.text for one in (*self._beside, *self.drafts)}
        self._workspace.files.set_buffers({_ROOT.joinpath(*key): text for key, text in texts.items()})

    def draft_at(self, path: Path) -> JavaDraft | None:
        return next((one for one in self.drafts if _ROOT.joinpath(*one.key) == path), None)

    def place_of(self, path: Path) -> tuple[str, ...]:
        return path.relative_to(_ROOT).parts

    def check(self, draft: JavaDraft, text: str, previous: Analysis | None = None) -> Analysis:
        """The mistakes that a draft would have with this text."""
        models, path = self.rules.models, _ROOT.joinpath(*package_of(text), draft.path.name)
        environment = partial(self._workspace.environment, file=path)
        read = analyze(
            text, name=path.name, mode="file", models=models, previous=previous, environment=environment
        )
        root, source = code_of(read), draft.source._replace(text=text)
        found = doubt.marked(check_in(environment(root), read, root, models), source)
        found = doubt.without_doubted_fixes(found, source)
        mistakes = [
            _as_advice(one) if self.rules.errors_only and one.severity == "warning" else one
            for one in enabled(found.diagnostics, self.rules.disabled)
            if one.is_mistake
        ]
        return replace(found, diagnostics=tuple(mistakes))

    def repair(self, drafts: Sequence[JavaDraft], *, stand_ins: bool = False) -> None:
        """A file whose declarations change may hide or cause mistakes in the others, so those go again."""
        waiting, checks = list(drafts), _MOST_CHECKS_EACH * len(self.drafts)
        while waiting and (checks := checks - 1) >= 0:
            draft = waiting.pop(0)
            before = self._declarations(draft)
            self._repair_file(draft, stand_ins=stand_ins)
            self.refresh()
            if self._declarations(draft) != before:
                waiting += [one for one in self.drafts if one is not draft and one not in waiting]

    def _declarations(self, draft: JavaDraft) -> object:
        return draft.key, self._workspace.outlines.declarations(_ROOT.joinpath(*draft.key))

    def _repair_file(self, draft: JavaDraft, *, stand_ins: bool) -> None:
        try:
            with limited_to(_STEPS_FOR_A_FILE, "this file takes too long to repair"):
                found = self.check(draft, draft.text)
                check = partial(self.check, draft, previous=found)
                applied = apply_fixes(found, check, (), guesses=True, stand_ins=stand_ins)
        except LimitError as error:
            draft.left = [Diagnostic(Code.LIMIT, "error", str(error), 0, 0)]
            return
        if applied:
            draft.record(applied.fixed, applied.rounds)
            found = applied.analysis
        draft.left, draft.unchecked = list(found.diagnostics), found.unchecked

    def note_twins(self) -> None:
        """Two files that declare one class do not compile together. The one named after it is right."""
        declared: defaultdict[tuple[str, ...], list[tuple[JavaDraft, ast.Name]]] = defaultdict(list)
        for draft in self.drafts if Code.DECLARED_TWICE not in self.rules.disabled else ():
            outline = self._workspace.outlines.of(_ROOT.joinpath(*draft.key))
            members = outline.root.members if outline else []
            # The classes of a compact source file are its own.
            classes = [one for one in members if isinstance(one, ast.ClassDeclaration)]
            for one in classes if len(classes) == len(members) else ():
                declared[*draft.package, one.name.value].append((draft, one.name))
        for found in declared.values():
            (first, _), *others = sorted(found, key=lambda pair: pair[0].path.stem != pair[1].value)
            for draft, name in (pair for pair in others if pair[0] is not first):
                message = f"`{name.value}` is declared in `{first.path.name}` too, and javac takes only one"
                draft.left.append(Diagnostic(Code.DECLARED_TWICE, "error", message, name.start, name.end))

    def model_of(self, file: JavaFile) -> Model:
        root = code_of(analysis_of(file))
        return Model(root, self._workspace.environment(root, _ROOT.joinpath(*key_of(file))), exact=True)

    def mismatches(self) -> Iterator[Mismatch]:
        for file in self.given:
            read = analysis_of(file)
            root = code_of(read)
            environment = self._workspace.environment(root, _ROOT.joinpath(*key_of(file)))
            found = compilation_of(environment, read, root, self.rules.models).diagnostics
            errors = (one for one in enabled(found, self.rules.disabled) if one.severity == "error")
            yield from (Mismatch(file, one) for one in errors)


def _as_advice(warning: Diagnostic) -> Diagnostic:
    return replace(warning, fixes=tuple(replace(fix, safe=False, is_doubtful=True) for fix in warning.fixes))


def programs_of(drafts: list[JavaDraft], given: Sequence[JavaFile], rules: Rules) -> Iterator[Program]:
    """One, unless folders such as `part1` and `part2` hold classes of the same name."""
    if len({one.key for one in drafts}) == len(drafts):
        yield Program(drafts, (), given, rules)
        return
    for root in dict.fromkeys(one.root for one in drafts):
        own = [one for one in drafts if one.root == root]
        yield Program(own, [one for one in drafts if one not in own], given, rules)
