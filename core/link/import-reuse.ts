import { folderOf, foldersUpFrom, nameOf } from "../base/folders.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import type { Table } from "../store/table-cache.ts";
import { VERSIONS } from "../store/versions.ts";
import type { PathChange, ResolutionContext } from "./context.ts";
import type { StoredImports } from "./import-format.ts";
import { LookedUpPaths } from "./looked-up-paths.ts";

// Two notes are kept beside the import table, and read only when the workspace has changed. Each starts with the
// key of the table that it belongs to.
const LISTING_NOTE = "note-import-paths";
const LOOKED_UP_NOTE = "note-import-lookups";
const SEPARATOR = "\0";
const FIELDS = 3;

/** A stored table whose rows still hold, but for those of edited and new files. */
export interface Reusable {
  table: StoredImports;
  /** By file id, its id in the table, or -1. */
  earlierIds: Int32Array;
  /** What its rows were resolved from. Undefined if that note was lost. */
  lookedUp: LookedUpPaths | undefined;
}

export function listingOf(files: readonly IndexedFile[]): string {
  return files
    .map(({ path, language, repo }) => path + SEPARATOR + language + SEPARATOR + repo)
    .join(SEPARATOR);
}

export function hashAt(snapshot: Snapshot, path: string): string {
  const file = snapshot.fileAt(path);
  return file ? snapshot.contentOf(file).hash : "";
}

/** The table, unless a manifest has changed or a file has come or gone where a resolver looked. */
export async function reusable(
  snapshot: Snapshot,
  context: ResolutionContext,
  table: StoredImports,
  pathsKey: string,
): Promise<Reusable | undefined> {
  const isSame = ([path, hash]: [string, string]) =>
    context.manifests.has(path) && hashAt(snapshot, path) === hash;
  if (table.manifests.length !== context.manifests.size || !table.manifests.every(isSame)) return undefined;
  const bits = await readNote(snapshot, LOOKED_UP_NOTE, table.stateKey);
  const lookedUp = bits?.length === context.lookedUp.bits.length ? new LookedUpPaths(bits) : undefined;
  if (table.pathsKey === pathsKey) {
    return { table, lookedUp, earlierIds: Int32Array.from(snapshot.files.keys()) };
  }

  const listing = lookedUp && (await readNote(snapshot, LISTING_NOTE, table.pathsKey));
  if (!listing) return undefined;
  const fields = new TextDecoder("utf-8", { ignoreBOM: true }).decode(listing).split(SEPARATOR);
  const { earlierIds, changes } = compare(snapshot, fields);
  const matters = (change: PathChange) =>
    lookedUp.mayHave("path", change.path) ||
    lookedUp.mayHave("name", nameOf(change.path)) ||
    lookedUp.mayHave("folder", folderOf(change.path)) ||
    foldersUpFrom(folderOf(change.path)).some((folder) => lookedUp.mayHave("tree", folder)) ||
    context.watches(change);
  return changes.some(matters) ? undefined : { table, lookedUp, earlierIds };
}

export function notesOf(
  { stateKey, pathsKey }: StoredImports,
  lookedUp: LookedUpPaths | undefined,
  newListing: string | undefined,
): Table[] {
  const encoder = new TextEncoder();
  const note = (name: string, key: string, content: Uint8Array): Table => {
    const bytes = new Uint8Array(key.length + content.length);
    encoder.encodeInto(key, bytes);
    bytes.set(content, key.length);
    return { name, version: VERSIONS.derived, bytes };
  };
  return [
    ...(newListing === undefined ? [] : [note(LISTING_NOTE, pathsKey, encoder.encode(newListing))]),
    ...(lookedUp ? [note(LOOKED_UP_NOTE, stateKey, lookedUp.bits)] : []),
  ];
}

async function readNote({ services }: Snapshot, name: string, key: string): Promise<Uint8Array | undefined> {
  const note = await services.tables.read(name, VERSIONS.derived);
  const isOurs = note && new TextDecoder().decode(note.subarray(0, key.length)) === key;
  return isOurs ? note.subarray(key.length) : undefined;
}

/** Matches the files with those of an earlier listing. */
function compare(snapshot: Snapshot, fields: readonly string[]) {
  const earlierIds = new Int32Array(snapshot.files.length).fill(-1);
  const differing: Pick<IndexedFile, "path" | "language">[] = [];
  for (let id = 0; (id + 1) * FIELDS <= fields.length; id++) {
    const [path = "", language = "", repo] = fields.slice(id * FIELDS, (id + 1) * FIELDS);
    const file = snapshot.fileAt(path);
    if (file?.language === language && file.repo === repo) earlierIds[file.id] = id;
    else differing.push({ path, language: language as IndexedFile["language"] });
  }
  for (const file of snapshot.files) if (earlierIds[file.id] === -1) differing.push(file);

  const folders = new Set(differing.map(({ path }) => folderOf(path)));
  const placeOf = ({ path, language }: (typeof differing)[number]) => folderOf(path) + SEPARATOR + language;
  const isKeptNearby = ({ id, path }: IndexedFile) => earlierIds[id] !== -1 && folders.has(folderOf(path));
  const kept = new Set(snapshot.files.filter(isKeptNearby).map(placeOf));
  const changes = differing.map((file) => ({ ...file, hasSibling: kept.has(placeOf(file)) }));
  return { earlierIds, changes };
}
