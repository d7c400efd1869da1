import { messageOf } from "../base/errors.ts";
import type { FileStat, FilesPort } from "../ports.ts";
import { decodeText } from "./decode.ts";
import { isAffordable } from "./ignore-rules.ts";
import { howToRaise, type Limits } from "./settings.ts";

type SkipReason =
  | "source-limit"
  | "oversized"
  | "binary"
  | "symlink"
  | "unreadable"
  | "secret"
  | "generated"
  | "excluded-directory"
  | "linked-worktree"
  | "sparse-checkout";

export interface Repository {
  path: string;
  head?: string;
  /** Why git could not list it. Then it contributes no files. */
  error?: string;
}

export interface InventoryFile {
  path: string;
  repo: string;
  stat: FileStat;
}

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}

export const OWN_IGNORE_FILE = ".repociteignore";
export const OWN_FOLDER = ".repocite";

const MAX_IGNORE_FILE_BYTES = 2 ** 20;

/** What the walk and git have found so far, in no particular order. */
export class Scan {
  readonly repos: Repository[] = [];
  /** The repositories that have files checked out here. */
  readonly checkouts = new Set<string>();
  readonly candidates: InventoryFile[] = [];
  readonly skipped: SkippedFile[] = [];
  readonly warnings = new Set<string>();
  complete = true;
  readonly files: FilesPort;
  readonly maxDepth: number;

  constructor(files: FilesPort, maxDepth: number) {
    this.files = files;
    this.maxDepth = maxDepth;
  }

  /** Records the files among `paths`, and returns those that turn out to be folders. */
  async addFiles(paths: readonly string[], repo: string): Promise<string[]> {
    const stats = await this.files.stat(paths);
    const folders: string[] = [];
    paths.forEach((path, index) => {
      const stat = stats[index] ?? "missing";
      if (stat === "missing") return;
      if (stat === "unreadable" || stat.kind === "other") this.skipped.push({ path, reason: "unreadable" });
      else if (stat.kind === "symlink") this.skipped.push({ path, reason: "symlink" });
      else if (stat.kind === "directory") folders.push(path);
      else this.candidates.push({ path, repo, stat });
    });
    return folders;
  }

  skipUnreadableFolder(path: string): void {
    this.skipped.push({ path, reason: "unreadable" });
    this.warnings.add(`The folder ${path} cannot be read, so the index is incomplete.`);
    this.complete = false;
  }

  skipTooDeep(path: string): void {
    this.skipPastLimit(path, "depth", `Some folders are nested more than ${this.maxDepth} deep`);
  }

  skipPastLimit(path: string, limit: keyof Limits, problem: string): void {
    this.skipped.push({ path, reason: "source-limit" });
    this.warnings.add(`${problem}, so the index is incomplete. ${howToRaise(limit)}`);
    this.complete = false;
  }

  async readPatterns(path: string): Promise<string[]> {
    const bytes = await this.readIgnoreFile(path);
    const lines = bytes ? decodeText(bytes).split("\n") : [];
    const costly = lines.findIndex((line) => !isAffordable(line));
    if (costly >= 0) this.#notApplied(`${path}:${costly + 1}`, "the pattern is too long or has too many **");
    return lines.filter(isAffordable);
  }

  /** Like git, this follows no symlink. */
  async readIgnoreFile(path: string): Promise<Uint8Array | undefined> {
    const [stat] = await this.files.stat([path]);
    if (typeof stat !== "object" || stat.kind === "directory") return undefined;
    if (stat.kind !== "file") return this.#notApplied(path, "it is not a regular file");
    if (stat.size > MAX_IGNORE_FILE_BYTES) return this.#notApplied(path, "it is larger than 1 MiB");
    return this.files.read(path).catch((error) => this.#notApplied(path, messageOf(error)));
  }

  #notApplied(place: string, cause: string): undefined {
    this.warnings.add(`${place} was not applied: ${cause}.`);
  }
}

/** How many folders lie between the root and a path. */
export function depthOf(path: string): number {
  let depth = 0;
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) depth++;
  return depth;
}
