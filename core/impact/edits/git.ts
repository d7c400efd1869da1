import type { ImpactInput } from "../../api/index.ts";
import { RepociteError } from "../../base/errors.ts";
import { isWithin } from "../../base/paths.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { Collector } from "./collector.ts";
import type { Edits, Wanted } from "./edit.ts";
import { gitFailure, Repository } from "./repository.ts";
import { comparisonIn } from "./revisions.ts";
import { pointersInIndex } from "./submodules.ts";

type Request = Pick<ImpactInput, "base" | "head" | "staged"> & { from: string };

/** What git says has changed, in every repository of the workspace. */
export async function gitEdits(snapshot: Snapshot, request: Request, wanted: Wanted): Promise<Edits> {
  const { git } = snapshot.services.ports;
  const advice = "Name what changed (PATH, PATH:LINE or PATH#symbol), or give a diff.";
  const noRepository = new RepociteError("usage", `There is no git repository to ask here. ${advice}`);
  if (!git) throw noRepository;

  const { base, head, staged, from } = request;
  const collector = new Collector(snapshot, wanted, from);
  const namesState = base !== undefined || head !== undefined || staged;
  /** The submodules of repositories that could not be compared. */
  const stranded = new Map<string, RepociteError>();
  let firstFault: RepociteError | undefined;
  let compared = 0;
  // A parent comes before its submodules.
  const repos = snapshot.catalog.repos.toSorted((a, b) => Number(b.path === ".") - Number(a.path === "."));
  for (const { path, error } of repos) {
    // A ref means nothing in a submodule, except to someone who typed it there.
    const isTypedHere = namesState && isWithin(from, path);
    if (collector.submodules.has(path) && !isTypedHere) continue;
    const repository = new Repository(snapshot, git, path);
    const outcome =
      (isTypedHere ? undefined : stranded.get(path)) ??
      (error === undefined
        ? await ask(collector, repository, request)
        : new RepociteError("git-unavailable", `git failed in ${path}: ${error}.`));
    if (typeof outcome === "string") {
      if (outcome === "compared" && wanted(path)) compared++;
      continue;
    }
    const { entries } = await repository.listing().catch(() => ({ entries: [] }));
    for (const submodule of pointersInIndex(entries).keys()) stranded.set(submodule, outcome);
    if (!wanted(path)) continue;
    firstFault ??= outcome;
    collector.found.boundaries.push({ path, reason: "repository-not-compared", detail: outcome.message });
    // Work that is not committed is part of the change, whatever the base.
    if (base !== undefined && head === undefined && error === undefined && !stranded.has(path))
      await ask(collector, repository, { staged });
  }
  if (compared > 0) return collector.found;
  throw firstFault ?? noRepository;
}

async function ask(
  collector: Collector,
  repository: Repository,
  request: Omit<Request, "from">,
): Promise<"compared" | "no-repository" | RepociteError> {
  const comparison = await comparisonIn(repository.git, repository.path, request);
  if (comparison === undefined) return "no-repository";
  if (typeof comparison === "string") return new RepociteError("usage", comparison);
  return collector.compare(repository, comparison).then(() => "compared" as const, gitFailure);
}
