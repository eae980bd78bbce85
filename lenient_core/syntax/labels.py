"""Turns a tree into a label for each token, and guessed labels back into a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lenient_core.syntax.kinds import CLOSER_OF
from lenient_core.syntax.tree import Node, branch

# As a number of nodes to close: all up to the enclosing braces. It stops a wrong guess from spreading.
UP_TO_BRACES = -1
_MOST_STEPS = 5
_SEARCH_DEPTH = 50


class Label(NamedTuple):
    """The kind of a token's parent, and its depth as the nodes that open at it and close after it.

    Steps stand in for the depth itself, which a fragment cannot know.
    """

    kind: str
    opens: int
    closes: int


STRAY = Label("", 0, 0)


def node_spans(tree: Node) -> tuple[list[tuple[str, int, int]], list[str]]:
    """The kind and token range of each node with a written token of its own, and each token's parent."""
    spans: list[tuple[str, int, int]] = []
    parents: list[str] = []
    stack = [(tree, iter(tree.children), 0)]
    while stack:
        node, children, start = stack[-1]
        for child in children:
            if child.children:
                stack.append((child, iter(child.children), len(parents)))
                break
            if child.text:
                parents.append(node.kind if child.value and node is not tree else "")
        else:
            stack.pop()
            if stack and any(child.text for child in node.children):
                spans.append((node.kind, start, len(parents)))
    return spans, parents


def labels_of(tree: Node) -> list[Label]:
    """The label of each written token. One that a repair dropped is `STRAY`."""
    spans, parents = node_spans(tree)
    opens, closes = [0] * len(parents), [0] * len(parents)
    for _, start, stop in spans:
        opens[start] += 1
        closes[stop - 1] += 1
    labels, depth, braces = [], 0, [0]
    tokens = (token for token in tree.tokens() if token.text or token.value)
    steps = zip(parents, opens, closes, strict=True)
    for token in tokens:
        kind, opened, closed = next(steps) if token.text else STRAY
        depth += opened
        if token.value == "{":
            braces.append(depth)
        elif token.value == "}":
            braces.pop()
        depth -= closed
        if token.text:
            closed = UP_TO_BRACES if closed and depth <= braces[-1] else min(closed, _MOST_STEPS)
            labels.append(Label(kind, min(opened, _MOST_STEPS), closed) if kind else STRAY)
    return labels


@dataclass(slots=True)
class _Open:
    """A node under construction. Its kind comes with its first own token."""

    kind: str = ""
    children: list[Node] = field(default_factory=list)
    awaits: str = ""


def assemble(leaves: Sequence[Node], labels: Sequence[Label]) -> Node:
    """An `ExtraCode` node with all the `leaves` in order, whatever the labels. Brackets overrule them."""
    stack = [_Open("Code", awaits="<end>")]

    def close_down_to(height: int) -> None:
        while len(stack) > height:
            done = stack.pop()
            stack[-1].children += [branch(f"Extra{done.kind}", done.children)] if done.kind else done.children

    for leaf, label in zip(leaves, labels, strict=True):
        if label != STRAY:
            if height := _opener(stack, leaf.text):
                close_down_to(height)
                stack[-1].awaits = ""
            elif label.opens:
                stack += [_Open() for _ in range(label.opens)]
            elif height := _continued(stack, label.kind):
                close_down_to(height)
            else:
                # The node began earlier than was guessed, as `a.b()` does at `a`.
                siblings = stack[-1].children
                stack.append(_Open(children=[siblings.pop()] if siblings and siblings[-1].children else []))
            stack[-1].kind = stack[-1].kind or label.kind
            stack[-1].awaits = CLOSER_OF.get(leaf.text, stack[-1].awaits)
        stack[-1].children.append(leaf)
        if label.closes == UP_TO_BRACES:
            while stack[-1].awaits not in ("}", "<end>"):
                close_down_to(len(stack) - 1)
        for _ in range(label.closes):
            if not stack[-1].awaits:
                close_down_to(len(stack) - 1)
    close_down_to(1)
    return branch("ExtraCode", stack[0].children)


def _opener(stack: list[_Open], text: str) -> int:
    """The height of the node whose bracket `text` closes, or 0."""
    if text in CLOSER_OF.values():
        for height in range(len(stack), max(len(stack) - _SEARCH_DEPTH, 0), -1):
            if stack[height - 1].awaits in (text, "}"):
                return height if stack[height - 1].awaits == text else 0
    return 0


def _continued(stack: list[_Open], kind: str) -> int:
    """The height of the open node that a token of this `kind` belongs to, or 0."""
    for height in range(len(stack), max(len(stack) - _SEARCH_DEPTH, 0), -1):
        if stack[height - 1].kind in (kind, ""):
            return height
        if stack[height - 1].awaits:
            break
    return 0
