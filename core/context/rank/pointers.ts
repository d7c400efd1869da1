import { basename, dirname } from "../../base/paths.ts";
import { stemOfName } from "../../search/path-index.ts";
import type { Scope } from "../../search/scope.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Mention } from "../request/mentions.ts";
import type { Request } from "../request/request.ts";
import { locate } from "../trace/locate.ts";
import type { Frame } from "../trace/types.ts";
import { namesakes, squeezed, twinsOf } from "./namesakes.ts";
import { fileRoles } from "./roles.ts";

/** By file id, how strongly something points at the file. */
export type Pointed = Map<number, number>;

export interface PlacedFrame extends Frame {
  file: number;
  /** Its place among the frames in tests, or among the others, from 1 for the innermost. */
  rank: number;
  /** 1, or less if several files match the path equally well. */
  share: number;
}

export interface DeclaredName extends Mention {
  folded: string;
  files: readonly number[];
  /** How many files share the credit. Tests do not count, unless only tests declare it. */
  definers: number;
}

/** The files that a request points at outright, rather than by its vocabulary. */
export interface Pointers {
  frames: PlacedFrame[];
  /** Paths that are written out, with their lines. */
  paths: { file: number; line: number | undefined; share: number }[];
  /** Files that a qualified name spells, as `app.db.pool` does `app/db/pool.py`. */
  modules: Pointed;
  /** Source files named like a test that the request names. */
  twins: Pointed;
  names: DeclaredName[];
}

const MAX_FRAMES = 200;
const MAX_NAMES = 150;
const MAX_CHAIN_LENGTH = 12;

export function readPointers(snapshot: Snapshot, request: Request, scope: Scope): Pointers {
  const role = snapshot.byPlaces(fileRoles);
  const inScope = snapshot.files.filter((file) => scope.has(file.id)).map((file) => file.path);
  const idOf = (path: string) => snapshot.fileAt(path)?.id ?? -1;

  const counts = { test: 0, other: 0 };
  const frames = locate(request.trace.frames.slice(0, MAX_FRAMES), inScope).flatMap(({ frame, paths }) => {
    const rank = ++counts[role(idOf(paths[0] ?? "")) === "test" ? "test" : "other"];
    return paths.map((path) => ({ ...frame, file: idOf(path), rank, share: 1 / paths.length }));
  });
  const paths = locate(request.mentions.paths, inScope).flatMap(({ frame: { line }, paths: found }) =>
    found.map((path) => ({ file: idOf(path), line, share: 1 / found.length })),
  );
  const twins: Pointed = new Map();
  for (const { file, share } of [...frames, ...paths]) {
    if (role(file) !== "test") continue;
    for (const [twin, likeness] of twinsOf(snapshot, file)) raise(twins, twin, share * likeness);
  }
  const modules = spelledModules(snapshot, request.mentions.chains);
  return { frames, paths, modules, twins, names: declaredNames(snapshot, request) };
}

export function raise(pointed: Pointed, file: number, strength: number): void {
  pointed.set(file, Math.max(pointed.get(file) ?? 0, strength));
}

function spelledModules(snapshot: Snapshot, chains: readonly string[][]): Pointed {
  const byName = snapshot.byPlaces(namesakes);
  const pointed: Pointed = new Map();
  for (const chain of chains) {
    const parts = chain.slice(-MAX_CHAIN_LENGTH).map(squeezed);
    // The longest reading wins: `app.db.pool.Pool` means `pool.py`, and not the package `db` as well.
    for (let last = parts.length - 1; last > 0; last--) {
      const files = (byName.get(parts[last] ?? "") ?? []).filter((file) =>
        foldersAbove(snapshot.file(file).path).includes(parts[last - 1] ?? ""),
      );
      for (const file of files) raise(pointed, file, 1 / files.length);
      if (files.length > 0) break;
    }
  }
  return pointed;
}

/** The names of the two nearest folders, since `src` or `lib` may stand between a package and its module. */
function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return [parent, dirname(parent)].map((folder) => squeezed(stemOfName(basename(folder))));
}

function declaredNames(snapshot: Snapshot, { mentions }: Request): DeclaredName[] {
  const role = snapshot.byPlaces(fileRoles);
  const priority = ({ certainty, inTitle }: Mention) => certainty + Number(inTitle);
  return [...mentions.names]
    .sort(([, a], [, b]) => priority(b) - priority(a))
    .slice(0, MAX_NAMES)
    .flatMap(([folded, mention]) => {
      const { files } = snapshot.structure.postings(declaresTerm(folded));
      const definers = files.filter((file) => role(file) !== "test").length || files.length;
      return files.length > 0 ? [{ ...mention, folded, files, definers }] : [];
    });
}
