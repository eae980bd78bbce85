"""The typed view of the tree, and the only file that knows the order of a node's children.

`view(tree)` gives the root. A view is made when its parent is first read and then keeps its identity, so
views serve as dictionary keys. Accessors give the code as it was repaired. In a snippet a `Hole` may stand
for any type, expression, statement or parameter, so accessors for those give a plain `Ast`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from lenient_core.syntax import kinds as k
from lenient_core.syntax.tree import Node, Placed, leaf

A = TypeVar("A", bound="Ast")
_CLASSES: dict[str, type[Ast]] = {}
_MODIFIERS = k.MODIFIERS | {"sealed"}


class Ast(Placed["Ast"]):
    __slots__ = ("_parts",)
    _parts: list[Ast]

    def __init_subclass__(cls, kinds: str = "") -> None:
        """A class stands for the node kind of its own name, or for `kinds`."""
        _CLASSES.update(dict.fromkeys(kinds.split() or [cls.__name__], cls))

    @property
    def children(self) -> list[Ast]:
        return self._read_children() if self._children is None else self._children

    @property
    def parts(self) -> list[Ast]:
        """The children that the grammar saw: all but the `Skipped` ones."""
        if self._children is None:
            self._read_children()
        return self._parts

    def _read_children(self) -> list[Ast]:
        children, at, has_skipped = [], self.offset, False
        for node in self.node.children:
            view_class = _CLASSES.get(node.kind)
            if view_class is None:
                view_class = _repaired_class(node)
                has_skipped |= view_class is Skipped
            children.append(view_class(node, at, self))
            at += node.width
        parts = [one for one in children if type(one) is not Skipped] if has_skipped else children
        # Threads share the outlines of other files, and must all get the same views.
        if self._children is None:
            self._parts, self._children = parts, children
        return self._children

    def __reduce__(self) -> tuple[Callable[..., Ast], tuple[object, ...]]:
        """A view pickles as its place under its parent, and so keeps its identity within its tree."""
        if self.parent and self in self.parent.children:
            return _child, (self.parent, self.parent.children.index(self))
        return type(self), (self.node, self.offset, self.parent)

    @property
    def value(self) -> str:
        """What the parser read, for a token."""
        return self.node.value

    @property
    def source(self) -> str:
        """The text as it was written, without the trivia before it."""
        return self.node.source()[self.start - self.offset :]

    @property
    def is_repaired(self) -> bool:
        """Whether repair added, dropped or respelled a token in here."""
        return any(token.text != token.value for token in self.node.tokens())

    @property
    def skipped(self) -> list[Skipped]:
        return [] if self.children is self.parts else [one for one in self.children if type(one) is Skipped]

    @property
    def previous_part(self) -> Ast | None:
        at = self.parent.parts.index(self) if self.parent else 0
        return self.parent.parts[at - 1] if self.parent and at else None

    @property
    def next_part(self) -> Ast | None:
        siblings = self.parent.parts if self.parent else [self]
        at = siblings.index(self) + 1
        return siblings[at] if at < len(siblings) else None

    # These read parsed code and the annotator's guesses at skipped code alike, for showing structure.

    def is_like(self, *view_classes: type[Ast]) -> bool:
        """Whether this is of one of the classes, or is guessed to be."""
        if type(self) is not Skipped:
            return isinstance(self, view_classes)
        guess = Name if self.kind == "ExtraName" else _CLASSES.get(self.kind.removeprefix("Extra"), Ast)
        return issubclass(guess, view_classes)

    @property
    def shown_parts(self) -> list[Ast]:
        """The children without the stray tokens. In a guessed node they cannot be told apart."""
        return self.children if type(self) is Skipped else self.parts

    @property
    def word(self) -> str:
        """What a token means, even a skipped one."""
        return self.node.value or self.node.text

    @property
    def written_name(self) -> Ast | None:
        """The name that a declaration declares, if the author wrote it."""
        names = [part for part in self.shown_parts if part.is_like(Name)]
        if self.kind == "ExtraRecordDeclaration":
            # In guessed code the word `record` is still a name, as the lexer gave it.
            names = names[1:]
        return names[0] if names and names[0].node.text else None

    def tokens(self) -> list[Ast]:
        """The tokens that the grammar saw, in order."""
        return [one for one in self.descendants(Ast) if one.node.value]

    def descendants(self, view_class: type[A]) -> Iterator[A]:
        """This node and the parts below it that are of a class, parents first."""
        stack = [self]
        while stack:
            one = stack.pop()
            if isinstance(one, view_class):
                yield one
            if one.node.children:
                stack += reversed(one.parts)

    def ancestors(self) -> Iterator[Ast]:
        """The nodes around this one, innermost first."""
        one = self.parent
        while one:
            yield one
            one = one.parent

    def enclosing(self, view_class: type[A]) -> A | None:
        return next((one for one in self.ancestors() if isinstance(one, view_class)), None)

    def symbol(self, value: str) -> Ast | None:
        """This node's own first keyword or punctuation that reads `value`."""
        at = self._index(value)
        return self.parts[at] if at >= 0 else None

    def _index(self, value: str) -> int:
        for at, part in enumerate(self.parts):
            if part.node.value == value and type(part) is Symbol:
                return at
        return -1

    def _after(self, value: str) -> Ast | None:
        at = self._index(value)
        return self.parts[at + 1] if at >= 0 else None

    def _separated(self, opener: str) -> list[Ast]:
        """The list of one or more parts, with commas between them, that follows `opener`."""
        parts, at = self.parts, self._index(opener)
        if at < 0:
            return []
        found = [parts[at + 1]]
        while at + 2 < len(parts) and parts[at + 2].node.value == ",":
            at += 2
            found.append(parts[at + 1])
        return found

    def _between(self, opener: str, closer: str) -> list[Ast]:
        """What two brackets hold, without separators."""
        at = self._index(opener)
        inside = self.parts[at + 1 : self._index(closer)] if at >= 0 else []
        return [part for part in inside if part.node.value not in (",", ";")]

    def _find(self, view_class: type[A]) -> A | None:
        for part in self.parts:
            if isinstance(part, view_class):
                return part
        return None

    def _only(self, view_class: type[A]) -> A:
        """The part of this class that the grammar requires."""
        return cast(A, self._find(view_class))

    def _all(self, view_class: type[A]) -> list[A]:
        return [part for part in self.parts if isinstance(part, view_class)]


