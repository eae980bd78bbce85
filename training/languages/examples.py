"""Excerpts as people post them, each with its language. Java's have a snippet's noise and mistakes."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from lenient_core.snippets.detect.lines import shapes_of
from lenient_core.snippets.parse.lenient import parse_leniently
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Parse
from training.languages.material import GROOVY, JAVA, LANGUAGES, NOT_CODE, PROSE, TRACE, Material
from training.languages.output import Printer

_LENGTHS = [1, 1, 1, 2, 2, 3, 4, 6, 9, 14, 22, 40]
# Java is the likeliest, since a text that could be either should be checked.
_SHARES = {JAVA: 16, PROSE: 4, TRACE: 3, "Kotlin": 3, GROOVY: 2, "JavaScript": 2, "C, C++ or C#": 2}
_INNER_STATEMENTS = re.compile(r"(?<=\{\n)(?:[^\n{}]*;\n)+")
_WORD = re.compile(r"\w+|\S")


class Example(NamedTuple):
    """`shapes` are its lines'. It `is_mixed` where Java has lines of another kind among its own."""

    language: str
    shapes: list[str]
    is_mixed: bool = False


class Examples:
    def __init__(self, material: Material, random: Random) -> None:
        self._material, self._random = material, random
        self._printer = Printer(material[JAVA], random)
        self._languages = [language for language in LANGUAGES if material[language] or language == TRACE]

    def __iter__(self) -> Iterator[Example]:
        random, shares = self._random, [_SHARES.get(language, 1) for language in self._languages]
        while True:
            [language] = random.choices(self._languages, shares)
            text = self._excerpt(language)
            is_mixed = language == JAVA and ";" in text and random.random() < 0.15
            if language == JAVA:
                text = self._with_other_lines(text) if is_mixed else self._damaged(text)
            tokens = lex(text)
            shapes = shapes_of(tokens)
            # A brace alone is any language's.
            if any(map(str.isalnum, "".join(shapes))) and (
                language == JAVA or not _is_also_java(tokens, language)
            ):
                yield Example(language, shapes, is_mixed)

    def _excerpt(self, language: str) -> str:
        random, texts = self._random, self._material[language]
        if language == TRACE and (not texts or random.random() < 0.95):
            return self._printer.trace()
        if language == PROSE and random.random() < 0.4:
            return self._printer.values()
        text = random.choice(texts)
        if language not in NOT_CODE:
            text = re.sub(r"(?ms)^\s*/\*.*?\*/", "", text)
        lines = [line for line in text.splitlines() if line.strip()]
        # Imports are a large part of a file, and a small one of what is posted.
        if random.random() < 0.8:
            lines = [line for line in lines if not line.startswith(("import ", "package "))] or lines
        length = random.choice(_LENGTHS)
        start = 0 if random.random() < 0.2 else random.randrange(max(1, len(lines) - length + 1))
        return "\n".join(lines[start : start + length])

    def _with_other_lines(self, text: str) -> str:
        lines = text.split("\n")
        other = self._excerpt(self._random.choice([PROSE, PROSE, *filter(self._material.get, NOT_CODE)]))
        at = self._random.choice([0, len(lines), self._random.randrange(len(lines))])
        lines[at:at] = other.split("\n")[: 2 * text.count(";")]
        return "\n".join(lines)

    def _placeholder(self) -> str:
        words = " ".join(self._random.choices("do some something code here your stuff more the".split(), k=2))
        return self._random.choice(["", "...", words, f"[{words}]", f"<{words}>", f"... {words} ..."]) + "\n"

    def _damaged(self, text: str) -> str:
        random = self._random
        for _ in range(random.choice([0, 1, 1, 1, 2, 4])):
            words = list(_WORD.finditer(text))
            if not words:
                break
            word = random.choice(words)
            before, after, middle = text[: word.start()], text[word.end() :], len(word[0]) // 2
            text = random.choice(
                [
                    before + after,
                    before + word[0][:middle] + word[0][middle + 1 :] + after,
                    before + random.choice([word[0].lower(), word[0].title()]) + after,
                    before + random.choice(["...", "...", "..", "<your value>", "???"]) + after,
                    _INNER_STATEMENTS.sub(self._placeholder(), text),
                    text.replace('"', "'"),
                    before + word[0] + " " + random.choice(words)[0] + after,
                    before + word[0] if len(before) > 12 else text,
                    text.replace("\n", "\n...\n", 1),
                    text.replace(";", "", 1),
                    text.rstrip("; {"),
                    text.replace(";", "") if random.random() < 0.15 else text,
                ]
            )
        return text


def _is_also_java(tokens: Tokens, language: str) -> bool:
    """Another language's statements may be Java's too, and so may a call on a line of its own."""
    if ";" not in tokens.kinds and (
        language in NOT_CODE or len(shapes_of(tokens)) > 1 or "(" not in tokens.kinds
    ):
        return False
    return isinstance(parse_leniently(tokens, {}, is_jshell=False), Parse)
