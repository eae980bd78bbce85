"""A lossless lexer for Java 8 to 25. It never fails: what javac rejects becomes a malformed token."""

import re
import struct
import unicodedata
from array import array
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import add

from lenient_core.syntax import kinds as k
from lenient_core.text.lazy import cached_property

# Finds the comments in a gap.
COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_GAP = (
    r"( [ \t\r\n\f]*+ (?: (?: //[^\r\n]*+ | /\*[^*]*+\*++(?:[^/][^*]*+\*++)*+/ | \x1a\Z ) [ \t\r\n\f]*+ )*+ )"
)
# Slower, and needed only where a comment may hold a broken escape.
_CHECKED_GAP = r"( (?: [ \t\r\n\f]++ | //[^\r\n\ufffe]*+(?!\ufffe) | /\*(?:[^*\ufffe]++|\*(?!/))*+\*/ )*+ )"
_TOKEN = r"""
    ( [A-Za-z_$][A-Za-z0-9_$\x7f]*+
    | [(){}\[\];,@~?]
    | \"\"\" (?: [ \t\f]*+[\r\n] (?:[^"\\]++|\\.|"(?!""))*+ (?:\"\"\"|\\?\Z) )?
    | " (?:[^"\\\r\n]++|\\[^\r\n]?)*+ "?
    | 0[xX][0-9a-fA-F_]*+ (?:\.[0-9a-fA-F_]*+)? (?:[pP][+-]?[0-9_]*+)? [fFdDlL]?
    | 0[bB][0-9_]*+[lL]?
    | (?: [0-9][0-9_]*+(?:\.(?!\.)[0-9_]*+)? | \.[0-9][0-9_]*+ )
      (?:[eE][+-]?[0-9][0-9_]*+)? (?:[fFdDlL](?![A-Za-z]))?
    | \.++ | -> | :: | \+\+ | -- | && | \|\| | <<=? | [-+*/%&|^=!<>]=
    | ' (?:[^'\\\r\n]|\\[^\r\n])*+ '
    | //[^\r\n]*+ | /\*.*?(?:\*/|\Z)
    | . | \Z )
    """
_ESCAPE = r"""\\(?:[btnfrs"'\\]|[0-3][0-7][0-7]|[0-7][0-7]?)"""
_STRING = re.compile(rf'"(?:[^"\\\ufffe]++|{_ESCAPE})*+"')
_CLOSED_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_TEXT_BLOCK_BODY = re.compile(rf"(?:[^\\\ufffe]++|\\[\r\n]|{_ESCAPE})*+")
_CHARACTER = re.compile(rf"'(?:[^'\\\ufffe\U00010000-\U0010ffff]|{_ESCAPE})'")
_DIGITS, _HEX_DIGITS = r"[0-9](?:[0-9_]*[0-9])?", r"[0-9a-f](?:[0-9a-f_]*[0-9a-f])?"
_INTEGER = re.compile(rf"(0x{_HEX_DIGITS}|0b[01](?:[01_]*[01])?|0[0-7_]*[0-7]|0|(?!0){_DIGITS})(l?)")
_DECIMAL_FLOAT = re.compile(
    rf"(?=.*[.efd])(({_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[+-]?{_DIGITS})?)([fd]?)"
)
_HEX_FLOAT = re.compile(rf"(0x({_HEX_DIGITS}\.?|(?:{_HEX_DIGITS})?\.{_HEX_DIGITS})p[+-]?{_DIGITS})([fd]?)")
_UNICODE_ESCAPE = re.compile(r"\\(u+([0-9a-fA-F]{4})|u|)")
_USUAL = b"\t\n\f\r" + bytes(range(32, 127))
_UNUSUAL = re.compile(r"[^\t\n\f\r -~]+")
# Stands for the backslash of a malformed `\u`, which is an error even inside a comment.
_BROKEN_ESCAPE = "\ufffe"
_OWN_KIND = {text: text for text in k.KEYWORDS | k.OPERATORS | k.SEPARATORS} | {"": k.END}


@dataclass(frozen=True)
class Tokens:
    """Parallel lists. `gaps[i]` holds the space and comments before token `i`; the last token is `END`.

    An id stays with its token when others are spliced in before it.
    """

    gaps: list[str]
    texts: list[str]
    kinds: list[str]
    ids: list[int]

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def ends(self) -> "array[int]":
        return array("q", accumulate(map(add, map(len, self.gaps), map(len, self.texts))))

    @cached_property
    def text(self) -> str:
        return self.source()

    def known_to_be(self, text: str, ends: "array[int] | None" = None) -> "Tokens":
        """Spares working out what the caller already has."""
        vars(self).update({"text": text} if ends is None else {"text": text, "ends": ends})
        return self

    def start(self, index: int) -> int:
        return self.ends[index] - len(self.texts[index])

    def source(self, start: int = 0, stop: int | None = None) -> str:
        """The text of these tokens, each with the gap before it."""
        return "".join(chain.from_iterable(zip(self.gaps[start:stop], self.texts[start:stop], strict=True)))