def view(tree: Node) -> Root:
    return Root(tree)


def _child(parent: Ast, at: int) -> Ast:
    return parent.children[at]


def _repaired_class(node: Node) -> type[Ast]:
    if node.kind.startswith("Extra"):
        return Skipped
    if node.kind == "MissingName":
        return Name
    if node.kind == "MissingLiteral" or node.value in ("true", "false", "null"):
        return Literal
    if node.value in k.PRIMITIVES or node.value == "void":
        return PrimitiveType
    return Ast if node.children else Symbol


# Tokens, and what stands for missing or dropped code


class Symbol(Ast, kinds="Punctuation Keyword Modifier EndOfFile"):
    __slots__ = ()


class Hole(Ast):
    __slots__ = ()


class Skipped(Ast):
    """A token or a run of code that repair dropped."""

    __slots__ = ()

    @property
    def is_debris(self) -> bool:
        return self.kind == "ExtraDebris"

    @property
    def is_prose(self) -> bool:
        """Whether it is a remark or output among a snippet's code. A malformed literal is not."""
        return self.kind == "ExtraText" and not self.node.text.startswith(('"', "'"))

    def without_text(self) -> Skipped:
        """The same place, with only the trivia."""
        return Skipped(leaf(self.kind, self.node.trivia, "", ""), self.offset, self.parent)


class Expression(Ast):
    __slots__ = ()


class Literal(
    Expression, kinds="NumberLiteral StringLiteral CharacterLiteral TextBlock BooleanLiteral NullLiteral"
):
    __slots__ = ()


