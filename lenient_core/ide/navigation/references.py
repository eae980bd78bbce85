"""Where what a name stands for is used."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lenient_core.ide.navigation.doc_references import documented_names
from lenient_core.ide.navigation.family import (
    Relative,
    generated_from,
    relative_of,
    tied_in,
    tied_to,
)
from lenient_core.ide.navigation.identity import Identity, identities_of, identity_of, name_at, symbols_of
from lenient_core.ide.navigation.search import FileSpan, Search, has_escaped_letters, word_pattern
from lenient_core.semantics.members import with_member_classes
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import MethodSymbol, Symbol, VariableSymbol
from lenient_core.syntax import ast

T = TypeVar("T")


class Occurrence(NamedTuple):
    """A word in the code or in a doc comment, with all that it may stand for."""

    place: FileSpan
    identities: list[Identity]
    is_declaration: bool = False
    is_write: bool = False
    is_in_comment: bool = False


class Usages(Generic[T]):
    """Reads once each file that may use what a name stands for, and keeps only plain data of it.

    `family` are the symbols that count as that thing. `examine` is called for each word in the code that
    reads as one of their names, while its model is at hand, and what it gives is kept in `notes`.
    """

    def __init__(
        self, search: Search, name: ast.Name, examine: Callable[[ast.Ast, Model], T], *, in_project: bool
    ) -> None:
        self._search, self._examine = search, examine
        symbols, reference = symbols_of(name, search.model), search.model.reference(name)
        own = [one.owner if isinstance(one, MethodSymbol) and one.is_constructor else one for one in symbols]
        made = generated_from(own[0], reference.scope.owner) if own and reference else []
        self.family = {one.identity: one for one in map(relative_of, [*own, *made])}
        # The members that Lombok names after it, which take their new names from it.
        self.generated = {identity_of(one) for one in made}
        self.words = {name.value, *(one.name for one in self.family.values())}
        self.occurrences: dict[Path | None, list[Occurrence]] = {}
        self.notes: dict[FileSpan, T] = {}
        self.paths: dict[Path | None, None] = {search.path: None}
        self._identities = identities_of(name, search.model)
        self._ties: list[list[Relative]] = []
        self._classes: list[tuple[str, set[Identity]]] = []
        self._followed: set[tuple[Path | None, str]] = set()
        self._follow(in_project=in_project)

    @property
    def wanted(self) -> set[Identity]:
        return {*self.family, *self._identities}

    def _follow(self, *, in_project: bool) -> None:
        """A file may bring a further relative, such as another module's interface, and that its users."""
        search, mentions = self._search, self._search.mentioning(self.words, self.paths)
        while True:
            added = self._further_paths() if in_project else []
            self.paths |= dict.fromkeys(added)
            mentions += search.mentioning(self.words, added)
            owners = dict(one.owner for one in self.family.values() if one.owner and one.path)
            heirs = {name for name, ancestors in self._classes if not ancestors.isdisjoint(owners)}
            names = {*owners.values(), *heirs} - {""}
            unread = [path for path in self.paths if path not in self.occurrences]
            waiting = [path for path in mentions if path not in self.occurrences]
            if not (waiting := waiting or (search.extending(names, unread) if names else [])):
                return
            for path in waiting:
                self._read(path)
            self._join()

    def _further_paths(self) -> list[Path | None]:
        found: list[Path | None] = []
        for one in self.family.values():
            project = self._search.project_of(one.path)
            key = (project.source_set.roots[0] if project else None), one.holder[0] if one.holder else ""
            found += [one.path] if one.path else []
            if one.holder and key not in self._followed:
                self._followed.add(key)
                found += self._search.users_of(one.path, one.holder[0])
        return [path for path in dict.fromkeys(found) if path not in self.paths]

    def _join(self) -> None:
        while joining := [group for group in self._ties if any(one.identity in self.family for one in group)]:
            self._ties = [
                group for group in self._ties if not any(one.identity in self.family for one in group)
            ]
            for group in joining:
                self.family = {one.identity: one for one in group} | self.family

    def _read(self, path: Path | None) -> None:
        model, text = self._search.model_of(path, self.words), self._search.text(path)
        found = self.occurrences[path] = []
        tokens, commented = tokens_reading(model.root, text, self.words)
        groups: list[list[Symbol]] = []
        for token in tokens:
            found.append(_occurrence(path, token, model))
            self.notes[found[-1].place] = self._examine(token, model)
            if isinstance(token, ast.Name) and isinstance(
                token.parent, ast.MethodDeclaration | ast.Parameter
            ):
                groups += [tied_to(token, model)] if token is token.parent.name else []
        for start, end, symbol in (one for token in commented for one in documented_names(token, model)):
            if text[start:end] in self.words:
                found.append(
                    Occurrence(FileSpan(path, start, end), [identity_of(symbol)], is_in_comment=True)
                )
        found.sort(key=lambda one: one.place.start)
        if any(one.owner for one in self.family.values()) and ("extends" in text or "implements" in text):
            for owner in with_member_classes(model.file.classes.values()):
                self._classes.append((owner.simple_name, set(map(identity_of, owner.ancestors))))
                groups += (group for word in self.words for group in tied_in(owner, word))
        self._ties += [list(map(relative_of, group)) for group in groups if len(group) > 1]


def tokens_reading(root: ast.Root, text: str, words: set[str]) -> tuple[list[ast.Ast], list[ast.Ast]]:
    """The tokens that are one of the words, dropped ones too, and those with one in a comment before them."""
    places = [(root.at(found.start()), found.start()) for found in word_pattern(words).finditer(text)]
    commented = [token for token, at in places if at < token.offset + len(token.node.trivia)]
    tokens = root.walk() if has_escaped_letters(text) else dict.fromkeys(token for token, _ in places)
    return [one for one in tokens if one.node.text and one.word in words], list(dict.fromkeys(commented))


def _occurrence(path: Path | None, token: ast.Ast, model: Model) -> Occurrence:
    place, facts = FileSpan(path, token.start, token.end), model.facts_around(token)
    if not isinstance(token, ast.Name) or token not in facts.references:
        return Occurrence(place, [])
    reference = facts.references[token]
    is_write = isinstance(reference.symbol, VariableSymbol) and token in facts.writes.get(
        reference.symbol, ()
    )
    return Occurrence(place, identities_of(token, model), reference.status == "declaration", is_write)


def occurrences(search: Search, offset: int, *, in_project: bool) -> Iterator[Occurrence]:
    """Those of a method take in the methods that it overrides and that override it."""
    if name := name_at(search.model.root, offset):
        usages = Usages(search, name, lambda _token, _model: None, in_project=in_project)
        wanted = usages.wanted
        for found in usages.occurrences.values():
            yield from (one for one in found if not wanted.isdisjoint(one.identities))
