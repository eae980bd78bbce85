"""Where a library's class or member is declared: in its real source, or else in an outline of its class."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.outlines import outline_of
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.classpath.source_archives import open_sources, sources_of_jar, sources_of_jdks
from lenient_core.ide.library.cache import Library, folder_for
from lenient_core.ide.library.class_outlines import class_outline, is_name
from lenient_core.semantics.library import LibraryClass, signature_of
from lenient_core.semantics.table import ClassTable
from lenient_core.semantics.types import ClassSymbol, Declaration, MethodSymbol, Symbol, VariableSymbol
from lenient_core.syntax import ast

_IMPLICIT = {"enum": ("values", "valueOf"), "record": (CONSTRUCTOR, "equals", "hashCode", "toString")}


class LibraryDeclaration(NamedTuple):
    """`path` is in the cache. The file is there only once the `library` is told to keep it."""

    library: Library
    path: Path
    text: str
    declaration: Declaration


def in_library(symbol: Symbol, table: ClassTable, *, or_outline: bool) -> LibraryDeclaration | None:
    """A source that lacks the member, as an older JDK's may, is passed over."""
    if not isinstance(symbol, ClassSymbol | MethodSymbol | VariableSymbol):
        return None
    owner = symbol if isinstance(symbol, ClassSymbol) else symbol.owner
    top = owner.outermost if owner else None
    if not owner or not isinstance(top, LibraryClass) or not all(map(is_name, top.name.split("."))):
        return None
    file = f"{top.name.replace('.', '/')}.java"
    for library, text in _texts(top, file, table, or_outline=or_outline):
        root = _outline(text)
        node = _class_in(root, owner.short_name.split(".")) if root else None
        found = node if node is None or isinstance(symbol, ClassSymbol) else _member_in(node, symbol)
        if found:
            path = library.folder / file
            return LibraryDeclaration(library, path, text, Declaration(path, found, found.name))
    return None


def _texts(
    top: LibraryClass, file: str, table: ClassTable, *, or_outline: bool
) -> Iterator[tuple[Library, str]]:
    jar = next((one for one in table.jars if one.get(top.name)), None)
    is_jdk = jar is None and top.library.startswith("jdk/")
    jars = () if is_jdk else tuple(one.path for one in table.jars)
    release = table.project.release if table.project else None
    for path in sources_of_jar(jar.path) if jar else sources_of_jdks(release) if is_jdk else ():
        archive = open_sources(path)
        if archive and (text := archive.text(file)):
            module = archive.modules[file]
            folder = folder_for(module or path.stem, f"{path} {module}")
            yield Library(folder, path, module, jars), text
    if or_outline and not top.is_open:
        label = jar.path.stem if jar else top.library.removeprefix("jdk/")
        folder = folder_for(f"{label} outline", str(jar.path) if jar else f"{top.library} {release}")
        yield Library(folder, None, "", jars), class_outline(top)


def _class_in(root: ast.Root, names: list[str]) -> ast.ClassDeclaration | None:
    found = None
    for name in names:
        classes = [one for one in (found or root).members if isinstance(one, ast.ClassDeclaration)]
        if not (found := next((one for one in classes if one.name.value == name), None)):
            break
    return found


def _member_in(owner: ast.ClassDeclaration, symbol: MethodSymbol | VariableSymbol) -> ast.Named | None:
    """What the compiler adds is found at what it is made from: a record's component, or the class."""
    components = [one for one in owner.components if isinstance(one, ast.Parameter)]
    if isinstance(symbol, VariableSymbol):
        variables: list[ast.Named] = [*components]
        for member in owner.members:
            variables += member.declarators if isinstance(member, ast.FieldDeclaration) else []
            variables += [member] if isinstance(member, ast.EnumConstantDeclaration) else []
        return next((one for one in variables if one.name.value == symbol.name), None)
    methods = [one for one in owner.members if isinstance(one, ast.MethodDeclaration)]
    name = owner.name.value if symbol.is_constructor else symbol.name
    namesakes = [one for one in methods if one.name.value == name]
    wanted = [signature and signature.label for signature in map(signature_of, symbol.parameters)]
    for method in namesakes:
        if list(map(_label, components if method.is_compact else method.parameters)) == wanted:
            return method
    if symbol.name in _IMPLICIT.get(owner.keyword, ()) or (symbol.is_constructor and not namesakes):
        return owner
    return next((one for one in components if one.name.value == name and not wanted), None)


def _label(parameter: ast.Ast) -> str:
    """Its type's simple name, without arguments, such as `List` or `int[]`."""
    if not isinstance(parameter, ast.Parameter):
        return ""
    name, dimensions = _erased(parameter.type)
    return name + "[]" * (dimensions + len(parameter.dimensions) + parameter.is_varargs)


def _erased(written: ast.Ast) -> tuple[str, int]:
    if isinstance(written, ast.ArrayTypeNode):
        return _erased(written.type)[0], len(written.dimensions)
    if isinstance(written, ast.ParameterizedType):
        return _erased(written.type)
    return written.tokens()[-1].value, 0


@lru_cache(maxsize=20)
def _outline(text: str) -> ast.Root | None:
    found = outline_of(text)
    return found and found.root