class Name(Expression, kinds="SimpleName"):
    __slots__ = ()

    @property
    def start(self) -> int:
        return self.offset + len(self.node.trivia)

    @property
    def is_invented(self) -> bool:
        return not self.node.text

    @property
    def names(self) -> list[Name]:
        return [self]

    @property
    def dotted(self) -> str:
        return self.node.value


class QualifiedName(Expression):
    __slots__ = ()

    @property
    def qualifier(self) -> Name | QualifiedName:
        return cast("Name | QualifiedName", self.parts[0])

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[-1])

    @property
    def names(self) -> list[Name]:
        found: list[Name] = []
        rest: Name | QualifiedName = self
        while isinstance(rest, QualifiedName):
            found.append(rest.name)
            rest = rest.qualifier
        return [rest, *reversed(found)]

    @property
    def dotted(self) -> str:
        return ".".join([name.value for name in self.names])


AnyName = Name | QualifiedName


# What several kinds of node have


class Annotated(Ast):
    __slots__ = ()

    @property
    def annotations(self) -> list[Annotation]:
        return self._all(Annotation)


class Modified(Annotated):
    __slots__ = ()

    @property
    def modifier_tokens(self) -> list[Ast]:
        found = []
        for part in self.parts:
            if part.kind == "Modifier" or (type(part) is Symbol and part.node.value in _MODIFIERS):
                found.append(part)
            elif not isinstance(part, Annotation):
                break
        return found

    @property
    def modifiers(self) -> list[str]:
        # `non-sealed` is three tokens, and has no value of its own.
        return [token.node.value or "non-sealed" for token in self.modifier_tokens]


class Named(Ast):
    __slots__ = ()

    @property
    def name(self) -> Name:
        return self._only(Name)


class Typed(Ast):
    __slots__ = ()

    @property
    def type(self) -> Ast:
        return next(part for part in self.parts if isinstance(part, (Type, Hole)) or part.value in k.ELLIPSES)


class Dimensioned(Ast):
    __slots__ = ()

    @property
    def dimensions(self) -> list[Dimension]:
        return self._all(Dimension)


class Generic(Ast):
    __slots__ = ()

    @property
    def type_parameters(self) -> list[TypeParameter]:
        return self._all(TypeParameter)


class Call(Ast):
    """Whatever passes arguments to a method or a constructor."""

    __slots__ = ()

    @property
    def arguments(self) -> list[Ast]:
        return self._between("(", ")")

    @property
    def type_arguments(self) -> list[Ast]:
        return self._between("<", ">")


class Body(Ast):
    """Whatever holds members."""

    __slots__ = ()

    @property
    def members(self) -> list[Ast]:
        """Fields, methods, initializers, classes, enum constants and holes."""
        return [part for part in self.parts[self._index("{") + 1 :] if type(part) is not Symbol]


# Types and annotations


class Type(Annotated):
    __slots__ = ()


class PrimitiveType(Type):
    __slots__ = ()

    @property
    def keyword(self) -> str:
        return self.node.value or self.parts[-1].value


class SimpleType(Type):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self.parts[-1])


class QualifiedType(Type, Named):
    __slots__ = ()

    @property
    def qualifier(self) -> Ast:
        return self.parts[0]


class ParameterizedType(Type, Typed):
    __slots__ = ()

    @property
    def arguments(self) -> list[Ast]:
        """Empty for a diamond."""
        return self._between("<", ">")


class ArrayType(Type, Typed, Dimensioned):
    """`type` is that of the innermost elements."""

    __slots__ = ()


class Dimension(Annotated):
    __slots__ = ()

    @property
    def size(self) -> Ast | None:
        return next(iter(self._between("[", "]")), None)


class WildcardType(Type):
    __slots__ = ()

    @property
    def upper(self) -> Ast | None:
        return self._after("extends")

    @property
    def lower(self) -> Ast | None:
        return self._after("super")


class UnionType(Type):
    __slots__ = ()

    @property
    def types(self) -> list[Ast]:
        return self.parts[::2]


