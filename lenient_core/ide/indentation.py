"""Computes each line's indentation from the tree. Formatting, paste and `wrap` all indent through it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import COMMENT
from lenient_core.syntax.segmenter import indentation
from lenient_core.text.edits import Edit
from lenient_core.text.lines import Lines

_BLANKS = re.compile(r"[ \t]*")
_BRACED = (ast.Block, ast.Body, ast.Switch, ast.ArrayInitializer, ast.ModuleDeclaration)
# A block is indented from the first line of these, however many lines their head takes.
_BLOCK_OWNERS = (ast.Statement, ast.MethodDeclaration, ast.Initializer, ast.CatchClause, ast.LambdaExpression)
_CONTROLS = (ast.IfStatement, ast.Loop, ast.TryStatement)
_OPENER_OF = {")": "(", "]": "["}
_BEFORE_ALIGNED = ("(", "{", "{ ", "= ", "return ", "throws ")
_ALIGNED_PAIRS = ("..", "?:", "++")
_ALIGNMENT_REACH = 20


@dataclass(frozen=True)
class IndentStyle:
    """`width` is the columns of one level."""

    width: int = 4
    tabs: bool = False
    tab_size: int = 4

    def blanks(self, columns: int) -> str:
        if self.tabs:
            return "\t" * (columns // self.tab_size) + " " * (columns % self.tab_size)
        return " " * columns


def style_of(text: str, default: IndentStyle | None = None) -> IndentStyle:
    """The step that the text most often takes after a `{`."""
    default = default or IndentStyle()
    styles: Counter[IndentStyle] = Counter()
    for above, below in pairwise(line for line in re.split(r"[\r\n]+", text) if line.strip()):
        outer, inner = indentation(above), indentation(below)
        if above.rstrip().endswith("{") and inner.startswith(outer) and (step := inner[len(outer) :]):
            is_tab = "\t" in step
            styles[IndentStyle(default.tab_size if is_tab else len(step), is_tab, default.tab_size)] += 1
    return styles.most_common(1)[0][0] if styles else default


def reindent(text: str, root: ast.Root, style: IndentStyle, lines: range | None = None) -> list[Edit]:
    """Edits to the leading white space of `lines`, or of all. Text blocks stay as they are."""
    indenter = _Indenter(text, style, None)
    indenter.run(root)
    return indenter.edits(lines)


def indent_new_code(text: str, root: ast.Root, style: IndentStyle, new: set[int]) -> list[Edit]:
    """Edits that fit the `new` lines in among the others, however those are indented."""
    indenter = _Indenter(text, style, new)
    indenter.run(root)
    return indenter.edits(new)


class _Indenter:
    """Walks the written tokens in order, so that what a line is indented from is settled before it."""

    def __init__(self, text: str, style: IndentStyle, new: set[int] | None) -> None:
        self.lines, self.style, self.new = Lines(text), style, new
        if text.startswith("\ufeff"):
            self.lines.starts[0] = 1
        self.columns: dict[int, int] = {}
        self.first_lines: dict[ast.Ast, int] = {}
        # How far each statement's continuation lines move, beyond the move of its first line.
        self.shifts: dict[ast.Ast, int] = {}
        self.text_block_edits: list[Edit] = []

    def edits(self, wanted: range | set[int] | None) -> list[Edit]:
        found = list(self.text_block_edits)
        for line, columns in self.columns.items():
            old, new, start = self.blanks(line), self.style.blanks(columns), self.lines.starts[line]
            if old != new and (wanted is None or line in wanted):
                found.append(Edit(start, start + len(old), new))
        return sorted(found, key=lambda edit: edit.start)

    def blanks(self, line: int) -> str:
        match = _BLANKS.match(self.lines.text, self.lines.starts[line])
        return match[0] if match else ""

    def written(self, line: int) -> int:
        return len(self.blanks(line).expandtabs(self.style.tab_size))

    def column(self, line: int) -> int:
        return self.columns[line] if line in self.columns else self.written(line)

    def line_begun_by(self, offset: int) -> int | None:
        """The line that has only blanks before `offset`, if its indentation may change."""
        line = self.lines.line_at(offset)
        is_first = self.lines.starts[line] + len(self.blanks(line)) == offset
        return line if is_first and (self.new is None or line in self.new) else None

    def run(self, root: ast.Root) -> None:
        for token, item in _written_tokens(root):
            start = token.offset + len(token.node.trivia)
            line, holder = self.lines.line_at(start), item.parent or root
            if not token.offset or self.lines.line_at(token.offset) < line:
                self.indent_before(token, item, holder, start)
            for node in (token, *token.ancestors()) if token is not item else (token,):
                self.first_lines[node] = line
                if node is item:
                    break
            if self.new and line in self.new and token.value.startswith('"""'):
                self.shift_text_block(line, self.lines.line_at(token.end))

    def indent_before(self, token: ast.Ast, item: ast.Ast, holder: ast.Ast, start: int) -> None:
        """Indents the token's line, and the comments above it."""
        line = self.lines.line_at(start)
        column = self.column_of(item, holder, line)
        for comment in COMMENT.finditer(token.node.trivia):
            first, last = (self.lines.line_at(token.offset + at) for at in comment.span())
            if self.line_begun_by(token.offset + comment.start()) is not None:
                self.columns[first] = column if first == line else self.comment_column(item, first, column)
            if first in self.columns:
                self.follow_comment(first, last)
        if token.node.text and self.line_begun_by(start) is not None:
            self.columns[line] = column

    def comment_column(self, item: ast.Ast, line: int, column: int) -> int:
        """A comment above a `}` belongs to what that closes, and so may one above a `case`."""
        holder = item.parent
        if item.value == "}" and holder:
            return self.inner_column(item, holder)
        if isinstance(item, ast.SwitchCase) and self.written(line) > self.written(self.line_of(item)):
            return column + self.style.width
        return column

    def follow_comment(self, first: int, last: int) -> None:
        """Moves a comment's further lines with its first. A margin of stars stands below the first star."""
        contents = {line: self.lines.content(line).lstrip(" \t") for line in range(first, last + 1)}
        is_starred = contents.pop(first).startswith("/*") and all(one[:1] in "*" for one in contents.values())
        for line, content in contents.items():
            if content and (self.new is None or line in self.new):
                distance = 1 if is_starred else max(0, self.written(line) - self.written(first))
                self.columns[line] = self.column(first) + distance

    def shift_text_block(self, first: int, last: int) -> None:
        """Replaces the margin that its lines share, which is no part of its value."""
        lines = [line for line in range(first + 1, last + 1) if self.lines.content(line).strip()]
        margin = min((self.blanks(line) for line in lines), key=len, default="")
        if all(self.blanks(line).startswith(margin) for line in lines):
            columns = len(margin.expandtabs(self.style.tab_size))
            new = self.style.blanks(self.column(first) + max(0, columns - self.written(first)))
            starts = (self.lines.starts[line] for line in lines)
            self.text_block_edits += [Edit(at, at + len(margin), new) for at in starts if new != margin]

    def line_of(self, node: ast.Ast) -> int:
        return self.first_lines[node] if node in self.first_lines else self.lines.line_at(node.start)

    def base(self, node: ast.Ast) -> int:
        """The column of a node's closing brace."""
        owner = node.parent
        if isinstance(node, ast.Block) and isinstance(owner, _BLOCK_OWNERS):
            node = node if isinstance(owner, _BRACED) else owner
        elif isinstance(node, ast.AnonymousClassDeclaration) and owner:
            node = owner.symbol("new") or owner
        return self.column(self.line_of(node))

    def column_of(self, item: ast.Ast, holder: ast.Ast, line: int) -> int:
        """For a line that starts with `item`, which is a child of `holder` but not its first."""
        if isinstance(holder, ast.Root):
            return self.sibling_column(item, holder) or 0
        is_element = isinstance(holder, ast.ArrayInitializer) and item.value != "}"
        if is_element and (aligned := self.aligned_column(line, self.line_of(holder))):
            return aligned
        if _is_inside_braces(item, holder):
            return self.base(holder) if item.value == "}" else self.inner_column(item, holder)
        column = self.column(self.line_of(holder))
        if item.value == "{" or isinstance(item, ast.Block | ast.AnonymousClassDeclaration):
            return column
        if isinstance(holder, _CONTROLS):
            if item.value in ("else", "while", "finally") or isinstance(item, ast.CatchClause):
                return column
            if _is_body(item, holder):
                return column + self.style.width
        if isinstance(holder, ast.LabeledStatement) or _follows_only_modifiers(item, holder):
            return column
        if isinstance(item, ast.ArrayInitializer) and not isinstance(holder, ast.Call):
            return column
        if opener := holder.symbol(_OPENER_OF.get(item.value, "")):
            return self.column(self.line_of(opener))
        return self.continuation_column(holder, line)

    def inner_column(self, item: ast.Ast, holder: ast.Ast) -> int:
        width = self.style.width
        if isinstance(holder, ast.Switch) and not isinstance(item, ast.SwitchCase):
            label = next((one for one in reversed(holder.cases) if one.offset < item.offset), None)
            if label and label.is_arrow and (item.value == "}" or isinstance(item, ast.Block)):
                return self.column(self.line_of(label))
            if label:
                return max(self.column(self.line_of(label)), self.base(holder)) + width
        if (sibling := self.sibling_column(item, holder)) is not None:
            return sibling
        if isinstance(holder, ast.Switch) and self.has_flush_labels(holder):
            return self.base(holder)
        return self.base(holder) + width

    def has_flush_labels(self, switch: ast.Switch) -> bool:
        """Whether the author puts `case` right below `switch`, and only its statements further in."""
        own = self.written(self.line_of(switch))
        columns = [self.written(self.line_of(one)) for one in switch.items[:1] + switch.items[-1:]]
        return len(columns) == 2 and columns[0] == own < columns[1]

    def sibling_column(self, item: ast.Ast, holder: ast.Ast) -> int | None:
        """For new code, the column of the nearest old line that starts a sibling."""
        if self.new is None:
            return None
        siblings = holder.cases if isinstance(holder, ast.Switch) else holder.parts
        for sibling in sorted(siblings, key=lambda one: abs(one.offset - item.offset)):
            if isinstance(sibling, ast.Mark) or not _is_inside_braces(sibling, holder):
                continue
            line = self.lines.line_at(sibling.start)
            if line not in self.new and self.lines.starts[line] + len(self.blanks(line)) == sibling.start:
                return self.written(line)
        return None

    def continuation_column(self, holder: ast.Ast, line: int) -> int:
        """A line that continues a statement keeps its distance from the first, where that makes sense."""
        statement = next(one for one in (holder, *holder.ancestors()) if _is_statement(one))
        first, width = self.line_of(statement), self.style.width
        if aligned := self.aligned_column(line, first):
            return aligned
        distance = self.written(line) - self.written(first)
        distance += self.shifts.setdefault(statement, min(0, 2 * width - distance))
        levels = (distance + width - 1) // width if distance > 0 else 2
        return max(self.column(first) + levels * width, self.column(self.line_of(holder)))

    def aligned_column(self, line: int, first: int) -> int | None:
        """Where the line starts right below a first argument, a value or a `.`, it moves with that."""
        column, lead = self.written(line), self.lines.content(line).lstrip(" \t")[:1]
        for above in range(line - 1, max(first - 1, line - _ALIGNMENT_REACH), -1):
            content = self.lines.content(above).expandtabs(self.style.tab_size)
            before, own = content[:column], content[column : column + 1]
            is_anchor = before.endswith(_BEFORE_ALIGNED) or own + lead in _ALIGNED_PAIRS
            if is_anchor and before.strip() and own.strip():
                return self.column(above) + column - self.written(above)
        return None


