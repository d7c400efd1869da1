import type { ImpactBoundary } from "../api/index.ts";
import { RepociteError } from "../base/errors.ts";
import { isParsed } from "../base/languages.ts";
import { isWithin } from "../base/paths.ts";
import { counted } from "../base/printable.ts";
import { languageOf } from "../extract/language-of.ts";
import type { Analysis } from "./analysis.ts";
import { isConfiguration } from "./changes/configuration.ts";
import { isProse } from "./file-kinds.ts";

/**
 * The index describes the working tree. Where that differs from the state that was asked about, an answer that
 * rests on a differing file is refused, and any other says which files differ.
 */
export function checkDrift(
  analysis: Analysis,
  drifted: readonly string[],
  restsOn: ReadonlySet<string>,
  head: string | undefined,
): ImpactBoundary[] {
  const hasStructure = (path: string) => isParsed(languageOf(path, new Uint8Array())) && !isProse(path);
  const state = head ?? "the staged state";
  const fatal = drifted.filter(
    (path) => isConfiguration(analysis, path) || (restsOn.has(path) && !isProse(path)),
  );
  const [first] = fatal;
  if (first !== undefined) {
    const others = fatal.length > 1 ? ` and ${counted(fatal.length - 1, "other file")}` : "";
    const advice =
      head === undefined
        ? "Stage the rest with `git add`, set it aside with `git stash --keep-index -u`"
        : `Check out ${head} (\`git worktree add\` leaves your work in place)`;
    const repos = analysis.snapshot.catalog.repos.filter(({ path }) => isWithin(first, path));
    const nested = repos.length > 1 ? " A submodule follows only after `git submodule update`." : "";
    throw new RepociteError(
      "repository-snapshot-mismatch",
      ({ argument }) =>
        `repository-snapshot-mismatch: the index describes the working tree, which differs from ${state} in ${first}${others}. ${advice}, or leave out ${argument(head === undefined ? "staged" : "head")}.${nested}`,
    );
  }
  const detail = `It differs from ${state}, where it may use the change.`;
  return drifted
    .filter(hasStructure)
    .map((path) => ({ path, reason: "repository-snapshot-mismatch", detail }));
}
