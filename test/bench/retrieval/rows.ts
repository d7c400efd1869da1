import { readFileSync } from "node:fs";
import { join } from "node:path";

const SETS = ["issues-python", "issues-multilingual", "questions", "traces"];

export interface Row {
  set: string;
  id: string;
  repo: string;
  commit: string;
  root?: string;
  query: string;
  /** Relative to `root`, like the paths in an answer. */
  gold: string[];
  goldLines: Record<string, [number, number][]>;
}

export function readRows(folder: string): Row[] {
  return SETS.flatMap((set) =>
    readFileSync(join(folder, `${set}.jsonl`), "utf8")
      .trim()
      .split("\n")
      .map((line) => {
        const { gold, gold_lines = {}, ...row } = JSON.parse(line);
        const inRoot = (path) => (row.root ? path.slice(row.root.length + 1) : path);
        const goldLines = Object.fromEntries(
          Object.entries(gold_lines).map(([path, ranges]) => [inRoot(path), ranges]),
        );
        return { ...row, set, gold: gold.map(inRoot), goldLines };
      }),
  );
}
