"""One input's diagnostics in each `--format`."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from lenient_core import Diagnostic, Edit, Fix, Related
from lenient_core.text.lines import Lines
from lenient_server import NAME, __version__
from lenient_server.cli import batch, excerpts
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
        return {"title": fix.title, "confidence": round(fix.confidence, 4), "safe": fix.safe, "edits": edits}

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
    return batch.record(path, diagnostics=records, **more)


def _region(lines: Lines, span: Diagnostic | Related | Edit) -> dict[str, int]:
    places = (*lines.position(span.start), *lines.position(span.end))
    keys = ("startLine", "startColumn", "endLine", "endColumn")
    return {key: place + 1 for key, place in zip(keys, places, strict=True)}


def _level(diagnostic: Diagnostic, lowest: str) -> str:
    return diagnostic.severity if diagnostic.severity in ("error", "warning") else lowest


def as_github(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    """GitHub Actions workflow commands, which become annotations."""
    file = visible(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    out = []
    for diagnostic in diagnostics:
        line, column, end_line, end_column = _region(lines, diagnostic).values()
        # GitHub takes columns only within one line.
        columns = f",col={column},endColumn={end_column}" if line == end_line else ""
        parts = [diagnostic.message, *(f"help: {fix.title}" for fix in diagnostic.fixes[:1])]
        message = "%0A".join(visible(part).replace("%", "%25") for part in parts)
        properties = f"file={file},line={line},endLine={end_line}{columns},title={diagnostic.code}"
        out.append(f"::{_level(diagnostic, 'notice')} {properties}::{message}\n")
    return "".join(out)


def as_sarif(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    """The `results` of a SARIF 2.1.0 run."""
    file = Path(path)
    artifact = {
        "uri": file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")
    }

    def message(text: str) -> dict[str, str]:
        # SARIF reads `[text](target)` as a link.
        return {"text": text.replace("](", "] (")}

    def location(span: Diagnostic | Related) -> dict[str, object]:
        return {"physicalLocation": {"artifactLocation": artifact, "region": _region(lines, span)}}

    def fix(fix: Fix) -> dict[str, object]:
        edits = [{"deletedRegion": _region(lines, e), "insertedContent": {"text": e.text}} for e in fix.edits]
        changes = [{"artifactLocation": artifact, "replacements": edits}]
        return {"description": message(fix.title), "artifactChanges": changes}

    results = (
        {
            "ruleId": diagnostic.code,
            "level": _level(diagnostic, "note"),
            "message": message(diagnostic.message),
            "locations": [location(diagnostic)],
            "relatedLocations": [{**location(r), "message": message(r.message)} for r in diagnostic.related],
            "fixes": [fix(each) for each in diagnostic.fixes],
        }
        for diagnostic in diagnostics
    )
    return SARIF_FRAME[1].join(map(json.dumps, results))


SARIF_FRAME: batch.Frame = (
    '{"version": "2.1.0", "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "runs": [{'
    f'"tool": {{"driver": {{"name": "{NAME}", "version": "{__version__}"}}}}, '
    '"columnKind": "unicodeCodePoints", "newlineSequences": ["\\r\\n", "\\n", "\\r"], "results": [\n',
    ",\n",
    "]}]}\n",
)

FORMATS: dict[str, Callable[[str, Lines, Sequence[Diagnostic]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
}
