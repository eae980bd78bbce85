// Gathers all that the .vsix carries: the bundled extension, the server's wheel and the licence.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
copyFileSync("../../LICENSE", "LICENSE");
const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", "../.."], {
  stdio: "inherit",
});