class IntersectionType(Type):
    __slots__ = ()

    @property
    def types(self) -> list[Ast]:
        return self.parts[::2]


class TypeParameter(Annotated, Named):
    __slots__ = ()

    @property
    def bounds(self) -> list[Ast]:
        at = self._index("extends")
        return self.parts[at + 1 :: 2] if at >= 0 else []


class Annotation(Ast, kinds="MarkerAnnotation NormalAnnotation SingleMemberAnnotation"):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self.parts[1])

    @property
    def simple_name(self) -> str:
        return self.name.names[-1].value

    @property
    def arguments(self) -> list[Ast]:
        """Values, or `MemberValuePair`s."""
        return self._between("(", ")")


class MemberValuePair(Named):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[-1]


# Files and declarations


class Root(Body, kinds="CompilationUnit Snippet"):
    __slots__ = ()

    @property
    def is_snippet(self) -> bool:
        return self.kind == "Snippet"

    @property
    def package(self) -> PackageDeclaration | None:
        return self._find(PackageDeclaration)

    @property
    def imports(self) -> list[ImportDeclaration]:
        return self._all(ImportDeclaration)

    @property
    def members(self) -> list[Ast]:
        """All but the package and the imports. A snippet also has statements and expressions here."""
        return [
            part for part in self.parts if type(part) not in (Symbol, PackageDeclaration, ImportDeclaration)
        ]


class PackageDeclaration(Annotated):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self._after("package"))


class ImportDeclaration(Ast):
    __slots__ = ()

    @property
    def name(self) -> AnyName | None:
        """Without a last `.*`. None where a hole stands for it."""
        return self._find(QualifiedName) or self._find(Name)

    @property
    def is_static(self) -> bool:
        return self._index("static") >= 0

    @property
    def is_module(self) -> bool:
        return self._index("module") >= 0

    @property
    def is_on_demand(self) -> bool:
        return self._index("*") >= 0


class ModuleDeclaration(Annotated):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self._after("module"))


class ModuleDirective(
    Ast, kinds="RequiresDirective ExportsDirective OpensDirective ProvidesDirective UsesDirective"
):
    __slots__ = ()


class ClassDeclaration(
    Modified,
    Named,
    Generic,
    Body,
    kinds="TypeDeclaration EnumDeclaration RecordDeclaration AnnotationTypeDeclaration",
):
    __slots__ = ()

    @property
    def keyword(self) -> str:
        """`class`, `interface`, `enum`, `record` or `annotation`."""
        if self.kind == "AnnotationTypeDeclaration":
            return "annotation"
        return self.parts[self.parts.index(self.name) - 1].value

    @property
    def components(self) -> list[Ast]:
        return self._between("(", ")")

    @property
    def extends(self) -> list[Ast]:
        return self._separated("extends")

    @property
    def implements(self) -> list[Ast]:
        return self._separated("implements")

    @property
    def permits(self) -> list[Ast]:
        return self._separated("permits")


class AnonymousClassDeclaration(Body):
    __slots__ = ()


class EnumConstantDeclaration(Annotated, Named, Call):
    __slots__ = ()

    @property
    def body(self) -> AnonymousClassDeclaration | None:
        return self._find(AnonymousClassDeclaration)


class MethodDeclaration(
    Modified, Named, Generic, Dimensioned, kinds="MethodDeclaration AnnotationTypeMemberDeclaration"
):
    """A method, a constructor or an annotation's element."""

    __slots__ = ()

    @property
    def annotations(self) -> list[Annotation]:
        return [one for one in self._all(Annotation) if one is not self.default]

    @property
    def result(self) -> Ast | None:
        """None for a constructor."""
        at = self.parts.index(self.name)
        before = self.parts[at - 1] if at else None
        return before if isinstance(before, (Type, Hole)) else None

    @property
    def is_compact(self) -> bool:
        """Whether it is a record's constructor with no list of parameters."""
        return self._index("(") < 0

    @property
    def parameters(self) -> list[Ast]:
        """Without a receiver parameter."""
        found = self._between("(", ")")
        return found[1:] if found and found[0].symbol("this") else found

    @property
    def receiver(self) -> Ast | None:
        """The parameter named `this`."""
        return next((one for one in self._between("(", ")")[:1] if one.symbol("this")), None)

    @property
    def throws(self) -> list[Ast]:
        return self._separated("throws")

    @property
    def body(self) -> Block | None:
        return self._find(Block)

    @property
    def default(self) -> Ast | None:
        return self.parts[-2] if len(self.parts) > 3 and self.parts[-3].value == "default" else None


