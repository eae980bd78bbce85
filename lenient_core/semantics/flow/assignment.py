"""Definite assignment (JLS 16).

The state is a bit set of the variables that may have no value yet. It is empty where code cannot be reached,
and wherever too little is known.
"""

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.reachability import has_value, is_exhaustive
from lenient_core.semantics.symbols import Symbol, VariableSymbol
from lenient_core.syntax import ast


def assignment_problems(facts: Facts) -> Iterator[problems.Problem]:
    for symbol in facts.classes.values():
        never_set = _blank_finals(symbol, is_static=True)
        if CONSTRUCTOR not in symbol.declarations:
            never_set += _blank_finals(symbol, is_static=False)
        yield from (
            problems.NotInitialized(one.declaration.name, one) for one in never_set if one.declaration
        )
    found: dict[ast.Ast, problems.Problem] = {}
    for node, scope in facts.bodies.items():
        if isinstance(node, ast.MethodDeclaration | ast.Initializer | ast.LambdaExpression) and node.body:
            is_constructor = isinstance(node, ast.MethodDeclaration) and node.result is None
            owner = scope.owner if is_constructor and isinstance(scope.owner, SourceClass) else None
            fields = _blank_finals(owner, is_static=False) if owner else []
            walk = _Walk(facts)
            yield from walk.body(node.body, fields)
            # A lambda is walked with the code around it, and again for its own variables.
            found.update((one.node, one) for one in walk.uses)
    yield from found.values()


def _blank_finals(owner: SourceClass, *, is_static: bool) -> list[VariableSymbol]:
    """The final fields that nothing but a constructor could set."""
    members = owner.node.members
    fields = [one for one in members if isinstance(one, ast.FieldDeclaration)]
    declarators = [one for field in fields if "final" in field.modifiers for one in field.declarators]
    symbols = [owner.field_symbol(one) for one in declarators if not one.initializer]
    symbols = [one for one in symbols if one.is_static == is_static]
    if not symbols or owner.is_open:
        return []
    if any(isinstance(one, ast.Initializer) and ("static" in one.modifiers) == is_static for one in members):
        return []
    assignments = [one for field in fields for one in field.descendants(ast.Assignment)]
    assigned = {name.value for one in assignments for name in one.target.descendants(ast.Name)}
    return [one for one in symbols if one.name not in assigned]


