// Which workspace is open, and every way to open or close one.
import { removeFolder, type StoredFolder } from "../../runtimes/browser/storage.ts";
import { asFailure, type Failure } from "../client/client.ts";
import { hasServer, serverClient } from "../client/server-client.ts";
import { workerClient } from "../client/worker-client.ts";
import { mayRead, type Picked } from "../folders/picked.ts";
import { afterClosingEverywhere, markOpen, onForgottenElsewhere } from "../folders/tabs.ts";
import { Cell } from "./cell.ts";
import { noteCitation } from "./cited-line.ts";
import { type Forgotten, forgotten, loadRecent, noteForgotten, recordOf, saveRecent } from "./recent.ts";
import { recall, remember } from "./remembered.ts";
import { go, HOME, linkTo, route } from "./route.ts";
import { SERVER, Workspace } from "./workspace.ts";

export const current = new Cell<Workspace | undefined>(undefined);
/** What the start page has to tell. */
export const notice = new Cell<{ tone: "info" | "error"; text: string } | undefined>(undefined);
export const server = new Cell<"unknown" | "absent" | "present" | "locked">("unknown");

const inform = (text: string, tone: "info" | "error" = "info") => {
  notice.value = { tone, text };
};

export async function start(): Promise<void> {
  const [isServed] = await Promise.all([hasServer(), loadRecent()]);
  if (isServed && !location.hash) go(linkTo("search", {}, SERVER), "replace");
  server.value = isServed ? "present" : "absent";
  route.watch(() => void followRoute());
  const onReturn = () => (route.value.workspace ? current.value?.act() : loadRecent());
  addEventListener("focus", onReturn);
  document.addEventListener("visibilitychange", () => document.hidden || onReturn());
  onForgottenElsewhere((id) => {
    if (current.value?.id === id)
      leave(`${current.value.name} was forgotten in another tab, so it was closed here.`);
  });
  await followRoute();
}

/** After a reload, or a step through history, opens the workspace that the URL names. */
async function followRoute(): Promise<void> {
  const id = route.value.workspace;
  if (!id) return void loadRecent();
  if (id === current.value?.id) return current.value.act(noteCitation(current.value, route.value));
  if (id === SERVER && server.value !== "absent") return openServer();
  const folder = (await loadRecent()).find((candidate) => candidate.id === id);
  const handle = folder?.handle && (await mayRead(folder.handle, false)) ? folder.handle : undefined;
  if (route.value.workspace !== id || current.value?.id === id) return;
  if (!folder) inform("That link is to a folder that this browser does not know. Open the folder first.");
  else if (handle) await openFolder({ name: folder.name, handle });
  else if (folder.handle)
    inform(`Reopen ${folder.name} below: the browser has to ask before this page reads it again.`);
  else inform(`Pick ${folder.name} again to go on. Its index was kept, so that will be quick.`);
}

export async function openServer(token = recall("sessionStorage", "token")): Promise<void> {
  const workspace = new Workspace(SERVER, "the server's workspace", serverClient(token));
  const failure = await open(workspace);
  server.value = failure?.code === "unauthorized" ? "locked" : "present";
  if (server.value === "locked")
    notice.value = token ? { tone: "error", text: "The server refused that token." } : undefined;
  else if (token) remember("sessionStorage", "token", token);
}

/** Takes the picking itself, so that its failures are told like any other. */
export async function openPicked(pick: () => Picked | Promise<Picked | undefined>): Promise<void> {
  try {
    const picked = await pick();
    if (picked) await openFolder(picked);
  } catch (error) {
    inform(asFailure(error).message, "error");
    if (route.value.workspace === current.value?.id) go(HOME);
  }
}

export async function reopen(name: string, handle: FileSystemDirectoryHandle): Promise<void> {
  if (await mayRead(handle, true)) await openPicked(() => ({ name, handle }));
  else inform(explain(name, { code: "permission-denied", message: "" }), "error");
}

async function openFolder(picked: Picked): Promise<void> {
  const record = await recordOf(picked);
  // Picking the open folder again must not lose a task or a diff that was typed.
  const kept = current.value?.id === record.id ? current.value.kept : undefined;
  close();
  // Listed before it is indexed, so that Forget can remove what a cancelled run leaves.
  await saveRecent(record);
  const workspace = new Workspace(
    record.id,
    record.name,
    workerClient(record.id, picked.handle ?? picked.folder),
    { isFrozen: picked.isFrozen, kept },
  );
  workspace.isShared.value = await markOpen(record.id, workspace.life);
  workspace.receipt.watch(() => {
    const { indexedFiles: files, bytesOnDisk: bytes } = workspace.receipt.value ?? {};
    if (!workspace.life.aborted) void saveRecent({ ...record, files, bytes });
  });
  await open(workspace);
}

async function open(workspace: Workspace): Promise<Failure | undefined> {
  close();
  notice.value = undefined;
  forgotten.value = [];
  current.value = workspace;
  if (route.value.workspace !== workspace.id) go(linkTo("search", {}, workspace.id));
  await workspace.open();
  const failure = workspace.problem.value;
  if (!failure || current.value !== workspace) return undefined;
  close();
  inform(explain(workspace.name, failure), "error");
  return failure;
}

export function explain(name: string, { code, message }: Pick<Failure, "code" | "message">): string {
  if (code === "folder-gone")
    return `${name} can no longer be found. If it was moved or renamed, open it at its new place.`;
  if (code === "permission-denied")
    return `Permission to read ${name} was denied. Reopen it, and allow the browser to view its files.`;
  return message;
}

function close(): void {
  current.value?.close();
  current.value = undefined;
}

export function leave(reason: string): void {
  close();
  inform(reason);
  go(HOME, "replace");
}

export async function forget(folder: StoredFolder): Promise<void> {
  const { id, name } = folder;
  if (current.value?.id === id) close();
  notice.value = undefined;
  try {
    noteForgotten(folder, await afterClosingEverywhere(id, () => removeFolder(id)));
  } catch (error) {
    inform(`${name} could not be forgotten: ${asFailure(error).message}`, "error");
  }
  go(HOME, "replace");
}

export async function undoForget({ folder, restore }: Forgotten): Promise<void> {
  await restore().catch((error) =>
    inform(`${folder.name} could not be brought back: ${asFailure(error).message}`, "error"),
  );
  await loadRecent();
}
