"""Renames a name at all its uses, or refuses with the reason.

A clash is found by doing it: in the result, each old and new name must still stand for what it did.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.identity import (
    Described,
    Identity,
    declaration_of,
    identities_of,
    identity_of,
    name_at,
    names_reading,
    symbols_of,
)
from lenient_core.ide.navigation.references import family_of, files_using
from lenient_core.ide.navigation.workspace import Place, Workspace
from lenient_core.semantics.classes.duplicates import duplicate_problems
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.lombok.derived import named_after
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import (
    UNKNOWN,
    ClassSymbol,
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
from lenient_core.syntax.outlines import outline
from lenient_core.text.edits import Edit, apply_edits


class Refusal(ValueError):
    """Says why a name is not renamed."""


@dataclass(frozen=True)
class Renaming:
    """The edits refer to the files' old paths. `moves` gives new paths by old ones."""

    edits: dict[Path | None, list[Edit]]
    moves: dict[Path, Path]


class _Target(NamedTuple):
    name: str
    role: str
    identities: set[Identity]
    is_local: bool


def renamable_name(workspace: Workspace, offset: int) -> ast.Name:
    """Raises the `Refusal`s that do not depend on other files."""
    name = name_at(workspace.model.root, offset)
    reference = workspace.model.reference(name) if name else None
    if name is None or reference is None:
        raise Refusal("There is no variable, method or class here to rename.")
    if reference.role == "package":
        raise Refusal("A package cannot be renamed here, since its folder would have to move.")
    identities = identities_of(name, workspace.model)
    if len(identities) != 1:
        raise Refusal(f"It is not certain what `{name.value}` stands for here.")
    symbols = symbols_of(name, workspace.model)
    if not symbols and not (workspace.model.root.is_snippet or reference.status == "missing"):
        raise Refusal(f"`{name.value}` is declared in code that cannot be seen from here.")
    if symbols and isinstance(identities[0], Described):
        raise Refusal(f"`{name.value}` comes from a library or from Java itself, not from your code.")
    return name


def rename(workspace: Workspace, offset: int, new: str) -> Renaming:
    name = renamable_name(workspace, offset)
    old, symbol = name.value, next(iter(symbols_of(name, workspace.model)), None)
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
    paths = files_using(workspace, symbol) if symbol else [workspace.path]
    family = family_of(workspace, symbol, paths) if symbol else {}
    for member in family.values():
        _check_member(workspace, member)
    wanted = {*family, *identities_of(name, workspace.model)}
    users = workspace.mentioning({old}, paths)
    target = _Target(old, _role(workspace, name), wanted, is_local=len(paths) == 1 and _is_local(symbol))
    broken = [path for path in users if len(users) > 1 and path and not outline(workspace.text(path))]
    edits = {
        path: [Edit(one.start, one.end, new) for one in _uses(workspace, path, target, broken)]
        for path in users
    }
    edits = {path: found for path, found in edits.items() if found}
    renaming = Renaming(edits, _moves(workspace, symbol, new))
    _check_result(workspace, renaming, workspace.mentioning({old, new}, paths), old, new)
    return renaming


def _check_member(workspace: Workspace, symbol: Symbol) -> None:
    declaration = declaration_of(symbol)
    if isinstance(symbol, MethodSymbol):
        owner, may_override = symbol.owner, not symbol.is_static and symbol.access != "private"
        if declaration is None:
            raise Refusal(
                f"`{symbol.name}` overrides a method of `{owner.short_name}`, which is not your code."
            )
        if may_override and not owner.is_complete and not workspace.model.root.is_snippet:
            raise Refusal(f"`{symbol.name}` may override a method of a class that cannot be seen from here.")
        if owner.kind == "annotation" and symbol.name == "value":
            raise Refusal("Annotations use the element `value` without naming it.")
    holder = symbol.owner if isinstance(symbol, VariableSymbol) else symbol
    if declaration and isinstance(holder, ClassSymbol) and named_after(declaration, holder):
        raise Refusal(
            f"Lombok makes members from the name `{symbol.name}`, and their uses cannot be followed."
        )


def _role(workspace: Workspace, name: ast.Name) -> str:
    return "type" if _is_constructor(name) else workspace.model.facts_around(name).references[name].role


def _is_constructor(name: ast.Name) -> bool:
    return isinstance(name.parent, ast.MethodDeclaration) and name.parent.result is None


