// Installs the bundled wheel into a Python environment of the extension's own.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { reason } from "./messages";
import { runPython } from "./programs";
import { NAME } from "./settings";

// Written last, so that an install that was cut short is never used.
const READY = "ready";

// What pip prints for each cause of failure, and what to do about it. The first that fits is meant, since an
// index that cannot be reached also has no matching distribution.
const CAUSES: [RegExp, string][] = [
  [/No space left|not enough space|quota exceeded/i, "The disk is full."],
  [/CERTIFICATE_VERIFY_FAILED/, "PyPI's certificate was not accepted. Behind a proxy, set pip's cert option."],
  [/Connection(Reset)?Error|ProxyError|TimeoutError|NameResolutionError/, "Check your network connection."],
  [/Permission denied|Access is denied|Read-only file system/, "The extension's storage folder cannot be written."],
  [
    /No matching distribution|subprocess-exited-with-error|Failed building wheel/,
    "pip found no build of a library for this Python. Check pip's index, or choose another Python.",
  ],
];

function program(environment: string, name: string): string {
  return process.platform === "win32"
    ? path.join(environment, "Scripts", `${name}.exe`)
    : path.join(environment, "bin", name);
}

async function remove(folder: string): Promise<void> {
  // Windows refuses while another window's server runs from it; the next install tries again.
  await fs.rm(folder, { recursive: true, force: true }).catch(() => undefined);
}

/**
 * An environment's folder is named by the wheel's hash and a random suffix, so an updated extension
 * never runs an old server, and two windows that install at once do not spoil each other's work.
 */
export class Installer {
  private constructor(
    private readonly home: string,
    private readonly wheel: string,
    private readonly prefix: string,
  ) {}

  static async create(context: vscode.ExtensionContext): Promise<Installer> {
    const dist = context.asAbsolutePath("dist");
    const name = (await fs.readdir(dist)).find((name) => name.endsWith(".whl"));
    if (!name) {
      throw new Error(`${dist} holds no wheel`);
    }
    const wheel = path.join(dist, name);
    const hash = createHash("sha256").update(await fs.readFile(wheel)).digest("hex");
    const home = context.globalStorageUri.fsPath;
    await fs.mkdir(home, { recursive: true });
    return new Installer(home, wheel, path.join(home, `${hash.slice(0, 8)}-`));
  }

  /** The server of this version of the extension, unless the Python under it has since been removed. */
  async installed(): Promise<string | undefined> {
    const found = (await this.environments()).find(
      (folder) =>
        folder.startsWith(this.prefix) &&
        existsSync(path.join(folder, READY)) &&
        existsSync(program(folder, "python")),
    );
    return found && program(found, "lenient-java");
  }

  /** Whether the user has agreed to an install before, so that an update need not ask again. */
  async wasInstalled(): Promise<boolean> {
    return (await this.environments()).some((folder) => existsSync(path.join(folder, READY)));
  }

  /** Returns the server's path, or nothing if the user cancels. */
  async install(python: string, log: vscode.LogOutputChannel): Promise<string | undefined> {
    const options = { location: vscode.ProgressLocation.Notification, title: NAME, cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => {
        cancel.abort();
      });
      let output = "";
      const report = (line: string) => {
        output += `${line}\n`;
        log.info(line);
        const library = /^Collecting ([\w.-]+)/.exec(line)?.[1];
        if (library) {
          progress.report({ message: `downloading ${library}…` });
        } else if (line.startsWith("Installing collected")) {
          progress.report({ message: "installing the server…" });
        }
      };
      const folder = await fs.mkdtemp(this.prefix);
      try {
        progress.report({ message: "creating a Python environment…" });
        await runPython(python, ["-m", "venv", folder], report, cancel.signal);
        // Compiling every module of every library would double the wait, and few of them are ever loaded.
        const pip = ["-m", "pip", "install", "--no-compile", "--prefer-binary", "--disable-pip-version-check"];
        await runPython(program(folder, "python"), [...pip, this.wheel], report, cancel.signal);
        await fs.writeFile(path.join(folder, READY), "");
      } catch (error) {
        await remove(folder);
        if (token.isCancellationRequested) {
          return undefined;
        }
        const advice = CAUSES.find(([sign]) => sign.test(output))?.[1] ?? "The log has the details.";
        throw new Error(`${advice} ${reason(error)}`, { cause: error });
      }
      const outdated = (await this.environments()).filter((other) => !other.startsWith(this.prefix));
      await Promise.all(outdated.map(remove));
      return program(folder, "lenient-java");
    });
  }

  private async environments(): Promise<string[]> {
    return (await fs.readdir(this.home)).map((name) => path.join(this.home, name));
  }
}
