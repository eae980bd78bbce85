"""Edits that declare an undeclared variable, or use a declared one in its place."""

from difflib import SequenceMatcher
from itertools import pairwise

from lenient_core.classpath.signatures import Type, package_of, simple_name
from lenient_core.guess.fit import member_features
from lenient_core.guess.tagging import Question
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.text.edits import Edit
from lenient_core.types.calls import MISMATCH, distance
from lenient_core.types.facts import Unknown
from lenient_core.types.header import Import
from lenient_core.types.inference import Inference
from lenient_core.types.parts import METHODS, NAME, Part
from lenient_core.types.placement import indent_at, insert_after, insert_before

_DEFAULTS = {"boolean": "false", "char": "'\\0'"}
_BODIES = TYPE_DECLARATIONS | {"AnonymousClassDeclaration"}


class Speller:
    """Writes types with simple names, and gathers the imports that this takes."""

    def __init__(self, inference: Inference) -> None:
        self.inference = inference
        self.imports: list[Import] = []
        mentions = inference.facts.mentions.items()
        self._meanings = {t.value: m.type.name for t, m in mentions if m.role == "type" and m.type}
        self._meanings |= {simple: import_.name for simple, import_ in inference.header.classes.items()}

    def spell(self, type_: Type) -> str:
        return str(self._short(type_))

    def _short(self, type_: Type) -> Type:
        name, simple, header = type_.name, simple_name(type_.name), self.inference.header
        container = name.rpartition(".")[0]
        if self._meanings.setdefault(simple, name) == name:
            visible = container in ("", "java.lang", header.package, *header.wildcards)
            if package_of(name) and not visible and name not in self.inference.classpath.own:
                self.imports.append(Import(name))
            name = simple
        return Type(name, tuple([self._short(arg) for arg in type_.args]), type_.dims)


def declaration(inference: Inference, unknown: Unknown, type_: Type, spelled: str) -> Edit:
    """Declares a local variable before its first use, or a field where several methods use it."""
    text, name = inference.text, unknown.name
    tokens = sorted(unknown.tokens, key=lambda token: token.start)
    paths = [inference.root.path(token) for token in (tokens[0], tokens[-1])]
    path = [*paths[0], tokens[0]]
    shared = [
        (outer, inner)
        for (outer, inner), other in zip(pairwise(path), paths[1], strict=False)
        if outer is other
    ]
    is_field = name.isupper() or _follows_this(inference, unknown)
    for outer, inner in reversed(shared):
        if outer.kind in _BODIES and (opening := outer.find("{")):
            static = name.isupper() or any(_is_static(inference.root.path(token)) for token in tokens)
            opening = (outer.find(";") if outer.kind == "EnumDeclaration" else None) or opening
            line = f"private {'static ' * static}{spelled} {name};"
            return insert_after(text, opening, line, indent_at(text, inner.start))
        if outer.kind == "Block" and not is_field:
            break
    if outer is inference.root and (is_field or inner.kind in METHODS or inner.kind in TYPE_DECLARATIONS):
        static = any(_is_static(inference.root.path(token)) for token in tokens)
        return insert_before(text, inner, f"private {'static ' * static}{spelled} {name};")
    first = inner.parts[0] if inner.kind == "ExpressionStatement" else inner
    is_assigned = first.kind == "Assignment" and first.parts[0] is tokens[0] and first.parts[1].kind == "="
    if is_assigned and not any(first.start < token.start < first.end for token in tokens):
        return Edit(inner.start, inner.start, f"{spelled} ")
    value = _DEFAULTS.get(type_.name, "0") if type_.is_primitive else "null"
    return insert_before(text, inner, f"{spelled} {name} = {value};")


def _follows_this(inference: Inference, unknown: Unknown) -> bool:
    around = ((inference.root.path(token)[-1], token) for token in unknown.tokens)
    return any(part.kind == "FieldAccess" and part.parts[-1] is token for part, token in around)


def _is_static(path: list[Part]) -> bool:
    return any(part.find("static") for part in path if part.kind not in TYPE_DECLARATIONS)


def stand_ins(inference: Inference, unknown: Unknown) -> list[tuple[str, float]]:
    """The variables in scope that the author may have meant, each with how alike its name is."""
    first = min(token.start for token in unknown.tokens)
    is_field = _follows_this(inference, unknown)
    visible: dict[str, Type] = {}
    for scope in reversed(unknown.scope.chain()):
        if scope.owner and scope.parent:
            members = (member for overloads in scope.owner.members.values() for member in overloads)
            visible |= {member.name: member.type for member in members if member.params is None}
        for name, variable in scope.variables.items():
            if (
                variable.type
                and (scope.owner or not is_field)
                and variable.token.start < first
                and not _is_in_own_initializer(inference, variable.token, first)
            ):
                visible[name] = variable.type
    classpath, guesses, likeness = inference.classpath, inference.variables[unknown.name], {}
    evidence = inference.rankings[Question("variable", unknown.name)].evidence
    for name, type_ in visible.items():
        alike = SequenceMatcher(None, name.lower(), unknown.name.lower()).ratio()
        fit = member_features(classpath, type_, evidence.calls)
        is_guessed = bool(guesses) and (
            type_.label == guesses[0].type.label
            or (
                bool(evidence.calls)
                and "has" in fit
                and distance(classpath, type_, guesses[0].type) < MISMATCH
            )
        )
        if (
            name != unknown.name
            and "lacks" not in fit
            and type_.dims >= evidence.dims
            and (is_guessed or alike >= 0.8)
        ):
            likeness[name] = alike
    return sorted(likeness.items(), key=lambda item: -item[1])[:2]


def _is_in_own_initializer(inference: Inference, token: Part, use: int) -> bool:
    declarator = inference.root.path(token)[-1]
    return declarator.find(NAME) is token and use < declarator.end
