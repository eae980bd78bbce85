"""Writes a lenient tree as Java: repairs applied, holes filled, and dropped words kept as comments."""

import re
from collections.abc import Iterator

from lenient_core.repair.layout import space_between
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.syntax.kinds import words
from lenient_core.syntax.segmenter import breaks_line, indentation
from lenient_core.syntax.tree import TYPE_DECLARATIONS, Node

_LISTS = words("Snippet Block SwitchStatement SwitchExpression AnonymousClassDeclaration")
_HAS_BODY = words("IfStatement ForStatement EnhancedForStatement WhileStatement DoStatement LabeledStatement")
_HOLDS_TYPES = TYPE_DECLARATIONS | words(
    "ParameterizedType ArrayType WildcardType TypeParameter UnionType IntersectionType FieldDeclaration"
    " MethodDeclaration SingleVariableDeclaration VariableDeclarationStatement VariableDeclarationExpression"
)
_DOTS = re.compile(r"\A[.…\s]+|[.…\s]+\Z")


def render(node: Node) -> str:
    """The text starts with the node's leading trivia."""
    writer = _Writer()
    for token, parent, index in _tokens(node):
        if token.kind.startswith("Extra"):
            writer.drop(token)
        elif token.kind == "Hole":
            writer.fill(token, _filling(parent, index, named=bool(_DOTS.sub("", token.text))))
        elif token.text or token.kind == "EndOfFile":
            writer.write(token.trivia, token.value)
        else:
            writer.add(token.value)
    writer.write("", "")
    return "".join(writer.pieces)


def _tokens(node: Node) -> Iterator[tuple[Node, Node, int]]:
    stack = [(node, Node("Snippet", 0, (node,)), 0)]
    while stack:
        entry = stack.pop()
        if children := entry[0].children:
            stack += [(children[index], entry[0], index) for index in reversed(range(len(children)))]
        else:
            yield entry


def _filling(parent: Node, index: int, *, named: bool) -> str:
    """The code for a hole, where `#` is the place of its comment. A `named` hole is a placeholder."""
    values = [child.value or child.kind for child in parent.children if not child.kind.startswith("Extra")]
    index -= sum(child.kind.startswith("Extra") for child in parent.children[:index])
    kind, before, after = (
        parent.kind,
        values[index - 1] if index else "",
        "".join(values[index + 1 : index + 2]),
    )
    alone = (before, after) == ("(", ")")
    if kind in _LISTS | TYPE_DECLARATIONS and ("{" in values[:index] or kind == "Snippet"):
        if kind == "EnumDeclaration" and after == ",":
            return UNKNOWN + " #" if before in ("{", ",") else "#"
        return (
            "{ # }"
            if before == "SwitchCase" and parent.children[index - 1].children[-1].value == "->"
            else "#"
        )
    if kind in _HAS_BODY:
        if before in (")", "else", "do") or kind == "LabeledStatement":
            return "{ # }"
        if kind == "ForStatement":
            return "#;;" if alone else "#"
        return "true #" if alone else "null #"
    if kind == "CatchClause":
        return "Exception e #"
    if kind == "ImportDeclaration":
        return "java.lang.* #"
    if "(" in values[:index] and ")" in values[index:]:
        if kind in ("MethodDeclaration", "RecordDeclaration", "LambdaExpression"):
            return "#" if alone else f"Object todo{index // 2} #"
        if alone and not named and kind.endswith(("Invocation", "Creation")):
            return "#"
    if kind in _HOLDS_TYPES or before == "instanceof":
        return "Exception #" if "throws" in values[:index] else "Object #"
    if kind == "ExpressionStatement" or (kind, before, after) == ("ArrayInitializer", "{", "}"):
        return "#"
    return UNKNOWN + " #" if after == "." or kind in ("TryStatement", "SwitchCase") else "null #"


def comment(text: str, *, ends_line: bool) -> str:
    # javac reads `\u` as an escape even inside a comment.
    text = text.replace("\\u", "\\ u")
    return f"// {text}" if ends_line and not breaks_line(text) else f"/* {text.replace('*/', '* /')} */"


class _Writer:
    """A comment waits in `pending` until it is known whether its line ends with it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.pending = ""
        self.gap = ""
        self.last = ""
        self.added = self.started = False
        self.indent = ""
        self.open_blocks: list[tuple[str, int]] = []

    def write(self, trivia: str, text: str, *, adding: bool = False) -> None:
        trivia, self.gap = self.gap + trivia, ""
        if self.pending:
            self.pieces.append(
                comment(self.pending, ends_line=bool(re.match(r"[ \t]*[\r\n]", trivia)) or not text)
            )
            self.pending, self.last = "", "*/"
        if self.added and self.last == "{" and not self.started and text != "}" and not breaks_line(trivia):
            # The snippet's first line goes below the header that it lacks.
            trivia = "\n" + trivia
        self.started = self.started or not adding
        if breaks_line(trivia) or not self.pieces:
            self.indent = indentation(trivia)
        if text == "{":
            self.open_blocks.append((self.indent, len(self.pieces)))
        elif text == "}" and self.open_blocks:
            self.open_blocks.pop()
        if self.added and not trivia and not adding:
            trivia = space_between(self.last, text)
        self.pieces += [trivia, text]
        self.last, self.added = text or self.last, adding

    def add(self, text: str) -> None:
        """Writes a token that the author did not."""
        trivia = "" if self.gap and not self.pending else space_between(self.last, text)
        if text == "}" and self.open_blocks and self.last != "{":
            indent, first = self.open_blocks[-1]
            if any(map(breaks_line, self.pieces[first + 1 :])):
                trivia, self.gap = "\n" + indent, self.gap.rstrip()
        self.write("" if (self.last, text) == ("{", "}") else trivia, text, adding=True)

    def drop(self, token: Node) -> None:
        text = token.text
        if (not _DOTS.sub("", text) and len(text) > 1) or text == "…":
            text = UNKNOWN
        elif self.pending and not breaks_line(self.gap + token.trivia) and not token.trivia.strip():
            self.pending += token.trivia + text
            return
        elif token.kind == "ExtraDebris" or not re.search(r"""[\w"']""", text):
            self.gap += token.trivia + (" " if text.isspace() else "")
            self.added = True
            return
        self.write(token.trivia, " " if self.last.endswith("/") and not token.trivia else "")
        self.pending = text

    def fill(self, token: Node, filling: str) -> None:
        wish = _DOTS.sub("", token.text)
        if wish and filling == "null #":
            filling = '"' + wish.replace("\\", "\\\\").replace('"', '\\"') + '" #'
            wish = ""
        before, _, after = filling.partition("#")
        needs_space = self.last[-1:].isalnum() or self.last == "/"
        self.write(token.trivia or (" " if needs_space else ""), before)
        self.pending = f"{UNKNOWN}: {wish}" if wish else UNKNOWN
        if after:
            self.write("", after)
