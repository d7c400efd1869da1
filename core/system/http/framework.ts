import type { Language } from "../../base/languages.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { RouteTree } from "./route-tree.ts";
import type { Operation } from "./types.ts";

/** Selects the files that a reader is given. It is answered from the index, without reading any file. */
export interface FileFilter {
  languages: readonly Language[];
  /** The filter selects nothing unless this one selects a file, which shows that the framework is in use. */
  needs?: FileFilter;
  /** Names that such a file mentions or exports. */
  signs?: readonly string[];
  /** Names that count as a sign only where they are exported. */
  exports?: readonly string[];
  /** Modules whose import counts as a sign. */
  imports?: readonly string[];
  /** Endings of names that count as signs. */
  signEndings?: readonly string[];
  /** Words in its text that count like an import of a file with a sign. They find parameters, which the index of names lacks. */
  words?: readonly string[];
  /** If given, the file must mention one of these, and may be linked by imports to a file with a sign in place of having one. */
  calls?: readonly string[];
  /** A file whose path matches is selected without a sign. */
  path?: RegExp;
  /** Also selects the files that name an interface or abstract class of a selected file, as they may inherit its routes. */
  subtypes?: boolean;
  /** Only test code is selected. */
  inTests?: true;
}

/** What a reader works with. It adds the routers and routes that it finds to `tree`. */
export interface RouteContext {
  flow: Flow;
  tree: RouteTree;
  /** The text of each file that matches a reader's `configPaths`. */
  configFiles: ReadonlyMap<IndexedFile, string>;
  /** Those of the workspace's OpenAPI documents. */
  operations: readonly Operation[];
  /** The packages that the manifest at a path depends on. */
  dependenciesIn(path: string): readonly string[];
}

/** Finds the routes of one framework, or of several that register routes in the same way. */
export interface RouteReader {
  filters: readonly FileFilter[];
  /** The paths of configuration files that bear on routes. */
  configPaths?: RegExp;
  read(files: readonly IndexedFile[], reading: RouteContext): void;
}

/** A reader that must first await something, such as a parser that is seldom needed. */
export interface LoadingRouteReader extends Omit<RouteReader, "read"> {
  load(snapshot: Snapshot): Promise<Pick<RouteReader, "read">>;
}
