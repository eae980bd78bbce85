"""Makes a compilation unit of a snippet: imports at the top, members in a class, statements in `main`."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from lenient_core.repair.engine import repair
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.snippets.wrap.rendering import render
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import NAME, words
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.segmenter import breaks_line
from lenient_core.syntax.tree import TYPE_DECLARATIONS, Node

_INDENT = "    "
_LINE_END = re.compile(r"\r\n?|\n")
_SAME_LINE = re.compile(r"(?:[ \t]*(?:/\*[^\r\n]*?\*/|//[^\r\n]*))*")
_MEMBERS = words("MethodDeclaration FieldDeclaration Initializer")
_NOT_EXPRESSIONS = ("Statement", "ConstructorInvocation", "Block", "SwitchCase", "EndOfFile")
_NESTED_ONLY = words("private protected static")
_NEEDS_INSTANCE = words("this super abstract default static Override")


@dataclass
class _Item:
    """A top-level node. `text` has the comments before it and those on its last line."""

    node: Node
    place: str
    text: str = ""

    @property
    def values(self) -> list[str]:
        return [token.value for token in self.node.tokens() if token.value]

    @property
    def modifiers(self) -> set[str]:
        return {child.value for child in self.node.children if child.kind == "Modifier"}

    @property
    def name(self) -> str:
        return next((child.value for child in self.node.children if child.kind == "SimpleName"), "")

    @property
    def is_constructor(self) -> bool:
        kinds = (child.kind for child in self.node.children)
        first = next((kind for kind in kinds if kind == "SimpleName" or kind.endswith("Type")), "")
        return self.node.kind == "MethodDeclaration" and first == "SimpleName"


def wrap_tree(tree: Node, *, class_name: str = "") -> str:
    line_end = next(iter(_LINE_END.findall(tree.source())), "\n")
    items = _items(tree)
    _make_fields(items)
    text = _unit(items, class_name)
    result = repair(lex(text))
    if result.diagnostics:
        # A few things that a snippet allows fit nowhere in a file. What cannot be repaired becomes a comment.
        text = render(build_tree(result.parsed, result.repaired, result.written))
    return _LINE_END.sub(line_end, text)


def _place(node: Node) -> str:
    kind = node.kind
    if kind in ("PackageDeclaration", "ImportDeclaration"):
        return kind
    if kind in TYPE_DECLARATIONS or kind == "ModuleDeclaration":
        return "type"
    if kind in _MEMBERS or kind.endswith("Annotation"):
        return "member"
    return "" if kind.startswith("Extra") or kind in ("Hole", "EndOfFile", "EmptyStatement") else "statement"


def _items(tree: Node) -> list[_Item]:
    """Holes and dropped text go with the code after them, or else with the last."""
    items: list[_Item] = []
    loose: list[Node] = []
    for child in tree.children:
        place = _place(child)
        if not place and child.kind != "EndOfFile":
            loose.append(child)
            continue
        before = render(Node("Snippet", 0, tuple(loose)))
        text = _LINE_END.sub("\n", render(child))
        if "//" in before.rpartition("\n")[2] and not breaks_line(text[: len(text) - len(text.lstrip())]):
            before += "\n"
        item = _Item(child, place or "statement", _LINE_END.sub("\n", before) + text)
        loose = []
        if items:
            remark = _SAME_LINE.match(item.text)
            cut = len(item.text) if not place else remark.end() if remark else 0
            items[-1].text += item.text[:cut]
            item.text = item.text[cut:]
        if place or not items:
            items.append(item)
    for number, item in enumerate(items):
        _finish(item, number, items[number + 1].node.kind if number + 1 < len(items) else "")
    return items


def _finish(item: _Item, number: int, following: str) -> None:
    """Gives a lone expression, annotation or signature what it needs to stand in a file."""
    kind, last = item.node.kind, [*item.node.tokens()][-1]
    if kind.endswith("Annotation") and not following.endswith("Annotation"):
        item.text = _around(item.text, "", f"\nvoid todo{number or ''}() {{}}")
    elif kind == "MethodDeclaration" and last.value == ";" and not item.modifiers & {"abstract", "native"}:
        end = lex(item.text).ends[-2]
        item.text = f"{item.text[: end - 1]} {{ /* {UNKNOWN} */ }}{item.text[end:]}"
    elif item.place == "statement" and not kind.endswith(_NOT_EXPRESSIONS):
        item.text = _around(item.text, f"Object value{number or ''} = ", ";")


def _around(text: str, before: str, after: str) -> str:
    """Puts text before the first token and after the last, inside any comments."""
    tokens = lex(text)
    start, end = tokens.start(0), tokens.ends[max(0, len(tokens) - 2)]
    return text[:start] + before + text[start:end] + after + text[end:]


def _make_fields(items: list[_Item]) -> None:
    """A variable is a field where a member uses it, or where there are members and no other statements."""
    members = [item for item in items if item.place == "member"]
    statements = [item for item in items if item.place == "statement"]
    variables = [
        i for i in statements if i.node.kind == "VariableDeclarationStatement" and "var" not in i.values[:2]
    ]
    used = {name for item in members for name in set(item.values) - _declared(item.node)}
    for item in reversed(variables) if members else ():
        if len(variables) == len(statements) or _declared(item.node) & used:
            item.place = "member"
            used.update(item.values)
    if any(item.place == "statement" for item in items):
        # `main` is static, so what it uses must be.
        for item in items:
            fits = (
                item.place == "member"
                and not item.is_constructor
                and not item.node.kind.endswith("Annotation")
            )
            if fits and _NEEDS_INSTANCE.isdisjoint(item.values):
                item.text = _made_static(item)


def _declared(node: Node) -> set[str]:
    names, stack = set(), [node]
    while stack:
        node = stack.pop()
        stack += node.children
        if node.kind in ("VariableDeclarationFragment", "SingleVariableDeclaration"):
            names.add(_Item(node, "").name)
    return names


def _made_static(item: _Item) -> str:
    tokens = lex(item.text)
    leading = 0
    for child in item.node.children:
        if not child.kind.endswith("Annotation") and child.value not in ("public", "protected", "private"):
            break
        leading += len(lex(render(child))) - 1
    at = tokens.start(leading)
    return f"{item.text[:at]}static {item.text[at:]}"


def _keep_one_public(types: Sequence[_Item], class_name: str) -> None:
    """A file may have one public type: the file's namesake, else the one with `main`, else the first."""
    public = [item for item in types if "public" in item.modifiers]
    for item in sorted(public, key=lambda item: (item.name != class_name, "main" not in item.values))[1:]:
        tokens = lex(item.text)
        at = tokens.kinds.index("public")
        item.text = item.text[: tokens.start(at)] + item.text[tokens.ends[at] :].lstrip(" \t")


