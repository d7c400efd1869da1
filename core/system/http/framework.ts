import type { Language } from "../../base/languages.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RouteTree } from "./route-tree.ts";

/** How to find the few files worth reading, from the index alone. */
export interface Clues {
  languages: readonly Language[];
  /** Names that such a file mentions or exports. */
  signs?: readonly string[];
  /** Words of its text that count as being next to a sign. The facts do not index the names of parameters. */
  words?: readonly string[];
  /** The file must mention one of these as well. Then those next to a sign in the import table count too. */
  calls?: readonly string[];
  /** Or its path is like this. */
  path?: RegExp;
}

export interface Reading {
  flow: Flow;
  tree: RouteTree;
  /** The text of each file that a framework's `settings` asked for. */
  settings: ReadonlyMap<IndexedFile, string>;
}

/** A framework, or several that share their objects' ways. */
export interface Reader {
  clues: readonly Clues[];
  /** The paths of configuration files that bear on routes. */
  settings?: RegExp;
  read(files: readonly IndexedFile[], reading: Reading): void;
}
