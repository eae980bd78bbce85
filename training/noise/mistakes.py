"""The mistakes that people make, each as a function from a valid sample to its flaws.

The weights blend two counts: novices as they type (Ahmed, Devanbu and Hellendoorn, Table 2), and mistakes
that survived until a commit, among which stray letters and half-typed lines are common.
"""

import string
from collections.abc import Callable

from lenient_core.repair import layout
from lenient_core.repair.actions import INSERTABLE
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import KEYWORDS, MODIFIERS, NAME, OPERATORS, SEPARATORS, STRING
from lenient_core.syntax.segmenter import breaks_line, indentation, line_stop
from training.noise.sample import Flaw, NoPlace, Sample

Mistake = Callable[[Sample], list[Flaw]]
_FOREIGN = "가나함정현ㄴㅇㅁㅈ的了есßñç"
_PROSE = (
    "the a this is to of and for if we it not returns prints check get add value method list new first do"
    " your code here TODO Output Time Space complexity O(n) 1. Step here's class program input in with"
).split()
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
    "throw": {"throws": 3, "this": 0.5},
    "throws": {"throw": 1},
    "extends": {"implements": 1},
    "implements": {"extends": 1},
    "class": {"void": 1},
}


def _lose(sample: Sample, start: int, stop: int, action: str) -> Flaw:
    return Flaw(layout.delete(sample.tokens, start, stop), action)


def _lose_token(sample: Sample, index: int) -> Flaw:
    text = sample.texts[index]
    known = f"insert {text}" if text in INSERTABLE else "name" if sample.kinds[index] == NAME else ""
    if text == "}" and sample.chance(0.15):
        return Flaw(Splice(index, index + 1, sample.gaps[index] + sample.gaps[index + 1]), known)
    return _lose(sample, index, index + 1, known)


def _add(sample: Sample, index: int, text: str, action: str = "delete") -> Flaw:
    return Flaw(layout.insert(sample.tokens, index, text), action)


def _change(sample: Sample, index: int, text: str, action: str) -> Flaw:
    return Flaw(layout.replace(sample.tokens, index, index + 1, text), action)


def _own_line(sample: Sample, index: int, text: str, action: str, *, level: int = 0) -> Flaw:
    gap = sample.gaps[index]
    width = len(indentation(gap).expandtabs(4)) + 4 * (level + (sample.kinds[index] == "}"))
    if not index:
        return Flaw(Splice(0, 0, f"{text}\n{gap}"), action)
    lead = "\n" * sample.weighted({1: 3, 2: 1}) + " " * max(0, width) * sample.chance(0.85)
    return Flaw(Splice(index, index, lead + text + (gap if breaks_line(gap) else "\n" + gap)), action)


def lost(weights: dict[str, float], *, after: str = "", before: str = "") -> Mistake:
    return lambda s: [_lose_token(s, s.find(s.weighted(weights), after=after, before=before))]


def doubled(weights: dict[str, float]) -> Mistake:
    def mistake(sample: Sample) -> list[Flaw]:
        index = sample.find(sample.weighted(weights))
        return [_add(sample, index + 1, sample.texts[index])]

    return mistake


def lost_last_braces(sample: Sample) -> list[Flaw]:
    return [_lose_token(sample, index) for index in sample.places["}"][-sample.weighted({1: 9, 2: 1}) :]]


def unclosed_method(sample: Sample) -> list[Flaw]:
    unit = sample.unit("MethodDeclaration")
    return [_lose_token(sample, unit.base + len(unit.kinds) - 2)]


def unended_declaration(sample: Sample) -> list[Flaw]:
    """The `;` of an abstract method, which is rare in code and so is seeded apart."""
    methods = [unit for unit in sample.units if unit.kind == "MethodDeclaration" and unit.kinds[-2] == ";"]
    unit = sample.one_of(methods)
    return [_lose_token(sample, unit.base + len(unit.kinds) - 2)]


