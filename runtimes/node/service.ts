import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Session } from "../../core/operations/session/session.ts";
import { resolveExisting } from "./paths.ts";

/** Long enough for a client's opening messages to be answered first. */
const HEAD_START_MS = 100;

/** Starts indexing in the background, and returns the means to stop that. */
export function indexAhead(session: Session): () => void {
  const { root } = session.host;
  // Some clients start their servers in the home folder or at `/`. That is indexed only if a query asks for it.
  if (root !== undefined && (root === resolveExisting(homedir()) || root === dirname(root))) return () => {};
  const stop = new AbortController();
  const timer = setTimeout(() => session.prepare(stop.signal), HEAD_START_MS);
  return () => {
    clearTimeout(timer);
    stop.abort();
  };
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
