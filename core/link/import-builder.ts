import { roleOf } from "../base/file-role.ts";
import { isParsed } from "../base/languages.ts";
import { compareText, relativeTo } from "../base/paths.ts";
import type { Update } from "../store/derived.ts";
import { keysOfFiles } from "../store/keys.ts";
import { stateOf } from "../store/reads.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { type Adjacency, pageRank, reversed } from "./adjacency.ts";
import { fileImports } from "./file-imports.ts";
import type { StoredImports } from "./import-format.ts";
import { hashAt, listingOf, notesOf, type Reusable, reusable } from "./import-reuse.ts";
import { type Modules, openModules } from "./modules.ts";
import { RESOLVERS } from "./resolvers/index.ts";

/** How much the imports of a test, example or vendored file count towards centrality. */
const SIDE_INTEREST = 0.1;

/** From imported file id to weight, in ascending order of id. */
type Row = [file: number, weight: number][];

type Rows = Omit<StoredImports, "stateKey" | "pathsKey" | "hashes">;

/** Resolves the imports of the files that changed since `earlier`, or of all if the resolution context did. */
export async function buildImports(
  snapshot: Snapshot,
  { earlier, notes }: Update<StoredImports>,
): Promise<StoredImports> {
  const stateKey = stateOf(snapshot);
  const listing = listingOf(snapshot.files);
  const pathsKey = snapshot.services.hasher.hex(listing);
  const hashes = keysOfFiles(snapshot.revision.records, "text");
  const modules = await openModules(snapshot);
  const base = earlier && (await reusable(snapshot, modules.context, earlier, pathsKey));
  const updated = base && updateRows(snapshot, modules, base, hashes);
  const table = { ...(updated ?? resolveRows(snapshot, modules)), stateKey, pathsKey, hashes };
  const { lookedUp } = modules.context;
  const allLookedUp = updated ? base.lookedUp?.with(lookedUp) : lookedUp;
  const newListing = updated && earlier.pathsKey === pathsKey ? undefined : listing;
  notes.push(...notesOf(table, allLookedUp, newListing));
  return table;
}

function resolveRows(snapshot: Snapshot, modules: Modules): Rows {
  const { files } = snapshot;
  const surfaces = new Uint32Array(files.length);
  const linked = link(files, (file) =>
    modules.inPassing(file, () => {
      surfaces[file.id] = surfaceOf(snapshot, file, modules);
      return resolveRow(modules, file);
    }),
  );
  const { manifests, malformed } = modules.context;
  return {
    ...linked,
    surfaces,
    manifests: [...manifests].sort(compareText).map((path) => [path, hashAt(snapshot, path)]),
    malformed: [...malformed].sort(compareText),
  };
}

/** Undefined if an edited, new or removed file declares or exports something on which other files' imports depend. */
function updateRows(
  snapshot: Snapshot,
  modules: Modules,
  base: Reusable,
  hashes: Int32Array,
): Rows | undefined {
  const { files } = snapshot;
  const { table, earlierIds } = base;
  const presentIds = new Int32Array(table.surfaces.length).fill(-1);
  const surfaces = new Uint32Array(files.length);
  const edited: IndexedFile[] = [];
  for (const file of files) {
    const { id } = file;
    const was = earlierIds[id] ?? -1;
    if (was >= 0) presentIds[was] = id;
    surfaces[id] = table.surfaces[was] ?? 0;
    if (hashes[2 * id] !== table.hashes[2 * was] || hashes[2 * id + 1] !== table.hashes[2 * was + 1])
      edited.push(file);
  }
  const isMissed = (id: number, was: number) => id < 0 && table.surfaces[was] !== 0;
  if (presentIds.some(isMissed)) return undefined;
  if (edited.some((file) => surfaceOf(snapshot, file, modules) !== surfaces[file.id])) return undefined;

  const rows = new Map(edited.map((file) => [file.id, resolveRow(modules, file)]));
  const keptRow = (id: number) => storedRow(table, earlierIds[id] ?? -1, presentIds);
  const hasSamePaths = presentIds.length === files.length && !earlierIds.includes(-1);
  if (hasSamePaths && [...rows].every(([id, row]) => String(row) === String(keptRow(id)))) return table;
  return { ...table, surfaces, ...link(files, ({ id }) => rows.get(id) ?? keptRow(id)) };
}

function surfaceOf(snapshot: Snapshot, file: IndexedFile, modules: Modules): number {
  const facts = modules.factsOf(file);
  const surface = (isParsed(file.language) && RESOLVERS[file.language]?.surface?.(facts)) || [];
  if (facts.namespaces.length + surface.length === 0) return 0;
  return Number.parseInt(
    snapshot.services.hasher.hex(JSON.stringify([facts.namespaces, surface])).slice(8),
    16,
  );
}

function resolveRow(modules: Modules, file: IndexedFile): Row {
  const weights = new Map<number, number>();
  for (const { files, imported } of fileImports(modules, file)) {
    const weight = Math.fround(Math.min(1, Math.max(1, imported.names.length) / files.length));
    for (const { id } of files) weights.set(id, Math.max(weight, weights.get(id) ?? 0));
  }
  return [...weights].sort(([a], [b]) => a - b);
}

function storedRow({ imports, weights }: StoredImports, file: number, presentIds: Int32Array): Row {
  const row: Row = [];
  for (let edge = imports.starts[file] ?? 0; edge < (imports.starts[file + 1] ?? 0); edge++) {
    row.push([presentIds[imports.targets[edge] ?? 0] ?? 0, weights[edge] ?? 0]);
  }
  return row;
}

function link(files: readonly IndexedFile[], rowOf: (file: IndexedFile) => Row) {
  const starts = new Uint32Array(files.length + 1);
  const targets: number[] = [];
  const shares: number[] = [];
  for (const file of files) {
    for (const [target, weight] of rowOf(file)) {
      targets.push(target);
      shares.push(weight);
    }
    starts[file.id + 1] = targets.length;
  }
  const imports: Adjacency = { starts, targets: Uint32Array.from(targets) };
  const weights = Float32Array.from(shares);
  return {
    imports,
    weights,
    importers: reversed(imports),
    centrality: centralityOf(files, imports, weights),
  };
}

function centralityOf(
  files: readonly IndexedFile[],
  imports: Adjacency,
  weights: Float32Array,
): Float32Array {
  const interest = Float32Array.from(files, ({ id, path, repo }) => {
    if (imports.starts[id] === imports.starts[id + 1]) return 0;
    return roleOf(relativeTo(repo, path)) === "source" ? 1 : SIDE_INTEREST;
  });
  const received = pageRank(imports, weights, interest).map((rank, id) =>
    Math.log1p(rank - (interest[id] ?? 0)),
  );
  const most = received.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return received.map((value) => value / most);
}
