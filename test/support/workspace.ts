import { openWorkspace as openPorts, type Ports, type Workspace } from "../../core/index.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { type OpenOptions, openWorkspace, packagedWasm } from "../../runtimes/node/index.ts";
import { afterEachFile } from "./cleanup.ts";
import type { Files } from "./folder.ts";

const opened: Workspace[] = [];

afterEachFile(async () => {
  for (const workspace of opened.splice(0)) await workspace.close();
});

async function tracked(opening: Promise<Workspace>): Promise<Workspace> {
  const workspace = await opening;
  opened.push(workspace);
  return workspace;
}

export function onPorts(ports: Omit<Ports, "wasm">): Promise<Workspace> {
  return tracked(openPorts({ wasm: packagedWasm, ...ports }));
}

/** A workspace of these files, with nothing on disk. */
export function inMemory(files: Files): Promise<Workspace> {
  return onPorts({ files: memoryFiles(files) });
}

/** A real folder, whose index is stored only if `cache` says where. */
export function onDisk(root: string, options: OpenOptions = {}): Promise<Workspace> {
  return tracked(openWorkspace({ root, cache: false, ...options }));
}

/** The citations of a query's hits, in order. */
export async function cite(workspace: Workspace, query: string, filters = {}): Promise<string[]> {
  const { hits } = await workspace.ask({ query, ...filters });
  return hits.map(({ path, line }) => `${path}:${line}`);
}

export function lines(...content: string[]): string {
  return `${content.join("\n")}\n`;
}
