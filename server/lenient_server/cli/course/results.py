"""What is kept of each submission once its files are written, and the gradebook's rows."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lenient_server.cli.course.drafts import TEST_MISMATCH, JavaDraft
from lenient_server.cli.course.submission import Submission
from lenient_server.cli.tally import MistakeCounts, Tally, as_cell

FORMAT = 1
# From the best to the worst, with what the pages say of each.
STATES = {
    "clean": "Clean",
    "repaired": "Repaired",
    "incomplete": "With stand-ins",
    "broken": "Still broken",
    "unreadable": "Unreadable",
    "missing": "Missing",
}


class ReportedChange(NamedTuple):
    """`line` is that of the mistake, in the file as it was sent."""

    file: str
    line: int
    code: str
    kind: str
    title: str


class StudentResult(NamedTuple):
    """`safe`, `likely` and `stand_ins` count changes. `errors` and `warnings` are what is left after them."""

    id: str
    name: str
    state: str
    files: int
    safe: int
    likely: int
    stand_ins: int
    errors: int
    warnings: int
    unchecked: int
    folder: str
    problems: list[str]
    changes: list[ReportedChange]


def result_of(submission: Submission) -> StudentResult:
    student, drafts, mismatches, problems = submission
    mistakes = [one for draft in drafts for one in draft.mistakes if not one.is_echo]
    changes = [one for draft in drafts for one in _changes(draft)]
    kinds = Counter(one.kind for one in changes)
    left = Counter(one.diagnostic.severity for one in mistakes if not one.is_mended)
    errors, is_partial = left["error"] + len(mismatches), any(one.is_grave for one in problems)
    if not drafts:
        state = "unreadable" if is_partial else "missing"
    elif errors or is_partial:
        state = "broken"
    else:
        state = "incomplete" if kinds["stand-in"] else "repaired" if kinds else "clean"
    return StudentResult(
        student.id,
        student.name,
        state,
        files=sum(bool(one.source.text) for one in drafts),
        safe=kinds["safe"],
        likely=kinds["likely"],
        stand_ins=kinds["stand-in"],
        errors=errors,
        warnings=left["warning"],
        unchecked=sum(one.uses for draft in drafts for one in draft.unchecked),
        folder=student.folder,
        problems=list(map(str, problems)),
        changes=changes,
    )


def _changes(draft: JavaDraft) -> list[ReportedChange]:
    """One body that throws may stand in for several mistakes, and is one change."""
    mended = [one.diagnostic for one in draft.mistakes if one.is_mended and not one.is_echo]
    firsts = {one.fixes[0]: one for one in reversed(mended)}
    return [
        ReportedChange(str(draft.path), draft.lines.line_at(one.start) + 1, one.code, fix.kind, fix.title)
        for fix, one in reversed(firsts.items())
    ]


def counts_of(submission: Submission) -> list[MistakeCounts]:
    """The mistakes in each file as it was sent, whether they were mended or not."""
    found = [
        MistakeCounts.of([one.diagnostic for one in draft.mistakes if not one.is_echo])._replace(
            unchecked=draft.unchecked
        )
        for draft in submission.drafts
    ]
    mismatches = [replace(one.diagnostic, code=TEST_MISMATCH) for one in submission.mismatches]
    return [*found, MistakeCounts.of(mismatches)] if mismatches else found


def as_csv(results: Sequence[StudentResult]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    columns = [one for one in StudentResult._fields if one != "changes"]
    writer.writerow(columns)
    for result in results:
        cells = result._asdict() | {"problems": "; ".join(result.problems)}
        writer.writerow(_cell(cells[one]) if isinstance(cells[one], str) else cells[one] for one in columns)
    # Without the mark, Excel reads the file in the machine's code page.
    return out.getvalue().encode("ascii" if out.getvalue().isascii() else "utf-8-sig")


def _cell(text: str) -> str:
    """An id that a spreadsheet keeps exactly stays bare, so that it matches the gradebook's."""
    return text if re.fullmatch(r"[1-9][0-9]{0,10}", text) else as_cell(text)


def as_json(results: Sequence[StudentResult], tally: Tally) -> bytes:
    students = [
        one._asdict()
        | {"changes": [change._asdict() for change in one.changes], "codes": tally.codes_in(one.folder)}
        for one in results
    ]
    whole = {"format": FORMAT, "codes": tally.by_code(), "students": students}
    return (json.dumps(whole, indent=2) + "\n").encode()
