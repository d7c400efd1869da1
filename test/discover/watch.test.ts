import { appendFileSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorkspace } from "../../core/workspace.ts";
import { nodeGit } from "../../runtimes/node/git.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { nodeWatch } from "../../runtimes/node/watch.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { cite, onDisk } from "../support/workspace.ts";

const FILES = {
  ".gitignore": "build/\n*.log\n",
  "src/a.ts": "// walrus\n",
  "src/deep/b.ts": "// seal\n",
  "build/out.js": "// walrus\n",
  "logs/run.log": "walrus\n",
};

/** A workspace whose watcher has taken over, and how often it has had git list the files since. */
async function watching(root: string) {
  const port = nodeGit(root);
  const counter = { listings: 0 };
  const run = (folder, args) => {
    if (args[0] === "ls-files") counter.listings++;
    return port.run(folder, args);
  };
  const watch = nodeWatch(root);
  const workspace = createWorkspace(nodeHost(root, false, { watch, git: { ...port, run } }));
  for (let round = 0; round < 3; round++) await workspace.ask("walrus");
  counter.listings = 0;
  return { workspace, counter, isWatched: watch !== undefined };
}

test("an edit is seen at once, and where there is a watcher without listing the files", async () => {
  const root = makeRepo(FILES);
  const { workspace, counter, isWatched } = await watching(root);
  for (let line = 2; line < 30; line++) {
    const text = `${"\n".repeat(line - 1)}// otter\n`;
    if (line % 2 === 0) writeFiles(root, { "src/deep/b.ts": text });
    else {
      writeFiles(root, { "src/deep/b.tmp": text });
      renameSync(join(root, "src/deep/b.tmp"), join(root, "src/deep/b.ts"));
    }
    expect(await cite(workspace, "otter")).toEqual([`src/deep/b.ts:${line}`]);
  }
  expect(counter.listings).toBe(isWatched ? 0 : 28);
});

const walrus = (root, path) => writeFiles(root, { [path]: "// walrus\n" });

const CHANGES = {
  "a new file": (root) => walrus(root, "src/c.ts"),
  "a removed file": (root) => rmSync(join(root, "src/a.ts")),
  "a file in a folder that held only ignored files": (root) => walrus(root, "logs/notes.md"),
  "a file in an empty folder": (root) => walrus(root, "empty/inner/c.ts"),
  "a new folder": (root) => walrus(root, "lib/inner/c.ts"),
  "a moved folder": (root) => renameSync(join(root, "src"), join(root, "lib")),
  "a folder that is made anew": (root) => {
    rmSync(join(root, "src/deep"), { recursive: true });
    walrus(root, "src/deep/b.ts");
  },
  "an edited ignore file": (root) => writeFiles(root, { ".gitignore": "" }),
  "git's own list of excludes": (root) => writeFiles(root, { ".git/info/exclude": "loose.ts\n" }),
  "an ignored file that is added to git": (root) => git(root, "add", "--force", "build/out.js"),
  "new settings": (root) => writeFiles(root, { "repocite.json": '{"limits":{"files":3}}' }),
  "a file that became a link": (root) => {
    rmSync(join(root, "src/a.ts"));
    symlinkSync("deep/b.ts", join(root, "src/a.ts"));
  },
  "a write through a hard link": (_, outside) => writeFileSync(join(outside, "b.ts"), "// walrus\n"),
  "a nested repository": (root) => initRepo(join(root, "empty"), { "c.ts": "// walrus\n" }),
  "more events than the system queues": (root) => {
    for (let turn = 0; turn < 20_000; turn++) appendFileSync(join(root, `logs/${turn % 2}.log`), ".");
    walrus(root, "src/deep/b.ts");
  },
};

test.each(Object.entries(CHANGES))(
  "%s shows in the next answer, and so do edits after it",
  async (_, change) => {
    const [root, outside] = [makeRepo(FILES), makeFolder()];
    walrus(root, "loose.ts");
    mkdirSync(join(root, "empty/inner"), { recursive: true });
    if (change.length > 1) linkSync(join(root, "src/deep/b.ts"), join(outside, "b.ts"));
    const { workspace } = await watching(root);
    const before = await cite(workspace, "walrus");
    change(root, outside);
    const after = await cite(workspace, "walrus");
    expect(after).not.toEqual(before);
    expect(after).toEqual(await cite(await onDisk(root), "walrus"));
    for (const word of ["otter", "badger", "falcon"]) {
      const paths = after.map((place) => place.split(":")[0]);
      writeFiles(root, Object.fromEntries(paths.map((path) => [path, `// ${word}\n`])));
      expect(await cite(workspace, word)).toHaveLength(paths.length);
    }
  },
);
