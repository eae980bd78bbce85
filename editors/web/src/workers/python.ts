// The worker that runs the language server in Pyodide.
import type * as Pyodide from "pyodide";
import { address, CACHE } from "./cache";
import type { WorkerMessage } from "./messages";

declare const self: DedicatedWorkerGlobalScope;
declare const PYTHON: { runtime: string; lockFile: object; standardLibrary: string; archives: string[]; bytes: number };

type Receiver = (json: string) => void;

const copies: Promise<void>[] = [];

function tell(message: WorkerMessage): void {
  self.postMessage(message);
}

function fail(reason: unknown): void {
  tell({ kind: "failed", reason: reason instanceof Error ? reason.message : String(reason) });
}

/** Spares the service worker a second download: the browser's own cache may refuse a file this large. */
async function keep(response: Response): Promise<void> {
  const cache = await caches.open(CACHE);
  await ((await cache.match(response.url)) ? response.body?.cancel() : cache.put(response.url, response));
}

/** Pyodide fetches its own files, and reports neither progress nor every failure. So `fetch` does. */
function watchDownloads(): void {
  const plainFetch = self.fetch.bind(self);
  let loaded = 0;
  const counter = () =>
    new WritableStream<Uint8Array>({
      write(chunk) {
        loaded += chunk.length;
        tell(loaded < PYTHON.bytes ? { kind: "downloading", loaded, total: PYTHON.bytes } : { kind: "starting" });
      },
    });
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) {
        throw new Error(`${response.url} could not be downloaded (status ${String(response.status)})`);
      }
      response.clone().body?.pipeTo(counter()).catch(fail);
      copies.push(keep(response.clone()).catch(console.warn));
      return response;
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

async function loadPython(): Promise<Pyodide.PyodideAPI> {
  const { loadPyodide } = (await import(address(`${PYTHON.runtime}/pyodide.mjs`))) as typeof Pyodide;
  return loadPyodide({
    indexURL: address(`${PYTHON.runtime}/`),
    packageBaseUrl: address(`${PYTHON.runtime}/`),
    stdLibURL: address(PYTHON.standardLibrary),
    lockFileContents: JSON.stringify(PYTHON.lockFile),
  });
}

async function startServer(): Promise<Receiver> {
  watchDownloads();
  const downloads = PYTHON.archives.map(async (name) => (await fetch(address(name))).arrayBuffer());
  const [python, ...archives] = await Promise.all([loadPython(), ...downloads]);
  // They would stand still while Python has this thread.
  await Promise.all(copies);
  for (const archive of archives) {
    python.unpackArchive(archive, "zip");
  }
  const bridge = python.pyimport("lenient_server.browser") as { start(send: Receiver): Receiver };
  return bridge.start((json) => {
    tell({ kind: "lsp", json });
  });
}

const server = startServer();
server.catch(fail);
self.addEventListener("unhandledrejection", (event) => {
  fail(event.reason);
});
self.addEventListener("message", ({ data }: MessageEvent<string>) => {
  void server.then((receive) => {
    receive(data);
  });
});
