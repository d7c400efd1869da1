import type { StructuredPatch } from "diff";
import { RepociteError } from "../../base/errors.ts";
import { folderOf, foldersUpFrom, inFolder } from "../../base/folders.ts";
import { normalize } from "../../base/paths.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { type FilePatch, losesExecuteBit } from "./patch.ts";

/** The folders that git puts before a name: `a/` and `b/`, or those of `diff.mnemonicPrefix`. */
const SIDE_PREFIX = /^[abciow12]\//;

interface Part {
  patch: StructuredPatch;
  names: (string | undefined)[];
}

type Placing = (name: string) => string | undefined;

/** Gives each file of a diff its path in the workspace. The diff may have been made in any of its repositories. */
export async function placePatches(
  snapshot: Snapshot,
  patches: readonly StructuredPatch[],
  from: string,
): Promise<FilePatch[]> {
  const placings = await placingsFor(snapshot, from);
  const folders = new Set(snapshot.files.map(({ path }) => folderOf(path)));
  const named = patches.map((patch) => ({ patch, names: namesOf(patch) }));
  const fit = (place: Placing, names: (string | undefined)[]) => {
    const paths = names.flatMap((name) => (name && place(name)) || []);
    if (paths.some((path) => snapshot.fileAt(path))) return 1;
    return paths.some((path) => folders.has(folderOf(path))) ? 0.25 : 0;
  };
  // What places most files also places those that no longer exist.
  const totals = placings.map((place) => named.reduce((sum, { names }) => sum + fit(place, names), 0));
  const most = totals.reduce((best, total) => Math.max(best, total), 0);
  const best = placings.filter((_, index) => totals[index] === most);
  const showing = best.length > 1 ? await firstToShow(snapshot, best, named[0]) : undefined;
  const ranked = [...(showing ? [showing] : []), ...best, ...placings];

  return named.map(({ patch, names }) => {
    const place = [...ranked, ...withoutFolders(names)].find((one) => fit(one, names) === 1) ?? ranked[0];
    let [oldPath, newPath] = names.map((name) => name && (place?.(name) ?? `../${name}`));
    // Outside git, two names such as `app.ts.orig` and `app.ts` are two states of one file.
    if (!patch.isRename && oldPath && newPath) {
      newPath = snapshot.fileAt(newPath) || !snapshot.fileAt(oldPath) ? newPath : oldPath;
      oldPath = newPath;
    }
    if (!oldPath && !newPath) throw new RepociteError("usage", "The diff has a part that names no file.");
    return {
      oldPath,
      newPath,
      hunks: patch.hunks,
      isBinary: patch.isBinary ?? false,
      losesExecuteBit: losesExecuteBit(patch),
    };
  });
}

/** Where several repositories have the same paths, the one whose file holds the lines that the diff adds. */
async function firstToShow(snapshot: Snapshot, placings: readonly Placing[], part: Part | undefined) {
  const added = part?.patch.hunks[0]?.lines.filter((line) => line.startsWith("+")).slice(0, 20) ?? [];
  for (const place of placings) {
    const file = snapshot.fileAt(place(part?.names[1] ?? "") ?? "");
    const text = file && (await snapshot.read(file));
    if (text && added.every((line) => text.includes(line.slice(1)))) return place;
  }
  return undefined;
}

function namesOf(patch: StructuredPatch): (string | undefined)[] {
  const isNew = patch.isCreate || patch.isCopy;
  const names = [isNew ? undefined : patch.oldFileName, patch.isDelete ? undefined : patch.newFileName].map(
    (name) => (name && !/^(?:\/dev\/null|nul)$/i.test(name) ? normalize(name) : undefined),
  );
  const hasPrefixes = names[0] !== names[1] && names.every((name) => !name || SIDE_PREFIX.test(name));
  return hasPrefixes ? names.map((name) => name?.slice(2)) : names;
}

async function placingsFor(snapshot: Snapshot, from: string): Promise<Placing[]> {
  const repos = snapshot.catalog.repos.map(({ path }) => path);
  const own = foldersUpFrom(from).find((folder) => repos.includes(folder)) ?? ".";
  const placings = [...new Set([own, ".", from, ...repos])].map((folder): Placing => {
    return (name) => inFolder(folder, name);
  });
  const { git } = snapshot.services.ports;
  const prefix = git?.insideRepository && (await git.run(".", ["rev-parse", "--show-prefix"])).stdout.trim();
  if (prefix) placings.unshift((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : undefined));
  return placings;
}

/** For `diff -ru old new`, and for absolute paths. A bare file name is too little to go by. */
function withoutFolders(names: readonly (string | undefined)[]): Placing[] {
  const depth = Math.min(32, (names[1] ?? names[0] ?? "").split("/").length - 1);
  const hasTwoRoots = names[0] !== undefined && names[1] !== undefined && names[0] !== names[1];
  return Array.from({ length: hasTwoRoots ? depth : depth - 1 }, (_, dropped): Placing => {
    return (name) =>
      name
        .split("/")
        .slice(dropped + 1)
        .join("/") || undefined;
  });
}
