import type { ImpactBoundary } from "../../api/index.ts";
import { RepociteError } from "../../base/errors.ts";
import { folderOf, inFolder, nearest } from "../../base/folders.ts";
import { languageRole } from "../../base/languages.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { isProse } from "../file-kinds.ts";
import type { Edit } from "./edit.ts";

const NO_BYTES = new Uint8Array();

/** What a sparse checkout leaves out, where that changed or holds code, which may use the change or test it. */
export async function sparseBoundaries(
  snapshot: Snapshot,
  edits: readonly Edit[],
): Promise<ImpactBoundary[]> {
  const { skipped, repos } = snapshot.catalog;
  const leftOut = new Map(
    skipped.flatMap(({ path, reason }) => (reason === "sparse-checkout" ? [[path, path]] : [])),
  );
  const changed = leftOut.size > 0 ? edits.filter(({ path }) => !isProse(path)) : [];
  if (changed.length === 0) return [];

  const details = new Map<string, string>();
  const advice = "`git sparse-checkout add` brings it in.";
  for (const { path } of changed) {
    if (nearest(leftOut, path))
      details.set(path, `It changed, but is outside the sparse checkout. ${advice}`);
  }
  const byPath = new Map(repos.map(({ path }) => [path, path]));
  for (const repo of new Set(Array.from(leftOut.keys(), (path) => nearest(byPath, folderOf(path)) ?? "."))) {
    const listing = await snapshot.services.ports.git?.run(repo, ["ls-files", "-z"]);
    const code = listing?.stdout.split("\0").filter(mayBeProgram) ?? [];
    // Where git cannot be asked, any of them may hold code.
    const paths = listing?.exitCode === 0 ? code.map((name) => inFolder(repo, name)) : leftOut.keys();
    for (const path of paths) {
      const top = nearest(leftOut, path);
      if (top && !details.has(top))
        details.set(top, `It is outside the sparse checkout, and may use or test the change. ${advice}`);
    }
  }
  return Array.from(details, ([path, detail]) => ({ path, reason: "unindexed-file", detail }));
}

function mayBeProgram(path: string): boolean {
  return path !== "" && languageRole(languageOf(path, NO_BYTES)) !== "plain" && !isProse(path);
}

/** For a list of tests that came out empty. That would pass for "nothing to run", although part was out of sight. */
export function refuseIfUnseen(boundaries: readonly ImpactBoundary[]): void {
  const unseen = boundaries.find(
    ({ reason }) => reason === "repository-not-compared" || reason === "unindexed-file",
  );
  if (!unseen) return;
  throw new RepociteError(
    "not-indexed",
    `No test can be named, and ${unseen.path} could not be looked at: ${unseen.detail}`,
  );
}
