"""Compile errors: the semantic layer's problems, one error to a mistake, among the diagnostics on syntax."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

# Importing these registers their checks.
from lenient_core.checks import classes, flow, names, release, types  # noqa: F401
from lenient_core.checks.artefacts import Artefacts
from lenient_core.checks.check import Finding, Subject, Suggestion, check_of
from lenient_core.checks.classes.file_name import misnamed_classes
from lenient_core.checks.fixes import Fixer, Offer
from lenient_core.checks.flow.lost_body import is_caused_by_semicolon
from lenient_core.checks.lints.typed import lint_findings
from lenient_core.checks.lints.unused import import_hints, unused_variables, variable_hints
from lenient_core.checks.release.library import OtherReleases
from lenient_core.checks.verification import Read, Verifier
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix, Related, Severity
from lenient_core.guess.survey import is_unknown
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.problems import NewerSyntax, NotAVariable, Problem
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit
from lenient_core.text.limits import MOST_COMPILE_ERRORS

_MOST_RELATED = 50
# Without types these mistakes can only be suspected, so they are warnings.
_SUSPICIONS = (
    Code.MISSPELLED_WORD,
    Code.ASSIGNMENT_IN_CONDITION,
    Code.CLASS_FILE_NAME,
)


@dataclass(eq=False)
class _CompileMistake:
    """`warnings` are those that suspected it. A lint's is an error only if it causes `problems`."""

    problems: list[Problem]
    finding: Finding
    warnings: list[Diagnostic] = field(default_factory=list)
    fixes: tuple[Fix, ...] = ()
    is_lint: bool = False

    def request(self) -> tuple[Code, list[Problem], Iterator[Suggestion]]:
        """What the fixer needs."""
        # A check knows better than a warning of its own code.
        firsts = [one.fixes[0] for one in self.warnings if one.fixes and one.code != self.finding.code]
        edits = [*dict.fromkeys(edit for fix in firsts for edit in fix.edits)]
        is_sure = all(fix.safe for fix in firsts)
        is_slip = any(one.code == Code.MISSPELLED_WORD for one in self.warnings)
        known = (
            [Suggestion(firsts[0].title, edits, is_sure=is_sure, is_evident=is_slip, way="as warned")]
            if firsts
            else []
        )
        return self.finding.code, self.problems, chain(known, self.finding.suggestions)

    def diagnostic(self) -> Diagnostic:
        finding = self.finding
        node = finding.node or self.problems[0].node
        others = self.problems if self.is_lint else self.problems[1:]
        related = [Related("the same mistake shows here", one.node.start, one.node.end) for one in others]
        # A warning names the slip itself, where the error would only name its effect.
        message = self.warnings[0].message if self.warnings else finding.message
        places = (*finding.related, *related[:_MOST_RELATED])
        severity: Severity = finding.severity or ("error" if self.problems else "warning")
        return Diagnostic(finding.code, severity, message, node.start, node.end, self.fixes, places)


