"""Other ways in which the same valid code is written: sloppy layout, foreign names, and snippets."""

from dataclasses import replace
from random import Random

from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import TERMINATORS, breaks_line, indentation
from training.noise.sample import NoPlace, Sample


def with_indentation(gap: str, indent: str) -> str:
    return gap.rstrip(" \t") + indent


def restyled(tokens: Tokens, random: Random) -> Tokens:
    """Most files stay as they are. Layout is strong evidence, and the models must not need it."""
    roll, gaps = random.random(), tokens.gaps
    if roll < 0.05:
        gaps = [with_indentation(gap, "") if breaks_line(gap) else gap for gap in gaps]
    elif roll < 0.22:
        gaps = _sloppy(gaps, random, random.choice([0.03, 0.08, 0.25]))
    elif roll < 0.26:
        gaps = [gap if breaks_line(gap) or random.random() > 0.3 else " " * (not gap) or gap for gap in gaps]
        gaps = [tokens.gaps[i] if tokens.texts[i - 1] in (">", "-") else gap for i, gap in enumerate(gaps)]
    texts = tokens.texts
    if random.random() < 0.05:
        methods = {
            texts[i + 1]
            for i, kind in enumerate(tokens.kinds)
            if kind == "void" and tokens.kinds[i + 1] == NAME
        }
        names = {
            name: random.choice(["값을_검사한다", "기능테스트", "añadirValor", "检查输入值"]) + "가" * n
            for n, name in enumerate(sorted(methods))
        }
        texts = [names.get(text, text) for text in texts]
    return replace(tokens, gaps=gaps, texts=texts)


def _sloppy(gaps: list[str], random: Random, rate: float) -> list[str]:
    """Single lines and runs of lines drift."""
    drifted, drift = [], 0
    for gap in gaps:
        if breaks_line(gap):
            if random.random() < (0.4 if drift else rate):
                drift = 0 if drift else random.choice([-8, -4, -4, -2, -1, 1, 1, 2, 4, 4])
            gap = with_indentation(gap, " " * max(0, len(indentation(gap).expandtabs(4)) + drift))
        drifted.append(gap)
    return drifted


def reformatted(tokens: Tokens) -> Tokens:
    """As an editor indents it: by the braces that are there, which hides the one that is not."""
    gaps, depth = [], 0
    for index, (gap, kind) in enumerate(zip(tokens.gaps, tokens.kinds, strict=True)):
        depth = max(0, depth - (kind == "}"))
        continued = (
            tokens.kinds[index - 1] not in TERMINATORS and kind not in ("{", "}") and not kind.isalpha()
        )
        gaps.append(with_indentation(gap, "    " * (depth + 2 * continued)) if breaks_line(gap) else gap)
        depth += kind == "{"
    return replace(tokens, gaps=gaps)


def as_snippet(sample: Sample) -> Sample:
    """A few neighbouring statements or members, with ellipses for some of their statements."""
    first = sample.one_of([unit for unit in sample.units if unit.context.place != "file"])
    stop = first.base + len(first.kinds) - 1
    while sample.chance(0.75) and (following := sample.memo.get(stop)) and following.base == stop:
        stop += len(following.kinds) - 1
    if stop - first.base < 12:
        raise NoPlace
    holes = {
        u.base: len(u.kinds) - 1 for u in sample.units if u.context.place == "block" and sample.chance(0.08)
    }
    pieces, at = [], first.base
    while at < stop:
        pieces += [
            sample.gaps[at],
            sample.random.choice(["...", "...", "..", "…"]) if at in holes else sample.texts[at],
        ]
        at += holes.get(at, 1)
    return Sample(lex("".join(pieces).lstrip("\n")), sample.random, snippet=True)
