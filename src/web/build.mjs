// Joins the page's markup, styles and scripts and the engine into one file.
// Usage: node build.mjs ENGINE.wasm PAGE.html

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MAX_BYTES = 3_000_000;
const here = dirname(fileURLToPath(import.meta.url));
/** @type {Set<string>} */
const libraries = new Set();

/** @param {string} file */
function read(file) {
  return readFileSync(join(here, file), "utf8");
}

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: here,
    entryPoints: [`page/${entry}`],
    target: ["chrome109", "firefox115", "safari16.4"],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const library = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (library) libraries.add(library[0]);
  }
  return outputFiles.map(({ text }) => text).join("");
}

/** The notices of the engine's libraries and font, and then those of the page's own libraries. */
function licences() {
  const texts = [...libraries].sort().flatMap((library) =>
    readdirSync(join(here, library))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${library.replace("node_modules/", "")}\n\n${read(join(library, file))}`),
  );
  return [read("../../NOTICES.txt"), ...texts].join(`\n${"-".repeat(80)}\n\n`);
}

/**
 * Compressed, and in base 85, which takes less room than base 64. `page/bytes.ts` reads it.
 * Chromium parses short paragraphs much faster than it does a script.
 * @param {string} id
 * @param {string | Buffer} content
 */
function packed(id, content) {
  const gzip = gzipSync(content, { level: 9 });
  const words = Buffer.concat([gzip], Math.ceil(gzip.length / 4) * 4);
  const digits = Buffer.alloc((words.length / 4) * 5).map(
    (_, at) =>
      40 + (Math.floor(words.readUInt32BE(Math.floor(at / 5) * 4) / 85 ** (4 - (at % 5))) % 85),
  );
  const pieces = digits
    .toString()
    .replaceAll("<", "~")
    .replace(/.{1,60000}/g, "<p>$&</p>");
  return `<template id="${id}" data-bytes="${gzip.length}">${pieces}</template>`;
}

/** @param {string} script The page's security policy lets it run. */
function permit(script) {
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

const [engine, output] = process.argv.slice(2);
if (!engine || !output) throw new Error("usage: node build.mjs ENGINE.wasm PAGE.html");

const [boot, main] = [bundle("boot.ts"), bundle("main.ts")];
/** @type {Record<string, string>} */
const parts = {
  "%HASH%": [boot, main].map(permit).join(" "),
  "<!--STYLE-->": `<style>${bundle("styles/index.css")}</style>`,
  "<!--ICONS-->": read("page/icons.svg"),
  "<!--BOOT-->": [
    `<script id="worker" type="text/plain">${bundle("engine/worker.ts")}</script>`,
    `<script>${boot}</script>`,
  ].join("\n"),
  "<!--SCRIPTS-->": [
    packed("engine", readFileSync(engine)),
    packed("main", main),
    packed("licences", licences()),
  ].join("\n"),
};
// Chromium reads a page much faster if it is all ASCII, as the scripts and the styles already are.
const page = read("page/index.html")
  .replace(/[^ -~\n]/gu, (letter) => `&#${letter.codePointAt(0)};`)
  .replace(/%HASH%|<!--[A-Z]+-->/g, (mark) => parts[mark] ?? mark);
writeFileSync(output, page);

const bytes = Buffer.byteLength(page);
console.log(`${output}: ${bytes} bytes`);
if (bytes > MAX_BYTES) throw new Error(`the page must stay under ${MAX_BYTES} bytes`);
