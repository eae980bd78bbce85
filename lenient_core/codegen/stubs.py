"""Writes what the author has yet to: methods, and values that stand in for real ones.

A stand-in never passes for a result. It throws when it runs, and its message begins with `TODO`.
"""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from lenient_core.classpath.signatures import OBJECT, Signature
from lenient_core.codegen.speller import Speller
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import VOID, Type, is_object, substitute
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS

_DEFAULTS = {"boolean": "false", "char": "'\\0'"}


def default_value(type_: Type | Signature) -> str:
    """The value that a field of this type starts with. It is no stand-in, since it runs without complaint."""
    signature = _signature(type_)
    return _DEFAULTS.get(signature.name, "0") if signature.is_primitive else "null"


def stand_in_statement(what: str) -> str:
    """`what` is the code that is missing, such as a method's name."""
    return f"throw new UnsupportedOperationException({_message(what)});"


def stand_in_value(type_: Type | Signature, scope: Scope, speller: Speller, what: str = "this value") -> str:
    """An expression of the type that throws. It needs no helper method, so it may stand anywhere."""
    objects = speller.spell_signature(Signature("java.util.Objects"), scope)
    spelled = speller.spell_signature(_signature(type_).bound().boxed(), scope)
    return f"{objects}.<{spelled}>requireNonNull(null, {_message(what)})"


def stand_in_condition() -> str:
    """A condition is certain to be unboxed, which throws. So it needs no call, and no import."""
    return "(Boolean) null /* TODO */"


def is_stand_in_value(call: ast.MethodInvocation) -> bool:
    is_marked = len(call.arguments) == 2 and call.arguments[1].value.startswith('"TODO: ')
    return call.name.value == "requireNonNull" and bool(call.type_arguments) and is_marked


def _message(what: str) -> str:
    return json.dumps(f"TODO: {what} is not written yet", ensure_ascii=False)


def _signature(type_: Type | Signature) -> Signature:
    return type_ if isinstance(type_, Signature) else signature_of(type_) or OBJECT


def fresh_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name}{number}" for number in range(2, len(taken) + 3))
    return next(one for one in (name, *numbered) if one not in taken)


class MethodHeader(NamedTuple):
    """A parameter is its type and its name, which may be empty. A constructor has no `result`.

    A type parameter is its name and its bound.
    """

    name: str
    parameters: Sequence[tuple[Signature, str]]
    result: Signature | None
    modifiers: Sequence[str] = ()
    type_parameters: Sequence[tuple[str, Signature]] = ()
    throws: Sequence[Signature] = ()
    is_varargs: bool = False

    def spell(self, scope: Scope, speller: Speller) -> str:
        """Such as `public int compare(String a, String b)`."""
        variables = [
            name if bound == OBJECT else f"{name} extends {speller.spell_signature(bound, scope)}"
            for name, bound in self.type_parameters
        ]
        thrown = [speller.spell_signature(one, scope) for one in self.throws]
        parts = [
            *self.modifiers,
            f"<{', '.join(variables)}>" if variables else "",
            speller.spell_signature(self.result, scope) if self.result else "",
            f"{self.name}({', '.join(self.spell_parameters(scope, speller))})",
            f"throws {', '.join(thrown)}" if thrown else "",
        ]
        return " ".join(filter(None, parts))

    def spell_parameters(self, scope: Scope, speller: Speller) -> list[str]:
        """Each with its type, such as `String a`. One that has no name gets one after its type."""
        types: dict[str, str] = {}
        for type_, name in self.parameters:
            label = type_.label.rstrip("[]")
            name = name or ("value" if label[0].islower() else label[0].lower() + label[1:])
            types[fresh_name(name, {*types, *KEYWORDS})] = speller.spell_signature(type_, scope)
        listed = [f"{type_} {name}" for name, type_ in types.items()]
        if self.is_varargs:
            listed[-1] = "... ".join(listed[-1].rsplit("[] ", 1))
        return listed


def method_stub(header: MethodHeader, scope: Scope, speller: Speller) -> str:
    """A method that throws, with a tab for its indentation."""
    return f"{header.spell(scope, speller)} {{\n\t{stand_in_statement(header.name)}\n}}"


def parameter_names(method: Method) -> list[str]:
    """The declared ones, where they are known."""
    names, count = method.symbol.parameter_names, len(method.parameters)
    return list(names) if len(names) == count else [f"arg{at}" for at in range(count)]


def header_of(method: Method) -> MethodHeader:
    """That of a method which overrides this one."""
    symbol = method.symbol
    return MethodHeader(
        symbol.name,
        list(zip(map(_signature, method.parameters), parameter_names(method), strict=True)),
        _signature(method.result),
        [] if symbol.access == "package" else [symbol.access],
        [
            (one.name, OBJECT if is_object(one.bound) else _signature(substitute(one.bound, method.bindings)))
            for one in method.type_parameters
        ],
        list(map(_signature, method.throws)),
        symbol.is_varargs,
    )


def parameter_list(method: Method, scope: Scope, speller: Speller) -> list[str]:
    return header_of(method).spell_parameters(scope, speller)


def override_statement(method: Method) -> str:
    """What its body begins as: a call of the inherited method where there is one, and else a stand-in."""
    if method.symbol.is_abstract or method.symbol.owner.is_interface:
        return stand_in_statement(method.symbol.name)
    call = f"super.{method.symbol.name}({', '.join(parameter_names(method))});"
    return call if method.result is VOID else f"return {call}"