class Initializer(Modified):
    __slots__ = ()

    @property
    def body(self) -> Block:
        return self._only(Block)


class Variables(Modified, Typed):
    """A declaration of one or more variables of a type."""

    __slots__ = ()

    @property
    def declarators(self) -> list[Declarator]:
        return self._all(Declarator)


class FieldDeclaration(Variables):
    __slots__ = ()


class VariableDeclarationExpression(Variables):
    """In the head of a `for` or a `try`."""

    __slots__ = ()


class Declarator(Named, Dimensioned, kinds="VariableDeclarationFragment"):
    """Also a lambda's parameter that has no type."""

    __slots__ = ()

    @property
    def initializer(self) -> Ast | None:
        return self._after("=")


class Parameter(Modified, Typed, Named, Dimensioned, kinds="SingleVariableDeclaration"):
    """Also a record's component, and the variable of a `catch`, a pattern or a for-each loop."""

    __slots__ = ()

    @property
    def is_varargs(self) -> bool:
        return self._index("...") >= 0


# Statements


class Statement(Ast):
    __slots__ = ()


class Block(Statement):
    __slots__ = ()

    @property
    def statements(self) -> list[Ast]:
        return self.parts[1:-1]

    @property
    def closer(self) -> Ast:
        return self.parts[-1]


class EmptyStatement(Statement):
    __slots__ = ()


class VariableDeclarationStatement(Statement, Variables):
    __slots__ = ()


class TypeDeclarationStatement(Statement):
    __slots__ = ()

    @property
    def declaration(self) -> ClassDeclaration:
        return self._only(ClassDeclaration)


class ExpressionStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[0]


class LabeledStatement(Statement, Named):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class IfStatement(Statement):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[2]

    @property
    def then(self) -> Ast:
        return self.parts[4]

    @property
    def otherwise(self) -> Ast | None:
        return self.parts[6] if len(self.parts) > 6 else None


class Loop(Statement):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class WhileStatement(Loop):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[2]


class DoStatement(Loop):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[1]

    @property
    def condition(self) -> Ast:
        return self.parts[4]


class ForStatement(Loop):
    __slots__ = ()

    def _clause(self, number: int) -> list[Ast]:
        clauses: list[list[Ast]] = [[], [], []]
        at = 0
        for part in self.parts[2:-2]:
            if part.value == ";":
                at += 1
            elif part.value != ",":
                clauses[at].append(part)
        return clauses[number]

    @property
    def initializers(self) -> list[Ast]:
        return self._clause(0)

    @property
    def condition(self) -> Ast | None:
        return next(iter(self._clause(1)), None)

    @property
    def updates(self) -> list[Ast]:
        return self._clause(2)


class EnhancedForStatement(Loop):
    __slots__ = ()

    @property
    def variable(self) -> Parameter:
        return self._only(Parameter)

    @property
    def iterable(self) -> Ast:
        return self.parts[4]


class Jump(Statement):
    __slots__ = ()

    @property
    def label(self) -> Name | None:
        return self._find(Name)


class BreakStatement(Jump):
    __slots__ = ()


class ContinueStatement(Jump):
    __slots__ = ()


class ReturnStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast | None:
        return self.parts[1] if len(self.parts) > 2 else None


class YieldStatement(Statement):
    """Also the value after `->` in a switch expression."""

    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[-2]


class ThrowStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[1]


class AssertStatement(Statement):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[1]

    @property
    def message(self) -> Ast | None:
        return self._after(":")


