import type { CallOptions, Commands } from "../../core/api/index.ts";
import type { Folder } from "./folder.ts";

export interface Problem {
  /** One of the core's codes, or `folder-gone` or `permission-denied`. */
  code: string;
  message: string;
}

/** An error loses its code on the way between threads, so it travels as data. */
type Outcome = { result: unknown } | { error: Problem };

/** What the worker offers the page. */
export interface WorkspaceService {
  /** A handle can be sent to the worker. Any other folder stays in the page, behind a proxy. */
  open(id: string, folder: FileSystemDirectoryHandle | Folder): Promise<void>;
  run(command: keyof Commands, input: object, onProgress?: CallOptions["onProgress"]): Promise<Outcome>;
}