class _Walk:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.uses: list[problems.NotInitialized] = []
        self.bits: dict[Symbol | None, int] = {}
        self.field_bits = 0
        # The state at each jump that has not yet reached its target.
        self.exits: dict[ast.Ast, int] = {}

    def body(self, node: ast.Ast, fields: list[VariableSymbol]) -> Iterator[problems.Problem]:
        """Gives the `fields` that are not set at its end."""
        self.field_bits = sum(map(self._track, fields))
        unset = self.statement(node, self.field_bits) if isinstance(node, ast.Block) else 0
        unset |= self._merged([one for one in self.exits if isinstance(one, ast.ReturnStatement)])
        if isinstance(node, ast.Block):
            yield from (problems.NotInitialized(node.closer, one) for one in fields if unset & self.bits[one])

    def _track(self, symbol: Symbol | None) -> int:
        return self.bits.setdefault(symbol, 1 << len(self.bits))

    def _merged(self, jumps: Sequence[ast.Ast]) -> int:
        unset = 0
        for jump in jumps:
            unset |= self.exits.pop(jump, 0)
        return unset

    def _jumps_to(self, target: ast.Ast, kind: type[ast.Jump]) -> int:
        return self._merged([jump for jump in self.facts.jumps.get(target, []) if isinstance(jump, kind)])

    def statement(self, node: ast.Ast, unset: int) -> int:
        match node:
            case ast.Block():
                for statement in node.statements:
                    unset = self.statement(statement, 0 if node.skipped else unset)
                return 0 if node.skipped else unset
            case ast.Variables():
                for declarator in node.declarators:
                    if declarator.initializer:
                        unset = self.expression(declarator.initializer, unset)
                    else:
                        unset |= self._track(self.facts.symbol(declarator.name))
                return unset
            case ast.IfStatement():
                return self._if(node, unset)
            case ast.Loop():
                return self._loop(node, unset) | self._jumps_to(node, ast.BreakStatement)
            case ast.LabeledStatement():
                return self.statement(node.body, unset) | self._jumps_to(node, ast.BreakStatement)
            case ast.SwitchStatement():
                return self._switch(node, unset) | self._jumps_to(node, ast.BreakStatement)
            case ast.TryStatement():
                return self._try(node, unset)
            case ast.SynchronizedStatement():
                return self.statement(node.body, self.expression(node.lock, unset))
            case ast.Jump() | ast.ReturnStatement() | ast.YieldStatement():
                self.exits[node] = unset if isinstance(node, ast.Jump) else self._parts(node, unset)
                return 0
            case ast.ThrowStatement():
                self.expression(node.expression, unset)
                return 0
            case ast.AssertStatement():
                self.expression(node.condition, unset)
                return unset
            case ast.ConstructorInvocation() if not node.is_super:
                return self._parts(node, unset) & ~self.field_bits
        return self.expression(node, unset)

    def _if(self, node: ast.IfStatement, unset: int) -> int:
        after = 0
        rest: ast.Ast | None = node
        while isinstance(rest, ast.IfStatement):
            when_true, unset = self.condition(rest.condition, unset)
            after, rest = after | self.statement(rest.then, when_true), rest.otherwise
        return after | (self.statement(rest, unset) if rest else unset)

    def _loop(self, node: ast.Loop, unset: int) -> int:
        if isinstance(node, ast.DoStatement):
            unset = self.statement(node.body, unset) | self._jumps_to(node, ast.ContinueStatement)
            return self.condition(node.condition, unset)[1]
        if isinstance(node, ast.EnhancedForStatement):
            when_true = when_false = self.expression(node.iterable, unset)
        else:
            assert isinstance(node, ast.ForStatement | ast.WhileStatement)
            for initializer in node.initializers if isinstance(node, ast.ForStatement) else ():
                unset = self.statement(initializer, unset)
            when_true, when_false = self.condition(node.condition, unset) if node.condition else (unset, 0)
        unset = self.statement(node.body, when_true) | self._jumps_to(node, ast.ContinueStatement)
        for update in node.updates if isinstance(node, ast.ForStatement) else ():
            unset = self.expression(update, unset)
        return when_false

    def _switch(self, node: ast.Switch, unset: int) -> int:
        entry = self.expression(node.selector, 0 if node.skipped else unset)
        after = unset = 0
        for item in node.items:
            if isinstance(item, ast.SwitchCase):
                after |= unset if item.is_arrow else 0
                unset = self._parts(item, entry if item.is_arrow else entry | unset)
            else:
                unset = self.statement(item, unset)
        is_qualified = any(isinstance(one, ast.QualifiedName) for case in node.cases for one in case.labels)
        return after | unset | (0 if is_exhaustive(node) or is_qualified else entry)

    def _try(self, node: ast.TryStatement, entry: int) -> int:
        earlier, unset = set(self.exits), entry
        for resource in node.resources:
            unset = self.statement(resource, unset)
        unset = self.statement(node.body, unset)
        for clause in node.catches:
            unset |= self.statement(clause.body, entry)
        if not node.finally_block:
            return unset
        passing = self.exits.keys() - earlier
        after_finally = self.statement(node.finally_block, entry)
        for jump in passing:
            self.exits[jump] &= after_finally
        return unset & after_finally

    def condition(self, node: ast.Ast, unset: int) -> tuple[int, int]:
        """The states when it is true and when it is false."""
        node = ast.unparenthesized(node)
        if not unset:
            return 0, 0
        if isinstance(node, ast.UnaryExpression) and node.operator == "!":
            when_false, when_true = self.condition(node.operand, unset)
            return when_true, when_false
        if isinstance(node, ast.InfixExpression) and node.operator in ("&&", "||"):
            is_and, cut_short = node.operator == "&&", 0
            for operand in node.operands:
                when_true, when_false = self.condition(operand, unset)
                unset = when_true if is_and else when_false
                cut_short |= when_false if is_and else when_true
            return (unset, cut_short) if is_and else (cut_short, unset)
        if isinstance(node, ast.ConditionalExpression):
            when_true, when_false = self.condition(node.condition, unset)
            then, otherwise = self.condition(node.then, when_true), self.condition(node.otherwise, when_false)
            return then[0] | otherwise[0], then[1] | otherwise[1]
        unset = self.expression(node, unset)
        if isinstance(node, ast.SwitchExpression):
            return 0, 0
        can_be_true, can_be_false = (has_value(node, other, self.facts) is NO for other in (False, True))
        return unset if can_be_true else 0, unset if can_be_false else 0

    def expression(self, node: ast.Ast, unset: int) -> int:
        if not unset:
            return 0
        match node:
            case ast.Name() | ast.FieldAccess() if name := _tracked_name(node):
                bit, symbol = self.bits.get(self.facts.symbol(name), 0), self.facts.symbol(name)
                if unset & bit and isinstance(symbol, VariableSymbol):
                    self.uses.append(problems.NotInitialized(name, symbol))
                return unset & ~bit
            case ast.QualifiedName():
                return self.expression(node.names[0], unset)
            case ast.FieldAccess():
                return self.expression(node.receiver, unset) if node.receiver else unset
            case ast.Assignment() if node.operator == "=" and (name := _tracked_name(node.target)):
                return self.expression(node.expression, unset) & ~self.bits.get(self.facts.symbol(name), 0)
            case ast.ConditionalExpression():
                when_true, when_false = self.condition(node.condition, unset)
                return self.expression(node.then, when_true) | self.expression(node.otherwise, when_false)
            case ast.InfixExpression() if node.operator in ("&&", "||"):
                when_true, when_false = self.condition(node, unset)
                return when_true | when_false
            case ast.SwitchExpression():
                self._switch(node, unset)
                yields = [one for one in self.exits if isinstance(one, ast.YieldStatement)]
                return self._merged([one for one in yields if one.enclosing(ast.SwitchExpression) is node])
            case ast.LambdaExpression():
                outer, self.exits = self.exits, {}
                self.statement(node.body, unset & ~self.field_bits)
                self.exits = outer
                return unset
            case ast.Body() | ast.TypeDeclarationStatement() | ast.Type() if not isinstance(
                node, ast.ArrayType
            ):
                return unset
        return self._parts(node, unset)

    def _parts(self, node: ast.Ast, unset: int) -> int:
        for part in node.parts:
            unset = self.expression(part, unset)
        return unset


def _tracked_name(node: ast.Ast) -> ast.Name | None:
    """Only `x` and `this.x` count as the variable itself."""
    node = ast.unparenthesized(node)
    if isinstance(node, ast.FieldAccess):
        is_own = isinstance(node.receiver, ast.ThisExpression) and not node.receiver.qualifier
        return node.name if is_own else None
    return node if isinstance(node, ast.Name) else None
