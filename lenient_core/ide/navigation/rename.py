"""Renames a name at all its uses, or refuses with the reason.

A clash is found by doing it: in the result, each old and new name must still stand for what it did.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.identity import (
    Described,
    Generated,
    Identity,
    identities_of,
    identity_of,
    name_at,
    symbols_of,
)
from lenient_core.ide.navigation.reach import Reach
from lenient_core.ide.navigation.references import Usages, tokens_reading
from lenient_core.ide.navigation.search import FileSpan, Search
from lenient_core.semantics.classes.duplicates import duplicate_problems
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.lookup import find_callable, find_type, find_variable
from lenient_core.semantics.members import find_field, find_member_class, find_methods
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import (
    UNKNOWN,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Symbol,
    TypeVariable,
    UnknownType,
    VariableSymbol,
)
from lenient_core.syntax import ast
from lenient_core.syntax.grammar.types import RESTRICTED_TYPE_NAMES
from lenient_core.syntax.kinds import END, NAME
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import Edit, apply_edits


class Refusal(ValueError):
    """Says why a name is not renamed."""


@dataclass(frozen=True)
class Renaming:
    """The edits refer to the files' old paths. `moves` gives new paths by old ones."""

    edits: dict[Path | None, list[Edit]]
    moves: dict[Path, Path]


class _UnknownWord(NamedTuple):
    """Whether a word with no known meaning could be a use, and whether the new name is taken there."""

    may_be_use: bool
    is_unresolved: bool
    is_contested: bool


def renamable_name(search: Search, offset: int) -> ast.Name:
    """Raises the `Refusal`s that do not depend on other files."""
    name = name_at(search.model.root, offset)
    reference = search.model.reference(name) if name else None
    if name is None or reference is None:
        raise Refusal("There is no variable, method or class here to rename.")
    if reference.role == "package":
        raise Refusal("A package cannot be renamed here, since its folder would have to move.")
    identities = identities_of(name, search.model)
    if len(identities) != 1:
        raise Refusal(f"It is not certain what `{name.value}` stands for here.")
    symbols = symbols_of(name, search.model)
    if not symbols and not (search.model.root.is_snippet or reference.status == "missing"):
        raise Refusal(f"`{name.value}` is declared in code that cannot be seen from here.")
    if isinstance(origin := identities[0], Generated):
        source = search.text(origin.place.path)[origin.place.start : origin.place.end]
        raise Refusal(f"Lombok makes `{name.value}` from `{source}`. Rename that, and this name follows.")
    if symbols and isinstance(identities[0], Described):
        raise Refusal(f"`{name.value}` comes from a library or from Java itself, not from your code.")
    return name


def rename(search: Search, offset: int, new: str) -> Renaming:
    name = renamable_name(search, offset)
    old, symbol = name.value, next(iter(symbols_of(name, search.model)), None)
    if isinstance(symbol, MethodSymbol) and symbol.is_constructor:
        symbol = symbol.owner
    tokens, is_type = lex(new), isinstance(symbol, ClassSymbol | TypeVariable)
    if (
        tokens.kinds != [NAME, END]
        or tokens.texts[0] != new
        or (is_type and new in RESTRICTED_TYPE_NAMES)
        or new == "yield"
    ):
        raise Refusal(f"`{new}` cannot be a name in Java.")
    if new == old:
        return Renaming({}, {})
    role = "type" if is_type else search.model.facts_around(name).references[name].role
    is_local = symbol is None or (isinstance(symbol, VariableSymbol) and symbol.owner is None)

    def examine(token: ast.Ast, model: Model) -> _UnknownWord:
        return _note(token, model, None if is_local else role if token.word == old else "", new)

    usages = Usages(search, name, examine, in_project=True)
    names = _new_names(usages, new)
    beyond = _beyond_java(search, usages, symbol, new)
    edits = {path: list(_edits(search, usages, path, names)) for path in usages.occurrences}
    for path, more in beyond.edits.items():
        edits[path] = sorted([*edits.get(path, ()), *more], key=lambda edit: edit.start)
    moves = _moves(search, symbol, new) | beyond.moves
    renaming = Renaming({path: found for path, found in edits.items() if found}, moves)
    _check_result(search, renaming, _at_risk(search, usages, names), {*usages.words, *names.values()}, new)
    return renaming


