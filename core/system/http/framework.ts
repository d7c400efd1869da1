import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { FileFilter } from "../reading/likely-files.ts";
import type { RouteTree } from "./route-tree.ts";
import type { Operation } from "./types.ts";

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
