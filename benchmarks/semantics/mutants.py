"""Seeded mutants that parse, of small programs that javac compiles alone: do we reject what javac does?"""

import random
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.semantics.verdicts import Tally, ask_javac, error_lines
from lenient_core import Edit, analyze, apply_edits
from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse

_PUBLIC = re.compile(r"(?m)^(?:\w+ +)*?public +(?:[\w-]+ +)*?(?:class|@?interface|enum|record) +(\w+)")
_SIZES = range(400, 5000)
_MUTANTS_PER_PROGRAM = 12
_TYPES = "int long double float char byte boolean void String Object Integer int[] var".split()
_VALUES = """0 1L 2.5 1f 300 'c' "s" true null this""".split()
_OPERATORS = "+ - * % < == != && || & << = +=".split()
_MODIFIERS = "static final private protected public abstract".split()
_STATEMENTS = ("return;", "return null;", "break;", "continue;", "throw new Exception();", "while (true) { }")
Mutation = Callable[[ast.Root, random.Random], Edit | None]


class Mutant(NamedTuple):
    """`program` is the index of the one that it was made from."""

    text: str
    edit: Edit
    program: int


def _replace(
    select: Callable[[ast.Ast], bool], choices: Callable[[ast.Root, ast.Ast], list[str]]
) -> Mutation:
    def mutation(root: ast.Root, chance: random.Random) -> Edit | None:
        nodes = [node for member in root.members for node in member.descendants(ast.Ast) if select(node)]
        node = chance.choice(nodes) if nodes else None
        options = choices(root, node) if node else []
        return Edit(node.start, node.end, chance.choice(options)) if node and options else None

    return mutation


def _others(root: ast.Root, view_class: type[ast.Ast]) -> list[str]:
    return sorted({node.source for member in root.members for node in member.descendants(view_class)})


def _is_statement(node: ast.Ast) -> bool:
    return isinstance(node, ast.Statement) and isinstance(node.parent, ast.Block | ast.Switch)


def _is_member(node: ast.Ast) -> bool:
    return isinstance(node.parent, ast.Body) and isinstance(node, ast.Modified)


def _is_value(node: ast.Ast) -> bool:
    return isinstance(node, ast.Expression) and not isinstance(node, ast.Name | ast.QualifiedName)


def _with_other_arguments(_: ast.Root, call: ast.Ast) -> list[str]:
    assert isinstance(call, ast.Call)
    opener, closer, texts = call.symbol("("), call.symbol(")"), [one.source for one in call.arguments]
    if not opener or not closer:
        return []
    head, tail = call.source[: opener.end - call.start], call.source[closer.start - call.start :]
    return [head + ", ".join(some) + tail for some in (texts[1:], texts[::-1], [*texts, "1"])]


def _without_optional_part(_: ast.Root, node: ast.Ast) -> list[str]:
    if isinstance(node, ast.Declarator):
        return [node.name.value]
    if isinstance(node, ast.CastExpression):
        return [node.operand.source]
    if isinstance(node, ast.IfStatement):
        return [node.source[: node.then.end - node.start], node.then.source]
    if isinstance(node, ast.TryStatement):
        return [node.body.source]
    return [re.sub(r"\b(throws|extends|implements) [^{;]+", "", node.source, count=1)]


