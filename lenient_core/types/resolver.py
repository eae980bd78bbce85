"""The resolver's last layer: statements and class bodies. `resolve` makes one pass over a whole text."""

from collections.abc import Callable

from lenient_core.classpath.signatures import BOOLEAN, NULL, ClassInfo, Type
from lenient_core.syntax.kinds import words
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.types.classpath import Classpath
from lenient_core.types.declarations import NAMELESS
from lenient_core.types.expressions import RULES, Expressions
from lenient_core.types.facts import Assumptions, Call, Facts, Mention, Scope
from lenient_core.types.header import Header
from lenient_core.types.names import NOTHING, Value
from lenient_core.types.parts import ANNOTATIONS, METHODS, NAME, TYPES, UNPARSED, Part, carry_on

_SKIPPED = words("PackageDeclaration ModuleDeclaration BreakStatement ContinueStatement TypeParameter")
_ENDS_TYPE = words("PrimitiveType > ]") | {NAME}


def resolve(
    root: Part,
    header: Header,
    classpath: Classpath,
    assumed: Assumptions | None = None,
    checkpoint: Callable[[], None] = carry_on,
) -> Facts:
    resolver = Resolver(root, header, classpath, assumed)
    resolver.checkpoint = checkpoint
    resolver.sequence(root, Scope(resolver.declare_file()))
    return resolver.facts


