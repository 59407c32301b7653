// Puts the page and all that it needs into one file. Usage: node build.js CHECKER.wasm OUT.html
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [checker, out] = process.argv.slice(2);
const read = (path) => readFileSync(path, "utf8");
const output = (command, ...args) => execFileSync(command, args, { encoding: "utf8", maxBuffer: 1e8 });
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

function part(name, path) {
  return `<script type="text/plain" data-part="${name}">${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}</script>`;
}

// Most packages offer a choice of licences, and MIT's is the shortest.
function notice(name, folder) {
  const all = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright|unlicense)[^/]*$/i.test(file) && file !== "LICENSES");
  const chosen = all.some((file) => /mit/i.test(file)) ? all.filter((file) => !/apache|unlicense/i.test(file)) : all;
  return [`== ${name} ==`, ...chosen.map((file) => read(join(folder, file)))].join("\n\n");
}

function licences() {
  const { version } = JSON.parse(read("node_modules/pyodide/package.json"));
  const { packages } = JSON.parse(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=wasm32-wasip1"));
  const used = output("cargo", "tree", "--locked", "--target=wasm32-wasip1", "--edges=normal,no-proc-macro", "--prefix=none");
  const crates = packages.filter((it) => it.source && used.includes(`\n${it.name} v${it.version}`));
  return [
    `== Pyodide ${version} ==\n\nPyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n` +
      `It is included unchanged. Its source, with the notices of the libraries in it, is at https://github.com/pyodide/pyodide/tree/${version}`,
    `== Python ==\n\n${output("python3", "-c", "import sysconfig; print(open(sysconfig.get_path('stdlib') + '/LICENSE.txt').read())")}`,
    notice("browser_wasi_shim", "node_modules/@bjorn3/browser_wasi_shim"),
    ...crates.map((it) => notice(`${it.name} ${it.version} (${it.license})`, dirname(it.manifest_path))),
  ].join("\n\n");
}

const names = readdirSync("../src/assignment/built-in").map((file) => file.replace(".toml", "")).sort();
const pieces = {
  style: ["base.css", "web/base/forms.css", "marks/pages/pages.css"].map((file) => read(`../src/${file}`)).join(""),
  assignments: names.map((name) => `<option value="${name}">${name}</option>`).join(""),
  licences: licences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  parts: [part("guess.wasm", checker), ...PYODIDE.map((name) => part(name, `node_modules/pyodide/${name}`))].join("\n"),
  worker: buildSync({ entryPoints: ["worker.js"], bundle: true, format: "esm", loader: { ".py": "text" }, write: false }).outputFiles[0].text,
  script: read("page.js"),
};
writeFileSync(out, read("check.html").replace(/@@(\w+)@@/g, (_, name) => pieces[name]));
