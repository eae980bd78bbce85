// The licences of the npm packages in a bundle.
import { readdirSync, readFileSync } from "node:fs";

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file));
  if (!files.length) {
    throw new Error(`${name} is bundled, but has no licence file`);
  }
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return [`${name} ${version}\n${"-".repeat(40)}`, ...texts].join("\n\n");
}

/** `inputs` are the files that esbuild read. */
export function bundledNotices(inputs) {
  const packages = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(packages)].sort().map(notice);
}
