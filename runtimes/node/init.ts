import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { InitOutcome, InitRequest } from "../../core/operations/session/host.ts";
import { initWorkspace } from "./own-folder.ts";
import { PACKAGE_FOLDER } from "./package-folder.ts";

/** Every command loads this file, so what only agents need is loaded when one is named. */
export async function initialise(root: string, request: InitRequest): Promise<InitOutcome> {
  if (request.agents.length === 0 && !request.remove) return { ...initWorkspace(root), files: [] };
  const { addAgents, removeAgents } = await import("./agents/index.ts");
  if (request.remove) return removeAgents(root, request);
  return addAgents(root, resolve(fileURLToPath(PACKAGE_FOLDER)), request);
}
