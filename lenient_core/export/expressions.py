"""Expressions. javalang has no nodes for parentheses, unary operators or chains: a primary lists them."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import TypeExport, between, has, is_name, of_kind, operands, word
from lenient_core.syntax.tree import Cursor


def _primary(result: Any) -> Any:
    """javalang sets these lists on whatever stands in parentheses too, outside its `attrs`."""
    for name in ("prefix_operators", "postfix_operators", "selectors"):
        if getattr(result, name, None) is None:
            setattr(result, name, [])
    return result


def _reference(name: str) -> Any:
    qualifier, _, member = name.rpartition(".")
    return _primary(jl.MemberReference(qualifier=qualifier, member=member))


def _sign(node: Cursor, index: int) -> str:
    """The operator that starts at this part. A shift is several tokens."""
    parts = node.parts[index : index + 3]
    count = next((count for count, part in enumerate(parts) if operands([part])), len(parts))
    return "".join(map(word, parts[:count]))


class ExpressionExport(TypeExport):
    def simple_name(self, node: Cursor) -> Any:
        return _reference(word(node))

    qualified_name = missing_name = simple_name

    def hole(self, node: Cursor) -> Any:
        return _primary(jl.MemberReference(qualifier="", member=word(node)))

    def number_literal(self, node: Cursor) -> Any:
        return _primary(jl.Literal(value=word(node)))

    string_literal = character_literal = boolean_literal = null_literal = number_literal
    text_block = missing_literal = number_literal

    def parenthesized_expression(self, node: Cursor) -> Any:
        return _primary(self.convert(node.parts[1]))

    def prefix_expression(self, node: Cursor) -> Any:
        result = _primary(self.convert(node.parts[1]))
        result.prefix_operators.insert(0, word(node.parts[0]))
        return result

    def postfix_expression(self, node: Cursor) -> Any:
        result = _primary(self.convert(node.parts[0]))
        result.postfix_operators.append(word(node.parts[1]))
        return result

    def infix_expression(self, node: Cursor) -> Any:
        result, *others = self.convert_all(operands(node.parts))
        operator = _sign(node, 1)
        for other in others:
            result = jl.BinaryOperation(operator=operator, operandl=result, operandr=other)
        return result

    def instanceof_expression(self, node: Cursor) -> Any:
        left, _, right = node.parts
        return jl.BinaryOperation(
            operator="instanceof", operandl=self.convert(left), operandr=self.type(right)
        )

    def assignment(self, node: Cursor) -> Any:
        target, value = self.convert_all(operands(node.parts))
        return jl.Assignment(expressionl=target, value=value, type=_sign(node, 1))

    def conditional_expression(self, node: Cursor) -> Any:
        condition, if_true, if_false = self.convert_all(operands(node.parts))
        return jl.TernaryExpression(condition=condition, if_true=if_true, if_false=if_false)

    def cast_expression(self, node: Cursor) -> Any:
        return jl.Cast(type=self.type(node.parts[1]), expression=self.convert(node.parts[-1]))

    def this_expression(self, node: Cursor) -> Any:
        return _primary(jl.This(qualifier=word(node.parts[0]) if node.parts[1:] else None))

    def type_literal(self, node: Cursor) -> Any:
        type_ = self.type(node.parts[0])
        if isinstance(type_, jl.BasicType):
            return _primary(
                jl.VoidClassReference() if type_.name == "void" else jl.ClassReference(type=type_)
            )
        qualifier, _, name = word(node.parts[0]).rstrip("[]").rpartition(".")
        type_ = jl.ReferenceType(name=name, dimensions=type_.dimensions or None)
        return _primary(jl.ClassReference(type=type_, qualifier=qualifier))

    def selected(self, node: Cursor, selector: Any) -> Any:
        """The node's first part with `selector` applied. A plain name becomes the selector's qualifier."""
        target = node.parts[0]
        if is_name(target) and not isinstance(selector, jl.ArraySelector):
            selector.qualifier = word(target)
            return _primary(selector)
        result = _primary(self.convert(target))
        result.selectors.append(self.place(selector, node.parts[1]))
        return result

    def array_access(self, node: Cursor) -> Any:
        return self.selected(node, jl.ArraySelector(index=self.convert(node.parts[2])))

    def field_access(self, node: Cursor) -> Any:
        return self.selected(node, jl.MemberReference(member=word(node.parts[-1])))

    def invoked(self, node: Cursor) -> dict[str, Any]:
        return {
            "type_arguments": self.type_arguments(node),
            "arguments": self.convert_all(between(node, "(")),
        }

    def method_invocation(self, node: Cursor) -> Any:
        call = jl.MethodInvocation(member=_called(node), **self.invoked(node))
        if has(node, "."):
            return self.selected(node, call)
        call.qualifier = ""
        return _primary(call)

    def of_super(self, node: Cursor, selector: Any) -> Any:
        """javalang reads `A.super.b` as the name `A` with a selector."""
        if not is_name(node.parts[0]):
            return _primary(selector)
        result = self.convert(node.parts[0])
        result.selectors.append(self.place(selector, node.parts[1]))
        return result

    def super_method_invocation(self, node: Cursor) -> Any:
        return self.of_super(node, jl.SuperMethodInvocation(member=_called(node), **self.invoked(node)))

    def super_field_access(self, node: Cursor) -> Any:
        return self.of_super(node, jl.SuperMemberReference(member=word(node.parts[-1])))

    def constructor_invocation(self, node: Cursor) -> Any:
        """Our node is the whole statement where it has the `;`."""
        kind = jl.SuperConstructorInvocation if has(node, "super") else jl.ExplicitConstructorInvocation
        call = kind(**self.invoked(node))
        call = self.selected(node, call) if has(node, ".") else _primary(call)
        return jl.StatementExpression(expression=self.place(call, node)) if has(node, ";") else call

    super_constructor_invocation = constructor_invocation

    def class_instance_creation(self, node: Cursor) -> Any:
        inner = has(node, ".")
        creator = (jl.InnerClassCreator if inner else jl.ClassCreator)(
            type=self.convert(between(node, "new", "(")[-1]),
            constructor_type_arguments=self.type_arguments(node),
            arguments=self.convert_all(between(node, "(", ")")),
            body=self.convert_any(of_kind(node, "AnonymousClassDeclaration")),
        )
        return self.selected(node, creator) if inner else _primary(creator)

    def array_creation(self, node: Cursor) -> Any:
        type_ = node.parts[1]
        self.refuse_annotations(type_)
        creator = jl.ArrayCreator(
            type=self.convert(type_.parts[0]),
            dimensions=[self.convert_any(operands(size.parts)) for size in of_kind(type_, "Dimension")],
            initializer=self.convert_any(node.parts[2:]),
        )
        return _primary(creator)

    def array_initializer(self, node: Cursor) -> Any:
        return jl.ArrayInitializer(initializers=self.convert_all(operands(node.parts)))

    def expression_method_reference(self, node: Cursor) -> Any:
        first, name = node.parts[0], word(node.parts[-1])
        target = _reference(word(node).partition("::")[0]) if has(node, "super") else self.convert(first)
        method = jl.MemberReference(member=name) if name == "new" else _reference(name)
        self.place(method, node.parts[-1])
        return jl.MethodReference(
            expression=target, method=method, type_arguments=self.type_arguments(node) or []
        )

    type_method_reference = super_method_reference = creation_reference = expression_method_reference

    def lambda_expression(self, node: Cursor) -> Any:
        *parameters, body = operands(node.parts)
        inferred = [part for part in parameters if part.kind == "VariableDeclarationFragment"]
        if len(inferred) == 1:
            converted = [self.place(_reference(word(inferred[0])), inferred[0])]
        elif inferred:
            converted = [jl.InferredFormalParameter(name=word(part)) for part in inferred]
        else:
            converted = self.convert_all(of_kind(node, "SingleVariableDeclaration"))
        result = self.convert(body)
        return jl.LambdaExpression(
            parameters=converted, body=result.statements if body.kind == "Block" else result
        )


def _called(node: Cursor) -> str:
    parts = node.parts
    return word(next(parts[at - 1] for at, part in enumerate(parts) if part.node.value == "("))
