import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { openWorkspace as openPorts } from "../../../core/index.ts";
import { nodeHost } from "../../../runtimes/node/host.ts";
import { writeFiles } from "../../support/folder.ts";
import { post } from "../../support/servers.ts";
import {
  answersOf,
  commandLineAnswers,
  draftsIn,
  expectRecovery,
  freshAnswers,
  libraryAnswers,
  serverAnswers,
} from "../answers.ts";
import { execute, startServer } from "../processes.ts";
import { Project } from "../project.ts";

const WRITERS = [["index"], ["index", "--force"], ["index", "--quick"], ["map"]];

async function write(project: Project, command: string[]): Promise<void> {
  expect(await execute(command, project)).toMatchObject({ code: 0, stderr: "" });
}

/** After each edit, writers and readers of every kind start at once on one cache. */
export async function raceOnOneCache(rounds: number, writers: number): Promise<void> {
  const project = new Project(6);
  const { root, dice } = project;
  const { url, child } = await startServer(project);
  for (let round = 0; round < rounds; round++) {
    project.edit();
    const expected = await freshAnswers(root);
    const writing = Array.from({ length: writers }, () => write(project, dice.pick(WRITERS)));
    let isWriting = true;
    const written = Promise.all(writing).finally(() => {
      isWriting = false;
    });
    const keepReading = async (answers: () => Promise<object>) => {
      do expect(await answers()).toEqual(expected);
      while (isWriting);
    };
    await Promise.all([
      written,
      keepReading(() => commandLineAnswers(project)),
      keepReading(() => serverAnswers(url)),
      keepReading(() => libraryAnswers(project)),
    ]);
    await expectRecovery(project);
    expect(draftsIn(project.cache)).toEqual([]);
  }
  child.kill();
}

/** Files are rewritten, renamed and removed as fast as can be, while commands and a server run. */
export async function editDuringRuns(rounds: number): Promise<void> {
  const project = new Project(7);
  const { url, child } = await startServer(project);
  for (let round = 0; round < rounds; round++) {
    const runs = Promise.all([
      execute([project.dice.pick(["index", "map", "impact", "wiki"]), "--json"], project),
      execute(["context", "refund", "--json"], project),
      post(url, "graph", { export: true }).then(({ body }) => ({ stdout: JSON.stringify(body) })),
    ]);
    while (!(await Promise.race([runs, sleep(10)]))) project.edit(1);
    // A file that never holds still may be refused, but only under that name.
    for (const { stdout } of await runs)
      expect(JSON.parse(stdout).error?.code, stdout).toBeOneOf([undefined, "source-changed"]);
    await expectRecovery(project);
    expect(await serverAnswers(url)).toEqual(await freshAnswers(project.root));
  }
  child.kill();
}

const CHANGES: Record<string, (path: string, text: string) => void> = {
  rewritten: (path) => writeFiles("/", { [path]: "export function refund_invoice() {}\n" }),
  "rewritten at the same size": (path, text) => writeFiles("/", { [path]: text.replace(/[ae]/g, "o") }),
  emptied: (path) => writeFiles("/", { [path]: "" }),
  removed: (path) => rmSync(path),
  "replaced by a folder": (path) => {
    rmSync(path);
    writeFiles(path, { "inner.js": "export const refund = 1;\n" });
  },
  "replaced by a symlink": (path) => {
    rmSync(path);
    symlinkSync("/dev/zero", path);
  },
};

/**
 * Changes a file just before it is read: while indexing, while a table is derived or while an excerpt is cut.
 * Half of the time it is then put back, which a table made meanwhile must not survive.
 */
export async function changeBeforeReads(count: number): Promise<void> {
  const project = new Project(8, 6);
  const { root, cache, dice } = project;
  for (let changes = 0; changes < count; ) {
    rmSync(cache, { recursive: true, force: true });
    const { ports } = nodeHost(root, cache).connect();
    let readsLeft = dice.below(30);
    let changed: { path: string; text: string } | undefined;
    const read = async (path, seen) => {
      if (readsLeft-- === 0) {
        changed = { path, text: new TextDecoder().decode(await ports.files.read(path)) };
        dice.pick(Object.values(CHANGES))(join(root, path), changed.text);
      }
      return ports.files.read(path, seen);
    };
    const workspace = await openPorts({ ...ports, files: { ...ports.files, read } });
    await answersOf(workspace);
    readsLeft = -1;
    if (changed) {
      const restore = () => {
        rmSync(join(root, changed.path), { recursive: true, force: true });
        writeFiles(root, { [changed.path]: changed.text });
      };
      if (++changes % 2 === 0) restore();
      await expectRecovery(project);
      const withRoot = Object.entries(await answersOf(workspace)).map(([name, it]) => [
        name,
        { root, ...it },
      ]);
      expect(Object.fromEntries(withRoot)).toEqual(await freshAnswers(root));
      restore();
    }
    await workspace.close();
  }
}