class SynchronizedStatement(Statement):
    __slots__ = ()

    @property
    def lock(self) -> Ast:
        return self.parts[2]

    @property
    def body(self) -> Block:
        return self._only(Block)


class TryStatement(Statement):
    __slots__ = ()

    @property
    def resources(self) -> list[Ast]:
        return self._between("(", ")")

    @property
    def body(self) -> Block:
        return self._only(Block)

    @property
    def catches(self) -> list[CatchClause]:
        return self._all(CatchClause)

    @property
    def finally_block(self) -> Ast | None:
        return self._after("finally")


class CatchClause(Ast):
    __slots__ = ()

    @property
    def parameter(self) -> Parameter | None:
        """None where a hole stands for it."""
        return self._find(Parameter)

    @property
    def body(self) -> Block:
        return self._only(Block)


class Switch(Ast):
    __slots__ = ()

    @property
    def selector(self) -> Ast:
        return self.parts[2]

    @property
    def items(self) -> list[Ast]:
        """Each `SwitchCase`, followed by its statements."""
        return self.parts[5:-1]

    @property
    def cases(self) -> list[SwitchCase]:
        return self._all(SwitchCase)


class SwitchStatement(Switch, Statement):
    __slots__ = ()


class SwitchCase(Ast):
    __slots__ = ()

    @property
    def labels(self) -> list[Ast]:
        """Constants and patterns."""
        return [part for part in self.parts[1:-1:2] if part.kind != "CaseDefaultExpression"]

    @property
    def is_default(self) -> bool:
        return self.parts[0].value == "default" or self.parts[-2].kind == "CaseDefaultExpression"

    @property
    def is_arrow(self) -> bool:
        return self.parts[-1].value == "->"


class ConstructorInvocation(Statement, Call, kinds="ConstructorInvocation SuperConstructorInvocation"):
    """`this(…);` or `super(…);`."""

    __slots__ = ()

    @property
    def is_super(self) -> bool:
        return self.kind == "SuperConstructorInvocation"

    @property
    def keyword(self) -> Ast:
        return self.parts[self._index("(") - 1]

    @property
    def outer(self) -> Ast | None:
        return self.parts[0] if self.parts[1].value == "." else None


# Patterns


class Pattern(Ast):
    __slots__ = ()


class TypePattern(Pattern):
    __slots__ = ()

    @property
    def variable(self) -> Parameter | None:
        """None for `_`."""
        return self._find(Parameter)


class RecordPattern(Pattern, Typed):
    __slots__ = ()

    @property
    def patterns(self) -> list[Ast]:
        return self._between("(", ")")


class GuardedPattern(Pattern):
    __slots__ = ()

    @property
    def pattern(self) -> Ast:
        return self.parts[0]

    @property
    def guard(self) -> Ast:
        return self.parts[-1]


# Expressions


class ParenthesizedExpression(Expression):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[1]


def unparenthesized(expression: Ast) -> Ast:
    while isinstance(expression, ParenthesizedExpression):
        expression = expression.expression
    return expression


class ThisExpression(Expression):
    __slots__ = ()

    @property
    def qualifier(self) -> AnyName | None:
        return cast(AnyName, self.parts[0]) if len(self.parts) > 1 else None


class Access(Expression):
    """A member reached through something: an expression, a type's name, or `super`."""

    __slots__ = ()

    @property
    def is_super(self) -> bool:
        return self.kind.startswith("Super")

    @property
    def receiver(self) -> Ast | None:
        """What stands before the `.` or `::`. Where `is_super`, it is the class's name before `.super`."""
        first = self.parts[0]
        return None if first.node.value == "super" or self.parts[1].node.value == "(" else first


class FieldAccess(Access, kinds="FieldAccess SuperFieldAccess"):
    """A field of anything but a plain name. `a.b` is a `QualifiedName`."""

    __slots__ = ()

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[-1])


class MethodInvocation(Access, Call, kinds="MethodInvocation SuperMethodInvocation"):
    __slots__ = ()

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[self._index("(") - 1])


