// Notifications that offer a way forward.
import * as vscode from "vscode";
import { SECTION } from "./settings";

export type Buttons = Record<string, () => unknown>;

export const SHOW_LOG: Buttons = { "Show Log": () => vscode.commands.executeCommand(`${SECTION}.showLog`) };
export const TRY_AGAIN: Buttons = { "Try Again": () => vscode.commands.executeCommand(`${SECTION}.restart`) };

export function openSetting(title: string, key: string): Buttons {
  return { [title]: () => vscode.commands.executeCommand("workbench.action.openSettings", `${SECTION}.${key}`) };
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns at once, since a notification may stay unanswered for ever. */
export function tell(level: "Information" | "Error", message: string, buttons: Buttons = {}): void {
  // A notification makes a link, even to a command, of `[text](target)` in a path or a program's output.
  const text = message.replaceAll("](", "] (");
  void vscode.window[`show${level}Message`](text, ...Object.keys(buttons)).then(
    (title) => title && buttons[title]?.(),
  );
}

/** Whether an edit that was worked out for `version` still fits. If not, the user is told. */
export function isUnchanged(document: vscode.TextDocument, version: number): boolean {
  if (document.version !== version) {
    tell("Information", "The document changed while the server was at work, so the edit was not made.");
  }
  return document.version === version;
}
