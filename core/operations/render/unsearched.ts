import type { Refs } from "../../api/refs.ts";
import { counted } from "../../base/printable.ts";

/** Files that are left out for these reasons may well use a name. Lock files and minified copies add nothing. */
const HIDES_USES = /oversized|unreadable|limit/;

export function unsearchedNotes(unsearched: Refs["unsearched"]): string[] {
  const hiding = Object.entries(unsearched).filter(([reason]) => HIDES_USES.test(reason));
  return hiding.map(([reason, count]) => `Not searched: ${counted(count, "file")} (${reason}).`);
}
