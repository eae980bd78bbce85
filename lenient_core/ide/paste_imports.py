"""The imports that a paste brings: its own, and those that its names lack."""

from lenient_core.checks.names.imports import add_imports
from lenient_core.codegen.imports import Header, Import
from lenient_core.guess.inference import Inference
from lenient_core.semantics.members import member_names
from lenient_core.text.edits import Edit


def import_edits(inference: Inference, spans: list[tuple[int, int]], own: list[Import]) -> list[Edit]:
    """`inference` is of the document after the paste, whose code is at `spans`."""
    wanted = [import_ for import_ in own if not _is_covered(import_, inference.header)]
    wanted += [
        import_
        for start, stop in spans
        for import_ in _needed_within(inference, start, stop)
        if not _explains(own, import_, inference)
    ]
    return add_imports(inference, wanted)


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
        owner = inference.classpath.symbol(import_.container) if import_.static else None
        if import_.simple == guessed.simple or (
            import_.simple == "*"
            and (
                inference.classpath.get(f"{import_.container}.{guessed.simple}")
                or (owner and guessed.simple in member_names(owner.type))
            )
        ):
            return True
    return False
