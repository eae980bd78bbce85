"""A module's declaration, and which of the JDK's packages its code may import (JLS 7.7)."""

import re
from pathlib import Path

from lenient_core.classpath.builds.roots import root_by_package
from lenient_core.classpath.folders import BUILD_FILES, folders_above, remembered
from lenient_core.classpath.index import Index
from lenient_core.classpath.project import Project
from lenient_core.classpath.releases import OLDEST
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.type_names import read_class_name, read_package
from lenient_core.semantics.typer.core import Typer, statement_rule
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import lex

_REQUIRED = re.compile(r"\brequires (?:transitive |static )*(\w+(?: \. \w+)*)")
# A build that says one of these may compile the code outside its module, or let it read more.
_OVERRULED = re.compile(r"add-reads|patch-module|module-info|[mM]odulePath")
# Any other library's module may bring some of the JDK's along.
_BRINGING_NOTHING = frozenset(f"javafx.{one}" for one in ("base", "controls", "fxml", "graphics", "media"))


@statement_rule(ast.ModuleDeclaration)
def _module(typer: Typer, node: ast.ModuleDeclaration, scope: Scope) -> Scope:
    typer.annotations(node, scope)
    table = typer.table
    for directive in node.directives:
        keyword, (first, *rest) = directive.first_part.value, directive.names
        if keyword in ("exports", "opens"):
            read_package(first.names, scope, typer.facts)
            is_empty = table.project and not table.project.has_package(first.dotted)
            if keyword == "exports" and is_empty and table.is_whole(first.dotted):
                typer.breaks(Rule.EXPORTS_NOTHING, first, f"`{first.dotted}`")
        elif keyword in ("uses", "provides"):
            service = read_class_name(first.names, scope, typer.facts)
            for name in rest:
                provider = read_class_name(name.names, scope, typer.facts)
                if not find_methods(provider, "provider"):
                    typer.check(name, provider, service)
    return scope


def check_readable(typer: Typer, name: ast.AnyName, package: str, scope: Scope) -> None:
    """For an import from a package."""
    project, index, path = typer.table.project, typer.table.index, scope.file.path
    if not (typer.table.exact and project and path and (module := index.module_of(package))):
        return
    readable = _readable_packages(project, index, path.parent, scope.file.package)
    if readable and package not in readable and not project.has_package(package):
        typer.breaks(Rule.NOT_REQUIRED, name, module)


@remembered
def _readable_packages(project: Project, index: Index, folder: Path, package: str) -> frozenset[str]:
    """Those of the JDK, for the code in a folder. None where that is in no module, or too little is known."""
    files, root = project.files, root_by_package(folder, package) if package else None
    path = root and files.sources(root).get("module-info")
    if not path or project.is_test or project.setup.is_android or project.release == OLDEST:
        return frozenset()
    builds = (
        above / name
        for above in folders_above(files, path.parent)
        for name in files.listing(above).files
        if name in BUILD_FILES or name == ".classpath"
    )
    words = lex(files.text(path) or "").texts
    if "module" not in words or any(_OVERRULED.search(files.text(one) or "") for one in builds):
        return frozenset()
    required = {one.replace(" ", "") for one in _REQUIRED.findall(" ".join(words))} - _BRINGING_NOTHING
    exported = [index.module_packages(one) for one in ("java.base", *required)]
    return frozenset(one for some in exported for one in some) if all(exported) else frozenset()
