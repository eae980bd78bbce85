"""Words what a snippet's reading took for granted. None of it is a mistake."""

from collections.abc import Iterator
from itertools import groupby

from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair import layout
from lenient_core.repair.splice import ADDED
from lenient_core.snippets.completion import Completed
from lenient_core.snippets.liberties import UNKNOWN, Liberty
from lenient_core.syntax.kinds import ELLIPSES
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

MESSAGES = {
    "ellipsis": "code is left out here",
    "placeholder": "this stands for code that is yours to write",
    "no-semicolon": "in a file, this would need a `;` at its end",
    "signature": "this method has no body",
    "open-start": "the snippet starts in the middle of a statement",
    "open-end": "the snippet stops before this code is closed",
    "stray-closer": "this closes something that the snippet does not open",
    "prose": "this is read as a remark or as output, not as code",
    "debris": "this came along when the code was copied, and is passed over",
}
# A hint's fix is what a file would need, which is not always what the author left out.
_CONFIDENCE = 0.8


def hint(code: str, start: int, end: int, title: str = "", *edits: Edit) -> Diagnostic:
    fixes = (Fix(title, edits, _CONFIDENCE),) if edits else ()
    return Diagnostic(code, "hint", MESSAGES[code], start, end, fixes)


def hints(written: Tokens, repaired: Tokens, completed: Completed) -> Iterator[Diagnostic]:
    """`completed` is the lenient parse of `repaired`, which is `written` with its real mistakes mended."""
    places = {id_: place for place, id_ in enumerate(written.ids)}
    dropped = {index for liberty in completed.liberties for index in range(liberty.start, liberty.stop)}

    def place(index: int) -> int:
        return next(places[id_] for id_ in repaired.ids[index:] if id_ != ADDED)

    for index, kind in enumerate(repaired.kinds):
        if kind in ELLIPSES and (index in dropped or next(completed.enclosing(index), ("",))[0] == "Hole"):
            yield hint("ellipsis", written.start(place(index)), written.ends[place(index)])
    for (code, start, stop), group in groupby(completed.liberties, lambda liberty: liberty[:3]):
        if code != "ellipsis":
            yield _liberty_hint(
                written, Liberty(code, place(start), place(stop), " ".join(one.text for one in group))
            )


def _liberty_hint(written: Tokens, liberty: Liberty) -> Diagnostic:
    code, start, stop, text = liberty
    if stop > start:
        span = written.start(start), written.ends[stop - 1]
        return hint(code, *span, "Remove it", Edit(*span, ""))
    shown = start if code == "open-start" else max(0, start - 1)
    span = written.start(shown), written.ends[shown]
    if code in ("open-start", "signature") or UNKNOWN in text:
        return hint(code, *span)
    closing = text.replace(" )", ")").replace(" ;", ";")
    if not closing.startswith("}"):
        return hint(code, *span, f"Insert `{closing}`", Edit(span[1], span[1], closing))
    line_end, end = layout.line_end(written), span[1] + len(written.gaps[start].rstrip())
    lines = "".join(line_end + line for line in closing.replace(" }", "\n}").split("\n"))
    return hint(code, *span, f"Insert `{closing}`", Edit(end, end, lines))
