"""Type arguments that a class does not take."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.imports import Import
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import WrongTypeArguments
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def _has_wrong_count(problem: WrongTypeArguments) -> bool:
    """A primitive argument is told by its lint."""
    arguments = problem.node.arguments if isinstance(problem.node, ast.ParameterizedType) else []
    return not any(isinstance(one, ast.PrimitiveType) for one in arguments)


def _takes_none(problem: WrongTypeArguments) -> bool:
    return not problem.symbol.type_parameters


# A class that takes none is most likely the wrong class, and so is wrong at all its uses.
@check(
    WrongTypeArguments,
    when=_has_wrong_count,
    same=lambda problem: problem.symbol if _takes_none(problem) else problem,
)
def wrong_count(subject: Subject, problem: WrongTypeArguments) -> Finding:
    symbol = problem.symbol
    names = [one.name for one in symbol.type_parameters]
    if names:
        count = "one type argument" if len(names) == 1 else f"{len(names)} type arguments"
        message = f"`{symbol.short_name}` takes {count}, as in `{symbol.short_name}<{', '.join(names)}>`"
    else:
        message = f"`{symbol.short_name if symbol.declaration else symbol.name}` takes no type arguments"
    return Finding(Code.WRONG_TYPE_ARGUMENTS, message, _suggestions(subject, problem))


def _suggestions(subject: Subject, problem: WrongTypeArguments) -> Iterator[Suggestion]:
    node, symbol = problem.node, problem.symbol
    assert isinstance(node, ast.ParameterizedType)
    written, count = node.arguments, len(symbol.type_parameters)
    yield from _namesakes(subject, problem)
    if not count:
        nodes = [one.node for one in subject.group(problem)]
        yield Suggestion(
            "Remove the type arguments", [Edit(one.first_part.end, one.end, "") for one in nodes]
        )
    elif len(written) > count:
        yield Suggestion(
            "Remove the extra type arguments", [Edit(written[count - 1].end, written[-1].end, "")]
        )
    else:
        rest = ", Object" * (count - len(written))
        yield Suggestion(
            "Add `Object` as a type argument", [edits.after(written[-1], rest)], last_resort=True
        )


def _namesakes(subject: Subject, problem: WrongTypeArguments) -> Iterator[Suggestion]:
    """Another class of the name, such as `java.util.List` for `java.awt.List`."""
    symbol = problem.symbol
    other = subject.model.table.get(f"java.util.{symbol.simple_name}")
    if other is None or other is symbol:
        return
    title = f"Import `{other.name}` instead"
    for one in subject.root.imports:
        if one.name and one.name.dotted == symbol.name:
            yield Suggestion(title, [edits.replace(one.name, other.name)])
    yield Suggestion(title, imports=[Import(other.name)])
