"""Makes a compilation unit of a snippet: imports at the top, members in a class, statements in a method."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from lenient_core.codegen.stubs import fresh_name
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import repair
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import MethodSymbol, VariableSymbol
from lenient_core.snippets.wrap.items import (
    Section,
    TopLevel,
    as_members,
    as_statements,
    block,
    items_of,
    joined,
    paragraphs,
)
from lenient_core.snippets.wrap.rendering import commented_code, render
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import lex
from lenient_core.text.lines import LINE_END

MAIN = "public static void main(String[] args) throws Exception"
# Not `run`, which the class may come to inherit.
ENTRY = "runSnippet"
_NESTED_ONLY = {"private", "protected", "static"}


InventionKind = Literal["class", "constructor", "method", "field", "variable", "value"]


class Invention(NamedTuple):
    """Something in a unit that its author did not write. A value's `name` is its type. Lines start at 1."""

    kind: InventionKind
    name: str
    line: int


class Wrapped(NamedTuple):
    """`class_name` is that of the class put around the snippet, and `entry` the method with its statements.

    Either is empty where none was needed. `lost_code` says that some code fitted nowhere, and is a comment.
    """

    text: str
    class_name: str = ""
    entry: str = ""
    lost_code: bool = False
    # Whether the last statement is a call that was written without its `;`.
    ends_with_a_value: bool = False
    invented: tuple[Invention, ...] = ()


def wrap_tree(root: ast.Root, *, file_stem: str = "") -> Wrapped:
    line_end = next(iter(LINE_END.findall(root.node.source())), "\n")
    unit = compilation_unit(items_of(root), file_stem)
    lost = commented_code(root)
    result = repair(lex(unit.text))
    if result.diagnostics:
        # A few things that a snippet allows fit nowhere in a file.
        repaired = ast.view(build_tree(result.parsed, result.repaired, result.written))
        unit = unit._replace(text=render([repaired]))
        lost += commented_code(repaired)
    return unit._replace(text=LINE_END.sub(line_end, unit.text), lost_code=bool(lost))


def wrap_file(root: ast.Root, diagnostics: Iterable[Diagnostic], repaired: str) -> Wrapped:
    """A whole file needs only its repairs. `repaired` is its text after the first fixes."""
    errors = [found for found in diagnostics if found.severity == "error"]
    lost = bool(commented_code(root))
    if any(not one.fixes or one.fixes[0].drops_code or one.code == Code.STRAY_TEXT for one in errors):
        # Rendering keeps as comments the words that the repair drops.
        return Wrapped(render([root]), lost_code=lost)
    return Wrapped(repaired, lost_code=lost and any(one.code == Code.MISSING_COMMENT_MARK for one in errors))


def compilation_unit(items: list[TopLevel], file_stem: str) -> Wrapped:
    def at(*places: Section) -> list[TopLevel]:
        return [item for item in items if item.place in places]

    packages = [joined([item]) for item in at(Section.PACKAGE)]
    header = [
        "\n".join(packages[:1] + [textwrap.indent(package, "// ") for package in packages[1:]]),
        "\n".join(dict.fromkeys(joined([item]) for item in at(Section.IMPORT))),
    ]
    types = at(Section.TYPE)
    if not at(Section.MEMBER, Section.STATEMENT) and not any(
        _NESTED_ONLY & {*one.modifiers} for one in types
    ):
        _keep_one_public(types, file_stem)
        return Wrapped(paragraphs([*header, *(joined([item]) for item in types)]) + "\n")
    constructors = [item.name for item in items if item.is_constructor]
    names = [
        *constructors,
        *(one for item in items for one in _outer_names(item.node)),
        file_stem,
        "Main",
        "Snippet",
    ]
    taken = {item.name for item in types}
    name = next((one for one in names if _is_name(one) and one not in taken), "Snippet_")
    body, entry = _class_body(at(Section.TYPE, Section.MEMBER, Section.STATEMENT), name)
    modifiers = ["public"] if not file_stem or name == file_stem else []
    if any("abstract" in item.modifiers for item in at(Section.MEMBER)):
        modifiers.append("abstract")
    head = " ".join([*modifiers, "class", name])
    text = paragraphs([*header, block(head, body)]) + "\n"
    return Wrapped(text, name, entry, ends_with_a_value=_is_bare_call(items[-1].node))


def _outer_names(node: ast.Ast) -> list[str]:
    """The classes that `Outer.this` says are around the snippet."""
    inner = {one.name.value for one in node.walk() if isinstance(one, ast.ClassDeclaration)}
    names = (one.qualifier.names[-1].value for one in node.descendants(ast.ThisExpression) if one.qualifier)
    return [name for name in names if name not in inner]


def _is_bare_call(node: ast.Ast) -> bool:
    if not isinstance(node, ast.ExpressionStatement) or not isinstance(node.expression, ast.Call):
        return False
    return not any(part.node.text == ";" for part in node.parts)


def _is_name(word: str) -> bool:
    return lex(word).kinds[:-1] == [NAME] and word not in ("var", "record", "yield", "sealed", "permits")


