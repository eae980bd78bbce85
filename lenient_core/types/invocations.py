"""The resolver's third layer: calls, object creation, lambdas and method references."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR, OBJECT, VOID, Member, Type
from lenient_core.types.calls import MISMATCH, Argument, Inference, best_overloads, cost, parameters
from lenient_core.types.classpath import Found
from lenient_core.types.facts import Call, Mention, Relation, Scope
from lenient_core.types.names import NOTHING, Names, Value, method_name
from lenient_core.types.parts import ANNOTATIONS, NAME, TYPES, Part

REFERENCES = frozenset(
    {"ExpressionMethodReference", "TypeMethodReference", "SuperMethodReference", "CreationReference"}
)
_PARAMETERS = frozenset({"VariableDeclarationFragment", "SingleVariableDeclaration"})


class Invocations(Names, ABC):
    # How sure we are of the calls whose arguments are being resolved, and so of a lambda's parameters.
    certainty = 1.0

    @abstractmethod
    def value(self, part: Part, scope: Scope, expected: Type | None = None) -> Value: ...

    @abstractmethod
    def visit(self, part: Part, scope: Scope) -> None: ...

    @abstractmethod
    def anonymous_class(self, part: Part, parent: Type | None, scope: Scope) -> None: ...

    def qualifier(self, part: Part, scope: Scope) -> Value:
        if part.kind in (NAME, "QualifiedName"):
            return self.dotted_name(part.names(), scope, qualifier=True)
        return self.super(scope) if part.kind == "super" else self.value(part, scope)

    def method_invocation(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        token, first = method_name(part), part.parts[0]
        if token is first:
            receiver, choices = self._unqualified(token, scope)
        else:
            receiver = self.qualifier(first, scope)
            type_ = self.receiver_type(receiver)
            choices = self.classpath.methods(type_, token.value) if type_ else []
        explicit = [self.type(inner, scope) or OBJECT for inner in part.all(TYPES)]
        outer, self.certainty = self.certainty, min(self.certainty, receiver.confidence)
        found, seen, types = self._apply(choices, part, scope, expected, explicit=explicit)
        self.certainty = outer
        self.used(receiver, first, Call(token.value, types, expected))
        if token is first and token.value in self.facts.methods:
            self.facts.methods[token.value].calls.append(Call(token.value, types))
        if not choices and None in types:
            self._meet_usual_parameters(token.value, _arguments(part), types)
        if not found or not seen:
            return self.unexplained(token, "method")
        if receiver.type and receiver.type.dims and token.value == "clone":
            seen = seen._replace(type=receiver.type)
        return self.mention_member(token, "method", found, seen, receiver.confidence)

    def _meet_usual_parameters(self, name: str, parts: list[Part], types: Sequence[Type | None]) -> None:
        """An unknown method probably takes what the best-known methods of its name do."""
        fitting = [
            found
            for found in self.classpath.usual_members(name)
            if found.member.accepts(len(parts)) and cost(self.classpath, found, types) < MISMATCH
        ]
        for index, part in enumerate(parts):
            if not types[index]:
                self._meet_any(part, "usually", fitting, index, types)

    def _meet_any(
        self, part: Part, relation: Relation, overloads: list[Found], index: int, types: Sequence[Type | None]
    ) -> None:
        targets = [
            Inference(self.classpath, bindings, member.variables).target(parameters(member, types)[index])
            for member, _, bindings in overloads
        ]
        if targets:
            self.meet(part, relation, *dict.fromkeys(target or OBJECT for target in targets))

    def _unqualified(self, token: Part, scope: Scope) -> tuple[Value, list[Found]]:
        name, methods = token.value, self.classpath.methods
        for outer in scope.chain():
            if outer.owner and (choices := methods(outer.owner.type, name)):
                return Value(None, self.inherited_confidence(outer, choices[0])), choices
        containers = self.static_containers(name)
        choices = [found for container in containers for found in methods(Type(container), name)]
        if choices or name in self.header.members:
            return NOTHING, choices
        self.note(self.facts.methods, token, scope)
        container, confidence = self.assumed.statics.get(name, ("", 1.0))
        return Value(None, confidence), methods(Type(container), name) if container else []

    def constructor_invocation(self, part: Part, scope: Scope, _: Type | None) -> Value:
        first = part.parts[0]
        if first.kind not in ("this", "super", "<"):
            self.qualifier(first, scope)
        target = self.super(scope) if part.find("super") else self.this(scope)
        choices = self.classpath.methods(target.type, CONSTRUCTOR) if target.type else []
        self.used(target, part, Call(CONSTRUCTOR, self._apply(choices, part, scope, None)[2]))
        return NOTHING

    def creation(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        if part.parts[0].kind != "new":
            self.qualifier(part.parts[0], scope)
        body, written = part.find("AnonymousClassDeclaration"), part.all(TYPES)
        type_ = self.type(written[-1], scope, "anonymous" if body else "new") if written else None
        choices = self.classpath.methods(type_, CONSTRUCTOR) if type_ else []
        info = self.classpath.get(type_.name) if type_ else None
        if info and type_ and not type_.args and written[-1].kind == "ParameterizedType":
            # A diamond is inferred like a generic method that returns the class.
            plain = choices or [Found(Member(CONSTRUCTOR, type_, ()), info, {})]
            choices = [
                Found(m._replace(type=info.type, variables=info.variables + m.variables), info, {})
                for m, _, _ in plain
            ]
        _, seen, types = self._apply(choices, part, scope, expected)
        value = Value(seen.type if seen and seen.type.args else type_, self.confidence(type_))
        if types or not body:
            self.used(value, part, Call(CONSTRUCTOR, types))
        if body:
            self.anonymous_class(body, value.type, scope)
        return value

    def _apply(
        self,
        choices: list[Found],
        call: Part,
        scope: Scope,
        expected: Type | None,
        explicit: list[Type] | None = None,
    ) -> tuple[Found | None, Member | None, tuple[Type | None, ...]]:
        """Resolves the arguments.

        Gives the overload, its signature in this call, and the arguments' types.
        """
        parts = _arguments(call)
        choices = [found for found in choices if found.member.accepts(len(parts))]
        arguments = self._eager_arguments(choices, parts, scope)
        best = best_overloads(self.classpath, choices, arguments)
        types = tuple([argument if isinstance(argument, Type) else None for argument in arguments])
        if not best:
            for part, argument in zip(parts, arguments, strict=True):
                if isinstance(argument, int):
                    self.value(part, scope)
            return None, None, types
        found, member = best[0], best[0].member
        inference = Inference(self.classpath, found.bindings, member.variables)
        inference.bindings |= zip(inference.free, explicit or (), strict=False)
        params = parameters(member, arguments)
        for param, type_ in zip(params, types, strict=True):
            if type_:
                inference.unify(param, type_)
        if expected and expected != OBJECT:
            inference.unify(member.type, expected)
        for index, (part, param) in enumerate(zip(parts, params, strict=True)):
            if isinstance(arguments[index], int):
                self._function_argument(part, param, inference, scope)
            elif all(_shape(other, index, arguments) in (None, param) for other in best[1:]):
                self.meet(part, "to", inference.target(param))
            elif not types[index]:
                self._meet_any(part, "either", best, index, types)
        erasure = {
            name: Type(bound.bound().name) for name, bound in (*found.owner.variables, *member.variables)
        }
        returned, *passed = [
            inference.result(pattern) or pattern.substitute(erasure)
            for pattern in (member.type, *(member.params or ()))
        ]
        # Overloads that the arguments cannot tell apart may differ in their result, like `Math.max`.
        if any(other.owner is found.owner and other.member.type != member.type for other in best):
            known = [argument for argument in types if argument]
            returned = known[0] if known and any(o.member.type == known[0] for o in best) else returned
            if not known and returned.is_primitive:
                return None, None, types
        return found, member._replace(type=returned, params=tuple(passed)), types

    def _eager_arguments(self, choices: list[Found], parts: list[Part], scope: Scope) -> list[Argument]:
        """Resolves the arguments that are not functions, each against its parameter where that is certain."""
        arguments: list[Argument] = []
        unknown: list[Argument] = [None] * len(parts)
        for index, part in enumerate(parts):
            if part.kind == "LambdaExpression" or part.kind in REFERENCES:
                arguments.append(-1 if part.kind in REFERENCES else len(part.all(_PARAMETERS)))
                continue
            expected = None
            if choices and part.parts:
                first = choices[0]
                param = parameters(first.member, unknown)[index]
                if all(_shape(other, index, unknown, first) in (None, param) for other in choices[1:]):
                    expected = Inference(self.classpath, first.bindings, first.member.variables).target(param)
            arguments.append(self.value(part, scope, expected).type)
        return arguments

    def _function_argument(self, part: Part, param: Type, inference: Inference, scope: Scope) -> None:
        result = self._function_result(part, scope, inference.target(param))
        function = self.classpath.function(param)
        if result and function:
            inference.unify(function.member.type.substitute(function.bindings), result)

    def function(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        self._function_result(part, scope, expected)
        return Value(expected)

    def _function_result(self, part: Part, scope: Scope, target: Type | None) -> Type | None:
        """Resolves a lambda or method reference as an instance of `target`, and gives what it returns."""
        params: list[Type | None] = []
        returns = None
        if target and (function := self.classpath.function(_opened(target))):
            inference = Inference(self.classpath, function.bindings, ())
            returns, *params = [
                _closed(inference.target(p)) for p in (function.member.type, *(function.member.params or ()))
            ]
        if part.kind in REFERENCES:
            return self._reference(part, scope, params)
        inner = Scope(scope, returns=returns, results=[])
        for index, parameter in enumerate(part.all(_PARAMETERS)):
            for annotation in parameter.all(ANNOTATIONS):
                self.visit(annotation, scope)
            type_ = self.variable_type(parameter, parameter, scope)
            inferred = Value(
                params[index] if index < len(params) else None, min(self.certainty, self.confidence(target))
            )
            self.declare(parameter.find(NAME), Value(type_) if type_ else inferred, inner)
        body = part.parts[-1]
        if body.kind != "Block":
            return self.value(body, inner, None if returns == VOID else returns).type
        self.visit(body, inner)
        return inner.results[0] if inner.results else None

    def _reference(self, part: Part, scope: Scope, params: list[Type | None]) -> Type | None:
        first, token = part.parts[0], part.parts[-1]
        is_type = first.kind in TYPES
        receiver = Value(self.type(first, scope), is_class=True) if is_type else self.qualifier(first, scope)
        type_ = self.receiver_type(receiver)
        if token.kind != NAME:
            return type_
        self.used(receiver, first, Call(token.value, None))
        # `String::length` takes its receiver as the first parameter.
        subject = params[0] if params and receiver.is_class else None
        if type_ and subject:
            type_ = self.classpath.ancestors(subject).get(type_.name, type_)
        choices = self.classpath.methods(type_, token.value) if type_ else []
        for skipped in (0, 1):
            arguments = params[skipped:]
            fitting = [
                found
                for found in choices
                if found.member.accepts(len(arguments))
                and (receiver.is_class and not found.member.static) == skipped
            ]
            if best := best_overloads(self.classpath, fitting, arguments):
                break
        if not (best := best or choices):
            return self.unexplained(token, "method").type
        found = best[0]
        inference = Inference(self.classpath, found.bindings, found.member.variables)
        for pattern, argument in zip(found.member.params or (), arguments, strict=False):
            if argument:
                inference.unify(pattern, argument)
        result = inference.result(found.member.type)
        self.facts.mentions[token] = Mention(
            "method", result or OBJECT, receiver.confidence, found.owner, found.member
        )
        return result


def _arguments(call: Part) -> list[Part]:
    parts = call.after("(")
    return parts[: next(at for at, part in enumerate(parts) if part.kind == ")") : 2]


def _shape(found: Found, index: int, arguments: list[Argument], first: Found | None = None) -> Type | None:
    """An overload's parameter, or None where it is only what the first overload overrides."""
    param = parameters(found.member, arguments)[index]
    return None if param.name in found.bindings or (first and first.owner is not found.owner) else param


_OPEN = Type("<open>")


def _opened(target: Type) -> Type:
    """Marks the type arguments that are not known yet, which would otherwise read as `Object`."""
    return target._replace(args=tuple([_OPEN if _is_open(arg) else arg for arg in target.args]))


def _is_open(arg: Type) -> bool:
    return arg.name == "?" or (arg.name[0] == "?" and _is_open(arg.args[0]))


def _closed(type_: Type | None) -> Type | None:
    return None if type_ is None or type_.name == _OPEN.name else type_.substitute({_OPEN.name: Type("?")})
