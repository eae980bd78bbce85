"""Goes through what `semantics` found in a text, and collects how the names that it left open are used."""

from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.classpath.signatures import CONSTRUCTOR, INT, Signature
from lenient_core.guess.constraints import Constraints
from lenient_core.guess.evidence import MemberUse, Mention, Unknown, Usage, Vocabulary
from lenient_core.guess.fit import has_known_members
from lenient_core.guess.known import Classpath
from lenient_core.guess.places import is_length
from lenient_core.guess.unparsed import read_unparsed, unparsed_names
from lenient_core.semantics import types
from lenient_core.semantics.binder import declared_in
from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import find_callable, find_variable
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import ClassScope
from lenient_core.semantics.types import ClassSymbol
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

# The runs of unparsed code, by the node that holds them.
Runs = dict[ast.Ast, list[list[ast.Ast]]]
_HEADER = (ast.PackageDeclaration, ast.ImportDeclaration)
_BODIES = (ast.Block, ast.Body, ast.SwitchStatement)


class Summary(NamedTuple):
    """A piece `is_settled` if no guess could change what its names mean."""

    has_unknown_names: bool
    is_settled: bool
    vocabulary: Vocabulary


def is_unknown(name: ast.Name, reference: Reference) -> bool:
    """Whether it is a class, variable or method that nothing declares or imports."""
    if reference.status not in ("open", "missing") or name.is_invented:
        return False
    parent = name.parent
    # `this.count` is the same undeclared variable as `count`.
    is_own_field = isinstance(parent, ast.FieldAccess) and isinstance(parent.receiver, ast.ThisExpression)
    return reference.receiver is None or is_own_field


class Survey:
    """All the surveys of one text share their `runs`, so that a name in those keeps its identity."""

    def __init__(self, model: Model, runs: Runs) -> None:
        self.model = model
        self._runs = runs
        self._facts: dict[ast.Ast, Facts] = {}
        self._summaries: dict[ast.Ast, Summary] = {}
        self._signatures: dict[types.Type, Signature | None] = {}

    @cached_property
    def pieces(self) -> list[ast.Ast]:
        """The model's, and the root for what is dropped between classes."""
        return list(dict.fromkeys([*self.model.pieces, self.model.root]))

    def facts_of(self, piece: ast.Ast) -> Facts:
        if piece not in self._facts:
            is_typed = piece is not self.model.root or self.model.root.is_snippet
            found = self.model.facts_of(piece) if is_typed else Facts()
            bodies = [node for node in dict.fromkeys([piece, *found.scopes]) if isinstance(node, _BODIES)]
            for body in bodies:
                if body.skipped and body not in self._runs:
                    self._runs[body] = unparsed_names(body)
            if runs := [run for body in bodies for run in self._runs.get(body, ())]:
                parsed, found = found, Facts()
                for facts in (parsed, *(read_unparsed(self.model, run) for run in runs)):
                    found.add(facts)
            self._facts[piece] = found
        return self._facts[piece]

    def piece_around(self, node: ast.Ast) -> ast.Ast:
        return self.model.piece_around(node) or self.model.root

    def facts_around(self, node: ast.Ast) -> Facts:
        return self.facts_of(self.piece_around(node))

    def tokens(self, pieces: list[ast.Ast]) -> list[ast.Ast]:
        """Those of the pieces in order, with the unparsed ones and without the package and the imports."""
        found: list[ast.Ast] = []
        others = set(self.pieces)
        stack = [piece for piece in pieces if not isinstance(piece, _HEADER)]
        while stack:
            node = stack.pop()
            if not node.node.children:
                found += [node] if node.value else []
                continue
            stack += [one for one in node.parts if one not in others and not isinstance(one, _HEADER)]
            found += [token for run in self._runs.get(node, ()) for token in run]
        # Tokens that repair invented have the same offset, and were met in reverse.
        found.reverse()
        return sorted(found, key=lambda token: token.offset)

    def references(self, piece: ast.Ast) -> Iterator[tuple[ast.Name, Reference]]:
        """Without packages, and without what an import names but cannot be seen."""
        for name, reference in self.facts_of(piece).references.items():
            if reference.role != "package" and (reference.symbol or not _is_imported(name)):
                yield name, reference

    def mention(self, name: ast.Name, reference: Reference) -> Mention:
        type_ = reference.type
        if type_ not in self._signatures:
            self._signatures[type_] = signature_of(type_)
        found = self._signatures[type_]
        return Mention(reference.role, INT if found is None and is_length(name) else found)

    def summary(self, piece: ast.Ast) -> Summary:
        if piece not in self._summaries:
            self._summaries[piece] = self._summarize(piece)
        return self._summaries[piece]

    def _summarize(self, piece: ast.Ast) -> Summary:
        vocabulary, has_unknown_names, is_settled = Vocabulary(), False, True
        seen: set[types.Type] = set()
        for name, reference in self.references(piece):
            seen.add(reference.type)
            if reference.status not in ("found", "declaration"):
                has_unknown_names |= is_unknown(name, reference)
                is_settled = False
            role, type_ = self.mention(name, reference)[:2]
            if role != "type":
                vocabulary.words.add(name.value)
            if type_ is None:
                continue
            vocabulary.types.add(type_)
            if role == "type":
                vocabulary.written[type_.label] = type_
            elif role == "variable":
                vocabulary.held.add(type_.label)
                if reference.status == "declaration":
                    vocabulary.declared[name.value, type_.label] = None
        return Summary(has_unknown_names, is_settled and all(map(types.is_known, seen)), vocabulary)

    def usage(self, unsettled: list[ast.Ast], rest: Vocabulary) -> tuple[Usage, Classpath]:
        """`rest` is the vocabulary of the other pieces."""
        usage = Usage()
        usage.vocabulary.add(rest)
        local = [one for piece in unsettled for one in declared_in(self.facts_of(piece)).values()]
        classpath = Classpath(self.model, local)
        for piece in unsettled:
            usage.vocabulary.add(self.summary(piece).vocabulary)
            constraints = Constraints(self.facts_of(piece), classpath)
            for name, reference in sorted(self.references(piece), key=lambda pair: pair[0].offset):
                mention = usage.mentions[name] = self.mention(name, reference)
                if not mention.type and mention.role != "type" and not name.is_invented:
                    usage.constraints[name] = constraints.of(name)
                if is_unknown(name, reference):
                    _note(usage, name, reference, constraints)
        for piece in unsettled if usage.classes else ():
            facts = self.facts_of(piece)
            for type_, call in _members_used(facts, Constraints(facts, classpath)):
                if isinstance(type_, types.UnknownType) and type_.name in usage.classes:
                    usage.classes[type_.name].calls.append(call)
        return usage, classpath


