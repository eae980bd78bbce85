"""Weighs the lines of a text that does not parse: is it broken Java, or something else?"""

from collections import Counter
from typing import NamedTuple

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.snippets.detect.line_kinds import PROSE, LineKind
from lenient_core.snippets.detect.lines import Line

_FOR_JAVA = {LineKind.STATEMENT: 3, LineKind.JAVA: 1}
_AGAINST_JAVA = {LineKind.SIMILAR_LANGUAGE: 6, LineKind.FOREIGN: 1, LineKind.DOUBTFUL: 1}


class LanguageScore(NamedTuple):
    java: int
    other: int
    statements: int
    similar_lines: int
    language: str

    @property
    def is_foreign(self) -> bool:
        """Too little Java to be worth looking for among the rest."""
        return self.other > self.java and self.statements < 2

    @property
    def is_doubtful(self) -> bool:
        """Java only if it turns out to have no mistakes."""
        return self.other >= self.java or self.similar_lines > 1


def weigh(lines: list[Line]) -> LanguageScore:
    languages: Counter[str] = Counter()
    for line in lines:
        languages[line.language] += _AGAINST_JAVA.get(line.kind, 0)
    other = languages.total()
    # Every language has lines that look like prose.
    languages[PROSE] //= 3
    language = next((name for name, weight in languages.most_common(1) if weight), PROSE)
    java = sum(_FOR_JAVA.get(line.kind, 0) for line in lines)
    kinds = Counter(line.kind for line in lines)
    return LanguageScore(java, other, kinds[LineKind.STATEMENT], kinds[LineKind.SIMILAR_LANGUAGE], language)


def note(score: LanguageScore, start: int, end: int) -> Diagnostic:
    message = f"this looks like {score.language}, not Java, so it is not checked"
    return Diagnostic(Code.NOT_JAVA, "information", message, start, end)