def extra_close_brace(sample: Sample) -> list[Flaw]:
    index = sample.weighted(
        {len(sample.kinds) - 1: 1, sample.find("}") + 1: 2, sample.one_of(sample.boundaries): 1}
    )
    if sample.chance(0.15):
        return [Flaw(Splice(index, index, "}" + sample.gaps[index]), "delete")]
    return [_own_line(sample, index, "}", "delete", level=sample.weighted({0: 3, -1: 2, 1: 1}))]


def _stray_text(sample: Sample) -> str:
    random = sample.random
    makers: dict[Callable[[], str], float] = {
        lambda: "".join(random.choices(_FOREIGN, k=sample.weighted({1: 8, 2: 1, 3: 0.5}))): 28,
        lambda: "".join(
            random.choices(string.ascii_lowercase, k=sample.weighted({1: 5, 2: 2, 3: 2, 5: 1}))
        ): 22,
        lambda: "".join(random.choices(string.ascii_uppercase, k=sample.weighted({1: 4, 3: 1}))): 6,
        lambda: random.choice(["1", "1", "2", "0", "12"]): 9,
        lambda: random.choice([*"`\\#'›", "''", "'a'", '""', "`"]): 10,
        lambda: random.choice([*"/=-+*.,:])(<>[!?@", "*/"]): 11,
        lambda: random.choice(
            ["public", "private", "import", "return", "static", "void", "if", "else", "int"]
        ): 7,
        lambda: sample.texts[sample.find(NAME)]: 7,
    }
    return sample.weighted(makers)()


def stray(sample: Sample) -> list[Flaw]:
    """A key pressed in the wrong window, mostly where the cursor rests: at the end of a line."""
    count = sample.weighted({1: 14, 2: 1, 3: 0.3})
    text = (
        _stray_text(sample)
        if count == 1
        else " ".join(sample.random.choices(["git", "add", "test", "x"], k=count))
    )
    action = "delete" if count == 1 else f"delete {count}"
    index = sample.one_of(sample.boundaries) if sample.chance(0.88) else sample.anywhere()
    gap, where = sample.gaps[index], sample.random.random()
    if not breaks_line(gap) and index:
        return [
            Flaw(
                Splice(index, index, " " * sample.texts[index - 1][-1].isalnum() + text + (gap or " ")),
                action,
            )
        ]
    if where < 0.5 and index:
        return [Flaw(Splice(index, index, " " * sample.chance(0.1) + text + gap), action)]
    if where < 0.85:
        return [_own_line(sample, index, text, action)]
    lead = gap.rstrip(" \t")
    return [Flaw(Splice(index, index, lead + text + (gap[len(lead) :] or " ")), action)]


def half_typed_line(sample: Sample) -> list[Flaw]:
    source = sample.one_of(sample.boundaries[:-1])
    index = source if sample.chance(0.5) else sample.find("}")
    stop = min(
        source + sample.weighted({1: 2, 2: 6, 3: 3, 4: 1.5, 5: 1}), line_stop(sample.tokens, source) - 2
    )
    if stop <= source or not breaks_line(sample.gaps[index]) or sample.kinds[source] == "}":
        raise NoPlace
    text = sample.texts[source] + sample.tokens.source(source + 1, stop)
    return [_own_line(sample, index, text, "delete" if stop == source + 1 else "delete line")]


def lost_comment_mark(sample: Sample) -> list[Flaw]:
    words = sample.random.choices([*_PROSE, sample.texts[sample.find(NAME)]], k=sample.random.randint(3, 9))
    text = (
        sample.weighted({"": 4, "/ ": 2, "/": 1, "# ": 1})
        + " ".join(words)
        + sample.weighted({"": 4, ".": 1, ":": 1})
    )
    index = sample.one_of(sample.boundaries)
    if index and sample.chance(0.2):
        return [Flaw(Splice(index, index, f" {text}\n{sample.gaps[index]}"), "comment")]
    return [_own_line(sample, index, text[0].upper() + text[1:] if sample.chance(0.5) else text, "comment")]


