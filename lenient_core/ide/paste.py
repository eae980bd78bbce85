"""Fits pasted code into a document: repaired, with its imports where the document keeps them."""

from collections.abc import Callable
from typing import NamedTuple

from lenient_core.api import Analysis, analyze
from lenient_core.syntax.kinds import END
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import Edit, apply_edits
from lenient_core.types.header import Header, Import, read_header
from lenient_core.types.inference import Inference, Options, infer
from lenient_core.types.parts import parts_of
from lenient_core.types.placement import line_start, rest_of_line
from lenient_core.types.problems import add_imports

_MARK = "lenient$paste"
# A fix that is less sure than this is left for the user to choose.
_LIKELY = 0.5


class Paste(NamedTuple):
    """`text` replaces the selection.

    The `edits` refer to the document before the paste, and lie outside it.
    """

    text: str
    edits: list[Edit]


def paste(
    document: str, start: int, end: int, pasted: str, read: Callable[[str], Analysis], options: Options
) -> Paste | None:
    """None where a plain paste is all there is to do. `read` analyses a text as the document."""
    before, after = document[:start], document[end:]
    if not pasted.strip() or not _is_code(before, after):
        return None
    is_empty = lex(before + after).kinds == [END]
    text, own = (pasted, []) if is_empty else _without_imports(pasted, options)
    text = _repaired(before, text, after, read)
    inference = infer(read(before + text + after), options)
    stop = start + len(text)
    wanted = [import_ for import_ in own if not _is_covered(import_, inference.header)]
    wanted += [
        import_
        for import_ in _needed_within(inference, start, stop)
        if not _explains(own, import_, inference)
    ]
    inside, outside = [], []
    for edit in add_imports(inference, wanted):
        if start <= edit.start <= stop:
            inside.append(Edit(edit.start - start, edit.start - start, edit.text))
        else:
            at = edit.start if edit.start < start else edit.start - stop + end
            outside.append(Edit(at, at, edit.text))
    text = apply_edits(text, inside)
    return Paste(text, outside) if outside or text != pasted else None


def _is_code(before: str, after: str) -> bool:
    """False inside a comment or a literal."""
    return _MARK in lex(f"{before} {_MARK} {after}").texts


def _repaired(before: str, pasted: str, after: str, read: Callable[[str], Analysis]) -> str:
    """The pasted text after the likely fixes that lie within it.

    A piece of a statement is judged in its place.
    """
    start, stop = len(before), len(before) + len(pasted)
    edits = []
    for found in read(before + pasted + after).diagnostics:
        for fix in found.fixes[:1] if found.severity == "error" else ():
            is_within = all(start <= edit.start <= edit.end <= stop for edit in fix.edits)
            if is_within and fix.confidence >= _LIKELY:
                edits += [Edit(edit.start - start, edit.end - start, edit.text) for edit in fix.edits]
    return apply_edits(pasted, edits)


def _without_imports(text: str, options: Options) -> tuple[str, list[Import]]:
    if "import" not in text:
        return text, []
    header = read_header(parts_of(analyze(text, mode="snippet", models=options.models).tree))
    cuts: list[Edit] = []
    for _, part in header.imports:
        start, end = line_start(text, part.start), part.end
        if text[start : part.start].strip():
            start = part.start
        elif not text[end : (rest := rest_of_line(text, end))].strip():
            # The blank lines after it go too.
            end = (
                line_start(text, len(text) - len(text[rest:].lstrip())) if text[rest:].strip() else len(text)
            )
            end = max(end, part.end)
        cuts.append(Edit(max(start, cuts[-1].end if cuts else 0), end, ""))
    return apply_edits(text, cuts), [import_ for import_, _ in header.imports]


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
        info = inference.classpath.get(import_.container) if import_.static else None
        if import_.simple == guessed.simple or (
            import_.simple == "*"
            and (
                inference.classpath.get(f"{import_.container}.{guessed.simple}")
                or (info and inference.classpath.members(info.type, guessed.simple))
            )
        ):
            return True
    return False
