"""Harmless values to start a variable with, and to return from a stub."""

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.ide.scaffold.draft import Draft, is_jdk
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import MethodSymbol, erasure
from lenient_core.snippets.wrap.rendering import default_value

_USUAL_CLASS = {
    "java.lang.Iterable": "java.util.ArrayList",
    "java.util.Collection": "java.util.ArrayList",
    "java.util.List": "java.util.ArrayList",
    "java.util.Set": "java.util.HashSet",
    "java.util.Map": "java.util.HashMap",
    "java.util.Queue": "java.util.ArrayDeque",
    "java.util.Deque": "java.util.ArrayDeque",
}
_LITERALS = {
    "java.lang.String": '""',
    "java.lang.CharSequence": '""',
    "java.lang.Integer": "0",
    "java.lang.Long": "0L",
    "java.lang.Double": "0.0",
    "java.lang.Boolean": "false",
}
# How the JDK's classes that are not made by a plain `new` give a value that costs nothing.
_FACTORIES = ("empty", "now", "getDefault", "getInstance")
_EXPRESSIONS = {
    "java.util.Scanner": "new {}(System.in)",
    "java.io.BufferedReader": "new {}(new java.io.InputStreamReader(System.in))",
    "java.io.InputStream": "{}.nullInputStream()",
    "java.io.OutputStream": "{}.nullOutputStream()",
    "java.math.BigDecimal": "{}.ZERO",
    "java.math.BigInteger": "{}.ZERO",
    "java.time.Duration": "{}.ZERO",
}
_PLAIN_PACKAGES = ("java.lang", "java.util", "java.text", "javax.swing")


def empty_value(draft: Draft, type_: signatures.Signature, scope: Scope) -> str:
    """Zero, an empty object, or else `null`."""

    def spell(name: str) -> str:
        return draft.spell(signatures.Signature(name), scope)

    if type_.dims:
        is_creatable = signatures.Signature(type_.name).is_primitive or draft.table.get(type_.name)
        return f"new {spell(type_.name)}[0]{'[]' * (type_.dims - 1)}" if is_creatable else "null"
    if type_.name in _LITERALS:
        return _LITERALS[type_.name]
    if type_.name in _EXPRESSIONS:
        return _EXPRESSIONS[type_.name].format(spell(type_.name))
    symbol = draft.table.get(_USUAL_CLASS.get(type_.name, type_.name))
    if (
        symbol is None
        and type_.name[0].isupper()
        and "." not in type_.name
        and not _is_variable(type_, scope)
    ):
        # The next round makes a stub of it.
        return f"new {type_.name}()"
    if symbol is None or not (draft.is_stub(symbol) or is_jdk(symbol)):
        # The author's own classes may do anything when they are made, and so may a library's.
        return default_value(type_.name)
    is_plain = draft.is_stub(symbol) or symbol.package.startswith(_PLAIN_PACKAGES)
    constructors = symbol.methods(CONSTRUCTOR) if symbol.kind == "class" and not symbol.is_abstract else ()
    if is_plain and any(_takes_nothing(draft, one) for one in constructors):
        return f"new {spell(symbol.name)}{'<>' if type_.args else ''}()"
    for method in (one for name in _FACTORIES if is_jdk(symbol) for one in symbol.methods(name)):
        gives_one = erasure(method.result) == erasure(symbol.type)
        if method.is_static and gives_one and _takes_nothing(draft, method):
            return f"{spell(symbol.name)}.{method.name}()"
    return "null"


def _takes_nothing(draft: Draft, method: MethodSymbol) -> bool:
    is_visible = method.access == "public" or draft.is_stub(method.owner)
    return is_visible and not method.parameters and not method.throws


def _is_variable(type_: signatures.Signature, scope: Scope) -> bool:
    return len(type_.name) < 3 or find_type(type_.name, scope).type is not None


def constant_value(type_: signatures.Signature, name: str, number: int) -> str | None:
    """One that differs from those of other `number`s, as `case` labels must."""
    if type_ == signatures.STRING:
        return f'"{name}"'
    return str(number) if type_.is_primitive and type_ != signatures.BOOLEAN else None
