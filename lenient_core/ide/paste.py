"""Fits a pasted snippet into a document: cleaned and repaired as `wrap` does, placed, and indented."""

from collections.abc import Callable
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from lenient_core.ide.indentation import IndentStyle, indent_new_code, style_of
from lenient_core.ide.paste_places import Piece, placements, starts_an_item
from lenient_core.snippets.wrap.items import Section, TopLevel, items_of
from lenient_core.snippets.wrap.rendering import render
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import END, words
from lenient_core.syntax.lexer import COMMENT, lex
from lenient_core.text.edits import Edit, apply_edits, compose_edits, edited_spans
from lenient_core.text.lines import LINE_END, Lines

_MARK = "lenient$paste"
_CONTINUATIONS = words("else catch finally . :: && || ? extends implements throws")


class Paste(NamedTuple):
    """`text` replaces the selection. The `edits` lie outside it, in the document before the paste."""

    text: str
    edits: list[Edit]


@dataclass(frozen=True)
class PasteTarget:
    """A document and its selection. `read` gives the tree of any text, read as this document."""

    text: str
    start: int
    end: int
    read: Callable[[str], ast.Root]
    style: IndentStyle

    @property
    def is_code(self) -> bool:
        """False inside a comment or a literal."""
        return _MARK in lex(f"{self.text[: self.start]} {_MARK} {self.text[self.end :]}").texts

    @property
    def is_empty(self) -> bool:
        return lex(self.text[: self.start] + self.text[self.end :]).kinds == [END]

    def parses_after(self, edits: list[Edit]) -> bool:
        return not self.read(apply_edits(self.text, edits)).is_repaired


def snippet_edits(target: PasteTarget, snippet: ast.Root) -> list[Edit] | None:
    """Edits that put the snippet in, without its imports unless the document is empty.

    None where it fits nowhere.
    """
    here = Piece(target.start, target.end, "")
    if target.is_empty:
        return _indented(target, [_edit(target, here._replace(code=render([snippet]), is_inline=True))])
    root = target.read(target.text)
    is_sound = target.parses_after([_edit(target, here)])
    if (text := _as_part_of_a_statement(target, snippet, root, is_sound=is_sound)) is not None:
        return _indented(target, [_edit(target, here._replace(code=text, is_inline=True))])
    for pieces in placements(root, target.start, target.end, _without_header(items_of(snippet))):
        edits = [_edit(target, piece) for piece in _merged(target.text, pieces)]
        if not is_sound or target.parses_after(edits):
            return _indented(target, edits)
    return None


def _without_header(items: list[TopLevel]) -> list[TopLevel]:
    """The document has its own package and imports. Remarks among the snippet's stay."""
    body = [item for item in items if item.place not in (Section.PACKAGE, Section.IMPORT)]
    header = [item for item in items if item not in body]
    remarks = [remark for item in header for gap in lex(item.text).gaps for remark in COMMENT.findall(gap)]
    if body and remarks:
        body[0].text = "\n".join([*remarks, body[0].text.lstrip("\n")])
    return body


def _as_part_of_a_statement(
    target: PasteTarget, snippet: ast.Root, root: ast.Root, *, is_sound: bool
) -> str | None:
    """The text to insert as it stands, where it continues or completes the code at the cursor."""
    tokens = [one for one in snippet.walk() if not one.node.children]
    written = [at for at, token in enumerate(tokens) if token.node.text and token.value]
    if snippet.imports or not written:
        is_closer = bool(snippet.source.strip()) and not snippet.source.strip("}); \t\r\n")
        return snippet.source.strip() if is_closer and not is_sound else None
    first, last = written[0], written[-1]
    before = [token for token in tokens[:first] if token.node.text]
    after = [token for token in tokens[last + 1 :] if token.node.text or not token.value]
    bare = render([*before, *tokens[first : last + 1], *after]).strip()
    closed = render([*before, *tokens[first:]]).strip()
    members, at_an_item = snippet.members, starts_an_item(root, target.start)
    is_value = len(members) == 1 and (
        isinstance(members[0], ast.Expression)
        or (isinstance(members[0], ast.ExpressionStatement) and tokens[last].value != ";")
    )
    is_word = is_value and isinstance(members[0], ast.Name | ast.QualifiedName | ast.Literal)
    if is_word or (is_value and not at_an_item):
        return bare
    candidates = []
    if tokens[first].value in _CONTINUATIONS or all(isinstance(one, ast.Annotation) for one in members):
        candidates += [closed] if at_an_item else [bare, closed]
    if not is_sound and (not at_an_item or snippet.is_repaired):
        candidates += [*([] if at_an_item else [bare.removesuffix(";")]), snippet.node.source().strip(), bare]
    for text in candidates:
        if target.parses_after([_edit(target, Piece(target.start, target.end, text, is_inline=True))]):
            return text
    return None


