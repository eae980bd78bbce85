"""Another file's declarations, parsed without its method bodies."""

from functools import lru_cache

from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.text.limits import LimitError

_CLASS_WORDS = frozenset({"class", "interface", "enum", "record"})


@lru_cache(maxsize=400)
def outline(text: str) -> ast.Root | None:
    """Its offsets are those of the whole text. None where even the declarations do not parse."""
    tokens = _without_bodies(lex(text))
    try:
        parsed = parse(tokens)
    except LimitError:
        return None
    return None if isinstance(parsed, Failure) else ast.view(build_tree(parsed, tokens))


def declaring_tokens(text: str) -> list[str]:
    """Those that an outline is made of."""
    return _without_bodies(lex(text)).texts


def _without_bodies(tokens: Tokens) -> Tokens:
    """Turns the inside of all braces but a class's into trivia, which is quick and hides its mistakes."""
    kinds, texts = tokens.kinds, tokens.texts
    kept: list[int] = []
    gaps: list[str] = []
    at, last = 0, len(kinds) - 1
    in_class_header = False
    while at <= last:
        kept.append(at)
        gaps.append(tokens.gaps[at])
        if texts[at] in _CLASS_WORDS and kinds[at + 1] == NAME:
            in_class_header = True
        elif kinds[at] == "{" and not in_class_header:
            closer = _closer(kinds, at)
            kept.append(closer)
            gaps.append(tokens.source(at + 1, closer) + tokens.gaps[closer])
            at = closer
        elif kinds[at] in ("{", ";"):
            in_class_header = False
        at += 1
    return Tokens(gaps, [texts[at] for at in kept], [kinds[at] for at in kept], kept)


def _closer(kinds: list[str], at: int) -> int:
    """The `}` of the `{` at `at`, or the last token."""
    depth = 1
    while depth:
        try:
            closer = kinds.index("}", at + 1)
        except ValueError:
            return len(kinds) - 1
        depth += kinds[at + 1 : closer].count("{") - 1
        at = closer
    return at
