import { homedir } from "node:os";
import { dirname } from "node:path";
import type { BackendThread } from "./backend-thread.ts";
import { resolveExisting } from "./paths.ts";

/** Starts indexing in the background. */
export function indexAhead(backend: BackendThread): void {
  const { root } = backend;
  // Some clients start their servers in the home folder or at `/`. That is indexed only if a query asks for it.
  if (root !== resolveExisting(homedir()) && root !== dirname(root)) backend.prepare();
}

/** Resolves at the first request to stop. A second one ends the process at once, as it would have. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}
