import { createScanner } from "jsonc-parser";
import type { EmbeddingRules } from "../../walk/language.ts";
import { blank } from "../../walk/rules.ts";
import { LiftedCode } from "./lifted.ts";

/** A cell magic that hands its cell to another program. */
const FOREIGN_CELL = /^\s*%%(?!time|capture|prun)/;
/** It stands before a statement. */
const TIMING = /^( *)(%time(?:it)? +(?=[\w(]))/;
/** A line magic, a shell command or a request for help. */
const IPYTHON = /^([ \t]*)(?:%%?[a-z]|![^=]|\?|[\w.]+\?\??$|[\w, ]{1,80}= ?[!%][a-z])/;

interface Cell {
  isCode: boolean;
  /** Each string of its source, and the offset of its first character. */
  source: { at: number; text: string }[];
}

/** Goes by tokens, since offsets are needed, and a notebook may be cut off or nested without end. */
function readNotebook(text: string): { cells: Cell[]; isPython: boolean } {
  const scanner = createScanner(text, true);
  const cells: Cell[] = [];
  let isPython = true;
  /** The key at each depth. A list has none. */
  const keys: (string | undefined)[] = [];
  let previous = "";
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const at = scanner.getTokenOffset();
    const token = text.charAt(at);
    const depth = keys.length;
    const cell = keys[0] === "cells" ? cells.at(-1) : undefined;
    if (token === "{" && depth === 2 && keys[0] === "cells") cells.push({ isCode: false, source: [] });
    if (token === "{" || token === "[") keys.push(token === "{" ? "" : undefined);
    else if (token === "}" || token === "]") keys.pop();
    else if (token === '"') {
      const value = scanner.getTokenValue();
      if (keys.at(-1) !== undefined && previous !== ":") keys[depth - 1] = value;
      else if (cell && keys[2] === "cell_type") cell.isCode = value === "code";
      else if (cell && keys[2] === "source") cell.source.push({ at: at + 1, text: value });
      else if (depth === 3 && keys.join(".") === "metadata.kernelspec.language")
        isPython = /^python/i.test(value);
    }
    previous = token;
  }
  return { cells, isPython };
}

/** A line as Python, with a space for each backslash that a closed string had in JSON, so that columns stay. */
function pythonOf(line: string): string {
  const code = line.replace(TIMING, (_, indent, magic) => `${indent}0;${blank(magic).slice(2)}`);
  const indent = IPYTHON.exec(code)?.[1];
  if (indent !== undefined) return `${indent}pass`;
  return code.replace(/"(?<!\\")(?:[^"\\]|\\.)*"(?!")/g, (string) =>
    string.padEnd(JSON.stringify(string).length - 2),
  );
}

/** A Jupyter notebook is its code cells, left on their lines of the JSON. */
export const notebook: EmbeddingRules = {
  embedded(text) {
    const lifted = new LiftedCode(text);
    const { cells, isPython } = readNotebook(text);
    for (const { isCode, source } of isPython ? cells : []) {
      if (!isCode || FOREIGN_CELL.test(source[0]?.text ?? "")) continue;
      for (const { at, text: written } of source) {
        // A cell that is one string has one line of the file, where only simple statements can stand.
        const lines = written.trimEnd().split(/\r?\n/);
        const kept = lines.length > 1 ? lines.filter((line) => !/^\s*(?:#|$)/.test(line)) : lines;
        lifted.write(at, kept.map(pythonOf).join("; "));
      }
    }
    // A backslash continues a line only from its very end.
    return { language: "python", text: lifted.finish().replace(/\\ +\n/g, "\\\n") };
  },
};
