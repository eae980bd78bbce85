// Code actions: the fixes of a problem, imports and Wrap.
import { isolateHistory } from "@codemirror/commands";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { CodeAction, Range } from "vscode-languageserver-protocol";
import { type Client, URI } from "./client";
import { say } from "./dom";
import { changesOf, rangeOf } from "./positions";

export function actionsAt(client: Client, text: Text, range: Range, kind: string): Promise<CodeAction[] | null> {
  return client.ask("textDocument/codeAction", text, { range, context: { diagnostics: [], only: [kind] } });
}

/** `text` is what the action was made for. No other is ever changed by it. */
export function applyAction(view: EditorView, text: Text, action: CodeAction): void {
  if (view.state.doc !== text) {
    say("The code has changed since, so nothing was done.");
    return;
  }
  view.dispatch({ changes: changesOf(text, action.edit?.changes?.[URI] ?? []), annotations: isolateHistory.of("full") });
  view.focus();
  say(`Done: ${action.title}`);
}

export async function applyToAll(client: Client, view: EditorView, kind: string, otherwise: string): Promise<void> {
  const text = view.state.doc;
  say("Working…");
  const actions = await actionsAt(client, text, rangeOf(text, { from: 0, to: 0 }), kind);
  if (actions?.[0]) {
    applyAction(view, text, actions[0]);
  } else {
    say(actions ? otherwise : "Nothing was done.");
  }
}
