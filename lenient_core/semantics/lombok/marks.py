"""Which annotations are Lombok's. Like Lombok itself, this reads the text and the imports, not the types."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from lenient_core.classpath.signatures import Visibility
from lenient_core.semantics.scopes import CompilationUnit
from lenient_core.syntax import ast

_BY_PACKAGE = {
    "lombok": """AllArgsConstructor Builder Cleanup CustomLog Data Delegate EqualsAndHashCode Generated Getter
        Locked NoArgsConstructor NonNull RequiredArgsConstructor Setter Singular SneakyThrows Synchronized
        ToString Value With val var""",
    "lombok.experimental": """Accessors Delegate ExtensionMethod FieldDefaults FieldNameConstants Helper
        NonFinal PackagePrivate StandardException SuperBuilder Tolerate UtilityClass WithBy Wither var""",
    "lombok.extern.apachecommons": "CommonsLog",
    "lombok.extern.flogger": "Flogger",
    "lombok.extern.jackson": "Jacksonized",
    "lombok.extern.java": "Log",
    "lombok.extern.jbosslog": "JBossLog",
    "lombok.extern.log4j": "Log4j Log4j2",
    "lombok.extern.slf4j": "Slf4j XSlf4j",
}
_KNOWN = frozenset(f"{package}.{name}" for package, names in _BY_PACKAGE.items() for name in names.split())
_SIMPLE_NAMES = frozenset(name.rpartition(".")[2] for name in _KNOWN)
_NESTED = frozenset(
    """Builder.Default Builder.ObtainVia EqualsAndHashCode.Exclude EqualsAndHashCode.Include Locked.Read
    Locked.Write FieldNameConstants.Exclude FieldNameConstants.Include ToString.Exclude ToString.Include
    """.split()
)
# The name of any other annotation from Lombok's packages, which a later version may bring.
UNMODELLED = "?"
_LEVELS: dict[str, Visibility | None] = {
    "PUBLIC": "public",
    "PROTECTED": "protected",
    "PACKAGE": "package",
    "MODULE": "package",
    "PRIVATE": "private",
    "NONE": None,
}


class MarkOptions:
    """The attributes of one annotation, which Lombok takes only as literals."""

    def __init__(self, annotation: ast.Annotation | None = None) -> None:
        self.annotation = annotation
        self._values: dict[str, ast.Ast] = {}
        for one in annotation.arguments if annotation else ():
            if isinstance(one, ast.MemberValuePair):
                self._values[one.name.value] = one.expression
            else:
                self._values["value"] = one

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def _elements(self, name: str) -> list[ast.Ast]:
        value = self._values.get(name)
        return value.elements if isinstance(value, ast.ArrayInitializer) else [value] if value else []

    def flag(self, name: str, *, default: bool = False) -> bool:
        return self._values[name].value == "true" if name in self._values else default

    def texts(self, name: str) -> list[str]:
        return [one.value[1:-1] for one in self._elements(name) if one.kind == "StringLiteral"]

    def text(self, name: str, default: str = "") -> str:
        return next(iter(self.texts(name)), default)

    def classes(self, name: str) -> list[ast.Ast]:
        """The written types of class literals."""
        return [one.type for one in self._elements(name) if isinstance(one, ast.TypeLiteral)]

    def level(self, name: str, default: Visibility | None = "public") -> Visibility | None:
        """None for `AccessLevel.NONE`."""
        value = self._values.get(name)
        return _LEVELS.get(value.tokens()[-1].value, default) if value else default


Marks = Mapping[str, MarkOptions]


def marks_on(node: ast.Ast | None, unit: CompilationUnit) -> Marks:
    """Lombok's annotations on a declaration, by their names without a package."""
    annotations = node.annotations if isinstance(node, ast.Annotated) else ()
    return {name: MarkOptions(one) for one in annotations if (name := _annotation_name(one.name, unit))}


def _annotation_name(name: ast.AnyName, unit: CompilationUnit) -> str:
    if found := lombok_name(name, unit):
        return found
    # An annotation whose import is lost is one mistake, and not also one for each member that it would make.
    first = name.names[0].value
    if first in _SIMPLE_NAMES and _is_undeclared(first, unit):
        return name.dotted if name.dotted == first or name.dotted in _NESTED else ""
    return ""


def _is_undeclared(simple: str, unit: CompilationUnit) -> bool:
    if unit.imports.find_class(simple).located or _is_declared_in(unit.root, simple):
        return False
    return not unit.table.exact or not unit.imports.may_hide_class(simple)


def lombok_name(name: ast.AnyName, unit: CompilationUnit) -> str:
    """Such as `Builder.Default`, or "" where the name does not lead into Lombok."""
    first = name.names[0].value
    for qualified in qualified_names(name, unit):
        if qualified.startswith("lombok."):
            short = ".".join(one for one in qualified.split(".") if one[0].isupper() or one in ("val", "var"))
            if qualified in _KNOWN or short in _NESTED:
                return "" if _is_declared_in(unit.root, first) else short
            if first == "lombok" or unit.imports.by_name(first):
                return UNMODELLED
    return ""


def qualified_names(name: ast.AnyName, unit: CompilationUnit) -> Collection[str]:
    """All that the imports could make of a name."""
    first, *rest = name.dotted.split(".")
    if imported := unit.imports.by_name(first):
        return [".".join([*imported, *rest])]
    return [name.dotted, *(f"{container}.{name.dotted}" for container in unit.imports.containers)]


def _is_declared_in(root: ast.Root, simple: str) -> bool:
    return any(isinstance(one, ast.ClassDeclaration) and one.name.value == simple for one in root.members)
