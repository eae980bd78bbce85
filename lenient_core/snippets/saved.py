"""A `.java` file must be a compilation unit, so even a faultless fragment in it is an error."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.engine import Repair, repair
from lenient_core.repair.splice import ADDED
from lenient_core.snippets.detect.documents import kind_of_document
from lenient_core.snippets.detect.top_level import PREAMBLE, top_level_items
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import END
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Memo, Parse, parse

if TYPE_CHECKING:
    from lenient_core.repair.typed.judge import EnvironmentOf

_CONFIDENCE, _IMPLAUSIBLE = 0.9, 0.001
_TYPE_HEAD = re.compile(r"(?m)^(?:public )?(?:class|interface|enum) +[A-Z][\w <>,]*\s*\Z")
# With fewer errors than this, a file that has a class is Java, and its lines need no weighing.
_SUSPECT = 3
# A class in a file with Java's name is Java, unless its text speaks very clearly against that.
_SURELY_NOT_JAVA = 0.005


def parse_saved(
    tokens: Tokens,
    failure: Failure,
    stem: str,
    models: str | Path | None,
    memo: Memo,
    environment: EnvironmentOf | None = None,
) -> Repair:
    """For tokens that are no valid file."""
    if document := kind_of_document(tokens.text):
        return _not_java(tokens, *document)
    if not _has_a_type(tokens):
        return _other_language(tokens, has_type=False) or _without_a_type(tokens, stem, models, memo)
    as_file = repair(
        tokens, file_stem=stem, models=models, memo=memo, failure=failure, environment=environment
    )
    if _error_weight(as_file) >= _SUSPECT and (other := _other_language(tokens, has_type=True)):
        return other
    # A class and the statements that use it, and not a class whose members slipped out of it.
    if _error_weight(as_file) > 1 and "package" not in tokens.kinds:
        parsed = parse(tokens, snippet=True)
        if isinstance(parsed, Parse):
            items = ast.view(build_tree(parsed, tokens)).members
            if any(isinstance(item, ast.ExpressionStatement) for item in items):
                return _as_fragment(Repair(tokens, tokens, parsed), stem)
    return as_file


def _has_a_type(tokens: Tokens) -> bool:
    """Also one that notes above it hide, whether they have no comment's mark or lack its end."""
    # This stops at the first class, since reading every head is slow in a long file.
    if any(kind == "type" for kind, _ in top_level_items(tokens)):
        return True
    head, brace, _ = tokens.text.partition("{")
    return bool(brace and _TYPE_HEAD.search(head))


def _other_language(tokens: Tokens, *, has_type: bool) -> Repair | None:
    """Only where that is plain. Java with another language's habits is repaired."""
    from lenient_core.snippets.detect.language import weigh

    score = weigh(tokens)
    if score.java < _SURELY_NOT_JAVA or (score.is_foreign and not has_type):
        found = _not_java(tokens, f"{score.language}, not Java", tokens.start(0), tokens.ends[0])
        return replace(found, language=score.language)
    return None


def _not_java(tokens: Tokens, what: str, start: int, end: int) -> Repair:
    """One error, with no fix: whatever made it parse would not make it the author's program."""
    nothing = Tokens([""], [""], [END], tokens.ids[-1:])
    error = Diagnostic(Code.NOT_JAVA, "error", f"this file looks like {what}", start, end)
    return Repair(tokens, nothing, Parse("Snippet", []), (error,))


def _without_a_type(tokens: Tokens, stem: str, models: str | Path | None, memo: Memo) -> Repair:
    """A fragment, unless it takes fewer repairs to make a file of it, as where only `class` is missing."""
    from lenient_core.snippets.parse.snippet import Snippet

    candidate = Snippet(tokens)
    has_code = any(kind not in PREAMBLE for kind, _ in top_level_items(tokens)) and candidate.is_java()
    as_snippet = candidate.parse(models) if has_code else None
    could_be_compact = "main" in tokens.texts
    if as_snippet and not _error_weight(as_snippet) and not could_be_compact:
        return _as_fragment(as_snippet, stem)
    as_file = repair(tokens, file_stem=stem, models=models, memo=memo)
    if as_snippet and _error_weight(as_snippet) + 1 < _error_weight(as_file):
        return _as_fragment(as_snippet, stem)
    return as_file


def _error_weight(result: Repair) -> int:
    """The number of errors, where one that has no plausible fix or that drops much counts for several."""
    kept = len(result.repaired) - result.repaired.ids.count(ADDED)
    lost = len(result.written) - kept if result.parsed.kind != "Snippet" else 0
    errors = (one for one in result.diagnostics if one.severity == "error")
    return sum(1 if one.fixes and one.fixes[0].confidence > _IMPLAUSIBLE else 3 for one in errors) + lost // 4


def _as_fragment(result: Repair, stem: str) -> Repair:
    from lenient_core.snippets.wrap.unit import wrap_tree
    from lenient_core.text.diff import edits_between

    written = result.written
    wrapped = wrap_tree(ast.view(build_tree(result.parsed, result.repaired, written)), file_stem=stem).text
    fix = Fix("Wrap it in a class", edits_between(written.source(), wrapped), _CONFIDENCE)
    first = next((start for kind, start in top_level_items(written) if kind == "other"), 0)
    message = "this is a fragment, and a `.java` file needs a class around it"
    error = Diagnostic(Code.FRAGMENT, "error", message, written.start(first), written.ends[first], (fix,))
    return replace(result, diagnostics=(error,))
