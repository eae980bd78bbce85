// Shows the server's diagnostics, but holds back those of a line that is still being typed.
import * as vscode from "vscode";
import { settings } from "./settings";

interface Typing {
  readonly uri: vscode.Uri;
  readonly line: number;
  /** What was shown when the typing began. */
  readonly known: ReadonlySet<string>;
  readonly timer: NodeJS.Timeout;
}

function identity(diagnostic: vscode.Diagnostic): string {
  return `${String(diagnostic.range.start.line)} ${diagnostic.message}`;
}

/** The line that `event` types on, if it stays within the cursor's line. */
function typedLine(event: vscode.TextDocumentChangeEvent): number | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== event.document || event.reason !== undefined) {
    return undefined;
  }
  const line = editor.selection.active.line;
  const isTyped = event.contentChanges.some(
    ({ range, text }) => range.isSingleLine && range.start.line === line && !text.includes("\n"),
  );
  return isTyped ? line : undefined;
}

export class Diagnostics {
  private readonly shown = vscode.languages.createDiagnosticCollection("lenient-java");
  private readonly latest = new Map<string, vscode.Diagnostic[]>();
  private typing: Typing | undefined;

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.shown,
      vscode.workspace.onDidChangeTextDocument(this.onChange.bind(this)),
      vscode.window.onDidChangeTextEditorSelection(this.onMove.bind(this)),
      vscode.window.onDidChangeActiveTextEditor(this.release),
    );
  }

  set(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): void {
    if (diagnostics.length) {
      this.latest.set(uri.toString(), diagnostics);
    } else {
      this.latest.delete(uri.toString());
    }
    this.show(uri);
  }

  clear(): void {
    this.latest.clear();
    this.shown.clear();
  }

  private show(uri: vscode.Uri): void {
    const typing = this.typing?.uri.toString() === uri.toString() ? this.typing : undefined;
    // Half a line also causes errors further down, such as at the `}` that a new `{` takes for its own.
    const isHeld = (found: vscode.Diagnostic) =>
      typing &&
      found.range.end.line >= typing.line &&
      (found.range.start.line <= typing.line || !typing.known.has(identity(found)));
    this.shown.set(uri, this.latest.get(uri.toString())?.filter((found) => !isHeld(found)));
  }

  private onChange(event: vscode.TextDocumentChangeEvent): void {
    const line = typedLine(event);
    if (line === undefined) {
      return;
    }
    const uri = event.document.uri;
    if (this.typing?.line !== line) {
      this.release();
    }
    clearTimeout(this.typing?.timer);
    const known = this.typing?.known ?? new Set(this.shown.get(uri)?.map(identity));
    const timer = setTimeout(this.release, settings().get("typingPause", 0));
    this.typing = { uri, line, known, timer };
  }

  private onMove({ textEditor }: vscode.TextEditorSelectionChangeEvent): void {
    if (textEditor === vscode.window.activeTextEditor && textEditor.selection.active.line !== this.typing?.line) {
      this.release();
    }
  }

  private readonly release = (): void => {
    const typing = this.typing;
    if (typing) {
      clearTimeout(typing.timer);
      this.typing = undefined;
      this.show(typing.uri);
    }
  };
}
