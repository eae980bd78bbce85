"""Harmless values to start a variable with, where a snippet uses one that it does not declare."""

from collections.abc import Callable

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import default_value
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, erasure

_USUAL_CLASS = {
    "java.lang.Iterable": "java.util.ArrayList",
    "java.util.Collection": "java.util.ArrayList",
    "java.util.List": "java.util.ArrayList",
    "java.util.Set": "java.util.HashSet",
    "java.util.Map": "java.util.HashMap",
    "java.util.Queue": "java.util.ArrayDeque",
    "java.util.Deque": "java.util.ArrayDeque",
}
# How the JDK's classes that are not made by a plain `new` give a value that costs nothing.
_FACTORIES = ("empty", "now", "getDefault", "getInstance")
_EXPRESSIONS = {
    "java.lang.String": '""',
    "java.lang.CharSequence": '""',
    "java.lang.Long": "0L",
    "java.lang.Float": "0f",
    "java.lang.Double": "0.0",
    "java.util.Scanner": "new {}(System.in)",
    "java.io.BufferedReader": "new {}(new java.io.InputStreamReader(System.in))",
    "java.io.InputStream": "{}.nullInputStream()",
    "java.io.OutputStream": "{}.nullOutputStream()",
    "java.math.BigDecimal": "{}.ZERO",
    "java.math.BigInteger": "{}.ZERO",
    "java.time.Duration": "{}.ZERO",
}
_PLAIN_PACKAGES = ("java.lang", "java.util", "java.text", "javax.swing")


def empty_value(
    type_: signatures.Signature, scope: Scope, speller: Speller, is_stub: Callable[[ClassSymbol], bool]
) -> str:
    """Zero, an empty object, or else `null`."""

    def spell(name: str) -> str:
        return speller.spell_signature(signatures.Signature(name), scope)

    if type_.dims:
        is_creatable = signatures.Signature(type_.name).is_primitive or scope.file.table.get(type_.name)
        return f"new {spell(type_.name)}[0]{'[]' * (type_.dims - 1)}" if is_creatable else "null"
    if type_.name in _EXPRESSIONS:
        return _EXPRESSIONS[type_.name].format(spell(type_.name))
    if type_.unboxed().is_primitive:
        return default_value(type_.unboxed())
    symbol = scope.file.table.get(_USUAL_CLASS.get(type_.name, type_.name))
    if (
        symbol is None
        and type_.name[0].isupper()
        and "." not in type_.name
        and not _is_variable(type_, scope)
    ):
        # A class that is yet to get its stub.
        return f"new {type_.name}()"
    if symbol is None or not (is_stub(symbol) or is_jdk(symbol)):
        # The author's own classes may do anything when they are made, and so may a library's.
        return "null"
    is_plain = is_stub(symbol) or symbol.package.startswith(_PLAIN_PACKAGES)
    constructors = symbol.methods(CONSTRUCTOR) if symbol.kind == "class" and not symbol.is_abstract else ()
    if is_plain and any(_takes_nothing(one) for one in constructors):
        return f"new {spell(symbol.name)}{'<>' if type_.args else ''}()"
    for method in (one for name in _FACTORIES if is_jdk(symbol) for one in symbol.methods(name)):
        gives_one = erasure(method.result) == erasure(symbol.type)
        if method.is_static and gives_one and _takes_nothing(method):
            return f"{spell(symbol.name)}.{method.name}()"
    return "null"


def is_jdk(symbol: ClassSymbol) -> bool:
    return symbol.library.startswith("jdk/")


def _takes_nothing(method: MethodSymbol) -> bool:
    is_visible = method.access == "public" or not is_jdk(method.owner)
    return is_visible and not method.parameters and not method.throws


def _is_variable(type_: signatures.Signature, scope: Scope) -> bool:
    return len(type_.name) < 3 or find_type(type_.name, scope).type is not None


def constant_value(type_: signatures.Signature, name: str, number: int) -> str | None:
    """One that differs from those of other `number`s, as `case` labels must."""
    if type_ == signatures.STRING:
        return f'"{name}"'
    return str(number) if type_.is_primitive and type_ != signatures.BOOLEAN else None
