import { JAVASCRIPT } from "../../base/languages.ts";
import { compareText } from "../../base/paths.ts";
import { type Binder, openBinder } from "../../link/bind/index.ts";
import { ConfiguredPaths, SETTINGS_FILES } from "../../link/flow/configured-paths.ts";
import { Flow } from "../../link/flow/flow.ts";
import { type ImportTable, importTableOf } from "../../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { matcher } from "./clients/match.ts";
import { readRequests } from "./clients/requests.ts";
import { CLIENT_FILTERS } from "./clients/table.ts";
import type { Request } from "./clients/wrappers.ts";
import { type Documents, documentsOf, joinOperations } from "./documents.ts";
import { READERS } from "./frameworks/index.ts";
import { likelyFiles } from "./likely-files.ts";
import { RouteTree } from "./route-tree.ts";
import { readTable, writeTable } from "./stored.ts";
import type { Endpoint, EndpointMap } from "./types.ts";

const TABLE_NAME = "endpoints";
/** In these a name reaches another file only through an import. In others, any file may come to declare it. */
const IMPORTS_EVERY_NAME = new Set([...JAVASCRIPT, "python"]);

interface Table {
  /** A hash of all that it was made from. */
  key: string;
  /** The ids of the files that were read. The key covers every path, so they stay the same files. */
  read: number[];
  endpoints: Endpoint[];
  requests: Request[];
}

interface Inputs {
  binder: Binder;
  imports: ImportTable;
  documents: Documents;
  settings: Map<IndexedFile, string>;
  stored(): Table | undefined;
}

/** The endpoint map, worked out when it is first asked for, and what can be told without it. */
export class EndpointIndex {
  /** Settles when a new table has been stored. */
  saved: Promise<void> = Promise.resolve();
  readonly documents: Documents;
  readonly imports: ImportTable;
  readonly #snapshot: Snapshot;
  readonly #inputs: Inputs;
  #map: EndpointMap | undefined;
  #routeFiles: IndexedFile[][] | undefined;
  #clientFiles: IndexedFile[] | undefined;

  constructor(snapshot: Snapshot, inputs: Inputs) {
    this.#snapshot = snapshot;
    this.#inputs = inputs;
    this.documents = inputs.documents;
    this.imports = inputs.imports;
  }

  /** The files that may register routes, for each of `READERS`. */
  get routeFiles(): IndexedFile[][] {
    this.#routeFiles ??= READERS.map(({ filters }) => likelyFiles(this.#snapshot, this.imports, filters));
    return this.#routeFiles;
  }

  /** The files that may call an HTTP client. */
  get clientFiles(): IndexedFile[] {
    this.#clientFiles ??= likelyFiles(this.#snapshot, this.imports, CLIENT_FILTERS);
    return this.#clientFiles;
  }

  get map(): EndpointMap {
    if (this.#map) return this.#map;
    const stored = this.#inputs.stored();
    const { endpoints, requests } =
      stored && stored.key === this.#keyFor(stored.read) ? stored : this.#build();
    const operations = joinOperations(this.#snapshot, this.documents.operations, endpoints);
    const alone = operations
      .filter((it) => it.endpoints.length === 0)
      .map((it) => ({ ...it, inTest: false }));
    const match = requests.length > 0 ? matcher([...endpoints, ...alone]) : () => [];
    const matched = requests.map((request) => ({ ...request, matches: match(request) }));
    const { components, malformed } = this.documents;
    this.#map = { endpoints, operations, components, requests: matched, malformed };
    return this.#map;
  }

  #build(): Table {
    const snapshot = this.#snapshot;
    const { binder, settings } = this.#inputs;
    const flow = new Flow(snapshot, binder, this.imports, new ConfiguredPaths(settings));
    const reading = { flow, tree: new RouteTree(), configFiles: settings };
    for (const [at, reader] of READERS.entries()) reader.read(this.routeFiles[at] ?? [], reading);
    const endpoints = reading.tree
      .endpoints()
      .sort((a, b) => Number(a.inTest) - Number(b.inTest) || compareText(a.file, b.file) || a.line - b.line);
    const requests = readRequests(reading.flow, this.clientFiles);
    const read = binder.filesRead().map(({ id }) => id);
    const table = { key: this.#keyFor(read), read, endpoints, requests };
    if (snapshot.outdated.size === 0) this.saved = writeTable(snapshot, TABLE_NAME, table);
    return table;
  }

  /** An edit leaves the table standing unless the file was read, could have been, or imports one that was. */
  #keyFor(read: readonly number[]): string {
    const { files, services } = this.#snapshot;
    const likely = [...this.routeFiles.flat(), ...this.clientFiles, ...this.#inputs.settings.keys()];
    const inputs = new Set([...read, ...likely.map(({ id }) => id)]);
    const languages = new Set(Array.from(inputs, (id) => files[id]?.language ?? ""));
    for (const { id } of likely) for (const importer of this.imports.importersOf(id)) inputs.add(importer);
    const manifests = new Set(this.imports.manifests);
    const matters = ({ id, path, language }: IndexedFile) =>
      inputs.has(id) || manifests.has(path) || (languages.has(language) && !IMPORTS_EVERY_NAME.has(language));
    return services.hasher.hex(
      files.map((it) => `${it.repo}\0${it.path}\0${matters(it) ? it.hash : ""}`).join("\n"),
    );
  }
}

export function endpointIndexOf(snapshot: Snapshot): Promise<EndpointIndex> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<EndpointIndex> {
  const patterns = [SETTINGS_FILES, ...READERS.flatMap((reader) => reader.configPaths ?? [])];
  const settings = new Map<IndexedFile, string>();
  for (const file of snapshot.files) {
    if (patterns.some((pattern) => pattern.test(file.path)))
      settings.set(file, (await snapshot.read(file)) ?? "");
  }
  return new EndpointIndex(snapshot, {
    // A binder of its own, so that what it has read is what the table depends on.
    binder: await openBinder(snapshot),
    imports: await importTableOf(snapshot),
    documents: await documentsOf(snapshot),
    settings,
    stored: await readTable<Table>(snapshot, TABLE_NAME),
  });
}
