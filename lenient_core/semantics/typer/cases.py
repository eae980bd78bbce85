"""The rules that the cases of a switch must keep together, once they are typed (JLS 14.11.1)."""

from collections.abc import Hashable, Mapping
from itertools import pairwise

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, YES, Answer
from lenient_core.semantics.conversions import boxed, is_opaque, unboxed
from lenient_core.semantics.flow.reachability import completes, has_value
from lenient_core.semantics.problems import PatternShape
from lenient_core.semantics.typer.core import Typer
from lenient_core.semantics.typer.coverage import Coverage, dominates, shape_of
from lenient_core.semantics.types import (
    UNKNOWN,
    ClassSymbol,
    ClassType,
    Primitive,
    Type,
    is_string,
    upper_bound,
)
from lenient_core.syntax import ast


def enum_of(selector: Type) -> ClassSymbol | None:
    found = upper_bound(selector)
    return found.symbol if isinstance(found, ClassType) and found.symbol.kind == "enum" else None


def takes_constants(selector: Type) -> bool:
    return isinstance(unboxed(selector), Primitive) or is_string(upper_bound(selector))


def check_cases(typer: Typer, node: ast.Switch, selector: Type, covered: Mapping[Hashable, ast.Ast]) -> None:
    """`covered` has the constant labels by their values. An unknown value is None."""
    cases = node.cases
    if odd := next((one for one in cases if one.is_arrow != cases[0].is_arrow), None):
        typer.breaks(Rule.MIXED_CASES, odd.last_part)
        return
    labels = [label for case in cases for label in case.labels]
    is_modern = any(isinstance(one, ast.Pattern) or one.value == "null" for one in labels)
    reported = len(typer.facts.problems)
    if is_modern:
        _check_order(typer, cases, selector)
        _check_falling(typer, node)
    is_classic = not is_modern and (enum_of(selector) or takes_constants(selector))
    if any(one.is_default for one in cases) or (is_classic and isinstance(node, ast.SwitchStatement)):
        return
    if None not in covered and not is_opaque(selector) and len(typer.facts.problems) == reported:
        _check_exhaustive(
            typer, node, selector, [one for one in labels if isinstance(one, ast.Pattern)], covered
        )


def _check_exhaustive(
    typer: Typer,
    node: ast.Switch,
    selector: Type,
    patterns: list[ast.Pattern],
    covered: Mapping[Hashable, ast.Ast],
) -> None:
    sure = [shape_of(one, typer.facts) for one in patterns if _is_unguarded(one, typer) is not NO]
    shapes = Coverage(typer.table, covered, typer.checkpoint).uncovered(sure, selector)
    if not shapes or node.is_repaired:
        return
    if enum := enum_of(selector):
        if missing := tuple(one for one in enum.enum_constants() if one not in covered):
            typer.report(problems.NotExhaustive(node, missing))
    else:
        is_whole = shapes == [PatternShape(upper_bound(selector))]
        typer.report(problems.NotExhaustive(node, (), () if is_whole else tuple(shapes)))


def _is_unguarded(pattern: ast.Ast, typer: Typer) -> Answer:
    return has_value(pattern.guard, True, typer.facts) if isinstance(pattern, ast.GuardedPattern) else YES


def _check_order(typer: Typer, cases: list[ast.SwitchCase], selector: Type) -> None:
    earlier: list[tuple[ast.Ast, PatternShape]] = []
    default, whole = None, PatternShape(boxed(selector, typer.table))
    for case in cases:
        for label in case.labels:
            is_pattern = isinstance(label, ast.Pattern)
            own = typer.facts.types.get(label, UNKNOWN)
            shape = shape_of(label, typer.facts) if is_pattern else PatternShape(boxed(own, typer.table))
            first = next((node for node, other in earlier if dominates(other, shape)), None)
            if first := first or (default if is_pattern or label.value == "null" else None):
                typer.breaks(Rule.DOMINATED, label, first)
            elif is_pattern and _is_unguarded(case.labels[-1], typer) is YES:
                # A guard holds for all the patterns of its case.
                earlier.append((label, shape))
        default = case.first_part if case.is_default else default
    if default and (total := next((node for node, shape in earlier if dominates(shape, whole)), None)):
        typer.breaks(Rule.TWO_CATCH_ALLS, default, total)


def _declares(label: ast.Ast) -> bool:
    pattern = label.pattern if isinstance(label, ast.GuardedPattern) else label
    return isinstance(pattern, ast.Pattern) and any(
        one.name.value != "_" for one in pattern.descendants(ast.Parameter)
    )


def _check_falling(typer: Typer, node: ast.Switch) -> None:
    """A pattern's variables have no values where its statements are reached from another label."""
    items = node.items
    for before, case in pairwise([None, *items]):
        label = next(filter(_declares, case.labels), None) if isinstance(case, ast.SwitchCase) else None
        if label is None or not isinstance(case, ast.SwitchCase):
            continue
        following = items[items.index(case) + 1 :]
        has_code = any(not isinstance(one, ast.SwitchCase) for one in following)
        if len(case.labels) > 1 or (has_code and isinstance(following[0], ast.SwitchCase)):
            typer.breaks(Rule.SHARED_PATTERN, label)
        elif has_code and before and not case.is_arrow and _runs_on(before, typer):
            typer.breaks(Rule.FALLS_INTO_PATTERN, label)


def _runs_on(item: ast.Ast, typer: Typer) -> bool:
    return isinstance(item, ast.SwitchCase) or completes(item, typer.facts) is YES
