"""The abbreviations that people type by habit."""

import re
from collections.abc import Iterator

from lenient_core.codegen.stubs import fresh_name
from lenient_core.ide.completion.items import Item, escaped
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.semantics.lookup import visible_variables
from lenient_core.syntax import ast

_MAIN = "main(String[] args) {\n\t$0\n}"
_STATEMENTS = {
    "sout sysout": "System.out.println($1);",
    "souf": 'System.out.printf("$1%n"$2);',
    "serr syserr": "System.err.println($1);",
    "fori": "for (int ${1:i} = 0; ${1:i} < ${2:count}; ${1:i}++) {\n\t$0\n}",
    "foreach iter": "for (${1:String} ${2:item} : ${3:items}) {\n\t$0\n}",
}
_STOP = re.compile(r"\\(.)|\$\d|\$\{\d:(\w+)\}")


def _template(name: str, snippet: str) -> Item:
    text = _STOP.sub(lambda stop: stop[1] or stop[2] or "", snippet)
    return Item(name, name, "template", " ".join(text.split()), text, snippet)


def templates(site: CompletionSite) -> Iterator[Item]:
    member, owner = site.member_begun, site.slot.scope.owner
    is_loose = not any(isinstance(one, ast.ClassDeclaration | ast.Block) for one in site.name.ancestors())
    if site.starts_statement:
        taken = {one.symbol.name for one in visible_variables(site.slot.scope)}
        counter = next((one for one in "ijk" if one not in taken), None) or fresh_name("i", taken)
        for names, snippet in _STATEMENTS.items():
            yield from (_template(name, snippet.replace(":i}", f":{counter}}}")) for name in names.split())
    may_begin = (member and not member.modifiers) or (is_loose and site.starts_statement)
    if may_begin and not (owner and owner.methods("main")):
        snippet, path = f"public static void {_MAIN}", site.model.file.path
        if is_loose and path and path.stem.isidentifier() and len(site.model.root.members) == 1:
            snippet = f"public class {escaped(path.stem)} {{\n\t" + snippet.replace("\n", "\n\t") + "\n}"
        yield from (_template(name, snippet) for name in ("main", "psvm"))


def rest_of_main(site: CompletionSite, method: ast.MethodDeclaration) -> Iterator[Item]:
    """Where the name of a `static void` method is being written."""
    owner, is_void = site.slot.scope.owner, method.result is not None and method.result.value == "void"
    if is_void and "static" in method.modifiers and site.is_call and not (owner and owner.methods("main")):
        yield _template("main", _MAIN)
