import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BINARIES } from "./binaries.mjs";
import { encoderModule } from "./encoder.mjs";
import { readNumber, readSections, readWithLength, SECTION, withLength, withSections } from "./encoding.mjs";
import { lexerInputModule } from "./lexer-input.mjs";
import { splitLexer } from "./split-lexer.mjs";
import { vocabularyModule } from "./vocabulary.mjs";

const MEMORY_INFO_SUBSECTION = 1;
/** Unpacking costs a short command more than a smaller grammar saves on disk. */
const LARGEST_PLAIN_BYTES = 2_500_000;

/**
 * Copies the WebAssembly binaries out of the packages that provide them.
 * @param {string} nodeModules
 * @param {string} destination
 */
export function prepareBinaries(nodeModules, destination) {
  mkdirSync(destination, { recursive: true });
  for (const [name, source] of Object.entries(BINARIES)) {
    const binary = splitLexer(upgradeDylink(readFileSync(join(nodeModules, source))));
    writeFileSync(join(destination, name), binary.length > LARGEST_PLAIN_BYTES ? compressed(binary) : binary);
  }
  writeFileSync(join(destination, "lexer-input.wasm"), lexerInputModule());
  writeFileSync(join(destination, "encoder.wasm"), encoderModule());
  const ranks = join(nodeModules, "gpt-tokenizer/data/o200k_base.tiktoken");
  writeFileSync(join(destination, "o200k.wasm"), vocabularyModule(ranks));
}

/**
 * A module whose only section is the compressed grammar. Any host can serve or compile it as it does the other binaries.
 * @param {Buffer} binary
 */
function compressed(binary) {
  const content = Buffer.concat([withLength(Buffer.from("gzip")), gzipSync(binary)]);
  return withSections(binary, [{ id: SECTION.custom, content }]);
}

/**
 * Older Emscripten opened a side module with a `dylink` section, which web-tree-sitter no longer reads.
 * Its successor `dylink.0` holds the same four numbers (memory and table size and alignment) in a subsection.
 * @param {Buffer} binary
 */
function upgradeDylink(binary) {
  const [first, ...others] = readSections(binary);
  if (first?.id !== SECTION.custom) return binary;
  const name = readWithLength(first.content, 0);
  if (name.content.toString("latin1") !== "dylink") return binary;

  let numbersEnd = name.end;
  for (let count = 0; count < 4; count++) numbersEnd = readNumber(first.content, numbersEnd).end;
  const content = Buffer.concat([
    withLength(Buffer.from("dylink.0")),
    Buffer.of(MEMORY_INFO_SUBSECTION),
    withLength(first.content.subarray(name.end, numbersEnd)),
  ]);
  return withSections(binary, [{ id: SECTION.custom, content }, ...others]);
}
