"""`List<int>`."""

from collections.abc import Iterator

from lenient_core.checks.lints.syntactic.source import RepairedText, change, indices_of, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k

_AFTER_ARGUMENT = (">", ",", k.JOINED_GREATER)


def _suspects(kinds: list[str], _texts: list[str]) -> list[int]:
    if "<" not in kinds:
        return []
    return [at for at in indices_of(k.PRIMITIVES, kinds[:-1]) if kinds[at + 1] in _AFTER_ARGUMENT]


def primitive_type_arguments(source: RepairedText) -> Iterator[Diagnostic]:
    for token in map(source.token, source.suspects(_suspects)):
        is_annotated = token and isinstance(token.parent, ast.PrimitiveType)
        argument = token.parent if token and is_annotated else token
        if token and argument and isinstance(argument.parent, ast.ParameterizedType):
            box = k.BOXES[token.value]
            message = f"only a class can stand between `<` and `>`; for `{token.value}` that is `{box}`"
            yield warning(Code.PRIMITIVE_TYPE_ARGUMENT, message, token, change(token, box, has_no_rival=True))
