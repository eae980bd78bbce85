"""A class as one line of JSON, as the index stores it. What is empty at the end of a row is left out."""

import json
from collections.abc import Iterable
from typing import Any

from lenient_core.classpath.signatures import ClassInfo, MemberInfo, Signature, Visibility, parse_type

_PUBLIC, _EXACT, _FINAL_CLASS, _INNER, _REPEATABLE = 1, 2, 4, 8, 16
_STATIC, _ABSTRACT, _VARARGS, _FINAL, _ENUM_CONSTANT, _REMOVED = 1, 2, 4, 8, 16, 32
# A member's access is a number in two bits of its flags.
_ACCESS: tuple[Visibility, ...] = ("public", "protected", "package", "private")
_ACCESS_SHIFT = 6
_REQUIRED = 256
TypeParameters = tuple[tuple[str, Signature], ...]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def encode(info: ClassInfo) -> str:
    flags = _flags({_PUBLIC: info.public, _EXACT: info.exact, _FINAL_CLASS: info.final, _INNER: info.inner})
    flags |= _REPEATABLE if info.repeatable else 0
    members = [_row(member) for overloads in info.members.values() for member in overloads]
    row = [info.library, flags, info.kind, _pairs(info.variables), _texts(info.supers), members]
    return compact(row + _trimmed([info.permits, info.components, info.targets]))


def _row(member: MemberInfo) -> list[object]:
    flags = _ACCESS.index(member.access) << _ACCESS_SHIFT | _flags(
        {
            _STATIC: member.static,
            _ABSTRACT: member.abstract,
            _VARARGS: member.varargs,
            _FINAL: member.final,
            _ENUM_CONSTANT: member.enum_constant,
            _REMOVED: member.removed,
            _REQUIRED: member.required,
        }
    )
    if member.params is None:
        constant = [] if member.constant is None else [member.constant]
        return [member.name, str(member.type), None, flags, *constant]
    optional = [flags, member.param_names, _pairs(member.variables), _texts(member.throws)]
    return [member.name, str(member.type), _texts(member.params), *_trimmed(optional)]


def _flags(bits: dict[int, bool]) -> int:
    return sum(bit for bit, is_set in bits.items() if is_set)


def _texts(types: Iterable[Signature]) -> list[str]:
    return list(map(str, types))


def _pairs(variables: TypeParameters) -> list[tuple[str, str]]:
    return [(name, str(bound)) for name, bound in variables]


def _trimmed(row: list[object]) -> list[object]:
    while row and not row[-1]:
        row.pop()
    return row


def decode(name: str, text: str) -> ClassInfo:
    library, flags, kind, pairs, supers, members, *rest = json.loads(text)
    permits, components, targets = (*rest, (), (), ())[:3]
    info = ClassInfo(
        name,
        kind,
        _variables(pairs),
        tuple(map(parse_type, supers)),
        library=library,
        public=bool(flags & _PUBLIC),
        exact=bool(flags & _EXACT),
        final=bool(flags & _FINAL_CLASS),
        inner=bool(flags & _INNER),
        permits=tuple(permits),
        components=tuple(components),
        targets=tuple(targets),
        repeatable=bool(flags & _REPEATABLE),
    )
    for row in members:
        info.add(_member(*row))
    return info


def _member(name: str, type_: str, params: list[str] | None, flags: int = 0, *rest: Any) -> MemberInfo:
    constant = rest[0] if rest and params is None else None
    names, pairs, throws = (*rest, (), (), ())[:3] if params is not None else ((), (), ())
    return MemberInfo(
        name,
        parse_type(type_),
        None if params is None else tuple(map(parse_type, params)),
        bool(flags & _STATIC),
        bool(flags & _ABSTRACT),
        bool(flags & _VARARGS),
        _variables(pairs) if pairs else (),
        tuple(names),
        _ACCESS[flags >> _ACCESS_SHIFT & 3],
        bool(flags & _FINAL),
        tuple(map(parse_type, throws)) if throws else (),
        constant,
        bool(flags & _ENUM_CONSTANT),
        bool(flags & _REMOVED),
        bool(flags & _REQUIRED),
    )


def _variables(pairs: Iterable[tuple[str, str]]) -> TypeParameters:
    return tuple([(name, parse_type(bound)) for name, bound in pairs])
