"""The ways to turn a value of one type into one of another."""

import re
from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import loop_counters
from lenient_core.checks.types.expressions import prefixed, suffixed
from lenient_core.codegen.imports import Import
from lenient_core.codegen.stubs import default_value
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.conversions import boxed, is_assignable, is_castable, unboxed
from lenient_core.semantics.display import display
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.subtyping import NUMBERS, inherits
from lenient_core.semantics.types import (
    BOOLEAN,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    VOID,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    is_class,
    is_object,
    is_string,
)
from lenient_core.syntax import ast

_WHOLE = re.compile(r"-?(0|[1-9]\d{0,8})")
_DECIMAL = re.compile(r"-?\d+\.\d+")
_ONE_CHARACTER = re.compile(r'"([^\\]|\\.)"')
_SUFFIXES: dict[Type, str] = {LONG: "L", FLOAT: "f", DOUBLE: ".0"}


def respellings(node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    """The same literal, written as one of the expected type."""
    if unboxed(expected) is FLOAT and found is DOUBLE:
        decimals = [one for one in node.descendants(ast.Literal) if _DECIMAL.fullmatch(one.value)]
        if decimals:
            yield Suggestion(
                f"Write `{decimals[0].value}f`", [edits.after(one, "f") for one in decimals], way="literal"
            )
    elif isinstance(node, ast.Literal) and (text := _respelled(node.value, found, expected)):
        yield Suggestion(f"Write `{text}`", [edits.replace(node, text)], way="literal")


def _respelled(literal: str, found: Type, expected: Type) -> str:
    wanted, inner = unboxed(expected), literal[1:-1]
    if is_string(expected) and isinstance(found, Primitive):
        return '"' + ({'"': '\\"', "\\'": "'"}.get(inner, inner) if found is CHAR else literal) + '"'
    if is_string(found):
        if wanted is CHAR and _ONE_CHARACTER.fullmatch(literal):
            return "'" + {"'": "\\'", '\\"': '"'}.get(inner, inner) + "'"
        is_number = _WHOLE.fullmatch(inner) or (wanted is DOUBLE and _DECIMAL.fullmatch(inner))
        is_truth = wanted is BOOLEAN and inner in ("true", "false")
        return inner if is_truth or (is_number and wanted in NUMBERS and wanted is not CHAR) else ""
    if found is INT and wanted is BOOLEAN:
        return {"0": "false", "1": "true"}.get(literal, "")
    if found is INT and wanted in _SUFFIXES and _WHOLE.fullmatch(literal):
        return literal + _SUFFIXES[wanted]
    if found is NULL and isinstance(expected, Primitive):
        return default_value(expected)
    return literal.removesuffix(".0") if found is DOUBLE and literal.endswith(".0") else ""


def conversions(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    """A cast, or the usual call."""
    have, wanted = unboxed(found), unboxed(expected)
    if found is VOID or found is NULL:
        return
    if is_string(found) and isinstance(wanted, Primitive):
        yield _parsed(subject, node, wanted)
    elif wanted is BOOLEAN and not isinstance(node, ast.Assignment | ast.Literal):
        if have in NUMBERS or not isinstance(found, Primitive):
            nothing = "0" if have in NUMBERS else "null"
            yield Suggestion(
                f"Compare with `!= {nothing}`",
                [edits.after(node, f" != {nothing}")],
                way="compare with nothing",
            )
    elif (is_string(expected) or is_class(expected, "java.lang.CharSequence")) and not is_object(found):
        yield from _as_text(found, node)
    if isinstance(have, Primitive) and isinstance(wanted, Primitive):
        if have in NUMBERS and wanted in NUMBERS:
            yield _cast(subject, node, wanted) if have is found else _unboxing(node, wanted)
    elif is_castable(found, expected) is not NO and is_assignable(expected, found) is YES:
        yield _cast(subject, node, expected)
    yield from _containers(subject, node, found, expected)


def _call_around(node: ast.Ast, method: str, *imports: str) -> Suggestion:
    return Suggestion(
        f"Convert with `{method}`",
        edits.wrap(node, f"{method}(", ")"),
        [*map(Import, imports)],
        way="convert",
    )


def _call_on(node: ast.Ast, call: str) -> Suggestion:
    return Suggestion(f"Add `.{call}`", suffixed(node, f".{call}"), way="convert")


def _cast(subject: Subject, node: ast.Ast, type_: Type) -> Suggestion:
    spelled, imports = subject.spell(type_, node)
    return Suggestion(f"Cast to `{spelled}`", prefixed(node, f"({spelled}) "), imports, way="cast")


def _unboxing(node: ast.Ast, wanted: Primitive) -> Suggestion:
    return _call_on(node, f"{wanted.name}Value()")


def _parsed(subject: Subject, node: ast.Ast, wanted: Primitive) -> Suggestion:
    if wanted is CHAR:
        return _call_on(node, "charAt(0)")
    return _call_around(node, f"{display(boxed(wanted, subject.model.table))}.parse{wanted.name.title()}")


def _as_text(found: Type, node: ast.Ast) -> Iterator[Suggestion]:
    if isinstance(found, Primitive) or found == ArrayType(CHAR):
        yield _call_around(node, "String.valueOf")
    elif isinstance(found, ArrayType):
        yield _call_around(node, "Arrays.toString", "java.util.Arrays")
    elif any(one.symbol.owner.name != "java.lang.Object" for one in find_methods(found, "toString")):
        yield _call_on(node, "toString()")


def _containers(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    is_collection = inherits(found, "java.util.Collection") is YES
    wants_collection = inherits(expected, "java.util.Collection") is YES
    if is_class(found, "java.util.Optional"):
        yield _call_on(node, "orElseThrow()")
    elif is_class(expected, "java.util.Optional"):
        yield _call_around(node, "Optional.of", "java.util.Optional")
    elif is_class(found, "java.util.stream.Stream") and wants_collection:
        yield _call_on(node, "toList()")
    elif is_string(found) and expected == ArrayType(CHAR):
        yield _call_on(node, "toCharArray()")
    elif isinstance(found, ArrayType):
        if wants_collection:
            yield _call_around(node, "Arrays.asList", "java.util.Arrays")
        elif is_assignable(found.element, expected) is YES:
            yield from elements(node)
    elif is_collection and isinstance(expected, ArrayType):
        element, imports = subject.spell(expected.element, node)
        yield _call_on(node, f"toArray(new {element}[0])")._replace(imports=imports)
    elif is_collection and wants_collection:
        name = "HashSet" if inherits(expected, "java.util.Set") is YES else "ArrayList"
        copy = edits.wrap(node, f"new {name}<>(", ")")
        yield Suggestion(f"Copy into a new `{name}`", copy, [Import(f"java.util.{name}")], way="copy")


def elements(array: ast.Ast) -> Iterator[Suggestion]:
    """An array in place of its element most likely lacks the counter of the loop around it."""
    for index in loop_counters(array) or ["0"]:
        way = "first element" if index == "0" else "element"
        yield Suggestion(f"Add `[{index}]`", suffixed(array, f"[{index}]"), way=way)


def constructions(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    """A new object of one of the project's classes, made from the value."""
    if isinstance(expected, ClassType) and expected.symbol.declaration and found is not VOID:
        spelled, imports = subject.spell(ClassType(expected.symbol), node)
        yield Suggestion(
            f"Make a `new {spelled}` of it",
            edits.wrap(node, f"new {spelled}(", ")"),
            imports,
            way="construct",
        )
