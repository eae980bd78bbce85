"""Statements and local variables."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import between, dimensions, has, is_name, is_type, of_kind, operands, word
from lenient_core.export.expressions import ExpressionExport
from lenient_core.syntax.tree import Cursor


def declared_type(node: Cursor) -> Cursor:
    return next(part for part in node.parts if is_type(part) or part.kind == "Hole")


def declared_name(node: Cursor) -> str:
    return word(next(part for part in node.parts if is_name(part)))


class StatementExport(ExpressionExport):
    def statement(self, node: Cursor) -> Any:
        return self.place(jl.Statement(), node) if node.kind == "Hole" else self.convert(node)

    def statements(self, block: Cursor) -> list[Any]:
        return [self.statement(part) for part in operands(block.parts)]

    def block(self, node: Cursor) -> Any:
        return jl.BlockStatement(statements=self.statements(node))

    def empty_statement(self, node: Cursor) -> Any:
        return jl.Statement()

    def expression_statement(self, node: Cursor) -> Any:
        return jl.StatementExpression(expression=self.convert(node.parts[0]))

    def type_declaration_statement(self, node: Cursor) -> Any:
        return self.convert(node.parts[0])

    def labeled_statement(self, node: Cursor) -> Any:
        result = self.statement(node.parts[-1])
        result.label = word(node.parts[0])
        return self.place(result, node)

    def if_statement(self, node: Cursor) -> Any:
        condition, then, *otherwise = operands(node.parts)
        return jl.IfStatement(
            condition=self.convert(condition),
            then_statement=self.statement(then),
            else_statement=self.statement(otherwise[0]) if otherwise else None,
        )

    def while_statement(self, node: Cursor) -> Any:
        condition, body = operands(node.parts)
        return jl.WhileStatement(condition=self.convert(condition), body=self.statement(body))

    def do_statement(self, node: Cursor) -> Any:
        body, condition = operands(node.parts)
        return jl.DoStatement(condition=self.convert(condition), body=self.statement(body))

    def for_statement(self, node: Cursor) -> Any:
        sections: list[list[Any]] = [[]]
        for part in node.parts[:-1]:
            if part.node.value == ";":
                sections.append([])
            sections[-1] += self.convert_all(operands([part]))
        init, condition, update = [*sections, [], []][:3]
        if init and isinstance(init[0], jl.VariableDeclaration):
            init = _with_dimensions_on_the_type(init[0])
        control = jl.ForControl(
            init=init or None, condition=condition[0] if condition else None, update=update or None
        )
        return jl.ForStatement(control=control, body=self.statement(node.parts[-1]))

    def enhanced_for_statement(self, node: Cursor) -> Any:
        variable, iterable, body = operands(node.parts)
        declaration = jl.VariableDeclaration(
            type=self.type(declared_type(variable), dimensions(variable)),
            declarators=[jl.VariableDeclarator(name=declared_name(variable))],
            **self.modified(variable),
        )
        control = jl.EnhancedForControl(var=declaration, iterable=self.convert(iterable))
        return jl.ForStatement(control=control, body=self.statement(body))

    def break_statement(self, node: Cursor) -> Any:
        kind = jl.BreakStatement if has(node, "break") else jl.ContinueStatement
        return kind(goto="".join(map(word, operands(node.parts))) or None)

    continue_statement = break_statement

    def return_statement(self, node: Cursor) -> Any:
        kind = jl.ReturnStatement if has(node, "return") else jl.ThrowStatement
        return kind(expression=self.convert_any(operands(node.parts)))

    throw_statement = return_statement

    def assert_statement(self, node: Cursor) -> Any:
        condition, *value = operands(node.parts)
        return jl.AssertStatement(condition=self.convert(condition), value=self.convert_any(value))

    def synchronized_statement(self, node: Cursor) -> Any:
        lock, block = operands(node.parts)
        return jl.SynchronizedStatement(lock=self.convert(lock), block=self.statements(block))

    def try_statement(self, node: Cursor) -> Any:
        block, *last = of_kind(node, "Block")
        return jl.TryStatement(
            resources=[self.resource(part) for part in between(node, "(", ")") if part.kind != "Hole"]
            or None,
            block=self.statements(block),
            catches=self.convert_all(of_kind(node, "CatchClause")) or None,
            finally_block=self.statements(last[0]) if last else None,
        )

    def resource(self, node: Cursor) -> Any:
        if node.kind != "VariableDeclarationExpression":
            self.refuse(node, "a resource that declares no variable")
        variable = self.convert(node.parts[-1])
        type_ = self.type(declared_type(node), variable.dimensions)
        return jl.TryResource(
            type=type_, name=variable.name, value=variable.initializer, **self.modified(node)
        )

    def catch_clause(self, node: Cursor) -> Any:
        variable, block = operands(node.parts)
        parameter = jl.CatchClauseParameter(types=[], name=word(variable))
        if variable.kind != "Hole":
            parameter.types, parameter.name = (
                word(declared_type(variable)).split("|"),
                declared_name(variable),
            )
        return jl.CatchClause(parameter=parameter, block=self.statements(block))

    def switch_statement(self, node: Cursor) -> Any:
        selector, *body = operands(node.parts)
        cases: list[Any] = []
        for part in body:
            if part.kind != "SwitchCase":
                if cases:
                    cases[-1].statements.append(self.statement(part))
            elif cases and not cases[-1].statements:
                cases[-1].case += self.convert(part).case
            else:
                cases.append(self.convert(part))
        return jl.SwitchStatement(expression=self.convert(selector), cases=cases)

    def switch_case(self, node: Cursor) -> Any:
        if has(node, "->"):
            self.refuse(node, "a case with `->`")
        labels = [
            word(part) if is_name(part) and not part.children else self.convert(part)
            for part in operands(node.parts)
        ]
        return jl.SwitchStatementCase(case=labels, statements=[])

    def variables(self, node: Cursor) -> dict[str, Any]:
        declarators = self.convert_all(of_kind(node, "VariableDeclarationFragment"))
        return {"type": self.type(declared_type(node)), "declarators": declarators, **self.modified(node)}

    def variable_declaration_statement(self, node: Cursor) -> Any:
        return jl.LocalVariableDeclaration(**self.variables(node))

    def variable_declaration_expression(self, node: Cursor) -> Any:
        return jl.VariableDeclaration(**self.variables(node))

    def variable_declaration_fragment(self, node: Cursor) -> Any:
        return jl.VariableDeclarator(
            name=word(node.parts[0]),
            dimensions=dimensions(node),
            initializer=self.convert_any(between(node, "=")),
        )


def _with_dimensions_on_the_type(declaration: Any) -> Any:
    """As javalang has it for the first variable of a `for` loop."""
    first = declaration.declarators[0]
    declaration.type.dimensions += first.dimensions
    first.dimensions = None
    return declaration
