"""Lets an edit skip the pieces of a text that it cannot have changed."""

from typing import Any, NamedTuple

from lenient_core.classpath.outlines import Declarations
from lenient_core.classpath.results import Reads
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.syntax.items import EVERYTHING, DeclaredItem, ItemTree, with_consequences

# Each half-typed name leaves one behind, so past this many all is checked afresh.
_MOST_READS = 5000


class _Note(NamedTuple):
    """What was found while dropped code might have declared anything holds only as long as that is so."""

    value: Any
    unread: object


class _Version(NamedTuple):
    """`reads` are what its `notes` rest on, outside the text."""

    items: ItemTree
    surroundings: object
    reads: Reads
    notes: dict[DeclaredItem, _Note]


class Memory:
    """Remembers which pieces of one document had nothing to report, for one caller and one version at a time.

    What a piece means depends only on its own tokens and on the names that it looks up. So it is typed again
    only once its own file or another has changed what one of those names stands for.
    """

    def __init__(self) -> None:
        # Exact models and the others are asked different things.
        self._versions: dict[bool, _Version] = {}
        self._current: _Version | None = None

    def copy(self) -> "Memory":
        """For texts that are only tried, after which the document's next version still finds its own."""
        other = Memory()
        other._versions, other._current = self._versions.copy(), self._current
        return other

    def pieces_to_check(self, model: Model) -> list[ast.Ast]:
        """All but those that were marked clean, and whose meaning is still the same."""
        table, last = model.table, self._current and self._current.items
        items = model.items = last if last and model.root in last.items else ItemTree(model.root, last)
        new = _Version(
            items, (table.project, model.file.path, list(table.jars), table.index), model.reads, {}
        )
        old = self._versions.get(table.exact)
        if old and old.surroundings == new.surroundings and len(old.reads) < _MOST_READS:
            _carry_over(old, new)
        self._current = self._versions[table.exact] = new
        return [piece for piece in model.pieces if items.items.get(piece) not in new.notes]

    def mark_clean(self, piece: ast.Ast, model: Model, note: object = None) -> None:
        """For a piece that `pieces_to_check` has just given. The `note` must hold no positions or symbols."""
        version = self._versions[model.table.exact]
        if not model.root.is_snippet and (item := version.items.items.get(piece)):
            version.notes[item] = _Note(note, version.items.unread)

    def note(self, piece: ast.Ast) -> Any:
        """What the caller noted of a piece that `pieces_to_check` has just left out."""
        assert self._current
        return self._current.notes[self._current.items.items[piece]].value


def _carry_over(old: _Version, new: _Version) -> None:
    changed = new.items.changed_since(old.items)
    reads: Reads = {}
    others: list[Declarations] = []
    for key, (read, before) in old.reads.copy().items():
        now = read()
        reads[key] = read, now
        if isinstance(now, Declarations):
            others.append(now)
            changed |= now.changed_since(before)
        elif now is not before and now != before:
            return
    if EVERYTHING in changed:
        return
    new.reads.update(reads)
    consequences = with_consequences(changed, new.items, (one.items for one in others))
    for piece, item in new.items.unaffected(old.items, consequences).items():
        if (note := old.notes.get(item)) and (not note.unread or note.unread == new.items.unread):
            new.notes[new.items.items[piece]] = note
