import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, type EditorView, hasHoverTooltips, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { MarkupContent, Range } from "vscode-languageserver-protocol";
import type { Client } from "./client";
import { element } from "./dom";
import { positionOf, spanOf } from "./positions";

interface PlainHover {
  contents: MarkupContent;
  range: Range;
}

// The server ends a JDK class's hover with this. A user's comment is never last, and never becomes a link.
const DOCS = /https:\/\/docs\.oracle\.com\/\S+$/;

function render(content: string): HTMLElement {
  const [code = "", ...prose] = content.replace(DOCS, "").split("\n\n");
  const paragraphs = prose.map((one) => element("p", "", one));
  const href = DOCS.exec(content)?.[0];
  if (href) {
    paragraphs.at(-1)?.append(Object.assign(element("a", "", "API docs"), { href, target: "_blank", rel: "noreferrer" }));
  }
  return element("div", "hover", element("code", "", code), ...paragraphs);
}

async function typeAt(client: Client, view: EditorView, offset: number): Promise<Tooltip | null> {
  const text = view.state.doc;
  const hover = await client.ask<PlainHover>("textDocument/hover", text, { position: positionOf(text, offset) });
  if (!hover || view.state.doc !== text) {
    return null;
  }
  const { from, to } = spanOf(text, hover.range);
  return { pos: from, end: to, create: () => ({ dom: render(hover.contents.value) }) };
}

// Set only while `showType` opens a hover whose answer it has already.
let answered: Tooltip[] | undefined;

export function typeHovers(client: Client): Extension {
  const tooltips = hoverTooltip((view, offset) => answered ?? typeAt(client, view, offset), { hideOnChange: true });
  const close = (view: EditorView) => {
    const isOpen = hasHoverTooltips(view.state);
    view.dispatch({ effects: closeHoverTooltips });
    return isOpen;
  };
  return [tooltips, keymap.of([{ key: "Escape", run: close }])];
}

/**
 * A hover at the cursor, for those who have no mouse. It asks first and opens afterwards, since CodeMirror
 * gives up an unanswered hover at any update, such as new underlines, and then looks where the mouse is.
 */
export async function showType(client: Client, view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const offset = view.state.wordAt(selection.main.head)?.from ?? selection.main.head;
  view.focus();
  const type = await typeAt(client, view, offset);
  if (view.state.doc === doc && view.state.selection.eq(selection)) {
    answered = type ? [type] : [];
    activateHover(view, offset, 1, { until: (change) => change.docChanged || !!change.selection });
    answered = undefined;
  }
}
