"""Misspelled words that parse as names: `retrun found;`, `string`, `system.out`, `ture`.

A word counts only where the text never declares it, which is where every use of it has the role of the word
that was meant.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import filterfalse
from string import ascii_lowercase
from typing import NamedTuple

from lenient_core.repair.missing_types import types_for
from lenient_core.repair.scan import occurrences, outer_tokens
from lenient_core.repair.slips.slip import Code, Remedy, Slip
from lenient_core.syntax import kinds as k
from lenient_core.syntax.kinds import BOXES

_BEFORE_STATEMENT = k.words("; { } ) else :")
_BEFORE_VALUE = k.words("= == != return ( , ? : && ||")
_STATIC_MEMBERS = {
    "System": k.words("out in err"),
    "Math": k.words("abs ceil floor max min pow random round sqrt PI"),
    "Integer": k.words("parseInt valueOf MAX_VALUE MIN_VALUE"),
    "String": k.words("valueOf"),
}
_CLASSES = "ArrayList BufferedReader HashMap HashSet LinkedList StringBuilder".split()
_PRINTS = k.words("print println printf out")
_FUNCTION_WORDS = k.words("def fn fun func function")


class Meaning(NamedTuple):
    """`plausible` marks a word that could be a class or constant from another file."""

    word: str
    fits: Callable[[Code, int, str], bool]
    plausible: bool = False


def _starts_statement(code: Code, at: int, _: str) -> bool:
    kinds, texts = code.tokens.kinds, code.tokens.texts
    if at and kinds[at - 1] not in _BEFORE_STATEMENT:
        return False
    if kinds[at + 1] == "(":
        return code.tokens.gaps[at + 1] == " " and code.innermost(at) == "MethodInvocation"
    # `Return found;` would declare `found`, so it is a slip only where that is known already.
    return kinds[at + 1] == k.NAME and (texts[at][0].islower() or texts.index(texts[at + 1]) < at)


def _is_type(code: Code, at: int, meant: str) -> bool:
    kinds, texts = code.tokens.kinds, code.tokens.texts
    before, after = kinds[at - 1], kinds[at + 1]
    if after == ".":
        return (
            before != "."
            and texts[at + 2] in _STATIC_MEMBERS.get(meant, ())
            and not _is_snippets_own(code, at)
        )
    if before in (".", "extends", "implements", "instanceof", k.NAME) or after in ("=", ";"):
        return False
    if meant in k.KEYWORDS and (after in ("(", "<") or (meant not in BOXES and after != k.NAME)):
        return False
    return code.innermost(at) == "SimpleType"


def _is_snippets_own(code: Code, at: int) -> bool:
    """A snippet may well use a variable `string` or `math` that it does not declare."""
    return code.snippet and code.tokens.texts[at] in ("string", "math", "integer")


def _is_value(code: Code, at: int, _: str) -> bool:
    kinds = code.tokens.kinds
    if kinds[at - 1] not in _BEFORE_VALUE or kinds[at + 1] not in (";", ")", ",", ":", "&&", "||"):
        return False
    kind, start, _stop = next(code.parsed.enclosing(at))
    return kind != "SwitchCase" and (start < at or kind.endswith("Expression"))


def _is_printing(code: Code, at: int, meant: str) -> bool:
    before = [text.lower() for text in code.tokens.texts[max(0, at - 4) : at]]
    if meant == "out":
        return before[-2:] == ["system", "."]
    return before[:2] == ["system", "."] and before[2:] in (["out", "."], ["err", "."])


def _names_method(code: Code, at: int, _: str) -> bool:
    return code.tokens.kinds[at + 1 : at + 3] == [k.NAME, "("]


def _names_variable(code: Code, at: int, _: str) -> bool:
    return code.tokens.kinds[at + 1 : at + 3] == [k.NAME, "="]


def _is_label(code: Code, at: int, _: str) -> bool:
    return code.tokens.kinds[at + 1] == ":" and code.innermost(at) == "LabeledStatement"


def _scrambled(word: str) -> set[str]:
    """The word with a letter lost, doubled, or swapped with the next."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(len(word))]
    swapped = {head + tail[:1] + letter + tail[1:] for head, letter, tail in cuts}
    lost = {head + tail for head, _, tail in cuts if len(word) > 4 and head and tail}
    return (swapped | lost | {head + 2 * letter + tail for head, letter, tail in cuts}) - {word}


