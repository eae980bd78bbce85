// The entry point.
import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { tell } from "./messages";
import { registerPaste } from "./paste";
import { Server } from "./server";
import { isServed, NAME, SECTION, settings } from "./settings";
import { registerTree } from "./tree";

let active: Server | undefined;

/** Asks once whether to leave saved files to Red Hat's Java extension, which has the same features. */
function offerToHideDuplicates(memory: vscode.Memento): void {
  if (vscode.extensions.getExtension("redhat.java") && settings().get("showErrors") && !memory.get("askedRedHatAboutCompletion")) {
    void memory.update("askedRedHatAboutCompletion", true);
    const question =
      "Red Hat's Java extension also underlines errors, completes and navigates in .java files. " +
      `${NAME} can leave all that to it, and still offer its fixes.`;
    tell("Information", question, {
      "Hide Duplicates": () => settings().update("showErrors", false, vscode.ConfigurationTarget.Global),
      "Keep Both": () => undefined,
    });
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (active = new Server(context));
  // Any Markdown document activates the extension, but only a document to check starts the server.
  const startIfNeeded = async () => {
    if (vscode.workspace.textDocuments.some(isServed) && (await server.connect())) {
      offerToHideDuplicates(context.globalState);
    }
  };
  context.subscriptions.push(
    ...registerCommands(server),
    ...registerPaste(server),
    ...registerTree(server),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(`${SECTION}.server`) && server.wasStarted) {
        await server.restart();
      }
      await startIfNeeded();
    }),
  );
  void startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
