import * as z from "zod/mini";
import type { Exported } from "../../api/export.ts";
import { RepociteError } from "../../base/errors.ts";
import { counted, printableName } from "../../base/printable.ts";
import { loadHasher } from "../../store/hash.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Table } from "../../store/table-cache.ts";
import * as fields from "../fields.ts";
import { defineOperation, type Invocation } from "../operation.ts";
import { formatBytes } from "../render/receipt-text.ts";

export const exportIndex = defineOperation({
  name: "export",
  summary: "Write the index with its masked sources to a folder, for read-only serving elsewhere",
  example: "../index-export",
  positional: { name: "dir", usage: "DIR" },
  localOnly: true,
  input: z.strictObject({
    dir: fields.described("A new folder, an empty one, or an earlier export", fields.text()),
    upgrade: fields.optionalText("An older export to write in today's format, in place of the workspace"),
    refresh: fields.refresh,
  }),

  async run({ dir, upgrade, refresh }, invocation): Promise<Exported> {
    const folder = await invocation.session.host.openExport?.(dir, upgrade !== undefined);
    if (!folder) throw new RepociteError("usage", "export needs a workspace that is a folder on disk.");
    const { writeExport } = await import("../../store/export-writer.ts");
    const { MAX_EDGE_INDEX_BYTES } = await import("../../store/export-format.ts");
    const write = async (snapshot: Snapshot, name: string | undefined) => {
      return {
        ...(await writeExport(snapshot, name, folder.write, await tablesOf(snapshot))),
        files: snapshot.files.length,
      };
    };
    const { fingerprint, blobs, packs, sourceBytes, files } =
      upgrade === undefined
        ? await invocation.session.query(invocation, refresh, (snapshot) =>
            write(snapshot, invocation.session.host.name),
          )
        : await withUpgraded(invocation, upgrade, write);
    await folder.keepOnly([...blobs.map(({ object }) => object), ...packs]);

    const indexBytes = blobs.reduce((sum, { size }) => sum + size, 0);
    if (indexBytes > MAX_EDGE_INDEX_BYTES) {
      const limit = `A worker with 128 MB holds an index of up to ${formatBytes(MAX_EDGE_INDEX_BYTES)}.`;
      invocation.warn(`${limit} Export less, or raise REPOCITE_MAX_INDEX_MB on a workerd of your own.`);
    }
    return { dir: folder.path, fingerprint, files, indexBytes, sourceBytes };
  },

  render({ dir, files, indexBytes, sourceBytes }, view) {
    const sizes = `${formatBytes(indexBytes)} of index and ${formatBytes(sourceBytes)} of sources`;
    const place = view.paint("citation", printableName(dir));
    return `Exported ${counted(files, "file")} to ${place}: ${sizes}.\nIt holds your code, so keep it as private as that.\n`;
  },
});

/** Lends `use` the index of an earlier export's sources, and that export's name. The workspace plays no part. */
async function withUpgraded<T>(
  invocation: Invocation,
  dir: string,
  use: (snapshot: Snapshot, name: string | undefined) => Promise<T>,
): Promise<T> {
  const read = await invocation.session.host.readExport?.(dir);
  if (!read) throw new RepociteError("usage", "An export can be upgraded only from a folder on disk.");
  const { readExport } = await import("../../store/export-reader.ts");
  const { reindexExport } = await import("../../store/export-upgrade.ts");
  const hasher = await loadHasher();
  const contents = await readExport(read, dir, hasher);
  const snapshot = await reindexExport(
    contents,
    (await invocation.session.connect()).ports,
    hasher,
    invocation,
  );
  try {
    return await use(snapshot, contents.name);
  } finally {
    snapshot.release();
  }
}

/** History cannot be worked out without git. The others could, but then every worker would. */
async function tablesOf(snapshot: Snapshot): Promise<Table[]> {
  const { IMPORTS } = await import("../../link/import-table.ts");
  const { DOCUMENTS } = await import("../../system/http/documents.ts");
  const { endpointIndexOf } = await import("../../system/http/endpoint-index.ts");
  const { PACKAGES } = await import("../../system/packages/manifests.ts");
  const { DOMAINS } = await import("../../system/domains.ts");
  const { VARIABLE_READERS } = await import("../../system/environment/variables.ts");
  const { SERVICE_READERS } = await import("../../system/services/services.ts");
  const readers = [...DOMAINS, VARIABLE_READERS, SERVICE_READERS];
  const { historyOfPresentFiles } = await import("../../history/exported.ts");
  return [
    await IMPORTS.table(snapshot),
    await DOCUMENTS.table(snapshot),
    await (await endpointIndexOf(snapshot)).table(),
    await PACKAGES.table(snapshot),
    ...(await Promise.all(readers.map((each) => each.tables(snapshot)))).flat(),
    ...(await historyOfPresentFiles(snapshot)),
  ];
}
