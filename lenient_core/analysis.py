"""The entry point: one analysis of one text."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from lenient_core.repair.engine import Mended, mend
from lenient_core.results import Diagnostic, apply_edits
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.tree import Node

Mode = Literal["auto", "file", "snippet"]


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found. `notices` are about the tool, not the text: a damaged model, for one."""

    text: str
    diagnostics: tuple[Diagnostic, ...]
    is_snippet: bool
    notices: tuple[str, ...]
    _mended: Mended = field(repr=False, compare=False)

    @cached_property
    def tree(self) -> Node:
        """The lossless tree, with missing and extra tokens where the text was repaired."""
        mended = self._mended
        return build_tree(mended.parsed, mended.repaired, mended.written, mended.structure)

    @cached_property
    def repaired(self) -> str:
        """The text after the first fix of each error and warning."""
        mistakes = [found for found in self.diagnostics if found.severity in ("error", "warning")]
        return apply_edits(
            self.text, [edit for found in mistakes for fix in found.fixes[:1] for edit in fix.edits]
        )


def analyze(
    text: str,
    *,
    name: str | None = None,
    mode: Mode = "auto",
    models: str | Path | None = None,
    previous: Analysis | None = None,
) -> Analysis:
    """Finds the mistakes in Java text. Raises `LimitError` where it is too large or too deeply nested.

    `name` is the file's name, if it has one. `models` is a folder of models to use in place of the shipped
    ones. `previous`, the last analysis of the same document, saves work and never changes the result.
    """
    snippet = mode == "snippet"
    stem = Path(name).stem if name and name.endswith(".java") else ""
    mended = mend(lex(text), snippet=snippet, file_stem=stem, models=models)
    return Analysis(text, mended.diagnostics, snippet, mended.notices, mended)
