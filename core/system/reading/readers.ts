import { once } from "../../base/remember.ts";
import { type Flow, flowOf } from "../../link/flow/flow.ts";
import { importTableOf } from "../../link/import-table.ts";
import { defineDerived, jsonCodec } from "../../store/derived.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Table } from "../../store/table-cache.ts";
import { type FileFilter, likelyFiles } from "./likely-files.ts";

/** Its findings are derived data of their own, so an edit has only those readers run again that looked at the file. */
export interface Reader<Findings> {
  /** Part of a file's name in the index. */
  name: string;
  /** A reader is not run unless these select a file. */
  filters: readonly FileFilter[];
  read(files: readonly IndexedFile[], flow: Flow): Findings | Promise<Findings>;
}

export interface Readers<Findings> {
  /** Those of each reader that has files. */
  findings(snapshot: Snapshot): Promise<Findings[]>;
  /** The same as they are stored, for an export. */
  tables(snapshot: Snapshot): Promise<Table[]>;
}

function declare<Findings>(reader: Reader<Findings>) {
  const filesOf = defineLookup(`likely-${reader.name}-files`, async (snapshot) => {
    const imports = await importTableOf(snapshot);
    return once(() => likelyFiles(snapshot, imports, reader.filters));
  });
  const findings = defineDerived<Findings>({
    name: `reader-${reader.name}`,
    codec: jsonCodec(),
    build: async (snapshot) => reader.read((await filesOf(snapshot))(), await flowOf(snapshot)),
  });
  return { name: reader.name, filesOf, findings };
}

export function defineReaders<Findings>(readers: readonly Reader<Findings>[]): Readers<Findings> {
  const declared = readers.map(declare);
  // Stored, so that a framework that is absent is looked for once after a change, and not by every query.
  const namesInUse = defineDerived<string[]>({
    name: `readers-with-${readers[0]?.name}`,
    codec: jsonCodec(),
    async update(snapshot) {
      const names: string[] = [];
      for (const { name, filesOf } of declared) if ((await filesOf(snapshot))().length > 0) names.push(name);
      return names;
    },
  });
  const inUse = async <T>(snapshot: Snapshot, take: (reader: (typeof declared)[number]) => Promise<T>) => {
    const names = await namesInUse.of(snapshot);
    const taken: T[] = [];
    for (const reader of declared) if (names.includes(reader.name)) taken.push(await take(reader));
    return taken;
  };
  return {
    findings: (snapshot) => inUse(snapshot, ({ findings }) => findings.of(snapshot)),
    tables: async (snapshot) => [
      await namesInUse.table(snapshot),
      ...(await inUse(snapshot, ({ findings }) => findings.table(snapshot))),
    ],
  };
}
