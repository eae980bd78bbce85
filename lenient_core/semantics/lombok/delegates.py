"""`@Delegate`: the public methods of a field's or a method's type become the class's own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from lenient_core.semantics.lombok.marked import MarkedClass
from lenient_core.semantics.members import Method, find_methods, member_names
from lenient_core.semantics.subtyping import as_super, classes_of, is_complete
from lenient_core.semantics.types import ClassType, MethodSymbol, Origin, Type, erasure
from lenient_core.syntax import ast


def _delegations(owner: MarkedClass) -> Iterator[tuple[list[Type], list[Type]]]:
    """For each annotation, the types whose methods it takes, and those whose methods it leaves out."""
    read = owner.written.written_type
    for node, marks in owner.member_marks.items():
        written = node.result if isinstance(node, ast.MethodDeclaration) else getattr(node, "type", None)
        if (options := marks.get("Delegate")) and written:
            whole = read(written)
            taken = [_as_seen_from(whole, read(one)) for one in options.classes("types")]
            yield taken or [whole], [read(one) for one in options.classes("excludes")]


def _as_seen_from(whole: Type, named: Type) -> Type:
    is_raw = isinstance(named, ClassType) and named.is_raw
    return (is_raw and isinstance(named, ClassType) and as_super(whole, named.symbol)) or named


def _can_be_read(type_: Type) -> bool:
    """Lombok refuses a type that delegates in its turn, and following it might never end."""
    classes = [one.symbol for one in classes_of(type_) if isinstance(one, ClassType)]
    declared = (one.declaration.node for symbol in classes for one in symbol.ancestors if one.declaration)
    members = (member for node in declared if isinstance(node, ast.Body) for member in node.members)
    marks = (one for member in members if isinstance(member, ast.Annotated) for one in member.annotations)
    return is_complete(type_) and all(one.simple_name != "Delegate" for one in marks)


def has_unseen_delegate(owner: MarkedClass) -> bool:
    # This is asked while the class's ancestors are being read, so nothing that it finds is final.
    owner.table.reading_supertypes += 1
    try:
        types = [one for taken, left_out in _delegations(owner) for one in (*taken, *left_out)]
        return not all(_can_be_read(one) for one in types)
    finally:
        owner.table.reading_supertypes -= 1


def delegated_methods(owner: MarkedClass) -> Iterator[MethodSymbol]:
    for taken, left_out in _delegations(owner):
        shapes = [_shape(one) for type_ in (owner.table.object, *left_out) for one in _methods(type_)]
        for method in (one for type_ in taken for one in _methods(type_)):
            if _shape(method) not in shapes and not _is_written(method, owner):
                shapes.append(_shape(method))
                declaration = method.symbol.declaration
                yield replace(
                    method.symbol,
                    owner=owner.symbol,
                    parameters=method.parameters,
                    result=method.result,
                    throws=method.throws,
                    type_parameters=method.type_parameters,
                    declaration=None,
                    is_abstract=False,
                    is_final=False,
                    origin=Origin(declaration, str) if declaration else method.symbol.origin,
                )


def _methods(type_: Type) -> list[Method]:
    names = member_names(type_) if _can_be_read(type_) else []
    found = (one for name in names for one in find_methods(type_, name))
    return [one for one in found if one.symbol.access == "public" and not one.symbol.is_static]


def _is_written(method: Method, owner: MarkedClass) -> bool:
    nodes = owner.written.declarations.get(method.symbol.name, ())
    written = (owner.written.signature(one)[0] for one in nodes if isinstance(one, ast.MethodDeclaration))
    return any([*map(erasure, one.parameters)] == method.erased_parameters() for one in written)


def _shape(method: Method) -> tuple[str, list[Type]]:
    return method.symbol.name, method.erased_parameters()
