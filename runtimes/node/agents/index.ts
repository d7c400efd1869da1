import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { AgentFile } from "../../../core/api/receipt.ts";
import { OWN_FOLDER } from "../../../core/discover/scan.ts";
import type { InitOutcome, InitRequest } from "../../../core/operations/session/host.ts";
import { initWorkspace, removeWorkspace } from "../own-folder.ts";
import { resolveExisting } from "../paths.ts";
import { AGENTS, globalAgents } from "./agents.ts";
import { Changes } from "./changes.ts";
import { keepCopy, lastingInstallation, userDataFolder } from "./installation.ts";
import { launchOf } from "./launch.ts";
import { type Scope, Setup } from "./setup.ts";

const RECORD_NAME = "agents.json";

/** `init` for agents. Every file is read and checked before anything is written. */
export function addAgents(root: string, packageFolder: string, request: InitRequest): InitOutcome {
  const { agents, global } = request;
  const scope = scopeOf(root, request);
  const { folder, isCopy } = lastingInstallation(packageFolder);
  const server = launchOf(root, folder, global);
  const setup = new Setup(scope);
  setup.discover(agents, global ? undefined : root);
  for (const name of agents) {
    const { rootVariable } = scope.agents[name];
    setup.add(name, rootVariable ? { ...server, args: [...server.args, "--root", rootVariable] } : server);
  }
  setup.updateRecord();

  const created = !global && initWorkspace(root).created;
  if (isCopy) keepCopy(packageFolder, folder);
  return { created, files: write(scope), server, ...(isCopy && { copy: folder }) };
}

/** With no agent named, it undoes every `init`. */
export function removeAgents(root: string, request: InitRequest): InitOutcome {
  const { agents, global, warn } = request;
  const scope = scopeOf(root, request);
  const setup = new Setup(scope);
  // With no record to go by, an entry for another root may be from before the workspace was moved.
  setup.discover(agents, global || setup.agents.length === 0 ? undefined : root);
  setup.remove(agents.length > 0 ? agents : setup.agents);
  // Removing creates nothing. What was discovered can be discovered again.
  if (scope.changes.exists(scope.recordPath)) setup.updateRecord();

  const files = write(scope);
  scope.changes.removeEmptyFolders(setup.folders);
  const isUnused = setup.agents.length === 0 && (agents.length === 0 || setup.folders.includes(OWN_FOLDER));
  return { created: false, files, removed: !global && isUnused && removeWorkspace(root, warn) };
}

function scopeOf(root: string, { global, warn }: InitRequest): Scope {
  if (!global)
    return { agents: AGENTS, changes: new Changes(root), recordPath: `${OWN_FOLDER}/${RECORD_NAME}`, warn };
  const changes = new Changes(resolveExisting(homedir()), true);
  return { agents: globalAgents(), changes, recordPath: join(userDataFolder(), RECORD_NAME), warn };
}

/** Gives the outcome for each of the agents' files. An absolute path is spelt as the system spells it. */
function write({ changes, recordPath }: Scope): AgentFile[] {
  const files = changes.write().filter(({ path }) => path !== recordPath);
  return files.map((file) => (isAbsolute(file.path) ? { ...file, path: resolve(file.path) } : file));
}
