"""Cuts a snippet into its top-level items, each written out as Java that can stand in a file."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.snippets.wrap.rendering import render
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import lex
from lenient_core.text.lines import LINE_END

_SAME_LINE = re.compile(r"(?:[ \t]*(?:/\*[^\r\n]*?\*/|//[^\r\n]*))*")
_INDENT = "    "
# By the number of a lambda's parameters: the interface if it gives a value, and if it does not.
_FUNCTIONS = [
    ("java.util.function.Supplier<Object>", "Runnable"),
    ("java.util.function.Function<{}, Object>", "java.util.function.Consumer<{}>"),
    ("java.util.function.BiFunction<{}, Object>", "java.util.function.BiConsumer<{}>"),
]


class Section(Enum):
    PACKAGE = auto()
    IMPORT = auto()
    TYPE = auto()
    MEMBER = auto()
    STATEMENT = auto()


@dataclass
class TopLevel:
    """A top-level node. `text` has the comments before it and those on its last line, and LF line ends."""

    node: ast.Ast
    place: Section
    text: str = ""

    @property
    def modifiers(self) -> list[str]:
        return self.node.modifiers if isinstance(self.node, ast.Modified) else []

    @property
    def name(self) -> str:
        return self.node.name.value if isinstance(self.node, ast.Named) else ""

    @property
    def is_constructor(self) -> bool:
        return isinstance(self.node, ast.MethodDeclaration) and not self.node.result

    @property
    def is_variable(self) -> bool:
        """Whether it is a local variable that could as well be a field."""
        return isinstance(self.node, ast.VariableDeclarationStatement) and self.node.type.source != "var"

    def add_static(self) -> None:
        tokens, at = lex(self.text), 0
        for part in self.node.parts:
            if not isinstance(part, ast.Annotation) and part.value not in ("public", "protected", "private"):
                break
            at += len(lex(render([part]))) - 1
        self.text = f"{self.text[: tokens.start(at)]}static {self.text[tokens.start(at) :]}"

    def drop_modifier(self, modifier: str) -> None:
        if modifier in self.modifiers:
            tokens = lex(self.text)
            at = tokens.kinds.index(modifier)
            self.text = self.text[: tokens.start(at)] + self.text[tokens.ends[at] :].lstrip(" \t")

    def surround(self, before: str, after: str) -> None:
        """Puts text before the first token and after the last, inside any comments."""
        tokens, text = lex(self.text), self.text
        start, end = tokens.start(0), tokens.ends[max(0, len(tokens) - 2)]
        self.text = text[:start] + before + text[start:end] + after + text[end:]


def items_of(root: ast.Root) -> list[TopLevel]:
    """Holes and dropped text go with the code after them, or else with the last."""
    items: list[TopLevel] = []
    loose: list[ast.Ast] = []
    for child in root.children:
        place, is_end = _place(child), child is root.children[-1]
        if not place and not is_end:
            loose.append(child)
            continue
        text = LINE_END.sub("\n", render([*loose, child])).lstrip("\ufeff")
        item = TopLevel(child, place or Section.STATEMENT, text)
        loose = []
        if items:
            remark = _SAME_LINE.match(item.text)
            cut = remark.end() if remark and place else len(item.text)
            items[-1].text += item.text[:cut]
            item.text = item.text[cut:]
        if place or not items:
            items.append(item)
    for number, item in enumerate(items):
        _finish(item, str(number or ""))
    return items


def _place(node: ast.Ast) -> Section | None:
    match node:
        case ast.PackageDeclaration():
            return Section.PACKAGE
        case ast.ImportDeclaration():
            return Section.IMPORT
        case ast.ClassDeclaration() | ast.ModuleDeclaration():
            return Section.TYPE
        case ast.MethodDeclaration() | ast.FieldDeclaration() | ast.Initializer() | ast.Annotation():
            return Section.MEMBER
        case ast.Skipped() | ast.Hole() | ast.Mark() | ast.EmptyStatement():
            return None
    return Section.STATEMENT


def _finish(item: TopLevel, suffix: str) -> None:
    """Gives a lone expression, annotation or signature what it needs to stand in a file."""
    match item.node:
        case ast.Annotation() if not isinstance(item.node.next_part, ast.Annotation):
            item.surround("", f"\nvoid todo{suffix}() {{}}")
        case ast.MethodDeclaration(body=None) if not {"abstract", "native"} & set(item.modifiers):
            end = lex(item.text).ends[-2]
            item.text = f"{item.text[: end - 1]} {{ /* {UNKNOWN} */ }}{item.text[end:]}"
        case ast.LambdaExpression() as function:
            item.surround(f"{_function_type(function)} function{suffix} = ", ";")
        case ast.Expression():
            item.surround("System.out.println(", ");")


def _function_type(function: ast.LambdaExpression) -> str:
    body, parameters = function.body, function.parameters
    if len(parameters) >= len(_FUNCTIONS):
        return "Object"
    if isinstance(body, ast.Block):
        has_value = any(one.expression for one in body.descendants(ast.ReturnStatement))
    else:
        has_value = not isinstance(body, ast.MethodInvocation)
    types = [one.type.source if isinstance(one, ast.Parameter) else "Object" for one in parameters]
    with_value, without = _FUNCTIONS[len(parameters)]
    return (with_value if has_value else without).format(", ".join(types))


def joined(items: Iterable[TopLevel]) -> str:
    """The items without the indentation that they share. A first line often lost its own in copying."""
    text = ""
    for item in items:
        on_new_line = item.text.lstrip(" \t").startswith("\n")
        if "//" in text.rpartition("\n")[2] and not on_new_line:
            text += "\n"
        text += item.text
    first, _, rest = text.strip("\n").partition("\n")
    if rest and not first[:1].isspace() and first.rstrip().endswith(";"):
        return f"{first}\n{textwrap.dedent(rest)}".rstrip()
    return textwrap.dedent(f"{first}\n{rest}").strip("\n").rstrip()


def block(head: str, body: str) -> str:
    lines = [_INDENT + line if line.strip() else line for line in body.split("\n")] if body else []
    return "\n".join([head + " {", *lines, "}"])


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))


def as_statements(items: list[TopLevel]) -> str:
    """The statements, with a `switch` around any `case` labels."""
    first = next((n for n, item in enumerate(items) if isinstance(item.node, ast.SwitchCase)), len(items))
    switch = block(f"switch ({UNKNOWN})", joined(items[first:])) if items[first:] else ""
    return "\n".join(filter(None, [joined(items[:first]), switch]))


def as_members(items: list[TopLevel], class_name: str) -> str:
    """The members of a class. The constructors of another class get a class of their own."""
    foreign = dict.fromkeys(item.name for item in items if item.is_constructor and item.name != class_name)
    own = joined(item for item in items if not (item.is_constructor and item.name in foreign))
    nested = [
        block(f"static class {name}", joined(one for one in items if one.is_constructor and one.name == name))
        for name in foreign
    ]
    return paragraphs([own, *nested])
