// Builds dist/web. Every file but index.html, the service worker and the licences has its hash in its name.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { buildSync } from "esbuild";
import { loadPyodide, version as pyodideVersion } from "pyodide";
import { bundledNotices } from "../../notices.mjs";

const project = resolve("../..");
const [work, site] = [`${project}/build/web`, `${project}/dist/web`];
const text = (path) => readFileSync(path, "utf8");
const hash = (data) => createHash("sha256").update(data).digest("hex").slice(0, 12);
const emitted = [];
const bundledInputs = [];

function emit(name, data) {
  writeFileSync(`${site}/${name}`, data);
  emitted.push(name);
  return name;
}

function emitHashed(path, data = readFileSync(path)) {
  const { name, ext } = parse(path);
  return emit(`${name}-${hash(data)}${ext}`, data);
}

function bundle(entry, constants = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    loader: { ".java": "text" },
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    format: "esm",
    target: "es2022",
  });
  bundledInputs.push(...Object.keys(metafile.inputs));
  return outputFiles[0].contents;
}

function installLibraries({ abi_version, python }) {
  const options = ["--quiet", "--disable-pip-version-check", "--no-compile", "--no-deps", "--require-hashes"];
  const target = [`--platform=pyemscripten_${abi_version}_wasm32`, `--python-version=${python}`, "--only-binary=:all:"];
  const what = [`--target=${work}/libraries`, "--requirement=requirements.txt"];
  execFileSync(
    process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3"),
    ["-m", "pip", "install", ...options, ...target, "--ignore-requires-python", ...what],
    { stdio: "inherit" },
  );
}

/** Writes the archives, and returns the Java releases that the core knows. */
async function packPython() {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/project", project);
  pyodide.mountNodeFS("/work", work);
  try {
    pyodide.runPython(text("scripts/pack.py"));
  } catch (error) {
    // Node would print Pyodide's one line of a megabyte before it.
    console.error(error.message);
    process.exit(1);
  }
  return [...pyodide.pyimport("lenient_core.text.limits").RELEASES];
}

function libraryNotices() {
  return readdirSync(`${work}/libraries`, { recursive: true })
    .filter((path) => /\.dist-info.*(licen[cs]e|copying)/i.test(path) && statSync(`${work}/libraries/${path}`).isFile())
    .sort()
    .map((path) => `${path.replace(".dist-info", "")}\n${"-".repeat(40)}\n\n${text(`${work}/libraries/${path}`)}`);
}

const runtime = `pyodide-${pyodideVersion}`;
for (const folder of [work, site]) {
  rmSync(folder, { recursive: true, force: true });
}
mkdirSync(`${site}/${runtime}`, { recursive: true });

const { info } = JSON.parse(text("node_modules/pyodide/pyodide-lock.json"));
installLibraries(info);
const releases = await packPython();
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  emit(`${runtime}/${name}`, readFileSync(`node_modules/pyodide/${name}`));
}
const standardLibrary = emitHashed(`${work}/standard-library.zip`);
const archives = [emitHashed(`${work}/libraries.zip`), emitHashed(`${work}/product.zip`)];
const fetched = [`${runtime}/pyodide.asm.wasm`, standardLibrary, ...archives];
const bytes = fetched.reduce((sum, name) => sum + statSync(`${site}/${name}`).size, 0);

const PYTHON = { runtime, lockFile: { info, packages: {} }, standardLibrary, archives, bytes };
const WORKER = emitHashed("worker.js", bundle("src/workers/python.ts", { PYTHON }));
const script = emitHashed("main.js", bundle("src/main.ts", { WORKER, RELEASES: releases }));
const page = text("src/index.html")
  .replace("main.ts", script)
  .replace("style.css", emitHashed("src/style.css"))
  .replace("icon.svg", emitHashed("src/icon.svg"));
const notices = [
  ...[`${project}/LICENSE`, `${project}/NOTICE`, "runtime-licenses.txt"].map(text),
  ...bundledNotices(bundledInputs),
  ...libraryNotices(),
];
const licenses = `\ufeff${notices.map((one) => one.trim()).join("\n\n\n")}\n`;
const FILES = { hashed: [...emitted], named: ["./", "licenses.txt"], version: hash(page + licenses) };
emit("index.html", page);
emit("licenses.txt", licenses);
emit("service-worker.js", bundle("src/workers/offline.ts", { FILES }));
console.log(`Built ${site}`);
