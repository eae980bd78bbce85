// The `lenientJava` settings that the extension itself reads, and the documents that it serves.
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export const NAME = "Lenient Java";
export const SECTION = "lenientJava";

// Not every scheme: a library's source or an old revision cannot be repaired.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
export const JAVA = SCHEMES.map((scheme) => ({ scheme, language: "java" }));
export const MARKDOWN = SCHEMES.map((scheme) => ({ scheme, language: "markdown" }));

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration(SECTION);
}

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(settings().get("markdown") ? [...JAVA, ...MARKDOWN] : JAVA, document) > 0;
}

/**
 * The program that the user has named: a bare name, an absolute path, or "" if it is not set.
 * VS Code withholds an untrusted workspace's value, since package.json lists the setting as restricted.
 */
export function serverPath(): string {
  const value = settings().get("server.path", "").trim();
  if (path.basename(value) === value || path.isAbsolute(value)) {
    return value;
  }
  if (/^~[/\\]/.test(value)) {
    return path.join(os.homedir(), value.slice(2));
  }
  // Even the user's own relative path would let an untrusted folder supply the program.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  return folder ? path.join(folder.uri.fsPath, value) : "";
}
