// The status bar item, shown beside the documents that the server checks.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { isServed, NAME, SECTION } from "./settings";

const LOOKS = {
  starting: { icon: "sync~spin", tooltip: "Starting the server. Click for its log.", command: "showLog" },
  running: { icon: "check", tooltip: "The server is running. Click for its log.", command: "showLog" },
  stopped: { icon: "warning", tooltip: "The server is not running. Click to start it.", command: "restart" },
};

interface Unchecked {
  uses: number;
  text: string;
}

const UNCHECKED = new lsp.RequestType<{ textDocument: lsp.TextDocumentIdentifier }, Unchecked | null, never>(
  "lenientJava/unchecked",
);
// Counting reads the whole document, so it waits until the typing has stopped.
const PAUSE_MS = 2000;

export class Status {
  private state: keyof typeof LOOKS = "starting";
  private timer: NodeJS.Timeout | undefined;
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);

  constructor(
    context: vscode.ExtensionContext,
    private readonly client: () => lsp.LanguageClient | undefined,
  ) {
    const refresh = () => {
      const document = vscode.window.activeTextEditor?.document;
      this.item[document && isServed(document) ? "show" : "hide"]();
      this.set(this.state);
    };
    context.subscriptions.push(
      this.item,
      vscode.window.onDidChangeActiveTextEditor(refresh),
      // A change of language reopens the document.
      vscode.workspace.onDidOpenTextDocument(refresh),
      vscode.workspace.onDidChangeConfiguration(refresh),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === vscode.window.activeTextEditor?.document) {
          this.countSoon();
        }
      }),
      // The user may come back from fetching the libraries.
      vscode.window.onDidChangeWindowState(this.countSoon.bind(this)),
      vscode.workspace.onDidSaveTextDocument(this.countSoon.bind(this)),
    );
    this.item.name = NAME;
    refresh();
  }

  set(state: keyof typeof LOOKS): void {
    this.state = state;
    this.show(null);
    this.countSoon();
  }

  private countSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.count(), PAUSE_MS);
  }

  private async count(): Promise<void> {
    const client = this.client();
    const document = vscode.window.activeTextEditor?.document;
    if (client && document && isServed(document)) {
      const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
      // A request fails when the document changes, and then another follows.
      const unchecked = await client.sendRequest(UNCHECKED, { textDocument }).catch(() => undefined);
      if (unchecked !== undefined && this.state === "running" && document === vscode.window.activeTextEditor?.document) {
        this.show(unchecked);
      }
    }
  }

  private show(unchecked: Unchecked | null): void {
    const { icon, tooltip, command } = LOOKS[this.state];
    this.item.text = unchecked?.uses ? `$(info) ${NAME}: ${String(unchecked.uses)} unchecked` : `$(${icon}) ${NAME}`;
    this.item.tooltip = unchecked?.uses ? `${unchecked.text}\n${tooltip}` : tooltip;
    this.item.command = `${SECTION}.${command}`;
    this.item.backgroundColor =
      command === "restart" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }
}
