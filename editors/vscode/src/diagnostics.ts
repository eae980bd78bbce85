// Shows the server's diagnostics, but holds back the new ones of a line that is still being typed.
import * as vscode from "vscode";
import { settings } from "./settings";

interface Typing {
  readonly uri: vscode.Uri;
  readonly line: number;
  /** What was shown when the typing began. */
  readonly known: ReadonlySet<string>;
  readonly timer: NodeJS.Timeout | undefined;
}

/** Leaves out line numbers, since the last diagnostics may be from before the Enter that began this line. */
function identity({ range, message }: vscode.Diagnostic, line: number): string {
  return `${range.start.line > line ? "below" : "here"} ${message.replace(/\bline \d+/g, "")}`;
}

/** The line that `event` types on, if it stays within the cursor's line. Several words at once are a paste. */
function typedLine(event: vscode.TextDocumentChangeEvent): number | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== event.document || event.reason !== undefined) {
    return undefined;
  }
  const line = editor.selection.active.line;
  const isTyped = event.contentChanges.some(
    ({ range, text }) => range.isSingleLine && range.start.line === line && !/\n|\S\s+\S/.test(text),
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
      vscode.workspace.onWillSaveTextDocument(this.onSave.bind(this)),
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

  /** Whether there is an error or a warning, shown or held. */
  hasMistakes(uri: vscode.Uri): boolean {
    return this.latest.get(uri.toString())?.some((found) => found.severity <= vscode.DiagnosticSeverity.Warning) ?? false;
  }

  clear(): void {
    this.latest.clear();
    this.shown.clear();
  }

  private show(uri: vscode.Uri): void {
    const typing = this.typing?.uri.toString() === uri.toString() ? this.typing : undefined;
    // Half a line also causes errors further down, such as at the `}` that a new `{` takes for its own.
    const isHeld = (found: vscode.Diagnostic) =>
      typing && found.range.end.line >= typing.line && !typing.known.has(identity(found, typing.line));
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
    const fromHere = this.shown.get(uri)?.filter((found) => found.range.end.line >= line);
    const known = this.typing?.known ?? new Set(fromHere?.map((found) => identity(found, line)));
    const pause = settings().get<number | null>("typingPause");
    const timer = typeof pause === "number" ? setTimeout(this.release, pause) : undefined;
    this.typing = { uri, line, known, timer };
  }

  private onSave({ document, reason }: vscode.TextDocumentWillSaveEvent): void {
    // Auto Save's timer does not mean that the line is finished.
    if (document.uri.toString() === this.typing?.uri.toString() && reason !== vscode.TextDocumentSaveReason.AfterDelay) {
      this.release();
    }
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
