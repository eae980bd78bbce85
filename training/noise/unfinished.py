"""Lines that their author is still typing."""

from lenient_core.repair.splice import Splice, spliced
from lenient_core.syntax.kinds import CLOSER_OF
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.segmenter import breaks_line, line_start, line_stop, starts_line
from training.noise.flaws import own_line
from training.noise.sample import Flaw, NoPlace, Sample


def half_typed_line(sample: Sample) -> list[Flaw]:
    source = sample.one_of(sample.boundaries[:-1])
    index = source if sample.chance(0.5) else sample.find("}")
    stop = min(
        source + sample.weighted({1: 2, 2: 6, 3: 3, 4: 1.5, 5: 1}), line_stop(sample.tokens, source) - 2
    )
    if stop <= source or not breaks_line(sample.gaps[index]) or sample.kinds[source] == "}":
        raise NoPlace
    text = sample.texts[source] + sample.tokens.source(source + 1, stop)
    return [own_line(sample, index, text, "delete" if stop == source + 1 else "delete line")]


def cut_line(sample: Sample) -> list[Flaw]:
    """A line without its end. Half the time, the editor has closed the brackets that are open on it."""
    cut = sample.anywhere()
    if starts_line(sample.tokens, cut):
        raise NoPlace
    start, stop = line_start(sample.tokens, cut), line_stop(sample.tokens, cut)
    if sample.kinds[start] in ("import", "package") and sample.chance(0.7):
        raise NoPlace
    closers: list[str] = []
    for kind in sample.kinds[start:cut]:
        if kind in ("(", "["):
            closers.insert(0, CLOSER_OF[kind])
        elif kind in (")", "]"):
            closers = closers[1:]
    space = sample.gaps[cut] if sample.chance(0.5) else ""
    typed = "".join(closers) if sample.chance(0.5) else ""
    splice = Splice(cut, stop, space + typed + sample.gaps[stop])
    if sample.kinds[cut - 1] == "(" and not typed:
        return [Flaw(splice, "unfinished")]
    # What closing signs alone would complete cannot be told from a line that lost them.
    ending = "{" if sample.kinds[stop - 1] == "{" else ";"
    for rest in ("".join(closers), "".join(closers) + ending):
        if _parses(sample, Splice(cut, stop, rest + sample.gaps[stop])):
            missing = rest.removeprefix(typed)
            if not missing:
                raise NoPlace
            return [Flaw(splice, f"insert {missing[0]}", len(typed))]
    return [Flaw(splice, "unfinished")]


def _parses(sample: Sample, splice: Splice) -> bool:
    changed = spliced(sample.tokens, splice)
    return changed is not None and not isinstance(
        parse(changed[0], snippet=sample.snippet, memo=sample.memo.copy()), Failure
    )
