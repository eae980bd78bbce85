// Gathers all that a .vsix carries but the server: the bundled extension, its page, and the licences.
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
  "The extension itself (dist/extension.js) contains the packages below. Where there is a folder `server`,\n" +
    "server/NOTICE and server/licenses cover what is in it.",
  ...[...new Set(packages)].sort().map(notice),
];
writeFileSync("ThirdPartyNotices.txt", `${notices.join("\n\n\n")}\n`);
copyFileSync("../../LICENSE", "LICENSE");

// An extension's page loads pictures only from the web, so it has none unless $PICTURES_URL serves this folder.
const pictures = process.env.PICTURES_URL;
const page = readFileSync("README.md", "utf8").replace(/^(!\[.*\])\((.+)\)\r?\n/gm, (_, caption, file) =>
  pictures ? `${caption}(${pictures}/${file})\n` : "",
);
writeFileSync("dist/page.md", page);
