"""Which problems may come from a repair of the syntax, and not from the author."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.semantics import problems
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, ClassType, PackageSymbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property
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
    problems.BrokenRule,
)
# These depend only on the types of the names in their statement.
_OF_VALUES = (
    problems.IncompatibleTypes,
    problems.BadOperands,
    problems.ImpossibleCast,
    problems.UnknownMember,
    problems.WrongArguments,
)
_PLAIN_STATEMENTS = ast.ExpressionStatement | ast.VariableDeclarationStatement


class Artefacts:
    """A safe repair hides the problems of its own lines. Any other also hides all that it could affect."""

    def __init__(self, text: str, model: Model, syntax_errors: Sequence[Diagnostic]) -> None:
        self._model = model
        self._text = text
        self._touched: set[int] = set()
        self._doubts_everything = False
        self._doubts_members = False
        # Whether a class's header may be another, or its body may end elsewhere.
        self._doubts_classes = False
        # The pieces that hold a doubtful repair, and those among them whose blocks may be others.
        self._doubted: set[ast.Ast] = set()
        self._reshaped: set[ast.Ast] = set()
        # The pieces in which what looks like code may be a comment, or anything at all.
        self._unread: set[ast.Ast] = set()
        # The names that the doubtful lines may declare, each with the offset from which it would hold.
        self._names: dict[str, int] = {}
        for error in syntax_errors:
            self._add(error)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._text)

    def _add(self, error: Diagnostic) -> None:
        lines, first = self._lines, error.fixes[0] if error.fixes else None
        spans = [(error.start, error.end), *((one.start, one.end) for one in (first.edits if first else ()))]
        numbers = {n for start, end in spans for n in range(lines.line_at(start), lines.line_at(end) + 1)}
        self._touched |= numbers
        if first and first.safe:
            return
        changed = " ".join(
            one.text + lines.text[one.start : one.end] for one in (first.edits if first else ())
        )
        is_unread = first is None or "/*" in changed or "*/" in changed
        reshapes = is_unread or "{" in changed or "}" in changed
        for offset in {offset for start, end in spans for offset in (start, max(start, end - 1))}:
            self._doubt(self._model.root.at(offset), reshapes=reshapes, is_unread=is_unread)
        for number in numbers:
            self._may_declare(self._unresolved_words(number), lines.starts[number])

    def _may_declare(self, names: Iterable[str], offset: int) -> None:
        self._names.update((name, min(offset, self._names.get(name, offset))) for name in names)

    def _doubt(self, token: ast.Ast, *, reshapes: bool, is_unread: bool) -> None:
        piece = self._model.piece_around(token)
        if not isinstance(piece, ast.MethodDeclaration | ast.Initializer | ast.FieldDeclaration | ast.Root):
            self._doubts_classes = True
            self._doubts_everything |= is_unread or isinstance(piece, ast.PackageDeclaration)
            return
        self._doubted.add(piece)
        self._reshaped.update([piece] if reshapes else [])
        self._unread.update([piece] if is_unread else [])
        block = token.enclosing(ast.Block)
        if block is None or (reshapes and block.parent is piece):
            # A member's header may be another, or further members may hide in its body.
            self._doubts_members = True
            parts = [] if block else piece.parts
            declared = [one for one in (piece, *parts) if isinstance(one, ast.Named)]
            self._may_declare((one.name.value for one in declared), 0)

    def _unresolved_words(self, line: int) -> Iterator[str]:
        for word in _WORD.finditer(self._lines.content(line)):
            token = self._model.root.at(self._lines.starts[line] + word.start())
            reference = self._model.reference(token) if isinstance(token, ast.Name) else None
            is_plain = isinstance(token, ast.Mark | ast.PrimitiveType | ast.Literal) and not token.is_repaired
            is_found = reference and reference.status == "found"
            if not is_plain and not (reference and is_found and (reference.receiver or _is_fixed(reference))):
                yield word[0]

    def cover(self, problem: problems.Problem) -> bool:
        node = problem.node
        if self._doubts_everything or node.is_repaired:
            return True
        if not self._touched:
            return False
        lines = self._lines
        if not self._touched.isdisjoint(range(lines.line_at(node.start), lines.line_at(node.end) + 1)):
            return True
        if not self._doubted and not self._doubts_classes:
            return False
        piece = self._model.piece_around(node)
        if piece in self._unread or (piece in self._doubted and isinstance(problem, _OF_FLOW)):
            return True
        if self._stands_alone(problem):
            return False
        if self._doubts_classes or piece in self._reshaped:
            return True
        if self._doubts_members and (piece in self._doubted or self._is_about_members(problem)):
            return True
        if piece not in self._doubted and not self._doubts_members:
            return False
        return any(self._is_in_doubt(name) for name in _statement_of(node).descendants(ast.Name))

    def _is_in_doubt(self, name: ast.Name) -> bool:
        """A local variable holds only after its line, and a member everywhere."""
        since = self._names.get(name.value)
        return since is not None and (self._doubts_members or self._doubts_classes or since <= name.start)

    def _stands_alone(self, problem: problems.Problem) -> bool:
        """Whether it is wrong wherever the braces belong, and whatever members and supertypes there are."""
        node = problem.node
        if isinstance(problem, problems.UnknownName) and isinstance(node, ast.Name):
            # The name of a class of the JDK, which only lacks its import.
            index = self._model.table.index
            is_jdks = any(one.startswith("java.") for one in index.counts("class", node.value))
            return problem.role == "type" and is_jdks and not self._is_in_doubt(node)
        statement = _statement_of(node)
        if not isinstance(problem, _OF_VALUES) or not isinstance(statement, _PLAIN_STATEMENTS):
            return False
        if statement.is_repaired or any(statement.descendants(ast.ThisExpression)):
            return False
        return all(self._is_settled(name, node) for name in statement.descendants(ast.Name))

    def _is_settled(self, name: ast.Name, faulty: ast.Ast) -> bool:
        """Whether it means a library's class or member, or a local variable that no repair comes between."""
        reference = self._model.reference(name)
        if reference is None or (reference.status != "declaration" and self._is_in_doubt(name)):
            return False
        symbol = reference.symbol
        if isinstance(symbol, VariableSymbol) and symbol.declaration and not symbol.owner:
            declared, used = map(self._lines.line_at, (symbol.declaration.name.start, name.start))
            return self._touched.isdisjoint(range(declared, used))
        if isinstance(receiver := reference.receiver, ClassType):
            return bool(receiver.symbol.library) and (symbol is not None or name is faulty)
        return _is_fixed(reference)

    @staticmethod
    def _is_about_members(problem: problems.Problem) -> bool:
        if isinstance(problem, problems.WrongArguments):
            return not isinstance(problem.node, ast.MethodInvocation)
        return isinstance(problem, _OF_FLOW) or problem.node.enclosing(ast.Block) is None


def _is_fixed(reference: Reference) -> bool:
    """Whether it is a package or a library's class, such as `System`, which no broken line declares."""
    symbol = reference.symbol
    return isinstance(symbol, PackageSymbol) or (isinstance(symbol, ClassSymbol) and bool(symbol.library))


def _statement_of(node: ast.Ast) -> ast.Ast:
    return next((one for one in (node, *node.ancestors()) if isinstance(one, ast.Statement)), node)
