// Gathers all that the .vsix carries: the bundled extension, the server's wheel, and the licences of both.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file));
  if (!files.length) {
    throw new Error(`${name} is bundled, but has no licence file`);
  }
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return [`${name} ${version}\n${"-".repeat(40)}`, ...texts].join("\n\n");
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
const packages = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [
  readFileSync("../../NOTICE", "utf8").trim(),
  "The extension itself (dist/extension.js) contains the packages below.",
  ...[...new Set(packages)].sort().map(notice),
];
writeFileSync("ThirdPartyNotices.txt", `${notices.join("\n\n\n")}\n`);
copyFileSync("../../LICENSE", "LICENSE");
const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", "../.."], {
  stdio: "inherit",
});
