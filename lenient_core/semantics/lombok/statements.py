"""What Lombok changes inside bodies and initializers."""

from __future__ import annotations

from collections.abc import Callable

from lenient_core.semantics.lombok.marks import lombok_name, marks_on
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.scopes import ClassScope, CompilationUnit, LocalClassScope, Scope
from lenient_core.semantics.subtyping import is_complete
from lenient_core.semantics.types import UNKNOWN, Type
from lenient_core.syntax import ast

ReadType = Callable[[ast.Ast], Type]


def inferring_word(written: ast.Ast, unit: CompilationUnit) -> str:
    """`val` or `var`, where a written type is Lombok's. Else it is empty."""
    is_word = isinstance(written, ast.SimpleType) and written.name.names[-1].value in ("val", "var")
    return lombok_name(written.name, unit) if is_word and isinstance(written, ast.SimpleType) else ""


def kept_arguments(annotation: ast.Annotation, unit: CompilationUnit) -> list[ast.Ast]:
    """Without those like `onMethod = @__(@Id)`, which Lombok takes away before javac can object to them."""
    pairs = [one for one in annotation.arguments if isinstance(one, ast.MemberValuePair)]
    taken = [one for one in pairs if one.name.value.rstrip("_") in ("onConstructor", "onMethod", "onParam")]
    is_lomboks = taken and lombok_name(annotation.name, unit)
    return [one for one in annotation.arguments if not (is_lomboks and one in taken)]


def sneaky_throws(method: ast.MethodDeclaration, unit: CompilationUnit, read: ReadType) -> list[Type]:
    """What may leave a method that does not declare it."""
    options = marks_on(method, unit).get("SneakyThrows")
    if options is None:
        return []
    return [read(one) for one in options.classes("value")] or [unit.table.type("java.lang.Throwable")]


def cleanup_throws(variables: ast.Variables, type_: Type, unit: CompilationUnit) -> tuple[Type, ...]:
    """What the call that `@Cleanup` adds at the end of the block may throw."""
    options = marks_on(variables, unit).get("Cleanup")
    if options is None:
        return ()
    methods = [one for one in find_methods(type_, options.text("value", "close")) if not one.parameters]
    return methods[0].throws if methods and is_complete(type_) else (UNKNOWN,)


def moves_initializer(field: ast.Ast | None, unit: CompilationUnit) -> bool:
    """Whether a field's value is worked out later, in a generated method: by a builder or a lazy getter."""
    marks = marks_on(field, unit)
    return "Builder.Default" in marks or ("Getter" in marks and marks["Getter"].flag("lazy"))


def may_redirect(call: ast.MethodInvocation, scope: Scope, read: ReadType) -> bool:
    """Whether `@ExtensionMethod` or `@Helper` may send a call to a method of some other class."""
    name = call.name.value
    for outer in scope.around():
        if isinstance(outer, ClassScope | LocalClassScope) and (declaration := outer.symbol.declaration):
            if isinstance(outer, LocalClassScope):
                is_its_own = not call.receiver and outer.symbol.methods(name)
                if is_its_own and "Helper" in marks_on(declaration.node, scope.file):
                    return True
            elif call.receiver and (options := marks_on(declaration.node, scope.file).get("ExtensionMethod")):
                providers = map(read, options.classes("value"))
                if any(not is_complete(one) or find_methods(one, name) for one in providers):
                    return True
    return False
