"""Mistakes in the headers of types, methods and variables."""

from lenient_core.repair import layout
from lenient_core.syntax.kinds import NAME
from training.noise.flaws import add, change, lose, lose_token, part_of
from training.noise.sample import Flaw, NoPlace, Sample
from training.noise.words import mistyped


def unended_declaration(sample: Sample) -> list[Flaw]:
    """The `;` of an abstract method, which is rare in code and so is seeded apart."""
    methods = [unit for unit in sample.units if unit.kind == "MethodDeclaration" and unit.kinds[-2] == ";"]
    unit = sample.one_of(methods)
    return [lose_token(sample, unit.base + len(unit.kinds) - 2)]


def enum_list_not_ended(sample: Sample) -> list[Flaw]:
    unit = sample.unit("EnumDeclaration")
    index = unit.base + unit.kinds.index(";") if ";" in unit.kinds else sample.one_of([])
    return [change(sample, index, ",", "replace ;") if sample.chance(0.7) else lose_token(sample, index)]


def misnamed_constructor(sample: Sample) -> list[Flaw]:
    index = _constructor(sample)
    name = sample.texts[index]
    other = sample.texts[sample.find(NAME, before=NAME)]
    typed = sample.weighted(
        {
            mistyped(sample, name): 2,
            name + "Impl": 1,
            name[: len(name) // 2 + 1]: 1,
            other: 1,
            name.lower(): 0.4,
        }
    )
    return [change(sample, index, typed or "A", "rename")]


def lost_type(sample: Sample) -> list[Flaw]:
    unit = sample.unit(sample.weighted({"MethodDeclaration": 4, "FieldDeclaration": 1}))
    start = sample.after_modifiers(unit)
    stop = sample.type_stop(start)
    if sample.kinds[stop] != NAME:
        raise NoPlace
    return [lose(sample, start, stop, "type")]


def lost_variable_name(sample: Sample) -> list[Flaw]:
    return [lose_token(sample, sample.find(NAME, after=f"{NAME} int double boolean", before="= , ) :"))]


def untyped_loop_variable(sample: Sample) -> list[Flaw]:
    start = sample.find("(", after="for") + 1
    stop = sample.type_stop(start)
    if sample.kinds[stop : stop + 2] != [NAME, ":"]:
        raise NoPlace
    return [lose(sample, start, stop, "type")]


def lost_body(sample: Sample) -> list[Flaw]:
    index = sample.find("{", before="}")
    return [lose(sample, index, index + 2, "insert {}")]


def lost_record_header(sample: Sample) -> list[Flaw]:
    index = sample.kinds.index("(", sample.after_modifiers(sample.unit("RecordDeclaration")))
    return [lose(sample, index, sample.closer(index) + 1, "insert ()")]


def dangling_word(sample: Sample) -> list[Flaw]:
    if sample.chance(0.5):
        return [add(sample, sample.find("{", after=")"), "throws")]
    index = sample.find(")", after="(", before="{")
    return [add(sample, index, "void")]


def class_for_enum(sample: Sample) -> list[Flaw]:
    return [change(sample, sample.find("enum"), "class", "replace enum")]


def modifier_on_local(sample: Sample) -> list[Flaw]:
    index = sample.unit("VariableDeclarationStatement").base
    typed = sample.weighted(
        {"private": 4, "public": 3, "static": 2, "private static": 1, "public static": 0.5}
    )
    return [add(sample, index, typed, "delete 2" if " " in typed else "delete")]


def semicolon_after_header(sample: Sample) -> list[Flaw]:
    return [add(sample, sample.find("{", after=f") {NAME} try do"), ";")]


def _constructor(sample: Sample) -> int:
    methods = [sample.after_modifiers(unit) for unit in sample.units if unit.kind == "MethodDeclaration"]
    return sample.one_of([first for first in methods if sample.kinds[first + 1] == "("])


def keyword_before_constructor(sample: Sample) -> list[Flaw]:
    return [add(sample, _constructor(sample), sample.weighted({"class": 5, "new": 1}))]


def untyped_parameters(sample: Sample) -> list[Flaw]:
    unit = sample.unit("MethodDeclaration")
    start = sample.after_modifiers(unit)
    if "(" not in unit.kinds[start - unit.base :]:
        raise NoPlace
    at, flaws = sample.kinds.index("(", start), []
    while sample.kinds[at] in ("(", ",") and sample.kinds[at + 1] != ")":
        stop = sample.type_stop(at + 1)
        if sample.kinds[stop] != NAME:
            break
        flaws.append(lose(sample, at + 1, stop, "type"))
        at = stop + 1
    return part_of(sample, flaws)


def modifier_after_type(sample: Sample) -> list[Flaw]:
    index = sample.find(sample.weighted({"static": 3, "public": 1, "final": 1, "private": 0.5}))
    if sample.kinds[index + 2] != NAME:
        raise NoPlace
    text = f"{sample.texts[index + 1]} {sample.texts[index]}"
    return [Flaw(layout.replace(sample.tokens, index, index + 2, text), "swap")]
