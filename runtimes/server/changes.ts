// Tells the web app when the workspace changes. A long poll passes every proxy, and carries a token as any request does.
import { setTimeout as sleep } from "node:timers/promises";
import type { Handler } from "hono";
import type { BackendThread } from "../node/backend-thread.ts";

const LONGEST_WAIT_MS = 25_000;
const LEAST_REST_MS = 300;
/** Without a watcher a check looks at every file, and must leave the server free for queries. */
const REST_FACTOR = 10;
const LONGEST_REST_MS = 5000;

/** Answers with the workspace's version. Given `since`, it first waits a while for that to differ. */
export function changesOf(backend: BackendThread, stopping: AbortSignal): Handler {
  return async (context) => {
    const since = context.req.query("since");
    const signal = AbortSignal.any([context.req.raw.signal, stopping]);
    for (const deadline = Date.now() + LONGEST_WAIT_MS; ; ) {
      const startedAt = Date.now();
      const version = await backend.version();
      if (version !== since || signal.aborted || startedAt > deadline) return context.json({ version });
      const rest = Math.min(LONGEST_REST_MS, Math.max(LEAST_REST_MS, REST_FACTOR * (Date.now() - startedAt)));
      await sleep(rest, undefined, { signal }).catch(() => undefined);
    }
  };
}
