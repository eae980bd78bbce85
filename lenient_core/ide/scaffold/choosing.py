"""Chooses a type for what nothing declares: the likeliest one under which its uses have fewest problems."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import OBJECT, STRING
from lenient_core.guess.places import place_of
from lenient_core.ide.scaffold import uses
from lenient_core.ide.scaffold.draft import Draft, class_name_for, is_jdk
from lenient_core.semantics import problems
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import ClassSymbol, is_object
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

_MOST_TRIALS, _MOST_WAVES = 14, 12
_SURE = 0.8
# Below this confidence, a guess is not worth making the unit depend on a library.
_WORTH_A_LIBRARY = 0.5
_WORTH_TRYING = 0.02


@dataclass(eq=False)
class Unresolved:
    """The occurrences of one variable, field or method that nothing declares."""

    names: list[ast.Name]
    scope: Scope
    is_variable: bool

    @property
    def name(self) -> str:
        return self.names[0].value

    @property
    def expressions(self) -> list[ast.Ast]:
        return [ast.expression_of(name) for name in self.names]

    @cached_property
    def statements(self) -> set[ast.Ast]:
        return set(map(_statement_of, self.names))


Choices = dict[Unresolved, signatures.Signature]


def waves(names: Iterable[Unresolved]) -> list[list[Unresolved]]:
    """Groups of names that can be tried in one typing of the text, since they share no statement.

    A name comes after the earlier ones that it does share one with. The number of groups is bounded, so that
    the work follows the length of the text.
    """
    found: list[list[Unresolved]] = [[] for _ in range(_MOST_WAVES)]
    free: dict[ast.Ast, int] = {}
    for one in names:
        number = max(free.get(statement, 0) for statement in one.statements)
        free |= dict.fromkeys(one.statements, number + 1)
        found[number % _MOST_WAVES].append(one)
    return list(filter(None, found))


def choose_types(draft: Draft, wave: Sequence[Unresolved]) -> tuple[Choices, Draft]:
    """Also gives the draft that assumes them."""
    chosen: Choices = {
        one: signatures.VOID
        for one in wave
        if all(isinstance(node.parent, ast.ExpressionStatement) for node in one.expressions)
    }
    floors = _fault_counts(draft, wave)
    searches = {one: _search(draft, one, floors[one]) for one in wave if one not in chosen}
    trying, trial = {one: next(search) for one, search in searches.items()}, draft
    while searches:
        trial = _assuming(draft, trying)
        counts, tried = _fault_counts(trial, wave), dict(trying)
        for one, search in list(searches.items()):
            try:
                trying[one] = search.send((trial, counts[one]))
            except StopIteration as end:
                trying[one] = end.value
                del searches[one]
        if not searches and trying != tried:
            trial = _assuming(draft, trying)
    return chosen | trying, trial


def _assuming(draft: Draft, choices: Choices) -> Draft:
    results = {name: type_ for one, type_ in choices.items() for name in one.names}
    variables = {one.name: type_ for one, type_ in choices.items() if one.is_variable}
    return draft.assuming(variables, results)


def _search(
    draft: Draft, unresolved: Unresolved, floor: int
) -> Generator[signatures.Signature, tuple[Draft, int], signatures.Signature]:
    """Yields each type to try, is sent the draft that assumes it and its faults, and returns the best."""
    drafts: dict[signatures.Signature, Draft] = {}
    faults: dict[signatures.Signature, int] = {}
    for candidate in islice(_candidates(draft, unresolved, drafts.__getitem__), _MOST_TRIALS):
        if candidate not in drafts:
            drafts[candidate], faults[candidate] = yield candidate
            if faults[candidate] <= floor:
                return candidate
    members = _members_used(unresolved)
    if members:
        for candidate, trial in drafts.items():
            if _is_evident(trial, unresolved, candidate, members):
                return candidate
        own = _own_class(draft, unresolved.name)
        _, faults[own] = yield own
    return min(faults, key=faults.__getitem__)


def _is_evident(draft: Draft, unresolved: Unresolved, type_: signatures.Signature, members: set[str]) -> bool:
    """Whether hover is sure of this class, and what its members give fits. The `draft` assumes it.

    Any other fault is then the snippet's own, which no stub should hide.
    """
    guesses = draft.job.variables.get(unresolved.name, []) if unresolved.is_variable else []
    is_sure = any(one.type.name == type_.name and one.confidence >= _SURE for one in guesses[:1])
    symbol = draft.table.get(type_.name) if is_sure and not type_.args else None
    if symbol is None or not all(_has_member(symbol, name) for name in members):
        return False
    misfits = (_statement_of(one.node) for one in draft.problems_of(problems.IncompatibleTypes))
    return unresolved.statements.isdisjoint(misfits)


def _members_used(unresolved: Unresolved) -> set[str]:
    return {member.value for node in unresolved.expressions if (member := place_of(node).member)}


def _fault_counts(draft: Draft, wave: Sequence[Unresolved]) -> dict[Unresolved, int]:
    """For each name, the problems of its own statements and of those that no name of the wave is in."""
    faults = Counter(_statement_of(one.node) for one in draft.problems if _is_fault(draft, one))
    elsewhere = faults.total() - sum(
        faults[place] for place in set().union(*(one.statements for one in wave))
    )
    return {one: elsewhere + sum(faults[place] for place in one.statements) for one in wave}


def _is_fault(draft: Draft, problem: problems.Problem) -> bool:
    """Not where a further stub will solve it."""
    if isinstance(problem, problems.UnknownMember):
        return not draft.own_class(problem.receiver)
    return not isinstance(problem, problems.UnknownName | problems.UnreportedException | problems.NeverThrown)


def _statement_of(node: ast.Ast) -> ast.Ast:
    """The statement or member around a node. A lambda's body counts with the lambda's statement."""
    found = node
    for outer in (node, *node.ancestors()):
        if isinstance(outer, ast.LambdaExpression) or (
            isinstance(outer, ast.Statement | ast.Modified) and not isinstance(found, ast.Statement)
        ):
            found = outer
        if isinstance(outer.parent, ast.Body):
            break
    return found


def _own_class(draft: Draft, name: str, *, is_element: bool = False) -> signatures.Signature:
    """A class of the author's, which need not exist yet. It must not hide one of `java.lang`."""
    simple = class_name_for(name, is_element=is_element)
    imported = [one.name.names[-1].value for one in draft.root.imports if one.name]
    is_taken = simple in imported or draft.model.file.imports.find_class(simple).located
    return signatures.Signature(
        f"My{simple}" if is_taken and simple not in draft.model.file.classes else simple
    )


