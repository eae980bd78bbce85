"""Definite assignment (JLS 16).

The state is a bit set of the variables that may have no value yet. It is empty where code cannot be reached,
and wherever too little is known.
"""

from collections.abc import Collection, Iterator, Sequence

from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.flow.reachability import has_value, is_exhaustive
from lenient_core.semantics.lombok.statements import moves_initializer
from lenient_core.semantics.types import Symbol, VariableSymbol
from lenient_core.syntax import ast

# In the walk for reassignments, this bit keeps the state from being empty where code can be reached.
_REACHED = 1


def assignment_problems(facts: Facts) -> Iterator[problems.Problem]:
    for symbol in declared_in(facts).values():
        never_set = _blank_finals(symbol, is_static=True)
        if symbol.has_default_constructor or symbol.lombok.leaves_finals_unset:
            never_set += _blank_finals(symbol, is_static=False)
        yield from (
            problems.NotInitialized(one.declaration.name, one) for one in never_set if one.declaration
        )
    found: dict[ast.Ast, problems.Problem] = {}
    circular = {one.symbol for name, one in facts.references.items() if _is_in_own_value(name, one)}
    for node, scope in facts.bodies.items():
        if isinstance(node, ast.MethodDeclaration | ast.Initializer | ast.LambdaExpression) and node.body:
            is_constructor = isinstance(node, ast.MethodDeclaration) and node.result is None
            owner = scope.owner if is_constructor and isinstance(scope.owner, SourceClass) else None
            fields = _blank_finals(owner, is_static=False) if owner else []
            walk = _Walk(facts, circular)
            yield from walk.body(node.body, fields)
            # A lambda is walked with the code around it, and again for its own variables.
            found.update((one.node, one) for one in walk.uses)
    for node, scope in facts.scopes.items():
        if isinstance(node, ast.FieldDeclaration) and isinstance(scope.owner, SourceClass):
            found.update((one.node, one) for one in _early_reads(node, scope.owner, facts))
    yield from found.values()


def _early_reads(
    node: ast.FieldDeclaration, owner: SourceClass, facts: Facts
) -> list[problems.NotInitialized]:
    """Those of final fields that a constructor sets, in the value of a field, which is worked out before."""
    symbols = (one.symbol for one in facts.references.values() if one.status == "found")
    if not any(
        isinstance(one, VariableSymbol) and one.owner is owner and one.is_final and not one.is_static
        for one in symbols
    ):
        return []
    if moves_initializer(node, owner.file) or "static" in node.modifiers:
        return []
    walk = _Walk(facts)
    state = sum(map(walk.track, _blank_finals(owner, is_static=False)))
    for value in filter(None, (one.initializer for one in node.declarators)):
        state = walk.expression(value, state)
    # One that is declared further down is a forward reference already.
    later = {
        one.variable
        for one in walk.uses
        if one.variable.declaration and one.variable.declaration.node.end > node.offset
    }
    return [
        one for one in walk.uses if one.variable not in later or isinstance(one.node.parent, ast.FieldAccess)
    ]


def reassignments(facts: Facts, variables: Collection[VariableSymbol]) -> set[ast.Name]:
    """The `=` assignments to these variables that surely may find a value there already."""
    found: set[ast.Name] = set()
    for node in facts.bodies if variables else ():
        if isinstance(node, ast.MethodDeclaration | ast.Initializer | ast.LambdaExpression) and node.body:
            walk = _Reassignments(facts, variables)
            walk.statement(node.body, _REACHED)
            found |= walk.found
    return found


def _is_in_own_value(name: ast.Name, reference: Reference) -> bool:
    """As in `int n = n + 1;`."""
    symbol = reference.symbol
    if not isinstance(symbol, VariableSymbol) or symbol.kind != "local" or not symbol.declaration:
        return False
    return symbol.declaration.name.offset < name.offset < symbol.declaration.node.end


