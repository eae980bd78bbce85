"""What javac is certain to reject, as typed values. `checks` words them and `repair` counts them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.members import Member, Method
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Type, VariableSymbol
from lenient_core.syntax import ast

Role = Literal["variable", "method", "type", "package"]


@dataclass(frozen=True, eq=False)
class Problem:
    """`node` is the smallest piece of the tree that is at fault."""

    node: ast.Ast


# What a rule's sentence speaks of. A text stands there as it is, and several types are shown as a list.
Topic = Type | Member | ast.Ast | str | tuple[Type, ...]


@dataclass(frozen=True, eq=False)
class BrokenRule(Problem):
    """Any of the many rules about which there is no more to know than which it is, and what it speaks of."""

    rule: Rule
    topics: tuple[Topic, ...] = ()


# Names


@dataclass(frozen=True, eq=False)
class UnknownName(Problem):
    """A simple name that nothing declares. One before a `.` has the role that its spelling suggests."""

    role: Role
    scope: Scope


@dataclass(frozen=True, eq=False)
class UnknownMember(Problem):
    """A name after a `.` or `::`. The `receiver` may be primitive or an array."""

    role: Role
    receiver: Type
    scope: Scope


@dataclass(frozen=True, eq=False)
class UnknownInPackage(Problem):
    """A dotted name, in an import or in the code, that leads to no class."""

    package: str
    # Empty in an import of a whole package.
    simple_name: str


@dataclass(frozen=True, eq=False)
class AmbiguousClass(Problem):
    candidates: tuple[ClassSymbol, ...]


@dataclass(frozen=True, eq=False)
class Inaccessible(Problem):
    member: Member


@dataclass(frozen=True, eq=False)
class StaticContext(Problem):
    """An instance's member, inner class or `this` (no `member`), where there is no instance."""

    member: Member | None
    scope: Scope


@dataclass(frozen=True, eq=False)
class DeclaredTwice(Problem):
    """A variable, method, class or case label. `first` is the earlier one."""

    first: ast.Ast


# Types


@dataclass(frozen=True, eq=False)
class IncompatibleTypes(Problem):
    found: Type
    expected: Type


@dataclass(frozen=True, eq=False)
class Uninferable(Problem):
    """For a generic call to take this value, of type `found`, a `given` would have to be a `needed`."""

    found: Type
    given: Type
    needed: Type


@dataclass(frozen=True, eq=False)
class ImpossibleCast(Problem):
    """Also an `instanceof` or a pattern that could never match."""

    found: Type
    target: Type


@dataclass(frozen=True, eq=False)
class BadOperands(Problem):
    """`at` is the index of the last operand that was reached, in a run of one operator."""

    operator: str
    types: tuple[Type, ...]
    at: int = 1


@dataclass(frozen=True, eq=False)
class WrongKindOfValue(Problem):
    """An expression that is indexed, iterated, switched on or used as a value, and cannot be."""

    found: Type
    needed: Literal["array", "iterable", "selector", "value", "reference"]


@dataclass(frozen=True, eq=False)
class WrongTarget(Problem):
    """A lambda, a method reference or a `{…}` that does not suit the type that is wanted."""

    expected: Type


@dataclass(frozen=True, eq=False)
class UninferableVariable(Problem):
    """`var` with no value, or with one that has no type of its own."""


@dataclass(frozen=True, eq=False)
class NotAVariable(Problem):
    """What is assigned or incremented is only a value."""


@dataclass(frozen=True, eq=False)
class WrongArguments(Problem):
    """No overload takes these arguments. `node` is the call. A function's type is unknown."""

    candidates: tuple[Method, ...]
    arguments: tuple[Type, ...]
    scope: Scope


@dataclass(frozen=True, eq=False)
class AmbiguousCall(Problem):
    """Several overloads take the arguments, and none is more specific than the others. `node` is the call."""

    candidates: tuple[Method, ...]


@dataclass(frozen=True, eq=False)
class WrongTypeArguments(Problem):
    """Too many, too few, or a primitive one."""

    symbol: ClassSymbol


# Results, flow and exceptions


@dataclass(frozen=True, eq=False)
class UnexpectedResult(Problem):
    """`return` with a value, where there is no result."""

    found: Type


@dataclass(frozen=True, eq=False)
class MissingResult(Problem):
    """A bare `return;`, or a block whose end can be reached, where a result is needed."""

    expected: Type


@dataclass(frozen=True, eq=False)
class Unreachable(Problem):
    """`cause` is the statement that never lets control through."""

    cause: ast.Ast


@dataclass(frozen=True, eq=False)
class MisplacedJump(Problem):
    """`break` or `continue` with no statement to leave."""


class PatternShape(NamedTuple):
    """The values that a pattern matches: those of a type, and for a record's pattern with these `parts`."""

    type: Type
    parts: "tuple[PatternShape, ...] | None" = None


@dataclass(frozen=True, eq=False)
class NotExhaustive(Problem):
    """A switch that lacks a `default`, or the `missing` constants of its enum, or cases for some `shapes`."""

    missing: tuple[VariableSymbol, ...]
    shapes: tuple[PatternShape, ...] = ()


@dataclass(frozen=True, eq=False)
class NotConstant(Problem):
    """The label of a `case`."""


