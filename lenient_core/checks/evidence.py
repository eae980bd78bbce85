"""What the checks tell the chooser about names and values, for it to weigh."""

import math
import re
from collections.abc import Iterable, Iterator

from lenient_core.checks.check import Subject, Suggestion
from lenient_core.guess.names.likeness import is_alike, is_misspelling
from lenient_core.guess.names.ranker import RankedName
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.places import place_of
from lenient_core.guess.ranking import Features
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.subtyping import NUMBERS
from lenient_core.semantics.types import BOOLEAN, CHAR, DOUBLE, FLOAT, ArrayType, ClassType, Type, is_string
from lenient_core.syntax import ast

_DIGITS = re.compile(r"\d")
_ROUNDINGS = ("round", "floor", "ceil", "rint", "random")


def with_evidence(suggestions: Iterable[Suggestion], evidence: Features) -> Iterator[Suggestion]:
    return (one._replace(evidence={**evidence, **one.evidence}) for one in suggestions)


def odds_of(confidence: float) -> Features:
    """Another model's confidence, on the scale that scores are added on."""
    return {"share": math.log(max(confidence, 1e-4)) / 2, "doubt": math.log(max(1 - confidence, 1e-2)) / 2}


def is_twin(written: str, other: str) -> bool:
    """As `num2` is of `num1`, and `maxY` of `maxX`: a name of its own, and no slip."""
    is_numbered = _DIGITS.sub("", written) == _DIGITS.sub("", other)
    is_lettered = written[:-1] == other[:-1] and written[-1].isupper() and written[-2:-1].islower()
    return is_numbered or (is_lettered and other[-1].isupper())


def likeness_way(written: str, meant: str) -> str:
    if is_misspelling(written, meant) and not is_twin(written, meant):
        return "respell"
    return "rename" if is_alike(written, meant) else "replace"


def name_evidence(subject: Subject, use: ast.Name | None, meant: RankedName) -> Features:
    """For a name from the ranker, in place of `use` or where nothing is written."""
    declaration = meant.symbol.declaration
    evidence = meant.features | odds_of(meant.confidence)
    evidence["in another file"] = declaration is not None and not subject.is_here(declaration.node)
    if use is None:
        return evidence
    usage, whole = usage_of(subject.model), ast.expression_of(use)
    before = usage.own.words[usage.position(use.start) - 1]
    return evidence | {
        "twin": is_twin(use.value, meant.name),
        "set first": place_of(whole).assigned_value is not None,
        "one letter": len(use.value) == 1,
        "written in other files": bool(usage.files_with(use.value)),
        "both are used alike": (before, meant.name) in usage.own.pairs,
    }


def _sort_of(type_: Type) -> str:
    plain = unboxed(type_)
    if plain in (BOOLEAN, CHAR):
        return "truth" if plain is BOOLEAN else "letter"
    if plain in NUMBERS:
        return "fraction" if plain in (FLOAT, DOUBLE) else "whole number"
    if is_string(type_) or isinstance(type_, ArrayType):
        return "text" if is_string(type_) else "array"
    return "own object" if isinstance(type_, ClassType) and type_.symbol.declaration else "object"


def reads_input(value: ast.Ast) -> bool:
    return any(one.name.value.startswith(("next", "read")) for one in value.descendants(ast.MethodInvocation))


def mismatch_evidence(value: ast.Ast, found: Type, expected: Type) -> Features:
    """For a value of the wrong type."""
    value = ast.unparenthesized(value)
    called = {one.name.value for one in value.descendants(ast.MethodInvocation)}
    return {
        f"{_sort_of(found)} for {_sort_of(expected)}": 1,
        f"is a {value.kind}": 1,
        "rounds": not called.isdisjoint(_ROUNDINGS),
        "reads input": reads_input(value),
        "divides": any(one.operator == "/" for one in value.descendants(ast.InfixExpression)),
    }


def loop_counters(node: ast.Ast) -> list[str]:
    """Those of the `for` loops around a node, innermost first."""
    loops = [one for one in node.ancestors() if isinstance(one, ast.ForStatement)]
    heads = [head for loop in loops for head in loop.initializers if isinstance(head, ast.Variables)]
    return [head.declarators[0].name.value for head in heads]