def _beyond_java(search: Search, usages: Usages[_UnknownWord], symbol: Symbol | None, new: str) -> Renaming:
    for path in usages.paths:
        if path and path != search.path and search.workspace.files.text(path) is None:
            raise Refusal(f"{path.name} cannot be read, and may use the name.")
    family = usages.family.values()
    around = symbol.owner if isinstance(symbol, MethodSymbol | VariableSymbol) else symbol
    # A parameter may give its name to a builder's method.
    holder = next((one.holder for one in family if one.holder), None)
    owner = around or (holder and search.model.table.top_level(*holder))
    if not (isinstance(owner, ClassSymbol) and owner.declaration and owner.declaration.path):
        return Renaming({}, {})
    reach = Reach(search, owner.declaration.path, usages.paths)
    if owner is symbol:
        reach.follow_class(owner, family, new)
    else:
        reach.follow_member(owner, family)
    if reach.doubts:
        raise Refusal(reach.doubts[0])
    return Renaming({path: list(found) for path, found in reach.edits.items()}, reach.moves)


def _new_names(usages: Usages[_UnknownWord], new: str) -> dict[Identity, str]:
    names = dict.fromkeys(usages.wanted, new)
    for one in usages.family.values():
        if one.obstacle and one.identity not in usages.generated:
            raise Refusal(one.obstacle)
        if one.identity in usages.generated and one.name_for:
            names[one.identity] = one.name_for(new)
            if not names[one.identity]:
                raise Refusal(f"With the name `{new}`, Lombok would no longer make `{one.name}`.")
        elif one.name_for or (usages.generated and one.owner):
            raise Refusal(f"A method `{one.name}` that Lombok makes overrides another, or is overridden.")
    return names


def _note(token: ast.Ast, model: Model, role: str | None, new: str) -> _UnknownWord:
    """The `role` is the renamed thing's. It is None for a local, and empty for a generated member."""
    if not isinstance(token, ast.Name):
        return _UnknownWord(
            token.kind.startswith("Extra") or isinstance(token.parent, ast.Skipped), False, False
        )
    reference = model.reference(token)
    if reference is None:
        return _UnknownWord(not isinstance(token.parent, ast.Jump | ast.LabeledStatement), False, False)
    if role is None or (role and reference.role != role) or symbols_of(token, model):
        return _UnknownWord(False, False, not role or _is_taken(new, reference))
    receiver, project = reference.receiver, model.table.project
    if isinstance(receiver, UnknownType) and receiver.name:
        return _UnknownWord(bool(project and project.named(receiver.name.rpartition(".")[2])), True, False)
    return _UnknownWord(receiver == UNKNOWN, True, False)


def _is_taken(name: str, reference: Reference) -> bool:
    """Whether a name already leads somewhere from the place of a reference."""
    scope, receiver = reference.scope, reference.receiver
    if receiver is None:
        return bool(
            find_variable(name, scope).field
            or find_callable(name, scope).methods
            or find_type(name, scope).type
        )
    has_class = isinstance(receiver, ClassType) and find_member_class(receiver.symbol, name)
    return bool(has_class or find_field(receiver, name) or find_methods(receiver, name))


def _edits(
    search: Search, usages: Usages[_UnknownWord], path: Path | None, names: Mapping[Identity, str]
) -> Iterator[Edit]:
    for one in usages.occurrences[path]:
        new = {names.get(identity) for identity in one.identities}
        if len(new) == 1 and (word := new.pop()):
            yield Edit(one.place.start, one.place.end, word)
        elif not one.is_in_comment:
            note = usages.notes[one.place]
            # Other files cannot be sure of what a broken one declares.
            broken = _broken(search, usages, path) if note.is_unresolved else None
            if any(new) or note.may_be_use or broken:
                word, where = search.text(path)[one.place.start : one.place.end], search.where(one.place)
                cause = f" The declarations in {broken.name} do not parse." if broken else ""
                raise Refusal(f"It is not certain whether the `{word}` {where} is the same one.{cause}")


def _broken(search: Search, usages: Usages[_UnknownWord], but: Path | None) -> Path | None:
    for path in (one.path for one in usages.family.values() if one.path and one.path != but):
        outline = search.workspace.outlines.of(path)
        if outline is None or outline.is_doubtful:
            return path
    return None