def _candidates(
    draft: Draft, unresolved: Unresolved, outcome: Callable[[signatures.Signature], Draft]
) -> Iterator[signatures.Signature]:
    """`outcome` gives the draft of a candidate that has been tried, and failed."""
    for candidate in _first_candidates(draft, unresolved):
        yield candidate
        yield from _other_arguments(outcome(candidate), unresolved, candidate)


def _first_candidates(draft: Draft, unresolved: Unresolved) -> list[signatures.Signature]:
    expressions = unresolved.expressions
    wanted = [_without_wildcards(one) for node in expressions for one in uses.wanted_types(draft, node)]
    values = [value for node in expressions if (value := place_of(node).assigned_value)]
    assigned = [one for value in values if (one := _type_of_value(draft, value))]
    members = _members_used(unresolved)
    table = draft.job.variables if unresolved.is_variable else draft.job.results
    guesses = [
        _without_wildcards(type_)
        for type_, confidence, _ in table.get(unresolved.name, ())
        if unresolved.name != UNKNOWN
        and _is_usable(draft, type_, confidence, members, is_constrained=bool(wanted or assigned))
    ]
    by_members = uses.types_with_members(draft, members)[:2] if members else []
    # A guess knows more of a variable, such as its name and how it is used, than one place that it goes to.
    ranked = [*guesses[:1], *assigned, *wanted, *guesses] if unresolved.is_variable else [*wanted, *guesses]
    exact = [one for one in wanted if ranked and one.args and one.name == ranked[0].name]
    return list(
        dict.fromkeys([*exact, *ranked, *by_members, OBJECT if members or wanted else STRING, OBJECT])
    )


