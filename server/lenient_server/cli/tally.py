"""Counts over a run: the closing summary, `--statistics`, and the class page of `course`."""

from __future__ import annotations

import io
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from lenient_core import Diagnostic
from lenient_server.cli.console import plural
from lenient_server.fixing import count_errors, is_fixable
from lenient_server.unchecked import explained
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.checks.unchecked import Unchecked


class MistakeCounts(NamedTuple):
    """One input's mistakes, which are its errors and warnings."""

    codes: tuple[str, ...] = ()
    errors: int = 0
    safe: int = 0
    guesses: int = 0
    fixed: int = 0
    unwritten: int = 0  # Errors that `fix --diff` would have repaired.
    flaw: str = ""  # The verdict, where the input is not Java, cut off or empty.
    unchecked: tuple[Unchecked, ...] = ()

    @classmethod
    def of(cls, diagnostics: Sequence[Diagnostic], fixed: int = 0) -> MistakeCounts:
        codes = tuple(d.code for d in diagnostics if d.is_mistake)
        safe = sum(is_fixable(d, guesses=False) for d in diagnostics)
        fixable = sum(is_fixable(d, guesses=True) for d in diagnostics)
        return cls(codes, count_errors(diagnostics), safe, fixable - safe, fixed)


# The verdicts that need not come with an error, and how the summary says each.
FLAWS = {"truncated": "cut off", "not-java": "not Java", "empty": "empty"}
_COLUMNS = ("files", "broken", "errors", "warnings", "skipped")


class Tally:
    def __init__(self) -> None:
        self._total: Counter[str] = Counter()
        self._folders: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._codes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._unchecked: list[Unchecked] = []

    def add(self, folder: str, counts: MistakeCounts) -> None:
        warnings = len(counts.codes) - counts.errors
        row = {"files": 1, "broken": int(counts.errors > 0), "errors": counts.errors, "warnings": warnings}
        self._folders[folder].update(row)
        self._codes[folder].update(counts.codes)
        self._total.update(row, safe=counts.safe, guesses=counts.guesses, fixed=counts.fixed)
        self._total[counts.flaw] += 1
        self._total["partly"] += bool(counts.unchecked)
        self._unchecked += counts.unchecked

    def skip(self, folder: str) -> None:
        """Counts what holds no Java, or could not be read."""
        self._folders[folder].update(skipped=1)
        self._total.update(skipped=1)

    def summary(self, fixed_label: str = "", *, compiled: bool) -> str:
        """Such as `2 errors in 1 file checked.`, and how to go on from there."""
        total = self._total
        if not total["files"]:
            return ""
        found = [plural(total[f"{noun}s"], noun) for noun in ("error", "warning") if total[f"{noun}s"]]
        flaws = ", ".join(
            f"{self._so_many(total[flaw])} {said}" for flaw, said in FLAWS.items() if total[flaw]
        )
        left = " and ".join(found) or ("" if flaws else "no errors")
        counted = [f"{total['fixed']:,} {fixed_label}", left and f"{left} left"] if fixed_label else [left]
        done = "; ".join(filter(None, [", ".join(filter(None, counted)), flaws]))
        lines = [f"Checked {'' if compiled else 'the syntax of '}{plural(total['files'], 'file')}: {done}."]
        fix = "lenient-java fix --compile" if compiled else "lenient-java fix"
        if total["skipped"]:
            lines.append(f"Skipped {total['skipped']:,}.")
        if total["safe"]:
            lines.append(f"`{fix}` repairs {total['safe']:,} safely.")
        if total["guesses"]:
            lines.append(f"`{fix} --all` takes the best guess for {total['guesses']:,}.")
        if not compiled and not total["errors"] and not fixed_label and not flaws:
            lines.append("`--compile` also checks names and types.")
        where = f" in {plural(total['partly'], 'file')}" if total["files"] > 1 else ""
        return "".join(f"{line}\n" for line in (" ".join(lines), *self.not_checked(where)))

    def _so_many(self, count: int) -> str:
        return "it is" if self._total["files"] == 1 else f"{count:,} {'is' if count == 1 else 'are'}"

    def by_code(self) -> dict[str, int]:
        total: Counter[str] = Counter()
        for codes in self._codes.values():
            total.update(codes)
        return _ranked(total)

    def folders_with(self, code: str) -> int:
        return sum(code in codes for codes in self._codes.values())

    def codes_in(self, folder: str) -> dict[str, int]:
        return _ranked(self._codes[folder])

    def not_checked(self, where: str = "") -> list[str]:
        return explained(self._unchecked, where)

    def json(self) -> str:
        folders = {
            name: {**{column: row[column] for column in _COLUMNS}, "codes": _ranked(self._codes[name])}
            for name, row in self._folders.items()
        }
        return json.dumps({"codes": self.by_code(), "folders": folders}, indent=2) + "\n"

    def csv(self) -> str:
        """A row for each folder, and a column for each kind of mistake."""
        import csv

        out, codes = io.StringIO(), list(self.by_code())
        writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["folder", *_COLUMNS, *codes])
        for name, row in self._folders.items():
            counts = [row[column] for column in _COLUMNS] + [self._codes[name][code] for code in codes]
            writer.writerow([as_cell(name), *counts])
        return out.getvalue()

    def table(self) -> str:
        lines = [f"{'count':>8}  mistake"]
        lines += [f"{count:8}  {code}" for code, count in self.by_code().items()]
        columns = ("files", "broken", "errors", "warnings")
        lines += ["", "  ".join(f"{column:>8}" for column in columns) + "  folder (commonest mistake)"]
        for name, row in self._folders.items():
            commonest = next((f" ({code})" for code in _ranked(self._codes[name])), "")
            skipped = f" ({row['skipped']:,} skipped)" if row["skipped"] else ""
            counts = "  ".join(f"{row[column]:8}" for column in columns)
            lines.append(f"{counts}  {visible(name)}{commonest}{skipped}")
        return "\n".join(lines) + "\n"


REPORTS = {"text": Tally.table, "json": Tally.json, "csv": Tally.csv}


def as_cell(name: str) -> str:
    """A spreadsheet would run `=1+1`, and make a number of `007` or a date of `3-4`."""
    name = visible(name)
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@0123456789")) else name


def _ranked(codes: Counter[str]) -> dict[str, int]:
    return dict(sorted(codes.items(), key=lambda item: (-item[1], item[0])))
