"""Types a text that has a marker at the cursor, guessing only where the marker needs it."""

from dataclasses import replace

from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.ide.marker import MARKER, EditedText
from lenient_core.semantics.library import type_from
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import Primitive, Type, UnknownType, upper_bound
from lenient_core.syntax import ast

# The likely types of what stands before the marker, where they are guesses, each with its confidence.
Receivers = list[tuple[Type, float]]
# A made-up member would count against every type. This one is as long as the marker, and counts for none.
_NEUTRAL = "toString"


def typed_with_guesses(
    document: EditedText, marked: str, name: ast.Name, preferences: Preferences
) -> tuple[Model, Receivers]:
    root = next(one for one in name.ancestors() if isinstance(one, ast.Root))
    model, before = Model(root, document.environment), ast.receiver_of(ast.expression_of(name))
    model = document.kept.around(model, name, marked) if before else model
    is_unknown = before is not None and isinstance(upper_bound(model.type_of(before)), UnknownType)
    if name.enclosing(ast.ImportDeclaration) or not (is_unknown or (root.is_snippet and before is None)):
        return model, []
    neutral = marked[: name.start] + _NEUTRAL + marked[name.start + len(MARKER) :]
    inference = guess_types(
        neutral, document.read(neutral), document.environment, preferences, document.kept.memory
    )
    assumed = inference.assumed
    results = {root.at(one.start): type_ for one, type_ in assumed.results.items()}
    own = {one: type_ for one, type_ in results.items() if isinstance(one, ast.Name) and one is not name}
    model = Model(root, document.environment, assumed=replace(assumed, results=own))
    last = before and (before if isinstance(before, ast.Name) else getattr(before, "name", None))
    found = inference.name_at(last.start) if last else None
    if not found or found.mention.role == "type" or not found.guesses or found.guesses[0].source != "model":
        return model, []
    scope = model.scope_at(name.start)
    types = [
        (type_from(one.type, model.table, lambda simple: find_type(simple, scope).type), one.confidence)
        for one in found.guesses
    ]
    return model, [
        (type_, confidence) for type_, confidence in types if not isinstance(type_, UnknownType | Primitive)
    ]