def _keep_one_public(types: list[TopLevel], file_stem: str) -> None:
    """A file may have one public type: the file's namesake, else the one with `main`, else the first."""
    public = [item for item in types if "public" in item.modifiers]
    public.sort(key=lambda item: (item.name != file_stem, not _has_main(item.node.parts)))
    is_namesake = bool(public) and file_stem in ("", public[0].name)
    for item in public[1:] if is_namesake else public:
        item.drop_modifier("public")


def _has_main(members: Iterable[ast.Ast]) -> bool:
    return any(isinstance(one, ast.MethodDeclaration) and one.name.value == "main" for one in members)


def _class_body(items: list[TopLevel], name: str) -> tuple[str, str]:
    """The members, and the name of the method among them that holds the statements."""
    uses = _uses(items)
    _make_fields(items, uses)
    members = [item for item in items if item.place is not Section.STATEMENT]
    statements = [item for item in items if item.place is Section.STATEMENT]
    bound = _bound_to_an_instance(items, uses)
    is_instance = any(item.node in bound for item in statements)
    for item in members:
        is_called = item.place is Section.TYPE or (bool(statements) and not is_instance)
        if is_called and not _outer_names(item.node) and item.node not in bound and _can_be_made_static(item):
            item.add_static()
    if not statements:
        return as_members(members, name), ""
    code, nodes = as_statements(statements), [item.node for item in statements]
    if any(isinstance(node, ast.ConstructorInvocation) for node in nodes):
        return paragraphs([as_members(members, name), block(f"{name}() throws Exception", code)]), name
    has_result, has_main = returns_a_value(nodes), _has_main(item.node for item in members)
    if not (is_instance or has_result or has_main):
        return paragraphs([as_members(members, name), block(MAIN, code)]), "main"
    entry = fresh_name(ENTRY, {token.value for item in items for token in item.node.tokens()})
    head = (
        f"{'' if is_instance else 'static '}{'Object' if has_result else 'void'} {entry}() throws Exception"
    )
    return paragraphs([as_members(members, name), block(head, code)]), entry


def returns_a_value(statements: Iterable[ast.Ast]) -> bool:
    parts = (part for statement in statements for part in own_parts(statement, ast.LambdaExpression))
    return any(isinstance(part, ast.ReturnStatement) and part.expression for part in parts)


def own_parts(node: ast.Ast, *also_closed: type[ast.Ast]) -> Iterator[ast.Ast]:
    """The node and what is below it, outside the bodies of classes."""
    stack = [node]
    while stack:
        yield (part := stack.pop())
        if not isinstance(part, (ast.Body, *also_closed)):
            stack += reversed(part.parts)


UsersOf = dict[ast.Ast, set[ast.Ast]]


def _uses(items: list[TopLevel]) -> UsersOf:
    """For each item's node, those of the items that declare what it names."""
    uses: UsersOf = {item.node: set() for item in items}
    root = items[0].node.parent
    if not isinstance(root, ast.Root) or all(item.place is Section.STATEMENT for item in items):
        return uses

    def item_of(node: ast.Ast) -> ast.Ast:
        return next(one for one in (node, *node.ancestors()) if one.parent is root)

    facts = Model(root).facts
    symbols: list[tuple[ast.Ast, object]] = [(name, one.symbol) for name, one in facts.references.items()]
    symbols += [(call, method.symbol) for call, found in facts.calls.items() for method in found.candidates]
    for node, symbol in symbols:
        if isinstance(symbol, VariableSymbol | MethodSymbol) and symbol.declaration and item_of(node) in uses:
            declared = item_of(symbol.declaration.node)
            uses[item_of(node)] |= {declared} if declared in uses else set()
    return uses


def _make_fields(items: list[TopLevel], uses: UsersOf) -> None:
    """A variable is a field where a member uses it, or where there are members and no other statements."""
    members = [item for item in items if item.place in (Section.MEMBER, Section.TYPE)]
    statements = [item for item in items if item.place is Section.STATEMENT]
    only_variables = all(item.is_variable for item in statements)
    has_members = any(item.place is Section.MEMBER for item in members)
    used = {node for item in members for node in uses[item.node]}
    for item in reversed(statements):
        if item.is_variable and (item.node in used or (only_variables and has_members)):
            item.place = Section.MEMBER
            used |= uses[item.node]


def _bound_to_an_instance(items: list[TopLevel], uses: UsersOf) -> set[ast.Ast]:
    """The items that need an instance, and those that use one of them."""
    bound = {item.node for item in items if _needs_an_instance(item)}
    while more := {node for node, used in uses.items() if node not in bound and used & bound}:
        bound |= more
    return bound


def _needs_an_instance(item: TopLevel) -> bool:
    if item.is_constructor or item.place is Section.TYPE or "static" in item.modifiers:
        return False
    if _outer_names(item.node):
        return True
    words = {part.value for part in own_parts(item.node)}
    overrides = isinstance(item.node, ast.Annotated) and any(
        annotation.simple_name == "Override" for annotation in item.node.annotations
    )
    return overrides or bool(words & {"this", "super"} or {"abstract", "default"} & set(item.modifiers))


def _can_be_made_static(item: TopLevel) -> bool:
    node = item.node
    if isinstance(node, ast.ClassDeclaration):
        return node.keyword == "class" and "static" not in item.modifiers
    return isinstance(node, ast.Modified) and not item.is_constructor and "static" not in item.modifiers
