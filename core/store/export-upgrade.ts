import { RepociteError } from "../base/errors.ts";
import { compareText } from "../base/paths.ts";
import { judgeName } from "../discover/names.ts";
import { maskSecrets } from "../discover/secrets.ts";
import { languageOf } from "../extract/language-of.ts";
import type { Ports, SourcesPort } from "../ports.ts";
import type { ExportContents } from "./export-reader.ts";
import { NO_FILES } from "./export-sources.ts";
import { type ContentSkip, differences, type FileRecord } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import { JobQueue } from "./job-queue.ts";
import { type LayerName, structureKey, textKey } from "./keys.ts";
import { fingerprintsOf } from "./next-catalog.ts";
import { SegmentSet } from "./segment-set.ts";
import { Snapshot, snapshotServices } from "./snapshot.ts";
import { Storage } from "./storage.ts";
import { TableCache } from "./table-cache.ts";
import type { RefreshOptions } from "./update.ts";
import { VERSIONS } from "./versions.ts";

type Watch = Pick<RefreshOptions, "signal" | "onProgress">;

/**
 * Masks and indexes an export's sources by today's rules, in memory. Each file keeps the hash and size of its
 * original, so the fingerprint is the one that the workspace would have. The caller must release the snapshot.
 */
export async function reindexExport(
  { description, sources: earlier, histories }: ExportContents,
  { wasm, workers }: Pick<Ports, "wasm" | "workers">,
  hasher: Hasher,
  watch: Watch,
): Promise<Snapshot> {
  const byPath = new Map(description.files.map((file) => [file.path, file]));
  const skipped = [...description.skipped];
  for (const { path } of description.files) {
    const reason = judgeName(path);
    if (!reason) continue;
    skipped.push({ path, reason });
    byPath.delete(path);
  }
  skipped.sort((a, b) => compareText(a.path, b.path));

  const tools = { wasm, workers, files: NO_FILES };
  const storage = new Storage(tools, hasher);
  const layers = {
    text: new SegmentSet("text", [], storage),
    structure: new SegmentSet("structure", [], storage),
  };
  try {
    const { files, originals } = await indexSources([...byPath.values()], earlier, tools, layers, watch);
    const sources: SourcesPort = {
      read: async (file) =>
        maskSecrets(await earlier.read(originals.get(textKey(file)) ?? file), file.language),
    };
    const tables = new TableCache(undefined, hasher);
    for (const [name, bytes] of histories) await tables.write({ name, version: VERSIONS.history, bytes });

    const segments = [...layers.text.segments, ...layers.structure.segments];
    const described = { ...description, files, skipped, unparsed: 0 };
    const catalog = {
      ...described,
      ...fingerprintsOf(described, undefined, differences([], files), hasher),
      segments: segments.map(({ name, size }) => ({ name, size })),
      former: [],
      retired: [],
    };
    const ports = { ...tools, sources };
    const snapshot = new Snapshot(catalog, segments, snapshotServices(ports, hasher, tables));
    snapshot.retain();
    return snapshot;
  } finally {
    for (const layer of Object.values(layers)) layer.release();
  }
}

/** Gives the files as they are classed today, and by each text's key the record under which the export has it. */
async function indexSources(
  records: readonly FileRecord[],
  sources: SourcesPort,
  ports: Ports,
  layers: Record<LayerName, SegmentSet>,
  { signal, onProgress }: Watch,
) {
  const skips = new Map<string, ContentSkip>();
  const queue = new JobQueue(ports, async (results) => {
    for (const result of results) {
      await layers.text.add(result.text);
      await layers.structure.add(result.structure);
      for (const { hash, reason } of result.skipped) skips.set(hash, reason);
    }
  });
  const files: FileRecord[] = [];
  const encode = (text: string) => new TextEncoder().encode(text);
  const originals = new Map<string | undefined, FileRecord>();
  let bytesToCome = records.reduce((sum, { size }) => sum + size, 0);
  try {
    for (const record of records) {
      if (signal?.aborted) throw new RepociteError("cancelled", "The upgrade was cancelled.");
      onProgress?.({ done: files.length, total: records.length });
      bytesToCome -= record.size;
      const text = record.skip ? undefined : await sources.read(record);
      const file =
        text === undefined ? record : { ...record, language: languageOf(record.path, encode(text)) };
      files.push(file);
      if (text === undefined || originals.has(textKey(file))) continue;
      originals.set(textKey(file), record);
      // Masked first, so that a second upgrade indexes the same text and gives the same bytes.
      const bytes = encode(maskSecrets(text, file.language));
      const keys = { textKey: textKey(file), structureKey: structureKey(file) };
      await queue.add({ hash: file.hash, language: file.language, bytes, ...keys }, bytesToCome);
    }
    await queue.finish();
  } finally {
    await queue.close();
  }
  for (const file of files) file.skip ??= skips.get(file.hash);
  for (const layer of Object.values(layers)) {
    await layer.flush();
    await layer.compact(files, []);
  }
  return { files, originals };
}