class Compilation:
    """One text's compile errors. Their fixes take far longer to find, so they are a second step.

    `known` are the diagnostics on the written `tokens`. With a `memory` of the same document's last version,
    what was free of mistakes then, and means the same now, is not read again. With `syntax_only`, the only
    errors are on syntax that the release lacks.
    """

    def __init__(
        self,
        subject: Subject,
        tokens: Tokens,
        known: Sequence[Diagnostic],
        read: Read,
        memory: Memory | None = None,
        *,
        syntax_only: bool = False,
        most_errors: int = MOST_COMPILE_ERRORS,
    ) -> None:
        self._subject, self._tokens, self._read = subject, tokens, read
        self._parses = not subject.root.is_snippet and not any(one.severity == "error" for one in known)
        subject.memory = memory
        is_hopeless = any(found.code in (Code.NOT_JAVA, Code.TOO_MANY_ERRORS) for found in known)
        survey = _Findings([], [], [], [subject.root]) if is_hopeless else _survey(subject, memory)
        self._problems, lints, hints, with_open_names = survey
        shown = self._problems
        if syntax_only:
            shown, lints, hints = [one for one in shown if isinstance(one, NewerSyntax)], [], []
        self._mistakes: list[_CompileMistake] = []
        cut: list[Diagnostic] = []
        if self._problems or lints:
            syntax_errors = [one for one in known if one.severity == "error"]
            artefacts = Artefacts(subject.text, subject.model, syntax_errors)
            genuine = [one for one in shown if not artefacts.cover(one)]
            self._mistakes, cut = _mistakes(subject, genuine, most_errors)
            lints = [(node, finding) for node, finding in lints if not artefacts.cover(Problem(node))]
        self._kept = [
            found if syntax_only else _as_compiled(found)
            for found in known
            if not _is_absorbed(found, self._mistakes)
        ] + cut
        self._kept += [hint for hint in hints if not _is_at_an_error(hint, self._problems)]
        reported = sum(len(one.problems) for one in self._mistakes)
        # Whether each name is either known, or has an error here. If so, no guess could add anything.
        self.explains_all_names = not with_open_names and reported == len(self._problems)
        self._mistakes += [_CompileMistake([], finding, is_lint=True) for _, finding in lints[:most_errors]]
        self.added = [mistake.diagnostic() for mistake in self._mistakes]
        self._unfixed = dict(zip(self.added, self._mistakes, strict=True))
        self._fixes: dict[Diagnostic, tuple[Fix, ...]] = {}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The known ones that no error has replaced, and the `added` ones, which have no fixes."""
        return _in_order([*self._kept, *self.added])

    def fixes_of(self, diagnostic: Diagnostic) -> tuple[Fix, ...]:
        """For a user who picks one fix at a time, so each is whole by itself."""
        if mistake := self._unfixed.pop(diagnostic, None):
            self._fixes[diagnostic], _ = self._fixer([]).fixes(*mistake.request())
        return self._fixes.get(diagnostic, diagnostic.fixes)

    def with_fixes(self) -> list[Diagnostic]:
        """All diagnostics, whose first fixes go together. Call either this, once, or `fixes_of`."""
        firsts = [fix for one in self._kept if one.is_mistake for fix in one.fixes[:1]]
        mistakes = _with_fixes(self._mistakes, self._fixer([edit for fix in firsts for edit in fix.edits]))
        return _in_order([*self._kept, *(mistake.diagnostic() for mistake in mistakes)])

    def offers(self) -> list[tuple[Diagnostic, list[Offer]]]:
        """All that works for each mistake, in no order: what the chooser learns from."""
        fixer = self._fixer([])
        return [(found, fixer.offers(*mistake.request())) for found, mistake in self._unfixed.items()]

    def _fixer(self, taken: Sequence[Edit]) -> Fixer:
        verifier = Verifier(self._subject, self._problems, self._read, parses=self._parses)
        return Fixer(self._subject, self._tokens, verifier, taken)


def _as_compiled(found: Diagnostic) -> Diagnostic:
    """`List<int>` parses, so it is only a warning on syntax. It never compiles."""
    return replace(found, severity="error") if found.code == Code.PRIMITIVE_TYPE_ARGUMENT else found


def _is_at_an_error(hint: Diagnostic, problems: Sequence[Problem]) -> bool:
    return any(one.node.start < hint.end and hint.start < one.node.end for one in problems)


def _in_order(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda found: found.start)


class _Findings(NamedTuple):
    """The problems in order, what the lints find, hints on unused code, and the pieces with open names."""

    problems: list[Problem]
    lints: list[tuple[ast.Ast, Finding]]
    hints: list[Diagnostic]
    with_open_names: list[ast.Ast]


def _survey(subject: Subject, memory: Memory | None) -> _Findings:
    model = subject.model
    found = _Findings([*misnamed_classes(subject.root, subject.file_stem)], [], [], [])
    stale = set(memory.pieces_to_check(model) if memory else model.pieces)
    for piece in model.pieces:
        if memory and piece not in stale:
            unused, is_open = memory.note(piece)
        else:
            own, suspect = model.problems(piece), list(lint_findings(subject, piece))
            unused = () if own else unused_variables(subject, piece)
            is_open = model.root.is_snippet or _has_open_names(model.facts_of(piece))
            found.problems.extend(own)
            found.lints.extend(suspect)
            if memory and not own and not suspect:
                memory.mark_clean(piece, model, (unused, is_open))
        found.with_open_names.extend([piece] if is_open else [])
        found.hints.extend(variable_hints(subject.text, piece, unused))
    found.hints.extend(import_hints(subject))
    found.problems.sort(key=lambda problem: problem.node.start)
    return found


def _has_open_names(facts: Facts) -> bool:
    return any(one.status == "open" and is_unknown(name, one) for name, one in facts.references.items())


def _mistakes(
    subject: Subject, problems: Sequence[Problem], most: int
) -> tuple[list[_CompileMistake], list[Diagnostic]]:
    """The first mistakes and, where there are more, an error at the next that says so."""
    groups: dict[Hashable, list[Problem]] = {}
    for problem in problems:
        if check := check_of(problem):
            groups.setdefault(check.same(problem), []).append(problem)
    subject.groups.update((group[0], group) for group in groups.values())
    found, releases = [], OtherReleases(subject)
    for group in list(groups.values())[:most]:
        check = check_of(group[0])
        if finding := releases.finding(group[0]) or (check and check.run(subject, group[0])):
            found.append(_CompileMistake(group, finding))
    rest = [group[0].node for group in groups.values()][most:]
    message = f"there are about {len(rest):,} more compile errors from here on, which are not shown"
    return found, [Diagnostic(Code.TOO_MANY_ERRORS, "error", message, at.start, at.end) for at in rest[:1]]


def _is_absorbed(warning: Diagnostic, mistakes: Sequence[_CompileMistake]) -> bool:
    """Gives a warning to the error that confirms it, which is the narrowest around it."""
    if warning.code == Code.EMPTY_BODY:
        caused = [one for one in mistakes if is_caused_by_semicolon(one.problems[0], warning.start)]
        for mistake in caused[:1]:
            mistake.warnings.append(warning)
        return bool(caused)
    if warning.severity != "warning" or warning.code not in _SUSPICIONS:
        return False
    around = [
        (problem.node.end - problem.node.start, at)
        for at, mistake in enumerate(mistakes)
        for problem in mistake.problems
        if (node := _suspected(problem)).start <= warning.start and warning.end <= node.end
    ]
    if around:
        mistakes[min(around)[1]].warnings.append(warning)
    return bool(around)


def _suspected(problem: Problem) -> ast.Ast:
    """In `if (n % 2 = 0)` the slip is the `=` after what cannot be assigned."""
    return (isinstance(problem, NotAVariable) and problem.node.parent) or problem.node


def _with_fixes(mistakes: Sequence[_CompileMistake], fixer: Fixer) -> list[_CompileMistake]:
    """An error that another's first fix solves was only an effect of that one, and joins it."""
    # A suspected slip goes first, since it is the cause of whatever else its fix solves.
    waiting = sorted(mistakes, key=lambda mistake: not (mistake.warnings or mistake.is_lint))
    done: list[_CompileMistake] = []
    while waiting:
        mistake = waiting.pop(0)
        mistake.fixes, solved = fixer.fixes(*mistake.request())
        if solved.issubset(mistake.problems):
            done.append(mistake)
            continue
        for effect in [one for one in waiting if not one.is_lint and solved.issuperset(one.problems)]:
            waiting.remove(effect)
            mistake.problems = [*mistake.problems, *effect.problems]
        for effect in [
            one for one in done if not (one.fixes or one.is_lint) and solved.issuperset(one.problems)
        ]:
            done.remove(effect)
            mistake.problems = [*mistake.problems, *effect.problems]
        done.append(mistake)
    return done
