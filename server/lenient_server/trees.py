"""Prints the lenient tree. Nothing here recurses, since a long `+` chain is as deep as it is long."""

import json
from collections.abc import Iterator

from lenient_core.syntax.tree import Node
from lenient_server.visible import visible

# Deeper nodes are indented no further, or the output would grow with the square of the depth.
MAX_INDENT = 60


def _walk(tree: Node) -> Iterator[Node | None]:
    """The nodes, parents first, with None where an inner node ends."""
    stack: list[Node | None] = [tree]
    while stack:
        node = stack.pop()
        yield node
        if node is not None and node.children:
            stack.append(None)
            stack += reversed(node.children)


def _quoted(text: str) -> str:
    return visible(json.dumps(text, ensure_ascii=False))


def s_expression(tree: Node) -> str:
    """A node a line. A token shows its text, then `=>` and its value if the parser read something else."""
    pieces: list[str] = []
    depth = 0
    for node in _walk(tree):
        if node is None:
            depth -= 1
            pieces.append(")")
            continue
        pieces.append("\n" + "  " * min(depth, MAX_INDENT))
        if node.children:
            depth += 1
            pieces.append(f"({node.kind}")
        elif node.kind == node.text == node.value:
            pieces.append(_quoted(node.text))
        else:
            kind = node.kind if node.kind.isidentifier() else _quoted(node.kind)
            text = f" {_quoted(node.text)}" if node.text else ""
            value = f" => {_quoted(node.value)}" if node.value not in ("", node.text) else ""
            pieces.append(f"({kind}{text}{value})")
    return "".join(pieces)[1:] + "\n"


def json_tree(tree: Node) -> str:
    """Nested objects. Spans leave out leading space and comments; a missing token's span is empty."""
    pieces: list[str] = []
    # For each open node: its kind, the index of its opening piece, and its start once a token gives it.
    opened: list[tuple[str, int]] = []
    starts: list[int] = []
    at = 0
    separator = ""
    for node in _walk(tree):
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
