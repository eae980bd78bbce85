// The commands that need no provider of their own.
import * as vscode from "vscode";
import { isUnchanged, tell, TRY_AGAIN } from "./messages";
import { Server } from "./server";
import { NAME, SECTION, settings } from "./settings";

async function newSnippet(): Promise<void> {
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "java" }));
}

/** Applies the first code action of `kind` for the whole of the active document, or says why there is none. */
async function applyAction(
  server: Server,
  kind: string,
  whyNot: (document: vscode.TextDocument) => string,
): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) {
    return;
  }
  if (!(await server.connect())) {
    tell("Error", `The ${NAME} server is not running.`, TRY_AGAIN);
    return;
  }
  const version = document.version;
  const whole = new vscode.Range(0, 0, document.lineCount, 0);
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    whole,
    kind,
  );
  if (!action?.edit) {
    tell("Information", whyNot(document));
  } else if (isUnchanged(document, version)) {
    await vscode.workspace.applyEdit(action.edit);
  }
}

export function registerCommands(server: Server): vscode.Disposable[] {
  const commands = {
    newSnippet,
    fixAll: () =>
      applyAction(server, "source.fixAll.lenientJava", ({ uri }) =>
        // Without `showErrors` the server keeps its errors to itself, so there may be some.
        server.diagnostics.hasMistakes(uri) || !settings().get("showErrors")
          ? "No fix here is safe to apply unseen. Any mistakes that are left have quick-fixes to choose from."
          : "There is nothing to fix.",
      ),
    wrap: () =>
      applyAction(server, "refactor.rewrite.wrap", (document) =>
        document.getText().trim()
          ? "Nothing to wrap: this is a whole file already, or not Java."
          : "Nothing to wrap: the document is empty.",
      ),
    restart: () => server.restart(),
    showLog: () => {
      server.log.show(true);
    },
  };
  return Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`${SECTION}.${name}`, run));
}
