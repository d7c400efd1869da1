import { CorruptSegment } from "./checked-file.ts";
import { unwantedShare } from "./compaction.ts";
import { KeyIndex, keysOfFiles } from "./keys.ts";
import { mergeRuns } from "./merge-runs.ts";
import type { Snapshot } from "./snapshot.ts";
import { Storage } from "./storage.ts";

/** A snapshot's segments, checked, and without the documents of contents that no file has any more. */
export async function* presentSegments({
  revision: { records: files },
  segments,
  services,
}: Snapshot): AsyncGenerator<{ name: string; bytes: Uint8Array }> {
  const inMemory = new Storage({ ...services.ports, cache: undefined }, services.hasher);
  const presentIn = {
    text: new KeyIndex([keysOfFiles(files, "text")]),
    structure: new KeyIndex([keysOfFiles(files, "structure")]),
  };
  for (const segment of segments) {
    const present = presentIn[segment.layer];
    const formerShare = unwantedShare(segment, present);
    if (formerShare === 0) {
      if (!segment.isIntact()) throw new CorruptSegment(segment.name);
      yield { name: segment.name, bytes: segment.bytes() };
    } else if (formerShare < 1) {
      const run = mergeRuns([segment.toRun()], (key) => present.has(key));
      const rewritten = await inMemory.createSegment(segment.layer, run);
      const bytes = rewritten.bytes();
      rewritten.release();
      yield { name: rewritten.name, bytes };
    }
  }
}
