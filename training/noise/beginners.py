"""Mistakes of the first weeks, when statements and expressions are written as in mathematics or by guess."""

from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import CLOSER_OF, NAME, NUMBER, STRING
from training.noise.flaws import add, change, lose, lose_token, part_of
from training.noise.sample import Flaw, NoPlace, Sample


def bare_condition(sample: Sample) -> list[Flaw]:
    index = sample.find("(", after="if while for switch")
    return part_of(sample, [lose_token(sample, index), lose_token(sample, sample.closer(index))])


def commas_in_for(sample: Sample) -> list[Flaw]:
    start = sample.find("(", after="for")
    places = [index for index in range(start, sample.closer(start)) if sample.kinds[index] == ";"]
    return part_of(sample, [change(sample, index, ",", "replace ;") for index in places])


def types_in_call(sample: Sample) -> list[Flaw]:
    types = {"int": 4, "String": 3, "double": 1, "Node": 1}
    return part_of(sample, [add(sample, index, sample.weighted(types)) for index in _arguments(sample)[:3]])


def array_in_call(sample: Sample) -> list[Flaw]:
    """An array is passed as it was declared: `f(int[] a)`, `f(a[])` or `f(int a[])`."""
    name = sample.texts[sample.find(NAME, after="]") if sample.chance(0.7) else sample.find(NAME, before="[")]
    kinds = sample.kinds
    index = sample.one_of(
        [
            at
            for at in sample.places[NAME]
            if sample.texts[at] == name
            and kinds[at - 1] in ("(", ",", "return")
            and kinds[at + 1] in (",", ")", ";")
        ]
    )
    element = sample.weighted({"int": 4, "String": 2, "double": 1, "char": 1})
    brackets = add(sample, index + 1, "[]", "delete 2")
    forms = [
        [add(sample, index, f"{element}[]", "delete 3")],
        [brackets],
        [add(sample, index, element), brackets],
    ]
    return sample.random.choices(forms, [4, 4, 1])[0]


def _arguments(sample: Sample) -> list[int]:
    """The plain names that one call passes."""
    start, kinds = sample.find("(", after=NAME, before=NAME), sample.kinds
    return [
        at
        for at in range(start + 1, sample.closer(start))
        if kinds[at] == NAME and kinds[at - 1] in "(," and kinds[at + 1] in ",)"
    ]


def bare_call(sample: Sample) -> list[Flaw]:
    opener = sample.find("(", after=NAME, before=f"{STRING} {NUMBER}" if sample.chance(0.6) else NAME)
    closer = sample.closer(opener)
    if sample.kinds[closer + 1] != ";" or sample.kinds[opener - 2] not in (".", ";", "{", "}", "="):
        raise NoPlace
    spaced = Splice(opener, opener + 1, sample.gaps[opener] + sample.gaps[opener + 1] or " ")
    return [Flaw(spaced, "insert ("), lose_token(sample, closer)]


def cast_as_call(sample: Sample) -> list[Flaw]:
    index = sample.find(
        sample.weighted({"int": 4, "double": 2, "char": 1, "float": 1, "long": 1}), after="(", before=")"
    )
    glued = Splice(index + 1, index + 2, "" if sample.kinds[index + 2] == "(" else " ")
    return part_of(sample, [lose_token(sample, index - 1), Flaw(glued, "insert )")])


def wrong_brackets(sample: Sample) -> list[Flaw]:
    """Both brackets of a pair are of another sort: `new int(5)`, `= [1, 2]`, `if [a]`."""
    roll = sample.random.random()
    if roll < 0.6:
        opener = sample.one_of([at for at in sample.places["["] if sample.kinds[at - 2] == "new"])
    elif roll < 0.85:
        opener = sample.one_of(sample.array_initializers)
    else:
        opener = sample.find(sample.weighted({"(": 1, "[": 1}))
    closer, meant = sample.closer(opener), sample.kinds[opener]
    typed = sample.weighted({other: 5 if other == "(" else 1 for other in CLOSER_OF if other != meant})
    return part_of(
        sample,
        [
            change(sample, opener, typed, f"replace {meant}"),
            change(sample, closer, CLOSER_OF[typed], f"replace {CLOSER_OF[meant]}"),
        ],
    )


def half_comparison(sample: Sample) -> list[Flaw]:
    return [lose_token(sample, sample.find(NAME, after="&& ||", before="< <= > >= == !="))]


def lost_operand(sample: Sample) -> list[Flaw]:
    kind = sample.weighted({NAME: 2, NUMBER: 1})
    return [lose_token(sample, sample.find(kind, after="= , + - * / < == [", before="; ) , ]"))]


def half_increment(sample: Sample) -> list[Flaw]:
    index = sample.find(sample.weighted({"++": 3, "--": 1}), before=";" if sample.chance(0.6) else ")")
    meant = sample.kinds[index]
    if sample.chance(0.6):
        return [change(sample, index, meant[0], f"replace {meant}")]
    return [change(sample, index, sample.weighted({f" {meant[0]} 1": 2, f"{meant[0]}1": 1}), "increment")]


def sum_without_assignment(sample: Sample) -> list[Flaw]:
    index = sample.find("+=")
    if sample.texts[index + 1] == "1":
        raise NoPlace
    return [change(sample, index, "+", "replace +=")]


def comparison_for_assignment(sample: Sample) -> list[Flaw]:
    return [change(sample, sample.find("="), "==", "replace =")]


def for_without_update(sample: Sample) -> list[Flaw]:
    closer = sample.closer(sample.find("(", after="for"))
    if sample.kinds[closer - 3] != ";":
        raise NoPlace
    return [lose(sample, closer - 3, closer, "insert ;")]


def do_without_while(sample: Sample) -> list[Flaw]:
    index = sample.closer(sample.find("{", after="do")) + 1
    stop = sample.closer(index + 1) + 2 if sample.chance(0.8) else index + 1
    return [lose(sample, index, stop, "insert while")]
