import { flowOf } from "../../link/flow/flow.ts";
import { importTableOf } from "../../link/import-table.ts";
import { defineDerived, jsonCodec } from "../../store/derived.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Table } from "../../store/table-cache.ts";
import { likelyFiles } from "../reading/likely-files.ts";
import { match } from "./match.ts";
import type { ChannelKind, Findings, Wiring, WiringReader } from "./types.ts";

/** Readers whose offers and requests may meet, such as all those of templates. */
export interface Domain {
  /** The kind of its nodes, if it has any. */
  kind: ChannelKind | undefined;
  of(snapshot: Snapshot): Promise<Wiring>;
  /** Its findings as they are stored, for an export. */
  tables(snapshot: Snapshot): Promise<Table[]>;
}

function declare(reader: WiringReader) {
  const filesOf = defineLookup(`likely-${reader.name}-files`, async (snapshot) => {
    const imports = await importTableOf(snapshot);
    let files: IndexedFile[] | undefined;
    return () => (files ??= likelyFiles(snapshot, imports, reader.filters));
  });
  const findings = defineDerived<Findings>({
    name: `wiring-${reader.name}`,
    codec: jsonCodec(),
    build: async (snapshot) => reader.read((await filesOf(snapshot))(), await flowOf(snapshot)),
  });
  return { filesOf, findings };
}

export function defineDomain(readers: readonly WiringReader[], kind?: ChannelKind): Domain {
  const declared = readers.map(declare);
  const inUse = async <T>(snapshot: Snapshot, take: (reader: (typeof declared)[number]) => Promise<T>) => {
    const taken: T[] = [];
    for (const reader of declared)
      if ((await reader.filesOf(snapshot))().length > 0) taken.push(await take(reader));
    return taken;
  };
  const open = async (snapshot: Snapshot) =>
    match(snapshot, await inUse(snapshot, ({ findings }) => findings.of(snapshot)));
  return {
    kind,
    of: (snapshot) => snapshot.memo(open),
    tables: (snapshot) => inUse(snapshot, ({ findings }) => findings.table(snapshot)),
  };
}
