"""What the finders of slips are given, and what they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Parse, parse


class Remedy(NamedTuple):
    """Writes `text` in place of each of these tokens."""

    title: str
    indices: Sequence[int]
    text: str
    safe: bool = False


class Slip(NamedTuple):
    code: str
    message: str
    at: int
    remedies: list[Remedy]


@dataclass(frozen=True)
class Code:
    """Tokens that parse. `ascii` says that their text has no other characters."""

    tokens: Tokens
    parsed: Parse
    snippet: bool
    file_stem: str
    ascii: bool

    @cached_property
    def words(self) -> set[str]:
        return set(self.tokens.texts)

    def innermost(self, index: int) -> str:
        return next(self.parsed.enclosing(index), ("",))[0]

    def parses_with(self, indices: Sequence[int], word: str) -> bool:
        """Whether the code still parses with one word in place of each of these tokens."""
        tokens, kind = self.tokens, lex(word).kinds[0]
        texts, kinds = tokens.texts.copy(), tokens.kinds.copy()
        for index in indices:
            texts[index], kinds[index] = word, kind
        changed = Tokens(tokens.gaps, texts, kinds, tokens.ids)
        return isinstance(parse(changed, snippet=self.snippet), Parse)