def lex(text: str) -> Tokens:
    plain, offsets = read_escapes(text) if "\\u" in text else (text, None)
    if not plain.isascii() or plain.encode().translate(None, _USUAL):
        plain = _UNUSUAL.sub(lambda run: "".join(map(_stand_in, run[0])), plain)
        if text.startswith("\ufeff"):
            plain = " " + plain[1:]
    # `findall` would make a tuple for each token. Nothing lies between matches, so each third piece is empty.
    pieces = re.split(
        (_CHECKED_GAP if _BROKEN_ESCAPE in plain else _GAP) + _TOKEN, plain, flags=re.VERBOSE | re.DOTALL
    )
    del pieces[::3]
    if len(pieces) > 2 and not pieces[-3]:
        del pieces[-2:]
    gaps, texts = pieces[::2], pieces[1::2]
    kinds = list(map(_Kinds(_OWN_KIND).__getitem__, texts))
    if ">>" in plain:
        _join_shifts(gaps, kinds)
    if plain != text:
        cuts = list(accumulate(map(len, pieces), initial=0))
        written = [text[a:b] for a, b in pairwise([offsets[cut] for cut in cuts] if offsets else cuts)]
        gaps, texts = written[::2], written[1::2]
    return Tokens(gaps, texts, kinds, list(range(len(kinds)))).known_to_be(text)


def read_escapes(text: str) -> tuple[str, list[int]]:
    """Replaces each Unicode escape by its character, and gives each character's offset in `text`."""
    parts: list[str] = []
    offsets: list[int] = []
    at = 0
    # Where a backslash ends that is not yet one of a pair. A written one keeps the next from being an escape.
    unpaired, was_escape = -1, False
    for escape in _UNICODE_ESCAPE.finditer(text):
        is_second, character = escape.start() == unpaired, "\\"
        was_escape = bool(escape[1]) and (was_escape or not is_second)
        if was_escape:
            character = chr(int(escape[2], 16)) if escape[2] else _BROKEN_ESCAPE
            parts += [
                text[at : escape.start()],
                "\ufffd" if escape[2] and character == _BROKEN_ESCAPE else character,
            ]
            offsets += range(at, escape.start() + 1)
            at = escape.end()
        unpaired = escape.end() if character == "\\" and not is_second else -1
    return "".join(parts) + text[at:], [*offsets, *range(at, len(text) + 1)]


def word_of(text: str) -> str:
    """A name, keyword or operator as javac reads it: with its escapes read, and without what it ignores."""
    if text.isascii() and "\\" not in text:
        return text
    plain = read_escapes(text)[0].encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return "".join([one for one in plain if unicodedata.category(one) not in ("Cf", "Cc")]) or text


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    """An ASCII character that lexes like this one, which keeps the pattern small and quick."""
    category = unicodedata.category(character)
    if category[0] == "L" or category in ("Nl", "Sc", "Pc", "Cs"):
        return "$"
    if category in ("Nd", "Mn", "Mc", "Cf") or (
        category == "Cc" and character not in "\v\x1a\x1c\x1d\x1e\x1f"
    ):
        return "\x7f"
    return character


def _join_shifts(gaps: list[str], kinds: list[str]) -> None:
    at = -1
    for _ in range(kinds.count(">")):
        at = kinds.index(">", at + 1)
        if not gaps[at + 1] and kinds[at + 1] in (">", ">="):
            kinds[at] = k.JOINED_GREATER


class _Kinds(dict[str, str]):
    def __missing__(self, text: str) -> str:
        first = text[0]
        kind = self[text] = k.NAME if first.isalpha() or first in "_$" else _literal_kind(text)
        return kind


def _literal_kind(text: str) -> str:
    first = text[0]
    if text.startswith('"""'):
        if len(text) < 7 or not text.endswith('"""'):
            return k.UNCLOSED_TEXT_BLOCK
        return k.TEXT_BLOCK if _TEXT_BLOCK_BODY.fullmatch(text[3:-3]) else k.BAD_ESCAPE
    if first == '"':
        if _STRING.fullmatch(text):
            return k.STRING
        return k.BAD_ESCAPE if _CLOSED_STRING.fullmatch(text) else k.UNCLOSED_STRING
    if first == "'":
        return k.CHARACTER if _CHARACTER.fullmatch(text) else k.BAD_CHARACTER_LITERAL
    if first == "/":
        return k.BAD_ESCAPE if text[1] == "/" or text[2:].endswith("*/") else k.UNCLOSED_COMMENT
    if first == "…" or text.startswith(".."):
        return k.DOTS
    return _number_kind(text.lower()) if first in "0123456789." else k.ILLEGAL


def _number_kind(text: str) -> str:
    if integer := _INTEGER.fullmatch(text):
        digits, bits = integer[1].replace("_", ""), 64 if integer[2] else 32
        if digits[0] == "0":
            value = int(digits, 0 if digits[1:2] in ("x", "b") else 8)
            return k.NUMBER if value < 1 << bits else k.BAD_NUMBER
        excess = int(digits[:25]) - (1 << bits - 1)
        return k.NUMBER if excess < 0 else k.BAD_NUMBER if excess else k.NEGATED_NUMBER
    parts = _HEX_FLOAT.fullmatch(text) or _DECIMAL_FLOAT.fullmatch(text)
    if not parts:
        return k.BAD_NUMBER
    try:
        size = (float.fromhex if text.startswith("0x") else float)(parts[1].replace("_", ""))
        if parts[3] == "f":
            (size,) = struct.unpack("<f", struct.pack("<f", size))
    except OverflowError:
        return k.BAD_NUMBER
    return k.NUMBER if size < float("inf") and (size or not parts[2].strip("0._")) else k.BAD_NUMBER
