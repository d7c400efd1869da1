import type { ImpactChange } from "../../api/index.ts";
import type { Analysis } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { usersOfFile } from "../named/file-users.ts";
import type { Found } from "./found.ts";

/** The change to a file that has no declarations to go by. */
export function addFileChange({ path, status, otherPath, lines }: Edit, found: Found): ImpactChange {
  const change: ImpactChange = { path, line: lines?.[0]?.start ?? 1, status, kind: "file" };
  if (otherPath !== undefined) change.from = otherPath;
  found.add(change);
  return change;
}

/** A file reaches the code that imports it, embeds it or names it. */
export async function seedUsersOfFile(
  analysis: Analysis,
  { path, otherPath }: Edit,
  change: ImpactChange,
  found: Found,
) {
  for (const name of otherPath === undefined ? [path] : [path, otherPath]) {
    // The files of a folder often have the same users.
    const { uses } = await usersOfFile(analysis, name);
    const isNew = ({ user, line, chance, only, isDeferred }: (typeof uses)[number]) =>
      found.isFirst(`${user.file.id} ${user.declaration} ${line} ${chance} ${only} ${isDeferred}`);
    found.seed(change, uses.filter(isNew));
  }
}
