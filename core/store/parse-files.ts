import { JobQueue } from "./job-queue.ts";
import { structureKey } from "./keys.ts";
import type { SegmentSet } from "./segment-set.ts";
import type { IndexedFile, Snapshot } from "./snapshot.ts";

/** Adds the structure of some files of a snapshot to a layer. One that has changed since is noted as outdated. */
export async function parseFiles(
  snapshot: Snapshot,
  files: readonly IndexedFile[],
  structure: SegmentSet,
): Promise<void> {
  const { ports } = snapshot.services;
  const queue = new JobQueue(ports, async (results) => {
    for (const result of results) await structure.add(result.structure);
  });
  const queued = new Set<string | undefined>();
  let bytesToCome = files.reduce((sum, file) => sum + snapshot.contentOf(file).size, 0);
  try {
    for (const indexed of files) {
      const file = snapshot.contentOf(indexed);
      bytesToCome -= file.size;
      const key = structureKey(file);
      const bytes = queued.has(key) ? undefined : await snapshot.bytes(indexed);
      if (!bytes) continue;
      queued.add(key);
      await queue.add({ hash: file.hash, language: file.language, bytes, structureKey: key }, bytesToCome);
    }
    await queue.finish();
  } finally {
    await queue.close();
  }
  await structure.flush();
}
