"""The header that a method or a constructor would need, to suit a call of it."""

from lenient_core.classpath.signatures import OBJECT, VOID, Signature
from lenient_core.codegen.stubs import MethodHeader
from lenient_core.guess.places import Purpose, place_of, wanted_types
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import UNKNOWN, Type, TypeVariable, components, erasure
from lenient_core.syntax import ast


def header_for(call: ast.Call, name: str, facts: Facts) -> MethodHeader:
    """The caller's type variables mean nothing in another method, so a type that has one is erased."""
    parameters = [(_declarable(facts.types.get(one, UNKNOWN)), _name_of(one)) for one in call.arguments]
    if not isinstance(call, ast.MethodInvocation):
        return MethodHeader(name, parameters, None)
    if place_of(call).purpose is Purpose.STATEMENT:
        return MethodHeader(name, parameters, VOID)
    expected = _declarable(facts.expected.get(call, UNKNOWN))
    guessed = [one for one in wanted_types(facts, call) if "." in one.name or one.unboxed().is_primitive]
    return MethodHeader(name, parameters, guessed[0] if guessed and expected == OBJECT else expected)


def _declarable(type_: Type) -> Signature:
    type_ = without_captures(type_)
    has_variable = any(isinstance(one, TypeVariable) for one in components(type_))
    return signature_of(erasure(type_) if has_variable else type_) or OBJECT


def _name_of(argument: ast.Ast) -> str:
    """That of a variable, but not of a constant."""
    is_variable = isinstance(argument, ast.Name | ast.QualifiedName | ast.FieldAccess)
    name = ast.last_name(argument) if is_variable else None
    return name.value if name and name.value[0].islower() else ""
