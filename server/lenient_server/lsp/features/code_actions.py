"""Gathers code actions from their providers."""

import logging
from collections.abc import Callable, Iterable

import attrs
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import fixes, imports, wrap
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain

logger = logging.getLogger(__name__)

# Each kind of action, and what gives those actions for the selection from `start` to `end`.
PROVIDERS: list[tuple[str, Callable[[Snapshot, int, int], Iterable[lsp.CodeAction]]]] = [
    (lsp.CodeActionKind.QuickFix.value, fixes.quick_fixes),
    (lsp.CodeActionKind.QuickFix.value, imports.quick_fixes),
    (fixes.FIX_ALL, fixes.fix_all),
    (imports.ADD_ALL, imports.add_all),
    (wrap.WRAP, wrap.wrap_snippet),
]


def register(server: Server) -> None:
    options = lsp.CodeActionOptions(code_action_kinds=list(dict(PROVIDERS)))
    server.document_request(lsp.TEXT_DOCUMENT_CODE_ACTION, _actions, options)


def _is_wanted(kind: str, context: lsp.CodeActionContext) -> bool:
    if context.only:
        return any(not prefix or kind == prefix or kind.startswith(prefix + ".") for prefix in context.only)
    # Editors ask at every move of the cursor, for a light bulb that never shows whole-document actions.
    return context.trigger_kind != lsp.CodeActionTriggerKind.Automatic or not kind.startswith("source.")


def _actions(snapshot: Snapshot, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    actions: list[lsp.CodeAction] = []
    for kind, provide in PROVIDERS:
        if _is_wanted(kind, params.context):
            try:
                for action in provide(snapshot, *snapshot.span(params.range)):
                    if not any((one.title, one.edit) == (action.title, action.edit) for one in actions):
                        actions.append(action)
            except JsonRpcContentModified:
                raise
            except Exception:
                logger.exception("The %s actions for %s failed", kind, snapshot.document.uri)
    # Copies, since a provider may keep its actions for the next request.
    return [attrs.evolve(action, title=plain(action.title)) for action in actions]
