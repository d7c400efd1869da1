import { parse } from "smol-toml";
import type { Table } from "../../../link/manifests/data.ts";

export interface Toml {
  fields: Table;
  /** The line of the `name` key that has this value. */
  lineOfName(value: string): number;
  /** The parser gives no positions, so this is the first key or string, among the dependencies, that is the word. */
  lineOf(word: string): number;
}

const LISTS = /dependenc|packages\]|scripts\]/;

export function readToml(text: string): Toml {
  const fields = parse(text, { integersAsBigInt: "asNeeded" });
  const lines = text.split("\n");
  const lineByWord = new Map<string, number>();
  let isListing = false;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("[")) isListing = LISTS.test(line);
    else if (/^dependencies\b/.test(line)) isListing = true;
    if (!isListing || line.trimStart().startsWith("#")) continue;
    for (const [, word = ""] of line.matchAll(/(?:^\s*|["']|dependencies\.)(\w[\w.-]*)/g)) {
      const key = word.replace(/\.(?:workspace|version|path)$/, "");
      if (!lineByWord.has(key)) lineByWord.set(key, index + 1);
    }
  }
  return {
    fields,
    lineOfName: (value) =>
      Math.max(1, lines.findIndex((line) => /^name\b/.test(line) && line.includes(value)) + 1),
    lineOf: (word) => lineByWord.get(word) ?? 1,
  };
}
