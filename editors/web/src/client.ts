// An LSP client for one document, whose server runs in a worker.
import type { Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";
import type { WorkerMessage } from "./workers/messages";

export const URI = "untitled:page";
const CONTENT_MODIFIED = -32801;
const CAPABILITIES: lsp.ClientCapabilities = {
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { relatedInformation: true },
  },
};

export type ServerState = Exclude<WorkerMessage, { kind: "lsp" }> | { kind: "ready" };

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

export class Client {
  onState: (state: ServerState) => void = () => undefined;
  onDiagnostics: (text: Text, found: lsp.Diagnostic[]) => void = () => undefined;
  onMessage: (message: string) => void = () => undefined;
  isReady = false;
  private worker?: Worker;
  private sent?: Text;
  private version = 0;
  private lastId = 0;
  private readonly waiting = new Map<number, (result: unknown) => void>();

  async start(): Promise<void> {
    this.worker = new Worker(WORKER, { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.kind === "lsp") {
        this.receive(JSON.parse(data.json) as Message);
      } else if (data.kind === "failed") {
        this.fail(data.reason);
      } else if (!this.isReady) {
        this.onState(data);
      }
    };
    this.worker.onerror = (event) => {
      this.fail(event.message || "its script could not be loaded");
    };
    this.onState({ kind: "starting" });
    if (await this.request("initialize", { processId: null, rootUri: null, capabilities: CAPABILITIES })) {
      this.notify("initialized", {});
      this.isReady = true;
      this.onState({ kind: "ready" });
    }
  }

  setRelease(release: number): void {
    if (this.isReady) {
      this.notify("workspace/didChangeConfiguration", { settings: { release } });
    }
  }

  /** Asks about `text`. The answer is null where the server is not running, or has been sent a later text. */
  async ask<Result>(method: string, text: Text, params: object = {}): Promise<Result | null> {
    if (!this.isReady) {
      return null;
    }
    this.sync(text);
    return (await this.request(method, { textDocument: { uri: URI }, ...params })) as Result | null;
  }

  private sync(text: Text): void {
    if (text === this.sent) {
      return;
    }
    const [textDocument, content] = [{ uri: URI, version: ++this.version }, { text: text.toString() }];
    if (this.sent) {
      this.notify("textDocument/didChange", { textDocument, contentChanges: [content] });
    } else {
      this.notify("textDocument/didOpen", { textDocument: { ...textDocument, ...content, languageId: "java" } });
    }
    this.sent = text;
  }

  private request(method: string, params: object): Promise<unknown> {
    return new Promise((resolve) => {
      this.waiting.set(++this.lastId, resolve);
      this.worker?.postMessage(JSON.stringify({ jsonrpc: "2.0", id: this.lastId, method, params }));
    });
  }

  private notify(method: string, params: object): void {
    this.worker?.postMessage(JSON.stringify({ jsonrpc: "2.0", method, params }));
  }

  private receive({ id, method, params, result, error }: Message): void {
    if (method === "textDocument/publishDiagnostics") {
      const { version, diagnostics } = params as lsp.PublishDiagnosticsParams;
      if (this.sent && version === this.version) {
        this.onDiagnostics(this.sent, diagnostics);
      }
    } else if (method === "window/showMessage") {
      this.onMessage((params as lsp.ShowMessageParams).message);
    } else if (id !== undefined && method === undefined) {
      if (error && error.code !== CONTENT_MODIFIED) {
        this.onMessage(`Internal error: ${error.message}`);
      }
      this.waiting.get(id)?.(result ?? null);
      this.waiting.delete(id);
    }
  }

  private fail(reason: string): void {
    if (!this.worker) {
      return;
    }
    this.worker.terminate();
    this.worker = this.sent = undefined;
    this.isReady = false;
    for (const resolve of this.waiting.values()) {
      resolve(null);
    }
    this.waiting.clear();
    this.onState({ kind: "failed", reason });
  }
}
