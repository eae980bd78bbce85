// Opens signature help once a call is accepted, since its `(` was not typed and so does not.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

const SHOW_PARAMETERS: vscode.Command = { title: "Show Parameters", command: "editor.action.triggerParameterHints" };
// One line, with the first tab stop just inside the last name's parentheses.
const CALL = /[\w>]\(\$\{?1[^\n]*\);?$/;

export const provideCompletionItem: lsp.CompletionMiddleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const found = await next(document, position, context, token);
  for (const item of (Array.isArray(found) ? found : found?.items) ?? []) {
    if (item.insertText instanceof vscode.SnippetString && CALL.test(item.insertText.value)) {
      item.command = SHOW_PARAMETERS;
    }
  }
  return found;
};
