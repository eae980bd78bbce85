"""A public class in a file of another name. Among the compile errors, the same is an error."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.lints.syntactic.source import RepairedText, fix, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax import ast
from lenient_core.syntax.grammar.reader import Unit
from lenient_core.syntax.grammar.types import RESTRICTED_TYPE_NAMES
from lenient_core.syntax.kinds import END, NAME
from lenient_core.syntax.lexer import lex


def _suspects(source: RepairedText) -> Iterator[int]:
    """The name of each public top-level class that is not the file's, last first."""
    for unit, start, _ in reversed(source.repair.parsed.events):
        if not isinstance(unit, Unit) or unit.kind == "ImportDeclaration":
            break
        if unit.context.place == "file":
            keyword = next(at - unit.base for kind, at, _ in unit.events if kind == "Keyword")
            if "public" in unit.kinds[:keyword] and unit.texts[keyword + 1] != source.file_stem:
                yield start + keyword + 1


def misnamed_public_classes(source: RepairedText) -> Iterator[Diagnostic]:
    """A stem that no class could have, as in `Grades (1).java`, is a copy's, and only a compiler minds it."""
    stem = source.file_stem
    if stem and not source.is_snippet and any(_suspects(source)) and _is_type_name(stem):
        for declaration in misnamed(source.root, stem):
            found = wrong_file(source.repair.written.text, source.root, declaration, stem)
            yield from [found] if found.fixes and not declaration.name.is_repaired else []


def misnamed(root: ast.Root, stem: str) -> list[ast.ClassDeclaration]:
    classes = [one for one in root.members if isinstance(one, ast.ClassDeclaration)]
    # The classes of a compact source file are members of one that is not written.
    if not stem or root.is_snippet or len(classes) < len(root.members):
        return []
    public = [one for one in classes if "public" in one.modifiers]
    return [one for one in public if one.name.value != stem and "\\" not in one.name.value]


def wrong_file(text: str, root: ast.Root, declaration: ast.ClassDeclaration, stem: str) -> Diagnostic:
    name, fixes = declaration.name.value, []
    is_taken = any(one.name.value == stem for one in root.descendants(ast.ClassDeclaration))
    if _is_type_name(stem) and not is_taken and declaration is misnamed(root, stem)[0]:
        uses = [one for one in root.descendants(ast.Name) if one.value == name and _may_mean_it(one)]
        fixes.append(fix(f"Rename `{name}` to `{stem}`", [edits.replace(one, stem) for one in uses]))
    if (public := edits.modifier_token(declaration, "public")) and not public.is_repaired:
        fixes.append(fix("Remove `public`", [edits.remove(text, public)]))
    message = (
        f"the public {declaration.keyword} `{name}` must be in `{name}.java`, but this file is `{stem}.java`"
    )
    return warning(Code.CLASS_FILE_NAME, message, declaration.name, *fixes)


def _is_type_name(stem: str) -> bool:
    return stem.isidentifier() and stem not in RESTRICTED_TYPE_NAMES and lex(stem).kinds == [NAME, END]


def _may_mean_it(name: ast.Name) -> bool:
    """A name after a `.` may be another class's member, or another package's class."""
    before = name.previous_part
    return not name.is_repaired and not (before and before.value == ".")
