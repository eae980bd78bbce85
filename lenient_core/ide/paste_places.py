"""Where in a document a snippet can go, and what its items must become to stand there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lenient_core.codegen.stubs import fresh_name
from lenient_core.snippets.wrap.items import (
    Section,
    TopLevel,
    as_members,
    as_statements,
    block,
    joined,
    paragraphs,
)
from lenient_core.snippets.wrap.unit import compilation_unit, returns_a_value
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT
from lenient_core.syntax.segmenter import breaks_line

_LISTS = (ast.Block, ast.Body, ast.Switch)
_MEMBER_ONLY = {"public", "protected", "private", "static"}


class Piece(NamedTuple):
    """Code in place of `start..end`. It gets lines of its own unless `is_inline`, and a blank one above if
    `is_apart`.
    """

    start: int
    end: int
    code: str
    is_apart: bool = False
    is_inline: bool = False


def placements(root: ast.Root, start: int, end: int, items: list[TopLevel]) -> Iterator[list[Piece]]:
    """Ways to put the items in: at the selection, and then after each statement or member around it."""
    node = _node_at(root, start)
    holder = node.parent or root
    if start <= node.start:
        if isinstance(holder, _LISTS) and _is_in_list(node, holder):
            yield _into(holder, Piece(start, end, ""), items)
        elif _is_bare_body(node, holder):
            yield _with_braces(node, Piece(start, end, ""), items)
    cut = [Piece(start, end, "")] if start < end else []
    for inner in (node, *node.ancestors()):
        outer = inner.parent
        if isinstance(outer, _LISTS) and _is_in_list(inner, outer) and not isinstance(inner, ast.Mark):
            at = max(end, _after(_last_of_its_kind(inner)))
            yield cut + _into(outer, Piece(at, at, "", is_apart=isinstance(outer, ast.Body)), items)


def starts_an_item(root: ast.Root, offset: int) -> bool:
    """Whether a statement or a member could begin here."""
    node = _node_at(root, offset)
    holder = node.parent or root
    return offset <= node.start and (
        (isinstance(holder, _LISTS) and _is_in_list(node, holder)) or _is_bare_body(node, holder)
    )


def _node_at(root: ast.Root, offset: int) -> ast.Ast:
    """The token at or after the offset, or the largest node that begins with it."""
    node = root.at(offset)
    while node.parent and node.parent is not root and node.parent.start == node.start:
        node = node.parent
    return node


def _is_in_list(node: ast.Ast, holder: ast.Ast) -> bool:
    opener = holder.symbol("{")
    return opener is None or (node is not opener and opener.end <= node.offset)


def _is_bare_body(node: ast.Ast, holder: ast.Ast) -> bool:
    is_statement = isinstance(node, ast.Statement) and not isinstance(node, ast.Block)
    return is_statement and isinstance(holder, ast.IfStatement | ast.Loop | ast.LabeledStatement)


def _last_of_its_kind(node: ast.Ast) -> ast.Ast:
    """Nothing else may stand among a file's imports or an enum's constants."""
    kinds = (ast.PackageDeclaration, ast.ImportDeclaration, ast.EnumConstantDeclaration)
    while isinstance(node, kinds) or node.value == ",":
        following = node.next_part
        if not following or not (isinstance(following, kinds) or following.value in (",", ";")):
            break
        node = following
    return node


def _after(node: ast.Ast) -> int:
    """The end of a node, or of the comment after it on its line."""
    root = [node, *node.ancestors()][-1]
    trivia = root.at(node.end).node.trivia
    comment = COMMENT.search(trivia)
    return node.end + comment.end() if comment and not breaks_line(trivia[: comment.end()]) else node.end


def _with_braces(body: ast.Ast, piece: Piece, items: list[TopLevel]) -> list[Piece]:
    """A body without braces holds one statement, so a second would push the first out of it."""
    pieces = _into(body, piece, items)
    statements = [item.node for item in items if item.place is Section.STATEMENT]
    if piece.end >= body.end and len(statements) == 1 and isinstance(statements[0], ast.ExpressionStatement):
        return pieces
    head, at = min(piece.start, body.offset), max(piece.end, _after(body))
    return [Piece(head, head, " {", is_inline=True), pieces[0], Piece(at, at, "}"), *pieces[1:]]


def _into(holder: ast.Ast, piece: Piece, items: list[TopLevel]) -> list[Piece]:
    items = [replace(item) for item in items]
    if isinstance(holder, ast.Root) and holder.is_snippet:
        return [piece._replace(code=joined(items))]
    if isinstance(holder, ast.Root) and all(isinstance(one, ast.ClassDeclaration) for one in holder.members):
        return [piece._replace(code=_as_types(holder, items))]
    if isinstance(holder, ast.Body):
        return [piece._replace(code=_as_members(holder, piece, items))]
    members = [item for item in items if _is_member_only(item)]
    statements = [item for item in items if not _is_member_only(item)]
    code = joined(statements) if isinstance(holder, ast.Switch) else as_statements(statements)
    pieces = [piece._replace(code=code)]
    if members:
        member = next(one for one in (holder, *holder.ancestors()) if isinstance(one.parent, ast.Body))
        at = max(piece.end, _after(_last_of_its_kind(member)))
        pieces += _into(member.parent or member, Piece(at, at, "", is_apart=True), members)
    return pieces


def _is_member_only(item: TopLevel) -> bool:
    return item.place is Section.MEMBER or bool(_MEMBER_ONLY & set(item.modifiers))


def _as_types(root: ast.Root, items: list[TopLevel]) -> str:
    """Beside a file's own classes, which may include its one public class."""
    names = {one.name.value for one in root.members if isinstance(one, ast.Named)}
    if not names and all(item.place is Section.TYPE for item in items):
        return joined(items)
    name = fresh_name("Snippet", names | {item.name for item in items})
    return compilation_unit(items, name).text.strip().removeprefix("public ")


def _as_members(body: ast.Body, piece: Piece, items: list[TopLevel]) -> str:
    statements = [item for item in items if item.place is Section.STATEMENT]
    if all(item.is_variable or isinstance(item.node, ast.Mark) for item in statements):
        statements = []
    members = [item for item in items if item not in statements]
    name, keyword = (body.name.value, body.keyword) if isinstance(body, ast.ClassDeclaration) else ("", "")
    parts = [as_members(members, name)]
    if statements:
        taken = {
            one.name.value
            for one in [*body.members, *(i.node for i in members)]
            if isinstance(one, ast.Named)
        }
        result = "Object" if returns_a_value(item.node for item in statements) else "void"
        head = f"{'default ' if keyword == 'interface' else ''}{result} {fresh_name('run', taken)}()"
        parts.append(block(f"{head} throws Exception", as_statements(statements)))
    code = paragraphs(parts)
    semicolon = body.symbol(";")
    if keyword == "enum" and not (semicolon and semicolon.end <= piece.start):
        return f";\n{code}"
    return code
