"""Writes a lenient tree as Java: repairs applied, holes marked, and dropped words kept as comments.

A hole for a value becomes the name `TODO`, which does not compile, so that it never passes for a value.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from lenient_core.repair.layout import space_between
from lenient_core.snippets.detect.lines import is_prose
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.syntax import ast
from lenient_core.syntax.segmenter import breaks_line, indentation
from lenient_core.text.lines import Lines

AND_SO_ON = "and so on"
_DOTS = re.compile(r"\A[.…\s]+|[.…\s]+\Z")
_REST_OF_LINE = re.compile(r"[ \t]*\r?\n")
_WORD = re.compile(r"\w+")
_HOLDS_TYPES = (ast.TypeNode, ast.TypeParameter, ast.ClassDeclaration, ast.Variables, ast.Parameter)


def render(nodes: Iterable[ast.Ast]) -> str:
    """The text starts with the first node's leading trivia."""
    writer = _Writer()
    for token in _tokens(nodes):
        if isinstance(token, ast.Skipped):
            writer.drop(token)
        elif isinstance(token, ast.Hole):
            writer.fill(token, _filling(token))
        elif _goes_with_a_hole(token):
            writer.add_to_gap(token.node.trivia)
        elif token.node.text or not token.value:
            writer.write(token.node.trivia, token.value)
        else:
            writer.add(token.value)
    writer.write("", "")
    return "".join(writer.pieces)


def commented_code(root: ast.Root) -> list[ast.Ast]:
    """The tokens of code that `render` can keep only as comments."""
    skipped = (token for token in _tokens([root]) if isinstance(token, ast.Skipped))
    dropped = [token for token in skipped if _is_worth_keeping(token) and not token.is_prose]
    lines = Lines(root.node.source() if dropped else "")
    return [token for token in dropped if not is_prose(lines.content(lines.line_at(token.start)).strip())]


def _tokens(nodes: Iterable[ast.Ast]) -> Iterator[ast.Ast]:
    """The tokens, less those that a repair dropped only to write their words anew, as in `“Hi”`."""
    tokens = (one for node in nodes for one in node.walk() if not one.node.children)
    for is_repaired, group in groupby(tokens, lambda token: token.node.text != token.value):
        run = list(group)
        rewritten = Counter(_WORD.findall(" ".join(token.value for token in run)) if is_repaired else ())
        if not rewritten or not any(isinstance(token, ast.Skipped) for token in run):
            yield from run
            continue
        for token in run:
            words = Counter(_WORD.findall(token.node.text))
            if not isinstance(token, ast.Skipped) or not words <= rewritten:
                yield token
            elif token.node.trivia.strip() or breaks_line(token.node.trivia) or token is run[0]:
                yield token.without_text()


def _is_worth_keeping(token: ast.Skipped) -> bool:
    return not token.is_debris and bool(re.search(r"""[\w"']""", token.node.text))


def _continues_a_list(node: ast.Ast | None) -> bool:
    """Whether an ellipsis means more of the same, and is no value of its own: `{1, 2, ...}`."""
    if not isinstance(node, ast.Hole) or _wish(node):
        return False
    if isinstance(node.parent, ast.ArrayInitializer):
        return len(node.parent.elements) > 1
    arguments = node.parent.arguments if isinstance(node.parent, ast.Call) else []
    kinds = [one.kind for one in arguments if one is not node]
    return len(kinds) > 1 and len(set(kinds)) == 1 and node in arguments[2:] and _are_alike(arguments[:2])


def _are_alike(nodes: list[ast.Ast]) -> bool:
    """Two variables are, where only their numbers or letters differ, as in `a1, a2` and `x, y`."""
    stems = {one.value.rstrip("0123456789") for one in nodes if isinstance(one, ast.Name)}
    return len(stems) < 2 or all(len(stem) == 1 for stem in stems)


def _goes_with_a_hole(token: ast.Ast) -> bool:
    """The comma after an ellipsis that becomes a comment, or else the one before it."""
    if token.value != ",":
        return False
    following = token.next_part
    is_last = bool(following and following.next_part and following.next_part.value != ",")
    return _continues_a_list(token.previous_part) or (is_last and _continues_a_list(following))


