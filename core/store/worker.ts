import { expose, transfer } from "comlink";
import type { MessageEndpoint, WasmPort } from "../ports.ts";
import { createIndexJob, type IndexJob } from "./index-job.ts";

/** The whole program of a thread that a `WorkersPort` starts. */
export function serveIndexJobs(endpoint: MessageEndpoint, wasm: WasmPort): void {
  const run = createIndexJob(wasm);
  const job: IndexJob = async (items) => {
    const result = await run(items);
    const buffers = [result.text, result.structure].flatMap((part) => [
      part.terms.buffer,
      part.postings.buffer,
      part.offsets.buffer,
    ]);
    return transfer(result, buffers);
  };
  expose(job, endpoint);
}
