"""Weighs the lines of a text that does not parse: is it broken Java, or something else?"""

from collections import Counter
from typing import NamedTuple

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.snippets.lines import Line
from lenient_core.snippets.looks import PROSE, Look

NOT_JAVA = "not-java"
_FOR_JAVA = {Look.STATEMENT: 3, Look.JAVA: 1}
_AGAINST_JAVA = {Look.COUSIN: 6, Look.FOREIGN: 1, Look.DOUBTFUL: 1}


class Evidence(NamedTuple):
    java: int
    other: int
    statements: int
    cousins: int
    language: str

    @property
    def is_foreign(self) -> bool:
        """Too little Java to be worth looking for among the rest."""
        return self.other > self.java and self.statements < 2

    @property
    def is_doubtful(self) -> bool:
        """Java only if it turns out to have no mistakes."""
        return self.other >= self.java or self.cousins > 1


def weigh(lines: list[Line]) -> Evidence:
    languages: Counter[str] = Counter()
    for line in lines:
        languages[line.language] += _AGAINST_JAVA.get(line.look, 0)
    other = languages.total()
    # Every language has lines that look like prose.
    languages[PROSE] //= 3
    language = next((name for name, weight in languages.most_common(1) if weight), PROSE)
    java = sum(_FOR_JAVA.get(line.look, 0) for line in lines)
    looks = Counter(line.look for line in lines)
    return Evidence(java, other, looks[Look.STATEMENT], looks[Look.COUSIN], language)


def note(evidence: Evidence, start: int, end: int) -> Diagnostic:
    message = f"this looks like {evidence.language}, not Java, so it is not checked"
    return Diagnostic(NOT_JAVA, "information", message, start, end)
