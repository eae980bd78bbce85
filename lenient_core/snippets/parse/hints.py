"""Words what a snippet's reading took for granted. None of it is a mistake."""

from collections.abc import Iterator
from itertools import groupby

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair import layout
from lenient_core.repair.splice import ADDED
from lenient_core.snippets.parse.lenient import LenientParse
from lenient_core.snippets.parse.tolerances import UNKNOWN, Tolerance
from lenient_core.syntax.kinds import ELLIPSES
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

MESSAGES = {
    Code.ELLIPSIS: "code is left out here",
    Code.PLACEHOLDER: "this stands for code that is yours to write",
    Code.NO_SEMICOLON: "in a file, this would need a `;` at its end",
    Code.SIGNATURE: "this method has no body",
    Code.OPEN_START: "the snippet starts in the middle of a statement",
    Code.OPEN_END: "the snippet stops before this code is closed",
    Code.STRAY_CLOSER: "this closes something that the snippet does not open",
    Code.PROSE: "this is read as a remark or as output, not as code",
    Code.DEBRIS: "this came along when the code was copied, and is passed over",
}
# A hint's fix is what a file would need, which is not always what the author left out.
_CONFIDENCE = 0.8


def hint(code: Code, start: int, end: int, title: str = "", *edits: Edit) -> Diagnostic:
    fixes = (Fix(title, edits, _CONFIDENCE),) if edits else ()
    return Diagnostic(code, "hint", MESSAGES[code], start, end, fixes)


def hints(written: Tokens, repaired: Tokens, lenient: LenientParse) -> Iterator[Diagnostic]:
    """`lenient` is the lenient parse of `repaired`, which is `written` with its real mistakes repaired."""
    places = {id_: place for place, id_ in enumerate(written.ids)}
    dropped = {index for tolerance in lenient.tolerances for index in range(tolerance.start, tolerance.stop)}

    def place(index: int) -> int:
        return next(places[id_] for id_ in repaired.ids[index:] if id_ != ADDED)

    for index, kind in enumerate(repaired.kinds):
        if kind in ELLIPSES and (index in dropped or next(lenient.enclosing(index), ("",))[0] == "Hole"):
            yield hint(Code.ELLIPSIS, written.start(place(index)), written.ends[place(index)])
    for (code, start, stop), group in groupby(lenient.tolerances, lambda tolerance: tolerance[:3]):
        if code != Code.ELLIPSIS:
            yield _tolerance_hint(
                written, Tolerance(code, place(start), place(stop), " ".join(one.text for one in group))
            )


def _tolerance_hint(written: Tokens, tolerance: Tolerance) -> Diagnostic:
    code, start, stop, text = tolerance
    if stop > start:
        span = written.start(start), written.ends[stop - 1]
        return hint(code, *span, "Remove it", Edit(*span, ""))
    shown = start if code == Code.OPEN_START else max(0, start - 1)
    span = written.start(shown), written.ends[shown]
    if code in (Code.OPEN_START, Code.SIGNATURE) or UNKNOWN in text:
        return hint(code, *span)
    closing = text.replace(" )", ")").replace(" ;", ";")
    if not closing.startswith("}"):
        return hint(code, *span, f"Insert `{closing}`", Edit(span[1], span[1], closing))
    line_end, end = layout.line_end(written), span[1] + len(written.gaps[start].rstrip())
    lines = "".join(line_end + line for line in closing.replace(" }", "\n}").split("\n"))
    return hint(code, *span, f"Insert `{closing}`", Edit(end, end, lines))
