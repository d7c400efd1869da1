import { proxy, wrap } from "comlink";
import type { Folder } from "../../runtimes/browser/folder.ts";
import type { WorkspaceService } from "../../runtimes/browser/protocol.ts";
import { spawn } from "../../runtimes/browser/spawn.ts";
import { observe } from "../folders/observed.ts";
import {
  type Client,
  type CommandName,
  cancelled,
  Failure,
  type InputOf,
  type ResultOf,
  type RunOptions,
} from "./client.ts";

/** A workspace that is indexed in this page, by a worker. */
export function workerClient(id: string, folder: FileSystemDirectoryHandle | Folder): Client {
  const worker = spawn(new URL("workspace-worker.js", import.meta.url));
  const service = wrap<WorkspaceService>(worker);
  const life = new AbortController();
  let ended: Failure | undefined;
  const underWay = new Set<(failure: Failure) => void>();
  let turn: Promise<unknown> = Promise.resolve();
  let opening: Promise<void> | undefined;

  function end(failure: Failure) {
    ended ??= failure;
    life.abort();
    worker.terminate();
    for (const abandon of underWay) abandon(ended);
  }

  worker.addEventListener("error", ({ message }) => {
    const cause = message || "its script could not be loaded";
    end(new Failure("internal", `The indexer stopped: ${cause}. Reload the page.`));
  });

  async function call(command: CommandName, input: object, { onProgress }: RunOptions) {
    opening ??= service.open(id, "list" in folder ? proxy(folder) : folder);
    await opening;
    const outcome = await service.run(command, input, onProgress && proxy(onProgress));
    if ("error" in outcome) throw new Failure(outcome.error.code, outcome.error.message);
    return outcome.result;
  }

  return {
    // Queries take turns here, not in the worker's queue, so that one that nobody waits for is never started.
    run<Name extends CommandName>(command: Name, input: InputOf<Name>, options: RunOptions = {}) {
      const result = turn.then(() => {
        if (ended || options.signal?.aborted) throw ended ?? cancelled();
        return new Promise((resolve, reject) => {
          underWay.add(reject);
          void call(command, input, options)
            .then(resolve, reject)
            .finally(() => underWay.delete(reject));
        });
      });
      if (command !== "index") turn = result.catch(() => undefined);
      return result as Promise<ResultOf<Name>>;
    },
    version: async () => undefined,
    watch(onChange) {
      if (!("list" in folder)) observe(folder, life.signal, onChange);
    },
    close: () => end(cancelled()),
  };
}
