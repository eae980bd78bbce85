"""Seeds wrong names in a valid file, analyses the result, and lists the choices that the ranker then has."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.files import Files
from lenient_core.guess.names.likeness import RelatedWords
from lenient_core.guess.names.ranker import describe, with_written
from lenient_core.guess.names.slots import slot_of
from lenient_core.guess.ranking import Features
from lenient_core.guess.words import sub_words
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import KEYWORDS
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.text.edits import Edit, apply_edits, edited_spans
from training.names.wrong_names import Renamer, in_wrong_case, with_typo

# The kinds of choice. In the first three a wrong name is written. An undeclared name is right, and none of
# the candidates. In the last two no name is written, and after the cursor nothing else is either.
KINDS = TYPO, CASE, RENAMED, UNDECLARED, MISSING, CURSOR = (
    "typo",
    "wrong case",
    "renamed",
    "undeclared",
    "missing",
    "at the cursor",
)
_MOST_SEEDS = 7
# One seed to so many names, so that few of them spoil another's context.
_NAMES_A_SEED = 12


class Choice(NamedTuple):
    """`truth` is an index into `rows`. Those have one more than `names` where a name is `written`."""

    kind: str
    written: str
    names: list[str]
    rows: list[Features]
    truth: int


class _Seed(NamedTuple):
    kind: str
    right: str
    wrong: str
    uses: list[ast.Name]


def _parsed(text: str) -> ast.Root | None:
    tokens = lex(text)
    parsed = parse(tokens)
    return None if isinstance(parsed, Failure) else ast.view(build_tree(parsed, tokens))


def _is_use(name: ast.Name) -> bool:
    whole = ast.expression_of(name)
    is_declared = isinstance(name.parent, ast.Named) and name.parent.name is name
    return not is_declared and not isinstance(whole.parent, ast.Annotation | ast.Jump) and name.value != "var"


def _in_header(name: ast.Name) -> bool:
    return any(isinstance(one, ast.ImportDeclaration | ast.PackageDeclaration) for one in name.ancestors())


def _seeds(root: ast.Root, renamer: Renamer, chance: random.Random) -> Iterator[_Seed]:
    names = list(root.descendants(ast.Name))
    taken = {name.value for name in names} | KEYWORDS
    words = [word for name in sorted(taken - KEYWORDS) for word in sub_words(name)]
    # Each name is as likely as any other, or `System.out.println` would be most of the seeds.
    uses: dict[str, list[ast.Name]] = {}
    for name in filter(_is_use, names):
        uses.setdefault(name.value, []).append(name)
    rights = [right for right, some in uses.items() if right.isascii() and not all(map(_in_header, some))]
    for right in chance.sample(rights, min(len(rights), len(names) // _NAMES_A_SEED + 1, _MOST_SEEDS)):
        kind = chance.choices((TYPO, CASE, RENAMED), (2, 1, 7))[0]
        if kind == RENAMED:
            wrong = renamer.former_name(right, words, chance)
        else:
            wrong = (with_typo if kind == TYPO else in_wrong_case)(right, chance)
        if wrong.isidentifier() and wrong not in taken and wrong != "_":
            taken.add(wrong)
            one = chance.choice([use for use in uses[right] if not _in_header(use)])
            is_everywhere = kind == RENAMED and chance.random() < 0.4
            yield _Seed(kind, right, wrong, _alike(one, uses[right]) if is_everywhere else [one])


def _alike(one: ast.Name, uses: list[ast.Name]) -> list[ast.Name]:
    """The uses that one renaming would leave behind: a variable's are those of one method."""
    if one.value[0].isupper() or ast.expression_of(one) is not one:
        return [use for use in uses if _before(use) == _before(one) or _in_header(use)]
    method = one.enclosing(ast.MethodDeclaration)
    return [
        use
        for use in uses
        if ast.expression_of(use) is use and use.enclosing(ast.MethodDeclaration) is method
    ]


def _before(name: ast.Name) -> str:
    receiver = ast.receiver_of(ast.expression_of(name))
    return receiver.source if receiver else ""


def choices_in(
    path: Path, text: str, files: Files, renamer: Renamer, related: RelatedWords, chance: random.Random
) -> Iterator[Choice]:
    root = _parsed(text)
    seeds = list(_seeds(root, renamer, chance)) if root else []
    changes = sorted(((use, seed) for seed in seeds for use in seed.uses), key=lambda change: change[0].start)
    edits = [Edit(use.start, use.end, seed.wrong) for use, seed in changes]
    seeded = _parsed(apply_edits(text, edits)) if edits else None
    if seeded is None:
        return
    model = Model(seeded, Environment(path, files=files))
    places: dict[str, list[ast.Name]] = {seed.wrong: [] for seed in seeds}
    for edit, (start, _) in zip(edits, edited_spans(edits), strict=True):
        if isinstance(name := seeded.at(start), ast.Name) and not _in_header(name):
            places[edit.text].append(name)
    for seed in seeds:
        yield from _choices(model, seed, places[seed.wrong], related, chance)


def _choices(
    model: Model, seed: _Seed, uses: list[ast.Name], related: RelatedWords, chance: random.Random
) -> Iterator[Choice]:
    slots = [slot_of(model, use) for use in uses]
    described = describe(model, slots, seed.wrong) if slots else []
    names = [one.name for one, _ in described]
    if seed.right not in names:
        return
    truth = names.index(seed.right)
    symbol = described[truth][0].symbol
    # Libraries' names are seldom renamed, and never wait to be declared.
    is_own = symbol.declaration is not None
    if is_own or seed.kind != RENAMED or chance.random() < 0.1:
        yield Choice(seed.kind, seed.wrong, names, with_written(described, slots, seed.wrong, related), truth)
    if is_own and chance.random() < 0.25:
        others = described[:truth] + described[truth + 1 :]
        rows = with_written(others, slots, seed.right, related)
        yield Choice(UNDECLARED, seed.right, names[:truth] + names[truth + 1 :], rows, len(others))
    if len(uses) > 1 or slots[0].roles[0] == "type":
        return
    if slots[0].receiver or chance.random() < 0.3:
        slots = [slot_of(model, uses[0], open_ended=True)]
        described = describe(model, slots, "")
    described = [pair for pair in described if pair[1]["class"] == 0 or slots[0].receiver]
    names = [one.name for one, _ in described]
    if seed.right in names:
        kind = CURSOR if slots[0].is_open_ended else MISSING
        yield Choice(kind, "", names, with_written(described, slots, "", related), names.index(seed.right))
