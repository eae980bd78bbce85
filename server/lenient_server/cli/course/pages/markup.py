"""What both pages are made of. All of a student's text reaches a page through `text`."""

import base64
import hashlib
import html
import re
from collections.abc import Sequence
from importlib.resources import files

from lenient_core import Edit
from lenient_core.diagnostics.explanations import explanations
from lenient_core.text.lines import Lines
from lenient_server.cli.course.drafts import NAME_MISMATCH, TEST_MISMATCH
from lenient_server.cli.course.results import STATES
from lenient_server.visible import visible

_OWN_KINDS = {
    NAME_MISMATCH: (
        "A name is not the one that the assignment asks for",
        "Tests find a class or a method only by its exact name and package. Capital letters count.",
    ),
    TEST_MISMATCH: (
        "The code does not fit the assignment's tests",
        "The tests need each class and method that the assignment names, with its parameters and result.",
    ),
}
_MOST_LINES, _MOST_CHARACTERS = 6, 300


def text(raw: str) -> str:
    return html.escape(visible(raw, keep="\t\n"))


def prose(raw: str) -> str:
    """A message, with its `code` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(raw))


def sentence(raw: str) -> str:
    return prose(raw[:1].upper() + raw[1:] + "." * (not raw.endswith((".", "?"))))


def kind_of(code: str) -> tuple[str, str]:
    """The title and the explanation of a kind of mistake, as markup."""
    known = explanations().get(code)
    title, more = (known.summary, known.text) if known else _OWN_KINDS[code]
    return prose(title), prose(more)


def state_badge(state: str) -> str:
    return f'<span class="badge {state}">{STATES[state]}</span>'


def marked_line(lines: Lines, number: int, spans: Sequence[tuple[int, int]]) -> str:
    """Marks the parts of the spans that are on this line. An empty span marks a gap."""
    first, content = lines.starts[number], lines.content(number)
    pieces, at = [], 0
    for start, end in sorted(spans):
        if lines.line_at(start) == number:
            start = min(max(start - first, at), len(content))
            end = min(max(end - first, start), len(content))
            pieces += [text(content[at:start]), f"<mark>{text(content[start:end])}</mark>"]
            at = end
    return "".join(pieces) + text(content[at:])


def change(lines: Lines, edits: Sequence[Edit]) -> str:
    """The lines that the edits touch, with what they remove and add. Empty if they change no text."""
    edits = [one for one in edits if lines.text[one.start : one.end] != one.text]
    groups: list[list[Edit]] = []
    for edit in sorted(edits, key=lambda one: (one.start, one.end)):
        if groups and lines.line_at(edit.start) <= lines.line_at(groups[-1][-1].end):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    shown = "\n".join(_changed_lines(lines, group) for group in groups[:_MOST_LINES])
    return f'<pre class="change">{shown}{"<br>…" * (len(groups) > _MOST_LINES)}</pre>' if groups else ""


def _changed_lines(lines: Lines, edits: Sequence[Edit]) -> str:
    def part(raw: str, tag: str = "") -> str:
        rows = re.split(r"\r\n?|\n", raw)
        rows = [*rows[: _MOST_LINES - 2], "…", rows[-1]] if len(rows) > _MOST_LINES else rows
        shown = text("\n".join(row[:_MOST_CHARACTERS] + "…" * (len(row) > _MOST_CHARACTERS) for row in rows))
        return f"<{tag}>{shown}</{tag}>" if tag and raw else shown

    pieces, at = [], lines.starts[lines.line_at(edits[0].start)]
    for edit in edits:
        start = max(edit.start, at)
        pieces += [
            part(lines.text[at:start]),
            part(lines.text[start : edit.end], "del"),
            part(edit.text, "ins"),
        ]
        at = max(edit.end, at)
    last = lines.line_at(at)
    is_whole_line = at == lines.starts[last] and at > edits[0].start
    return "".join(pieces) + ("" if is_whole_line else part(lines.content(last)[at - lines.starts[last] :]))


def document(title: str, body: str, script: str = "") -> str:
    """Its policy lets a browser run only `script`, which names a file beside this one, and load nothing."""
    code = _asset(script) if script else ""
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    policy = "default-src 'none'; style-src 'unsafe-inline'" + f"; script-src 'sha256-{digest}'" * bool(code)
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text(title)}</title>\n<style>\n{_asset('page.css')}</style>\n</head>\n"
        f"<body>\n<main>\n{body}\n</main>\n{f'<script>{code}</script>' * bool(code)}\n</body>\n</html>\n"
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