@dataclass(frozen=True, eq=False)
class NotInitialized(Problem):
    """A use of the variable; or for a final field, the constructor or declarator that leaves it unset."""

    variable: VariableSymbol


@dataclass(frozen=True, eq=False)
class ForwardReference(Problem):
    """A field's value or an initializer reads a field whose declaration has not ended yet."""

    variable: VariableSymbol


@dataclass(frozen=True, eq=False)
class UsedBeforeSuper(Problem):
    """`this` or one of its members, before the end of the constructor's `call` of another."""

    call: ast.ConstructorInvocation


@dataclass(frozen=True, eq=False)
class MisplacedConstructorCall(Problem):
    """`this(…)` or `super(…)` that is not directly in a constructor's body, or is the second there."""


@dataclass(frozen=True, eq=False)
class FinalAssigned(Problem):
    variable: VariableSymbol


@dataclass(frozen=True, eq=False)
class NotEffectivelyFinal(Problem):
    """A lambda or an inner class uses a local variable that changes."""

    variable: VariableSymbol


@dataclass(frozen=True, eq=False)
class UnreportedException(Problem):
    exception: Type


@dataclass(frozen=True, eq=False)
class NeverThrown(Problem):
    exception: Type


@dataclass(frozen=True, eq=False)
class AlreadyCaught(Problem):
    exception: Type
    first: ast.CatchClause


# Classes


@dataclass(frozen=True, eq=False)
class NotImplementedMethods(Problem):
    """`node` is the class's name, or the body of an anonymous class."""

    symbol: ClassSymbol
    methods: tuple[Method, ...]


@dataclass(frozen=True, eq=False)
class ConstantLacksBody(Problem):
    """`node` is the name of an enum's constant that does not implement the enum's abstract `methods`."""

    symbol: ClassSymbol
    methods: tuple[Method, ...]


@dataclass(frozen=True, eq=False)
class OverridesNothing(Problem):
    """`node` is the `@Override`."""

    method: MethodSymbol


@dataclass(frozen=True, eq=False)
class BadOverride(Problem):
    method: MethodSymbol
    overridden: Method
    clash: Literal["access", "result", "throws", "static", "final"]


@dataclass(frozen=True, eq=False)
class BadSupertype(Problem):
    """An interface after a class's `extends`, a class where an interface belongs, or a final class."""

    supertype: ClassSymbol
    fault: Literal["interface", "class", "final"]


@dataclass(frozen=True, eq=False)
class NoSuperConstructor(Problem):
    """The implicit `super()` of a constructor or class has nothing to call. `node` is its name."""

    candidates: tuple[Method, ...]


@dataclass(frozen=True, eq=False)
class BuilderLacksConstructor(Problem):
    """No constructor takes all the fields that Lombok's builder passes. `node` is the `@Builder`."""

    symbol: ClassSymbol
    arguments: tuple[Type, ...]


@dataclass(frozen=True, eq=False)
class NotInstantiable(Problem):
    """`new` on an abstract class, an interface or an enum."""

    symbol: ClassSymbol


@dataclass(frozen=True, eq=False)
class WrongBody(Problem):
    """A method lacks the body that it needs, or has one though it is abstract."""

    method: MethodSymbol


@dataclass(frozen=True, eq=False)
class IllegalModifier(Problem):
    """`node` is the modifier. It clashes with the modifier `other`, or else with the kind of declaration."""

    other: str = ""


# Releases


class Feature(Enum):
    """Syntax that Java 8 lacks, with the first release in which it was no preview."""

    ANONYMOUS_DIAMOND = 9, "`<>` on an anonymous class"
    NAMED_RESOURCE = 9, "a variable that is declared elsewhere, as a resource of `try`,"
    PRIVATE_INTERFACE_METHOD = 9, "a private method in an interface"
    VAR = 10, "`var`"
    VAR_PARAMETER = 11, "`var` on a lambda's parameter"
    SWITCH_EXPRESSION = 14, "a `switch` that gives a value"
    ARROW_CASE = 14, "`->` in a `switch`"
    SEVERAL_LABELS = 14, "a `case` with several values"
    TEXT_BLOCK = 15, "a text block"
    SPACE_ESCAPE = 15, "the escape `\\s`"
    RECORD = 16, "a record"
    TYPE_PATTERN = 16, "a variable after `instanceof`"
    GENERIC_TEST = 16, "`instanceof` with type arguments"
    LOCAL_TYPE = 16, "an enum or interface inside a method"
    INNER_STATIC = 16, "a static member of an inner class"
    SEALED = 17, "a sealed class or interface"
    PATTERN_CASE = 21, "a pattern or `null` after `case`"
    QUALIFIED_CASE = 21, "an enum's name after `case`"
    RECORD_PATTERN = 21, "a record pattern"
    UNNAMED_VARIABLE = 22, "`_` in place of a name"
    COMPACT_FILE = 25, "a method outside any class"
    MODULE_IMPORT = 25, "`import module`"
    PROLOGUE = 25, "code before `super(…)` or `this(…)`"

    def __init__(self, release: int, words: str) -> None:
        self.release, self.words = release, words


@dataclass(frozen=True, eq=False)
class NewerSyntax(Problem):
    """`construct` is the whole declaration, statement or expression that needs the feature."""

    feature: Feature
    construct: ast.Ast
