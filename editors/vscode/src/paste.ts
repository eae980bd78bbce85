// Offers a pasted snippet repaired and with its imports, as an alternative to the plain paste.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Server } from "./server";
import { JAVA, SECTION } from "./settings";

const KIND = vscode.DocumentDropOrPasteEditKind.Text.append(SECTION);
const PASTE = new lsp.RequestType<
  { textDocument: lsp.TextDocumentIdentifier; range: lsp.Range; text: string },
  { insertText: string; additionalEdits: lsp.TextEdit[] } | null,
  never
>("lenientJava/paste");

// A word or a phrase is no snippet, and should not raise the paste menu.
const LOOKS_LIKE_CODE = /[;({=]/;

class Offer extends vscode.DocumentPasteEdit {
  override yieldTo = [vscode.DocumentDropOrPasteEditKind.Text];

  constructor(
    readonly document: vscode.TextDocument,
    readonly range: vscode.Range,
    readonly text: string,
  ) {
    super(text, "Insert with Repairs and Imports", KIND);
  }
}

export function registerPaste(server: Server): vscode.Disposable[] {
  const provider: vscode.DocumentPasteEditProvider<Offer> = {
    // Every paste waits for this, so it never asks the server.
    async provideDocumentPasteEdits(document, [range, ...others], data, { only }) {
      const text = await data.get("text/plain")?.asString();
      const isWanted = text && (only ?? (server.running && LOOKS_LIKE_CODE.test(text)));
      return isWanted && range && !others.length ? [new Offer(document, range, text)] : [];
    },

    // Runs only once the offer is chosen, and by then VS Code has taken the plain paste back.
    async resolveDocumentPasteEdit(offer, token) {
      const client = server.running;
      const { document, range, text } = offer;
      const params = client && {
        textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
        range: client.code2ProtocolConverter.asRange(range),
        text,
      };
      // If the server fails, the text is still pasted as it was.
      const result = params && (await client.sendRequest(PASTE, params, token).catch(server.log.error.bind(server.log)));
      if (result) {
        offer.insertText = result.insertText;
        offer.additionalEdit = new vscode.WorkspaceEdit();
        offer.additionalEdit.set(document.uri, await client.protocol2CodeConverter.asTextEdits(result.additionalEdits));
      }
      return offer;
    },
  };
  return [
    vscode.languages.registerDocumentPasteEditProvider(JAVA, provider, {
      providedPasteEditKinds: [KIND],
      pasteMimeTypes: ["text/plain"],
    }),
    vscode.commands.registerCommand(`${SECTION}.paste`, async () => {
      await server.connect();
      await vscode.commands.executeCommand("editor.action.pasteAs", { kind: KIND.value });
    }),
  ];
}
