"""One input's diagnostics in each `--format`."""

from collections.abc import Callable, Sequence

from lenient_core import Diagnostic
from lenient_core.diagnostics.codes import Code
from lenient_core.records.plain import plain_diagnostics
from lenient_core.text.lines import Lines
from lenient_server.cli import excerpts, runner, sarif
from lenient_server.visible import visible


def _worth_reading(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The hints on unused code are for editors to grey out. Printed in full, they would bury the errors."""
    return [one for one in diagnostics if one.code not in (Code.UNUSED_IMPORT, Code.UNUSED_VARIABLE)]


def as_text(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(excerpts.render(path, lines, diagnostic) for diagnostic in _worth_reading(diagnostics))


def as_json(path: str, lines: Lines, diagnostics: Sequence[Diagnostic], **more: object) -> str:
    return runner.record(path, diagnostics=plain_diagnostics(lines, diagnostics), **more)


def as_github(path: str, lines: Lines, diagnostics: Sequence[Diagnostic]) -> str:
    """GitHub Actions workflow commands, which become annotations."""
    file = visible(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    out = []
    for diagnostic in _worth_reading(diagnostics):
        line, column, end_line, end_column = sarif.region(lines, diagnostic).values()
        # GitHub takes columns only within one line.
        columns = f",col={column},endColumn={end_column}" if line == end_line else ""
        parts = [diagnostic.message, *(f"help: {fix.title}" for fix in diagnostic.fixes[:1])]
        message = "%0A".join(visible(part).replace("%", "%25") for part in parts)
        properties = f"file={file},line={line},endLine={end_line}{columns},title={diagnostic.code}"
        level = diagnostic.severity if diagnostic.is_mistake else "notice"
        out.append(f"::{level} {properties}::{message}\n")
    return "".join(out)


FORMATS: dict[str, Callable[[str, Lines, Sequence[Diagnostic]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
    "sarif": sarif.results,
}
