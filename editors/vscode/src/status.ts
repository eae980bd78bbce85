// The status bar item, shown beside the documents that the server checks.
import * as vscode from "vscode";
import { isServed, NAME, SECTION } from "./settings";

const LOOKS = {
  installing: { icon: "sync~spin", tooltip: "Installing the server. Click for its log.", command: "showLog" },
  starting: { icon: "sync~spin", tooltip: "Starting the server. Click for its log.", command: "showLog" },
  running: { icon: "check", tooltip: "The server is running. Click for its log.", command: "showLog" },
  missing: { icon: "cloud-download", tooltip: "The server is not installed. Click to install it.", command: "restart" },
  stopped: { icon: "warning", tooltip: "The server is not running. Click to start it.", command: "restart" },
};

export class Status {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);

  constructor(context: vscode.ExtensionContext) {
    const refresh = () => {
      const document = vscode.window.activeTextEditor?.document;
      this.item[document && isServed(document) ? "show" : "hide"]();
    };
    context.subscriptions.push(
      this.item,
      vscode.window.onDidChangeActiveTextEditor(refresh),
      // A change of language reopens the document.
      vscode.workspace.onDidOpenTextDocument(refresh),
      vscode.workspace.onDidChangeConfiguration(refresh),
    );
    this.item.name = NAME;
    this.set("starting");
    refresh();
  }

  set(state: keyof typeof LOOKS): void {
    const { icon, tooltip, command } = LOOKS[state];
    this.item.text = `$(${icon}) ${NAME}`;
    this.item.tooltip = tooltip;
    this.item.command = `${SECTION}.${command}`;
    this.item.backgroundColor =
      command === "restart" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }
}
