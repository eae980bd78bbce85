"""The API that a library's source files declare."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lenient_core.classpath import signatures
from lenient_core.classpath.files import Files
from lenient_core.classpath.index import Index
from lenient_core.classpath.project import project_of
from lenient_core.classpath.signatures import CONSTRUCTOR, OBJECT, ClassInfo, MemberInfo
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.table import ClassTable
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Type, TypeVariable, VariableSymbol

_EXPORTED = ("public", "protected")


def declared_classes(
    texts: Mapping[str, str], wanted: Iterable[str], index: Index
) -> Iterator[tuple[str, ClassInfo]]:
    """The classes of each `wanted` file, with its name. `texts` has all files, by their classes' names."""
    with tempfile.TemporaryDirectory() as root:
        paths = {name: Path(root, name.replace(".", "/") + ".java") for name in texts}
        for name, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(texts[name].encode())
        table = ClassTable(index, (), project_of(Path(root, "package-info.java"), "", Files()), exact=False)
        for name in wanted:
            file = table.file(paths[name])
            symbols: list[ClassSymbol] = list(file.classes.values()) if file else []
            for symbol in symbols:
                symbols += filter(None, map(symbol.member_class, symbol.member_class_names()))
                yield name, _class(symbol)


def _class(symbol: ClassSymbol) -> ClassInfo:
    info = ClassInfo(
        symbol.name,
        "abstract" if symbol.kind == "class" and symbol.is_abstract else symbol.kind,
        _variables(symbol.type_parameters),
        tuple(parent for parent in _types(symbol.supertypes) if parent != OBJECT),
        public=symbol.access in _EXPORTED,
        final=symbol.is_final,
        inner=symbol.is_inner,
        components=tuple(component.name for component in symbol.components),
    )
    for name in symbol.member_names():
        field = symbol.field(name)
        for member in (*([_field(field)] if field else []), *map(_method, symbol.methods(name))):
            if member.access in _EXPORTED and not (symbol.kind == "enum" and member.name == CONSTRUCTOR):
                info.add(member)
    return info


def _field(field: VariableSymbol) -> MemberInfo:
    return MemberInfo(
        field.name,
        _type(field.type),
        static=field.is_static,
        access=field.access,
        final=field.is_final,
        enum_constant=field.kind == "enum constant",
    )


def _method(method: MethodSymbol) -> MemberInfo:
    return MemberInfo(
        method.name,
        signatures.Signature(method.owner.name) if method.is_constructor else _type(method.result),
        _types(method.parameters),
        static=method.is_static,
        abstract=method.is_abstract,
        varargs=method.is_varargs,
        variables=_variables(method.type_parameters),
        param_names=method.parameter_names if len(method.parameter_names) == len(method.parameters) else (),
        access=method.access,
        final=method.is_final,
        throws=_types(method.throws),
    )


def _type(type_: Type) -> signatures.Signature:
    return signature_of(type_) or OBJECT


def _types(types: Iterable[Type]) -> tuple[signatures.Signature, ...]:
    return tuple(map(_type, types))


def _variables(variables: Iterable[TypeVariable]) -> tuple[tuple[str, signatures.Signature], ...]:
    return tuple((variable.name, _type(variable.bound)) for variable in variables)
