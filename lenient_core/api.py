"""The entry point: one analysis of one text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.models.devices import Device, using
from lenient_core.repair.engine import Repair, repair
from lenient_core.repair.slips import with_warnings
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.incremental import LexedText, relex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.syntax.tree import Node
from lenient_core.text.edits import apply_edits

Mode = Literal["auto", "file", "snippet"]


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found. `notices` are about the tool, not the text: a damaged model, for one."""

    text: str
    diagnostics: tuple[Diagnostic, ...]
    is_snippet: bool
    notices: tuple[str, ...]
    _mended: Repair = field(repr=False, compare=False)
    _lexed: LexedText = field(repr=False, compare=False)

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
    device: Device = "auto",
    previous: Analysis | None = None,
) -> Analysis:
    """Finds the mistakes in Java text. Raises `LimitError` where it is too large or too deeply nested.

    `name` is the file's name, if it has one. `models` is a folder of models to use in place of the shipped
    ones. `previous`, the last analysis of the same document, saves work and never changes the result.
    `device` is where the models run: `auto` keeps one text on the CPU, and a GPU that is not there raises
    `ValueError`.
    """
    lexed = relex(text, previous._lexed if previous else None)
    with using(device):
        mended = _mend(lexed, Path(name or ""), mode, models)
    return Analysis(text, mended.diagnostics, mended.parsed.kind == "Snippet", mended.notices, mended, lexed)


def _mend(lexed: LexedText, name: Path, mode: Mode, models: str | Path | None) -> Repair:
    if name.suffix.lower() in (".md", ".markdown"):
        from lenient_core.snippets.markdown import parse_markdown

        return parse_markdown(lexed.tokens.text, lambda block: _mend(relex(block), Path(), mode, models))
    stem = name.stem if name.suffix == ".java" else ""
    mended = _mend_java(lexed, name, stem, mode, models)
    if any(found.code == "missing-type" for found in mended.diagnostics):
        from lenient_core.types.declared_types import with_resolved_types

        mended = with_resolved_types(mended)
    return with_warnings(mended, stem)


def _mend_java(lexed: LexedText, name: Path, stem: str, mode: Mode, models: str | Path | None) -> Repair:
    """A valid file is parsed once, and imports none of the code for snippets."""
    tokens, memo = lexed.tokens, lexed.memo
    if mode == "file":
        return repair(tokens, file_stem=stem, models=models, memo=memo)
    snippet = mode == "snippet" or name.suffix == ".jsh"
    parsed = None if snippet else parse(tokens, memo=memo)
    if isinstance(parsed, Parse):
        return Repair(tokens, tokens, parsed)
    if parsed and stem:
        from lenient_core.snippets.saved import parse_saved

        return parse_saved(tokens, parsed, stem, models, memo)
    from lenient_core.snippets.unnamed import parse_unnamed

    return parse_unnamed(tokens, models, memo, snippet=snippet)


def wrap(
    analysis: Analysis,
    *,
    jars: Sequence[str | Path] = (),
    enterprise_namespace: Literal["auto", "javax", "jakarta"] = "auto",
    models: str | Path | None = None,
) -> str | None:
    """The text as a compilation unit that parses, or None where it is not Java.

    A snippet also gets the imports and declarations that it lacks. The options are for guessing those.
    """
    from lenient_core.snippets.wrap import rendering, unit

    has_code = any(token.value for token in analysis.tree.tokens())
    if not has_code and any(found.code == Code.NOT_JAVA for found in analysis.diagnostics):
        return None
    if analysis.is_snippet:
        from lenient_core.types import Options, problems

        options = Options(None, jars, enterprise_namespace, models)
        return problems.completed(unit.wrap_tree(analysis.tree), options)
    # Rendering keeps as comments the words that the repair drops.
    errors = [found for found in analysis.diagnostics if found.severity == "error"]
    if any(not found.fixes or found.code == "stray-text" for found in errors):
        return rendering.render(analysis.tree)
    return analysis.repaired
