"""Shows a diagnostic in a terminal: its source lines with carets, then its fix as the repaired lines."""

from typing import NamedTuple

from lenient_core import Diagnostic, Edit, Fix, apply_edits
from lenient_core.text.lines import Lines
from lenient_server.cli.console import paint
from lenient_server.visible import visible

# Of a longer line, this many characters around the mark are shown.
_MAX_LINE = 140
_MAX_FIX_ROWS = 12


class _Underline(NamedTuple):
    start: int
    end: int
    sign: str
    style: str
    label: str = ""


class _Row(NamedTuple):
    number: int | None
    margin: str
    text: str


_BLANK = _Row(None, "|", "")
_GAP = _Row(None, "...", "")


def render(path: str, lines: Lines, diagnostic: Diagnostic) -> str:
    marks = [_Underline(diagnostic.start, diagnostic.end, "^", diagnostic.severity)]
    marks += [
        _Underline(place.start, place.end, "-", "margin", place.message) for place in diagnostic.related
    ]
    source = _marked(lines, marks)
    fix = _repaired(lines, diagnostic.fixes[0]) if diagnostic.fixes else []
    width = max(len(str((row.number or 0) + 1)) for row in source + fix)

    def table(rows: list[_Row]) -> list[str]:
        return [_format(row, width) for row in (_BLANK, *rows)]

    line, column = lines.position(diagnostic.start)
    out = [
        paint(f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.severity)
        + paint(f": {visible(diagnostic.message)}", "strong"),
        f"{' ' * width}{paint('-->', 'margin')} {visible(path)}:{line + 1}:{column + 1}",
        *table(source),
    ]
    if diagnostic.fixes:
        best, *others = diagnostic.fixes
        out.append(f"{paint('help', 'hint')}: {visible(best.title)}{'' if best.safe else ' (a guess)'}")
        out += table(fix)
        if not best.safe:
            out += [
                f"{' ' * width} {paint('=', 'margin')} or: {visible(other.title)}" for other in others[:2]
            ]
    return "\n".join(out) + "\n\n"


def _format(row: _Row, width: int) -> str:
    if row is _GAP:
        return paint(row.margin, "margin")
    number = "" if row.number is None else str(row.number + 1)
    style = {"+": "added", "-": "removed"}.get(row.margin, "margin")
    return f"{paint(number.rjust(width), 'margin')} {paint(row.margin, style)} {row.text}".rstrip()


def _shown(text: str) -> str:
    return visible(text.replace("\t", "    "))


def _cells(shown: str) -> int:
    if shown.isascii():
        return len(shown)
    from wcwidth import wcswidth

    return int(wcswidth(shown))


def _clip(text: str, focus: int) -> tuple[str, int]:
    """The part of a long line around `focus`, and how far to the left that moves its columns."""
    if len(text) <= _MAX_LINE:
        return text, 0
    start = max(min(focus - _MAX_LINE // 2, len(text) - _MAX_LINE), 0)
    lead, tail = "..." * (start > 0), "..." * (start + _MAX_LINE < len(text))
    return lead + text[start : start + _MAX_LINE] + tail, start - len(lead)


def _underlined(number: int, content: str, marks: list[_Underline]) -> list[_Row]:
    """A line and a row for each mark, given in columns. It is shown again for a mark that is out of view."""
    rows: list[_Row] = []
    text, shift = "", 0
    for mark in marks:
        if not rows or not 0 <= mark.start - shift <= len(text):
            text, shift = _clip(content, mark.start)
            rows.append(_Row(number, "|", _shown(text)))
        before, inside = text[: mark.start - shift], text[mark.start - shift : mark.end - shift]
        underline = f"{mark.sign * max(_cells(_shown(inside)), 1)} {visible(mark.label)}".rstrip()
        rows.append(_Row(None, "|", " " * _cells(_shown(before)) + paint(underline, mark.style)))
    return rows


def _marked(lines: Lines, marks: list[_Underline]) -> list[_Row]:
    by_line: dict[int, list[_Underline]] = {}
    for mark in marks:
        line, column = lines.position(mark.start)
        by_line.setdefault(line, []).append(mark._replace(start=column, end=column + mark.end - mark.start))
    rows: list[_Row] = []
    for line in sorted(by_line):
        if rows and line - 1 not in by_line:
            rows.append(_GAP)
        rows += _underlined(line, lines.content(line), by_line[line])
    return rows


def _repaired(lines: Lines, fix: Fix) -> list[_Row]:
    groups: list[list[Edit]] = []
    for edit in sorted(fix.edits, key=lambda edit: (edit.start, edit.end)):
        if groups and lines.line_at(edit.start) <= lines.line_at(groups[-1][-1].end):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    rows: list[_Row] = []
    for group in groups:
        rows += [_GAP] * bool(rows) + _changed_lines(lines, group)
    return rows if len(rows) <= _MAX_FIX_ROWS else [*rows[:_MAX_FIX_ROWS], _GAP]


def _changed_lines(lines: Lines, edits: list[Edit]) -> list[_Row]:
    """One insertion within a line is underlined. Anything else is shown as lines removed and added."""
    first, column = lines.position(edits[0].start)
    last, base = lines.line_at(edits[-1].end), lines.starts[first]
    old = [lines.content(line) for line in range(first, last + 1)]
    region = lines.text[base : lines.starts[last] + len(old[-1])]
    repaired = Lines(apply_edits(region, [Edit(e.start - base, e.end - base, e.text) for e in edits]))
    new = [repaired.content(line) for line in range(len(repaired.starts))]
    if len(edits) == len(new) == 1 and edits[0].start == edits[0].end:
        return _underlined(first, new[0], [_Underline(column, column + len(edits[0].text), "+", "added")])
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    while old and new and old[0] == new[0]:
        del old[0], new[0]
        first += 1
    # A new line alone says little, so the line that it follows comes with it.
    context = [lines.content(first - 1)] if first and not old else []
    return [
        _Row(number, margin, _shown(_clip(text, column)[0]))
        for margin, texts, start in (("|", context, first - 1), ("-", old, first), ("+", new, first))
        for number, text in enumerate(texts, start)
    ]
