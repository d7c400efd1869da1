import { DECLARATION_KINDS, type DeclarationKind } from "../extract/facts.ts";
import type { QueryInput } from "./common.ts";
import { SYSTEM_KINDS, type SystemKind } from "./graph.ts";

/** A `table` is both a declaration and a node. */
export const ASK_KINDS = [
  ...new Set([...DECLARATION_KINDS, "symbol", "text", "file", ...SYSTEM_KINDS] as const),
];

export interface AskInput extends QueryInput {
  /** Words, a symbol's name, or a "quoted phrase". */
  query: string;
  /** A repository's path or folder name. */
  repo?: string;
  /** A file, folder or glob. */
  path?: string;
  lang?: string;
  /** A kind of declaration or of graph node, or `symbol` for any, `text` for none, `file` for a path. */
  kind?: (typeof ASK_KINDS)[number];
  limit?: number;
  /** The most files to parse for this answer while a very large workspace is only partly parsed. */
  maxCandidates?: number;
  /** The last word may be unfinished: complete it if no line has every word as typed. */
  prefix?: boolean;
  /** The query is a regular expression in RE2's syntax, which is matched against each line. */
  regex?: boolean;
}

export interface Hit {
  path: string;
  repo: string;
  line: number;
  /** The line without its indentation. A long one is cut around the match, with `…` at each cut. */
  text: string;
  /** What the line declares, as `Container.name`, when that is what matched. */
  symbol?: string;
  /** The kind of `symbol`, or `file` when only the path matched. */
  kind?: DeclarationKind | SystemKind | "file";
  /** The declaration that the line lies in, when it is not itself the hit. */
  within?: string;
  score: number;
}

export interface Ask {
  /** False while the workspace is only partly parsed. */
  complete: boolean;
  /** `any`: no hit had every word. */
  match: "all" | "any";
  hits: Hit[];
  /** How many hits there are. Past `limit`, words are counted by the lines that hold them all. With `capped`, at least. */
  total: number;
  /** With `regex`: how many files have a hit. */
  files?: number;
  /** How the query was read, if as a `pattern`, or as `words` although it looks like one. */
  readAs?: "pattern" | "words";
  /** The words and phrases that were looked for. */
  terms: string[];
  /** With `prefix`: the query that was searched in place of the typed one. */
  completed?: string;
  /** How many files the filters left. */
  searchedFiles: number;
  /** There are more hits than `limit`. */
  truncated: boolean;
  /** Reading candidates stopped at its limit, so hits may be missing. */
  capped: boolean;
}
