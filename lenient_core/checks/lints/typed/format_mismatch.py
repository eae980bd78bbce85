"""`printf("%d", price)`, and other formats that do not match their arguments."""

import re
from collections.abc import Iterator, Sequence

from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.display import display
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import (
    NULL,
    UNKNOWN,
    ArrayType,
    ClassType,
    MethodSymbol,
    Primitive,
    Type,
    is_known,
)
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words
from lenient_core.text.edits import Edit

_METHODS = words("printf format formatted")
_CLASSES = words(
    "java.io.Console java.io.PrintStream java.io.PrintWriter java.lang.String java.util.Formatter"
)
_SPECIFIER = re.compile(
    r"%(?P<index>\d+\$)?(?P<flags>[-#+ 0,(<]*)(?P<width>\d*)(?P<precision>\.\d+)?"
    r"(?P<conversion>[tT][a-zA-Z]|[a-zA-Z%]|)"
)
_INTEGERS = words("byte short int long java.math.BigInteger")
_DECIMALS = words("float double java.math.BigDecimal")
_CHARACTERS = words("char byte short int")
# What each conversion takes. Those that are not listed take anything.
_TAKES = {
    **dict.fromkeys("doxX", ("a whole number", _INTEGERS)),
    **dict.fromkeys("feEgGaA", ("a decimal number", _DECIMALS)),
    **dict.fromkeys("cC", ("a character", _CHARACTERS)),
}
_CONVERSIONS = {*_TAKES, *"sSbBhHn%"}
# A value of any other type may be of a subclass that fits.
_JUDGED = _INTEGERS | _DECIMALS | words("char boolean java.lang.String java.lang.StringBuilder")
_FROM_C = re.compile(r"%[-\d.]*(?:(?P<long>l+)[dfi]|[iu])")
Specifier = re.Match[str]


def format_mismatch(_subject: Subject, facts: Facts, node: ast.MethodInvocation) -> Finding | None:
    method = facts.symbol(node.name) if node.name.value in _METHODS else None
    if not isinstance(method, MethodSymbol) or method.owner.name not in _CLASSES or not method.is_varargs:
        return None
    fixed = len(method.parameters) - 1
    values, format_ = node.arguments[fixed:], node.arguments[fixed - 1] if fixed else node.receiver
    constant = constant_in(format_, facts) if format_ else None
    if not format_ or not constant:
        return _joined_value(format_, facts) if format_ and not values else None
    types = [facts.types.get(one, UNKNOWN) for one in values]
    if not isinstance(constant.value, str) or (len(types) == 1 and _may_hold_all_values(types[0])):
        return None
    specifiers = list(_SPECIFIER.finditer(constant.value))
    for specifier in specifiers:
        if specifier["conversion"] not in _CONVERSIONS and len(specifier["conversion"]) < 2:
            return _unknown_conversion(format_, specifier)
    taken = list(_positions(specifiers))
    for specifier, at in taken:
        if 0 <= at < len(values) and (finding := _wrong_type(format_, specifier, values[at], types[at])):
            return finding
    needed = max((at + 1 for _, at in taken), default=0)
    if needed > len(values):
        message = f"this format needs {_values(needed)}, but is given {len(values) or 'none'}"
        return Finding(Code.FORMAT_MISMATCH, message, (), format_)
    # A format that numbers its values may be meant to pick among them.
    if needed < len(values) and not any(one["index"] for one in specifiers):
        message = f"the format has places for {_values(needed)}, so this one is left out"
        return Finding(
            Code.FORMAT_MISMATCH, message, _for_braces(format_, len(values) - needed), values[needed]
        )
    return None


def _values(count: int) -> str:
    return "1 value" if count == 1 else f"{count or 'no'} values"


def _may_hold_all_values(type_: Type) -> bool:
    is_of_objects = isinstance(type_, ArrayType) and not isinstance(type_.element, Primitive)
    return is_of_objects or type_ is NULL or not is_known(type_)


