import { type Completion, type CompletionSource, insertCompletionText, snippet } from "@codemirror/autocomplete";
import type { Text } from "@codemirror/state";
import type { CompletionItem, CompletionList, TextEdit } from "vscode-languageserver-protocol";
import type { Client } from "./client";
import { changesOf, positionOf, spanOf } from "./positions";

const NAME = /^[\p{L}\p{N}_$]*$/u;
const TRIGGERS = [".", ":", "@"];
const SNIPPET_FORMAT = 2;
// LSP's kinds, as CodeMirror's icons.
const ICONS: Record<number, string> = {
  2: "method",
  5: "property",
  7: "class",
  8: "interface",
  9: "namespace",
  13: "enum",
  14: "keyword",
  15: "text",
  20: "constant",
  25: "type",
};

/** CodeMirror has no `$1`, and no escape for `$`. */
function template(lspSnippet: string): string {
  return lspSnippet.replace(/\\([$\\])|\$(\d+)/g, (_, escaped?: string, stop?: string) => escaped ?? `\${${stop ?? ""}}`);
}

function option(text: Text, item: CompletionItem): Completion {
  const { newText } = item.textEdit as TextEdit;
  return {
    label: item.filterText ?? item.label,
    displayLabel: item.label,
    detail: item.detail,
    sortText: item.sortText,
    type: ICONS[item.kind ?? 0] ?? "variable",
    apply(view, completion, start, end) {
      // The name may have grown since the list was made, which moves what comes after it.
      const growth = view.state.doc.length - text.length;
      const imports = view.state.changes(
        changesOf(text, item.additionalTextEdits ?? []).map((edit) =>
          edit.from > start ? { ...edit, from: edit.from + growth, to: edit.to + growth } : edit,
        ),
      );
      view.dispatch({ changes: imports, userEvent: "input.complete" });
      const [from, to] = [imports.mapPos(start, 1), imports.mapPos(end, 1)];
      if (item.insertTextFormat === SNIPPET_FORMAT) {
        snippet(template(newText))(view, completion, from, to);
      } else {
        view.dispatch(insertCompletionText(view.state, newText, from, to));
      }
    },
  };
}

export function completionSource(client: Client): CompletionSource {
  return async ({ state: { doc }, pos, explicit }) => {
    const last = doc.sliceString(pos - 1, pos);
    const isTriggered = TRIGGERS.includes(last);
    if (!explicit && !isTriggered && !NAME.test(last)) {
      return null;
    }
    const list = await client.ask<CompletionList>("textDocument/completion", doc, {
      position: positionOf(doc, pos),
      context: isTriggered ? { triggerKind: 2, triggerCharacter: last } : { triggerKind: 1 },
    });
    const first = list?.items[0]?.textEdit as TextEdit | undefined;
    if (!list || !first) {
      return null;
    }
    const options = list.items.map((item) => option(doc, item));
    return { ...spanOf(doc, first.range), options, validFor: list.isIncomplete ? undefined : NAME };
  };
}