def _merged(text: str, pieces: list[Piece]) -> list[Piece]:
    """Pieces on one line with only blanks between them become one, since each takes those blanks away."""
    merged: list[Piece] = []
    for piece in pieces:
        if merged and not merged[-1].is_inline and not text[merged[-1].end : piece.start].strip(" \t"):
            code = "\n".join(filter(None, [merged[-1].code, piece.code]))
            merged[-1] = merged[-1]._replace(end=piece.end, code=code)
        else:
            merged.append(piece)
    return merged


def _edit(target: PasteTarget, piece: Piece) -> Edit:
    """Puts the piece on lines of its own, unless it is one line that goes into the middle of another."""
    start, end, code = piece.start, piece.end, piece.code
    if not code:
        return Edit(start, end, "")
    text, lines = target.text, Lines(target.text)
    before = text[lines.starts[lines.line_at(start)] : start].lstrip("\ufeff")
    last = lines.line_at(end)
    lead, after = text[lines.starts[last] : end], lines.content(last)[end - lines.starts[last] :]
    if piece.is_inline:
        start -= 0 if before.strip() else len(before)
        code += "\n" if after.strip() and "//" in lex(code).gaps[-1].rpartition("\n")[2] else ""
    elif before.strip() and after.strip() and "\n" not in code and "//" not in code:
        code = ("" if before.endswith(" ") else " ") + code + ("" if after.startswith(" ") else " ")
    else:
        start -= len(before) - len(before.rstrip(" \t"))
        end += len(after) - len(after.lstrip(" \t"))
        if before.strip():
            code = ("\n\n" if piece.is_apart else "\n") + code
        if after.strip() and lead.strip():
            # With its first character, the rest of the line counts as new, and so gets indented.
            code, end = f"{code}\n{text[end]}", end + 1
        elif after.strip():
            code += "\n" + text[lines.starts[last] : end].lstrip("\ufeff")
        elif piece.start < piece.end and not lead:
            code, end = code + "\n", piece.end
    line_end = next(iter(LINE_END.findall(text)), "\n")
    return Edit(start, end, LINE_END.sub(line_end, code))


def _indented(target: PasteTarget, edits: list[Edit]) -> list[Edit]:
    text = apply_edits(target.text, edits)
    lines, new = Lines(text), set()
    for start, end in edited_spans(edits):
        for line in range(lines.line_at(start), lines.line_at(end) + 1):
            blanks = len(lines.content(line)) - len(lines.content(line).lstrip(" \t\ufeff"))
            if start <= lines.starts[line] + blanks < end:
                new.add(line)
    style = style_of(text if target.is_empty else target.text, target.style)
    return compose_edits(edits, indent_new_code(text, target.read(text), style, new))


def as_paste(target: PasteTarget, edits: list[Edit]) -> Paste:
    """Splits off the edit at the selection, since an editor must make that one with exactly its range."""
    start, end, old = target.start, target.end, target.text
    own = [edit for edit in edits if edit.start <= end and start <= edit.end]
    others = [edit for edit in edits if edit not in own]
    low, high = min([start, *(edit.start for edit in own)]), max([end, *(edit.end for edit in own)])
    new = apply_edits(old[low:high], [Edit(edit.start - low, edit.end - low, edit.text) for edit in own])
    head = len(commonprefix([old[low:start], new]))
    tail = len(commonprefix([old[end:high][::-1], new[head:][::-1]]))
    others += [
        edit for edit in (Edit(low + head, start, ""), Edit(end, high - tail, "")) if edit.start < edit.end
    ]
    return Paste(new[head : len(new) - tail], sorted(others, key=lambda edit: edit.start))
