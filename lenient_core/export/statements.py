"""Statements and local variables."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import dimensions, without_holes, word
from lenient_core.export.expressions import ExpressionExport
from lenient_core.syntax import ast


class StatementExport(ExpressionExport):
    def statement(self, node: ast.Ast) -> Any:
        return self.place(jl.Statement(), node) if isinstance(node, ast.Hole) else self.convert(node)

    def statements(self, block: ast.Block) -> list[Any]:
        return [self.statement(one) for one in block.statements]

    def block(self, node: ast.Block) -> Any:
        return jl.BlockStatement(statements=self.statements(node))

    def empty_statement(self, node: ast.EmptyStatement) -> Any:
        return jl.Statement()

    def expression_statement(self, node: ast.ExpressionStatement) -> Any:
        return jl.StatementExpression(expression=self.convert(node.expression))

    def type_declaration_statement(self, node: ast.TypeDeclarationStatement) -> Any:
        return self.convert(node.declaration)

    def labeled_statement(self, node: ast.LabeledStatement) -> Any:
        result = self.statement(node.body)
        result.label = word(node.name)
        return self.place(result, node)

    def if_statement(self, node: ast.IfStatement) -> Any:
        return jl.IfStatement(
            condition=self.convert(node.condition),
            then_statement=self.statement(node.then),
            else_statement=node.otherwise and self.statement(node.otherwise),
        )

    def while_statement(self, node: ast.WhileStatement) -> Any:
        return jl.WhileStatement(condition=self.convert(node.condition), body=self.statement(node.body))

    def do_statement(self, node: ast.DoStatement) -> Any:
        return jl.DoStatement(condition=self.convert(node.condition), body=self.statement(node.body))

    def for_statement(self, node: ast.ForStatement) -> Any:
        init = self.convert_all(node.initializers)
        if init and isinstance(init[0], jl.VariableDeclaration):
            init = _with_dimensions_on_the_type(init[0])
        control = jl.ForControl(
            init=init or None,
            condition=self.convert_optional(node.condition),
            update=self.convert_all(node.updates) or None,
        )
        return jl.ForStatement(control=control, body=self.statement(node.body))

    def enhanced_for_statement(self, node: ast.EnhancedForStatement) -> Any:
        variable = node.variable
        declaration = jl.VariableDeclaration(
            type=self.type(variable.type, dimensions(variable)),
            declarators=[jl.VariableDeclarator(name=word(variable.name))],
            **self.modified(variable),
        )
        control = jl.EnhancedForControl(var=declaration, iterable=self.convert(node.iterable))
        return jl.ForStatement(control=control, body=self.statement(node.body))

    def break_statement(self, node: ast.BreakStatement) -> Any:
        return jl.BreakStatement(goto=node.label and word(node.label))

    def continue_statement(self, node: ast.ContinueStatement) -> Any:
        return jl.ContinueStatement(goto=node.label and word(node.label))

    def return_statement(self, node: ast.ReturnStatement) -> Any:
        return jl.ReturnStatement(expression=self.convert_optional(node.expression))

    def throw_statement(self, node: ast.ThrowStatement) -> Any:
        return jl.ThrowStatement(expression=self.convert(node.expression))

    def assert_statement(self, node: ast.AssertStatement) -> Any:
        return jl.AssertStatement(
            condition=self.convert(node.condition), value=self.convert_optional(node.message)
        )

    def synchronized_statement(self, node: ast.SynchronizedStatement) -> Any:
        return jl.SynchronizedStatement(lock=self.convert(node.lock), block=self.statements(node.body))

    def try_statement(self, node: ast.TryStatement) -> Any:
        return jl.TryStatement(
            resources=[self.resource(one) for one in without_holes(node.resources)] or None,
            block=self.statements(node.body),
            catches=self.convert_all(node.catches) or None,
            finally_block=node.finally_block and self.convert(node.finally_block).statements,
        )

    def resource(self, node: ast.Ast) -> Any:
        if not isinstance(node, ast.VariableDeclarationExpression):
            self.refuse(node, "a resource that declares no variable")
        (variable,) = self.convert_all(node.declarators)
        type_ = self.type(node.type, variable.dimensions)
        return jl.TryResource(
            type=type_, name=variable.name, value=variable.initializer, **self.modified(node)
        )

    def catch_clause(self, node: ast.CatchClause) -> Any:
        if caught := node.parameter:
            parameter = jl.CatchClauseParameter(types=word(caught.type).split("|"), name=word(caught.name))
        else:
            parameter = jl.CatchClauseParameter(types=[], name="...")
        return jl.CatchClause(parameter=parameter, block=self.statements(node.body))

    def switch_statement(self, node: ast.SwitchStatement) -> Any:
        cases: list[Any] = []
        for item in node.items:
            if not isinstance(item, ast.SwitchCase):
                if cases:
                    cases[-1].statements.append(self.statement(item))
            elif cases and not cases[-1].statements:
                cases[-1].case += self.convert(item).case
            else:
                cases.append(self.convert(item))
        return jl.SwitchStatement(expression=self.convert(node.selector), cases=cases)

    def switch_case(self, node: ast.SwitchCase) -> Any:
        if node.is_arrow:
            self.refuse(node, "a case with `->`")
        if node.is_default and node.labels:
            self.refuse(node, "`default` beside another label")
        labels = [word(one) if isinstance(one, ast.Name) else self.convert(one) for one in node.labels]
        return jl.SwitchStatementCase(case=labels, statements=[])

    def variables(self, node: ast.Variables) -> dict[str, Any]:
        declarators = self.convert_all(node.declarators)
        return {"type": self.type(node.type), "declarators": declarators, **self.modified(node)}

    def variable_declaration_statement(self, node: ast.VariableDeclarationStatement) -> Any:
        return jl.LocalVariableDeclaration(**self.variables(node))

    def variable_declaration_expression(self, node: ast.VariableDeclarationExpression) -> Any:
        return jl.VariableDeclaration(**self.variables(node))

    def declarator(self, node: ast.Declarator) -> Any:
        return jl.VariableDeclarator(
            name=word(node.name),
            dimensions=dimensions(node),
            initializer=self.convert_optional(node.initializer),
        )


def _with_dimensions_on_the_type(declaration: Any) -> Any:
    """As javalang has it for the first variable of a `for` loop."""
    first = declaration.declarators[0]
    declaration.type.dimensions += first.dimensions
    first.dimensions = None
    return declaration
