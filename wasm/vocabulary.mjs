import { readFileSync } from "node:fs";
import { moduleOf, number, OP, SECTION, withLength } from "./encoding.mjs";

// `core/context/vocabulary.ts` reads what is written here, and describes the layout.
const BUCKETS = 1 << 16;
const WORD = 4;
const PAGE = 1 << 16;
const EXPORTED_MEMORY = 2;

/**
 * Turns a tiktoken rank file into a hash table that is used as it lies, with no parsing. It is wrapped as the memory
 * of a WebAssembly module, so that every host loads it as it loads the other binaries.
 * @param {string} rankFile
 */
export function vocabularyModule(rankFile) {
  /** @type {Buffer[][]} */
  const buckets = Array.from({ length: BUCKETS }, () => []);
  for (const line of readFileSync(rankFile, "latin1").trim().split("\n")) {
    const [encoded = "", rank] = line.split(" ");
    const token = Buffer.from(encoded, "base64");
    const entry = Buffer.allocUnsafe(WORD + token.length);
    entry.writeUInt32LE((Number(rank) << 8) | token.length);
    token.copy(entry, WORD);
    buckets[bucketOf(token)]?.push(entry);
  }

  const starts = Buffer.alloc((BUCKETS + 1) * WORD);
  let offset = starts.length;
  buckets.forEach((entries, bucket) => {
    starts.writeUInt32LE(offset, bucket * WORD);
    for (const entry of entries) offset += entry.length;
  });
  starts.writeUInt32LE(offset, BUCKETS * WORD);
  return moduleHolding(Buffer.concat([starts, ...buckets.flat()]));
}

/** @param {Buffer} token */
function bucketOf(token) {
  let hash = 0;
  for (const byte of token) hash = Math.imul(hash ^ byte, 0x9e3779b1) + 1;
  return hash >>> 16;
}

/** @param {Buffer} data */
function moduleHolding(data) {
  return moduleOf([
    [SECTION.memory, [[0, ...number(Math.ceil(data.length / PAGE))]]],
    [SECTION.export, [[...withLength(Buffer.from("memory")), EXPORTED_MEMORY, 0]]],
    [SECTION.data, [Buffer.concat([Buffer.of(0, OP.i32Const, 0, OP.end), withLength(data)])]],
  ]);
}
