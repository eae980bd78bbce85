"""The fields of one text's record. Each is worked out when it is asked for, and all share one analysis."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lenient_core.api import Analysis, analyze, code_of, wrap_unit
from lenient_core.diagnostics.codes import Code
from lenient_core.records.plain import json_tree, plain_diagnostics
from lenient_core.snippets.extraction import blanked, without_blanks
from lenient_core.syntax.kinds import DEBRIS, END, ILLEGAL
from lenient_core.text.lazy import cached_property
from lenient_core.text.lines import Lines

if TYPE_CHECKING:
    from lenient_core.guess.inference import Inference
    from lenient_core.guess.stages import Preferences
    from lenient_core.semantics.model import Environment
    from lenient_core.snippets.wrap.unit import Wrapped
    from lenient_core.syntax.ast import Root

# Hints that leave something in a snippet which is not code, or leave it open.
_UNTIDY = (Code.PROSE, Code.DEBRIS, Code.OPEN_END)


class Reading:
    """`surroundings` gives the code's project and how to guess. It is asked only where types are needed."""

    def __init__(
        self,
        analysis: Analysis,
        surroundings: Callable[[Root], tuple[Environment, Preferences]],
        models: str | Path | None = None,
    ) -> None:
        self.analysis, self._surroundings_of, self._models = analysis, surroundings, models

    @cached_property
    def _root(self) -> Root:
        return code_of(self.analysis)

    @cached_property
    def _surroundings(self) -> tuple[Environment, Preferences]:
        return self._surroundings_of(self._root)

    @cached_property
    def inference(self) -> Inference:
        from lenient_core.guess.stages import guess_types

        return guess_types(self.analysis.text, self._root, *self._surroundings)

    @cached_property
    def unit(self) -> Wrapped | None:
        return wrap_unit(self.analysis, *self._surroundings, self.inference) if self._is_java else None

    @property
    def _is_java(self) -> bool:
        return self.analysis.verdict != "not-java"

    @cached_property
    def _bare(self) -> Analysis:
        """Without the sentences before and after code that has no fences."""
        analysis, tokens = self.analysis, self.analysis._repair.written
        code = [at for at, kind in enumerate(tokens.kinds) if kind not in (DEBRIS, ILLEGAL, END)]
        prose = [found for found in analysis.diagnostics if found.code == Code.PROSE]
        if not code or not prose:
            return analysis
        text, lines = analysis.text, Lines(analysis.text)
        last = lines.line_at(tokens.ends[code[-1]])
        start = max((found.end for found in prose if found.end <= tokens.start(code[0])), default=0)
        end = next((lines.starts[at] for one in prose if (at := lines.line_at(one.start)) > last), len(text))
        if (start, end) == (0, len(text)):
            return analysis
        bare = analyze(blanked(text[:start]) + text[start:end], mode="snippet", models=self._models)
        return analysis if bare.verdict == "not-java" else bare

    def verdict(self) -> str:
        return self.analysis.verdict

    def language(self) -> str | None:
        return None if self._is_java else self.analysis._repair.language or "prose or output"

    def extracted(self) -> str | None:
        return without_blanks(self._bare.text) if self._is_java else None

    def diagnostics(self) -> list[dict[str, Any]]:
        found = self.analysis.diagnostics
        return plain_diagnostics(Lines(self.analysis.text), found) if found else []

    def repaired(self) -> str | None:
        if not self._is_java:
            return None
        bare = self._bare
        if not any(found.code in _UNTIDY for found in bare.diagnostics):
            return without_blanks(bare.repaired)
        from lenient_core.snippets.wrap.rendering import render

        return without_blanks(render([self._root if bare is self.analysis else code_of(bare)]))

    def imports(self) -> list[str]:
        return self._missing(static=False)

    def static_imports(self) -> list[str]:
        return self._missing(static=True)

    def _missing(self, *, static: bool) -> list[str]:
        return [one.name for one in self.inference.imports() if one.static == static] if self._is_java else []

    def names(self) -> list[dict[str, Any]]:
        return self.inference.names() if self._is_java else []

    def wrapped(self) -> str | None:
        return self.unit.text if self.unit else None

    def invented(self) -> list[dict[str, Any]]:
        return [one._asdict() for one in self.unit.invented] if self.unit else []

    def tree(self) -> str:
        return json_tree(self.analysis.tree)


FIELDS: dict[str, Callable[[Reading], Any]] = {
    "verdict": Reading.verdict,
    "language": Reading.language,
    "extracted": Reading.extracted,
    "diagnostics": Reading.diagnostics,
    "repaired": Reading.repaired,
    "imports": Reading.imports,
    "staticImports": Reading.static_imports,
    "names": Reading.names,
    "wrapped": Reading.wrapped,
    "invented": Reading.invented,
    "tree": Reading.tree,
}
