import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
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
  read(files: readonly IndexedFile[], context: ClientContext): Request[];
}

/** A reader that needs the text of files, which must be awaited. It finds them by itself, within its filters. */
export interface LoadingClientReader extends Omit<ClientReader, "read"> {
  load(snapshot: Snapshot): Promise<(context: ClientContext) => Request[]>;
}