def _mistyped(sample: Sample, word: str) -> str:
    at, letter = sample.random.randrange(len(word)), sample.random.choice(string.ascii_lowercase)
    return sample.weighted(
        {
            word[:at] + word[at + 1 :]: 3,
            word[:at] + letter + word[at:]: 2,
            word[:at] + letter + word[at + 1 :]: 1.5,
            word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]: 2.5,
            word + letter: 0.7,
            word[0].swapcase() + word[1:]: 2,
        }
    )


def _keyword(sample: Sample) -> int:
    present = sorted(KEYWORDS & sample.places.keys())
    return sample.find(
        sample.weighted({word: len(sample.places[word]) ** 0.5 + 1e-9 for word in present or ["if"]})
    )


def misspelled_keyword(sample: Sample) -> list[Flaw]:
    index = 0 if sample.kinds[0] in KEYWORDS and sample.chance(0.08) else _keyword(sample)
    word, foreign = sample.texts[index], sample.random.choice(_FOREIGN)
    typed = sample.weighted(
        {_mistyped(sample, word): 7, foreign + word: 2, word + foreign: 0.3, word.upper(): 0.2}
    )
    if not typed or typed in KEYWORDS:
        raise NoPlace
    return [_change(sample, index, typed, "respell")]


def lost_space(sample: Sample) -> list[Flaw]:
    index = _keyword(sample)
    if not sample.texts[index + 1].isalnum():
        raise NoPlace
    return [
        Flaw(
            layout.replace(sample.tokens, index, index + 2, "".join(sample.texts[index : index + 2])), "split"
        )
    ]


def space_in_word(sample: Sample) -> list[Flaw]:
    index = sample.find(
        sample.weighted({NAME: 6, "<=": 0.5, "==": 0.5, "++": 0.5, "!=": 0.5, "->": 0.3, "+=": 0.5})
    )
    text = sample.texts[index]
    cuts = [at for at in range(1, len(text)) if text[at].isupper() and text[at - 1].islower()]
    cut = sample.one_of(cuts or list(range(1, len(text))))
    return [_change(sample, index, f"{text[:cut]} {text[cut:]}", "join")]


def confused(sample: Sample) -> list[Flaw]:
    meant = sample.weighted(
        dict.fromkeys(_CONFUSED, 0.5) | {";": 7, ",": 2.5, ".": 1, ":": 2, ")": 1.5, "}": 1, "{": 1}
    )
    return [_change(sample, sample.find(meant), sample.weighted(_CONFUSED[meant]), f"replace {meant}")]


def enum_list_not_ended(sample: Sample) -> list[Flaw]:
    unit = sample.unit("EnumDeclaration")
    index = unit.base + unit.kinds.index(";") if ";" in unit.kinds else sample.one_of([])
    return [_change(sample, index, ",", "replace ;") if sample.chance(0.7) else _lose_token(sample, index)]


def swapped(sample: Sample) -> list[Flaw]:
    if sample.chance(0.4):
        index = sample.find(sample.weighted({">=": 3, "<=": 2}))
        return [_change(sample, index, sample.texts[index][::-1], "swap")]
    index = sample.find(")", before=";") if sample.chance(0.4) else sample.anywhere()
    if breaks_line(sample.gaps[index + 1]) or index + 2 >= len(sample.kinds):
        raise NoPlace
    text = sample.texts[index + 1] + sample.gaps[index + 1] + sample.texts[index]
    return [Flaw(layout.replace(sample.tokens, index, index + 2, text), "swap")]


