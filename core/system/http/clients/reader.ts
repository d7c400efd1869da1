import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
import { perFile } from "../../reading/per-file.ts";
import type { ClientRequest, Endpoint } from "../types.ts";
import type { Request } from "./wrappers.ts";

export interface ClientContext {
  flow: Flow;
  /** For a client that is typed by the server's routes, or asks for them by name. */
  endpoints: readonly Endpoint[];
  /** What a request would reach. */
  match(request: Request): ClientRequest["matches"];
}

/** Finds the requests of one HTTP client, or of several that are called in the same way. */
export interface ClientReader {
  filters: readonly FileFilter[];
  /** Does what must be awaited. `files` gives those that the filters select. */
  load(
    snapshot: Snapshot,
    files: () => readonly IndexedFile[],
  ): Promise<(context: ClientContext) => Request[]>;
}

interface Client<Found> {
  /** Part of a file's name in the index. */
  name: string;
  filters: readonly FileFilter[];
  /** What starts in one file, as JSON. */
  inFile(flow: Flow, file: IndexedFile): Found;
  /** Joins that with the endpoints. */
  read(
    files: readonly IndexedFile[],
    foundIn: (file: IndexedFile) => Found,
    context: ClientContext,
  ): Request[];
}

export function defineClient<Found>({ name, filters, inFile, read }: Client<Found>): ClientReader {
  const partOf = perFile(`client-${name}`, inFile);
  return {
    filters,
    async load(snapshot, files) {
      if (files().length === 0) return () => [];
      const foundIn = await partOf(snapshot);
      return (context) => read(files(), foundIn, context);
    },
  };
}
