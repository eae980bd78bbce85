"""Mistakes in nesting."""

from lenient_core.repair.scan import opener_of
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import DOTS
from lenient_core.syntax.segmenter import line_start, starts_line
from training.noise.flaws import lose_token, own_line
from training.noise.sample import Flaw, NoPlace, Sample


def lost_last_braces(sample: Sample) -> list[Flaw]:
    return [lose_token(sample, index) for index in sample.places["}"][-sample.weighted({1: 9, 2: 1}) :]]


def unclosed_method(sample: Sample) -> list[Flaw]:
    unit = sample.unit("MethodDeclaration")
    return [lose_token(sample, unit.base + len(unit.kinds) - 2)]


def extra_close_brace(sample: Sample) -> list[Flaw]:
    index = sample.weighted(
        {len(sample.kinds) - 1: 1, sample.find("}") + 1: 2, sample.one_of(sample.boundaries): 1}
    )
    if sample.chance(0.15):
        return [Flaw(Splice(index, index, "}" + sample.gaps[index]), "delete")]
    return [own_line(sample, index, "}", "delete", level=sample.weighted({0: 3, -1: 2, 1: 1}))]


def lost_table_brace(sample: Sample) -> list[Flaw]:
    opener = sample.one_of(sample.array_initializers)
    return [lose_token(sample, opener if sample.chance(0.45) else sample.closer(opener))]


def lost_inline_brace(sample: Sample) -> list[Flaw]:
    """A brace of a lambda, or of any block that stands on one line."""
    if sample.chance(0.6):
        opener = sample.find("{", after="->")
    else:
        opener = sample.one_of([at for at in sample.places["{"] if not starts_line(sample.tokens, at + 1)])
    return [lose_token(sample, opener if sample.chance(0.5) else sample.closer(opener))]


def unbraced_branch(sample: Sample) -> list[Flaw]:
    """Several statements before an `else`, held together by their indentation alone."""
    opener = opener_of(sample.tokens, sample.find("}", before="else"), "}")
    return _unbraced(sample, opener or 0)


def unbraced_arrow(sample: Sample) -> list[Flaw]:
    openers = [at for at in sample.places["{"] if sample.kinds[at - 1] == "->"]
    cases = [at for at in openers if sample.kinds[line_start(sample.tokens, at)] in ("case", "default")]
    return _unbraced(sample, sample.one_of(cases if sample.chance(0.9) else openers))


def _unbraced(sample: Sample, opener: int) -> list[Flaw]:
    closer = sample.closer(opener)
    if sample.kinds[opener:closer].count(";") < 2:
        raise NoPlace
    return [lose_token(sample, opener), lose_token(sample, closer)]


def closer_after_bare_body(sample: Sample) -> list[Flaw]:
    body = sample.closer(sample.find("(", after="if for while")) + 1
    if sample.kinds[body] in ("{", ";", "...", DOTS) or not starts_line(sample.tokens, body):
        raise NoPlace
    stop = next((at + 1 for at in sample.places[";"] if at > body), 0)
    if not stop or "{" in sample.kinds[body:stop] or sample.kinds[body] == "for":
        raise NoPlace
    return [own_line(sample, stop, "}", "delete")]


def while_inside_do(sample: Sample) -> list[Flaw]:
    closer = sample.closer(sample.find("{", after="do"))
    stop = sample.closer(closer + 2) + 2
    return [lose_token(sample, closer), own_line(sample, stop, "}", "delete")]
