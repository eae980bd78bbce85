"""Lists what a finished unit has and its author did not write."""

from collections import Counter
from collections.abc import Iterator

from lenient_core.codegen.stubs import is_stand_in_value
from lenient_core.snippets.wrap.unit import Invention, InventionKind
from lenient_core.syntax import ast
from lenient_core.text.lines import Lines


def inventions(written: ast.Root, unit: ast.Root, text: str) -> tuple[Invention, ...]:
    """In the order of the unit. Imports are no inventions, since they only say what a name meant."""
    lines, own = Lines(text), Counter(key for key, _ in _declarations(written))
    own_classes = {name for kind, name, _ in own if kind == "class"}
    found, variables = [], set()
    for (kind, name, owner), node in _declarations(unit):
        # What stood loose in a snippet is now in the class around it, and a local variable may be a field.
        keys = [(kind, name, owner)] if owner in own_classes else [(kind, name, "")]
        keys += [("variable", name, "")] if kind == "field" else []
        if key := next((one for one in keys if own[one]), None):
            own[key] -= 1
        elif node.parent not in variables:
            # The stand-in that an invented variable starts with is no second invention.
            variables.update([node.parent] if isinstance(node.parent, ast.Declarator) else [])
            found.append(Invention(kind, name, lines.line_at(node.start) + 1))
    return tuple(found)


def _declarations(root: ast.Root) -> Iterator[tuple[tuple[InventionKind, str, str], ast.Ast]]:
    """Each with its kind, its name and the name of the outermost class around it."""
    for member in root.members:
        owner = member.name.value if isinstance(member, ast.ClassDeclaration) else ""
        for node in member.descendants(ast.Ast):
            if isinstance(node, ast.MethodInvocation) and is_stand_in_value(node):
                yield ("value", node.type_arguments[0].source, owner), node
            elif isinstance(node, ast.Named) and (kind := _kind(node)):
                yield (kind, node.name.value, "" if kind == "class" else owner), node.name


def _kind(node: ast.Ast) -> InventionKind | None:
    match node:
        case ast.ClassDeclaration():
            return "class"
        case ast.MethodDeclaration():
            return "method" if node.result else "constructor"
        case ast.EnumConstantDeclaration() | ast.Declarator(parent=ast.FieldDeclaration()):
            return "field"
        case ast.Declarator(parent=ast.Variables()):
            return "variable"
    return None