def _blank_finals(owner: SourceClass, *, is_static: bool) -> list[VariableSymbol]:
    """The final fields that nothing but a constructor could set."""
    members = owner.node.members
    fields = [one for one in members if isinstance(one, ast.FieldDeclaration)]
    finals = [one for one in fields if "final" in owner.lombok.modifiers(one)]
    declarators = [one for field in finals for one in field.declarators]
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
    """`circular` are the variables that their own initializers mention."""

    def __init__(self, facts: Facts, circular: Collection[Symbol | None] = ()) -> None:
        self.facts = facts
        self.circular = circular
        self.uses: list[problems.NotInitialized] = []
        self.bits: dict[Symbol | None, int] = {}
        self.field_bits = 0
        # The state at each jump that has not yet reached its target.
        self.exits: dict[ast.Ast, int] = {}

    def body(self, node: ast.Ast, fields: list[VariableSymbol]) -> Iterator[problems.Problem]:
        """Gives the `fields` that are not set at its end."""
        self.field_bits = sum(map(self.track, fields))
        state = self.statement(node, self.field_bits) if isinstance(node, ast.Block) else 0
        state |= self._merged([one for one in self.exits if isinstance(one, ast.ReturnStatement)])
        if isinstance(node, ast.Block):
            yield from (problems.NotInitialized(node.closer, one) for one in fields if state & self.bits[one])

    def track(self, symbol: Symbol | None) -> int:
        return self.bits.setdefault(symbol, 1 << len(self.bits))

    def _merged(self, jumps: Sequence[ast.Ast]) -> int:
        state = 0
        for jump in jumps:
            state |= self.exits.pop(jump, 0)
        return state

    def _jumps_to(self, target: ast.Ast, kind: type[ast.Jump]) -> int:
        return self._merged([jump for jump in self.facts.jumps.get(target, []) if isinstance(jump, kind)])

    def statement(self, node: ast.Ast, state: int) -> int:
        match node:
            case ast.Block():
                for statement in node.statements:
                    state = self.statement(statement, 0 if node.skipped else state)
                return 0 if node.skipped else state
            case ast.Variables():
                for declarator in node.declarators:
                    state = self._declare(declarator, state)
                return state
            case ast.IfStatement():
                return self._if(node, state)
            case ast.Loop():
                return self._loop(node, state) | self._jumps_to(node, ast.BreakStatement)
            case ast.LabeledStatement():
                return self.statement(node.body, state) | self._jumps_to(node, ast.BreakStatement)
            case ast.SwitchStatement():
                return self._switch(node, state) | self._jumps_to(node, ast.BreakStatement)
            case ast.TryStatement():
                return self._try(node, state)
            case ast.SynchronizedStatement():
                return self.statement(node.body, self.expression(node.lock, state))
            case ast.Jump() | ast.ReturnStatement() | ast.YieldStatement():
                self.exits[node] = state if isinstance(node, ast.Jump) else self._parts(node, state)
                return 0
            case ast.ThrowStatement():
                self.expression(node.expression, state)
                return 0
            case ast.AssertStatement():
                # It may not run.
                return state | self.expression(node.condition, state)
            case ast.ConstructorInvocation() if not node.is_super:
                return self._delegate(self._parts(node, state))
        return self.expression(node, state)

    def _declare(self, declarator: ast.Declarator, state: int) -> int:
        symbol, value = self.facts.symbol(declarator.name), declarator.initializer
        if value is None:
            return state | self.track(symbol)
        bit = self.track(symbol) if symbol in self.circular else 0
        return self._assign(declarator.name, self.expression(value, state | bit))

    def _assign(self, name: ast.Name, state: int) -> int:
        return state & ~self.bits.get(self.facts.symbol(name), 0)

    def _read(self, name: ast.Name, state: int) -> int:
        symbol = self.facts.symbol(name)
        if state & self.bits.get(symbol, 0) and isinstance(symbol, VariableSymbol):
            self.uses.append(problems.NotInitialized(name, symbol))
        return self._assign(name, state)

    def _delegate(self, state: int) -> int:
        """After `this(…)`, which sets all the final fields."""
        return state & ~self.field_bits

    def _if(self, node: ast.IfStatement, state: int) -> int:
        after = 0
        rest: ast.Ast | None = node
        while isinstance(rest, ast.IfStatement):
            when_true, state = self.condition(rest.condition, state)
            after, rest = after | self.statement(rest.then, when_true), rest.otherwise
        return after | (self.statement(rest, state) if rest else state)

    def _loop(self, node: ast.Loop, state: int) -> int:
        if isinstance(node, ast.EnhancedForStatement):
            state = self.expression(node.iterable, state)
        for initializer in node.initializers if isinstance(node, ast.ForStatement) else ():
            state = self.statement(initializer, state)
        return self._round(node, state)[0]

    def _round(self, node: ast.Loop, state: int) -> tuple[int, int]:
        """The states when the loop ends, and when it goes round again."""
        if isinstance(node, ast.DoStatement):
            state = self.statement(node.body, state) | self._jumps_to(node, ast.ContinueStatement)
            when_true, when_false = self.condition(node.condition, state)
            return when_false, when_true
        when_true = when_false = state
        if isinstance(node, ast.ForStatement | ast.WhileStatement):
            when_true, when_false = self.condition(node.condition, state) if node.condition else (state, 0)
        state = self.statement(node.body, when_true) | self._jumps_to(node, ast.ContinueStatement)
        for update in node.updates if isinstance(node, ast.ForStatement) else ():
            state = self.expression(update, state)
        return when_false, state

    def _switch(self, node: ast.Switch, state: int) -> int:
        entry = self.expression(node.selector, 0 if node.skipped else state)
        after = state = 0
        for item in node.items:
            if isinstance(item, ast.SwitchCase):
                after |= state if item.is_arrow else 0
                state = self._parts(item, entry if item.is_arrow else entry | state)
            else:
                state = self.statement(item, state)
                if isinstance(item, ast.Variables) and not node.skipped:
                    entry |= self._jumped_over(item)
        is_qualified = any(isinstance(one, ast.QualifiedName) for case in node.cases for one in case.labels)
        return after | state | (0 if is_exhaustive(node) or is_qualified else entry)

    def _jumped_over(self, node: ast.Variables) -> int:
        """What a later case adds to the state, since it has these variables but skips their values."""
        return sum(self.track(self.facts.symbol(one.name)) for one in node.declarators)

    def _try(self, node: ast.TryStatement, entry: int) -> int:
        earlier, state = set(self.exits), entry
        for resource in node.resources:
            state = self.statement(resource, state)
        state = self.statement(node.body, state)
        interrupted = self._interrupted(entry, state)
        for clause in node.catches:
            state |= self.statement(clause.body, interrupted)
        if not node.finally_block:
            return state
        passing = self.exits.keys() - earlier
        after_finally = self.statement(node.finally_block, entry)
        for jump in passing:
            self.exits[jump] &= after_finally
        return state & after_finally

    def _interrupted(self, entry: int, end: int) -> int:
        """The state in which an exception may leave a `try` block."""
        return entry

    def condition(self, node: ast.Ast, state: int) -> tuple[int, int]:
        """The states when it is true and when it is false."""
        node = ast.unparenthesized(node)
        if not state:
            return 0, 0
        if isinstance(node, ast.UnaryExpression) and node.operator == "!":
            when_false, when_true = self.condition(node.operand, state)
            return when_true, when_false
        if isinstance(node, ast.InfixExpression) and node.operator in ("&&", "||"):
            is_and, cut_short = node.operator == "&&", 0
            for operand in node.operands:
                when_true, when_false = self.condition(operand, state)
                state = when_true if is_and else when_false
                cut_short |= when_false if is_and else when_true
            return (state, cut_short) if is_and else (cut_short, state)
        if isinstance(node, ast.ConditionalExpression):
            when_true, when_false = self.condition(node.condition, state)
            then, otherwise = self.condition(node.then, when_true), self.condition(node.otherwise, when_false)
            return then[0] | otherwise[0], then[1] | otherwise[1]
        state = self.expression(node, state)
        if isinstance(node, ast.SwitchExpression):
            return 0, 0
        can_be_true, can_be_false = (has_value(node, other, self.facts) is NO for other in (False, True))
        return state if can_be_true else 0, state if can_be_false else 0

    def expression(self, node: ast.Ast, state: int) -> int:
        if not state:
            return 0
        match node:
            case ast.Name() | ast.FieldAccess() if name := _tracked_name(node):
                return self._read(name, state)
            case ast.QualifiedName():
                return self.expression(node.names[0], state)
            case ast.FieldAccess():
                return self.expression(node.receiver, state) if node.receiver else state
            case ast.Assignment() if node.operator == "=" and (name := _tracked_name(node.target)):
                return self._assign(name, self.expression(node.expression, state))
            case ast.ConditionalExpression():
                when_true, when_false = self.condition(node.condition, state)
                return self.expression(node.then, when_true) | self.expression(node.otherwise, when_false)
            case ast.InfixExpression() if node.operator in ("&&", "||"):
                when_true, when_false = self.condition(node, state)
                return when_true | when_false
            case ast.SwitchExpression():
                self._switch(node, state)
                yields = [one for one in self.exits if isinstance(one, ast.YieldStatement)]
                return self._merged([one for one in yields if one.enclosing(ast.SwitchExpression) is node])
            case ast.LambdaExpression():
                outer, self.exits = self.exits, {}
                self.statement(node.body, state)
                self.exits = outer
                return state
            case ast.Body() | ast.TypeDeclarationStatement() | ast.TypeNode() if not isinstance(
                node, ast.ArrayTypeNode
            ):
                for name in (one for one in self.facts.captures if node.offset <= one.offset < node.end):
                    self._read(name, state)
                return state
        return self._parts(node, state)

    def _parts(self, node: ast.Ast, state: int) -> int:
        for part in node.parts:
            state = self.expression(part, state)
        return state


