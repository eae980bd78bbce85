"""Checked exceptions that nothing handles, and `catch` clauses that can catch nothing (JLS 11.2)."""

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.reachability import completes
from lenient_core.semantics.lombok.statements import sneaky_throws
from lenient_core.semantics.subtyping import inherits, is_subtype
from lenient_core.semantics.types import UNKNOWN, Type, TypeVariable, VariableSymbol, is_class
from lenient_core.syntax import ast


def is_checked(exception: Type) -> bool:
    """Whether it surely is."""
    unchecked = (inherits(exception, name) for name in ("java.lang.RuntimeException", "java.lang.Error"))
    return inherits(exception, "java.lang.Throwable") is YES and max(unchecked) is NO


def exception_problems(facts: Facts) -> Iterator[problems.Problem]:
    sites = {
        node: one.throws for node, one in facts.calls.items() if not isinstance(node, ast.MethodReference)
    }
    sites |= facts.throws
    paths = _Paths(facts)
    # In the order of the text, so that what reaches a `catch` is known before it is thrown again.
    for site in sorted((site for site, thrown in sites.items() if thrown), key=lambda site: site.offset):
        for exception in paths.thrown_by(site, sites[site]):
            if paths.escapes(site, exception) and is_checked(exception):
                yield problems.UnreportedException(site, exception)
    for node, function in facts.functions.items():
        for exception in facts.calls[node].throws if node in facts.calls else ():
            if is_checked(exception) and all(is_subtype(exception, one) is NO for one in function.throws):
                yield problems.BrokenRule(node, Rule.REFERENCE_THROWS, (node, exception))
                break
    for node in facts.scopes:
        if isinstance(node, ast.TryStatement):
            yield from paths.useless_catches(node)


def escapes(site: ast.Ast, exception: Type, facts: Facts) -> bool:
    """Whether an exception that was thrown there would surely be neither caught nor declared."""
    return _Paths(facts).escapes(site, exception)


class _Paths:
    """Follows each exception outwards from where it is thrown."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.reaching: dict[ast.CatchClause, list[Type]] = {}

    def _type(self, node: ast.Ast) -> Type:
        return self.facts.types.get(node, UNKNOWN)

    @staticmethod
    def _caught(clause: ast.CatchClause) -> list[ast.Ast]:
        if clause.parameter is None:
            return [clause]
        written = clause.parameter.type
        return written.types if isinstance(written, ast.UnionType) else [written]

    def thrown_by(self, site: ast.Ast, declared: Sequence[Type]) -> Sequence[Type]:
        """A `catch` that throws its unchanged parameter throws only what reaches it."""
        value = ast.unparenthesized(site.expression) if isinstance(site, ast.ThrowStatement) else None
        symbol = self.facts.symbol(value) if isinstance(value, ast.Name) else None
        if isinstance(symbol, VariableSymbol) and symbol.declaration and symbol not in self.facts.writes:
            clause = symbol.declaration.node.parent
            if isinstance(clause, ast.CatchClause):
                return list(dict.fromkeys(self.reaching.get(clause, [])))
        return declared

    def escapes(self, site: ast.Ast, exception: Type) -> bool:
        """Whether it surely is neither caught nor declared."""
        inner, is_sure = site, True
        for outer in site.ancestors():
            if isinstance(outer, ast.TryStatement):
                for clause in outer.catches if inner is outer.body or inner in outer.resources else ():
                    for caught in map(self._type, self._caught(clause)):
                        handles = is_subtype(exception, caught)
                        if handles is not NO or is_subtype(caught, exception) is not NO:
                            self.reaching.setdefault(clause, []).append(
                                caught if handles is NO else exception
                            )
                        if handles is YES:
                            return False
                        is_sure &= handles is NO
                last = outer.finally_block
                is_sure &= last is None or last is inner or completes(last, self.facts) is YES
            elif (allowed := self._allowed(outer)) is not None:
                return is_sure and all(is_subtype(exception, one) is NO for one in allowed)
            inner = outer
        return False

    def _allowed(self, node: ast.Ast) -> Sequence[Type] | None:
        """What may leave a node that exceptions do not simply pass through."""
        if isinstance(node, ast.MethodDeclaration):
            scope = self.facts.bodies.get(node)
            return [
                *map(self._type, node.throws),
                *(sneaky_throws(node, scope.file, self._type) if scope else ()),
            ]
        if isinstance(node, ast.LambdaExpression):
            return self.facts.functions[node].throws if node in self.facts.functions else [UNKNOWN]
        if isinstance(node, ast.Initializer | ast.FieldDeclaration):
            if "static" in node.modifiers:
                return []
            # An anonymous class passes it on. In another class each constructor must declare it.
            if isinstance(node.parent, ast.AnonymousClassDeclaration):
                return None
            owner = self.facts.scopes[node].owner
            constructors = owner.methods(CONSTRUCTOR) if owner and not owner.is_open else ()
            return min((one.throws for one in constructors), key=len, default=(UNKNOWN,))
        return [] if isinstance(node, ast.ClassDeclaration) else None

    def useless_catches(self, node: ast.TryStatement) -> Iterator[problems.Problem]:
        earlier: list[tuple[Type, ast.CatchClause]] = []
        for clause in node.catches:
            for written in self._caught(clause):
                caught = self._type(written)
                first = next((one for type_, one in earlier if is_subtype(caught, type_) is YES), None)
                if first:
                    yield problems.AlreadyCaught(written, caught, first)
                elif self._is_never_thrown(caught, node):
                    yield problems.NeverThrown(written, caught)
                earlier.append((caught, clause))

    def _is_never_thrown(self, caught: Type, node: ast.TryStatement) -> bool:
        if (
            not is_checked(caught)
            or isinstance(caught, TypeVariable)
            or is_class(caught, "java.lang.Exception")
            or is_class(caught, "java.lang.Throwable")
        ):
            return False
        thrown = [one for clause in node.catches for one in self.reaching.get(clause, ())]
        is_related = any(max(is_subtype(one, caught), is_subtype(caught, one)) is not NO for one in thrown)
        return not is_related and not node.is_repaired and not self._has_problem(node.body)

    def _has_problem(self, node: ast.Ast) -> bool:
        return any(node.offset <= one.node.offset < node.end for one in self.facts.problems)
