"""One word on a text as it came: is it Java, is it whole, and is it right?"""

from collections.abc import Sequence
from typing import Literal

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import Repair
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.segmenter import TERMINATORS, columns, starts_line

Verdict = Literal["ok", "broken", "truncated", "not-java", "empty"]
_NOT_CODE = (k.DEBRIS, k.ILLEGAL, k.END)


def verdict_of(read: Repair, diagnostics: Sequence[Diagnostic], file_name: str) -> Verdict:
    """`diagnostics` may have compile errors too. A text that is cut off is `truncated` even with mistakes."""
    tokens = read.written
    errors = [found for found in read.diagnostics if found.severity == "error"]
    last = next((at for at in reversed(range(len(tokens))) if tokens.kinds[at] not in _NOT_CODE), None)
    if len(read.repaired) == 1 and any(found.code == Code.NOT_JAVA for found in diagnostics):
        return "not-java"
    if last is None:
        return "not-java" if k.ILLEGAL in tokens.kinds else "empty"
    if (
        any(found.code == Code.OPEN_END for found in read.diagnostics)
        or _ends_in_its_header(tokens, last, file_name)
        or (errors and _stops_early(tokens, last, errors))
    ):
        return "truncated"
    return "broken" if any(found.severity == "error" for found in diagnostics) else "ok"


def _ends_in_its_header(tokens: Tokens, last: int, file_name: str) -> bool:
    """A file's imports with no class below them. That is valid, and nobody means it."""
    kinds = tokens.kinds
    if kinds[0] not in ("package", "import") or file_name == "package-info.java":
        return False
    start = 0
    while kinds[start] in ("package", "import"):
        if ";" not in kinds[start : last + 1]:
            # A list of imports may have no `;` at all.
            return start > 0 or kinds[0] == "package"
        start = kinds.index(";", start) + 1
    is_file = kinds[0] == "package" or file_name.endswith(".java")
    # A keyword alone on the last line may have been read as a remark, so its text counts and not its kind.
    if kinds[start] == "@" or (is_file and tokens.texts[start] in k.KEYWORDS):
        return not _has_a_body(kinds[start:])
    if start <= last:
        return False
    # A comment there may be the whole class, put out of use.
    return is_file and "import" in kinds and not tokens.gaps[last + 1].strip()


def _has_a_body(kinds: Sequence[str]) -> bool:
    """Whether some declaration has begun its body or ended. An annotation's braces are within parentheses."""
    depth = 0
    for kind in kinds:
        depth += (kind == "(") - (kind == ")")
        if not depth and kind in TERMINATORS:
            return True
    return False


def _stops_early(tokens: Tokens, last: int, errors: Sequence[Diagnostic]) -> bool:
    """Whether the text ends while code is open, and not because a closer was forgotten on the way."""
    kind = tokens.kinds[last]
    if kind in (k.UNCLOSED_COMMENT, k.UNCLOSED_TEXT_BLOCK):
        return not tokens.texts[last].rstrip().endswith("\n}")
    opened = _open_braces(tokens)
    if not opened:
        return kind not in TERMINATORS and _stops_in_a_head(tokens, last)
    if kind == "}" and starts_line(tokens, last):
        return columns(tokens.gaps[last]) > _margin(tokens, opened[0])
    ends = [edit.end for found in errors for fix in found.fixes[:1] for edit in fix.edits]
    return kind != ";" or max([errors[-1].end, *ends]) >= tokens.start(last)


def _open_braces(tokens: Tokens) -> list[int]:
    opened: list[int] = []
    for at, kind in enumerate(tokens.kinds):
        if kind == "{":
            opened.append(at)
        elif kind == "}" and opened:
            opened.pop()
    return opened


def _margin(tokens: Tokens, stop: int) -> int:
    """The least indentation of the lines up to the token `stop`."""
    return min(columns(tokens.gaps[at]) for at in range(stop + 1) if starts_line(tokens, at))


def _stops_in_a_head(tokens: Tokens, last: int) -> bool:
    """Outside all braces. A word after a class's last `}` is a stray one, unless a declaration starts so."""
    start = last
    while start and tokens.kinds[start - 1] not in TERMINATORS:
        start -= 1
    if "}" in tokens.kinds[:start] and tokens.kinds[start] not in k.KEYWORDS | {"@"}:
        return False
    outcome = parse(tokens, snippet=True)
    return not isinstance(outcome, Failure) or outcome.at >= last
