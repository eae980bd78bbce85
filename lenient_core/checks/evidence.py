"""What the checks tell the chooser about names and values, for it to weigh."""

import math
import re
from collections.abc import Iterable, Iterator

from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.renaming import uses_of
from lenient_core.checks.uses import is_plain
from lenient_core.guess.names.likeness import is_alike, is_misspelling, letters
from lenient_core.guess.names.ranker import RankedName
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.places import place_of
from lenient_core.guess.ranking import Features
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.display import display
from lenient_core.semantics.subtyping import NUMBERS
from lenient_core.semantics.types import (
    BOOLEAN,
    CHAR,
    DOUBLE,
    FLOAT,
    ArrayType,
    ClassType,
    MethodSymbol,
    Type,
    VariableSymbol,
    erasure,
    is_known,
    is_string,
)
from lenient_core.syntax import ast

_DIGITS = re.compile(r"\d")
# The ranker's features which say that a place wants something of a value.
_DEMANDS = ("type expected", "members used", "like the other")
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
    # One letter is short for too many words.
    return "rename" if len(meant) > 1 and is_alike(written, meant) else "replace"


def name_evidence(subject: Subject, use: ast.Name | None, meant: RankedName) -> Features:
    """For a name from the ranker, in place of `use` or where nothing is written."""
    declaration = meant.symbol.declaration
    evidence = meant.features | odds_of(meant.confidence)
    evidence["in another file"] = declaration is not None and not subject.is_here(declaration.node)
    # Every `main` has it and hardly any uses it, so that it is unused says nothing.
    evidence["main's parameter"] = meant.name == "args" and not (use and use.value.lower().startswith("arg"))
    if use is None:
        return evidence
    usage, whole, written = usage_of(subject.model), ast.expression_of(use), use.value
    before = usage.own.words[usage.position(use.start) - 1]
    is_slip = likeness_way(written, meant.name) == "respell" or (
        len(written) > 2 and meant.name.startswith(written)
    )
    is_bare = ast.receiver_of(whole) is None
    is_asked_for = is_known(meant.type) and any(meant.features[one] for one in _DEMANDS)
    return evidence | {
        "twin": is_twin(written, meant.name),
        "set first": place_of(whole).assigned_value is not None,
        "one letter": len(written) == 1,
        "written in other files": bool(usage.files_with(written)),
        "both are used alike": (before, meant.name) in usage.own.pairs,
        # Who writes two names in a statement means two things, and a method is not its own helper.
        "both in the statement": not is_slip and bool(meant.features["beside"]),
        "calls itself": not is_slip and bool(meant.features["recursive"]),
        # Such a method may not be written yet, and `println` takes any variable.
        "bare method": is_bare and isinstance(meant.symbol, MethodSymbol),
        "any variable would do": is_bare and isinstance(meant.symbol, VariableSymbol) and not is_asked_for,
        "declared in sight": declaration is not None and not evidence["in another file"],
        "named after its class": isinstance(meant.symbol, VariableSymbol)
        and letters(written) == letters(display(erasure(meant.type))),
        "an unused parameter suits": is_asked_for
        and all(meant.features[one] for one in ("parameter", "unused")),
        "leaves a variable unused": _is_only_use(subject, use),
        "its element": any(
            isinstance(loop, ast.EnhancedForStatement)
            and (loop.variable.name.value, loop.iterable.source) == (meant.name, whole.source)
            for loop in use.ancestors()
        ),
    }


def _is_only_use(subject: Subject, use: ast.Name) -> bool:
    symbol = subject.facts(use).symbol(use)
    return isinstance(symbol, VariableSymbol) and not symbol.owner and len(uses_of(subject, symbol)) == 2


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


def _is_what_a_getter_gives(value: ast.Ast) -> bool:
    method = value.enclosing(ast.MethodDeclaration)
    is_all = method and method.body and method.body.statements == [value.parent] and not method.parameters
    return bool(is_all) and isinstance(value.parent, ast.ReturnStatement) and is_plain(value)


def mismatch_evidence(value: ast.Ast, found: Type, expected: Type) -> Features:
    """For a value of the wrong type."""
    value = ast.unparenthesized(value)
    called = {one.name.value for one in value.descendants(ast.MethodInvocation)}
    return {
        f"{_sort_of(found)} for {_sort_of(expected)}": 1,
        f"is a {value.kind}": 1,
        "all that its getter does": _is_what_a_getter_gives(value),
        "rounds": not called.isdisjoint(_ROUNDINGS),
        "reads input": reads_input(value),
        "divides": any(one.operator == "/" for one in value.descendants(ast.InfixExpression)),
    }


def loop_counters(node: ast.Ast) -> list[str]:
    """Those of the `for` loops around a node, innermost first."""
    loops = [one for one in node.ancestors() if isinstance(one, ast.ForStatement)]
    heads = [head for loop in loops for head in loop.initializers if isinstance(head, ast.Variables)]
    return [head.declarators[0].name.value for head in heads]
