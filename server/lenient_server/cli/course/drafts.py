"""A student's Java file on its way to being repaired, with the mistakes that were found on that way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from lenient_core import Diagnostic, Fix
from lenient_core.checks.unchecked import Unchecked
from lenient_core.classpath.folders import package_declared_in
from lenient_core.diagnostics.diagnostic import FixKind
from lenient_core.text.lazy import cached_property
from lenient_core.text.lines import Lines
from lenient_core.text.offsets import OffsetMap
from lenient_server.cli.inputs.sources import Source
from lenient_server.fixing import as_written

# Mistakes that only the teacher's code shows, so that `check` has no code for them.
NAME_MISMATCH, TEST_MISMATCH = "name-mismatch", "test-mismatch"


class StudentMistake(NamedTuple):
    """At its place in the text as it was sent. If it `is_mended`, its first fix is what was done.

    One that `is_echo` is another file's mistake, which shows here too, and is not counted again.
    """

    diagnostic: Diagnostic
    is_mended: bool
    is_echo: bool = False

    @property
    def outcome(self) -> FixKind | Literal["left"]:
        return self.diagnostic.fixes[0].kind if self.is_mended else "left"


@dataclass(eq=False)
class JavaDraft:
    """`left` are the mistakes in the present `text`, at their places in that."""

    path: PurePosixPath
    source: Source
    text: str
    left: list[Diagnostic] = field(default_factory=list)
    unchecked: tuple[Unchecked, ...] = ()
    _mended: list[StudentMistake] = field(default_factory=list)
    _rounds: list[OffsetMap] = field(default_factory=list)

    @cached_property
    def lines(self) -> Lines:
        """Those of the text as it was sent."""
        return Lines(self.source.text)

    @property
    def package(self) -> tuple[str, ...]:
        return package_of(self.text)

    @property
    def key(self) -> tuple[str, ...]:
        """No program has two files with the same."""
        return (*self.package, self.path.name)

    @property
    def root(self) -> PurePosixPath:
        """Its folder, less the folders that stand for its package."""
        folder, depth = self.path.parent.parts, len(self.package)
        is_in_place = depth and folder[-depth:] == self.package
        return PurePosixPath(*folder[:-depth]) if is_in_place else self.path.parent

    @property
    def mistakes(self) -> list[StudentMistake]:
        left = [StudentMistake(as_written(one, self._rounds), is_mended=False) for one in self.left]
        return sorted([*self._mended, *left], key=lambda one: one.diagnostic.start)

    def record(
        self, fixed: Sequence[Diagnostic], rounds: Sequence[OffsetMap], *, is_echo: bool = False
    ) -> None:
        """Both begin from the present text."""
        self._mended += [StudentMistake(as_written(one, self._rounds), True, is_echo) for one in fixed]
        self._rounds += rounds
        self.text = rounds[-1].text if rounds else self.text

    def change(self, code: str, message: str, fix: Fix, *, is_echo: bool = False) -> None:
        """For a mistake that no check found. It stands where its fix begins."""
        edits = sorted(fix.edits, key=lambda edit: (edit.start, edit.end))
        start, end = (edits[0].start, edits[0].end) if edits else (0, 0)
        found = Diagnostic(code, "error", message, start, end, (fix,))
        self.record([found], [OffsetMap(self.text, edits)], is_echo=is_echo)


def package_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[\w$]+", package_declared_in(text)))
