"""`sum =+ n`."""

from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def reversed_operator(subject: Subject, _facts: Facts, node: ast.Assignment) -> Finding | None:
    """Only the spaces tell it from `sign=+1` and `x =-y`, which are meant."""
    text, equals = subject.text, node.operator_tokens[0]
    sign = text[equals.end : equals.end + 1]
    if sign not in ("+", "-") or node.operator != "=":
        return None
    token, following, *_ = node.expression.tokens()
    has_space_after = bool(following.node.trivia)
    is_needless = sign == "+" and (bool(equals.node.trivia) or not isinstance(following, ast.Literal))
    if token.value != sign or not (is_needless or (has_space_after and equals.node.trivia)):
        return None
    verb = "add to" if sign == "+" else "subtract from"
    message = f"`={sign}` replaces the value; to {verb} it, write `{sign}=`"
    edit = Edit(equals.start, token.end, f"{sign}=")
    # The variable may turn out to lack a first value, which is another mistake.
    change = Suggestion(f"Change `={sign}` to `{sign}=`", [edit], is_evident=True)
    return Finding(Code.REVERSED_OPERATOR, message, [change], node)
