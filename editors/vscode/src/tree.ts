// Shows a document's lenient tree beside it, and keeps the tree up to date.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Server } from "./server";
import { SECTION } from "./settings";

const SCHEME = "lenient-java-tree";
const PAUSE_MS = 150;
const TREE = new lsp.RequestType<{ textDocument: lsp.TextDocumentIdentifier }, { text: string } | null, never>(
  "lenientJava/tree",
);

function treeUri({ uri }: vscode.TextDocument): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${uri.path.replace(/.*\//, "")}.tree`, query: uri.toString() });
}

// How the lines of repaired nodes look in the tree's text, and how they are marked.
const REPAIRS = [
  { line: /^\s*\(Missing/, note: "inserted", colour: "diffEditor.insertedTextBackground" },
  { line: /^\s*\(Extra/, note: "skipped", colour: "diffEditor.removedTextBackground" },
  { line: /" => "/, note: "replaced", colour: "editor.findMatchHighlightBackground" },
];

function markRepairs(): vscode.Disposable[] {
  const marks = REPAIRS.map(({ line, note, colour }) => ({
    line,
    style: vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor(colour),
      overviewRulerColor: new vscode.ThemeColor("editorWarning.foreground"),
      after: { contentText: note, margin: "0 0 0 2em", color: new vscode.ThemeColor("descriptionForeground") },
    }),
  }));
  const mark = () => {
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme === SCHEME)) {
      const lines = editor.document.getText().split("\n");
      for (const { line, style } of marks) {
        editor.setDecorations(
          style,
          lines.flatMap((text, at) => (line.test(text) ? [editor.document.lineAt(at).range] : [])),
        );
      }
    }
  };
  return [
    ...marks.map(({ style }) => style),
    vscode.window.onDidChangeVisibleTextEditors(mark),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === SCHEME) {
        mark();
      }
    }),
  ];
}

export function registerTree(server: Server): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const given = new Map<string, string>();
  const timers = new Map<string, NodeJS.Timeout>();
  const refresh = (tree: vscode.Uri) => {
    clearTimeout(timers.get(tree.query));
    timers.set(
      tree.query,
      setTimeout(() => {
        timers.delete(tree.query);
        changed.fire(tree);
      }, PAUSE_MS),
    );
  };
  return [
    ...markRepairs(),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && given.delete(uri.query)),
    // VS Code asks again only for a tree that is open.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "java") {
        refresh(treeUri(document));
      } else if (document.uri.scheme === SCHEME && document.getText() !== given.get(document.uri.query)) {
        // VS Code can garble a text whose updates overlap.
        refresh(document.uri);
      }
    }),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      async provideTextDocumentContent(uri, token) {
        const client = await server.connect();
        if (!client) {
          return "The server is not running.";
        }
        try {
          const tree = await client.sendRequest(TREE, { textDocument: { uri: uri.query } }, token);
          const text = tree?.text ?? "There is no tree: the document is closed, or too large to check.";
          given.set(uri.query, text);
          return text;
        } catch (error) {
          // A later change has overtaken this one, and asks for itself.
          if (error instanceof lsp.ResponseError && error.code === lsp.LSPErrorCodes.ContentModified) {
            return undefined;
          }
          throw error;
        }
      },
    }),
    vscode.commands.registerCommand(`${SECTION}.showTree`, async () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document) {
        const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
        await vscode.window.showTextDocument(treeUri(document), options);
      }
    }),
  ];
}
