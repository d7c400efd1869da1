import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../../core/base/groups.ts";
import { remembering } from "../../../core/base/remember.ts";
import type { CachePort, FilesPort } from "../../../core/ports.ts";
import { loadHasher } from "../../../core/store/hash.ts";
import { Indexer } from "../../../core/store/indexer.ts";
import type { Snapshot } from "../../../core/store/snapshot.ts";
import { blobStore } from "../../../runtimes/node/blob-folder.ts";
import { nodeFiles } from "../../../runtimes/node/files.ts";
import { nodeGit } from "../../../runtimes/node/git.ts";
import { packagedWasm } from "../../../runtimes/node/wasm.ts";
import type { Row } from "./rows.ts";

// Each row has a commit of its own. A commit is checked out and indexed once, starting from the one before it,
// and its catalog is kept, so that later passes and later runs need neither step.

const REMEMBERED_FILES = 2000;

const git = (folder: string, ...args: string[]) =>
  execFileSync("git", ["-C", folder, ...args], { maxBuffer: 1e8 });

export async function* eachCommit(
  rows: readonly Row[],
  clones: string,
  work: string,
): AsyncGenerator<[Row, Snapshot]> {
  const hasher = await loadHasher();
  for (const repo of new Set(rows.map((row) => row.repo))) {
    console.error(repo);
    const checkout = privateClone(repo, clones, work);
    const dated = [
      ...groupBy(
        rows.filter((row) => row.repo === repo),
        (row) => `${row.commit} ${row.root}`,
      ).values(),
    ]
      .map((alike) => ({ alike, time: Number(git(checkout, "show", "-s", "--format=%ct", alike[0].commit)) }))
      .sort((a, b) => a.time - b.time);
    let previous: string | undefined;
    for (const { alike } of dated) {
      const [row] = alike;
      const folder = join(
        work,
        "indexes",
        `${repo}-${row.commit.slice(0, 10)}-${row.root ?? ""}`.replaceAll("/", "+"),
      );
      const cache = commitCache(join(work, "indexes/seg"), folder, previous);
      const root = join(checkout, row.root ?? "");
      const ports = { git: nodeGit(root), wasm: packagedWasm, cache };
      const indexer = new Indexer({ ...ports, files: committedFiles(checkout, row) }, hasher);
      let { snapshot } = await indexer.current();
      if (snapshot?.catalog.repos[0]?.head !== row.commit) {
        snapshot?.release();
        // A blob that the clone lacks fails the command, but the rest is checked out.
        spawnSync("git", ["-C", checkout, "checkout", "--quiet", "--force", row.commit]);
        const writer = new Indexer({ ...ports, files: nodeFiles(root) }, hasher);
        const refresh = await writer.refresh({ check: "stamps", discovery: "auto" });
        refresh.snapshot.release();
        refresh.previous?.release();
        await writer.close();
        ({ snapshot } = await indexer.current());
      }
      if (snapshot?.catalog.repos[0]?.head !== row.commit) throw new Error(`Could not index ${row.id}`);
      for (const each of alike) yield [each, snapshot];
      snapshot.release();
      await indexer.close();
      previous = folder;
    }
  }
}

/** The user's clones are only read. They are named `owner+name`, or just `name`. */
function privateClone(repo: string, clones: string, work: string): string {
  const checkout = join(work, "checkouts", repo.replace("/", "+"));
  const source = [repo.replace("/", "+"), repo, repo.split("/")[1]]
    .map((name) => join(clones, name))
    .find(existsSync);
  if (!source) throw new Error(`${clones} has no clone of ${repo}`);
  if (!existsSync(checkout)) git(clones, "clone", "--quiet", "--shared", "--no-checkout", source, checkout);
  return checkout;
}

/** All commits share one folder of segments, from which nothing is removed. */
function commitCache(segments: string, own: string, startFrom?: string): CachePort {
  const [shared, single] = [segments, own].map((path) => {
    mkdirSync(path, { recursive: true });
    return blobStore({ path, owner: "benchmark", check() {}, create() {}, used() {} });
  });
  for (const name of startFrom ? readdirSync(startFrom) : []) {
    if (!existsSync(join(own, name))) copyFileSync(join(startFrom, name), join(own, name));
  }
  const storeOf = (name) => (name.endsWith(".db") ? shared : single);
  return {
    owner: single.owner,
    open: (name) => storeOf(name).open(name),
    write: (name, bytes) => storeOf(name).write(name, bytes),
    list: () => shared.list(),
    remove: async () => {},
  };
}

function committedFiles(checkout: string, { commit, root }: Row): FilesPort {
  if (String(git(checkout, "rev-parse", "HEAD")).trim() === commit)
    return nodeFiles(join(checkout, root ?? ""));
  const read = remembering(REMEMBERED_FILES, (path) =>
    git(checkout, "cat-file", "--filters", `${commit}:${root ? `${root}/` : ""}${path}`),
  );
  return {
    list: async () => [],
    stat: async (paths) => paths.map(() => "missing"),
    read: async (path) => read(path),
  };
}
