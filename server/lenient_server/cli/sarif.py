"""`--format sarif`: a SARIF 2.1.0 log, with the fixes."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from lenient_core import Diagnostic, Edit, Fix, Related
from lenient_core.text.lines import Lines
from lenient_server import NAME, __version__
from lenient_server.cli import runner

_SEPARATOR = ",\n"


def frame() -> runner.Frame:
    """Results stream out, so the rules that come before them are all that there are."""
    from lenient_core.diagnostics.explanations import explanations

    rules = [
        {
            "id": rule.code,
            "shortDescription": _message(rule.summary),
            "fullDescription": _message(rule.text),
            "help": _message(rule.text),
            "defaultConfiguration": {"level": _level(rule.severity)},
        }
        for rule in explanations().values()
    ]
    run = {
        "tool": {"driver": {"name": NAME, "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [],
    }
    log = {"version": "2.1.0", "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "runs": [run]}
    head, _, tail = json.dumps(log).rpartition("[]")
    return runner.Frame(
        f"{head}[\n", _SEPARATOR, lambda failures: f'], "invocations": [{_invocation(failures)}]{tail}\n'
    )


def _invocation(failures: Mapping[str, str]) -> str:
    """Names the inputs that could not be read, which would otherwise look free of mistakes."""
    notifications = [
        {
            "level": "error",
            "message": _message(reason),
            "locations": [{"physicalLocation": {"artifactLocation": _artifact(path)}}],
        }
        for path, reason in failures.items()
    ]
    return json.dumps({"executionSuccessful": not failures, "toolExecutionNotifications": notifications})


def _artifact(path: str) -> dict[str, str]:
    file = Path(path)
    return {"uri": file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")}


def results(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    artifact = _artifact(path)

    def location(span: Diagnostic | Related) -> dict[str, object]:
        return {"physicalLocation": {"artifactLocation": artifact, "region": region(lines, span)}}

    def fix(fix: Fix) -> dict[str, object]:
        edits = [{"deletedRegion": region(lines, e), "insertedContent": {"text": e.text}} for e in fix.edits]
        changes = [{"artifactLocation": artifact, "replacements": edits}]
        return {"description": _message(fix.title), "artifactChanges": changes}

    found = (
        {
            "ruleId": diagnostic.code,
            "level": _level(diagnostic.severity),
            "message": _message(diagnostic.message),
            "locations": [location(diagnostic)],
            "relatedLocations": [
                {"id": number, **location(place), "message": _message(place.message)}
                for number, place in enumerate(diagnostic.related)
            ],
            "fixes": [fix(each) for each in diagnostic.fixes if each.edits],
        }
        for diagnostic in diagnostics
    )
    return _SEPARATOR.join(map(json.dumps, found))


def region(lines: Lines, span: Diagnostic | Related | Edit) -> dict[str, int]:
    places = (*lines.position(span.start), *lines.position(span.end))
    keys = ("startLine", "startColumn", "endLine", "endColumn")
    return {key: place + 1 for key, place in zip(keys, places, strict=True)}


def _level(severity: str) -> str:
    return severity if severity in ("error", "warning") else "note"


def _message(text: str) -> dict[str, str]:
    """SARIF reads `{0}` as a placeholder, and `[text](target)` as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
