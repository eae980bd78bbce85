"""Folding ranges: braces, the arms of a switch, imports, comments, text blocks and `// region` markers."""

import re
from collections.abc import Iterator
from itertools import groupby

from lsprotocol import types as lsp

from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT
from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server

_MARKER = re.compile(r"//\s*#?(end)?region\b")

# The first and the last line, and the kind.
Fold = tuple[int, int, lsp.FoldingRangeKind | None]


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_FOLDING_RANGE, _ranges)


def _ranges(snapshot: Snapshot, params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange] | None:
    if snapshot.document.is_markdown:
        return None
    lines, tree = snapshot.lines, ast.view(snapshot.analysis.tree)
    folds = list(_trivia_folds(tree, lines))
    for node in tree.walk():
        if node.children:
            folds += _node_folds(node, lines)
        elif node.node.text.startswith('"""'):
            folds.append((lines.line_at(node.start), lines.line_at(node.end), None))
    # An editor shows one fold a line. Sorting puts the longest last.
    longest = {first: (last, kind) for first, last, kind in sorted(folds, key=lambda fold: fold[:2])}
    return [
        lsp.FoldingRange(first, last, kind=kind) for first, (last, kind) in longest.items() if last > first
    ]


def _node_folds(node: ast.Ast, lines: Lines) -> Iterator[Fold]:
    parts = node.shown_parts
    opener = next((part for part in parts if part.word == "{"), None)
    if opener:
        # The line of the `}` stays in view. Where it is missing, the fold ends with the last statement.
        last = lines.line_at(node.end)
        yield lines.line_at(opener.end), last - 1 if parts[-1].node.text == "}" else last, None
    for is_import, group in groupby(parts, lambda part: part.is_like(ast.ImportDeclaration)):
        if is_import:
            run = list(group)
            yield lines.line_at(run[0].start), lines.line_at(run[-1].end), lsp.FoldingRangeKind.Imports
    label = None
    for part in parts:
        if part.is_like(ast.SwitchCase):
            label = part
        elif label and part.is_like(ast.Statement) and not part.is_like(ast.Block):
            yield lines.line_at(label.start), lines.line_at(part.end), None


def _trivia_folds(tree: ast.Ast, lines: Lines) -> Iterator[Fold]:
    regions: list[int] = []
    at = 0
    for token in tree.node.tokens():
        run_start = run_end = -2
        for comment in COMMENT.finditer(token.trivia):
            first, last = (lines.line_at(at + offset) for offset in comment.span())
            if marker := _MARKER.match(comment[0]):
                if not marker[1]:
                    regions.append(first)
                elif regions:
                    yield regions.pop(), last, lsp.FoldingRangeKind.Region
            elif comment[0].startswith("/*"):
                yield first, last, lsp.FoldingRangeKind.Comment
            elif not at or first > lines.line_at(at):
                # A comment after code on its line starts no run.
                run_start, run_end = run_start if first == run_end + 1 else first, first
                yield run_start, run_end, lsp.FoldingRangeKind.Comment
        at += token.width
