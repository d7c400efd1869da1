import type { IndexedFile } from "../../store/snapshot.ts";

const MAX_DIRECT = 100;

/** The files that a file leads to, of a group that is loaded together. In a large one, all ways pass its first. */
export function loadedWith(file: IndexedFile, group: readonly IndexedFile[]): readonly IndexedFile[] {
  return group.length <= MAX_DIRECT || file === group[0] ? group : group.slice(0, 1);
}
