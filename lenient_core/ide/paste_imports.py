"""The imports that a paste brings: its own, and those that its names lack."""

from lenient_core.checks.names.imports import add_imports
from lenient_core.codegen.imports import Header, Import
from lenient_core.guess.inference import Inference
from lenient_core.semantics.members import member_names
from lenient_core.semantics.types import ClassSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def import_edits(inference: Inference, spans: list[tuple[int, int]], own: list[Import]) -> list[Edit]:
    """`inference` is of the document after the paste, whose code is at `spans`.

    An import that clashes with the document is left out, and the pasted code names its class in full.
    """
    clashing = [import_ for import_ in own if _clashes(import_, inference, spans)]
    wanted = [one for one in own if one not in clashing and not _is_covered(one, inference.header)]
    wanted += [
        import_
        for start, stop in spans
        for import_ in _needed_within(inference, start, stop)
        if not _explains(own, import_, inference)
    ]
    qualifiers = [
        Edit(name.start, name.start, f"{import_.container}.")
        for import_ in clashing
        for name in _uses(import_, inference)
        if _is_within(name, spans)
    ]
    return [*add_imports(inference, wanted), *qualifiers]


def _clashes(import_: Import, inference: Inference, spans: list[tuple[int, int]]) -> bool:
    """Whether the document already means something else by the name, which the import would break or hide."""
    if import_.simple == "*" or inference.header.has(import_):
        return False
    if any(
        (one.simple, one.static) == (import_.simple, import_.static) for one, _ in inference.header.imports
    ):
        return True
    for name in _uses(import_, inference):
        symbol = None if _is_within(name, spans) else inference.reference(name).symbol
        is_guessed = import_.simple in inference.classes
        if isinstance(symbol, ClassSymbol) and symbol.name != import_.name and not is_guessed:
            return True
    return False


def _uses(import_: Import, inference: Inference) -> list[ast.Name]:
    """The places where the imported name stands with nothing before it."""
    return [
        name
        for name in inference.tokens
        if name.value == import_.simple
        and (import_.static or inference.reference(name).role == "type")
        and ast.receiver_of(ast.expression_of(name)) is None
        and not (import_.static and getattr(inference.reference(name).symbol, "declaration", None))
    ]


def _is_within(name: ast.Name, spans: list[tuple[int, int]]) -> bool:
    return any(start <= name.start < stop for start, stop in spans)


def _is_covered(import_: Import, header: Header) -> bool:
    return import_.container in (header.static_wildcards if import_.static else header.wildcards)


def _needed_within(inference: Inference, start: int, stop: int) -> list[Import]:
    return [
        import_
        for import_ in inference.imports()
        if (unknown := inference.missing(import_.simple))
        and any(start <= t.start < stop for t in unknown.tokens)
    ]


def _explains(own: list[Import], guessed: Import, inference: Inference) -> bool:
    """Whether the pasted text's own imports already say what this name is."""
    for import_ in own:
        owner = inference.classpath.get(import_.container) if import_.static else None
        if import_.simple == guessed.simple or (
            import_.simple == "*"
            and (
                inference.classpath.get(f"{import_.container}.{guessed.simple}")
                or (owner and guessed.simple in member_names(owner.type))
            )
        ):
            return True
    return False
