import { roleOf } from "../../base/file-role.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Binder, Site } from "../../link/bind/index.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { ClientRequest } from "./types.ts";

/** Where the product makes a request. Nobody reads a generated client, so its callers stand for it. */
export function sendersOf(
  snapshot: Snapshot,
  binder: Binder,
  { file: path, owner, line }: ClientRequest,
): { from: Site; line: number }[] {
  const file = snapshot.fileAt(path);
  if (!file || roleOf(path) === "test") return [];
  const isGenerated = roleOf(path) === "vendored" && owner !== TOP_LEVEL;
  if (!isGenerated) return [{ from: { file, declaration: owner }, line }];
  return binder
    .incoming(file, owner)
    .filter(
      ({ relation, doubt, from }) => relation === "calls" && !doubt && roleOf(from.file.path) !== "test",
    );
}
