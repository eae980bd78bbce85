// Gathers all that a .vsix carries but the server: the bundled extension, its page, and the licences.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { bundledNotices } from "../../notices.mjs";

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
const notices = [
  "The extension itself (dist/extension.js) contains the packages below. Where there is a folder `server`,\n" +
    "server/NOTICE and server/licenses cover what is in it.",
  ...bundledNotices(Object.keys(metafile.inputs)),
];
writeFileSync("ThirdPartyNotices.txt", `${notices.join("\n\n\n")}\n`);
copyFileSync("../../LICENSE", "LICENSE");

// An extension's page loads pictures only from the web, so it has none unless $PICTURES_URL serves this folder.
const pictures = process.env.PICTURES_URL;
const page = readFileSync("README.md", "utf8").replace(/^(!\[.*\])\((.+)\)\r?\n/gm, (_, caption, file) =>
  pictures ? `${caption}(${pictures}/${file})\n` : "",
);
writeFileSync("dist/page.md", page);
