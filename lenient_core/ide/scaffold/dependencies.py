"""Names the libraries that a unit uses, as JBang reads them."""

from lenient_core.ide.scaffold.draft import Draft
from lenient_core.semantics.types import ClassSymbol
from lenient_core.text.edits import Edit


def dependencies(draft: Draft) -> list[Edit]:
    """A `//DEPS` line for each library whose release the index knows, and that has no such line yet."""
    versions: dict[str, str] = {}
    for reference in draft.facts.references.values():
        symbol = reference.symbol
        if isinstance(symbol, ClassSymbol) and ":" in symbol.library and symbol.library not in draft.text:
            version = draft.table.index.version_of(symbol.library, symbol.outermost.name)
            versions |= {symbol.library: version} if version else {}
    lines = "".join(f"//DEPS {library}:{version}\n" for library, version in sorted(versions.items()))
    at = 1 if draft.text.startswith("\ufeff") else 0
    if draft.text.startswith("///", at):
        # JBang's own first line must stay first.
        at = draft.text.find("\n") + 1
    return [Edit(at, at, lines + "\n")] if lines else []
