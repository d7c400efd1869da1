import { type StructuredPatch, structuredPatch } from "diff";
import { RepociteError } from "../../base/errors.ts";
import { inFolder } from "../../base/folders.ts";
import { isWithin } from "../../base/paths.ts";
import { decodeText, isBinary } from "../../discover/decode.ts";
import { judgeName } from "../../discover/names.ts";
import { describeFailure } from "../../discover/repository-state.ts";
import { OWN_FOLDER } from "../../discover/scan.ts";
import type { GitPort } from "../../ports.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { type FilePatch, losesExecuteBit, rawText, readPatch } from "./patch.ts";

export const SUBMODULE_MODE = "160000";

const PATHS = ["--", ".", `:(exclude)${OWN_FOLDER}`];
/** Past this many differing lines, a file that git cannot compare counts as changed throughout. */
const MAX_EDIT_LENGTH = 2000;
/** As many characters of paths as fit a Windows command line. */
const MAX_ARGUMENTS_LENGTH = 24_000;
/** How one version of git or another fails when it lacks an object and may not fetch it. */
const LACKS_OBJECT = /promisor|lazy fetch|bad tree object|unable to read (?:tree )?\(?[0-9a-f]{40}/;

/** A line of git's index. */
export interface IndexEntry {
  path: string;
  /** `S` if it is marked skip-worktree, `M` if it is in conflict, and in lower case if it is assumed unchanged. */
  tag: string;
  mode: string;
  id: string;
}

/** The questions that are put to git in one repository. Paths are relative to the workspace's root. */
export class Repository {
  readonly snapshot: Snapshot;
  readonly git: GitPort;
  readonly path: string;

  constructor(snapshot: Snapshot, git: GitPort, path: string) {
    this.snapshot = snapshot;
    this.git = git;
    this.path = path;
  }

  async diff(revisions: string[], context = 0): Promise<FilePatch[]> {
    const options = ["--relative", `--unified=${context}`, "--find-renames"];
    const advice = `Run \`git diff ${revisions.join(" ")}\` there once, which fetches them, and try again.`;
    return readPatch(await this.#run(["diff", ...options, ...revisions, ...PATHS], advice))
      .filter((patch) => !isModeOnly(patch) || losesExecuteBit(patch))
      .map((patch) => this.#placed(patch));
  }

  /**
   * What a diff does not tell: the files that are not tracked, and of git's index the submodules, the conflicts and the
   * files that git does not watch.
   */
  async listing(): Promise<{ untracked: string[]; entries: IndexEntry[] }> {
    const options = ["-v", "--stage", "--others", "--exclude-standard", "-z"];
    const lines = (await this.#run(["ls-files", ...options, ...PATHS])).split("\0");
    const worktrees = this.snapshot.catalog.skipped.filter(({ reason }) => reason === "linked-worktree");
    const [untracked, entries]: [string[], IndexEntry[]] = [[], []];
    for (const line of lines.filter((it) => it !== "" && !it.startsWith("H 10") && !it.startsWith("H 12"))) {
      const [tag = "", mode = "", id = ""] = line.split(" ", 3);
      const path = this.#place(line.slice(tag === "?" ? 2 : line.indexOf("\t") + 1));
      if (tag !== "?") entries.push({ tag, mode, id, path });
      // A name that ends in a slash is another repository, which is asked on its own.
      else if (!line.endsWith("/") && !worktrees.some((it) => isWithin(path, it.path))) untracked.push(path);
    }
    return { untracked, entries };
  }

  /** Which of these paths are submodules in a commit, and the commit that each points to. */
  async pointersIn(commit: string, paths: readonly string[]): Promise<Map<string, string>> {
    const pointers = new Map<string, string>();
    for (const line of (await this.#runOnPaths(["ls-tree", "-z", commit, "--"], paths)).split("\0")) {
      const [mode, , id = ""] = line.split(/[ \t]/, 3);
      if (mode === SUBMODULE_MODE) pointers.set(this.#place(line.slice(line.indexOf("\t") + 1)), id);
    }
    return pointers;
  }

  /** The id that each of these working files would get if it were added. */
  async idsOf(paths: readonly string[]): Promise<string[]> {
    return (await this.#runOnPaths(["hash-object"], paths)).split("\n");
  }

  /** Whether the commit that is checked out is this one, or comes after it. */
  async contains(commit: string): Promise<boolean> {
    return (await this.git.run(this.path, ["merge-base", "--is-ancestor", commit, "HEAD"])).exitCode === 0;
  }

  /** Compares a file that git did not: one in UTF-16, marked as binary or as unchanged, or saved again since it was indexed. */
  async asText(patch: FilePatch, base: string): Promise<FilePatch> {
    const { oldPath, newPath } = patch;
    const file = this.snapshot.fileAt(newPath ?? "");
    if (oldPath === undefined || judgeName(oldPath) || (newPath !== undefined && !file)) return patch;
    const blob = `${base}:${this.#name(oldPath)}`;
    const { exitCode, bytes } = await this.git.run(this.path, ["cat-file", "blob", blob]);
    if (exitCode !== 0 || !bytes || isBinary(bytes)) return patch;
    const isUnchanged =
      file && this.snapshot.services.hasher.hex(bytes) === this.snapshot.contentOf(file).hash;
    if (isUnchanged) return { oldPath, newPath, hunks: [], isBinary: false };
    const after = file ? await rawText(this.snapshot, file) : "";
    const options = { context: 0, maxEditLength: MAX_EDIT_LENGTH };
    const hunks = structuredPatch("", "", decodeText(bytes), after, "", "", options)?.hunks;
    return hunks ? { oldPath, newPath, hunks, isBinary: false } : patch;
  }

  #placed(patch: StructuredPatch): FilePatch {
    const { oldFileName = "", newFileName = "", hunks, ...flags } = patch;
    return {
      oldPath: flags.isCreate ? undefined : this.#place(oldFileName.slice("a/".length)),
      newPath: flags.isDelete ? undefined : this.#place(newFileName.slice("b/".length)),
      hunks,
      isBinary: flags.isBinary ?? false,
      losesExecuteBit: losesExecuteBit(patch),
    };
  }

  #place(name: string): string {
    return inFolder(this.path, name);
  }

  /** With `./` before it, git takes no name for an option or for a pathspec's magic. */
  #name(path: string): string {
    return `./${this.path === "." ? path : path.slice(this.path.length + 1)}`;
  }

  async #runOnPaths(args: string[], paths: readonly string[]): Promise<string> {
    let output = "";
    let batch: string[] = [];
    let length = 0;
    for (const [index, path] of paths.entries()) {
      batch.push(this.#name(path));
      length += path.length + 5;
      if (length < MAX_ARGUMENTS_LENGTH && index < paths.length - 1) continue;
      output += await this.#run([...args, ...batch]);
      [batch, length] = [[], 0];
    }
    return output;
  }

  async #run(args: string[], howToFetch = "Use a full clone, or give a diff."): Promise<string> {
    const result = await this.git.run(this.path, args);
    if (result.exitCode === 0) return result.stdout;
    const where = this.path === "." ? "" : ` in ${this.path}`;
    const message = LACKS_OBJECT.test(result.stderr)
      ? `The clone${where} lacks the contents to compare, as a partial (blobless or treeless) clone does, and repocite never fetches. ${howToFetch}`
      : `git ${args[0]} failed${where}: ${describeFailure(result)}.`;
    throw new RepociteError("git-unavailable", message);
  }
}

function isModeOnly({ hunks, oldMode, newMode, isRename, isBinary }: StructuredPatch): boolean {
  return hunks.length === 0 && oldMode !== undefined && newMode !== undefined && !isRename && !isBinary;
}

/** Why git could not answer. Any other error is thrown on. */
export function gitFailure(error: unknown): RepociteError {
  if (error instanceof RepociteError && error.code === "git-unavailable") return error;
  throw error;
}