def _filling(hole: ast.Hole) -> str:
    """The code for a hole, where `#` is the place of its comment, if it needs one."""
    parent, before, after = hole.parent, hole.previous_part, hole.next_part
    previous, following = before.value if before else "", after.value if after else ""
    is_alone = (previous, following) == ("(", ")")
    match parent:
        case ast.Switch() if hole is parent.selector:
            return UNKNOWN
        case ast.Root() | ast.Block() | ast.Switch():
            return "{ # }" if isinstance(before, ast.SwitchCase) and before.is_arrow else "#"
        case ast.Body() if hole in parent.members:
            return f"{UNKNOWN} #" if following == "," and previous in ("{", ",") else "#"
        case ast.ForStatement() if is_alone and hole is not parent.body:
            return f"; {UNKNOWN};"
        case ast.IfStatement() | ast.WhileStatement() | ast.DoStatement() | ast.ForStatement() if (
            hole is parent.condition
        ):
            return UNKNOWN
        case ast.ForStatement() if hole is not parent.body:
            return "#"
        case ast.EnhancedForStatement() if hole is parent.iterable:
            return UNKNOWN
        case ast.IfStatement() | ast.Loop() | ast.LabeledStatement():
            return "{ # }"
        case ast.CatchClause():
            return "Exception e #"
        case ast.ImportDeclaration():
            return "java.lang.* #"
        case ast.MethodDeclaration() | ast.LambdaExpression() if hole in parent.parameters:
            return "#" if is_alone else f"Object todo{parent.parameters.index(hole) + 1} #"
        case ast.ClassDeclaration() if hole in parent.components:
            return "#" if is_alone else f"Object todo{parent.components.index(hole) + 1} #"
        case ast.MethodDeclaration():
            return "Exception #" if hole in parent.throws else "Object #"
        case ast.ExpressionStatement():
            return "#"
        case ast.ArrayInitializer() | ast.Call() if _continues_a_list(hole):
            return "#"
        case ast.ArrayInitializer() if parent.elements == [hole] and not _wish(hole):
            return "#"
        case ast.Declarator() | ast.Dimension():
            return UNKNOWN
    return "Object #" if isinstance(parent, _HOLDS_TYPES) or previous == "instanceof" else UNKNOWN


def _wish(hole: ast.Hole) -> str:
    """What a placeholder asks for. An ellipsis says nothing."""
    return _DOTS.sub("", hole.node.text)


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
        self.added = self.started = self.line_is_debris = False
        self.indent = ""
        self.open_blocks: list[tuple[str, int]] = []

    def add_to_gap(self, trivia: str) -> None:
        """A line that held only debris goes with it."""
        if self.line_is_debris and (rest := _REST_OF_LINE.match(trivia)):
            self.gap, trivia = self.gap.rstrip(" \t"), trivia[rest.end() :]
        self.gap += trivia
        self.line_is_debris = False

    def write(self, trivia: str, text: str, *, adding: bool = False) -> None:
        self.add_to_gap(trivia)
        trivia, self.gap = self.gap, ""
        if self.pending:
            self.pieces.append(
                comment(self.pending, ends_line=bool(re.match(r"[ \t]*[\r\n]", trivia)) or not text)
            )
            self.pending, self.last = "", "*/"
        if self.added and self.last == "{" and not self.started and text != "}" and not breaks_line(trivia):
            # The snippet's first line goes below the header that it lacks.
            trivia = "\n" + trivia
        self.started = self.started or (bool(text) and not adding)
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

    def drop(self, token: ast.Skipped) -> None:
        text, trivia = token.node.text, token.node.trivia
        if text.strip() and not _DOTS.sub("", text) and text != ".":
            text = UNKNOWN
        elif (
            self.pending and not token.is_debris and not breaks_line(self.gap + trivia) and not trivia.strip()
        ):
            self.pending += trivia + text
            return
        elif not _is_worth_keeping(token):
            self.add_to_gap(trivia + (" " if text.isspace() else ""))
            starts_line = self.gap.rstrip(" \t").endswith("\n") or not self.pieces
            self.added, self.line_is_debris = True, token.is_debris and starts_line and not breaks_line(text)
            return
        self.write(trivia, " " if self.last.endswith("/") and not trivia else "")
        self.pending = text

    def fill(self, hole: ast.Hole, filling: str) -> None:
        wish, trivia = AND_SO_ON if _continues_a_list(hole) else _wish(hole), hole.node.trivia
        if "#" not in filling and wish:
            filling += " #"
        before, _, after = filling.partition("#")
        needs_space = self.last[-1:].isalnum() or self.last == "/"
        self.write(trivia or (" " if needs_space else ""), before)
        if "#" in filling:
            self.pending = wish if UNKNOWN in before and wish else f"{UNKNOWN}: {wish}" if wish else UNKNOWN
        if after:
            self.write("", after)
