"""What to write where a name, a type or a value is missing. It comes from the scope, or is a stand-in."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lenient_core.classpath.signatures import OBJECT, Signature
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import stand_in_condition, stand_in_value
from lenient_core.guess.names.ranker import rank_names
from lenient_core.guess.names.slots import Slot, slot_of
from lenient_core.guess.places import evident_types, place_of, wanted_types
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import UNKNOWN, ArrayType, Type
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS
from lenient_core.syntax.spelling import typos
from lenient_core.text.lines import Lines

_ASKS_QUESTION = re.compile("(?:is|has|can)[A-Z]")
_NAMES_TEXT = re.compile("(?:name|text|message|word|line|title|input)$", re.IGNORECASE)
# The uses of a declaration are looked for in so many other members.
_MOST_PIECES = 8


class HoleFillers(NamedTuple):
    """The `words` for a hole, best first, and what may stand in for the author's own."""

    words: list[str]
    stand_in: str
    is_value: bool
    is_blind: bool

    @property
    def best(self) -> str:
        return self.words[0] if self.words else self.stand_in


def offer_for(model: Model, hole: ast.Name, written: str) -> HoleFillers:
    """`written` is the word that stood there, if any did."""
    reference, place = model.reference(hole), place_of(hole)
    is_variable = reference is not None and (reference.role, reference.receiver) == ("variable", None)
    is_declared = isinstance(hole.parent, ast.Parameter | ast.Declarator) and hole.parent.name is hole
    is_value = is_variable and not is_declared and ast.expression_of(hole) is hole
    stand_in = ""
    if is_declared:
        # No two on different lines may have one name.
        stand_in = f"todo{Lines(model.root.node.source()).line_at(hole.start) + 1}"
    elif is_value and hole is getattr(hole.parent, "condition", None):
        stand_in = stand_in_condition()
    elif is_value and not (place.is_written or place.member or _needs_a_constant(hole)):
        speller, wanted = Speller(), wanted_types(model.facts_around(hole), hole)
        value = stand_in_value(next(iter(wanted), OBJECT), model.scope_at(hole.start), speller)
        stand_in = _qualified(value, speller)
    return HoleFillers(_words(model, hole, written), stand_in, is_value, _is_blind(model, hole))


def _needs_a_constant(hole: ast.Name) -> bool:
    return isinstance(hole.parent, ast.SwitchCase) or hole.enclosing(ast.Annotation) is not None


def _words(model: Model, hole: ast.Name, written: str) -> list[str]:
    parent = hole.parent
    if isinstance(parent, ast.SimpleType):
        return types_for(model, parent)
    if isinstance(parent, ast.Named) and parent.name is hole:
        return list(_names(model, parent))
    if not model.reference(hole):
        return []
    slot = slot_of(model, hole)
    if slot.receiver:
        return _members(model, slot, written)
    is_member = (
        isinstance(parent, ast.QualifiedName | ast.FieldAccess | ast.MethodInvocation) and parent.name is hole
    )
    return [] if is_member else _values(model, hole, slot)


def _is_blind(model: Model, hole: ast.Name) -> bool:
    """Whether it is an argument of a method that cannot be seen, so that nothing says that one is missing."""
    call = hole.parent
    if not isinstance(call, ast.Call) or hole not in call.arguments:
        return False
    resolution = model.facts_around(hole).calls.get(call)
    return not (resolution and resolution.candidates)


def _members(model: Model, slot: Slot, written: str) -> list[str]:
    """Those that are spelled nearly like the keyword that was written, or that hold it."""
    ranked = rank_names(model, [slot], written) if written in KEYWORDS else []
    return [one.name for one in ranked if written in one.name.lower() or typos(written, one.name) == 1]


def _values(model: Model, hole: ast.Name, slot: Slot) -> list[str]:
    """The variables that fit. After `a > 1 &&`, the one that was just compared is first."""
    beside = {one.value for one in hole.parent.parts} if hole.parent else set()
    fitting = [one.name for one in rank_names(model, [slot]) if one.fits and one.name not in beside]
    if isinstance(hole.parent, ast.InfixExpression) and hole.parent.operands[0] is hole:
        statement = hole.enclosing(ast.Statement) or hole
        comparisons = (one for one in statement.descendants(ast.InfixExpression) if one.end <= hole.start)
        fitting = [one.operands[0].source for one in comparisons if one.operator[0] in "<>=!"][::-1] + fitting
    return list(dict.fromkeys(fitting))


def _names(model: Model, declaration: ast.Ast) -> Iterator[str]:
    """For a variable, a name that the code after it uses without declaring it, or one after its type."""
    if not isinstance(declaration, ast.Parameter | ast.Declarator):
        return
    facts = model.facts_around(declaration)
    unknown = (
        name.value
        for name, reference in facts.references.items()
        if reference.role == "variable"
        and reference.status in ("missing", "open")
        and not reference.receiver
        and name.start > declaration.end
        and name.value[0].islower()
        and name.value not in declaration.source.split()
    )
    yield from dict.fromkeys(unknown)
    typed = declaration if isinstance(declaration, ast.Parameter) else declaration.parent
    if isinstance(typed, ast.Typed) and (
        words := re.findall(r"[A-Z][a-z]+", typed.type.source.partition("<")[0])
    ):
        name = words[-1].lower() + ("s" if isinstance(typed.type, ast.ArrayTypeNode) else "")
        if name not in KEYWORDS:
            yield "args" if name == "strings" else name


