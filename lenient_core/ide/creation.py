"""Creates a missing method or class in the other file where it belongs. Its stubs throw when they run."""

from pathlib import Path
from typing import NamedTuple

from lenient_core.checks.names.call_headers import header_for
from lenient_core.classpath.project import Project
from lenient_core.codegen import blocks
from lenient_core.codegen.imports import import_edits
from lenient_core.codegen.placement import newline_of
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import method_stub
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.slots import slot_of
from lenient_core.semantics.binder import SourceClass, SourceFile
from lenient_core.semantics.model import Model
from lenient_core.semantics.subtyping import classes_of
from lenient_core.semantics.types import ClassType
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.text.edits import Edit, apply_edits

# The errors that a new method or class may answer.
CREATABLE = (Code.UNKNOWN_METHOD, Code.UNKNOWN_CLASS, Code.UNKNOWN_VARIABLE, Code.BAD_IMPORT)


class Creation(NamedTuple):
    """`edits` are to `text`, which is None where the file is to be made."""

    title: str
    path: Path
    text: str | None
    edits: list[Edit]


def creation_for(name: ast.Name, model: Model, text: str) -> Creation | None:
    """For a name in `text` that is known to be missing."""
    project, reference = model.table.project, model.reference(name)
    if project is None or model.root.is_snippet:
        return None
    if isinstance(name.parent, ast.MethodInvocation) and name.parent.name is name:
        receiver = classes_of(reference.receiver)[0] if reference and reference.receiver else None
        owner = receiver.symbol if isinstance(receiver, ClassType) else None
        return _method(name.parent, owner, model, project) if isinstance(owner, SourceClass) else None
    return _class(name, model, project, text)


def _method(
    call: ast.MethodInvocation, owner: SourceClass, model: Model, project: Project
) -> Creation | None:
    path, body, speller = owner.file.path, owner.node, Speller()
    text = project.files.text(path) if path and path != model.file.path else None
    if (
        path is None
        or text is None
        or owner.kind == "annotation"
        or not owner.declaration
        or body.is_repaired
    ):
        return None
    is_static = slot_of(model, call.name).is_static
    if owner.is_interface:
        modifiers = ["static" if is_static else "default"]
    else:
        is_public = owner.access == "public" or owner.package != model.file.package
        modifiers = ["public"] * is_public + ["static"] * is_static
    header = header_for(call, call.name.value, model.facts_around(call))._replace(modifiers=modifiers)
    edits = [blocks.append(text, body, method_stub(header, owner.scope, speller))]
    if owner.kind == "enum" and not body.symbol(";"):
        constants_end = body.last_part.offset
        edits.insert(0, Edit(constants_end, constants_end, ";"))
    edits += import_edits(text, owner.file.root, speller.imports)
    return Creation(f"Create the method `{header.name}` in `{path.name}`", path, text, edits)


def _class(name: ast.Name, model: Model, project: Project, text: str) -> Creation | None:
    simple, whole = name.value, ast.expression_of(name)
    before = ast.receiver_of(whole)
    package = before.dotted if isinstance(before, ast.Name | ast.QualifiedName) else model.file.package
    folder = _folder_of(package, model, project, is_written=before is not None)
    if folder is None or not simple[0].isupper() or (folder / f"{simple}.java").exists():
        return None
    uses = [one for one in model.root.descendants(ast.Name) if one.value == simple]
    written = [ast.expression_of(one).parent for one in uses]
    if before is None and not any(
        isinstance(one, ast.TypeNode | ast.Annotation | ast.MethodInvocation) for one in written
    ):
        return None
    types = [
        one.parent if isinstance(one.parent, ast.ParameterizedType) and one.parent.type is one else one
        for one in written
        if one
    ]
    keyword, source = _kind(types), f"package {package};\n\n" if package else ""
    source += (
        f"public {keyword} {simple}{_type_parameters(types)}{_superclass(simple, keyword, types)} {{\n}}\n"
    )
    if keyword == "class":
        source = _with_constructors(source, simple, types, model, blocks.indent_step(text, name))
    path = folder / f"{simple}.java"
    edit = Edit(0, 0, source.replace("\n", newline_of(text)))
    return Creation(
        f"Create the {keyword.replace('@interface', 'annotation')} `{simple}` in a new file",
        path,
        None,
        [edit],
    )


def _folder_of(package: str, model: Model, project: Project, *, is_written: bool) -> Path | None:
    """A test's missing class belongs among the code under test. A package that is written must be there."""
    tested = [
        one for one in project.setup.sees if one.module == project.source_set.module and not one.is_test
    ]
    folders = [one for one in project.folders_of(package) if project.files.sources(one)]
    if project.is_test and tested and (folders or not is_written):
        roots = sorted(tested[0].roots, key=lambda root: not root.joinpath(*package.split(".")).is_dir())
        return roots[0].joinpath(*package.split("."))
    if package == model.file.package:
        return model.file.path.parent if model.file.path else None
    return folders[0] if folders else None


def _kind(types: list[ast.Ast]) -> str:
    for written in types:
        user = written.parent
        if isinstance(written, ast.Annotation):
            return "@interface"
        is_supertype = isinstance(user, ast.ClassDeclaration) and written in (*user.extends, *user.implements)
        if isinstance(user, ast.ClassDeclaration) and is_supertype:
            return "interface" if written in user.implements or user.keyword == "interface" else "class"
    return "class"


def _type_parameters(types: list[ast.Ast]) -> str:
    count = max([len(one.arguments) for one in types if isinstance(one, ast.ParameterizedType)], default=0)
    names = ["T"] if count == 1 else [f"T{at}" for at in range(1, count + 1)]
    return f"<{', '.join(names)}>" if names else ""


def _superclass(simple: str, keyword: str, types: list[ast.Ast]) -> str:
    is_thrown = any(
        one.parent and isinstance(one.parent.parent, ast.ThrowStatement | ast.CatchClause) for one in types
    )
    return (
        " extends RuntimeException"
        if keyword == "class" and (is_thrown or simple.endswith("Exception"))
        else ""
    )


def _with_constructors(source: str, simple: str, types: list[ast.Ast], model: Model, step: str) -> str:
    """One for each list of argument types that `new` is given, unless the default one will do."""
    calls = [
        one.parent
        for one in types
        if isinstance(one.parent, ast.ClassInstanceCreation) and one.parent.type is one
    ]
    headers = [header_for(call, simple, model.facts_around(call)) for call in calls]
    by_types = {tuple([type_.label for type_, _ in one.parameters]): one for one in reversed(headers)}
    tokens = lex(source)
    if not any(by_types) or not isinstance(parsed := parse(tokens), Parse):
        return source
    file, speller = SourceFile(ast.view(build_tree(parsed, tokens)), None, model.table), Speller()
    stubs = [
        method_stub(one._replace(modifiers=["public"]), file.classes[simple].scope, speller)
        for one in reversed(by_types.values())
    ]
    members = "\n".join(f"\t{line}".rstrip() for line in "\n\n".join(stubs).split("\n")).replace("\t", step)
    end = source.rindex("}")
    return apply_edits(
        source, [*import_edits(source, file.root, speller.imports), Edit(end, end, f"{members}\n")]
    )