_HAS_OPTIONAL_PART = (
    ast.Declarator,
    ast.CastExpression,
    ast.IfStatement,
    ast.TryStatement,
    ast.Body,
    ast.MethodDeclaration,
)
MUTATIONS = [
    _replace(lambda node: isinstance(node, ast.Name), lambda root, _: _others(root, ast.Name)),
    _replace(
        lambda node: isinstance(node, ast.Name), lambda _, node: [node.value + "s", node.value.swapcase()]
    ),
    _replace(
        lambda node: isinstance(node, ast.TypeNode), lambda root, _: _TYPES + _others(root, ast.TypeNode)
    ),
    _replace(_is_value, lambda *_: _VALUES),
    _replace(_is_value, lambda root, _: _others(root, ast.Expression)),
    _replace(
        lambda node: node.value in k.OPERATORS and isinstance(node.parent, ast.Operation),
        lambda *_: _OPERATORS,
    ),
    _replace(_is_statement, lambda _, node: ["", "", f"{node.source} {node.source}"]),
    _replace(_is_statement, lambda _, node: [f"{one} {node.source}" for one in _STATEMENTS]),
    _replace(_is_member, lambda _, node: ["", f"{node.source} {node.source}"]),
    _replace(lambda node: node.kind == "Modifier", lambda *_: ["", "", *_MODIFIERS]),
    _replace(
        lambda node: isinstance(node, ast.Modified),
        lambda _, node: [f"{one} {node.source}" for one in _MODIFIERS[:3]],
    ),
    _replace(lambda node: isinstance(node, ast.Call), _with_other_arguments),
    _replace(lambda node: isinstance(node, _HAS_OPTIONAL_PART), _without_optional_part),
]


def _file_name(text: str) -> str:
    public = _PUBLIC.search(text)
    return f"{public[1] if public else 'Main'}.java"


def javac_verdicts(jdk: Path, texts: list[str]) -> list[str]:
    """For each text, `ok` or the code of javac's first error."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(str(number), _file_name(text)) for number, text in enumerate(texts)]
        for file, text in zip(files, texts, strict=True):
            (folder / file).parent.mkdir()
            (folder / file).write_text(text, "utf-8")
        return ask_javac(jdk, Path(folder), files)


def programs_among(jdk: Path, texts: Iterable[str], count: int) -> list[str]:
    """Those of a handy size that need nothing but the JDK. A JDK file's package becomes an import."""
    plain = (re.sub(r"(?s)/\*\*?\s.*?\*/\s*", "", text) for text in texts)
    moved = (re.sub(r"(?m)^package (javax?\..*);", r"import \1.*;", text) for text in plain)
    alone = (re.sub(r"(?m)^package .*;", "", text) for text in moved)
    likely = (
        text
        for text in alone
        if len(text) in _SIZES and not re.search(r"import (?!(static )?javax?\.)", text)
    )
    found: list[str] = []
    while len(found) < count and (
        batch := list(islice((one for one in likely if one.count(";") > 12), 2 * count))
    ):
        found += [
            text for text, verdict in zip(batch, javac_verdicts(jdk, batch), strict=True) if verdict == "ok"
        ]
    return found[:count]


def programs_needed(mutants: int) -> int:
    return -(-mutants // _MUTANTS_PER_PROGRAM)


def mutants_of(programs: list[str], seed: int) -> Iterator[Mutant]:
    """Goes round the programs for ever."""
    chance, roots = random.Random(seed), [ast.view(analyze(text, mode="file").tree) for text in programs]
    while True:
        for number, (text, root) in enumerate(zip(programs, roots, strict=True)):
            edit = chance.choice(MUTATIONS)(root, chance)
            mutant = apply_edits(text, [edit]) if edit else text
            if edit and mutant != text and isinstance(parse(lex(mutant)), Parse):
                yield Mutant(mutant, edit, number)


def measure(jdk: Path, mutants: list[Mutant]) -> Tally:
    tally = Tally()
    verdicts = javac_verdicts(jdk, [one.text for one in mutants])
    with tempfile.TemporaryDirectory() as empty:
        for (text, edit, _), verdict in zip(mutants, verdicts, strict=True):
            tally.count(verdict, error_lines(text, Path(empty, _file_name(text))), shown(text, edit))
    return tally


def shown(mutant: str, edit: Edit) -> str:
    line = mutant[mutant.rfind("\n", 0, edit.start) + 1 : edit.start + len(edit.text) + 40]
    return f"{edit.text[:40]!r} in {line[:160]!r}"
