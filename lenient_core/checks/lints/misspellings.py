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


class Role(Enum):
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
    role: Role
    is_plausible: bool = False


def meaning_of(word: str) -> Meaning | None:
    plain = without_foreign_letters(word)
    if len(word) == len(plain) + 1:
        if plain == "return":
            return Meaning(plain, Role.STATEMENT)
        if plain in ("void", "int", "String", "System"):
            return Meaning(plain, Role.TYPE)
    return misspellings().get(word)


def _typos(word: str) -> set[str]:
    return scrambled(word) | shortened(word)


@cache
def misspellings() -> dict[str, Meaning]:
    table: dict[str, Meaning] = {}

    def add(meant: str, role: Role, written: Iterable[str], plausible: Iterable[str] = ()) -> None:
        table.update(dict.fromkeys(written, Meaning(meant, role)))
        table.update(dict.fromkeys(plausible, Meaning(meant, role, is_plausible=True)))

    add("return", Role.STATEMENT, mistyped("return") | {"eturn", "retur", "Return"})
    for word in ("return", "throw", "else"):
        add(word, Role.STATEMENT, _typos(word))
    for word in "void public private protected int double boolean float long char".split():
        add(word, Role.TYPE, _typos(word))
    add("public", Role.TYPE, ["Public"])
    add("private", Role.TYPE, ["Private"])
    add("int", Role.TYPE, [], ["Int"])
    add("char", Role.TYPE, [], ["Char"])
    add("boolean", Role.TYPE, ["bool"], ["Bool"])
    add("String", Role.TYPE, _typos("String") | {"string"}, ["Sting"])
    add("System", Role.TYPE, _typos("System") | {"system"})
    for name in _CLASSES:
        # A lost letter may make a word of another language, such as `Objet`.
        add(
            name,
            Role.TYPE,
            scrambled(name) | {name.lower()},
            (shortened(name) | {name.capitalize()}) - {name},
        )
    add("Integer", Role.TYPE, ["Interger"])
    add("true", Role.VALUE, scrambled("true"), ["True"])
    add("false", Role.VALUE, scrambled("false"), ["False"])
    add("null", Role.VALUE, scrambled("null") | {"nullptr"}, ["Null", "NULL", "None"])
    for name in ("out", "print", "printf", "println"):
        add(name, Role.PRINTING, _typos(name) | {name.capitalize()})
    add("println", Role.PRINTING, ["printIn", "printLn", "PrintLn", "print1n", "printin", "printl"])
    add("void", Role.METHOD, FUNCTION_WORDS)
    add("default", Role.LABEL, _typos("default") | {"Default"})
    add("var", Role.VARIABLE, ["let"])
    return table