def _unit(items: list[_Item], class_name: str) -> str:
    def at(place: str) -> list[_Item]:
        return [item for item in items if item.place == place]

    types, members, statements = at("type"), at("member"), at("statement")
    written = [_joined([item]) for item in at("ImportDeclaration")]
    packages = [_joined([item]) for item in at("PackageDeclaration")]
    header = packages[:1] + [textwrap.indent(package, "// ") for package in packages[1:]]
    sections = ["\n".join(header), "\n".join(dict.fromkeys(written))]
    if not (members or statements or any(item.modifiers & _NESTED_ONLY for item in types)):
        _keep_one_public(types, class_name)
        sections += [_joined([item]) for item in types]
        return "\n\n".join(filter(None, sections)) + "\n"
    constructors = dict.fromkeys(item.name for item in members if item.is_constructor)
    taken = {item.name for item in types}
    names = [*constructors, class_name, "Main", "Snippet"]
    name = next((n for n in names if lex(n).kinds[:-1] == [NAME] and n not in taken), "Snippet_")
    body = [
        _joined(
            [i for i in items if i.place in ("type", "member") and (i.name == name or not i.is_constructor)]
        )
    ]
    for other in constructors.keys() - {name}:
        own = [item for item in members if item.is_constructor and item.name == other]
        body.append(_block(f"static class {other}", _joined(own)))
    if statements:
        has_main = any(item.node.kind == "MethodDeclaration" and item.name == "main" for item in members)
        head = "static void run()" if has_main else "public static void main(String[] args)"
        body.append(_block(f"{head} throws Exception", _statements(statements)))
    public = "public " if not class_name or name == class_name else ""
    sections.append(_block(f"{public}class {name}", "\n\n".join(filter(None, body))))
    return "\n\n".join(filter(None, sections)) + "\n"


def _statements(items: Sequence[_Item]) -> str:
    first = next((n for n, item in enumerate(items) if item.node.kind == "SwitchCase"), len(items))
    parts = [_joined(items[:first])]
    if items[first:]:
        parts.append(_block(f"switch ({UNKNOWN})", _joined(items[first:])))
    return "\n".join(filter(None, parts))


def _joined(items: Sequence[_Item]) -> str:
    """The items without the indentation that they share. A first line often lost its own in copying."""
    text = ""
    for item in items:
        on_new_line = item.text.lstrip(" \t").startswith("\n")
        ends_in_comment = "//" in text.rpartition("\n")[2]
        if ends_in_comment and not on_new_line:
            text += "\n"
        text += item.text
    first, _, rest = text.strip("\n").partition("\n")
    if rest and not first[:1].isspace() and first.rstrip().endswith(";"):
        return f"{first}\n{textwrap.dedent(rest)}".rstrip()
    return textwrap.dedent(f"{first}\n{rest}").strip("\n").rstrip()


def _block(head: str, body: str) -> str:
    lines = [_INDENT + line if line.strip() else line for line in body.split("\n")] if body else []
    return "\n".join([head + " {", *lines, "}"])