class Resolver(Expressions):
    checkpoint: Callable[[], None]

    def visit(self, part: Part, scope: Scope) -> None:
        kind = part.kind
        if rule := _RULES.get(kind):
            rule(self, part, scope)
        elif kind in RULES:
            self.value(part, scope)
        elif kind in TYPES:
            self.type(part, scope)
        elif part.parts and kind not in _SKIPPED:
            self.sequence(part, scope)

    def sequence(self, part: Part, scope: Scope) -> None:
        self.checkpoint()
        parts = part.parts
        for index, inner in enumerate(parts):
            if inner.kind == NAME and part.kind == UNPARSED:
                self.loose_name(parts, index, scope)
            else:
                self.visit(inner, scope)

    def loose_name(self, parts: list[Part], index: int, scope: Scope) -> None:
        """Reads a name in code that did not parse by its neighbours."""
        token = parts[index]
        before = parts[index - 1] if index else Part(";", [])
        after = parts[index + 1].kind if index + 1 < len(parts) else ";"
        if before.kind == ".":
            return
        previous = self.facts.mentions.get(before)
        if token.value[0].isupper() and (not token.value.isupper() or after == NAME):
            self.type_name([token], scope, {"@": "annotation", "new": "new"}.get(before.kind, ""))
        elif after == "(":
            self.unexplained(token, "method")
        elif before.kind in _ENDS_TYPE and after in ("=", ";", ",", ")", ":"):
            self.declare(token, Value(previous.type if previous and previous.role == "type" else None), scope)
        elif after in (".", "[", "=", "++", "--"):
            self.value(token, scope)
        else:
            self.variable(token, scope)

    def nested(self, part: Part, scope: Scope) -> None:
        self.sequence(part, Scope(scope))

    def import_declaration(self, part: Part, _: Scope) -> None:
        names = part.names()
        for at, token in enumerate(names, 1):
            if token.value[0].isupper() and (
                info := self.classpath.get(".".join(name.value for name in names[:at]))
            ):
                self.mention_class(token, info.name)

    def annotation_use(self, part: Part, scope: Scope) -> None:
        type_ = self.annotation(part, scope)
        for inner in part.after("(")[:-1:2]:
            is_pair = inner.kind == "MemberValuePair"
            name = inner.parts[0].value if is_pair else "value"
            self.used(Value(type_), part, Call(name, ()))
            if is_pair and type_ and (choices := self.classpath.methods(type_, name)):
                self.mention_member(
                    inner.parts[0], "method", choices[0], choices[0].member, self.confidence(type_)
                )
            self.value(inner.parts[-1] if is_pair else inner, scope)

    def class_declaration(self, part: Part, scope: Scope) -> None:
        if part not in self.scopes:
            self.declare_classes([part], scope, self.header.package)
        inner = self.scopes.get(part)
        if inner:
            # A snippet's classes also see the variables that its statements declare.
            inner.parent = scope
            self.class_body(part, inner)

    def anonymous_class(self, part: Part, parent: Type | None, scope: Scope) -> None:
        name = f"{NAMELESS}{part.start}"
        info = self.classpath.own[name] = ClassInfo(name, "class", supers=(parent,) if parent else ())
        inner = Scope(scope, info)
        self.declare_classes(part.parts, inner, self.header.package)
        self.declare_members(part, inner)
        self.class_body(part, inner)

    def class_body(self, part: Part, scope: Scope) -> None:
        for inner in part.parts:
            if inner.kind != NAME:
                self.visit(inner, scope)

    def enum_constant(self, part: Part, scope: Scope) -> None:
        this = self.this(scope)
        for inner in part.parts:
            if inner is part.find(NAME):
                self.declare(inner, this, scope)
            elif inner.kind == "AnonymousClassDeclaration":
                self.anonymous_class(inner, this.type, scope)
            else:
                self.visit(inner, scope)

    def method(self, part: Part, outer: Scope) -> None:
        scope = self.scopes.get(part) or Scope(outer, results=[])
        scope.parent = outer
        token = part.find(NAME)
        overrides = any(
            name.value == "Override" for a in part.all(ANNOTATIONS) for name in a.parts[1].names()
        )
        if token and overrides and outer.owner and len(outer.owner.supers) == 1:
            self.used(Value(outer.owner.supers[0]), part, Call(token.value, None))
        role = ""
        for inner in part.parts:
            role = "thrown" if inner.kind == "throws" else role
            if inner.kind in TYPES:
                self.type(inner, scope, role)
            elif inner is not token:
                self.visit(inner, scope)

    def variables(self, part: Part, scope: Scope, role: str = "", element: Value = NOTHING) -> None:
        """Any declaration of variables. `element` is the type of one that is declared with `var`."""
        for annotation in part.all(ANNOTATIONS):
            self.visit(annotation, scope)
        for fragment in part.all("VariableDeclarationFragment") or [part]:
            type_, token = self.variable_type(part, fragment, scope, role), fragment.find(NAME)
            self.declare(token, Value(type_) if type_ else element, scope)
            if initializer := fragment.after("="):
                value = self.assign(initializer[0], scope, type_)
                if not type_:
                    self.declare(token, value, scope)

    def record_pattern(self, part: Part, scope: Scope) -> None:
        type_ = self.type(part.parts[0], scope)
        info = self.classpath.get(type_.name) if type_ else None
        fields = [m for members in info.members.values() for m in members if m.params is None] if info else []
        components = [member.type for member in fields if not member.static]
        for index, inner in enumerate(part.after("(")[:-1:2]):
            if variable := inner.find("SingleVariableDeclaration"):
                self.variables(
                    variable, scope, element=Value(components[index]) if index < len(components) else NOTHING
                )
            else:
                self.visit(inner, scope)

    def catch_clause(self, part: Part, scope: Scope) -> None:
        inner = Scope(scope)
        if variable := part.find("SingleVariableDeclaration"):
            self.variables(variable, inner, "thrown")
        self.visit(part.parts[-1], inner)

    def conditional_statement(self, part: Part, scope: Scope) -> None:
        """`if`, `while` and `do`. A pattern's variables stay in scope after it, as some of them must."""
        condition = part.after("(")[0]
        for inner in part.parts:
            if inner is condition:
                self.assign(inner, scope, BOOLEAN)
            else:
                self.visit(inner, scope)

    def enhanced_for(self, part: Part, scope: Scope) -> None:
        inner, variable, source = Scope(scope), part.parts[2], part.parts[4]
        value = self.value(source, scope)
        type_, element = self.receiver_type(value), None
        if type_ and type_.dims:
            element = type_.array(-1)
        elif type_ and (iterable := self.classpath.ancestors(type_).get("java.lang.Iterable")):
            element = iterable.args[0].bound() if iterable.args else None
        self.variables(variable, inner, element=value._replace(type=element))
        self.meet(source, "each", self.variable_type(variable, variable, scope))
        self.visit(part.parts[-1], inner)

    def result_statement(self, part: Part, scope: Scope) -> None:
        """`return` and `yield`, which give their value to the nearest method, lambda or switch."""
        is_yield = part.kind == "YieldStatement"
        target = next((s for s in scope.chain() if s.results is not None and s.yields == is_yield), None)
        for inner in part.parts:
            if inner.kind not in ("return", "yield", ";"):
                type_ = self.assign(inner, scope, target.returns if target else None).type
                if target and target.results is not None and type_ and type_ != NULL:
                    target.results.append(type_)

    def switch(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        is_expression = part.kind == "SwitchExpression"
        inner = Scope(scope, returns=expected, results=[] if is_expression else None, yields=True)
        selector = part.parts[2]
        value = self.value(selector, scope)
        for piece in part.parts[4:]:
            if piece.kind == "SwitchCase":
                self.meet(selector, "operand", self.switch_case(piece, inner, value))
            else:
                self.visit(piece, inner)
        return Value(inner.results[0]) if inner.results else NOTHING

    def switch_case(self, part: Part, scope: Scope, selector: Value = NOTHING) -> Type | None:
        """Gives the type of the label.

        A bare name that is no variable is a constant of the selector's enum.
        """
        type_ = None
        for label in part.parts[1:-1:2]:
            found = selector.type and label.kind == NAME and self.classpath.field(selector.type, label.value)
            if found:
                self.mention_field(label, found, selector.confidence)
            elif label.kind == NAME and not self.variable(label, scope):
                self.facts.mentions[label] = Mention("variable", selector.type, selector.confidence)
            else:
                type_ = self.value(label, scope).type
        return type_


_RULES: dict[str, Callable[[Resolver, Part, Scope], object]] = {
    "ImportDeclaration": Resolver.import_declaration,
    "Block": Resolver.nested,
    "TryStatement": Resolver.nested,
    "ForStatement": Resolver.nested,
    "EnhancedForStatement": Resolver.enhanced_for,
    "LabeledStatement": lambda self, part, scope: self.visit(part.parts[-1], scope),
    "CatchClause": Resolver.catch_clause,
    "SwitchCase": Resolver.switch_case,
    "RecordPattern": Resolver.record_pattern,
    "EnumConstantDeclaration": Resolver.enum_constant,
    **dict.fromkeys(words("ReturnStatement YieldStatement"), Resolver.result_statement),
    **dict.fromkeys(words("IfStatement WhileStatement DoStatement"), Resolver.conditional_statement),
    **dict.fromkeys(
        words(
            "FieldDeclaration VariableDeclarationStatement VariableDeclarationExpression"
            " SingleVariableDeclaration"
        ),
        Resolver.variables,
    ),
    **dict.fromkeys(ANNOTATIONS, Resolver.annotation_use),
    **dict.fromkeys(TYPE_DECLARATIONS, Resolver.class_declaration),
    **dict.fromkeys(METHODS, Resolver.method),
}
