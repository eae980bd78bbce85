"""One input's diagnostics in each `--format`."""

from collections.abc import Callable, Sequence

from lenient_core import Diagnostic, Fix, Related
from lenient_core.text.lines import Lines
from lenient_server.cli import excerpts, runner, sarif
from lenient_server.visible import visible


def as_text(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(excerpts.render(path, lines, diagnostic) for diagnostic in diagnostics)


def as_json(path: str, lines: Lines, diagnostics: Sequence[Diagnostic], **more: object) -> str:
    def place(span: Diagnostic | Related) -> dict[str, object]:
        line, column = lines.position(span.start)
        return {
            "message": span.message,
            "start": span.start,
            "end": span.end,
            "line": line + 1,
            "column": column + 1,
        }

    def fix(fix: Fix) -> dict[str, object]:
        edits = [{"start": edit.start, "end": edit.end, "text": edit.text} for edit in fix.edits]
        return {
            "title": fix.title,
            "confidence": round(fix.confidence, 4),
            "safe": fix.safe,
            "kind": fix.kind,
            "edits": edits,
        }

    records = [
        {
            "code": diagnostic.code,
            "severity": diagnostic.severity,
            **place(diagnostic),
            "fixes": [fix(each) for each in diagnostic.fixes],
            "related": [place(each) for each in diagnostic.related],
        }
        for diagnostic in diagnostics
    ]
    return runner.record(path, diagnostics=records, **more)


def as_github(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    """GitHub Actions workflow commands, which become annotations."""
    file = visible(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    out = []
    for diagnostic in diagnostics:
        line, column, end_line, end_column = sarif.region(lines, diagnostic).values()
        # GitHub takes columns only within one line.
        columns = f",col={column},endColumn={end_column}" if line == end_line else ""
        parts = [diagnostic.message, *(f"help: {fix.title}" for fix in diagnostic.fixes[:1])]
        message = "%0A".join(visible(part).replace("%", "%25") for part in parts)
        properties = f"file={file},line={line},endLine={end_line}{columns},title={diagnostic.code}"
        level = diagnostic.severity if diagnostic.severity in ("error", "warning") else "notice"
        out.append(f"::{level} {properties}::{message}\n")
    return "".join(out)


FORMATS: dict[str, Callable[[str, Lines, Sequence[Diagnostic]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
    "sarif": sarif.results,
}
