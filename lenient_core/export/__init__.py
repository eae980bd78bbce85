"""Converts the lenient tree to javalang's nodes. Only the conversion itself imports javalang."""

from typing import Any

from lenient_core.api import Analysis
from lenient_core.text.limits import LimitError


def to_javalang(analysis: Analysis) -> Any:
    """The repaired code as a `javalang.tree.CompilationUnit`.

    A snippet's members, statements and expressions stand among its `types`, in order. Raises
    `UnsupportedSyntaxError` for syntax that javalang has no nodes for.
    """
    from lenient_core.export.declarations import DeclarationExport
    from lenient_core.syntax import ast

    try:
        return DeclarationExport(analysis.text).root(ast.view(analysis.tree))
    except RecursionError:
        raise LimitError("the tree is too deep for javalang, which walks it by recursion") from None
