"""Token kinds. A keyword, separator or operator is its own kind; the others are named here."""

NAME = "<name>"
NUMBER = "<number>"
STRING = "<string>"
CHARACTER = "<character>"
TEXT_BLOCK = "<text block>"
END = "<end>"
# 2147483648 and its `long` twin, which are valid only after a minus sign.
NEGATED_NUMBER = "<negated number>"
# `>` always stands alone, so that type arguments can close one at a time. This one begins a shift.
JOINED_GREATER = "<joined >>"
# `..`, `....` or `…`. Exactly three dots are Java's own `...`.
DOTS = "<dots>"

UNCLOSED_STRING = "<unclosed string>"
UNCLOSED_COMMENT = "<unclosed comment>"
UNCLOSED_TEXT_BLOCK = "<unclosed text block>"
BAD_ESCAPE = "<bad escape>"
BAD_CHARACTER_LITERAL = "<bad character literal>"
BAD_NUMBER = "<bad number>"
ILLEGAL = "<illegal>"
# What came along when code was copied, such as a line number. The lexer never gives it.
DEBRIS = "<debris>"
MALFORMED = frozenset(
    {
        UNCLOSED_STRING,
        UNCLOSED_COMMENT,
        UNCLOSED_TEXT_BLOCK,
        BAD_ESCAPE,
        BAD_CHARACTER_LITERAL,
        BAD_NUMBER,
        ILLEGAL,
    }
)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRIMITIVES = words("boolean byte char double float int long short")
MODIFIERS = words(
    "abstract default final native private protected public static strictfp synchronized transient volatile"
)
KEYWORDS = (
    PRIMITIVES
    | MODIFIERS
    | words(
        "_ assert break case catch class const continue do else enum extends false finally for goto if"
        " implements import instanceof interface new null package return super switch this throw throws"
        " true try void while"
    )
)
ASSIGNMENTS = words("= += -= *= /= %= &= |= ^= <<=")
OPERATORS = ASSIGNMENTS | words("! != % & && * + ++ - -- -> / : < << <= == > >= ? ^ | || ~")
SEPARATORS = words("( ) [ ] { } ; , . ... @ ::")
LITERALS = frozenset({NUMBER, STRING, CHARACTER, TEXT_BLOCK, "true", "false", "null"})
ELLIPSES = frozenset({"...", DOTS})
CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
OPENER_OF = {closer: opener for opener, closer in CLOSER_OF.items()}
BOXES = {kind: kind.capitalize() for kind in sorted(PRIMITIVES)} | {"int": "Integer", "char": "Character"}
