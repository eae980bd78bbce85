// The ways for the code to leave the editor.
import type { Text } from "@codemirror/state";
import type { DocumentSymbol } from "vscode-languageserver-protocol";
import type { Client } from "./client";
import { byId, element, say } from "./dom";
import { spanOf } from "./positions";

// LSP's class, enum, interface and struct.
const CLASS_KINDS = [5, 10, 11, 23];

/** Where the clipboard is closed to the page, as it is without HTTPS, the user copies from a box. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(done);
  } catch {
    const box = byId("to-copy", HTMLTextAreaElement);
    box.value = text;
    byId("copy-dialog", HTMLDialogElement).showModal();
    box.select();
  }
}

/** javac wants a file to have the name of its public class. */
async function fileName(client: Client, text: Text): Promise<string> {
  const symbols = await client.ask<DocumentSymbol[]>("textDocument/documentSymbol", text);
  const classes = symbols?.filter(({ kind }) => CLASS_KINDS.includes(kind)) ?? [];
  const isPublic = ({ range, selectionRange }: DocumentSymbol) => {
    const { from, to } = spanOf(text, { start: range.start, end: selectionRange.start });
    return text.sliceString(from, to).split(/\s/).includes("public");
  };
  return `${(classes.find(isPublic) ?? classes[0])?.name ?? "Main"}.java`;
}

export async function download(client: Client, text: Text): Promise<void> {
  const link = element("a", "");
  link.download = await fileName(client, text);
  link.href = URL.createObjectURL(new Blob([text.toString()], { type: "text/x-java" }));
  link.click();
  URL.revokeObjectURL(link.href);
  say(`Downloaded as ${link.download}.`);
}
