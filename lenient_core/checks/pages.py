"""The compile errors of a Markdown page: those that each of its blocks would get alone."""

from collections.abc import Callable

from lenient_core.checks.errors import Compilation
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.snippets.markdown import java_blocks


class PageCompilation:
    """Answers as a `Compilation` does. `compile_block` gives that of a block's code."""

    explains_all_names = False

    def __init__(self, text: str, compile_block: Callable[[str], Compilation]) -> None:
        self._blocks = [(block, compile_block(block.code.text)) for block in java_blocks(text)]
        self._origins = {
            block.placed(found): (block, compilation, found)
            for block, compilation in self._blocks
            for found in compilation.added
        }
        self.added = list(self._origins)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [block.placed(found) for block, own in self._blocks for found in own.diagnostics]

    def fixes_of(self, diagnostic: Diagnostic) -> tuple[Fix, ...]:
        if diagnostic not in self._origins:
            return diagnostic.fixes
        block, compilation, found = self._origins[diagnostic]
        return tuple(map(block.placed_fix, compilation.fixes_of(found)))

    def with_fixes(self) -> list[Diagnostic]:
        return [block.placed(found) for block, own in self._blocks for found in own.with_fixes()]
