import { expect, test } from "vitest";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { nodeWorkers } from "../../runtimes/node/workers.ts";
import { inMemory, onPorts } from "../support/workspace.ts";

/** Enough source that indexing goes to the pool. */
const FILES = Object.fromEntries(
  Array.from({ length: 60 }, (_, file) => {
    const functions = Array.from(
      { length: 200 },
      (_, n) => `export function task${file}x${n}(input) {\n  return input + ${n};\n}\n`,
    );
    return [`src/m${file}.ts`, functions.join("")];
  }),
);
const inline = await inMemory(FILES);

/** Real workers, killed whenever `isFatal` accepts the job that they are sent. */
function fragileWorkers(isFatal = (_items) => false) {
  const real = nodeWorkers();
  const workers = {
    count: 2,
    spawned: 0,
    spawn() {
      workers.spawned++;
      const handle = real.spawn();
      const postMessage = (message) =>
        message.argumentList && isFatal(message.argumentList[0].value)
          ? handle.terminate()
          : handle.endpoint.postMessage(message);
      return { ...handle, endpoint: { ...handle.endpoint, postMessage } };
    },
  };
  return workers;
}

test("workers build the index that the calling thread builds, and report progress", async () => {
  const workers = fragileWorkers();
  const pooled = await onPorts({ files: memoryFiles(FILES), workers });
  const progress = [];
  expect(await pooled.index({ onProgress: (step) => progress.push(step) })).toEqual(await inline.index());
  expect(await pooled.ask("task7x7 input")).toEqual(await inline.ask("task7x7 input"));
  expect(workers.spawned).toBe(2);
  expect(progress.at(-1)).toEqual({ done: 60, total: 60 });
});

test("a small job starts no worker", async () => {
  const workers = fragileWorkers();
  await (await onPorts({ files: memoryFiles({ "a.ts": "let a;" }), workers })).index();
  expect(workers.spawned).toBe(0);
});

test("a host may keep a larger job on the calling thread", async () => {
  const bytes = Object.values(FILES).join("").length;
  for (const [leastBytes, spawned] of [
    [bytes + 1, 0],
    [bytes, 2],
  ]) {
    const workers = Object.assign(fragileWorkers(), { leastBytes });
    expect(await (await onPorts({ files: memoryFiles(FILES), workers })).index()).toMatchObject({
      parsedFiles: 60,
    });
    expect(workers.spawned).toBe(spawned);
  }
});

test("a file that kills its worker loses its structure, and no other file does", async () => {
  const workers = fragileWorkers((items) => items.some((item) => item.language === "ruby" && !item.fatal));
  const pooled = await onPorts({
    files: memoryFiles({ ...FILES, "src/m3.rb": "def poison; end\n" }),
    workers,
  });
  expect(await pooled.index()).toMatchObject({
    parsedFiles: 60,
    partial: [{ path: "src/m3.rb", reason: "parser-failed" }],
  });
  expect((await pooled.ask("poison")).hits).toMatchObject([{ path: "src/m3.rb", line: 1 }]);
});

test("where workers cannot run at all, the calling thread does the work", async () => {
  const workers = nodeWorkers(new URL("./no-such-program.js", import.meta.url));
  const pooled = await onPorts({ files: memoryFiles(FILES), workers });
  expect(await pooled.index()).toMatchObject({ parsedFiles: 60, partial: [] });
});
