"""The misspellings that parse as names, each with the word that was meant."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from lenient_core.syntax.kinds import words
from lenient_core.syntax.spelling import mistyped, scrambled, shortened, without_foreign_letters

FUNCTION_WORDS = words("def fn fun func function")
_CLASSES = words(
    "ArrayList BufferedReader Exception HashMap HashSet Integer LinkedList Math Object Random Scanner"
    " StringBuilder"
)


class WordPlace(Enum):
    """Where the word that was meant can stand."""

    STATEMENT = auto()
    TYPE = auto()
    VALUE = auto()
    PRINTING = auto()
    METHOD = auto()
    VARIABLE = auto()
    LABEL = auto()


class Meaning(NamedTuple):
    """`is_plausible` marks a misspelling that could be a class or a constant from another file."""

    word: str
    role: WordPlace
    is_plausible: bool = False


def meaning_of(word: str) -> Meaning | None:
    plain = without_foreign_letters(word)
    if len(word) == len(plain) + 1:
        if plain == "return":
            return Meaning(plain, WordPlace.STATEMENT)
        if plain in ("void", "int", "String", "System"):
            return Meaning(plain, WordPlace.TYPE)
    return misspellings().get(word)


def _typos(word: str) -> set[str]:
    return scrambled(word) | shortened(word)


@cache
def misspellings() -> dict[str, Meaning]:
    table: dict[str, Meaning] = {}

    def add(meant: str, role: WordPlace, written: Iterable[str], plausible: Iterable[str] = ()) -> None:
        table.update(dict.fromkeys(written, Meaning(meant, role)))
        table.update(dict.fromkeys(plausible, Meaning(meant, role, is_plausible=True)))

    add("return", WordPlace.STATEMENT, mistyped("return") | {"eturn", "retur", "Return"})
    for word in ("return", "throw", "else"):
        add(word, WordPlace.STATEMENT, _typos(word))
    for word in "void public private protected int double boolean float long char".split():
        add(word, WordPlace.TYPE, _typos(word))
    add("public", WordPlace.TYPE, ["Public"])
    add("private", WordPlace.TYPE, ["Private"])
    add("int", WordPlace.TYPE, [], ["Int"])
    add("char", WordPlace.TYPE, [], ["Char"])
    add("boolean", WordPlace.TYPE, ["bool"], ["Bool"])
    add("String", WordPlace.TYPE, _typos("String") | {"string"}, ["Sting"])
    add("System", WordPlace.TYPE, _typos("System") | {"system"})
    for name in _CLASSES:
        # A lost letter may make a word of another language, such as `Objet`.
        add(
            name,
            WordPlace.TYPE,
            scrambled(name) | {name.lower()},
            (shortened(name) | {name.capitalize()}) - {name},
        )
    add("Integer", WordPlace.TYPE, ["Interger"])
    add("true", WordPlace.VALUE, scrambled("true"), ["True"])
    add("false", WordPlace.VALUE, scrambled("false"), ["False"])
    add("null", WordPlace.VALUE, scrambled("null") | {"nullptr"}, ["Null", "NULL", "None"])
    for name in ("out", "print", "printf", "println"):
        add(name, WordPlace.PRINTING, _typos(name) | {name.capitalize()})
    add("println", WordPlace.PRINTING, ["printIn", "printLn", "PrintLn", "print1n", "printin", "printl"])
    add("void", WordPlace.METHOD, FUNCTION_WORDS)
    add("default", WordPlace.LABEL, _typos("default") | {"Default"})
    add("var", WordPlace.VARIABLE, ["let"])
    return table
