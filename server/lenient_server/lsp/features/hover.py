"""Hovers and inlay hints: a name's type, and where the answer came from."""

from lsprotocol import types as lsp

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import inference_of
from lenient_server.lsp.server import Server
from lenient_server.visible import visible

_ORIGINS = {"declared": "Declared", "index": "From the API index"}


def register(server: Server) -> None:
    def settings_changed() -> None:
        if server.client.refreshes_inlay_hints:
            server.workspace_inlay_hint_refresh(None)

    server.document_request(lsp.TEXT_DOCUMENT_HOVER, _hover)
    server.document_request(lsp.TEXT_DOCUMENT_INLAY_HINT, _inlay_hints)
    server.on_settings.append(settings_changed)


def _hover(snapshot: Snapshot, params: lsp.HoverParams) -> lsp.Hover | None:
    from lenient_core.ide.describe import describe

    inference = inference_of(snapshot)
    name = inference and inference.name_at(snapshot.offset(params.position))
    about = describe(inference, name) if inference and name else None
    if not name or not about:
        return None
    markdown = snapshot.client.markdown_hovers

    def code(text: object) -> str:
        # A jar's names may hold anything, and must not end the span that keeps them plain text.
        plain = visible(str(text)).replace("`", "'")
        return f"`{plain}`" if markdown else plain

    origin = _ORIGINS.get(about.guess.source) or f"A guess, {about.guess.confidence:.0%} sure"
    others = ", ".join(f"{code(other.type)} ({other.confidence:.0%})" for other in about.alternatives)
    link = about.link and (f"[API docs]({about.link})" if markdown else about.link)
    paragraphs = [
        f"```java\n{code(about.code)[1:-1]}\n```" if markdown else code(about.code),
        f"{origin}. Or: {others}" if others else f"{origin}.",
        " · ".join(filter(None, (about.library and code(about.library), link))),
    ]
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    content = lsp.MarkupContent(kind, "\n\n".join(filter(None, paragraphs)))
    return lsp.Hover(content, snapshot.range(name.token.start, name.token.end))


def _inlay_hints(snapshot: Snapshot, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    """The guessed type of each undeclared variable, at its first use."""
    inference = inference_of(snapshot) if snapshot.settings.inlay_hints else None
    if not inference:
        return []
    from lenient_core.ide.describe import short

    (start, end), hints = snapshot.span(params.range), []
    for name, guesses in inference.variables.items():
        at = min(token.end for token in inference.facts.variables[name].tokens)
        if guesses and start <= at <= end:
            type_, confidence, _ = guesses[0]
            tooltip = f"{type_} (a guess, {confidence:.0%} sure)"
            hints.append(
                lsp.InlayHint(
                    snapshot.position(at), f": {short(type_)}", lsp.InlayHintKind.Type, tooltip=tooltip
                )
            )
    return hints