def _moves(search: Search, symbol: Symbol | None, new: str) -> dict[Path, Path]:
    if not isinstance(symbol, ClassSymbol) or symbol.outer or not symbol.declaration:
        return {}
    path, project = symbol.declaration.path, search.model.table.project
    if (project and project.file_named(symbol.package, new)) or (
        path and new in search.workspace.files.sources(path.parent)
    ):
        raise Refusal(f"There is already a file {new}.java.")
    if isinstance(search.model.table.top_level(symbol.package, new), ClassSymbol):
        raise Refusal(f"There is already a class `{new}`.")
    return {path: path.with_stem(new)} if path and path.stem == symbol.simple_name else {}


def _at_risk(
    search: Search, usages: Usages[_UnknownWord], names: Mapping[Identity, str]
) -> list[Path | None]:
    """Elsewhere the new name is neither written nor in reach, so it can only mean the renamed thing."""
    found = search.mentioning({*names.values()}, usages.paths)
    for path, some in usages.occurrences.items():
        uses = [one for one in some if not one.is_in_comment and not names.keys().isdisjoint(one.identities)]
        if any(one.is_declaration or usages.notes[one.place].is_contested for one in uses):
            found.append(path)
    return list(dict.fromkeys(found))


class _Meanings(NamedTuple):
    """What each of some names stands for, and the problems of the members that hold them."""

    names: list[tuple[FileSpan, list[Identity]]]
    problems: Counter[str]


def _check_result(
    search: Search, renaming: Renaming, paths: list[Path | None], words: set[str], new: str
) -> None:
    def moved(path: Path | None) -> Path | None:
        return renaming.moves.get(path, path) if path else None

    def shifted(place: FileSpan) -> FileSpan:
        edits = renaming.edits.get(place.path, [])
        start, end = (
            at + sum(len(one.text) - (one.end - one.start) for one in edits if one.end <= at)
            for at in (place.start, place.end)
        )
        return FileSpan(moved(place.path), start, end)

    before = {path: _meanings(search, path, words) for path in paths}
    texts = {path: apply_edits(search.text(path), edits) for path, edits in renaming.edits.items()}
    buffers: dict[Path, str | None] = dict.fromkeys(renaming.moves)
    buffers |= {renaming.moves.get(path, path): text for path, text in texts.items() if path}
    workspace, text = search.workspace, texts.get(search.path, search.text(search.path))
    with workspace.files.overlay(buffers):
        root = workspace.tree(text, moved(search.path), is_snippet=search.model.root.is_snippet)
        environment = workspace.environment(root, moved(search.path))
        result = Search(workspace, text, root, environment)
        for path, was in before.items():
            now = _meanings(result, moved(path), words)
            for (place, old), (_, meaning) in zip(was.names, now.names, strict=False):
                if [shifted(one) if isinstance(one, FileSpan) else one for one in old] != meaning:
                    raise Refusal(f"`{new}` would change what the name {search.where(place)} stands for.")
            if len(was.names) != len(now.names) or now.problems - was.problems:
                raise Refusal(f"`{new}` clashes with another name{f' in {path.name}' if path else ''}.")


def _meanings(search: Search, path: Path | None, words: set[str]) -> _Meanings:
    """The problems include those that are not certain enough to be shown as errors."""
    model = search.model_of(path)
    names = [
        one for one in tokens_reading(model.root, search.text(path), words)[0] if isinstance(one, ast.Name)
    ]
    holders = {model.piece_around(one) for one in names}
    pieces = [one for one in model.pieces if one in holders or isinstance(one, ast.Body)]
    facts = [model.facts_of(piece) for piece in pieces]
    problems = (one for some in facts for one in (*some.problems, *duplicate_problems(some)))
    return _Meanings(
        [(FileSpan(path, one.start, one.end), _meaning(one, model)) for one in names],
        Counter(type(one).__name__ for one in problems),
    )


def _meaning(name: ast.Name, model: Model) -> list[Identity]:
    """What it stands for and what it overrides. Of what has no place of its own, the name does not count."""
    symbols = symbols_of(name, model)
    if isinstance(name.parent, ast.MethodDeclaration):
        symbols += [one.symbol for it in symbols if isinstance(it, MethodSymbol) for one in overridden_by(it)]
    identities = (one.place if isinstance(one, Generated) else one for one in map(identity_of, symbols))
    return [Described(one.kind, "") if isinstance(one, Described) else one for one in identities]