@cache
def _meanings() -> dict[str, Meaning]:
    table: dict[str, Meaning] = {}

    def add(
        meant: str, fits: Callable[[Code, int, str], bool], written: set[str], plausible: str = ""
    ) -> None:
        table.update(dict.fromkeys(written, Meaning(meant, fits)))
        table.update(dict.fromkeys(plausible.split(), Meaning(meant, fits, plausible=True)))

    mistyped = {
        "return"[:at] + letter + "return"[at + kept :]
        for at in range(1, 6)
        for kept in (0, 1)
        for letter in ascii_lowercase
    }
    add("return", _starts_statement, mistyped - {"return"} | {"eturn", "retur", "Return"})
    for word in ("return", "throw", "else"):
        add(word, _starts_statement, _scrambled(word))
    for word in (
        "void",
        "public",
        "private",
        "protected",
        "int",
        "double",
        "boolean",
        "float",
        "long",
        "char",
    ):
        add(word, _is_type, _scrambled(word))
    add("public", _is_type, {"Public"})
    add("private", _is_type, {"Private"})
    add("int", _is_type, set(), "Int")
    add("char", _is_type, set(), "Char")
    add("boolean", _is_type, {"bool"}, "Bool")
    add("String", _is_type, _scrambled("String") - {"Sting"} | {"string"}, "Sting")
    add("System", _is_type, _scrambled("System") | {"system"})
    for name in ("Math", "Integer", "Object", "Scanner"):
        add(name, _is_type, {name.lower()})
    for name in _CLASSES:
        add(name, _is_type, {name.lower()}, name.capitalize())
    add("true", _is_value, {"ture", "treu"}, "True")
    add("false", _is_value, {"flase", "fasle", "fales"}, "False")
    add("null", _is_value, {"nulll", "nullptr"}, "Null NULL None")
    for name in _PRINTS:
        add(name, _is_printing, _scrambled(name) | {name.capitalize()})
    add("println", _is_printing, {"printIn", "printLn", "PrintLn", "print1n", "printin", "printl"})
    add("void", _names_method, set(_FUNCTION_WORDS))
    add("default", _is_label, _scrambled("default") | {"Default"})
    add("var", _names_variable, {"let"})
    return table


@cache
def _suspects() -> frozenset[str]:
    return frozenset(_meanings())


def _meaning(word: str) -> Meaning | None:
    """Also knows a word with a letter from an input method glued to it."""
    plain = "".join(filter(str.isascii, word))
    if plain == "return" and len(word) == len(plain) + 1:
        return Meaning(plain, _starts_statement)
    if plain in ("void", "int", "String", "System") and len(word) == len(plain) + 1:
        return Meaning(plain, _is_type)
    return _meanings().get(word)


def _suspects_among(_: list[str], texts: list[str]) -> list[str]:
    words = set(texts)
    return [*_suspects() & words, *(word for word in filterfalse(str.isascii, words) if len(word) < 8)]


def misspelled_words(code: Code) -> Iterator[Slip]:
    texts = code.tokens.texts
    for word in sorted({word for _, word in code.scan(_suspects_among)}):
        meaning = _meaning(word)
        if not meaning or not all(meaning.fits(code, at, meaning.word) for at in occurrences(texts, word)):
            continue
        uses = list(occurrences(texts, word))
        if (not meaning.plausible or _cannot_be_known(code, uses, meaning)) and code.parses_with(
            uses, meaning.word
        ):
            yield from (_slip(code, at, meaning.word) for at in uses)


def _cannot_be_known(code: Code, uses: list[int], meaning: Meaning) -> bool:
    """Whether a word that could come from another file does not."""
    tokens = code.tokens
    kinds = tokens.kinds
    if meaning.fits is _is_value:
        starred = any(kinds[at - 1] == "." for at in occurrences(kinds, "*"))
        return not (code.snippet or starred or "extends" in kinds or "implements" in kinds) or (
            meaning.word != "null" and any(at > 2 and kinds[at - 3] == "boolean" for at in uses)
        )
    # No class of one's own takes a bare literal.
    values = [at + 3 for at in uses if kinds[at + 1 : at + 3] == [k.NAME, "="]]
    if any(kinds[at] in k.LITERALS - {"null"} and len(list(outer_tokens(tokens, at))) == 1 for at in values):
        return True
    roots = {tokens.texts[at + 1] for at in occurrences(kinds, "import")}
    return not code.snippet and "package" not in kinds and roots <= {"java", "javax"}


def _slip(code: Code, at: int, meant: str) -> Slip:
    kinds, word = code.tokens.kinds, code.tokens.texts[at]
    message = f"`{word}` should be `{meant}`"
    if word in _FUNCTION_WORDS:
        meant = types_for(code.tokens, at + 1)[0]
        message = f"Java has no `{word}`; a method starts with the type that it returns"
    elif word == "let":
        message = "Java has no `let`; a variable starts with its type, or with `var`"
    elif meant in BOXES and kinds[at - 1] in ("<", ",") and kinds[at + 1] in (">", ",", k.JOINED_GREATER):
        meant = BOXES[meant]
        message = f"`{word}` should be `{meant}`"
    elif word.lower() == meant.lower():
        message += ": Java tells capitals from small letters"
    safe = meant in ("return", "throw") and word[0].islower() and kinds[at + 1] == k.NAME
    return Slip("misspelled-word", message, at, [Remedy(f"Change `{word}` to `{meant}`", [at], meant, safe)])