def _is_local(symbol: Symbol | None) -> bool:
    return symbol is None or (isinstance(symbol, VariableSymbol) and symbol.owner is None)


def _uses(workspace: Workspace, path: Path | None, target: _Target, broken: list[Path]) -> Iterator[ast.Ast]:
    """Other files cannot see what the `broken` ones declare."""
    model = workspace.model_of(path)
    for token in (one for one in model.root.walk() if one.node.text == target.name):
        identities = identities_of(token, model) if isinstance(token, ast.Name) else []
        is_wanted = [one in target.identities for one in identities]
        if identities and all(is_wanted):
            yield token
        elif any(is_wanted) or _may_be_use(token, target, model, is_blind=any(one != path for one in broken)):
            where = _where(workspace, path, token.start)
            cause = "".join(f" The declarations in {one.name} do not parse." for one in broken[:1])
            raise Refusal(f"It is not certain whether the `{target.name}` {where} is the same one.{cause}")


def _may_be_use(token: ast.Ast, target: _Target, model: Model, *, is_blind: bool) -> bool:
    if not isinstance(token, ast.Name):
        return token.kind.startswith("Extra") or isinstance(token.parent, ast.Skipped)
    reference = model.reference(token)
    if reference is None:
        return not isinstance(token.parent, ast.Jump | ast.LabeledStatement)
    if target.is_local or reference.role != target.role or symbols_of(token, model):
        return False
    receiver, project = reference.receiver, model.table.project
    if isinstance(receiver, UnknownType) and receiver.name:
        return is_blind or bool(project and project.named(receiver.name.rpartition(".")[2]))
    return is_blind or receiver == UNKNOWN


def _where(workspace: Workspace, path: Path | None, offset: int) -> str:
    line = workspace.text(path).count("\n", 0, offset) + 1
    return f"on line {line}" if path is None or path == workspace.path else f"on line {line} of {path.name}"


def _moves(workspace: Workspace, symbol: Symbol | None, new: str) -> dict[Path, Path]:
    if not isinstance(symbol, ClassSymbol) or symbol.outer or not symbol.declaration:
        return {}
    path = symbol.declaration.path
    project = workspace.project
    if project and project.file_named(symbol.package, new):
        raise Refusal(f"There is already a file {new}.java.")
    if isinstance(workspace.model.table.top_level(symbol.package, new), ClassSymbol):
        raise Refusal(f"There is already a class `{new}`.")
    return {path: path.with_stem(new)} if path and path.stem == symbol.simple_name else {}


def _check_result(
    workspace: Workspace, renaming: Renaming, paths: list[Path | None], old: str, new: str
) -> None:
    texts = {path: apply_edits(workspace.text(path), edits) for path, edits in renaming.edits.items()}
    result = workspace.after(texts, renaming.moves)

    def moved(path: Path | None) -> Path | None:
        return renaming.moves.get(path, path) if path else None

    def expected(identity: Identity) -> Identity:
        if isinstance(identity, Described):
            return identity
        edits, growth = renaming.edits.get(identity.path, []), len(new) - len(old)
        start, end = (
            at + growth * sum(edit.end <= at for edit in edits) for at in (identity.start, identity.end)
        )
        return Place(moved(identity.path), start, end)

    for path in paths:
        before, after = workspace.model_of(path), result.model_of(moved(path))
        names = [names_reading(model.root, {old, new}) for model in (before, after)]
        for was, now in zip(*names, strict=False):
            if [expected(one) for one in _meaning(was, before)] != _meaning(now, after):
                raise Refusal(
                    f"`{new}` would change what the name {_where(workspace, path, was.start)} stands for."
                )
        if len(names[0]) != len(names[1]) or _problems(after) - _problems(before):
            raise Refusal(f"`{new}` clashes with another name{f' in {path.name}' if path else ''}.")


def _meaning(name: ast.Name, model: Model) -> list[Identity]:
    """What it stands for and what it overrides. Of what has no place, only the kind counts."""
    symbols = symbols_of(name, model)
    if isinstance(name.parent, ast.MethodDeclaration):
        symbols += [one.symbol for it in symbols if isinstance(it, MethodSymbol) for one in overridden_by(it)]
    identities = map(identity_of, symbols)
    return [one if isinstance(one, Place) else Described(one.kind, "") for one in identities]


def _problems(model: Model) -> Counter[str]:
    """Also those that are not certain enough to be shown as errors."""
    return Counter(type(one).__name__ for one in (*model.facts.problems, *duplicate_problems(model.facts)))
