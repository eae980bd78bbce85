"""A record, and a file of methods with no class around them, as ordinary classes."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.codegen.blocks import prepend, surround
from lenient_core.codegen.imports import Import
from lenient_core.semantics.types import ClassSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def record_as_class(subject: Subject, node: ast.ClassDeclaration) -> Iterator[Suggestion]:
    components = [one for one in node.components if isinstance(one, ast.Parameter)]
    methods = [one for one in node.members if isinstance(one, ast.MethodDeclaration)]
    opener, closer, keyword = node.symbol("("), node.symbol(")"), node.name.previous_part
    if not (opener and closer and keyword) or any(one.is_compact for one in methods):
        return
    if any(one.is_varargs or one.annotations for one in components):
        return
    written = {(one.name.value, len(one.parameters)) for one in methods}
    fields = [f"private final {one.source};" for one in components]
    members = [code for shape, code in _members(node, components) if shape not in written]
    needs_static = isinstance(node.parent, ast.ClassDeclaration) and "static" not in node.modifiers
    words = ["static"] * needs_static + ["final"] * ("final" not in node.modifiers) + ["class"]
    body = "\n\n".join(filter(None, ["\n".join(fields), *members]))
    changes = [
        edits.replace(keyword, " ".join(words)),
        Edit(opener.start, closer.end, ""),
        prepend(subject.text, node, body),
    ]
    uses_objects = "Objects." in body and "java.util" not in subject.model.file.imports.containers
    yield Suggestion("Write it as a class", changes, [Import("java.util.Objects")] if uses_objects else [])


def _members(
    node: ast.ClassDeclaration, components: list[ast.Parameter]
) -> Iterator[tuple[tuple[str, int], str]]:
    """What a record has unasked, each by its name and its number of parameters."""
    record, names = node.name.value, [one.name.value for one in components]
    settings = "".join(f"\n\tthis.{name} = {name};" for name in names)
    yield (
        (record, len(names)),
        f"public {record}({', '.join(one.source for one in components)}) {{{settings}\n}}",
    )
    for one, name in zip(components, names, strict=True):
        yield (name, 0), f"public {one.type.source} {name}() {{\n\treturn {name};\n}}"
    tests = "".join(f"\n\t\t\t&& Objects.equals(this.{name}, (({record}) other).{name})" for name in names)
    yield ("equals", 1), _override("boolean equals(Object other)", f"other instanceof {record}{tests}")
    yield ("hashCode", 0), _override("int hashCode()", f"Objects.hash({', '.join(names)})")
    shown = ", ".join(f'{name}=" + {name} + "' for name in names)
    yield ("toString", 0), _override("String toString()", f'"{record}[{shown}]"')


def _override(header: str, result: str) -> str:
    return f"@Override\npublic {header} {{\n\treturn {result};\n}}"


def in_a_class(subject: Subject, root: ast.Root) -> Iterator[Suggestion]:
    """Its members become static, as those of a beginner's first class are."""
    members, name = root.members, subject.file_stem or "Main"
    changes = surround(subject.text, members[0], members[-1], f"public class {name} {{", "}")
    for member in members:
        if isinstance(member, ast.MethodDeclaration) and member.name.value == "main":
            changes += launchable(member)
        elif isinstance(member, ast.Modified) and "static" not in member.modifiers:
            changes.append(edits.add_modifier(member, "static"))
    # Such a file imports all of `java.base` by itself.
    references = subject.model.facts.references.items()
    classes = {one.symbol for word, one in references if not subject.model.file.imports.by_name(word.value)}
    taken = [one for one in classes if isinstance(one, ClassSymbol) and one.library and not one.outer]
    imports = sorted(
        Import(one.name) for one in taken if one.package not in subject.model.file.imports.containers
    )
    yield Suggestion(f"Put the code in `class {name}`", changes, imports)


def launchable(main: ast.MethodDeclaration) -> list[Edit]:
    """What makes a `main` one that every release starts."""
    changes = [edits.add_modifier(main, word) for word in ("public", "static") if word not in main.modifiers]
    opener = main.symbol("(")
    return changes + ([edits.after(opener, "String[] args")] if opener and not main.parameters else [])
