import { accessSync, constants, readFileSync, rmdirSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { AgentFile } from "../../../core/api/receipt.ts";
import { messageOf, RepociteError } from "../../../core/base/errors.ts";
import { entryAt } from "../entries.ts";
import { ancestors, isInside, resolveExisting } from "../paths.ts";
import type { Place } from "./agents.ts";
import { decode, type Encoding, encode } from "./encoding.ts";
import { replaceAll } from "./replace.ts";

interface Draft {
  /** The real path. */
  file: string;
  before: Buffer | undefined;
  text: string;
  encoding: Encoding;
  isPrivate?: boolean;
  isDeleted?: boolean;
}

/** Edits to the files under a folder. They are held in memory until all have been worked out. */
export class Changes {
  readonly #root: string;
  readonly #isHome: boolean;
  /** By the path that was asked for. Paths that are links to one file share a draft. */
  readonly #drafts = new Map<string, Draft>();

  /** `root` must be a real, absolute path. In the user's home, paths and links may lead anywhere. */
  constructor(root: string, isHome = false) {
    this.#root = root;
    this.#isHome = isHome;
  }

  /** Whether it will be there once the edits so far are written. */
  exists(path: string): boolean {
    const draft = this.#draftOf(path);
    return draft ? !draft.isDeleted : entryAt(resolve(this.#root, path)) !== undefined;
  }

  /** The file that an agent will read. */
  choose({ path, choices = [] }: Place): string {
    return choices.find((choice) => this.exists(choice)) ?? path;
  }

  /** The same for every path that leads to one file, and after the root is moved. */
  idOf(path: string): string {
    return relative(this.#root, resolveExisting(resolve(this.#root, path))).replaceAll(sep, "/");
  }

  /** The text so far. It is empty if the file is absent, or would be refused. */
  peek(path: string): string {
    try {
      const { text, isDeleted } = this.#open(path);
      return isDeleted ? "" : text;
    } catch {
      return "";
    }
  }

  /** An absent file's text is empty. What `inspect` throws is reported as the reason why the file is refused. */
  check(path: string, inspect: (text: string) => unknown): void {
    this.#refusing(path, () => inspect(this.#open(path).text));
  }

  /** Refuses a file as `check` does. A private file is created for the user alone. */
  edit(
    path: string,
    change: (text: string, isNew: boolean) => string,
    { isPrivate = this.#isHome } = {},
  ): void {
    this.#refusing(path, () => {
      const draft = this.#open(path);
      draft.text = change(draft.text, !this.exists(path));
      draft.isPrivate = isPrivate;
      if (outcomeOf(draft) === "updated") accessSync(draft.file, constants.W_OK);
      this.#drafts.set(path, draft);
    });
  }

  /** A file that was reached by a symlink stays, or the link would lead nowhere. */
  delete(path: string): void {
    if (!entryAt(resolve(this.#root, path))?.isFile()) return;
    this.#refusing(path, () => this.#drafts.set(path, Object.assign(this.#open(path), { isDeleted: true })));
  }

  /** The folders that writing this file would create. */
  missingFolders(path: string): string[] {
    const folders = ancestors(dirname(resolve(this.#root, path)));
    return folders.filter((folder) => !entryAt(folder)).map((folder) => this.idOf(folder));
  }

  write(): AgentFile[] {
    const changed = [...new Set(this.#drafts.values())].filter((draft) => outcomeOf(draft) !== "unchanged");
    replaceAll(
      changed.map(({ file, text, encoding, isPrivate, isDeleted }) => ({
        file,
        bytes: isDeleted ? undefined : encode(text, encoding),
        isPrivate,
      })),
    );
    return Array.from(this.#drafts, ([path, draft]) => ({ path, outcome: outcomeOf(draft) }));
  }

  /** At once, and the deepest first. */
  removeEmptyFolders(folders: readonly string[]): void {
    for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
      try {
        const real = this.#locate(folder);
        if (real !== this.#root && real === resolve(this.#root, folder)) rmdirSync(real);
      } catch {
        // It is gone, or something else is kept in it.
      }
    }
  }

  #draftOf(path: string): Draft | undefined {
    const file = resolveExisting(resolve(this.#root, path));
    return [...this.#drafts.values()].find((draft) => draft.file === file);
  }

  #open(path: string): Draft {
    const file = this.#locate(path);
    return this.#draftOf(path) ?? readDraft(file);
  }

  #refusing(path: string, action: () => unknown): void {
    try {
      action();
    } catch (error) {
      const message = `Cannot edit ${resolve(this.#root, path)}: ${messageOf(error)}. Nothing was changed.`;
      throw new RepociteError("invalid-settings", message, { cause: error });
    }
  }

  /** A cloned repository chooses its symlinks, so one is followed only to the workspace's own files. */
  #locate(path: string): string {
    const steps = ancestors(resolve(this.#root, path)).reverse();
    let file = steps[0] ?? this.#root;
    for (const step of steps.slice(1)) {
      if (entryAt(file)?.isDirectory() === false) throw new Error(`${file} is not a folder`);
      const next = join(file, relative(dirname(step), step));
      file = resolveExisting(next);
      if (entryAt(file)?.isSymbolicLink()) throw new Error(`the symlink ${next} leads nowhere`);
      if (this.#isHome || isInside(this.#root, step)) continue;
      if (!isInside(file, this.#root)) throw new Error(`the symlink ${next} leads out of the workspace`);
      const folders = relative(this.#root, file).toLowerCase().split(sep);
      if (folders.includes(".git")) throw new Error(`the symlink ${next} leads into git's own data`);
    }
    return file;
  }
}

function readDraft(file: string): Draft {
  const stats = entryAt(file);
  if (stats && !stats.isFile()) throw new Error("it is not a file");
  const before = stats && readFileSync(file);
  return { file, before, ...decode(before ?? Buffer.alloc(0)) };
}

function outcomeOf({ before, text, encoding, isDeleted }: Draft): AgentFile["outcome"] {
  if (isDeleted) return "removed";
  if (!before) return "created";
  return before.equals(encode(text, encoding)) ? "unchanged" : "updated";
}
