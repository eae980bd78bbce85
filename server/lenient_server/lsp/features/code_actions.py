"""Gathers code actions from their providers."""

import logging
from collections.abc import Callable, Iterable
from functools import partial

import attrs
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import creation, fixes, imports, wrap
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain

logger = logging.getLogger(__name__)

# A kind of action, and what gives those actions for the selection from `start` to `end`.
Provider = tuple[str, Callable[[Snapshot, int, int], Iterable[lsp.CodeAction]]]


def register(server: Server) -> None:
    providers: list[Provider] = [
        (lsp.CodeActionKind.QuickFix.value, fixes.quick_fixes),
        (lsp.CodeActionKind.QuickFix.value, imports.quick_fixes),
        (lsp.CodeActionKind.QuickFix.value, partial(creation.quick_fixes, server)),
        (fixes.FIX_ALL, fixes.fix_all),
        (imports.ADD_ALL, imports.add_all),
        (imports.ORGANIZE, imports.organize),
        (wrap.WRAP, wrap.wrap_snippet),
    ]
    options = lsp.CodeActionOptions(code_action_kinds=list(dict(providers)))
    server.document_request(lsp.TEXT_DOCUMENT_CODE_ACTION, partial(_actions, providers), options)


def _is_wanted(kind: str, context: lsp.CodeActionContext) -> bool:
    if context.only:
        return any(not prefix or kind == prefix or kind.startswith(prefix + ".") for prefix in context.only)
    # Editors ask at every move of the cursor, for a light bulb that never shows whole-document actions.
    return context.trigger_kind != lsp.CodeActionTriggerKind.Automatic or not kind.startswith("source.")


def _actions(
    providers: list[Provider], snapshot: Snapshot, params: lsp.CodeActionParams
) -> list[lsp.CodeAction]:
    actions: list[lsp.CodeAction] = []
    for kind, provide in () if is_library(snapshot.document.path) else providers:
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
