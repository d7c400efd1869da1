import { basename, join } from "node:path";
import type { Host } from "../../core/operations/session/host.ts";
import type { EmbeddingsPort, Ports } from "../../core/ports.ts";
import { openCache } from "./cache.ts";
import { nodeFiles } from "./files.ts";
import { nodeGit } from "./git.ts";
import { initialise } from "./init.ts";
import { toWorkspacePath } from "./paths.ts";
import { packagedWasm } from "./wasm.ts";
import { nodeWorkers } from "./workers.ts";

/** No code for models or networks is loaded until a model is named. */
const embeddings: EmbeddingsPort = {
  open: async (...parameters) => (await import("./models/index.ts")).openModel(...parameters),
};

/** A folder on disk, for Node, Bun and Deno. `root` must be a real, absolute path. `own` replaces ports. */
export function nodeHost(root: string, cacheChoice?: string | false, own: Partial<Ports> = {}): Host {
  return {
    root,
    name: basename(root),
    connect() {
      const { cache, status, reason } = openCache(root, cacheChoice);
      const ports = {
        files: nodeFiles(root),
        git: nodeGit(root),
        wasm: packagedWasm,
        workers: nodeWorkers(),
        embeddings,
        cache,
        ...own,
      };
      return { ports, cacheProblem: status === "unavailable" ? reason : undefined };
    },
    init: (request) => initialise(root, request),
    openExport: async (dir, isUpgrade) =>
      (await import("./export-folder.ts")).openExportFolder(isUpgrade ? undefined : root, dir),
    readExport: async (dir) => (await import("./export-folder.ts")).exportReader(dir),
    pageFolder: async (out) => (await import("./page-folder.ts")).pageFolder(root, out),
    resolvePath: (argument, from) => toWorkspacePath(root, join(root, from), argument),
  };
}
