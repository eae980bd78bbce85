"""Weighs the lines of a text that does not parse: is it broken Java, or something else?"""

from typing import NamedTuple

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.snippets.detect.classifier import read_classifier
from lenient_core.snippets.detect.lines import shapes_of
from lenient_core.syntax.lexer import Tokens

_FOREIGN, _DOUBTFUL = 0.1, 0.5
# A tool for Java is given fewer statements of look-alike languages than training has, and more commands.
_ODDS_WITH_A_STATEMENT, _ODDS_WITHOUT = 3, 0.4
_LOOKALIKES = ("Kotlin", "Scala", "Groovy or a Gradle script", "JavaScript", "C, C++ or C#")


class LanguageScore(NamedTuple):
    """`java` is a probability, and `language` the likeliest other."""

    java: float = 1
    language: str = ""

    @property
    def is_foreign(self) -> bool:
        """Not Java, even if the parser could be made to take it."""
        return self.java < _FOREIGN

    @property
    def is_doubtful(self) -> bool:
        """Java only if it turns out to have no mistakes."""
        return self.java < _DOUBTFUL

    @property
    def is_lookalike(self) -> bool:
        """Whether the other language writes its calls as Java does."""
        return self.language in _LOOKALIKES


def weigh(tokens: Tokens) -> LanguageScore:
    if len(tokens) == 1:
        return LanguageScore()
    classifier = read_classifier()
    java, *others = classifier.probabilities(shapes_of(tokens))
    java *= _ODDS_WITH_A_STATEMENT if ";" in tokens.kinds else _ODDS_WITHOUT
    return LanguageScore(java / (java + sum(others)), classifier.languages[1 + others.index(max(others))])


def note(score: LanguageScore, start: int, end: int) -> Diagnostic:
    message = f"this looks like {score.language or 'prose or output'}, not Java, so it is not checked"
    return Diagnostic(Code.NOT_JAVA, "information", message, start, end)
