"""Selection ranges: a token, the inside of its brackets, its node, and so on up to the whole text."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types as lsp

from lenient_core.syntax import ast
from lenient_core.syntax.kinds import CLOSER_OF
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server

# A long chain of calls has more ancestors than anyone steps through, or than a client's JSON reader takes.
_MAX_STEPS = 60


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_SELECTION_RANGE, _ranges)


def _ranges(snapshot: Snapshot, params: lsp.SelectionRangeParams) -> list[lsp.SelectionRange] | None:
    if snapshot.document.is_markdown:
        return None
    tree = ast.view(snapshot.analysis.tree)
    return [_chain(snapshot, tree, snapshot.offset(position)) for position in params.positions]


def _chain(snapshot: Snapshot, tree: ast.Ast, offset: int) -> lsp.SelectionRange:
    token = tree.at(offset)
    if offset and not (token.start <= offset and token.node.text.isidentifier()):
        # A cursor at the end of a word means that word.
        before = tree.at(offset - 1)
        if before.end == offset and (before.node.text[-1:].isalnum() or token.start > offset):
            token = before
    spans = [(start, end) for start, end in islice(_spans(token), _MAX_STEPS) if start <= offset <= end]
    inner_start, inner_end = 0, len(snapshot.text)
    chain = lsp.SelectionRange(snapshot.range(inner_start, inner_end))
    for start, end in reversed(spans):
        if inner_start <= start < end <= inner_end and (start, end) != (inner_start, inner_end):
            chain, inner_start, inner_end = lsp.SelectionRange(snapshot.range(start, end), chain), start, end
    return chain


def _spans(token: ast.Ast) -> Iterator[tuple[int, int]]:
    if (
        isinstance(token, ast.Literal)
        and token.node.text.startswith('"')
        and not token.value.startswith('"""')
    ):
        yield token.start + 1, token.end - 1
    yield token.start, token.end
    child = token
    while parent := child.parent:
        parts = parent.children
        index = parts.index(child)
        opener = next((at for at in range(index - 1, -1, -1) if parts[at].word in CLOSER_OF), None)
        if opener is not None:
            words = [part.word for part in parts[opener:]]
            closer = CLOSER_OF[words[0]]
            if closer in words and (last := opener + words.index(closer) - 1) >= index:
                yield parts[opener + 1].start, parts[last].end
        yield parent.start, parent.end
        child = parent
