// Offers a pasted snippet repaired and with its imports, as an alternative to the plain paste.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { isUnchanged } from "./messages";
import { Server } from "./server";
import { JAVA, SECTION } from "./settings";

const KIND = vscode.DocumentDropOrPasteEditKind.Text.append(SECTION);
const PASTE = new lsp.RequestType<
  { textDocument: lsp.TextDocumentIdentifier; range: lsp.Range; text: string; options?: lsp.FormattingOptions },
  { insertText: string; additionalEdits: lsp.TextEdit[] } | null,
  never
>("lenientJava/paste");

// A word or a phrase is no snippet, and should not raise the paste menu.
const LOOKS_LIKE_CODE = /[;({=]/;

/** The editor's tab settings, which count where the document has no indentation of its own yet. */
function optionsOf(document: vscode.TextDocument): lsp.FormattingOptions | undefined {
  const options = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.options;
  return options && { tabSize: Number(options.tabSize), insertSpaces: options.insertSpaces === true };
}

class Offer extends vscode.DocumentPasteEdit {
  declare insertText: string;
  override yieldTo = [vscode.DocumentDropOrPasteEditKind.Text];

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly range: vscode.Range,
    private readonly text: string,
  ) {
    super(text, "Insert with Repairs and Imports", KIND);
  }

  /** Asks the server. If that fails, the text is still pasted. */
  async resolve(server: Server, token?: vscode.CancellationToken): Promise<this> {
    const { document, text } = this;
    const client = server.running;
    if (client) {
      const { code2ProtocolConverter: to, protocol2CodeConverter: from } = client;
      const textDocument = to.asTextDocumentIdentifier(document);
      const params = { textDocument, range: to.asRange(this.range), text, options: optionsOf(document) };
      const result = await client.sendRequest(PASTE, params, token).catch(server.log.error.bind(server.log));
      if (result) {
        this.insertText = result.insertText;
        this.additionalEdit = new vscode.WorkspaceEdit();
        this.additionalEdit.set(document.uri, await from.asTextEdits(result.additionalEdits));
      }
    }
    return this;
  }
}

/** Makes the edit itself, since VS Code in a browser answers the "Paste As" command with a plain paste. */
async function pasteRepaired(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const text = await vscode.env.clipboard.readText();
  if (!editor || !text) {
    return;
  }
  const { document, selection } = editor;
  const version = document.version;
  await server.connect();
  const offer = await new Offer(document, selection, text).resolve(server);
  if (isUnchanged(document, version)) {
    const edit = offer.additionalEdit ?? new vscode.WorkspaceEdit();
    edit.replace(document.uri, selection, offer.insertText);
    await vscode.workspace.applyEdit(edit);
    editor.selection = new vscode.Selection(editor.selection.end, editor.selection.end);
  }
}

export function registerPaste(server: Server): vscode.Disposable[] {
  const provider: vscode.DocumentPasteEditProvider<Offer> = {
    async provideDocumentPasteEdits(document, [range, ...others], data, { triggerKind }, token) {
      const text = await data.get("text/plain")?.asString();
      if (!text || !range || others.length) {
        return [];
      }
      const offer = new Offer(document, range, text);
      if (triggerKind === vscode.DocumentPasteTriggerKind.PasteAs) {
        // "Paste As" applies an offer without resolving it.
        return [await offer.resolve(server, token)];
      }
      // Every plain paste waits for this answer, so the server is not asked.
      return server.running && LOOKS_LIKE_CODE.test(text) ? [offer] : [];
    },

    // Runs only once the offer is chosen, and by then VS Code has taken the plain paste back.
    resolveDocumentPasteEdit: (offer, token) => offer.resolve(server, token),
  };
  return [
    vscode.languages.registerDocumentPasteEditProvider(JAVA, provider, {
      providedPasteEditKinds: [KIND],
      pasteMimeTypes: ["text/plain"],
    }),
    vscode.commands.registerCommand(`${SECTION}.paste`, () => pasteRepaired(server)),
  ];
}
