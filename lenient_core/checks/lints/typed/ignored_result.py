"""`name.toUpperCase();`"""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_plain, variable_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import MethodSymbol, is_class
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

_IMMUTABLE = words(
    "java.lang.String java.math.BigDecimal java.math.BigInteger java.time.Duration java.time.Instant"
    " java.time.LocalDate java.time.LocalDateTime java.time.LocalTime java.time.ZonedDateTime"
)
# These are called for an effect, or to see whether they throw.
_HAVE_OTHER_USES = words("intern toString transform")
_FUNCTIONS = {
    "java.lang.Math": words("abs ceil floor max min pow round sqrt"),
    "java.lang.Character": words("toLowerCase toUpperCase"),
}


def ignored_result(_subject: Subject, facts: Facts, node: ast.MethodInvocation) -> Finding | None:
    statement = node.parent
    # At the top of a snippet, a call is shown for its value.
    if type(statement) is not ast.ExpressionStatement or isinstance(statement.parent, ast.Root):
        return None
    method = facts.symbol(node.name)
    if not isinstance(method, MethodSymbol) or _may_be_tried(statement):
        return None
    owner, name = method.owner, method.name
    if name in _FUNCTIONS.get(owner.name, ()):
        changed = node.arguments[0]
        message = f"`{name}` changes nothing; it gives a result, which is thrown away"
    elif _makes_a_new_value(method) and node.receiver:
        changed = node.receiver
        while isinstance(changed, ast.MethodInvocation) and _makes_a_new_value(facts.symbol(changed.name)):
            changed = changed.receiver or changed.name
        message = f"`{name}` changes nothing; it gives a new `{owner.simple_name}`, which is thrown away"
    else:
        return None
    return Finding(Code.IGNORED_RESULT, message, _suggestions(node, changed, facts), node.name)


def _makes_a_new_value(method: object) -> bool:
    if not isinstance(method, MethodSymbol) or method.is_static or method.name in _HAVE_OTHER_USES:
        return False
    return method.owner.name in _IMMUTABLE and is_class(method.result, method.owner.name)


def _may_be_tried(statement: ast.Ast) -> bool:
    """Whether it may be there only to throw: it ends a `try`, or a test's failure follows it."""
    block, following = statement.parent, statement.next_part
    if not isinstance(block, ast.Block) or not isinstance(block.parent, ast.TryStatement) or not following:
        return False
    if following is block.closer or isinstance(following, ast.ThrowStatement):
        return True
    return any(call.name.value == "fail" for call in following.descendants(ast.MethodInvocation))


def _suggestions(call: ast.MethodInvocation, changed: ast.Ast, facts: Facts) -> Iterator[Suggestion]:
    if isinstance(changed, ast.ArrayAccess):
        is_assignable = is_plain(changed.array) and isinstance(changed.index, ast.Name | ast.Literal)
    else:
        is_assignable = is_plain(changed) and variable_of(changed, facts) is not None
    if is_assignable:
        yield Suggestion(
            f"Assign the result to `{changed.source}`", [edits.before(call, f"{changed.source} = ")]
        )
