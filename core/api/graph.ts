import type { DeclarationKind } from "../extract/facts.ts";
import type { QueryInput } from "./common.ts";
import type { Budgeted } from "./context.ts";
import type { UnboundMention } from "./refs.ts";

/** The kinds of node that stand for a declaration. Their keys hold a path: `function:src/a.ts#run`. */
export const DECLARED_KINDS = ["function", "type", "variable"] as const;
/** The kinds of node that code refers to by a name alone, as in `table:users`. */
export const SYSTEM_KINDS = [
  "table",
  "column",
  "collection",
  "endpoint",
  "rpc",
  "topic",
  "package",
  "env",
  "service",
] as const;

export type DeclaredKind = (typeof DECLARED_KINDS)[number];
export type SystemKind = (typeof SYSTEM_KINDS)[number];
/** A `module` is something imported that is no file of the workspace. */
export type NodeKind = "repo" | "file" | "module" | DeclaredKind | SystemKind;

export const isDeclaredKind = (kind?: string): kind is DeclaredKind =>
  DECLARED_KINDS.some((it) => it === kind);
export const isSystemKind = (kind?: string): kind is SystemKind => SYSTEM_KINDS.some((it) => it === kind);

export const RELATIONS = [
  "calls",
  "extends",
  "implements",
  "references",
  "imports",
  "reexports",
  "reads",
  "writes",
  "handles",
  "requests",
  "publishes",
  "renders",
  "sets",
  "depends",
  "defines",
] as const;

export type Relation = (typeof RELATIONS)[number];
export type Direction = "in" | "out" | "both";
export type GraphFormat = "text" | "json" | "mermaid" | "dot";

export interface GraphInput extends QueryInput {
  /** A node's key or part of one, a name, a path, or `path:line`. */
  key?: string;
  /** Find the shortest paths from `key` to what this selects, in place of a neighbourhood. */
  to?: string;
  direction?: Direction;
  /** From 1 to 8. */
  depth?: number;
  relation?: Relation;
  /** The most edges to return, or with `to` the most paths. */
  limit?: number;
  /** The whole graph, in place of one key's neighbourhood. */
  export?: boolean;
  format?: GraphFormat;
}

export interface GraphNode {
  key: string;
  /** What comes before the colon in `key`. */
  kind: NodeKind;
  /** Where it is declared. */
  path?: string;
  line?: number;
  declaredAs?: DeclarationKind;
  /** For a column, the names of the fields that stand for it, where they differ from its own. */
  aliases?: string[];
  /** For an endpoint, the OpenAPI operations that describe it. A pointer is a JSON pointer into `path`. */
  operations?: {
    path: string;
    line: number;
    pointer: string;
    responses: { status: string; pointer: string; line: number; schema?: string }[];
  }[];
}

/** It points from the user to the thing used. `path` and `line` are where that happens. */
export interface GraphEdge {
  from: string;
  to: string;
  relation: Relation;
  path: string;
  line: number;
  basis: "proven" | "possible";
  /** Why it is only possible, or why an import leads to no file. */
  reason?: string;
  /** The line of the overload that is called or that handles, if it is not the first, at which `to` is cited. */
  toLine?: number;
}

export interface Graph {
  /** The keys that `key` selected, the best first. */
  matches: string[];
  /** The matches whose edges were followed. When there are many, that is some or none of them. */
  followed: string[];
  /** With `to`: the keys that it selected. */
  targets?: string[];
  /** With `to`: the shortest paths, the surest first, each as its edges in order. */
  paths?: GraphEdge[][];
  nodes: GraphNode[];
  edges: GraphEdge[];
  /**
   * Lines that spell the name of a followed node, and that nothing binds: the uses that `edges` may lack. The
   * likeliest come first. Absent when the uses were not asked for.
   */
  mentions?: (UnboundMention & { name: string })[];
  /** How many there are: `mentions` holds no more than edges may be. */
  mentionCount?: number;
  /** An export's limit of files to read stopped the search, so there may be more. */
  mentionsCapped?: boolean;
  /** There are more edges or matches than these. */
  truncated: boolean;
  /** How many `name-only` edges the whole graph leaves out, because their use fits more than ten methods. */
  omittedGuesses?: number;
  /** The declared name nearest to a key that matched nothing. */
  nearest?: string;
  /** What was asked, with the defaults filled in. */
  request: Pick<GraphInput, "key" | "to" | "relation" | "limit"> &
    Required<Pick<GraphInput, "direction" | "depth" | "format">>;
  /** The Mermaid or DOT source, if that was the format. */
  diagram?: string;
}

export interface MapInput extends QueryInput {
  budget?: number;
  /** Favour what these words are about. */
  query?: string;
  /** A repository's path or folder name. */
  repo?: string;
  /** A file, folder or glob. */
  path?: string;
}

export interface MapSymbol {
  /** As `Container.name`. */
  name: string;
  kind: DeclarationKind;
  line: number;
  /** The declaration up to its body, on one line. A long one is cut, with `…` at the cut. */
  signature: string;
}

export interface Outline extends Budgeted {
  /** The most central first. */
  files: { path: string; symbols: MapSymbol[] }[];
}
