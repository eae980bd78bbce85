"""Types, annotations, modifiers and parameters (JLS 4, 8.4.1, 9.7)."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from lenient_core.syntax.grammar.reader import MAX_NESTING, Reader
from lenient_core.syntax.kinds import JOINED_GREATER, MODIFIERS, NAME, PRIMITIVES, words

RESTRICTED_TYPE_NAMES = words("permits record sealed var yield")
VARIABLE_NAMES = frozenset({NAME, "_"})
# javac's parser takes `void` for a type in most places, and leaves the complaint to a later phase.
_BASIC_TYPES = PRIMITIVES | {"void"}
_IN_TYPE_ARGUMENTS = PRIMITIVES | words("? extends super . [ ] ,") | {NAME}
_ONLY_FINAL = frozenset({"final"})
_NON_SEALED = ["non", "-", "sealed"]
_AFTER_SEALED = words("@ abstract class enum final interface private protected public static strictfp")


class TypeRules(Reader, ABC):
    @abstractmethod
    def expression(self) -> str: ...

    def type(self, *, allow_var: bool = False) -> None:
        kinds, start = self.kinds, self.at
        if kinds[start] == "@":
            self.annotations()
        first = self.at
        if kinds[first] == NAME:
            self.class_type(start)
            if self.texts[first] in RESTRICTED_TYPE_NAMES and kinds[first + 1] not in (".", "<"):
                array = kinds[self.at] == "["
                if array or not allow_var or self.texts[first] != "var":
                    self.fail("restricted-type", first)
        elif kinds[first] in _BASIC_TYPES:
            self.at += 1
            if first > start:
                self.close("PrimitiveType", start)
            if kinds[first] == "void":
                return
        elif not self.accept_hole():
            self.fail("type")
        if kinds[self.at] in ("[", "@") and self.dims():
            self.close("ArrayType", start)

    def simple_type(self, start: int) -> None:
        kinds, first = self.kinds, self.at
        self.expect(NAME)
        while kinds[self.at] == "." and kinds[self.at + 1] == NAME:
            self.at += 2
            self.close("QualifiedName", first)
        self.close("SimpleType", start)

    def qualified_type_rest(self, start: int) -> None:
        self.annotations()
        self.expect(NAME)
        self.close("QualifiedType", start)

    def class_type(self, start: int, *, diamond: bool = False) -> None:
        kinds = self.kinds
        self.simple_type(start)
        while True:
            if kinds[self.at] == "<":
                empty = diamond and kinds[self.at + 1] == ">"
                if empty:
                    self.at += 2
                else:
                    self.type_arguments(wildcards=True)
                self.close("ParameterizedType", start)
                if empty:
                    return
            if not self.accept("."):
                return
            self.qualified_type_rest(start)

    def dims(self) -> bool:
        first = self.at
        while self.kinds[self.skip_annotations(self.at)] == "[":
            start = self.at
            self.annotations()
            self.at += 1
            self.expect("]")
            self.close("Dimension", start)
        return self.at > first

    def type_arguments(self, *, wildcards: bool = False) -> None:
        self.descend()
        self.at += 1
        self.separated(self.type_argument if wildcards else self.type)
        self.close_angle()
        self.depth -= 1

    def close_angle(self) -> None:
        if not self.accept(JOINED_GREATER):
            self.expect(">")

    def type_argument(self) -> None:
        start = self.at
        if self.kinds[self.skip_annotations(start)] != "?":
            self.type()
            return
        self.annotations()
        self.at += 1
        if self.accept("extends") or self.accept("super"):
            self.type()
        self.close("WildcardType", start)

    def type_parameters(self) -> bool:
        if not self.accept("<"):
            return False
        self.separated(self.type_parameter)
        self.close_angle()
        return True

    def type_parameter(self) -> None:
        start = self.at
        self.annotations()
        self.type_identifier()
        if self.accept("extends"):
            self.separated(self.type, "&")
        self.close("TypeParameter", start)

    def type_identifier(self) -> str:
        name = self.texts[self.at]
        if name in RESTRICTED_TYPE_NAMES:
            self.fail("restricted-type")
        self.expect(NAME)
        return name

    def annotations(self) -> None:
        while self.kinds[self.at] == "@":
            self.annotation()

    def annotation(self) -> None:
        start, kind = self.at, "MarkerAnnotation"
        self.at += 1
        self.qualified_name()
        if self.accept("("):
            named = self.kinds[self.at] == ")" or self.starts_element_value_pair()
            kind = "NormalAnnotation" if named else "SingleMemberAnnotation"
            if self.kinds[self.at] != ")":
                self.separated(self.element_value_pair)
            self.expect(")")
        self.close(kind, start)

    def starts_element_value_pair(self) -> bool:
        return self.kinds[self.at] == NAME and self.kinds[self.at + 1] == "="

    def element_value_pair(self) -> None:
        start = self.at
        if self.starts_element_value_pair():
            self.at += 2
            self.element_value()
            self.close("MemberValuePair", start)
        else:
            self.element_value()

    def element_value(self) -> None:
        start = self.at
        self.descend()
        if self.kinds[start] == "@":
            self.annotation()
        elif self.kinds[start] == "{":
            self.array_initializer(self.element_value)
        elif self.expression() == "Assignment":
            self.fail("constant", start)
        self.depth -= 1

    def array_initializer(self, element: Callable[[], object]) -> None:
        start = self.at
        self.descend()
        self.expect("{")
        if not self.accept(","):
            while self.kinds[self.at] != "}":
                element()
                if not self.accept(","):
                    break
        self.expect("}")
        self.depth -= 1
        self.close("ArrayInitializer", start)

    def modifiers(self, allowed: frozenset[str] | None = None) -> list[str]:
        """Reads modifiers and annotations, and gives the modifiers."""
        kinds = self.kinds
        seen: list[str] = []
        while True:
            start = self.at
            if kinds[start] == "@" and kinds[start + 1] != "interface":
                self.annotation()
                continue
            width = 1 if kinds[start] in MODIFIERS else self.sealed_width(start)
            if not width:
                return seen
            word = self.texts[start]
            if word in seen:
                self.fail("repeated-modifier")
            if allowed is not None and word not in allowed:
                self.fail("modifier-not-allowed")
            seen.append(word)
            self.at += width
            self.close("Modifier", start)

    def variable_modifiers(self) -> None:
        if self.kinds[self.at] != NAME:
            self.modifiers(_ONLY_FINAL)

    def sealed_width(self, at: int) -> int:
        """The number of tokens in the `sealed` or `non-sealed` modifier at `at`, or 0."""
        word = self.texts[at]
        if word == "sealed" and self.kinds[at + 1 : at + 3] != ["@", "interface"]:
            return (
                1 if self.kinds[at + 1] in _AFTER_SEALED or self.texts[at + 1 : at + 4] == _NON_SEALED else 0
            )
        if word == "non" and self.texts[at : at + 3] == _NON_SEALED:
            return 3 if self.kinds[at + 3] in _AFTER_SEALED or self.texts[at + 3] == "sealed" else 0
        return 0

    def formal_parameters(self, owner: str) -> None:
        """`owner` is `method`, `record` or `lambda`, which differ in small ways."""
        kinds = self.kinds
        self.expect("(")
        first = self.at
        styles = set()
        while kinds[self.at] != ")" or self.at > first:
            start = self.at
            if not self.accept_hole():
                if owner == "record":
                    self.annotations()
                else:
                    self.variable_modifiers()
                inferred = self.texts[self.at] == "var"
                styles.add(inferred)
                named = inferred and kinds[self.at + 2 : self.at + 3] not in (["["], [NAME])
                self.type(allow_var=owner == "lambda" and named)
                self.formal_parameter_rest(owner, receiver=start == first and owner == "method")
                self.close("SingleVariableDeclaration", start)
            if not self.accept(","):
                break
        if len(styles) > 1:
            self.fail("mixed-lambda-parameters", first)
        self.expect(")")

    def formal_parameter_rest(self, owner: str, *, receiver: bool) -> None:
        kinds = self.kinds
        if kinds[self.skip_annotations(self.at)] == "...":
            self.annotations()
            self.at += 1
            self.parameter_name(owner)
            if kinds[self.at] != ")":
                self.fail(")")
            return
        if receiver and kinds[self.at] == "this":
            self.at += 1
            return
        self.parameter_name(owner)
        if kinds[self.at] == ".":
            # javac's parser lets any later parameter have a qualified name; only a receiver may.
            if not receiver:
                self.fail(")")
            while self.accept(".") and not self.accept("this"):
                self.expect(NAME)
            if kinds[self.at - 1] != "this":
                self.fail(")")
        elif owner != "record" and kinds[self.at - 1] != "_":
            self.dims()

    def parameter_name(self, owner: str) -> None:
        if owner != "lambda" or not self.accept("_"):
            self.expect(NAME)

    def skip_annotations(self, at: int) -> int:
        kinds = self.kinds
        while kinds[at] == "@" and kinds[at + 1] == NAME:
            at = self.skip_name(at + 1)
            if kinds[at] == "(":
                at = self.skip_parentheses(at)
        return at

    def skip_name(self, at: int) -> int:
        kinds = self.kinds
        while kinds[at + 1] == "." and kinds[at + 2] == NAME:
            at += 2
        return at + 1

    def skip_type(self, at: int) -> int:
        """The index after what looks like a type at `at`, or 0."""
        kinds = self.kinds
        at = self.skip_annotations(at)
        if kinds[at] in _BASIC_TYPES:
            at += 1
        else:
            while True:
                if kinds[at] != NAME:
                    return 0
                at += 1
                if kinds[at] == "<" and not (at := self.skip_type_arguments(at)):
                    return 0
                if kinds[at] != ".":
                    break
                at = self.skip_annotations(at + 1)
        return self.skip_dims(at)

    def skip_dims(self, at: int) -> int:
        kinds = self.kinds
        while kinds[bracket := self.skip_annotations(at)] == "[" and kinds[bracket + 1] == "]":
            at = bracket + 2
        return at

    def skip_type_arguments(self, at: int) -> int:
        kinds, depth = self.kinds, 0
        while depth < MAX_NESTING:
            at = self.skip_annotations(at)
            if kinds[at] == "<":
                depth += 1
            elif kinds[at] in (">", JOINED_GREATER):
                depth -= 1
                if not depth:
                    return at + 1
            elif kinds[at] not in _IN_TYPE_ARGUMENTS:
                break
            at += 1
        return 0
