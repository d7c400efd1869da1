import type { IndexedFile } from "../../store/snapshot.ts";

const MAX_DIRECT = 100;

/**
 * The files that loading a file also loads, in a group such as a Go package. A large group is joined through its first
 * file, so that the number of steps stays linear.
 */
export function loadedWith(file: IndexedFile, group: readonly IndexedFile[]): readonly IndexedFile[] {
  return group.length <= MAX_DIRECT || file === group[0] ? group : group.slice(0, 1);
}
