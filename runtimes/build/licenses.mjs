import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { APACHE_GRAMMARS, BINARIES, GRAMMAR_COPYRIGHTS } from "../../wasm/binaries.mjs";
import { ROOT } from "./project.mjs";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|notice)/i;

/**
 * Collects the licence of everything that the package redistributes.
 * @param {string[]} bundledFiles
 */
export function writeLicenses(bundledFiles) {
  const sources = [...bundledFiles, ...Object.values(BINARIES).map((path) => `node_modules/${path}`)];
  const folders = new Set(sources.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const sections = [...[...folders].sort().map(packageSection), grammarSection(), apacheSection()];
  writeFileSync(join(ROOT, "dist/THIRD-PARTY-LICENSES.txt"), sections.join(`\n${"=".repeat(78)}\n\n`));
}

/** @param {string} folder */
function packageSection(folder) {
  const read = (/** @type {string} */ name) => readFileSync(join(ROOT, folder, name), "utf8").trim();
  const { name, version } = JSON.parse(read("package.json"));
  const files = readdirSync(join(ROOT, folder)).filter((file) => LICENSE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is redistributed, but has no licence file`);
  return `${name} ${version}\n\n${files.map(read).join("\n\n")}\n`;
}

/** The packages that supply the compiled grammars do not carry their authors' notices. */
function grammarSection() {
  const notices = Object.entries(GRAMMAR_COPYRIGHTS).map(
    ([name, holders]) => `${name}: Copyright (c) ${holders}`,
  );
  const mitLicense = readFileSync(join(ROOT, "LICENSE"), "utf8");
  const terms = mitLicense.slice(mitLicense.indexOf("Permission is hereby granted"));
  return `Grammars, each under the MIT License\n\n${notices.join("\n")}\n\n${terms}`;
}

function apacheSection() {
  // Any package under this licence has its terms.
  const license = readFileSync(join(ROOT, "node_modules/comlink/LICENSE"), "utf8");
  const terms = license.slice(0, license.indexOf("END OF TERMS AND CONDITIONS"));
  return `Grammars under the Apache License 2.0\n\n${APACHE_GRAMMARS.join("\n")}\n\n${terms}`;
}