def _positions(specifiers: Sequence[Specifier]) -> Iterator[tuple[Specifier, int]]:
    """Those that take a value, each with that value's position."""
    ordinary, at = 0, -1
    for specifier in specifiers:
        if specifier["conversion"] in ("n", "%"):
            continue
        if "<" not in specifier["flags"]:
            at = int(specifier["index"][:9].rstrip("$")) - 1 if specifier["index"] else ordinary
            ordinary += 0 if specifier["index"] else 1
        yield specifier, at


def _wrong_type(format_: ast.Ast, specifier: Specifier, value: ast.Ast, type_: Type) -> Finding | None:
    plain, conversion = unboxed(type_), specifier["conversion"]
    name = (
        plain.name
        if isinstance(plain, Primitive)
        else plain.symbol.name
        if isinstance(plain, ClassType)
        else ""
    )
    if conversion not in _TAKES or name not in _JUDGED:
        return None
    wanted, fitting = _TAKES[conversion]
    if name not in fitting:
        message = f"`{specifier[0]}` is for {wanted}, but this value's type is `{display(type_)}`"
    elif specifier["precision"] and fitting is not _DECIMALS:
        message = f"`{specifier[0]}` asks for decimals, which {wanted} does not have"
    else:
        return None
    fixes = _changed(format_, specifier.start(), specifier[0], _specifier_for(name, specifier))
    return Finding(Code.FORMAT_MISMATCH, message, fixes, value)


def _specifier_for(type_name: str, written: Specifier) -> str:
    """It keeps as much of the written one as the type allows."""
    if type_name in _DECIMALS:
        return f"{written[0][:-1]}f"
    head = written[0][:-1].partition(".")[0]
    if type_name in _INTEGERS:
        return f"{head}d"
    flags = "".join(flag for flag in written["flags"] if flag in "-<")
    return f"%{written['index'] or ''}{flags}{written['width']}{'c' if type_name == 'char' else 's'}"


def _unknown_conversion(format_: ast.Ast, specifier: Specifier) -> Finding:
    start = specifier.start()
    if found := _FROM_C.match(specifier.string, start):
        written = found[0]
        meant = written.rstrip("ldfiu") + ("f" if written.endswith("f") else "d")
        message = f"Java has no `{written}`; write `{meant}`"
    else:
        written, meant = "%", "%%"
        message = "a `%` in this format starts no known place for a value; a percent sign is written `%%`"
    return Finding(Code.FORMAT_MISMATCH, message, _changed(format_, start, written, meant), format_)


def _changed(format_: ast.Ast, start: int, written: str, meant: str) -> Iterator[Suggestion]:
    """`start` counts the format's characters, of which an escape is one."""
    if isinstance(format_, ast.Literal) and "\\u" not in format_.source:
        characters = list(re.finditer(r"\\[0-3]?[0-7]{1,2}|\\?.", format_.source))
        at = characters[start + 1].start()
        if format_.source.startswith(written, at):
            edit = Edit(format_.start + at, format_.start + at + len(written), meant)
            yield Suggestion(f"Change `{written}` to `{meant}`", [edit])


def _for_braces(format_: ast.Ast, missing: int) -> Iterator[Suggestion]:
    """Loggers and other languages write `{}`."""
    braces = list(re.finditer(r"\{\}", format_.source)) if isinstance(format_, ast.Literal) else []
    if len(braces) == missing:
        changes = [Edit(format_.start + one.start(), format_.start + one.end(), "%s") for one in braces]
        yield Suggestion("Change `{}` to `%s`", changes)


def _joined_value(format_: ast.Ast, facts: Facts) -> Finding | None:
    """`printf("%d" + n)`."""
    if not isinstance(format_, ast.InfixExpression) or len(format_.operands) != 2:
        return None
    text, value = format_.operands
    constant = constant_in(text, facts)
    specifiers = (
        list(_SPECIFIER.finditer(constant.value)) if constant and isinstance(constant.value, str) else []
    )
    taken = list(_positions(specifiers))
    if len(taken) != 1 or not taken[0][0]["conversion"]:
        return None
    message = f"`{taken[0][0][0]}` gets no value; values follow the format after a `,`, not a `+`"
    comma = Suggestion("Change `+` to `,`", [Edit(text.end, value.start, ", ")])
    return Finding(Code.FORMAT_MISMATCH, message, [comma], format_.operator_tokens[0])