def types_for(model: Model, hole: ast.Ast) -> list[str]:
    """For the place of a type: that of what the declaration is given or gives, then guesses from its name."""
    owner = hole.parent
    if isinstance(owner, ast.ArrayTypeNode) and isinstance(owner.parent, ast.ArrayCreation):
        return _spelled(model, hole, map(signature_of, _element_types(model, owner.parent))) or ["Object"]
    if isinstance(owner, ast.MethodDeclaration):
        values = returned_values(owner)
        if not values:
            return ["void"]
        found = _spelled(model, hole, (signature_of(model.type_of(value)) for value in values))
        return found or ["boolean" if _ASKS_QUESTION.match(owner.name.value) else "Object"]
    if not isinstance(owner, ast.Parameter | ast.Variables):
        return []
    variable = owner if isinstance(owner, ast.Parameter) else owner.declarators[0]
    name = variable.name.value
    guesses = ["String", "int"] if _NAMES_TEXT.search(name) else ["int", "String"]
    named_after = name[0].upper() + name[1:]
    if len(name) > 1 and (
        find_type(named_after, model.scope_at(hole.start)).type or f"{named_after} " in model.root.source
    ):
        guesses.insert(0, named_after)
    given = map(signature_of, _variable_types(model, variable))
    found = _spelled(model, hole, [*given, *_types_at_uses(model, variable)])
    return list(dict.fromkeys([*found, *guesses]))


def returned_values(method: ast.MethodDeclaration) -> list[ast.Ast]:
    def is_own(statement: ast.Ast) -> bool:
        bodies = (
            one
            for one in statement.ancestors()
            if isinstance(one, ast.MethodDeclaration | ast.LambdaExpression)
        )
        return next(bodies) is method

    return [
        one.expression for one in method.descendants(ast.ReturnStatement) if one.expression and is_own(one)
    ]


def _element_types(model: Model, creation: ast.ArrayCreation) -> Iterator[Type]:
    expected = model.facts_around(creation).expected.get(creation, UNKNOWN)
    if isinstance(expected, ArrayType):
        while isinstance(expected, ArrayType):
            expected = expected.element
        yield expected
    for values in creation.descendants(ast.ArrayInitializer):
        yield from (
            model.type_of(one) for one in values.elements[:1] if not isinstance(one, ast.ArrayInitializer)
        )


def _variable_types(model: Model, variable: ast.Parameter | ast.Declarator) -> Iterator[Type]:
    """From its first value, and the arguments that it gets."""
    if isinstance(variable, ast.Declarator) and (value := variable.initializer):
        depth = 0
        while isinstance(value, ast.ArrayInitializer) and value.elements:
            value, depth = value.elements[0], depth + 1
        found = model.type_of(value)
        for _ in range(depth - len(variable.dimensions)):
            found = ArrayType(found)
        yield found
    owner = variable.parent
    if isinstance(owner, ast.EnhancedForStatement):
        items = model.type_of(owner.iterable)
        yield from [items.element] if isinstance(items, ArrayType) else getattr(items, "arguments", ())[:1]
    if isinstance(owner, ast.MethodDeclaration) and variable in owner.parameters:
        for facts in _facts_with(model, owner.name.value):
            for call, resolution in facts.calls.items():
                is_own = any(
                    one.symbol.declaration and one.symbol.declaration.node is owner
                    for one in resolution.candidates
                )
                if is_own and isinstance(call, ast.Call) and len(call.arguments) == len(owner.parameters):
                    yield facts.types.get(call.arguments[owner.parameters.index(variable)], UNKNOWN)


def _types_at_uses(model: Model, variable: ast.Parameter | ast.Declarator) -> Iterator[Signature]:
    is_field = isinstance(variable.parent, ast.FieldDeclaration)
    for facts in _facts_with(model, variable.name.value) if is_field else [model.facts_around(variable)]:
        for name, reference in facts.references.items():
            declaration = getattr(reference.symbol, "declaration", None)
            if declaration and declaration.name is variable.name and name is not variable.name:
                yield from evident_types(facts, ast.expression_of(name))[:1]


def _facts_with(model: Model, word: str) -> Iterator[Facts]:
    pieces = (one for one in model.pieces if not isinstance(one, ast.ClassDeclaration) and word in one.source)
    for _, piece in zip(range(_MOST_PIECES), pieces, strict=False):
        yield model.facts_of(piece)


def _spelled(model: Model, place: ast.Ast, types: Iterable[Signature | None]) -> list[str]:
    scope, found = model.scope_at(place.start), []
    for type_ in types:
        if type_ is None or not type_.name.partition(".")[0].isidentifier():
            continue
        speller = Speller()
        text = _qualified(speller.spell_signature(type_, scope), speller)
        if "$hole" not in text and text != "Object":
            found.append(text)
    return list(dict.fromkeys(found))


def _qualified(code: str, speller: Speller) -> str:
    """A class that would need an import is written with its package."""
    for needed in speller.imports:
        code = re.sub(rf"(?<![\w.]){needed.simple}\b", needed.name, code)
    return code
