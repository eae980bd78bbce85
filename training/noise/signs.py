"""Wrong, extra and lost punctuation."""

from lenient_core.repair import layout
from lenient_core.repair.scan import opener_of
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import CHARACTER, MODIFIERS, NAME, OPERATORS, SEPARATORS, STRING
from lenient_core.syntax.segmenter import breaks_line, line_stop
from training.noise.flaws import add, change, lose, lose_token
from training.noise.sample import Flaw, NoPlace, Sample

# What was meant, and what people type instead.
_CONFUSED: dict[str, dict[str, float]] = {
    ";": {":": 5, ",": 4, ".": 1, ")": 0.3, "{": 0.3, "'": 0.3},
    ",": {".": 3, ";": 3, ":": 0.5},
    ".": {",": 2, ":": 0.3, "->": 0.3},
    ":": {";": 4, "=": 2, ",": 0.5, "->": 0.2},
    ")": {"}": 2, "]": 1, "(": 1, "0": 0.5, ";": 0.5},
    "(": {"{": 1, "[": 1, ")": 1, "9": 0.3},
    "{": {"(": 2, "[": 1, "}": 1, ";": 1, ":": 1},
    "}": {")": 2, "]": 2, "{": 1},
    "[": {"(": 1, "{": 1},
    "]": {")": 1, "}": 1},
    "=": {"==": 2, "-": 1, "+": 1, ":": 1},
    "+": {",": 0.3, ".": 1},
    "->": {"=": 1, ">": 1, "-": 1},
    "throw": {"throws": 1},
    "throws": {"throw": 1},
    "extends": {"implements": 1},
    "implements": {"extends": 1},
    "class": {"void": 1},
}


def confused(sample: Sample) -> list[Flaw]:
    meant = sample.weighted(
        dict.fromkeys(_CONFUSED, 0.5) | {";": 7, ",": 2.5, ".": 1, ":": 2, ")": 1.5, "}": 1, "{": 1}
    )
    return [change(sample, sample.find(meant), sample.weighted(_CONFUSED[meant]), f"replace {meant}")]


def swapped(sample: Sample) -> list[Flaw]:
    if sample.chance(0.4):
        index = sample.find(sample.weighted({">=": 3, "<=": 2}))
        return [change(sample, index, sample.texts[index][::-1], "swap")]
    index = sample.find(")", before=";") if sample.chance(0.4) else sample.anywhere()
    if breaks_line(sample.gaps[index + 1]) or index + 2 >= len(sample.kinds):
        raise NoPlace
    text = sample.texts[index + 1] + sample.gaps[index + 1] + sample.texts[index]
    return [Flaw(layout.replace(sample.tokens, index, index + 2, text), "swap")]


def lost_empty_parentheses(sample: Sample) -> list[Flaw]:
    index = sample.find("(", before=")")
    return [lose(sample, index, index + 2, "insert ()")]


def extra_empty_parentheses(sample: Sample) -> list[Flaw]:
    index = sample.find("{", after=f"{NAME} try else do )")
    return [add(sample, index, "()", "delete 2")]


def lost_line_ending(sample: Sample) -> list[Flaw]:
    index = sample.find(")", before=";")
    gap = sample.gaps[index + 2]
    return [Flaw(Splice(index, index + 2, gap), "insert )")]


def closed_too_early(sample: Sample) -> list[Flaw]:
    index = sample.find(sample.weighted({"+": 3, "&&": 1, "||": 1}))
    opener = opener_of(sample.tokens, index, ")")
    if opener is None:
        raise NoPlace
    return [add(sample, index, ")"), lose_token(sample, sample.closer(opener))]


def extra_sign(sample: Sample) -> list[Flaw]:
    sign, before = sample.weighted(
        {
            (",", ")"): 3,
            ("+", ")"): 1.5,
            (";", ")"): 1,
            (".", ";"): 1,
            (")", ";"): 5,
            (";", "else"): 1.5,
            (";", "."): 1.5,
            (";", "+"): 0.5,
        }
    )
    return [add(sample, sample.find(before), sign)]


def extra_anywhere(sample: Sample) -> list[Flaw]:
    signs = sorted(SEPARATORS) * 3 + sorted(OPERATORS) + sorted(MODIFIERS)
    return [add(sample, sample.anywhere(), sample.random.choice(signs))]


def lost_quote(sample: Sample) -> list[Flaw]:
    index = sample.find(STRING)
    stop, text = line_stop(sample.tokens, index), sample.texts[index]
    typed = sample.weighted({text[:-1]: 5, text[1:]: 2, f"'{text[1:-1]}'": 1, f"“{text[1:-1]}”": 0.5})
    rest = sample.tokens.source(index + 1, stop) + sample.gaps[stop]
    return [Flaw(Splice(index, stop, sample.gaps[index] + typed + rest), "")]


def lost_list_comma(sample: Sample) -> list[Flaw]:
    opener = sample.one_of(sample.array_initializers)
    commas = [at for at in range(opener, sample.closer(opener)) if sample.kinds[at] == ","]
    return [lose_token(sample, sample.one_of(commas))]


def lost_label_colon(sample: Sample) -> list[Flaw]:
    label = sample.find(sample.weighted({"case": 2, "default": 1}))
    colons = [at for at in range(label, line_stop(sample.tokens, label)) if sample.kinds[at] == ":"]
    return [lose_token(sample, sample.one_of(colons[:1]))]


def half_quoted_character(sample: Sample) -> list[Flaw]:
    index = sample.find(CHARACTER)
    stop, letter = line_stop(sample.tokens, index), sample.texts[index][1:-1]
    typed = sample.random.choice([f'"{letter}', f"'{letter}", f"{letter}'", f"'{letter}\""])
    rest = sample.tokens.source(index + 1, stop) + sample.gaps[stop]
    return [Flaw(Splice(index, stop, sample.gaps[index] + typed + rest), "")]
