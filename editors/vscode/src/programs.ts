// Finding a program.
import * as path from "node:path";
import which from "which";

/** Where `name` is. What is found only by way of the current folder, which may be anyone's, does not count. */
export async function locate(name: string): Promise<string | undefined> {
  if (path.isAbsolute(name)) {
    return (await which(name, { nothrow: true })) ?? undefined;
  }
  for (const folder of (process.env.PATH ?? "").split(path.delimiter)) {
    const found = path.isAbsolute(folder) && (await locate(path.join(folder, name)));
    if (found) {
      return found;
    }
  }
  return undefined;
}