def misnamed_constructor(sample: Sample) -> list[Flaw]:
    methods = [sample.after_modifiers(unit) for unit in sample.units if unit.kind == "MethodDeclaration"]
    index = sample.one_of([first for first in methods if sample.kinds[first + 1] == "("])
    name = sample.texts[index]
    typed = sample.weighted({_mistyped(sample, name): 2, name + "Impl": 2, name[: len(name) // 2 + 1]: 1})
    return [_change(sample, index, typed or "A", "rename")]


def lost_type(sample: Sample) -> list[Flaw]:
    unit = sample.unit(sample.weighted({"MethodDeclaration": 4, "FieldDeclaration": 1}))
    start = sample.after_modifiers(unit)
    if unit.kind == "MethodDeclaration" and sample.chance(0.25):
        start = sample.kinds.index("(", start) + 1 if "(" in unit.kinds else start
    stop = sample.type_stop(start)
    if sample.kinds[stop] != NAME:
        raise NoPlace
    return [_lose(sample, start, stop, "type")]


def lost_empty_parentheses(sample: Sample) -> list[Flaw]:
    index = sample.find("(", before=")")
    return [_lose(sample, index, index + 2, "insert ()")]


def lost_body(sample: Sample) -> list[Flaw]:
    index = sample.find("{", before="}")
    return [_lose(sample, index, index + 2, "insert {}")]


def lost_record_header(sample: Sample) -> list[Flaw]:
    index = sample.kinds.index("(", sample.after_modifiers(sample.unit("RecordDeclaration")))
    return [_lose(sample, index, sample.closer(index) + 1, "insert ()")]


def extra_empty_parentheses(sample: Sample) -> list[Flaw]:
    index = sample.find("{", after=f"{NAME} try else do )")
    return [_add(sample, index, "()", "delete 2")]


def _part_of(sample: Sample, flaws: list[Flaw]) -> list[Flaw]:
    """A mistake of several flaws, as it stands after the first of them are mended."""
    return flaws[sample.random.randrange(len(flaws)) :] if sample.chance(0.4) and flaws else flaws


def bare_condition(sample: Sample) -> list[Flaw]:
    index = sample.find("(", after="if while for switch")
    return _part_of(sample, [_lose_token(sample, index), _lose_token(sample, sample.closer(index))])


def lost_line_ending(sample: Sample) -> list[Flaw]:
    index = sample.find(")", before=";")
    gap = sample.gaps[index + 2]
    return [Flaw(Splice(index, index + 2, gap), "insert )")]


def closed_too_early(sample: Sample) -> list[Flaw]:
    index = sample.find(sample.weighted({"+": 3, "&&": 1, "||": 1}))
    opener = layout.opener_of(sample.tokens, index, "(", ")")
    if opener is None:
        raise NoPlace
    return [_add(sample, index, ")"), _lose_token(sample, sample.closer(opener))]


def dangling_word(sample: Sample) -> list[Flaw]:
    if sample.chance(0.5):
        return [_add(sample, sample.find("{", after=")"), "throws")]
    index = sample.find(")", after="(", before="{")
    return [_add(sample, index, "void")]


def class_for_enum(sample: Sample) -> list[Flaw]:
    return [_change(sample, sample.find("enum"), "class", "replace enum")]


def commas_in_for(sample: Sample) -> list[Flaw]:
    start = sample.find("(", after="for")
    places = [index for index in range(start, sample.closer(start)) if sample.kinds[index] == ";"]
    return _part_of(sample, [_change(sample, index, ",", "replace ;") for index in places])


def types_in_call(sample: Sample) -> list[Flaw]:
    start = sample.find("(", after=NAME, before=NAME)
    stop, kinds = sample.closer(start), sample.kinds
    names = [
        i
        for i in range(start + 1, stop)
        if kinds[i] == NAME and kinds[i - 1] in "(," and kinds[i + 1] in ",)"
    ]
    types = {"int": 4, "String": 3, "double": 1, "Node": 1}
    return _part_of(sample, [_add(sample, index, sample.weighted(types)) for index in names[:3]])


def modifier_on_local(sample: Sample) -> list[Flaw]:
    index = sample.unit("VariableDeclarationStatement").base
    typed = sample.weighted(
        {"private": 4, "public": 3, "static": 2, "private static": 1, "public static": 0.5}
    )
    return [_add(sample, index, typed, "delete 2" if " " in typed else "delete")]


def semicolon_after_header(sample: Sample) -> list[Flaw]:
    return [_add(sample, sample.find("{", after=f") {NAME} try do"), ";")]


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
    return [_add(sample, sample.find(before), sign)]


def extra_anywhere(sample: Sample) -> list[Flaw]:
    signs = sorted(SEPARATORS) * 3 + sorted(OPERATORS) + sorted(MODIFIERS)
    return [_add(sample, sample.anywhere(), sample.random.choice(signs))]


def lost_quote(sample: Sample) -> list[Flaw]:
    index = sample.find(STRING)
    stop, text = line_stop(sample.tokens, index), sample.texts[index]
    typed = sample.weighted({text[:-1]: 5, text[1:]: 2, f"'{text[1:-1]}'": 1, f"“{text[1:-1]}”": 0.5})
    rest = sample.tokens.source(index + 1, stop) + sample.gaps[stop]
    return [Flaw(Splice(index, stop, sample.gaps[index] + typed + rest), "")]


# A mistake that few files have a place for has a higher weight, to make up for the tries that fail.
BRACE_MISTAKES: dict[Mistake, float] = {
    lost({"}": 1}): 5.5,
    unclosed_method: 3,
    lost_last_braces: 3,
    extra_close_brace: 7,
    lost({"{": 1}): 2.5,
    doubled({"{": 1}): 0.5,
}
OTHER_MISTAKES: dict[Mistake, float] = {
    lost({";": 1}): 12,
    lost({";": 1}, before="}"): 5,
    unended_declaration: 6,
    lost({")": 1}, after=")", before="{"): 2,
    closed_too_early: 1,
    dangling_word: 0.5,
    class_for_enum: 2,
    lost({")": 1}): 4,
    lost({")": 1}, after=")"): 3,
    lost({"(": 1}): 1.2,
    lost({",": 1}): 2,
    lost({"+": 1}): 2.5,
    lost(
        {"=": 3, ".": 3, "]": 2, "[": 1, ">": 1.5, "<": 0.5, ":": 2, "->": 0.7, "*": 1, "&&": 0.7, "==": 0.3}
    ): 3,
    lost({"new": 2, "class": 2, "case": 0.5, "return": 1.5, "import": 1, "extends": 0.5, "throws": 0.5}): 1.2,
    lost({"if": 1}, after="else"): 1,
    lost({"@": 1}): 0.8,
    lambda sample: [_lose_token(sample, sample.anywhere())]: 1.5,
    doubled({")": 1}): 2.5,
    doubled({"(": 0.5, ",": 1, ".": 1, "@": 0.5, "]": 0.5, ">": 0.5, "=": 0.3, "public": 1.5, NAME: 1}): 2.5,
    stray: 13,
    half_typed_line: 3.5,
    lost_comment_mark: 1.2,
    misspelled_keyword: 6,
    lost_space: 0.6,
    space_in_word: 0.8,
    confused: 6,
    enum_list_not_ended: 6,
    swapped: 1.5,
    misnamed_constructor: 5,
    lost_type: 2.2,
    lost_empty_parentheses: 4,
    lost_body: 0.5,
    lost_record_header: 4,
    extra_empty_parentheses: 0.5,
    bare_condition: 1.4,
    lost_line_ending: 0.5,
    commas_in_for: 1.5,
    types_in_call: 0.9,
    modifier_on_local: 1.2,
    semicolon_after_header: 0.8,
    extra_sign: 2.2,
    extra_anywhere: 1.5,
    lost_quote: 1.2,
}
MISTAKES = BRACE_MISTAKES | OTHER_MISTAKES
