/** What the Python worker tells the page. The page sends it only LSP messages, as JSON. */
export type WorkerMessage =
  | { kind: "downloading"; loaded: number; total: number }
  | { kind: "starting" }
  | { kind: "lsp"; json: string }
  | { kind: "failed"; reason: string };
