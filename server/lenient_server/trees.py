"""Prints the lenient tree. Nothing here recurses, since a long `+` chain is as deep as it is long."""

import json

from lenient_core.records.plain import in_order
from lenient_core.syntax.tree import Node
from lenient_server.visible import visible

# Deeper nodes are indented no further, or the output would grow with the square of the depth.
MAX_INDENT = 60


def _quoted(text: str) -> str:
    return visible(json.dumps(text, ensure_ascii=False))


def s_expression(tree: Node) -> str:
    """A node a line. A token shows its text, then `=>` and its value if the parser read something else."""
    pieces: list[str] = []
    depth = 0
    for node in in_order(tree):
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
