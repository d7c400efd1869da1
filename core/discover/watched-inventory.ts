// Listing a workspace and asking for the times of every file is most of a quick query. Where the host can say for
// certain what was touched, the last listing is patched instead.
import { partitionPoint } from "../base/binary-search.ts";
import { folderOf, foldersUpFrom, inFolder, nameOf } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { isWithin, relativeTo } from "../base/paths.ts";
import type { GitPort, Ports, WatchPort } from "../ports.ts";
import { type DiscoveryMode, discover, type Inventory } from "./inventory.ts";
import { readHead } from "./repository-state.ts";
import { OWN_FOLDER, OWN_IGNORE_FILE } from "./scan.ts";
import type { Settings } from "./settings.ts";

/** What no watcher sees, such as an edit of the user's global ignore file, shows after this long. */
const MAX_AGE_MS = 60_000;
const IGNORE_FILES = [".gitignore", OWN_IGNORE_FILE];
const NEVER_LISTED = [".git", OWN_FOLDER];
const PATHS_PER_COMMAND = 200;

interface Listing {
  inventory: Inventory;
  /** All else that it depends on. */
  basis: string;
  madeAt: number;
}

export class WatchedInventory {
  readonly #ports: Pick<Ports, "files" | "git">;
  readonly #watch: WatchPort;
  /** Only one that was made while all its folders were being watched. */
  #latest: Listing | undefined;
  #folders: ReadonlySet<string> | undefined;
  #repos: Inventory["repos"] = [];
  #canWatch = true;

  constructor(ports: Pick<Ports, "files" | "git">, watch: WatchPort) {
    this.#ports = ports;
    this.#watch = watch;
  }

  async discover(settings: Settings, mode: DiscoveryMode, mayPatch: boolean): Promise<Inventory> {
    const { git } = this.#ports;
    const [latest, madeAt] = [this.#latest, Date.now()];
    // A failure below must not lose what was touched.
    this.#latest = undefined;
    const touched = await this.#watch.touched();
    const basisOf = (repos: Inventory["repos"]) =>
      JSON.stringify([settings, mode, repos.map(({ path }) => [path, git?.stamp?.(path)])]);
    const basis = basisOf(this.#repos);
    if (mayPatch && touched && latest?.basis === basis && madeAt - latest.madeAt < MAX_AGE_MS) {
      const inventory = await this.#patched(latest.inventory, touched, settings);
      this.#latest = inventory && { ...latest, inventory };
      if (inventory) return inventory;
    }

    const inventory = await discover(this.#ports, settings, mode);
    this.#repos = inventory.repos;
    const wasWatched = touched !== undefined && (await this.#covers(inventory, touched));
    if (!wasWatched && this.#canWatch) await this.#cover(inventory, mode === "auto" ? git : undefined);
    const isSettled = wasWatched && inventory.complete && basis === basisOf(inventory.repos);
    if (isSettled) this.#latest = { inventory, basis, madeAt };
    return inventory;
  }

  /** Undefined unless all that happened is that listed files were edited. */
  async #patched(inventory: Inventory, touched: readonly string[], { limits }: Settings) {
    const { files: port, git } = this.#ports;
    const files = [...inventory.files];
    // A file with several names can be written through one that is not watched.
    const linked = files.flatMap(({ path, stat }) => (stat.isLinked ? path : []));
    const paths = [...touched, ...linked];
    const stats = await port.stat(paths);
    for (const [index, path] of paths.entries()) {
      const [stat, at] = [stats[index], partitionPoint(files, (file) => file.path < path)];
      const file = files[at]?.path === path ? files[at] : undefined;
      if (index < touched.length && isSpecial(path)) return undefined;
      // An editor's temporary file has come and gone.
      if (!file && stat === "missing" && !inventory.skipped.some((it) => it.path === path)) continue;
      if (!file || typeof stat !== "object" || stat.kind !== "file" || stat.size > limits.fileBytes)
        return undefined;
      if (stat.stamp !== file.stat.stamp && isSpecial(path)) return undefined;
      files[at] = { ...file, stat };
    }
    if (files.reduce((sum, { stat }) => sum + stat.size, 0) > limits.textBytes) return undefined;
    const withHead = async ({ path }: Inventory["repos"][number]) => ({
      path,
      ...(git && (await readHead(git, path))),
    });
    const repos =
      inventory.discovery === "git" ? await Promise.all(inventory.repos.map(withHead)) : inventory.repos;
    return { ...inventory, files, repos };
  }

  /** Whether the folders that are watched are still all in which a file could come to be listed. */
  async #covers({ files }: Inventory, touched: readonly string[]): Promise<boolean> {
    const folders = this.#folders;
    if (!folders || touched.some(isSpecial) || !files.every(({ path }) => folders.has(folderOf(path))))
      return false;
    const stats = await this.#ports.files.stat(touched);
    return stats.every((stat) => typeof stat !== "object" || stat.kind !== "directory");
  }

  async #cover(inventory: Inventory, git: GitPort | undefined): Promise<void> {
    const listed = new Set(
      [...new Set(inventory.files.map(({ path }) => folderOf(path)))].flatMap(foldersUpFrom),
    );
    const excluded = new Set(inventory.skipped.map(({ path }) => path));
    const folders = new Set<string>();
    this.#folders = undefined;
    for (let level = ["."]; level.length > 0; ) {
      // A folder is watched before it is read, so that nothing can slip into it unseen.
      this.#canWatch = this.#watch.add(level);
      if (!this.#canWatch) return;
      const below: string[] = [];
      for (const folder of level) {
        folders.add(folder);
        for (const { name, kind } of await this.#ports.files.list(folder).catch(() => []))
          if (kind === "directory" && !NEVER_LISTED.includes(name)) below.push(inFolder(folder, name));
      }
      const others = below.filter((path) => !listed.has(path) && !excluded.has(path));
      const ignored = git ? await ignoredAmong(git, inventory, others) : new Set();
      level = [...below.filter((path) => listed.has(path)), ...others.filter((path) => !ignored.has(path))];
    }
    this.#watch.keepOnly(folders);
    this.#folders = folders;
  }
}

function isSpecial(path: string): boolean {
  return IGNORE_FILES.includes(nameOf(path)) || NEVER_LISTED.includes(nameOf(path));
}

async function ignoredAmong(git: GitPort, { repos }: Inventory, folders: string[]): Promise<Set<string>> {
  const ignored = new Set<string>();
  const innermost = repos.map(({ path }) => path).sort((a, b) => b.length - a.length);
  const repoOf = (folder: string) =>
    innermost.find((repo) => repo !== "." && isWithin(folder, repo)) ??
    innermost.find((repo) => repo === ".");
  for (const [repo, paths] of groupBy(folders, repoOf)) {
    for (let at = 0; repo !== undefined && at < paths.length; at += PATHS_PER_COMMAND) {
      const names = paths.slice(at, at + PATHS_PER_COMMAND).map((path) => `./${relativeTo(repo, path)}`);
      const { stdout } = await git.run(repo, ["check-ignore", "--", ...names]);
      for (const name of stdout.split("\n"))
        if (name.startsWith("./")) ignored.add(inFolder(repo, name.slice(2)));
    }
  }
  return ignored;
}
