import { folderOf, foldersUpFrom } from "../../base/folders.ts";
import { relativeTo } from "../../base/paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Commands } from "./runner.ts";

/** A path as an argument. A runner would take one that starts with a sign for an option or a file of options. */
export function argument(folder: string, path: string): string {
  return relativeTo(folder, path).replace(/^(?=[-@+!#])/, "./");
}

/** The usual command: some words, and then each test's path. */
export function withPaths(folder: string, words: readonly string[], spell = argument): Commands {
  return (tests) => [{ tests, folder, words: [...words, ...tests.map(({ path }) => spell(folder, path))] }];
}

/** The same for a runner that misreads some names. Such a file is run by the nearest folder that can be named. */
export function withPathsOrFolders(folder: string, words: readonly string[], misread: RegExp): Commands {
  const spell = ({ path }: IndexedFile) => {
    const parts = argument(folder, path).split("/");
    const odd = parts.findIndex((part) => misread.test(part));
    return (odd < 0 ? parts : parts.slice(0, odd)).join("/") || ".";
  };
  return (tests) => {
    const paths = new Set(tests.map(spell));
    // Given a folder and a file in it, some versions of pytest run only the file.
    const isOutermost = (path: string) =>
      path === "." || !foldersUpFrom(folderOf(path)).some((above) => paths.has(above));
    return [{ tests, folder, words: [...words, ...[...paths].filter(isOutermost)] }];
  };
}
