"""Rewrites valid code with constructs that beginners use and that the corpus has few of."""

from dataclasses import replace

from lenient_core.repair import layout
from lenient_core.repair.splice import Splice, spliced
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import breaks_line, indentation
from training.noise.sample import Sample

_LONGEST_INLINE_BLOCK = 30


def varied(sample: Sample) -> Sample:
    """The same sample, or one with a table, with blocks on one line, or with bodies that have no braces."""
    rewrite = sample.weighted({None: 62, _with_table: 12, _with_inline_blocks: 13, _with_bare_bodies: 13})
    return Sample(lex(rewrite(sample).source()), sample.random) if rewrite else sample


def _applied(tokens: Tokens, splice: Splice) -> Tokens:
    changed = spliced(tokens, splice)
    return changed[0] if changed else tokens


def _with_table(sample: Sample) -> Tokens:
    random = sample.random
    index = sample.unit("FieldDeclaration", "VariableDeclarationStatement", "MethodDeclaration").base
    element, values = random.choice(
        [
            ("int", ["0", "1", "2", "-1", "17"]),
            ("int", ["0", "1"]),
            ("double", ["0.5", "1.0", "-2.5"]),
            ("char", ["'x'", "'o'"]),
            ("String", ['"a"', '"b"']),
            ("Object", ['"a"', "1", "null", "true", "RED", "Color.RED", "f(2)", "new Point(1, 2)"]),
        ]
    )
    outer = "\n" + indentation(sample.gaps[index])
    inner = outer + random.choice(["  ", "    ", "    ", "        "])
    pad, width = random.choice(["", "", " "]), sample.weighted({1: 1, 2: 4, 3: 5, 4: 3, 6: 2, 9: 1, 16: 0.5})
    depth = sample.weighted({1: 2, 2: 7, 3: 1})

    def item(level: int) -> str:
        if not level:
            return random.choice(values)
        return "{" + pad + ", ".join(item(level - 1) for _ in range(width if level == 1 else 2)) + pad + "}"

    rows = [item(depth - 1) for _ in range(sample.weighted({2: 3, 3: 4, 4: 3, 8: 2, 20: 1}))]
    table = sample.weighted(
        {
            "{" + pad + ", ".join(rows) + pad + "}": 2,
            "{" + pad + f",{inner}".join(rows) + pad + "}": 1,
            "{" + inner + f",{inner}".join(rows) + random.choice(["", "", ","]) + outer + "}": 4,
            "{" + inner + f",{inner}".join(rows) + "}": 1,
        }
    )
    array = element + "[]" * depth
    creation = f"new {array} " if sample.chance(0.3) else ""
    text = f"{array} {sample.texts[sample.find(NAME, after=NAME)]}s = {creation}{table};"
    return _applied(sample.tokens, Splice(index, index, sample.gaps[index] + text + outer))


def _with_inline_blocks(sample: Sample) -> Tokens:
    """Short blocks move onto one line, and a lambda whose body is a call gets a block."""
    gaps, texts, kinds = list(sample.gaps), list(sample.texts), sample.kinds
    share = sample.random.choice([0.0, 0.3, 1.0])
    for opener in sample.places["{"]:
        closer = sample.closer(opener)
        if closer - opener <= _LONGEST_INLINE_BLOCK and (kinds[opener - 1] == "->" or sample.chance(share)):
            for at in range(opener, closer + 1):
                gaps[at] = " " if breaks_line(gaps[at]) else gaps[at]
    for arrow in sample.places["->"]:
        end = arrow + 1
        while kinds[end] in (NAME, ".", "("):
            end = sample.closer(end) + 1 if kinds[end] == "(" else end + 1
        if kinds[arrow + 1] == NAME and kinds[end - 1] == ")" and kinds[end] in (")", ","):
            texts[arrow] += sample.weighted({" {": 3, " { return": 1})
            texts[end - 1] += "; }"
            gaps[arrow + 1] = " "
    return replace(sample.tokens, gaps=gaps, texts=texts)


def _with_bare_bodies(sample: Sample) -> Tokens:
    tokens, kinds = sample.tokens, sample.kinds
    bodies = [sample.closer(at + 1) + 1 for word in ("if", "for", "while") for at in sample.places[word]]
    for opener in sorted([*bodies, *(at + 1 for at in sample.places["else"])], reverse=True):
        if kinds[opener] != "{":
            continue
        closer = sample.closer(opener)
        inside = kinds[opener + 1 : closer]
        if inside.count(";") == 1 and "{" not in inside and sample.chance(0.9):
            for brace in (closer, opener):
                tokens = _applied(tokens, layout.delete(tokens, brace, brace + 1))
    return tokens
