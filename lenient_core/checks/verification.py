"""Judges a fix by analysing its result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lenient_core.checks.check import Subject
from lenient_core.checks.classes.file_name import misnamed_classes
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.subtyping import is_library_class
from lenient_core.semantics.types import is_known
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.items import ItemTree, with_consequences
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.syntax.tree import Node
from lenient_core.text.edits import Edit, edited_spans
from lenient_core.text.lazy import cached_property
from lenient_core.text.offsets import OffsetMap

# The tree of another version of the text, or None where that has a syntax error more.
Read = Callable[[str], ast.Root | None]
# How many characters may be typed again for one text's fixes. Time would depend on the machine's load.
_BUDGET = 1_500_000


class Effect(NamedTuple):
    """The problems that a fix `solves`, and the spans in the written text of those that it `adds`.

    It `is_known` unless it wrote an expression whose type cannot be told, which would pass in any place.
    """

    solves: frozenset[Problem]
    adds: list[tuple[int, int]]
    is_known: bool = True


class Verifier:
    """`problems` are all that the text has, whether they are reported or not.

    In a file that `parses` as it is written, an edit that only one method can see costs that method alone.
    """

    def __init__(self, subject: Subject, problems: Sequence[Problem], read: Read, *, parses: bool) -> None:
        self._parses = parses
        self._subject = subject
        self._problems = [(problem, problem.node.start, problem.node.end) for problem in problems]
        self._read = read
        self._spent = 0

    @property
    def is_spent(self) -> bool:
        return self._spent > _BUDGET

    def verdict(self, edits: Sequence[Edit]) -> Effect | None:
        """None where the edits overlap, or their result does not parse."""
        subject = self._subject
        subject.model.environment.checkpoint()
        try:
            change = OffsetMap(subject.text, sorted(edits, key=lambda edit: (edit.start, edit.end)))
        except ValueError:
            return None
        if self._parses and (effect := self._within_a_method(change)):
            return effect
        root = self._read(change.text)
        if root is None:
            return None
        model = Model(root, subject.model.environment, exact=True)
        untouched, after = self._touched(model)
        found = [
            *(one for piece in after for one in model.problems(piece)),
            *misnamed_classes(root, subject.file_stem),
        ]
        self._spent += sum(piece.node.width for piece in after if not isinstance(piece, ast.Body))
        self._spent += len(subject.text) // 20
        effect = self._compared([one for one in self._problems if one[0] not in untouched], found, change)
        return effect._replace(is_known=_are_typed(model, root, change))

    @cached_property
    def _spare(self) -> Model:
        """The subject's own symbols must stay at their places."""
        return Model(self._subject.root, self._subject.model.environment, exact=True)

    def _within_a_method(self, change: OffsetMap) -> Effect | None:
        """None where the edits may concern other code. A constructor's do, through the final fields."""
        old, edits = self._subject.model, change.edits
        method = old.piece_around(old.root.at(edits[0].start))
        if not (isinstance(method, ast.MethodDeclaration) and method.result and _are_its_own(method, edits)):
            return None
        growth = len(change.text) - len(change.written)
        node = _parsed_method(change.text[method.offset : method.end + growth])
        if node is None:
            return None
        changed = ast.MethodDeclaration(node, method.offset, method.parent)
        model = self._spare.with_body(old.root, changed, method, ())
        before = [(one, one.node.start, one.node.end) for one in old.problems(method)]
        self._spent += node.width
        effect = self._compared(before, model.problems(changed), change)
        return effect._replace(is_known=_are_typed(model, changed, change))

    def _touched(self, model: Model) -> tuple[set[Problem], list[ast.Ast]]:
        """The problems that the edits cannot have changed, and the pieces that have to be typed again."""
        old = self._subject.model
        model.items = items = ItemTree(model.root, old.items)
        changed = with_consequences(items.changed_since(old.items), items)
        is_comparable = not model.root.is_snippet and items.unread == old.items.unread
        same = items.unaffected(old.items, changed) if is_comparable else {}
        kept = set(same.values())
        untouched = (
            found for piece, found in old.problems_found.items() if old.items.items.get(piece) in kept
        )
        return {one for found in untouched for one in found}, [one for one in model.pieces if one not in same]

    @staticmethod
    def _compared(before: list[tuple[Problem, int, int]], after: list[Problem], change: OffsetMap) -> Effect:
        """A problem stays if one of its class is found at its place, though the fix may have resized that."""
        left = {problem: change.span(problem.node.start, problem.node.end) for problem in after}
        unmatched = Counter((type(problem), span) for problem, span in left.items())
        moved = []
        for problem, start, end in before:
            if unmatched[type(problem), (start, end)]:
                unmatched[type(problem), (start, end)] -= 1
            else:
                moved.append((problem, start, end))
        new, solved = list(unmatched.elements()), []
        for problem, start, end in moved:
            alike = [one for one in new if one[0] is type(problem) and {start, end} & set(one[1])]
            if alike:
                new.remove(alike[0])
            else:
                solved.append(problem)
        return Effect(frozenset(solved), [span for _, span in new])


def _are_its_own(method: ast.MethodDeclaration, edits: Sequence[Edit]) -> bool:
    """Whether each is in the body or renames a parameter. Lombok's builders take those names for methods."""
    if (body := method.body) is None:
        return False
    has_builder = any(one.simple_name == "Builder" for one in method.annotations)
    names = [] if has_builder else [one.name for one in method.parameters if isinstance(one, ast.Parameter)]
    return all(
        (body.start < one.start and one.end < body.end)
        or (one.text.isidentifier() and any((one.start, one.end) == (name.start, name.end) for name in names))
        for one in edits
    )


def _parsed_method(code: str) -> Node | None:
    """None unless all the code is one method."""
    tokens = lex(f"class A {{{code}}}")
    parsed = parse(tokens)
    if not isinstance(parsed, Parse):
        return None
    first = next(ast.view(build_tree(parsed, tokens)).descendants(ast.MethodDeclaration), None)
    return first.node if first and first.node.width == len(code) else None


def _are_typed(model: Model, top: ast.Ast, change: OffsetMap) -> bool:
    return all(_is_typed(model, top, *span) for span in edited_spans(change.edits))


def _is_typed(model: Model, top: ast.Ast, start: int, end: int) -> bool:
    """Whether the smallest expression around new text, if there is one, has a known type."""
    token = top.at(start)
    around = (one for one in (token, *token.ancestors()) if one.end >= end and not isinstance(one, ast.Mark))
    node = next(around, token)
    node = ast.expression_of(node) if isinstance(node, ast.Name) else node
    is_function = isinstance(node, ast.LambdaExpression | ast.MethodReference)
    is_value = isinstance(node, ast.Expression) and not is_function and start < end
    facts = model.facts_around(node)
    found = facts.types.get(node) if is_value else None
    # A library's class that cannot be seen still surely fits where that very class is wanted.
    return found is None or is_known(found) or (is_library_class(found) and found == facts.expected.get(node))
