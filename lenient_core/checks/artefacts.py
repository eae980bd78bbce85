"""Which problems may come from a repair of the syntax, and not from the author."""

import re
from collections.abc import Sequence

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.semantics import problems
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.text.lines import Lines

_WORD = re.compile(r"[\w$]+")
# One wrong statement anywhere in a body can cause these.
_OF_FLOW = (
    problems.MissingResult,
    problems.Unreachable,
    problems.MisplacedJump,
    problems.NotExhaustive,
    problems.NotInitialized,
    problems.FinalAssigned,
    problems.NotEffectivelyFinal,
    problems.UnreportedException,
    problems.NeverThrown,
)


class Artefacts:
    """A safe repair hides the problems of its own lines. Any other also hides all that it could affect."""

    def __init__(self, text: str, model: Model, syntax_errors: Sequence[Diagnostic]) -> None:
        self._model = model
        self._lines = Lines(text)
        self._touched: set[int] = set()
        self._doubts_everything = False
        self._doubts_members = False
        # The pieces that hold a doubtful repair, and those among them whose blocks may be others.
        self._doubted: set[ast.Ast] = set()
        self._reshaped: set[ast.Ast] = set()
        # The names that the doubtful lines may declare.
        self._names: set[str] = set()
        for error in syntax_errors:
            self._add(error)

    def _add(self, error: Diagnostic) -> None:
        lines, first = self._lines, error.fixes[0] if error.fixes else None
        spans = [(error.start, error.end), *((one.start, one.end) for one in (first.edits if first else ()))]
        numbers = {n for start, end in spans for n in range(lines.line_at(start), lines.line_at(end) + 1)}
        self._touched |= numbers
        if first and first.safe:
            return
        changed = (one.text + lines.text[one.start : one.end] for one in (first.edits if first else ()))
        reshapes = first is None or any(mark in text for text in changed for mark in ("{", "}", "/*", "*/"))
        for offset in {offset for start, end in spans for offset in (start, max(start, end - 1))}:
            self._doubt(self._model.root.at(offset), reshapes=reshapes)
        for number in numbers:
            self._names.update(self._unresolved_words(number))

    def _doubt(self, token: ast.Ast, *, reshapes: bool) -> None:
        piece = self._model.piece_around(token)
        if not isinstance(piece, ast.MethodDeclaration | ast.Initializer | ast.FieldDeclaration | ast.Root):
            self._doubts_everything = True
            return
        self._doubted.add(piece)
        if reshapes:
            self._reshaped.add(piece)
        block = token.enclosing(ast.Block)
        if block is None or (reshapes and block.parent is piece):
            # A member's header may be another, or further members may hide in its body.
            self._doubts_members = True
            self._names.update(one.name.value for one in piece.descendants(ast.Named) if one.parent is piece)
            self._names.update([piece.name.value] if isinstance(piece, ast.Named) else [])

    def _unresolved_words(self, line: int) -> list[str]:
        found = []
        for word in _WORD.finditer(self._lines.content(line)):
            token = self._model.root.at(self._lines.starts[line] + word.start())
            reference = self._model.reference(token) if isinstance(token, ast.Name) else None
            is_plain = isinstance(token, ast.Mark | ast.PrimitiveType) and not token.is_repaired
            if not is_plain and not (reference and reference.status == "found" and reference.receiver):
                found.append(word[0])
        return found

    def cover(self, problem: problems.Problem) -> bool:
        node, lines = problem.node, self._lines
        if self._doubts_everything or node.is_repaired:
            return True
        if not self._touched.isdisjoint(range(lines.line_at(node.start), lines.line_at(node.end) + 1)):
            return True
        if not self._doubted:
            return False
        piece = self._model.piece_around(node)
        if piece in self._reshaped or (piece in self._doubted and isinstance(problem, _OF_FLOW)):
            return True
        if self._doubts_members and (piece in self._doubted or self._is_about_members(problem)):
            return True
        if piece not in self._doubted and not self._doubts_members:
            return False
        statement = next((one for one in (node, *node.ancestors()) if isinstance(one, ast.Statement)), node)
        return any(name.value in self._names for name in statement.descendants(ast.Name))

    @staticmethod
    def _is_about_members(problem: problems.Problem) -> bool:
        if isinstance(problem, problems.WrongArguments):
            return not isinstance(problem.node, ast.MethodInvocation)
        return isinstance(problem, _OF_FLOW) or problem.node.enclosing(ast.Block) is None
