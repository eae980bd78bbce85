"""Lets a keystroke skip the pieces of a text that it cannot have changed."""

from pathlib import Path
from typing import Any

from lenient_core.classpath.jars import Jar
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.syntax.tree import Node


class Memory:
    """Remembers which pieces of one document had nothing to report, for one caller and one version at a time.

    What a piece means depends only on its own tokens, on the declarations around it, and on the other sources
    and jars. The parser keeps the nodes of members that did not change, which makes comparing them quick.
    """

    def __init__(self) -> None:
        self._surroundings: object = None
        self._texts: dict[Path, str | None] = {}
        self._clean: dict[int, Node] = {}
        self._notes: dict[int, Any] = {}
        self._places: dict[ast.Ast, int] = {}

    def pieces_to_check(self, model: Model) -> list[ast.Ast]:
        """All but those that were marked clean, and whose meaning is still the same."""
        project, pieces = model.table.project, model.pieces
        # A new file beside this one may hide a class that it imports on demand.
        neighbours = project and (model.file.path, project.classes_in(model.file.package))
        surroundings = (
            [_declaration(piece) for piece in pieces],
            [jar if isinstance(jar, Jar) else jar.path for jar in model.table.jars],
            neighbours,
        )
        has_changed = project and any(project.files.text(path) != text for path, text in self._texts.items())
        if has_changed or surroundings != self._surroundings:
            self._surroundings, self._texts, self._clean = surroundings, {}, {}
        self._places = {piece: at for at, piece in enumerate(pieces)}
        return [piece for at, piece in enumerate(pieces) if not self._is_clean(at, piece)]

    def _is_clean(self, at: int, piece: ast.Ast) -> bool:
        # A class's own piece leaves out its members' bodies, so the surroundings cover it.
        return at in self._clean and (
            isinstance(piece, ast.ClassDeclaration) or self._clean[at] == piece.node
        )

    def mark_clean(self, piece: ast.Ast, model: Model, note: object = None) -> None:
        """For a piece that `pieces_to_check` has just given. The `note` must hold no positions or symbols."""
        self._notes[self._places[piece]] = note
        self._clean[self._places[piece]] = piece.node
        self._texts.update(model.table.texts)

    def note(self, piece: ast.Ast) -> Any:
        """What the caller noted of a piece that is still clean."""
        return self._notes[self._places[piece]]


def _declaration(piece: ast.Ast) -> object:
    """What other pieces can see of this one."""
    if isinstance(piece, ast.ClassDeclaration):
        members = set(piece.members)
        return [None if one in members else one.node for one in piece.children]
    if isinstance(piece, ast.MethodDeclaration | ast.Initializer):
        return [child for child in piece.node.children if child.kind != "Block"]
    return piece.node
