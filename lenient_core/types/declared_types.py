"""Gives a declaration that lacks its type the one that the resolver finds for its value.

Repair guesses such a type from the tokens alone, which cannot say what a library's method returns.
"""

from contextlib import suppress
from dataclasses import replace

from lenient_core.codegen.speller import Speller
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.engine import Repair
from lenient_core.repair.missing_types import deciding_name
from lenient_core.repair.splice import Splice, spliced
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import is_known
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.text.edits import Edit
from lenient_core.text.limits import LimitError

# A keystroke in a longer text cannot afford to resolve all of it.
_MOST_TOKENS = 20_000


def with_resolved_types(mended: Repair) -> Repair:
    written = mended.written
    asked = [(found, name) for found in mended.diagnostics if (name := _question(mended, found)) is not None]
    if not asked or len(written) > _MOST_TOKENS:
        return mended
    with suppress(LimitError):
        tree = build_tree(mended.parsed, mended.repaired, written)
        model = Model(ast.view(tree))
        for found, name in asked:
            if spelled := _type_at(model, written.start(name)):
                mended = _retyped(mended, found, spelled)
    return mended


def _question(mended: Repair, found: Diagnostic) -> int | None:
    """The written name whose type a diagnostic's first fix should insert."""
    if found.code != "missing-type" or not found.fixes or mended.parsed.kind == "Snippet":
        return None
    edits, ends = found.fixes[0].edits, mended.written.ends
    if (
        len(edits) > 1
        or (edits[0].start, edits[0].end) != (found.start, found.start)
        or found.end not in ends
    ):
        return None
    return deciding_name(mended.written, ends.index(found.end))


def _type_at(model: Model, offset: int) -> str:
    """Only a sure type that needs no new import."""
    name = model.root.at(offset)
    reference = model.reference(name) if isinstance(name, ast.Name) else None
    if not reference or not is_known(reference.type):
        return ""
    speller = Speller()
    spelled = speller.spell(reference.type, reference.scope)
    return spelled if spelled and not speller.imports else ""


def _retyped(mended: Repair, found: Diagnostic, spelled: str) -> Repair:
    """Puts the type into the first fix and into the tokens of the tree."""
    guess, repaired = found.fixes[0], mended.repaired
    id_ = mended.written.ids[mended.written.ends.index(found.end)]
    if guess.edits[0].text.strip() == spelled or id_ not in repaired.ids:
        return mended
    name = repaired.ids.index(id_)
    start = name - len(lex(guess.edits[0].text)) + 1
    changed = spliced(repaired, Splice(start, name, f"{repaired.gaps[start]}{spelled} "))
    if not changed or not isinstance(parsed := parse(changed[0]), Parse):
        return mended
    first = Fix(f"Insert `{spelled}`", (Edit(found.start, found.start, f"{spelled} "),), guess.confidence)
    better = replace(found, fixes=(first, *(fix for fix in found.fixes[1:] if fix.edits != first.edits)))
    diagnostics = tuple(better if one is found else one for one in mended.diagnostics)
    return replace(mended, repaired=changed[0], parsed=parsed, diagnostics=diagnostics)
