"""The errors that follow from a `;` between a header and its body, as in `for (int i = 0; i < n; i++); {`."""

from lenient_core.semantics import problems
from lenient_core.syntax import ast


def is_caused_by_semicolon(problem: problems.Problem, offset: int) -> bool:
    """Whether the problem would not be there, if what follows the `;` at `offset` were the body."""
    node = problem.cause if isinstance(problem, problems.Unreachable) else problem.node
    for body in (node, *node.ancestors()):
        if isinstance(problem, problems.WrongBody | problems.Unreachable) and body.end == offset + 1:
            return True
        header = body.previous_part if isinstance(body, ast.Statement | ast.Initializer) else None
        if header and header.end == offset + 1:
            if isinstance(problem, problems.UnknownName):
                return any(one.name.value == node.value for one in header.descendants(ast.Named))
            return isinstance(problem, problems.Unreachable | problems.MisplacedJump)
    return False
