"""Hovers and inlay hints: a name's type, and where the answer came from."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import inference_of
from lenient_server.lsp.server import Server
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.guess.inference import Inference, TypedName
    from lenient_core.ide.describe import Description

# What could make a link, an image, HTML or emphasis of a user's words.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#~|$]")

_GOES_ON = re.compile(r"[ \t]*(?:\.|\[|::)[^\r\n]*")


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
    if not inference or not name or not about:
        return None
    if snapshot.is_left_to_another_server and not _is_news(inference, name):
        return None
    markdown = snapshot.client.markdown_hovers

    def code(text: object) -> str:
        # A jar's names may hold anything, and must not end the span that keeps them plain text.
        plain = visible(str(text)).replace("`", "'")
        return f"`{plain}`" if markdown else plain

    def prose(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", visible(text)) if markdown else visible(text)

    def block(text: str) -> str:
        lines = visible(text, keep="\n\t").replace("`", "'")
        return f"```java\n{lines}\n```" if markdown else lines

    others = ", ".join(f"{code(type_)} ({confidence:.0%})" for type_, confidence in about.alternatives)
    link = about.link and (f"[API docs]({about.link})" if markdown else about.link)
    paragraphs = [
        block(visible(about.code)),
        *(block(one.text) if one.is_code else prose(one.text) for one in about.doc),
        _origin(about, name.mention.role, code) + (f" Or: {others}" if others else ""),
        " · ".join(filter(None, (*(one and code(one) for one in (about.package, about.library)), link))),
    ]
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    content = lsp.MarkupContent(kind, "\n\n".join(filter(None, paragraphs)))
    return lsp.Hover(content, snapshot.range(name.token.start, name.token.end))


def _is_news(inference: Inference, name: TypedName) -> bool:
    """Whether a server that knows the project would have nothing to say: nothing declares or imports it."""
    unknown = inference.missing(name.token.value)
    return bool(unknown and name.token in unknown.tokens and name.guesses)


def _origin(about: Description, role: str, code: Callable[[str], str]) -> str:
    if about.guess is None:
        return "Unknown: nothing declares or imports this class."
    if about.guess.source == "model":
        return f"A guess, {about.guess.confidence:.0%} sure."
    if about.unknown and role == "type":
        return "Unknown: this class is not in the project, its jars or the API index."
    origin = "Declared." if about.guess.source == "declared" else "From the API index."
    return origin + "".join(f" The class {code(one)} is unknown." for one in about.unknown)


def _inlay_hints(snapshot: Snapshot, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    """The guessed type of each undeclared variable, at its first use.

    In the middle of `conn.commit()` it would read as code, so there it goes to the end of the line.
    """
    inference = inference_of(snapshot) if snapshot.settings.inlay_hints else None
    if not inference:
        return []
    from lenient_core.ide.describe import short

    (start, end), hints = snapshot.span(params.range), []
    for name, guesses in inference.variables.items():
        at = inference.usage.variables[name].tokens[0].end
        rest = _GOES_ON.match(snapshot.text, at)
        at, subject = (rest.end(), name) if rest else (at, "")
        if guesses and start <= at <= end:
            type_, confidence, _ = guesses[0]
            tooltip = f"{type_} (a guess, {confidence:.0%} sure)"
            hints.append(
                lsp.InlayHint(
                    snapshot.position(at),
                    f"{subject}: {short(type_)}",
                    lsp.InlayHintKind.Type,
                    tooltip=tooltip,
                    padding_left=bool(rest),
                )
            )
    return hints
