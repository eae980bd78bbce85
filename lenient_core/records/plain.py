"""The plain form of diagnostics and of the tree, as `schema.json` describes it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from lenient_core.diagnostics.diagnostic import Diagnostic, Fix, Related
from lenient_core.syntax.tree import Node
from lenient_core.text.lines import Lines


def plain_diagnostics(lines: Lines, diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    return [
        {
            "code": str(diagnostic.code),
            "severity": diagnostic.severity,
            **_place(lines, diagnostic),
            "fixes": [_fix(fix) for fix in diagnostic.fixes],
            "related": [_place(lines, related) for related in diagnostic.related],
        }
        for diagnostic in diagnostics
    ]


def _place(lines: Lines, span: Diagnostic | Related) -> dict[str, Any]:
    line, column = lines.position(span.start)
    return {
        "message": span.message,
        "start": span.start,
        "end": span.end,
        "line": line + 1,
        "column": column + 1,
    }


def _fix(fix: Fix) -> dict[str, Any]:
    return {
        "title": fix.title,
        "confidence": round(fix.confidence, 4),
        "safe": fix.safe,
        "kind": fix.kind,
        "edits": [{"start": edit.start, "end": edit.end, "text": edit.text} for edit in fix.edits],
    }


def in_order(tree: Node) -> Iterator[Node | None]:
    """The nodes, parents first, with None where an inner node ends."""
    stack: list[Node | None] = [tree]
    while stack:
        node = stack.pop()
        yield node
        if node is not None and node.children:
            stack.append(None)
            stack += reversed(node.children)


def json_tree(tree: Node) -> str:
    """Nested objects, as text, since `json` recurses. Spans leave out leading space and comments."""
    pieces: list[str] = []
    # For each open node: its kind, the index of its opening piece, and its start once a token gives it.
    opened: list[tuple[str, int]] = []
    starts: list[int] = []
    at = 0
    separator = ""
    for node in in_order(tree):
        if node is None:
            kind, piece = opened.pop()
            start = starts.pop() if len(starts) > len(opened) else at
            pieces[piece] = f'{{"kind": "{kind}", "start": {start}, "end": {at}, "children": ['
            pieces.append("]}")
        elif node.children:
            pieces += [separator, ""]
            opened.append((node.kind, len(pieces) - 1))
        else:
            start, at = at + len(node.trivia), at + node.width
            if node.text:
                starts += [start] * (len(opened) - len(starts))
            token = {"kind": node.kind, "start": start, "end": at, "children": [], "text": node.text}
            if node.value != node.text:
                token["value"] = node.value
            pieces += [separator, json.dumps(token)]
        separator = "" if node is not None and node.children else ", "
    return "".join(pieces)
