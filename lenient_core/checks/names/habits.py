"""Fixes for names that are right in another place or language, such as `println` alone or `list.length`."""

from collections.abc import Callable, Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import loop_counters
from lenient_core.checks.names.imports import namesakes
from lenient_core.codegen.imports import Import
from lenient_core.guess.names.slots import slot_of
from lenient_core.guess.places import Purpose, place_of
from lenient_core.semantics.conversions import boxed
from lenient_core.semantics.lookup import find_callable, find_type, find_variable
from lenient_core.semantics.members import Method, find_field, find_methods, function_of
from lenient_core.semantics.subtyping import NUMBERS
from lenient_core.semantics.types import (
    CHAR,
    VOID,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    is_string,
    upper_bound,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_LITERALS = {
    "true": "true",
    "false": "false",
    "null": "null",
    "none": "null",
    "nil": "null",
    "nullptr": "null",
}
# What other languages have as plain functions.
_FUNCTIONS = {
    "print": "System.out.print",
    "println": "System.out.println",
    "printf": "System.out.printf",
    "puts": "System.out.println",
    "exit": "System.exit",
    "str": "String.valueOf",
}
_FOREIGN_PRINTS = {"console.log": "println", "Console.WriteLine": "println", "Console.Write": "print"}
_SIZES = ("length", "size", "len", "count")
# Other languages' and other classes' words for what the JDK's methods do.
_SYNONYMS = (
    ("add", "append", "push", "insert", "put"),
    ("get", "charAt", "at", "elementAt"),
    ("set", "put"),
    ("contains", "containsKey", "includes", "has"),
    ("toUpperCase", "upper"),
    ("toLowerCase", "lower"),
    ("indexOf", "find", "index"),
    ("substring", "substr", "slice"),
    ("keySet", "keys"),
    ("next", "nextString", "nextWord"),
)
# Their static methods take what other languages put before the dot.
_HELPERS = ("java.lang.String", "java.lang.Math", "java.util.Arrays", "java.util.Collections")
_TAKES_TEXT = (Purpose.ARGUMENT, Purpose.INITIALIZER, Purpose.ASSIGNED, Purpose.RETURNED, Purpose.OPERAND)
Uses = Sequence[ast.Name]


def plain_name_habits(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """For a name with nothing before it."""
    name, scope = uses[0].value, subject.scope(uses[0])
    wholes = [ast.expression_of(use) for use in uses]
    calls = [one for one in wholes if isinstance(one, ast.MethodInvocation)]
    if calls:
        yield from _call_habits(subject, uses, calls)
        return
    if literal := _LITERALS.get(name.lower()):
        yield Suggestion(f"Change `{name}` to `{literal}`", [edits.replace(use, literal) for use in uses])
    if name in ("out", "err", "in"):
        yield Suggestion(f"Write `System.{name}`", [edits.before(use, "System.") for use in uses])
    if name == "self":
        yield Suggestion("Change `self` to `this`", [edits.replace(use, "this") for use in uses])
    yield from _foreign_prints(uses)
    if all(isinstance(use.parent, ast.SwitchCase) for use in uses) and not (name.isupper() and name[1:]):
        # A label is a constant, so a word that does not look like one is the text itself.
        for quote in "'\""[len(name) > 1 :]:
            changes = [edit for use in uses for edit in edits.wrap(use, quote, quote)]
            yield Suggestion(f"Write `{quote}{name}{quote}`", changes)
    if any(not one.parameters for one in find_callable(name, scope).methods):
        yield _called(uses, name)


def _call_habits(subject: Subject, uses: Uses, calls: list[ast.MethodInvocation]) -> Iterator[Suggestion]:
    name, scope = uses[0].value, subject.scope(uses[0])
    if method := _FUNCTIONS.get(name):
        yield Suggestion(f"Write `{method}`", [edits.replace(use, method) for use in uses])
    if find_methods(subject.model.table.type("java.lang.Math"), name):
        yield Suggestion(f"Write `Math.{name}`", [edits.before(use, "Math.") for use in uses])
    if name[0].isupper():
        news = [edits.before(call, "new ") for call in calls]
        yield from as_constructor(subject, calls)
        if find_type(name, scope).type:
            yield Suggestion("Insert `new`", news)
        for other in [] if find_type(name, scope).type else namesakes(subject, name)[:1]:
            yield Suggestion(f"Insert `new`, and import `{other}`", news, [Import(other)])
    if name in _SIZES and all(len(call.arguments) == 1 for call in calls):
        sizes = [_size_of(subject.type_of(call.arguments[0])) for call in calls]
        if all(sizes):
            written = [f"{call.arguments[0].source}.{size}" for call, size in zip(calls, sizes, strict=True)]
            yield Suggestion(f"Write `{written[0]}`", list(map(edits.replace, calls, written)))
    yield from _on_first_argument(subject, calls)
    if variable := find_variable(name, scope).field:
        if variable.type in NUMBERS and all(len(call.arguments) == 1 for call in calls):
            yield Suggestion("Insert `*`", [edits.after(use, " * ") for use in uses])
        if isinstance(variable.type, ArrayType):
            yield from _indexed(calls, lambda call: call.name)
        function = function_of(variable.type)
        getters = [function.symbol.name] if function else ["get", "charAt"]
        for getter in (one for one in getters if find_methods(variable.type, one)):
            yield Suggestion(f"Write `{name}.{getter}`", [edits.after(use, f".{getter}") for use in uses])


def _on_first_argument(subject: Subject, calls: Sequence[ast.MethodInvocation]) -> Iterator[Suggestion]:
    """`text.trim()` for `trim(text)`. Only a string's, since a helper for any other may be yet to come."""
    name, changes = calls[0].name.value, []
    for call in calls:
        first, *rest = call.arguments or [call]
        methods = find_methods(subject.type_of(first), name) if is_string(subject.type_of(first)) else []
        if not isinstance(first, ast.Name) or not any(
            one.symbol.takes(len(rest)) and not one.symbol.is_static for one in methods
        ):
            return
        changes.append(Edit(call.start, rest[0].start if rest else first.end, f"{first.value}.{name}("))
    yield Suggestion(f"Write `{calls[0].arguments[0].source}.{name}`", changes)


def call_without_parentheses(subject: Subject, uses: Uses) -> Suggestion | None:
    """`println total;` parses as the declaration of a variable, which is there already."""
    changes = []
    for use in uses:
        statement = use.enclosing(ast.VariableDeclarationStatement)
        if statement is None or use.end > statement.type.end or statement.modifier_tokens:
            return None
        called, values, scope = statement.type.source, statement.declarators, subject.scope(statement)
        is_own = bool(find_callable(called, scope).methods)
        if not (is_own or called in _FUNCTIONS or called in _FUNCTIONS.values()) or not all(
            one.source == one.name.value and find_variable(one.source, scope).field for one in values
        ):
            return None
        called = called if is_own else _FUNCTIONS.get(called, called)
        changes += [Edit(statement.start, values[0].start, f"{called}("), edits.after(values[-1], ")")]
    return Suggestion(f"Write `{changes[0].text}…)`", changes)


def as_constructor(subject: Subject, calls: Sequence[ast.MethodInvocation]) -> Iterator[Suggestion]:
    """For calls of a constructor that lack `new`, where that constructor is declared with `void`."""
    found = find_type(calls[0].name.value, subject.scope(calls[0])).type
    methods = found.symbol.methods(calls[0].name.value) if isinstance(found, ClassType) else ()
    nodes = [one.declaration.node for one in methods if one.declaration and one.result is VOID]
    voids = [one.result for one in nodes if isinstance(one, ast.MethodDeclaration) and one.result]
    if voids and subject.is_here(voids[0]) and not any(call.receiver for call in calls):
        changes = [edits.remove(subject.text, one) for one in voids]
        changes += [edits.before(call, "new ") for call in calls]
        yield Suggestion("Remove `void` from the constructor, and insert `new`", changes)


def _foreign_prints(uses: Uses) -> Iterator[Suggestion]:
    calls = [use.parent for use in uses if isinstance(use.parent, ast.MethodInvocation)]
    methods = [_FOREIGN_PRINTS.get(f"{uses[0].value}.{call.name.value}") for call in calls]
    if len(calls) == len(uses) and all(methods):
        changes = [
            Edit(call.start, call.name.end, f"System.out.{method}")
            for call, method in zip(calls, methods, strict=True)
        ]
        yield Suggestion(f"Write `System.out.{methods[0]}`", changes)


def member_habits(subject: Subject, uses: Uses, receiver: Type) -> Iterator[Suggestion]:
    """For a name after a dot."""
    name, wholes = uses[0].value, [ast.expression_of(use) for use in uses]
    calls = [one for one in wholes if isinstance(one, ast.MethodInvocation)]
    if any(isinstance(one, ast.MethodReference) for one in wholes):
        return
    if isinstance(receiver, ArrayType) and (
        find_methods(receiver.element, name) or find_field(receiver.element, name)
    ):
        arrays = [one for one in map(ast.receiver_of, wholes) if one]
        for index in loop_counters(uses[0]):
            changes = [edits.after(one, f"[{index}]") for one in arrays]
            yield Suggestion(f"Add `[{index}]`", changes, way="element")
    if name.lower() in _SIZES and not any(call.arguments for call in calls) and (size := _size_of(receiver)):
        yield Suggestion(
            f"Write `{size}`", [Edit(use.start, one.end, size) for use, one in zip(uses, wholes, strict=True)]
        )
    if not calls:
        if any(not one.parameters for one in find_methods(receiver, name)):
            yield _called(uses, name)
        yield from _assignments_as_calls(wholes, find_methods(receiver, name))
        return
    if find_field(receiver, name) and not any(call.arguments for call in calls):
        yield Suggestion("Remove `()`", [Edit(call.name.end, call.end, "") for call in calls])
    if find_methods(field.type, name) if (field := find_field(receiver, "out")) else False:
        yield Suggestion(f"Write `out.{name}`", [edits.before(use, "out.") for use in uses])
    if isinstance(upper_bound(receiver), ArrayType) and name in ("get", "charAt"):
        yield from _indexed(calls, ast.receiver_of)
    if isinstance(receiver, Primitive) and name == "equals":
        yield from _compared(calls)
    if isinstance(receiver, ClassType) and receiver.symbol.library:
        for other in dict.fromkeys(one for words in _SYNONYMS if name in words for one in words):
            if find_methods(receiver, other):
                yield Suggestion(f"Change `{name}` to `{other}`", [edits.replace(use, other) for use in uses])
    if name == "nextChar" and find_methods(receiver, "next"):
        changes = [Edit(call.name.start, call.end, "next().charAt(0)") for call in calls]
        yield Suggestion("Write `next().charAt(0)`", changes)
    yield from _helper_calls(subject, calls, receiver)


def _assignments_as_calls(targets: Sequence[ast.Ast], methods: Sequence[Method]) -> Iterator[Suggestion]:
    """`dog.setAge(3)` for `dog.setAge = 3`."""
    changes = []
    for target in targets:
        value = place_of(target).assigned_value
        if value is None or not any(one.symbol.takes(1) for one in methods):
            return
        changes += [Edit(target.end, value.start, "("), edits.after(value, ")")]
    yield Suggestion(f"Pass the value to `{methods[0].symbol.name}`", changes, is_lossless=True)


def _size_of(type_: Type) -> str:
    if isinstance(upper_bound(type_), ArrayType):
        return "length"
    sizes = (
        name for name in ("size", "length") if any(not one.parameters for one in find_methods(type_, name))
    )
    return next((f"{name}()" for name in sizes), "")


def _called(uses: Uses, name: str) -> Suggestion:
    return Suggestion(f"Write `{name}()`", [edits.after(use, "()") for use in uses])


def _indexed(
    calls: list[ast.MethodInvocation], array_of: Callable[[ast.MethodInvocation], ast.Ast | None]
) -> Iterator[Suggestion]:
    changes = []
    for call in calls:
        array = array_of(call)
        if array is None or len(call.arguments) != 1:
            return
        index = call.arguments[0]
        changes += [Edit(array.end, index.start, "["), Edit(index.end, call.end, "]")]
    yield Suggestion("Index it with `[…]`", changes)


def _compared(calls: list[ast.MethodInvocation]) -> Iterator[Suggestion]:
    changes = []
    for call in calls:
        if call.receiver is None or len(call.arguments) != 1:
            return
        left, right, parent = call.receiver.source, call.arguments[0], call.parent
        value = (
            f"({right.source})"
            if isinstance(right, ast.Operation | ast.ConditionalExpression)
            else right.source
        )
        if isinstance(parent, ast.UnaryExpression) and parent.operator == "!":
            changes.append(edits.replace(parent, f"{left} != {value}"))
        else:
            is_bound = isinstance(parent, ast.InfixExpression) and parent.operator not in ("&&", "||")
            changes.append(edits.replace(call, f"({left} == {value})" if is_bound else f"{left} == {value}"))
    yield Suggestion("Compare with `==`", changes)


def _helper_calls(
    subject: Subject, calls: list[ast.MethodInvocation], receiver: Type
) -> Iterator[Suggestion]:
    """`Character.isDigit(c)` for `c.isDigit()`, and `Collections.sort(list)` for `list.sort()`."""
    table, name = subject.model.table, calls[0].name.value
    own = [boxed(receiver, table)] if isinstance(receiver, Primitive) else []
    for helper in (*own, *map(table.type, _HELPERS)):
        count = len(calls[0].arguments) + 1
        if not any(one.symbol.is_static and one.symbol.takes(count) for one in find_methods(helper, name)):
            continue
        spelled, imports = subject.spell(helper, calls[0])
        changes = []
        for call in calls:
            if call.receiver and (opener := call.symbol("(")):
                changes.append(edits.before(call, f"{spelled}.{name}("))
                changes.append(Edit(call.receiver.end, opener.end, ", " if call.arguments else ""))
        yield Suggestion(f"Write `{spelled}.{name}(…)`", changes, imports)


def quoted(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """A word that stands where text may be wanted, at each of its uses."""
    places, word, slot = [place_of(use) for use in uses], uses[0].value, slot_of(subject.model, uses[0])
    if any(one.purpose not in _TAKES_TEXT for one in places):
        return
    is_letter = len(word) == 1 and CHAR in (slot.expected, slot.like)
    if places[0].purpose is Purpose.OPERAND and not is_letter and not is_string(slot.like):
        return
    called, quote = places[0].name.value if places[0].name else "", "'" if is_letter else '"'
    evidence = {
        f"as {places[0].purpose.name.lower()}": True,
        "compared": called.startswith("equals") or places[0].operator in ("==", "!="),
        "printed": called.startswith("print"),
        "letter": is_letter,
        "capital": word.istitle(),
        "several words": word[1:] != word[1:].lower(),
        "several uses": len(uses) > 1,
    }
    changes = [edit for use in uses for edit in edits.wrap(use, quote, quote)]
    yield Suggestion(f"Write the text `{quote}{word}{quote}`", changes, way="quote", evidence=evidence)