class _Reassignments(_Walk):
    """The same walk, where the state is the variables that may have a value."""

    def __init__(self, facts: Facts, variables: Collection[VariableSymbol]) -> None:
        super().__init__(facts)
        self.bits = {one: _REACHED << at for at, one in enumerate(variables, 1)}
        self.found: set[ast.Name] = set()

    def _declare(self, declarator: ast.Declarator, state: int) -> int:
        if declarator.initializer:
            return self.expression(declarator.initializer, state)
        return state & ~self.bits.get(self.facts.symbol(declarator.name), 0)

    def _assign(self, name: ast.Name, state: int) -> int:
        bit = self.bits.get(self.facts.symbol(name), 0)
        if state & bit:
            self.found.add(name)
        return state and state | bit

    def _read(self, name: ast.Name, state: int) -> int:
        return state

    def _jumped_over(self, node: ast.Variables) -> int:
        return 0

    def _delegate(self, state: int) -> int:
        return state | sum(
            bit for one, bit in self.bits.items() if isinstance(one, VariableSymbol) and one.owner
        )

    def _interrupted(self, entry: int, end: int) -> int:
        return entry | end

    def _round(self, node: ast.Loop, state: int) -> tuple[int, int]:
        ends, again = super()._round(node, state)
        return super()._round(node, state | again) if again & ~state else (ends, again)


def _tracked_name(node: ast.Ast) -> ast.Name | None:
    """Only `x` and `this.x` count as the variable itself."""
    node = ast.unparenthesized(node)
    if isinstance(node, ast.FieldAccess):
        is_own = isinstance(node.receiver, ast.ThisExpression) and not node.receiver.qualifier
        return node.name if is_own else None
    return node if isinstance(node, ast.Name) else None
