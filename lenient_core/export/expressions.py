"""Expressions. javalang has no nodes for parentheses, unary operators or chains: a primary lists them."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import TypeExport, without_holes, word
from lenient_core.syntax import ast


def _primary(result: Any) -> Any:
    """javalang sets these lists on whatever stands in parentheses too, outside its `attrs`."""
    for name in ("prefix_operators", "postfix_operators", "selectors"):
        if getattr(result, name, None) is None:
            setattr(result, name, [])
    return result


def _reference(name: str) -> Any:
    qualifier, _, member = name.rpartition(".")
    return _primary(jl.MemberReference(qualifier=qualifier, member=member))


class ExpressionExport(TypeExport):
    def name(self, node: ast.AnyName) -> Any:
        return _reference(word(node))

    qualified_name = name

    def hole(self, node: ast.Hole) -> Any:
        return _primary(jl.MemberReference(qualifier="", member=word(node)))

    def literal(self, node: ast.Literal) -> Any:
        return _primary(jl.Literal(value=word(node)))

    def parenthesized_expression(self, node: ast.ParenthesizedExpression) -> Any:
        return _primary(self.convert(node.expression))

    def unary_expression(self, node: ast.UnaryExpression) -> Any:
        result = _primary(self.convert(node.operand))
        if node.is_prefix:
            result.prefix_operators.insert(0, node.operator)
        else:
            result.postfix_operators.append(node.operator)
        return result

    def infix_expression(self, node: ast.InfixExpression) -> Any:
        result, *others = self.convert_all(node.operands)
        for other in others:
            result = jl.BinaryOperation(operator=node.operator, operandl=result, operandr=other)
        return result

    def instanceof_expression(self, node: ast.InstanceofExpression) -> Any:
        if isinstance(node.tested, ast.Pattern):
            self.refuse_kind(node)
        return jl.BinaryOperation(
            operator="instanceof", operandl=self.convert(node.operand), operandr=self.type(node.tested)
        )

    def assignment(self, node: ast.Assignment) -> Any:
        return jl.Assignment(
            expressionl=self.convert(node.target), value=self.convert(node.expression), type=node.operator
        )

    def conditional_expression(self, node: ast.ConditionalExpression) -> Any:
        condition, if_true, if_false = self.convert_all([node.condition, node.then, node.otherwise])
        return jl.TernaryExpression(condition=condition, if_true=if_true, if_false=if_false)

    def cast_expression(self, node: ast.CastExpression) -> Any:
        return jl.Cast(type=self.type(node.type), expression=self.convert(node.operand))

    def this_expression(self, node: ast.ThisExpression) -> Any:
        return _primary(jl.This(qualifier=node.qualifier and word(node.qualifier)))

    def type_literal(self, node: ast.TypeLiteral) -> Any:
        type_ = self.type(node.type)
        if isinstance(type_, jl.BasicType):
            return _primary(
                jl.VoidClassReference() if type_.name == "void" else jl.ClassReference(type=type_)
            )
        qualifier, _, name = word(node.type).rstrip("[]").rpartition(".")
        type_ = jl.ReferenceType(name=name, dimensions=type_.dimensions or None)
        return _primary(jl.ClassReference(type=type_, qualifier=qualifier))

    def selected(self, target: ast.Ast | None, selector: Any) -> Any:
        """`target` with `selector` applied. A plain name becomes the selector's qualifier."""
        if target is None:
            return _primary(selector)
        if isinstance(target, ast.AnyName):
            selector.qualifier = word(target)
            return _primary(selector)
        return self.chained(target, selector)

    def chained(self, target: ast.Ast | None, selector: Any) -> Any:
        """`selector` at the end of the target's own. javalang reads `a[0]` and `A.super.b` so."""
        if target is None:
            return _primary(selector)
        result = _primary(self.convert(target))
        result.selectors.append(self.place(selector, target.next_part or target))
        return result

    def array_access(self, node: ast.ArrayAccess) -> Any:
        return self.chained(node.array, jl.ArraySelector(index=self.convert(node.index)))

    def field_access(self, node: ast.FieldAccess) -> Any:
        if node.is_super:
            return self.chained(node.receiver, jl.SuperMemberReference(member=word(node.name)))
        return self.selected(node.receiver, jl.MemberReference(member=word(node.name)))

    def invoked(self, node: ast.Call) -> dict[str, Any]:
        return {
            "type_arguments": self.type_arguments(node.type_arguments) or None,
            "arguments": self.convert_all(node.arguments),
        }

    def method_invocation(self, node: ast.MethodInvocation) -> Any:
        parts = {"member": word(node.name), **self.invoked(node)}
        if node.is_super:
            return self.chained(node.receiver, jl.SuperMethodInvocation(**parts))
        call = jl.MethodInvocation(qualifier=None if node.receiver else "", **parts)
        return self.selected(node.receiver, call)

    def constructor_invocation(self, node: ast.ConstructorInvocation) -> Any:
        """Our node is the whole statement where it has the `;`."""
        kind = jl.SuperConstructorInvocation if node.is_super else jl.ExplicitConstructorInvocation
        call = self.selected(node.outer, kind(**self.invoked(node)))
        return jl.StatementExpression(expression=self.place(call, node)) if node.symbol(";") else call

    def class_instance_creation(self, node: ast.ClassInstanceCreation) -> Any:
        creator = (jl.InnerClassCreator if node.outer else jl.ClassCreator)(
            type=self.convert(node.type),
            constructor_type_arguments=self.type_arguments(node.type_arguments) or None,
            arguments=self.convert_all(node.arguments),
            body=self.convert_optional(node.body),
        )
        return self.selected(node.outer, creator)

    def array_creation(self, node: ast.ArrayCreation) -> Any:
        self.refuse_annotations(node.type)
        creator = jl.ArrayCreator(
            type=self.convert(node.type.type),
            dimensions=[self.convert_optional(dimension.size) for dimension in node.type.dimensions],
            initializer=self.convert_optional(node.initializer),
        )
        return _primary(creator)

    def array_initializer(self, node: ast.ArrayInitializer) -> Any:
        return jl.ArrayInitializer(initializers=self.convert_all(node.elements))

    def method_reference(self, node: ast.MethodReference) -> Any:
        if node.is_super:
            target = _reference(word(node).partition("::")[0])
        else:
            target = self.convert_optional(node.receiver)
        method = _reference(word(node.name)) if node.name else jl.MemberReference(member="new")
        self.place(method, node.name or node.symbol("new") or node)
        return jl.MethodReference(
            expression=target, method=method, type_arguments=self.type_arguments(node.type_arguments)
        )

    def lambda_expression(self, node: ast.LambdaExpression) -> Any:
        match without_holes(node.parameters):
            case [ast.Declarator() as only]:
                parameters = [self.place(_reference(word(only)), only)]
            case [ast.Declarator(), *_] as inferred:
                parameters = [jl.InferredFormalParameter(name=word(one)) for one in inferred]
            case typed:
                parameters = self.convert_all(typed)
        body = self.convert(node.body)
        return jl.LambdaExpression(
            parameters=parameters, body=body.statements if isinstance(node.body, ast.Block) else body
        )