def _type_of_value(draft: Draft, value: ast.Ast) -> signatures.Signature | None:
    if isinstance(value, ast.LambdaExpression | ast.MethodReference):
        return uses.function_type(draft, value)
    found = draft.signature(value)
    return found and _without_wildcards(found)


def _without_wildcards(type_: signatures.Signature) -> signatures.Signature:
    """Nothing can be added to a `List<?>`."""
    return (
        type_
        if type_.name == "java.lang.Class"
        else type_._replace(args=tuple(map(signatures.Signature.bound, type_.args)))
    )


def _is_usable(
    draft: Draft, type_: signatures.Signature, confidence: float, members: set[str], *, is_constrained: bool
) -> bool:
    if confidence < _WORTH_TRYING or type_ == signatures.VOID:
        return False
    if signatures.Signature(type_.name).is_primitive:
        return True
    symbol = draft.table.get(type_.name)
    if symbol is None:
        # A class that does not exist yet suits any use, so it would win without being tested.
        return not is_constrained and "." not in type_.name and confidence >= _WORTH_A_LIBRARY
    if isinstance(symbol, SourceClass):
        return True
    if symbol.access != "public":
        return False
    if is_jdk(symbol):
        return True
    # A variable's name alone is no reason to depend on a library: `ref` and `query` may be anybody's.
    if not all(_has_member(symbol, name) for name in members):
        return False
    imported = [one.name.dotted for one in draft.root.imports if one.name]
    is_used = any(
        name.split(".")[:2] == symbol.name.split(".")[:2]
        or ((other := draft.table.get(name)) and other.library == symbol.library)
        for name in imported
    )
    return is_used or (bool(members) and confidence >= _WORTH_A_LIBRARY)


def _has_member(symbol: ClassSymbol, name: str) -> bool:
    return any(name in one.member_names() for one in symbol.ancestors)


def _other_arguments(
    failed: Draft, unresolved: Unresolved, type_: signatures.Signature
) -> Iterator[signatures.Signature]:
    """The same generic class, with type arguments that its problems point to."""
    symbol = failed.table.get(type_.name)
    count = len(symbol.type_parameters) if symbol else 0
    arguments = list(type_.args or [OBJECT] * count)
    for wish in list(dict.fromkeys(_wishes(failed, unresolved, arguments)))[:3]:
        for at in reversed(range(count)):
            yield type_._replace(args=(*arguments[:at], wish.boxed(), *arguments[at + 1 :]))
        if count > 1:
            yield type_._replace(args=(wish.boxed(),) * count)


def _wishes(
    failed: Draft, unresolved: Unresolved, arguments: Sequence[signatures.Signature]
) -> Iterator[signatures.Signature]:
    lacking = [
        one.node.value
        for one in failed.problems_of(problems.UnknownMember)
        if is_object(one.receiver) or signature_of(one.receiver) in arguments
    ]
    for problem in failed.problems:
        if isinstance(problem, problems.IncompatibleTypes):
            for whole in filter(None, map(signature_of, (problem.expected, problem.found))):
                yield from (one.bound() for one in whole.args or [whole] if one not in (*arguments, OBJECT))
        elif isinstance(problem, problems.BadOperands):
            yield signatures.INT
        elif isinstance(problem, problems.WrongArguments):
            yield from (one for one in map(signature_of, problem.arguments) if one and one not in arguments)
    if lacking:
        yield from uses.types_with_members(failed, set(lacking))[:1]
        yield _own_class(failed, unresolved.name, is_element=True)
