"""The tree as the resolver reads it: the repaired code, with positions, and each symbol as its own kind."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator

from lenient_core.syntax import kinds as k
from lenient_core.syntax.tree import TYPE_DECLARATIONS, Node

NAME = "SimpleName"
_SYMBOLS = frozenset({"Punctuation", "Keyword", "Modifier"})
TYPES = k.words(
    "PrimitiveType SimpleType QualifiedType ParameterizedType ArrayType WildcardType"
    " UnionType IntersectionType"
)
ANNOTATIONS = k.words("MarkerAnnotation NormalAnnotation SingleMemberAnnotation")
HEADER = k.words("PackageDeclaration ImportDeclaration")
UNPARSED = "Unparsed"
_BODIES = TYPE_DECLARATIONS | k.words(
    "CompilationUnit Snippet Block AnonymousClassDeclaration SwitchStatement"
)
METHODS = k.words("MethodDeclaration AnnotationTypeMemberDeclaration")


class Part:
    """A node, or a token if it has a `value`. A token that a repair inserted has no width."""

    __slots__ = ("end", "kind", "parts", "start", "value")

    def __init__(self, kind: str, parts: list[Part], value: str = "", start: int = 0, end: int = 0) -> None:
        self.kind = kind
        self.parts = parts
        self.value = value
        self.start: int = parts[0].start if parts else start
        self.end: int = parts[-1].end if parts else end

    def __repr__(self) -> str:
        return f"<{self.kind} {self.value or f'{self.start}..{self.end}'}>"

    def find(self, kind: str) -> Part | None:
        for part in self.parts:
            if part.kind == kind:
                return part
        return None

    def all(self, kinds: str | frozenset[str]) -> list[Part]:
        if isinstance(kinds, str):
            return [part for part in self.parts if part.kind == kinds]
        return [part for part in self.parts if part.kind in kinds]

    def after(self, kind: str) -> list[Part]:
        """What follows the first part of this kind; nothing where there is none."""
        for index, part in enumerate(self.parts):
            if part.kind == kind:
                return self.parts[index + 1 :]
        return []

    def walk(self) -> Iterator[Part]:
        stack = [self]
        while stack:
            part = stack.pop()
            yield part
            stack += reversed(part.parts)

    def tokens(self) -> list[Part]:
        found, stack = [], [self]
        while stack:
            part = stack.pop()
            if part.value:
                found.append(part)
            else:
                stack += part.parts[::-1]
        return found

    def names(self) -> list[Part]:
        return [part for part in (self.walk() if self.parts else (self,)) if part.kind == NAME]

    def path(self, token: Part) -> list[Part]:
        """The nodes around `token`, outermost first."""
        found = [self]
        while True:
            parts = found[-1].parts
            inner = parts[bisect_right(parts, token.start, key=lambda part: part.start) - 1]
            if not inner.parts:
                return found
            found.append(inner)


def carry_on() -> None:
    """The checkpoint of work that is never given up."""


def parts_of(tree: Node, checkpoint: Callable[[], None] = carry_on) -> Part:
    at = 0
    dropped: list[Part] = []
    stack: list[tuple[Node, Iterator[Node], list[Part]]] = [(tree, iter(tree.children), [])]
    while True:
        node, rest, parts = stack[-1]
        for child in rest:
            if child.kind.startswith("Extra"):
                if node.kind in _BODIES:
                    dropped += _bare_tokens(child, at)
                at += child.width
                continue
            if dropped:
                # A semicolon tells code that no repair mends from a remark.
                parts += [Part(UNPARSED, dropped)] * any(token.kind == ";" for token in dropped)
                dropped = []
            if child.children:
                stack.append((child, iter(child.children), []))
                break
            at += child.width
            kind, value = child.kind, child.value
            if value:
                kind = value if kind in _SYMBOLS else _kind_of(value) if not child.text else kind
                parts.append(Part(kind, [], value, at - len(child.text), at))
        else:
            stack.pop()
            if node.kind == "Block":
                checkpoint()
            if not stack:
                return Part(node.kind, parts)
            if parts:
                stack[-1][2].append(Part(node.kind, parts))


def _bare_tokens(node: Node, at: int) -> Iterator[Part]:
    for token in node.tokens():
        at += token.width
        if token.text:
            yield Part(_kind_of(token.text), [], token.text, at - len(token.text), at)


def _kind_of(value: str) -> str:
    if value in k.PRIMITIVES or value == "void":
        return "PrimitiveType"
    return NAME if value.isidentifier() and value not in k.KEYWORDS else value
