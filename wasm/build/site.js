// Writes the static site into dist/site: the page, with the package as its source of answers.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { Resvg } from "@resvg/resvg-js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** It stands in place of the script that waits out an upgrade of the server. */
const HEAD = `<link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <script type="module" src="assets/offline.js"></script>`;

/** @param {string} path */
const read = (path) => readFileSync(join(ROOT, path));

/**
 * @param {string} folder
 * @param {string} [prefix] Goes before each name.
 * @returns {[string, Buffer][]}
 */
function filesIn(folder, prefix = "") {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join(ROOT, folder, name)).isFile());
  return files.map((name) => [prefix + name.replaceAll(sep, "/"), read(join(folder, name))]);
}

/** @param {number} pixels A phone rounds the corners itself. */
function icon(pixels) {
  const drawing = new Resvg(read("web/assets/icon.svg"), {
    fitTo: { mode: "width", value: pixels },
    background: "#26221c",
  });
  return drawing.render().asPng();
}

const packaged = filesIn("wasm/package", "package/").filter(
  ([name]) => /\.(js|wasm)$/.test(name) && !name.includes("node"),
);
// A later file takes the place of an earlier one with its name.
const assets = new Map([...filesIn("web/assets"), ...packaged, ...filesIn("wasm/site/assets")]);
assets.delete("docs.js");
const page = read("web/index.html").toString().replace("<script></script>", HEAD);
const worker = read("wasm/site/service-worker.js");
const manifest = read("wasm/site/manifest.webmanifest");

const hash = createHash("sha256");
for (const part of [page, worker, manifest, ...[...assets].flat()]) hash.update(part);
const name = hash.digest("hex").slice(0, 12);

/** @type {Map<string, Buffer | string>} */
const site = new Map([...assets].map(([path, bytes]) => [`assets/${name}/${path}`, bytes]));
site.set("manifest.webmanifest", manifest).set("icon-192.png", icon(192)).set("icon-512.png", icon(512));
const release = { name, files: [...site.keys()] };
site.set("index.html", page.replaceAll("assets/", `assets/${name}/`));
site.set("service-worker.js", `const RELEASE = ${JSON.stringify(release)};\n${worker}`);

const folder = join(ROOT, "dist/site");
rmSync(folder, { recursive: true, force: true });
for (const [path, bytes] of site) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}
