"""Which statements can be reached, and which can complete normally (JLS 14.22)."""

from collections.abc import Iterator

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import UNKNOWN, VOID, Type
from lenient_core.syntax import ast


def completes(statement: ast.Ast, facts: Facts) -> Answer:
    return _Reachability(facts).statement(statement)


def reachability_problems(facts: Facts) -> Iterator[problems.Problem]:
    for node, scope in facts.bodies.items():
        body = (
            node.body
            if isinstance(node, ast.MethodDeclaration | ast.Initializer | ast.LambdaExpression)
            else None
        )
        if isinstance(body, ast.Block):
            walk = _Reachability(facts)
            ends = walk.statement(body)
            yield from walk.problems
            result = _result(node, scope, facts)
            if ends is YES and result is not VOID and result != UNKNOWN and not walk.problems:
                yield problems.MissingResult(body.closer, result)
            elif ends is NO and isinstance(node, ast.Initializer) and not _returns_in(node, facts):
                yield problems.BrokenRule(body.first_part, Rule.ENDLESS_INITIALIZER)


def _returns_in(node: ast.Ast, facts: Facts) -> bool:
    return any(
        isinstance(one.node.parent, ast.ReturnStatement) and node in one.node.ancestors()
        for one in facts.problems
    )


def switch_expression_problems(node: ast.SwitchExpression, facts: Facts) -> list[problems.Problem]:
    walk, groups = _Reachability(facts), _groups(node)
    ends = [walk.sequence(statements, node) for statements in groups]
    for case, statements, end in zip(node.cases, groups, ends, strict=False):
        if end is YES and (case.is_arrow or statements is groups[-1]):
            walk.problems.append(
                problems.BrokenRule(statements[-1].last_part if statements else case, Rule.NO_YIELD)
            )
    return walk.problems


def _groups(node: ast.Switch) -> list[list[ast.Ast]]:
    """The statements after each label."""
    groups: list[list[ast.Ast]] = []
    for item in node.items:
        if isinstance(item, ast.SwitchCase) or not groups:
            groups.append([])
        if not isinstance(item, ast.SwitchCase):
            groups[-1].append(item)
    return groups


def _result(node: ast.Ast, scope: Scope, facts: Facts) -> Type:
    if isinstance(node, ast.LambdaExpression):
        return facts.functions[node].result if node in facts.functions else UNKNOWN
    method = scope.member and scope.member.method
    return method.result if method and not method.is_constructor else VOID


def has_value(condition: ast.Ast | None, value: bool, facts: Facts) -> Answer:
    """Whether a condition is a constant with this value. A missing one is true."""
    if condition is None:
        return answer(value)
    constant = constant_in(condition, facts)
    return NO if constant is None else MAYBE if constant.value is None else answer(constant.value is value)


def is_exhaustive(switch: ast.Switch) -> bool:
    """A switch that has patterns or `null` does not compile unless it is."""
    labels = [label for case in switch.cases for label in case.labels]
    is_modern = any(isinstance(label, ast.Pattern) or label.value == "null" for label in labels)
    return (
        is_modern or isinstance(switch, ast.SwitchExpression) or any(case.is_default for case in switch.cases)
    )


def _negated(holds: Answer) -> Answer:
    return Answer(YES - holds)


class _Reachability:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.problems: list[problems.Problem] = []

    def statement(self, node: ast.Ast) -> Answer:
        """Whether it can complete normally, if it is reached."""
        match node:
            case ast.ExpressionStatement() | ast.VariableDeclarationStatement():
                return YES
            case ast.ReturnStatement() | ast.ThrowStatement() | ast.Jump() | ast.YieldStatement():
                return NO
            case ast.Block():
                ends = self.sequence(node.statements, node)
                return MAYBE if any(one.kind != "ExtraPunctuation" for one in node.skipped) else ends
            case ast.IfStatement():
                return self._if(node)
            case ast.Loop():
                return self._loop(node)
            case ast.LabeledStatement():
                return max(self.statement(node.body), self._is_jumped_to(node, ast.BreakStatement))
            case ast.SwitchStatement():
                return self._switch(node)
            case ast.SynchronizedStatement():
                return self.statement(node.body)
            case ast.TryStatement():
                ends = max(map(self.statement, [node.body, *(one.body for one in node.catches)]))
                return min(ends, self.statement(node.finally_block)) if node.finally_block else ends
        return YES if isinstance(node, ast.Statement) else MAYBE

    def sequence(self, statements: list[ast.Ast], parent: ast.Ast) -> Answer:
        ends, previous = YES, None
        for statement in statements:
            if ends is NO and previous and not parent.skipped:
                self.problems.append(problems.Unreachable(statement, previous))
                return MAYBE
            # A statement after one that may not complete is reached, or else the code does not compile.
            ends, previous = self.statement(statement), statement
        return ends

    def _if(self, node: ast.IfStatement) -> Answer:
        ends = NO
        rest: ast.Ast | None = node
        while isinstance(rest, ast.IfStatement):
            ends, rest = max(ends, self.statement(rest.then)), rest.otherwise
        return max(ends, self.statement(rest)) if rest else YES

    def _loop(self, node: ast.Loop) -> Answer:
        body, is_left = self.statement(node.body), self._is_jumped_to(node, ast.BreakStatement)
        if not isinstance(node, ast.WhileStatement | ast.DoStatement | ast.ForStatement):
            return YES
        may_stop = _negated(has_value(node.condition, True, self.facts))
        if isinstance(node, ast.DoStatement):
            may_stop = min(may_stop, max(body, self._is_jumped_to(node, ast.ContinueStatement)))
        elif node.condition and has_value(node.condition, False, self.facts) is YES:
            self.problems.append(problems.Unreachable(node.body, node.condition))
        return max(may_stop, is_left)

    def _switch(self, node: ast.SwitchStatement) -> Answer:
        ends = [self.sequence(group, node) for group in _groups(node)]
        if node.skipped:
            return MAYBE
        if not is_exhaustive(node):
            # Qualified constants of several enums may cover a sealed type.
            is_qualified = any(
                isinstance(one, ast.QualifiedName) for case in node.cases for one in case.labels
            )
            return MAYBE if is_qualified else YES
        falls_out = max(ends) if node.cases[0].is_arrow else ends[-1]
        return max(falls_out, self._is_jumped_to(node, ast.BreakStatement))

    def _is_jumped_to(self, target: ast.Ast, kind: type[ast.Jump]) -> Answer:
        jumps = [jump for jump in self.facts.jumps.get(target, ()) if isinstance(jump, kind)]
        return max((self._arrives(jump, target) for jump in jumps), default=NO)

    def _arrives(self, jump: ast.Jump, target: ast.Ast) -> Answer:
        """A `finally` on the way may never let it through."""
        for outer in jump.ancestors():
            if outer is target:
                break
            last = outer.finally_block if isinstance(outer, ast.TryStatement) else None
            if last and jump.offset < last.offset and completes(last, self.facts) is not YES:
                return MAYBE
        return YES