def _written_tokens(root: ast.Root) -> Iterator[tuple[ast.Ast, ast.Ast]]:
    """Each written token and the end of the text, with the largest node below the root that starts there."""
    stack = root.children[::-1]
    begun: list[ast.Ast] = []
    while stack:
        node = stack.pop()
        if node.node.children:
            begun.append(node)
            stack += reversed(node.children)
        elif node.node.text or not stack:
            yield node, next((one for one in begun if one.end > node.offset), node)
            begun.clear()


def _is_inside_braces(item: ast.Ast, holder: ast.Ast) -> bool:
    if isinstance(holder, ast.Root):
        return True
    opener = holder.symbol("{") if isinstance(holder, _BRACED) else None
    return opener is not None and item is not opener and opener.end <= item.offset


def _is_body(item: ast.Ast, holder: ast.Ast) -> bool:
    if isinstance(holder, ast.IfStatement):
        return item is holder.then or item is holder.otherwise
    return isinstance(holder, ast.Loop) and item is holder.body


def _follows_only_modifiers(item: ast.Ast, holder: ast.Ast) -> bool:
    if not isinstance(holder, ast.Annotated):
        return False
    before = [part for part in holder.parts if part.offset < item.offset]
    return all(isinstance(part, ast.Annotation) or part.value in k.MODIFIERS for part in before)


def _is_statement(node: ast.Ast) -> bool:
    """Whether this is a statement, a member or an element, which starts at a level of its own."""
    parent = node.parent
    return parent is None or _is_inside_braces(node, parent) or _is_body(node, parent)
