"""The entry point: one analysis of one text."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from lenient_core.results import Diagnostic, apply_edits
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.tree import Node, branch, leaf

Mode = Literal["auto", "file", "snippet"]


@dataclass(frozen=True)
class Analysis:
    text: str
    diagnostics: tuple[Diagnostic, ...]
    is_snippet: bool
    notices: tuple[str, ...] = ()

    @cached_property
    def tree(self) -> Node:
        tokens = lex(self.text)
        parsed = parse(tokens, snippet=self.is_snippet)
        if isinstance(parsed, Failure):
            return branch(
                "CompilationUnit",
                [
                    leaf("ExtraText", gap, text, "")
                    for gap, text in zip(tokens.gaps, tokens.texts, strict=True)
                ],
            )
        return build_tree(parsed, tokens)

    @cached_property
    def repaired(self) -> str:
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
    tokens = lex(text)
    parsed = parse(tokens, snippet=mode == "snippet")
    if not isinstance(parsed, Failure):
        return Analysis(text, (), mode == "snippet")
    error = Diagnostic(
        "syntax", "error", f"expected {parsed.expected}", tokens.start(parsed.at), tokens.ends[parsed.at]
    )
    return Analysis(text, (error,), mode == "snippet")
