import type { Impact, ImpactFormat, ImpactInput } from "../api/index.ts";
import { tally } from "../base/groups.ts";
import { isParsed } from "../base/languages.ts";
import { isWithin } from "../base/paths.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { analysisOf } from "./analysis.ts";
import { boundariesOf } from "./boundaries.ts";
import { changesOf } from "./changes/changes.ts";
import { checkDrift } from "./drift.ts";
import type { Edits } from "./edits/edit.ts";
import { namedEdits, type Target } from "./edits/named.ts";
import { refuseIfUnseen, sparseBoundaries } from "./edits/unseen.ts";
import { affectedEndpoints } from "./endpoints.ts";
import { evidenceOf } from "./reach/evidence.ts";
import { startAt } from "./reach/walk.ts";
import { affectedTests } from "./tests/affected.ts";
import { Trace } from "./trace.ts";
import { pastBoundaries } from "./unseen/untraced-tests.ts";
import { affectedChannels } from "./wiring.ts";

export interface ImpactRequest extends Pick<ImpactInput, "base" | "head" | "staged" | "diff" | "tracedOnly"> {
  targets: Target[];
  format: ImpactFormat;
  limit: number;
  cases: number;
  from: string;
  signal?: AbortSignal;
}

/** From a change to the tests and endpoints that it reaches. */
export async function impactOf(snapshot: Snapshot, request: ImpactRequest): Promise<Impact> {
  const { base, head, limit, format } = request;
  const kind = kindOf(request);
  const { edits, boundaries: unread, drifted } = await editsOf(snapshot, kind, request);
  unread.push(...(await sparseBoundaries(snapshot, edits)));
  const analysis = await analysisOf(snapshot);
  checkDrift(analysis, drifted, new Set(edits.map(({ path }) => path)), head);

  const found = await changesOf(analysis, edits);
  const trace = new Trace(analysis, found, request.signal);
  const pass = await trace.follow(found.seeds.map(startAt));
  const drift = checkDrift(
    analysis,
    drifted,
    new Set(pass.arrivals.map(({ use }) => use.user.file.path)),
    head,
  );
  const met = [
    ...drift,
    ...unread,
    ...found.boundaries,
    ...(await boundariesOf(analysis, found.changes, pass)),
  ];

  const tests = affectedTests(analysis, pass.arrivals);
  const traced = tests.map(({ test }) => test.path);
  const { boundaries, omitted, ...hidden } = await pastBoundaries(analysis, trace, met, traced);
  const untracedTests = request.tracedOnly ? [] : hidden.untracedTests;
  const isList = format === "tests" || format === "commands";
  if (isList && !request.tracedOnly && tests.length + untracedTests.length === 0) refuseIfUnseen(unread);
  const endpoints = affectedEndpoints(analysis, pass.routes, found);
  const channels = affectedChannels(analysis, pass.channels);
  const entries = [...endpoints, ...channels];
  // Endpoints keep a share of the paths, however many tests there are.
  const testShare = Math.max(limit - entries.length, Math.ceil(limit * 0.6));
  const testPaths = tests.slice(0, testShare).map(({ test, best }) => {
    return { to: test.path, basis: test.basis, evidence: evidenceOf(analysis, best) };
  });
  const paths = [...testPaths, ...entries.map(({ path }) => path)].slice(0, limit);
  return {
    status: "draft",
    execution: "not-run",
    source: { kind, ...(base && { base }), ...(head && { head }) },
    // A combined diff has a part for each parent, and those may tell of the same change.
    changes: [...new Map(found.changes.map((change) => [JSON.stringify(change), change])).values()],
    tests: tests.map(({ test }) => ({ ...test, cases: test.cases.slice(0, request.cases) })),
    untracedTests,
    endpoints: endpoints.map(({ endpoint }) => endpoint),
    channels: channels.map(({ endpoint }) => endpoint),
    paths,
    boundaries,
    omitted: { paths: tests.length + entries.length - paths.length, boundaries: omitted },
    receipt: snapshot.memo(receiptOf),
    format,
  };
}

function kindOf({ diff, staged, base, head, targets }: ImpactRequest): Impact["source"]["kind"] {
  if (diff !== undefined) return "patch";
  if (staged) return "staged";
  if (base !== undefined || head !== undefined) return "commits";
  return targets.length > 0 ? "named" : "uncommitted";
}

async function editsOf(
  snapshot: Snapshot,
  kind: Impact["source"]["kind"],
  request: ImpactRequest,
): Promise<Edits> {
  const { targets, from, diff } = request;
  if (kind === "named") return namedEdits(snapshot, targets, from);
  const wanted = (path: string) =>
    targets.length === 0 ||
    targets.some((target) => isWithin(path, target.path) || isWithin(target.path, path));
  if (diff === undefined) return (await import("./edits/git.ts")).gitEdits(snapshot, request, wanted);
  return (await import("./edits/given-diff.ts")).patchEdits(snapshot, diff, from, wanted);
}

function receiptOf(snapshot: Snapshot): Impact["receipt"] {
  const { catalog, files } = snapshot;
  const skipped = [
    ...catalog.skipped.map(({ reason }) => reason),
    ...catalog.files.flatMap(({ skip }) => skip ?? []),
  ];
  const hasStructure = (file: (typeof files)[number]) =>
    isParsed(file.language) && snapshot.problem(file) !== "parser-failed";
  return {
    fingerprint: catalog.fingerprint,
    discovery: catalog.discovery,
    inventoryComplete: catalog.complete,
    inventoryFiles: files.length + skipped.length,
    indexedFiles: files.length,
    parsedFiles: files.filter(hasStructure).length,
    skipped: tally(skipped),
    partial: tally(files.flatMap((file) => snapshot.problem(file) ?? [])),
  };
}