class MethodReference(
    Access, kinds="ExpressionMethodReference TypeMethodReference SuperMethodReference CreationReference"
):
    __slots__ = ()

    @property
    def name(self) -> Name | None:
        """None for `::new`."""
        last = self.parts[-1]
        return last if isinstance(last, Name) else None

    @property
    def type_arguments(self) -> list[Ast]:
        return self._between("<", ">")


class ClassInstanceCreation(Expression, Call):
    __slots__ = ()

    @property
    def outer(self) -> Ast | None:
        return None if self.parts[0].value == "new" else self.parts[0]

    @property
    def type(self) -> Ast:
        return self.parts[self._index("(") - 1]

    @property
    def is_diamond(self) -> bool:
        written = self.type
        return isinstance(written, ParameterizedType) and not written.arguments

    @property
    def body(self) -> AnonymousClassDeclaration | None:
        return self._find(AnonymousClassDeclaration)


class ArrayCreation(Expression):
    __slots__ = ()

    @property
    def type(self) -> ArrayType:
        """Its dimensions hold the sizes."""
        return self._only(ArrayType)

    @property
    def initializer(self) -> ArrayInitializer | None:
        return self._find(ArrayInitializer)


class ArrayInitializer(Expression):
    __slots__ = ()

    @property
    def elements(self) -> list[Ast]:
        return [part for part in self.parts[1:-1] if part.node.value != ","]


class ArrayAccess(Expression):
    __slots__ = ()

    @property
    def array(self) -> Ast:
        return self.parts[0]

    @property
    def index(self) -> Ast:
        return self.parts[2]


class TypeLiteral(Expression, Typed):
    __slots__ = ()


class CastExpression(Expression, Typed):
    __slots__ = ()

    @property
    def operand(self) -> Ast:
        return self.parts[-1]


class UnaryExpression(Expression, kinds="PrefixExpression PostfixExpression"):
    __slots__ = ()

    @property
    def is_prefix(self) -> bool:
        return self.kind == "PrefixExpression"

    @property
    def operator(self) -> str:
        return self.parts[0 if self.is_prefix else 1].value

    @property
    def operand(self) -> Ast:
        return self.parts[1 if self.is_prefix else 0]


class Operation(Expression):
    """Operands with one operator between them. Each `>` of a shift is a token of its own."""

    __slots__ = ()

    @property
    def operands(self) -> list[Ast]:
        return [part for part in self.parts if part.node.value not in k.OPERATORS]

    @property
    def operator_tokens(self) -> list[Ast]:
        """Those of the first operator."""
        parts, stop = self.parts, 2
        while parts[stop].node.value in k.OPERATORS:
            stop += 1
        return parts[1:stop]

    @property
    def operator(self) -> str:
        return "".join([token.node.value for token in self.operator_tokens])


class InfixExpression(Operation):
    """A run of one operator, such as `a + b + c`, is one node."""

    __slots__ = ()


class Assignment(Operation):
    __slots__ = ()

    @property
    def target(self) -> Ast:
        return self.parts[0]

    @property
    def expression(self) -> Ast:
        return self.parts[-1]


class ConditionalExpression(Expression):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[0]

    @property
    def then(self) -> Ast:
        return self.parts[2]

    @property
    def otherwise(self) -> Ast:
        return self.parts[4]


class InstanceofExpression(Expression, kinds="InstanceofExpression PatternInstanceofExpression"):
    __slots__ = ()

    @property
    def operand(self) -> Ast:
        return self.parts[0]

    @property
    def tested(self) -> Ast:
        """A type or a pattern."""
        return self.parts[-1]


class LambdaExpression(Expression):
    __slots__ = ()

    @property
    def parameters(self) -> list[Ast]:
        """A `Declarator` for each without a type, and a `Parameter` for each with one."""
        return self._between("(", ")") if self.parts[0].value == "(" else self.parts[:1]

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class SwitchExpression(Switch, Expression):
    __slots__ = ()