def _is_imported(name: ast.Name) -> bool:
    parent = name.parent
    return isinstance(parent, ast.QualifiedName) and name.enclosing(ast.ImportDeclaration) is not None


def _note(usage: Usage, name: ast.Name, reference: Reference, constraints: Constraints) -> None:
    unknowns = {"type": usage.classes, "variable": usage.variables, "method": usage.methods}[reference.role]
    if name.value not in unknowns:
        unknowns[name.value] = Unknown(name.value, _may_be_inherited(name, reference))
    unknown = unknowns[name.value]
    unknown.tokens.append(name)
    if reference.role == "type":
        unknown.roles.update(_roles(name))
        unknown.holds.update(_held(name))
        if (
            isinstance(access := name.parent, ast.MethodInvocation | ast.QualifiedName)
            and access.name is not name
        ):
            unknown.statics.append(access.name.value)
    elif reference.role == "method":
        unknown.calls.append(constraints.call(name))


def _may_be_inherited(name: ast.Name, reference: Reference) -> bool:
    scope = reference.scope
    if scope.file.root.is_snippet:
        owners = [one.symbol for one in scope.around() if isinstance(one, ClassScope)]
        imported = [one for group in scope.file.imports.static_owners(name.value) for one in group]
        return not all(
            isinstance(one, ClassSymbol) and has_known_members(one.type) for one in (*owners, *imported)
        )
    if reference.receiver:
        return reference.status == "open"
    find = find_callable if reference.role == "method" else find_variable
    return find(name.value, scope).status != "missing"


def _roles(name: ast.Name) -> Iterator[str | int]:
    """What the place of a class's name demands of the class."""
    node = name.parent
    if isinstance(node, ast.Annotation) and node.name is name:
        yield "annotation"
    if not isinstance(node, ast.SimpleType):
        return
    if isinstance(node.parent, ast.ParameterizedType) and node.parent.type is node:
        node = node.parent
        yield len(node.arguments)
    if isinstance(node.parent, ast.UnionType):
        node = node.parent
    match parent := node.parent:
        case ast.ClassInstanceCreation() if parent.type is node:
            yield "anonymous" if parent.body else "new"
        case ast.ClassDeclaration() if node not in parent.permits:
            yield "extends" if node in parent.extends and parent.keyword == "class" else "implements"
        case ast.MethodDeclaration() if node in parent.throws:
            yield "thrown"
        case ast.Parameter() if isinstance(parent.parent, ast.CatchClause):
            yield "thrown"


def _held(name: ast.Name) -> Iterator[str]:
    """The other classes in `Shape one = new Circle()`, for the name `Shape`."""
    written = name.parent
    if written and isinstance(written.parent, ast.ParameterizedType) and written.parent.type is written:
        written = written.parent
    if written and isinstance(written.parent, ast.VariableDeclarationStatement | ast.FieldDeclaration):
        for value in (one.initializer for one in written.parent.declarators):
            if isinstance(value, ast.ClassInstanceCreation):
                first = next(value.type.descendants(ast.Name), name).value
                yield from [first] if first != name.value and first[0].isupper() else []


def _members_used(facts: Facts, constraints: Constraints) -> Iterator[tuple[types.Type | None, MemberUse]]:
    """Each member that the code needs of some type."""
    for name, reference in facts.references.items():
        parent = name.parent
        if isinstance(parent, ast.MemberValuePair) and parent.name is name:
            yield reference.receiver, MemberUse(name.value, ())
        elif reference.receiver and not name.is_invented:
            yield reference.receiver, constraints.call(name)
        elif isinstance(parent, ast.Annotation) and parent.name is name:
            if parent.arguments and not isinstance(parent.arguments[0], ast.MemberValuePair):
                yield reference.type, MemberUse("value", ())
        elif isinstance(parent, ast.MethodDeclaration) and (owner := reference.scope.owner):
            written = [one for one in owner.supertypes if not types.is_object(one)]
            if len(written) == 1 and any(one.simple_name == "Override" for one in parent.annotations):
                yield written[0], MemberUse(name.value, None)
    for node in facts.calls:
        if isinstance(node, ast.ClassInstanceCreation) and (node.arguments or not node.body):
            yield facts.types.get(node.type), MemberUse(CONSTRUCTOR, constraints.arguments(node))
        elif isinstance(node, ast.ConstructorInvocation) and node.is_super:
            owner = facts.scopes[node].owner
            yield (
                next(iter(owner.supertypes), None) if owner else None,
                MemberUse(CONSTRUCTOR, constraints.arguments(node)),
            )
