// Finding and running other programs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstat } from "node:fs/promises";
import * as path from "node:path";
import { createInterface } from "node:readline";
import which from "which";

/** A program from the Microsoft Store is a special link, which Windows can run but not follow. */
async function storeAlias(name: string): Promise<string | undefined> {
  if (process.platform !== "win32") {
    return undefined;
  }
  const file = /\.exe$/i.test(name) ? name : `${name}.exe`;
  const found = await lstat(file).catch(() => undefined);
  return found && !found.isDirectory() ? file : undefined;
}

/** Where `name` is. What is found only by way of the current folder, which may be anyone's, does not count. */
export async function locate(name: string): Promise<string | undefined> {
  if (path.isAbsolute(name)) {
    return (await which(name, { nothrow: true })) ?? (await storeAlias(name));
  }
  for (const folder of (process.env.PATH ?? "").split(path.delimiter)) {
    const found = path.isAbsolute(folder) && (await locate(path.join(folder, name)));
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** Runs Python in isolated mode, in which it imports nothing from the current folder. */
export async function runPython(
  python: string,
  args: string[],
  onLine: (line: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const child = spawn(python, ["-I", "-u", ...args], {
    signal,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  let complaint = "";
  createInterface(child.stdout).on("line", onLine);
  createInterface(child.stderr).on("line", (line) => {
    complaint = line.trim() || complaint;
    onLine(line);
  });
  await once(child, "close");
  if (child.exitCode !== 0) {
    throw new Error(complaint || `${python} failed`);
  }
}
