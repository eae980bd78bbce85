"""The name that was meant, at all the uses of one that means nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import likeness_way, name_evidence, odds_of
from lenient_core.codegen.imports import Import, read_header
from lenient_core.guess.names.likeness import is_alike, is_misspelling, stems
from lenient_core.guess.names.ranker import RankedName, rank_names, read_network
from lenient_core.guess.names.slots import slot_of
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.places import place_of
from lenient_core.guess.words import sub_words
from lenient_core.semantics.imports import locate
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, ClassType, Type, VariableSymbol
from lenient_core.syntax import ast

_MOST_NAMES = 4
_MOST_USES = 20
# The ranker's confidence from which a name is offered, is offered though unfit, and is evident.
_WORTH_OFFERING, _EVEN_IF_UNFIT, _CONVINCING = 0.005, 0.2, 0.5
_RELATIONS = ("=", "==", "!=", "<", "<=", ">", ">=")


def meant_names(model: Model, uses: Sequence[ast.Name], owner: Type | None = None) -> list[RankedName]:
    """Best first. With an `owner`, its static members are ranked, as if its name stood before each use.

    One that does not fit its place is kept only if its name leaves little doubt.
    """
    written, slots = uses[0].value, [slot_of(model, use) for use in uses[:_MOST_USES]]
    slots = [replace(slot, receiver=owner, is_static=True) for slot in slots] if owner else slots
    is_annotation = isinstance(uses[0].parent, ast.Annotation) and uses[0].parent.name is uses[0]
    compared = [one for use in uses for one in _compared_with(use)]
    beside = {one.source for one in compared}
    # A constant's test against a literal is known beforehand, so a name in small letters is a variable's.
    varies = written.islower() and any(isinstance(one, ast.Literal) for one in compared)

    def may_stand(one: RankedName) -> bool:
        if isinstance(one.symbol, ClassSymbol):
            return (one.symbol.kind == "annotation") == is_annotation
        if isinstance(one.symbol, VariableSymbol) and not slots[0].receiver:
            is_idle = one.name in beside or (varies and one.symbol.is_final and one.name.isupper())
            return not is_idle and all(find_variable(one.name, slot.scope).field for slot in slots)
        return True

    def is_plausible(one: RankedName) -> bool:
        if is_alike(written, one.name):
            is_clear = one.confidence >= _EVEN_IF_UNFIT and not stems(written).isdisjoint(stems(one.name))
            return one.fits or is_clear or is_misspelling(written, one.name)
        # The author may have renamed anything in the project, but nothing in a library.
        home = one.symbol if isinstance(one.symbol, ClassSymbol) else one.symbol.owner
        return one.fits and not (home and home.library)

    ranked = (one for one in rank_names(model, slots, written) if one.confidence >= _WORTH_OFFERING)
    return [one for one in ranked if one.name != written and may_stand(one) and is_plausible(one)][
        :_MOST_NAMES
    ]


def _compared_with(use: ast.Name) -> list[ast.Ast]:
    """Nobody compares a variable with itself, or assigns it to itself."""
    parent = use.parent
    return parent.operands if isinstance(parent, ast.Operation) and parent.operator in _RELATIONS else []


def imported_siblings(subject: Subject, uses: Sequence[ast.Name]) -> Iterator[Suggestion]:
    """A misspelled member of a class whose other members are imported one by one."""
    written, header = uses[0].value, read_header(subject.root)
    for name in dict.fromkeys(one.container for one, _ in header.imports if one.static and one.simple != "*"):
        owner = locate(subject.model.table, name.split("."))
        meant = meant_names(subject.model, uses, ClassType(owner)) if isinstance(owner, ClassSymbol) else []
        for one in meant[:1]:
            if is_misspelling(written, one.name):
                yield rename(subject, uses, one)._replace(imports=[Import(f"{name}.{one.name}", static=True)])


def renames(subject: Subject, uses: Sequence[ast.Name]) -> Iterator[Suggestion]:
    written = uses[0].value
    for one in meant_names(subject.model, uses):
        at_uses = rename(subject, uses, one)
        declared = _misspelled_declaration(subject, written, one)
        if declared is None:
            yield at_uses
            continue
        # A misspelling is not to be spread to the places that have the word right.
        oddness = _odd_words(subject, one.name) - _odd_words(subject, written)
        evidence = {"declared name is odder": oddness > 0, "written name is odder": oddness < 0}
        yield at_uses._replace(evidence={**at_uses.evidence, **evidence})
        yield at_uses._replace(
            title=f"Rename `{one.name}` to `{written}`",
            edits=[edits.replace(declared, written)],
            way="respell the declaration",
            evidence=odds_of(one.confidence) | evidence,
        )
    yield from _member_by_member(subject, uses)


def rename(subject: Subject, uses: Sequence[ast.Name], meant: RankedName) -> Suggestion:
    spelled = meant.name
    imports: list[Import] = []
    reference = subject.model.reference(uses[0])
    is_qualified = bool(reference and reference.receiver)
    if isinstance(meant.symbol, ClassSymbol) and not is_qualified:
        spelled, imports = subject.spell(ClassType(meant.symbol), uses[0])
    way = likeness_way(uses[0].value, meant.name)
    is_set = place_of(uses[0]).assigned_value is not None
    return Suggestion(
        f"Change `{uses[0].value}` to `{spelled}`",
        [edits.replace(use, spelled) for use in uses],
        imports,
        is_evident=meant.confidence >= _CONVINCING and way == "respell" and not is_set,
        way=way,
        evidence=name_evidence(subject, uses[0], meant),
        meant=meant.symbol,
    )


def by_member(subject: Subject, uses: Sequence[ast.Name]) -> list[list[ast.Name]]:
    """The uses in each method or other member."""
    groups: dict[ast.Ast | None, list[ast.Name]] = {}
    for use in uses:
        groups.setdefault(subject.model.piece_around(use), []).append(use)
    return list(groups.values())


def _member_by_member(subject: Subject, uses: Sequence[ast.Name]) -> Iterator[Suggestion]:
    """Each method may have its own name for the value."""
    groups = by_member(subject, uses)
    if not 1 < len(groups) <= _MOST_NAMES:
        return
    firsts = [one for group in groups for one in meant_names(subject.model, group)[:1]]
    if len(firsts) == len(groups) and all(isinstance(one.symbol, VariableSymbol) for one in firsts):
        names = " and ".join(dict.fromkeys(f"`{one.name}`" for one in firsts))
        changes = [
            edits.replace(use, one.name) for group, one in zip(groups, firsts, strict=True) for use in group
        ]
        evidence = odds_of(min(one.confidence for one in firsts))
        yield Suggestion(
            f"Change `{uses[0].value}` to {names}", changes, way="rename in each method", evidence=evidence
        )


def _misspelled_declaration(subject: Subject, written: str, meant: RankedName) -> ast.Name | None:
    """The declared name, if nothing in the project uses it, and it may be a slip for the written one."""
    declaration, usage = meant.symbol.declaration, usage_of(subject.model)
    if declaration is None or isinstance(meant.symbol, ClassSymbol) or not subject.is_here(declaration.node):
        return None
    is_unused = usage.own.counts[meant.name] == 1 and not usage.files_with(meant.name)
    is_slip = likeness_way(written, meant.name) == "respell" or meant.name.isascii() != written.isascii()
    return declaration.name if is_unused and is_slip else None


def _odd_words(subject: Subject, name: str) -> int:
    """How many of a name's sub-words are rare: no other name nearby has them, and no library's class."""
    usage, classes = usage_of(subject.model), subject.model.table.index.classes_starting
    rare = {
        word
        for word in sub_words(name)
        if len(word) > 2 and word not in read_network().related and not usage.is_in_other_names(word, name)
        if not any(word in sub_words(one) for one in classes(word.title()))
    }
    return len(rare) + (0 if name.isascii() else 1)
