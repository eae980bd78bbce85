"""A public class in a file of another name."""

from collections.abc import Iterator

from lenient_core.repair.scan import occurrences
from lenient_core.repair.slips.slip import Code, Remedy, Slip
from lenient_core.syntax.grammar.reader import Unit
from lenient_core.syntax.grammar.types import RESTRICTED_TYPE_NAMES
from lenient_core.syntax.kinds import END, NAME
from lenient_core.syntax.lexer import lex


def misnamed_class(code: Code) -> Iterator[Slip]:
    stem, texts = code.file_stem, code.tokens.texts
    if code.snippet or not stem:
        return
    free = True
    for name, public in sorted(_top_level_types(code)):
        if public is None or texts[name] == stem or "\\" in texts[name] or not _is_type_name(stem):
            continue
        remedies = [Remedy("Remove `public`", [public], "")]
        if free and stem not in texts:
            uses = [at for at in occurrences(texts, texts[name]) if texts[at - 1] != "." or at == name]
            remedies.insert(0, Remedy(f"Rename `{texts[name]}` to `{stem}`", uses, stem))
            free = False
        kind, written = texts[name - 1], texts[name]
        message = f"the public {kind} `{written}` must be in `{written}.java`, but this file is `{stem}.java`"
        yield Slip("class-file-name", message, name, remedies)


def _is_type_name(stem: str) -> bool:
    return stem.isidentifier() and stem not in RESTRICTED_TYPE_NAMES and lex(stem).kinds == [NAME, END]


def _top_level_types(code: Code) -> Iterator[tuple[int, int | None]]:
    """The index of each one's name, and of its `public` if it has one."""
    for unit, start, _ in reversed(code.parsed.events):
        if not isinstance(unit, Unit) or unit.kind == "ImportDeclaration":
            break
        if unit.context.place == "file":
            keyword = next(at - unit.base for kind, at, _ in unit.events if kind == "Keyword")
            head = unit.kinds[:keyword]
            yield start + keyword + 1, start + head.index("public") if "public" in head else None
