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

/** What replaces `range`, and the edits outside it. If the server fails, the text is still pasted. */
async function repaired(
  server: Server,
  document: vscode.TextDocument,
  range: vscode.Range,
  text: string,
  token?: vscode.CancellationToken,
): Promise<{ text: string; edits: vscode.TextEdit[] }> {
  const client = server.running;
  if (client) {
    const { code2ProtocolConverter: to, protocol2CodeConverter: from } = client;
    const textDocument = to.asTextDocumentIdentifier(document);
    const params = { textDocument, range: to.asRange(range), text, options: optionsOf(document) };
    const result = await client.sendRequest(PASTE, params, token).catch(server.log.error.bind(server.log));
    if (result) {
      return { text: result.insertText, edits: await from.asTextEdits(result.additionalEdits) };
    }
  }
  return { text, edits: [] };
}

/** VS Code reads `editor.pasteAs.preferences` with no regard to the language, and so misses a `[java]` value. */
function isPreferred(document: vscode.TextDocument): boolean {
  const kinds = vscode.workspace.getConfiguration("editor", document).get<unknown>("pasteAs.preferences");
  return Array.isArray(kinds) && kinds.find((kind) => kind === KIND.value || kind === "text.plain") === KIND.value;
}

class Offer extends vscode.DocumentPasteEdit {
  constructor(
    private readonly document: vscode.TextDocument,
    private readonly range: vscode.Range,
    private readonly text: string,
  ) {
    super(text, "Insert with Repairs and Imports", KIND);
    this.yieldTo = isPreferred(document) ? [] : [vscode.DocumentDropOrPasteEditKind.Text];
  }

  /** VS Code would indent `insertText` a second time, so the text goes in an edit that keeps its white space. */
  async resolve(server: Server, token: vscode.CancellationToken): Promise<this> {
    const { text, edits } = await repaired(server, this.document, this.range, this.text, token);
    const pasted = new vscode.SnippetTextEdit(this.range, new vscode.SnippetString().appendText(text).appendTabstop(0));
    pasted.keepWhitespace = true;
    this.insertText = "";
    this.additionalEdit = new vscode.WorkspaceEdit();
    this.additionalEdit.set(this.document.uri, [...edits, pasted]);
    return this;
  }
}

/** Makes the edit itself, since VS Code in a browser answers the "Paste As" command with a plain paste. */
async function pasteRepaired(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const copied = await vscode.env.clipboard.readText();
  if (!editor || !copied) {
    return;
  }
  const { document, selection } = editor;
  const version = document.version;
  await server.connect();
  const { text, edits } = await repaired(server, document, selection, copied);
  if (isUnchanged(document, version)) {
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, [...edits, vscode.TextEdit.replace(selection, text)]);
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
