"""Fits a stub's types and modifiers to the class that gets it."""

from collections.abc import Iterable, Sequence

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import OBJECT
from lenient_core.codegen.stubs import MethodHeader, method_stub
from lenient_core.ide.scaffold.draft import UNDECLARED_NOTE, Draft
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import as_super
from lenient_core.semantics.types import Type, TypeVariable


def stub_in(
    draft: Draft,
    owner: SourceClass,
    name: str,
    parameters: Sequence[tuple[signatures.Signature, str]],
    result: signatures.Signature | None,
    used_in: Scope,
    *,
    is_static: bool = False,
    access: str = "",
    throws: Sequence[signatures.Signature] = (),
) -> str:
    """A parameter is its type and its name, which may be empty. A constructor has no `result`."""
    scope = owner.scope
    types = [*(type_ for type_, _ in parameters), *filter(None, [result])]
    variables = _foreign_variables(types, None if is_static else owner, used_in)
    words = [] if owner.is_interface or not access else [access]
    if is_static or owner.is_interface:
        words.append("static" if is_static else "default")
    header = MethodHeader(name, parameters, result, words, [(one, OBJECT) for one in variables], throws)
    if result:
        return method_stub(header, scope, draft.speller)
    # A constructor gives no result that could mislead, and the first call on the object throws.
    note = "" if draft.is_stub(owner) else f"\n{UNDECLARED_NOTE}\n"
    return f"{header.spell(scope, draft.speller)} {{{note}}}"


def _foreign_variables(
    types: Iterable[signatures.Signature], owner: SourceClass | None, used_in: Scope
) -> list[str]:
    """The type variables among the types that mean something where they are used, but not in `owner`."""
    names = dict.fromkeys(name for type_ in types for name in type_.names())
    return [
        name
        for name in names
        if isinstance(find_type(name, used_in).type, TypeVariable)
        and not (owner and isinstance(find_type(name, owner.scope).type, TypeVariable))
    ]


def erase_variables(
    type_: signatures.Signature, owner: SourceClass | None, used_in: Scope, *, is_static: bool = False
) -> signatures.Signature:
    variables = _foreign_variables([type_], None if is_static else owner, used_in)
    if type_.name in variables:
        return OBJECT.array(type_.dims)
    return type_._replace(args=()) if variables else type_


def generalized(
    type_: signatures.Signature, owner: SourceClass, receiver: Type | None
) -> signatures.Signature:
    """The type as a member of a generic class has it: `String` is `T` on a `Box<String>`."""
    seen = as_super(receiver, owner) if receiver else None
    arguments = zip(map(signature_of, seen.arguments), owner.type_parameters, strict=False) if seen else ()
    variables = {argument: signatures.Signature(variable.name) for argument, variable in arguments}

    def replaced(one: signatures.Signature) -> signatures.Signature:
        return variables.get(one) or one._replace(args=tuple(map(replaced, one.args)))

    return replaced(type_)
