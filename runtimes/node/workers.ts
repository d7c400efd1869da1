import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { WorkersPort } from "../../core/ports.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

const PROGRAM = new URL("dist/js/worker.js", PACKAGE_FOLDER);
/** The calling thread reads and merges for all of them, and cannot keep more than this busy. */
const MAX_WORKERS = 8;

export function nodeWorkers(program: URL = PROGRAM): WorkersPort {
  return {
    count: Math.min(MAX_WORKERS, availableParallelism()),
    spawn() {
      // The host's own flags, such as `--input-type` or a loader, are not meant for this program.
      const worker = new Worker(program, { execArgv: [] });
      const ended = new Promise<void>((resolve) => {
        worker.on("error", () => resolve()).once("exit", () => resolve());
      });
      return { endpoint: nodeEndpoint(worker), ended, terminate: () => void worker.terminate() };
    },
  };
}

/**
 * For a command whose thread has nothing else to do. Each worker compiles the same code again, which takes a second
 * or two, and the engine's compiler and collector already keep a second core busy for part of the time.
 */
export function oneShotWorkers(): WorkersPort {
  const workers = nodeWorkers();
  return { ...workers, leastBytes: (workers.count > 2 ? 6 : 48) * 1024 * 1024 };
}
