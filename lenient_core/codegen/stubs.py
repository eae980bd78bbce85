"""Writes a method that overrides another."""

from lenient_core.codegen.speller import Speller
from lenient_core.semantics.members import Method
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import BOOLEAN, VOID, Primitive, Type, is_object, substitute


def default_value(type_: Type) -> str:
    return "false" if type_ is BOOLEAN else "0" if isinstance(type_, Primitive) else "null"


def parameter_names(method: Method) -> list[str]:
    """The declared ones, where they are known."""
    names = method.symbol.parameter_names
    return (
        list(names)
        if len(names) == len(method.parameters)
        else [f"arg{at}" for at in range(len(method.parameters))]
    )


def parameter_list(method: Method, scope: Scope, speller: Speller) -> list[str]:
    """Each with its type, such as `String a`."""
    types = [speller.spell(one, scope) or "Object" for one in method.parameters]
    if method.symbol.is_varargs and types[-1].endswith("[]"):
        types[-1] = types[-1].removesuffix("[]") + "..."
    return [f"{type_} {name}" for type_, name in zip(types, parameter_names(method), strict=True)]


def override_header(method: Method, scope: Scope, speller: Speller) -> str:
    """Such as `public int compare(String a, String b)`."""

    def spelled(type_: Type) -> str:
        return speller.spell(type_, scope) or "Object"

    parameters = ", ".join(parameter_list(method, scope, speller))
    variables = [
        one.name
        if is_object(one.bound)
        else f"{one.name} extends {spelled(substitute(one.bound, method.bindings))}"
        for one in method.type_parameters
    ]
    parts = [
        "" if method.symbol.access == "package" else method.symbol.access,
        f"<{', '.join(variables)}>" if variables else "",
        f"{spelled(method.result)} {method.symbol.name}({parameters})",
        f"throws {', '.join(map(spelled, method.throws))}" if method.throws else "",
    ]
    return " ".join(filter(None, parts))


def override_statement(method: Method) -> str:
    """What its body begins as: a call of the inherited method where there is one. It may be empty."""
    if method.symbol.is_abstract or method.symbol.owner.is_interface:
        return "" if method.result is VOID else f"return {default_value(method.result)};"
    call = f"super.{method.symbol.name}({', '.join(parameter_names(method))});"
    return call if method.result is VOID else f"return {call}"
