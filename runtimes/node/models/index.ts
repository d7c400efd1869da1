// Which model a name means. Only the local user may name a folder, since anyone else could point outside the root.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { RepociteError } from "../../../core/base/errors.ts";
import { printableName } from "../../../core/base/printable.ts";
import type { EmbeddingModel, ModelOrigin } from "../../../core/ports.ts";
import { SUGGESTED, unavailable } from "./failure.ts";

const PLAIN_NAME = /^\w[\w.-]*$/;
const SURELY_PATH = /^(?:[./\\~]|[a-z]:[\\/])|[\\/](?:\.\.(?:[\\/]|$)|$)/i;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export async function openModel(
  name: string,
  signal?: AbortSignal,
  origin: ModelOrigin = "user",
): Promise<EmbeddingModel> {
  const { OLLAMA_HOST, REPOCITE_MODELS } = process.env;
  const installed = join(REPOCITE_MODELS || join(homedir(), ".local/share/repocite/models"), name);
  const inFolder = async (folder: string) => (await import("./folder.ts")).openFolder(resolve(folder));
  if (PLAIN_NAME.test(name) && isFolder(installed)) return inFolder(installed);
  if (origin === "user" && isFolder(name)) return inFolder(name);
  const shown = printableName(name);
  if (SURELY_PATH.test(name)) {
    if (origin === "user")
      throw unavailable(`There is no folder ${shown}. Download a model such as ${SUGGESTED} into it.`);
    throw new RepociteError(
      "usage",
      `${shown} is a path. Here a model must be named as it is installed, as in all-MiniLM-L6-v2.`,
    );
  }
  // A repository must not be able to make a connection that the user knows nothing of.
  if (origin === "settings" && !OLLAMA_HOST)
    throw unavailable(
      `The model ${shown} is not installed. Download it into ${printableName(installed)}, or for one of Ollama's set OLLAMA_HOST.`,
    );
  const { ollama } = await import("./ollama.ts");
  return ollama(OLLAMA_HOST)
    .open(name, signal)
    .catch((error: unknown) => {
      const mayBeFolder =
        error instanceof RepociteError && error.code === "model-unavailable" && PLAIN_NAME.test(name);
      if (!mayBeFolder) throw error;
      const cure = `To run it without Ollama, download it into ${printableName(installed)}.`;
      throw unavailable((words) => `${error.worded(words).message} ${cure}`);
    });
}
