"""The edits that fixes are made of."""

from collections.abc import Mapping, Sequence

from lenient_core.codegen.placement import line_start, rest_of_line
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

ACCESS_MODIFIERS = ("public", "protected", "private")
# The order that the language specification recommends.
_MODIFIERS = (*ACCESS_MODIFIERS, "abstract", "default", "static", "final")


def replace(node: ast.Ast, text: str) -> Edit:
    return Edit(node.start, node.end, text)


def before(node: ast.Ast, text: str) -> Edit:
    return Edit(node.start, node.start, text)


def after(node: ast.Ast, text: str) -> Edit:
    return Edit(node.end, node.end, text)


def wrap(node: ast.Ast, opening: str, closing: str) -> list[Edit]:
    return [before(node, opening), after(node, closing)]


def remove(text: str, first: ast.Ast, last: ast.Ast | None = None) -> Edit:
    """Takes the spaces after the nodes with them, and their lines if they have those to themselves."""
    start, end = first.start, (last or first).end
    while text[end : end + 1] in (" ", "\t"):
        end += 1
    if text[end : end + 1] in ("\r", "\n") and not text[line_start(text, start) : start].strip():
        return Edit(line_start(text, start), end + (2 if text.startswith("\r\n", end) else 1), "")
    if rest_of_line(text, end) == end and text[end : end + 1] in ("\r", "\n"):
        start = len(text[:start].rstrip(" \t"))
    return Edit(start, end, "")


def modifier_token(node: ast.Modified, *words: str) -> ast.Ast | None:
    return next((token for token in node.modifier_tokens if token.value in words), None)


def add_modifier(node: ast.Modified, word: str) -> Edit:
    """An access modifier takes the place of the one that is there."""
    if word in ACCESS_MODIFIERS and (old := modifier_token(node, *ACCESS_MODIFIERS)):
        return replace(old, word)
    earlier = _MODIFIERS[: _MODIFIERS.index(word)]
    following = (part for part in node.parts if not isinstance(part, ast.Annotation))
    return before(next(part for part in following if part.value not in earlier), f"{word} ")


def without(items: Sequence[ast.Ast], dropped: Sequence[int]) -> list[Edit]:
    """Each item takes the comma before it along, or the one after it if nothing before it stays."""
    first_kept = next((at for at in range(len(items)) if at not in dropped), None)
    if first_kept is None:
        return [Edit(items[0].start, items[-1].end, "")]
    found = [Edit(items[0].start, items[first_kept].start, "")] if first_kept else []
    return found + [Edit(items[at - 1].end, items[at].end, "") for at in dropped if at > first_kept]


def inserted(holder: ast.Ast, items: Sequence[ast.Ast], new: Mapping[int, str]) -> list[Edit]:
    """`new` has the texts by the places that they will have among all."""
    if not items:
        opener, texts = holder.symbol("("), ", ".join(new.values())
        named = holder.name if isinstance(holder, ast.Named) else holder
        return [after(opener, texts) if opener else after(named, f"({texts})")]
    found = []
    for earlier, (place, text) in enumerate(sorted(new.items())):
        at = place - earlier
        found.append(after(items[at - 1], f", {text}") if at else before(items[0], f"{text}, "))
    return found
