import type { GraphNode } from "../../../api/graph.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";

/** One place that makes, changes or drops a column. */
export interface Definition {
  table: string;
  name: string;
  /** The model's field that stands for it. */
  field?: string | undefined;
  /** `derives` takes the name from the field's, which a naming convention may change. */
  act: "names" | "derives" | "alters" | "drops";
  file: IndexedFile;
  line: number;
}

export interface Column {
  node: GraphNode;
  table: string;
  name: string;
  /** Its name, and those of its fields. */
  spellings: string[];
  definitions: Definition[];
  /** A migration removed it. Code may still use it. */
  isDropped: boolean;
}

/** What a word may be a column of. */
export interface Claim {
  word: string;
  line: number;
  /** The nearest scope first. Without any, only the rarity of the word can tell. */
  scopes: string[][];
  act: "reads" | "writes";
  basis: "proven" | "possible";
  /** It is a member of some value, which says more than a key does. */
  isMember?: boolean;
  /** The name of that value, where nothing else is known of it. */
  holder?: string;
}

/** `resetAt` and `reset_at` are one column, since naming conventions turn one into the other. */
export const plain = (name: string) => name.toLowerCase().replace(/(?<=.)_/g, "");
