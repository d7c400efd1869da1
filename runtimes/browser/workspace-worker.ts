import { expose } from "comlink";
import { messageOf } from "../../core/base/errors.ts";
import { type CallOptions, openWorkspace, RepociteError, type Workspace } from "../../core/index.ts";
import { filesOf } from "./files.ts";
import type { Folder } from "./folder.ts";
import { handleFolder } from "./handle-folder.ts";
import type { Problem, WorkspaceService } from "./protocol.ts";
import { storedCache } from "./storage.ts";
import { siteWasm } from "./wasm.ts";
import { browserWorkers } from "./workers.ts";

const PROGRESS_EVERY_MS = 80;

/** A workspace answers nothing while it indexes. Meanwhile `standIn` does, from the index that is stored. */
let opened: { folder: Folder; workspace: Workspace; standIn: Workspace } | undefined;
let isIndexing = false;

const service: WorkspaceService = {
  async open(id, source) {
    const isHandle = "FileSystemHandle" in self && source instanceof FileSystemHandle;
    const folder = isHandle ? handleFolder(source) : (source as Folder);
    const ports = { wasm: siteWasm, cache: storedCache(id), workers: browserWorkers };
    const open = () => openWorkspace({ ...ports, files: filesOf(folder) });
    opened = { folder, workspace: await open(), standIn: await open() };
  },

  async run(command, input, onProgress) {
    if (!opened) return { error: { code: "usage", message: "No folder is open." } };
    // The core would take a folder that it cannot list for an empty one, and replace a good index.
    const error = command === "index" ? await problemOf(opened.folder) : undefined;
    if (error) return { error };
    const { workspace, standIn } = opened;
    const answering = isIndexing ? standIn : workspace;
    if (command === "index") isIndexing = true;
    try {
      const method = answering[command] as (input: object) => Promise<unknown>;
      return { result: await method({ ...input, onProgress: onProgress && paced(onProgress) }) };
    } catch (error) {
      const code = error instanceof RepociteError ? error.code : "internal";
      return { error: { code, message: messageOf(error) } };
    } finally {
      if (command === "index") isIndexing = false;
      if (!isIndexing) void standIn.close();
    }
  },
};

async function problemOf(folder: Folder): Promise<Problem | undefined> {
  try {
    await folder.list(".");
    return undefined;
  } catch (error) {
    const isRefused = error instanceof Error && ["NotAllowedError", "SecurityError"].includes(error.name);
    return { code: isRefused ? "permission-denied" : "folder-gone", message: messageOf(error) };
  }
}

function paced(report: NonNullable<CallOptions["onProgress"]>): CallOptions["onProgress"] {
  let reportedAt = 0;
  return (progress) => {
    if (Date.now() - reportedAt < PROGRESS_EVERY_MS && progress.done < progress.total) return;
    reportedAt = Date.now();
    report(progress);
  };
}

expose(service);
