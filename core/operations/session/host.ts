import type { AgentName, Initialised } from "../../api/receipt.ts";
import type { WikiPage } from "../../api/wiki.ts";
import type { Ports } from "../../ports.ts";
import type { ReadObject } from "../../store/export-sources.ts";

export interface ExportFolder {
  path: string;
  /** Atomic. */
  write(name: string, bytes: Uint8Array): Promise<void>;
  /** Removes the objects of earlier exports, and nothing else. */
  keepOnly(objects: readonly string[]): Promise<void>;
}

/** A folder that the wiki's pages are written to. */
export interface PageFolder {
  /** Absolute. */
  path: string;
  /** How to reach a path of the workspace from the folder. */
  pathTo(path: string): string;
  /** Writes these pages and removes our others, whose names it returns. It touches none that was edited or copied. */
  replace(pages: readonly WikiPage[]): string[];
}

export interface InitRequest {
  agents: readonly AgentName[];
  global: boolean;
  remove: boolean;
  warn(message: string): void;
}

export type InitOutcome = Omit<Initialised, "path" | "global">;

/** A runtime's side of a workspace: its ports, and what only a real folder has. */
export interface Host {
  /** Called again after `init`, which moves the cache. */
  connect(): { ports: Ports; cacheProblem?: string };
  /** The absolute path that results name. */
  root?: string;
  /** The root folder's own name, which is also that of a repository at the root. */
  name?: string;
  /** Whether the stored index is all there is, as with an export: nothing is refreshed or rebuilt. */
  isFixed?: boolean;
  /** Creates `.repocite/` and sets up the agents, or undoes that. */
  init?(request: InitRequest): Promise<InitOutcome>;
  /** Refuses a folder that holds anything but an earlier export, or that holds the workspace which is to be exported. */
  openExport?(dir: string, isUpgrade: boolean): Promise<ExportFolder>;
  /** Reads the objects of the export in a folder. */
  readExport?(dir: string): Promise<ReadObject>;
  /** The folder that a local user named, or else `.repocite/wiki/` after `init`. */
  pageFolder?(out: string | undefined): Promise<PageFolder | undefined>;
  /** Turns a path as a user typed it in the folder `from`, perhaps absolute, into one relative to the root. */
  resolvePath?(argument: string, from: string): string;
}
