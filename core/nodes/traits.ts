import type { NodeKind, Relation } from "../api/graph.ts";
import { nameOf } from "../base/folders.ts";

interface KindTraits {
  /** It is a file or a declaration in one. */
  isCode?: true;
  /** It is called or requested, so a walk from it is about what happens next. */
  runs?: true;
  /** The word that text spells it by, given its name. `refs` looks for that word. */
  spelling?(name: string): string | undefined;
}

const verbatim = (name: string) => name;

export const KIND_TRAITS: Record<NodeKind, KindTraits> = {
  repo: {},
  module: {},
  file: { isCode: true, spelling: nameOf },
  function: { isCode: true, runs: true },
  type: { isCode: true },
  variable: { isCode: true },
  table: { spelling: verbatim },
  column: { spelling: (name) => name.slice(name.indexOf(".") + 1) },
  collection: { spelling: verbatim },
  // A route is spelt by its path up to the first parameter.
  endpoint: { runs: true, spelling: (name) => /^\S+ (\/[\w./-]*\w)/.exec(name)?.[1] },
  rpc: { runs: true, spelling: (name) => /\b(\w+)(?:@|$)/.exec(name)?.[1] },
  topic: { runs: true, spelling: (name) => name.replace(/(?<=.)@.*/, "") },
  package: {},
  env: { spelling: verbatim },
  service: {},
};

interface RelationTraits {
  /** It only says how the code is organised, so a path takes it as a last resort. */
  isStructural?: true;
  /** It reaches another process or stored data, so it is the last to be cut from a long answer. */
  isEffect?: true;
  /** It belongs to the code around its line, and so to an inline handler if the line is in one. */
  followsLine?: true;
}

/** In the order in which edges are shown: what runs comes before what is only named. */
export const RELATION_TRAITS: Record<Relation, RelationTraits> = {
  calls: { followsLine: true },
  requests: { isEffect: true, followsLine: true },
  publishes: { isEffect: true, followsLine: true },
  renders: { followsLine: true },
  handles: {},
  reads: { isEffect: true, followsLine: true },
  writes: { isEffect: true, followsLine: true },
  extends: { isStructural: true },
  implements: { isStructural: true },
  references: { followsLine: true },
  imports: { isStructural: true },
  reexports: { isStructural: true },
  sets: {},
  depends: {},
  defines: { isStructural: true },
};
