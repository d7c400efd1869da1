import { BOUNDARY_REASONS } from "../api/impact.ts";
import type { ImpactBoundary, ImpactChange } from "../api/index.ts";
import { languageOf, languageRole } from "../extract/language-of.ts";
import { roleOf } from "../file-role.ts";
import { addTo } from "../groups.ts";
import { dialectOf } from "../link/bind/dialects.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { importBoundaries } from "./import-boundaries.ts";
import type { Reach } from "./reach/walk.ts";
import { declarationAt, filesWithWord, importersOf, type Scene } from "./scene.ts";
import { testsIn } from "./tests/recognise.ts";
import { LIMITS } from "./weights.ts";

/** What the change and its trace touched, the nearest to the change first. */
export interface Touched {
  changed: Set<IndexedFile>;
  /** The files that hold an affected declaration which others could use, with the names of those. */
  offering: Map<IndexedFile, Set<string>>;
  /** All files in which something was reached. */
  reached: Set<IndexedFile>;
}

/** How many changed names are looked for in files that have no graph. */
const MAX_NAMES = 200;

export function boundariesOf(scene: Scene, changes: readonly ImpactChange[], reach: Reach): ImpactBoundary[] {
  const touched = touchedBy(scene, changes, reach);
  return [
    ...structureBoundaries(scene, changes, touched),
    ...importBoundaries(scene, touched),
    ...skippedSources(scene, touched),
  ];
}

function touchedBy(scene: Scene, changes: readonly ImpactChange[], { arrivals }: Reach): Touched {
  const changed = new Set(changes.flatMap(({ path }) => scene.snapshot.fileAt(path) ?? []));
  const touched: Touched = { changed, offering: new Map(), reached: new Set() };
  for (const { use } of arrivals) {
    const { file } = use.user;
    if (use.relation === "runs-under") continue;
    touched.reached.add(file);
    const tests = testsIn(scene, file);
    if (use.isDeferred || (tests.isRunnable && tests.isTestCode)) continue;
    const names = touched.offering.get(file) ?? new Set();
    const declaration = declarationAt(scene, use.user);
    if (declaration) names.add(declaration.container?.split(".")[0] ?? declaration.name);
    touched.offering.set(file, names);
  }
  return touched;
}

/** Files whose structure is incomplete, if they changed, import what was reached, or spell a changed name. */
function structureBoundaries(
  scene: Scene,
  changes: readonly ImpactChange[],
  touched: Touched,
): ImpactBoundary[] {
  const why = new Map<IndexedFile, string>();
  const note = (files: Iterable<IndexedFile>, cause: string) => {
    for (const file of files) if (!why.has(file) && scene.snapshot.problem(file)) why.set(file, cause);
  };
  note(
    [...touched.changed].filter(({ language }) => languageRole(language) === "parsed"),
    "It changed",
  );
  const declared = changes.filter(
    ({ kind }) => !/^(?:module-code|configuration|script|operation)$/.test(kind),
  );
  const names = new Set(
    declared.flatMap(({ symbol }) => symbol?.split(".").at(-1)?.replace(/^#.*/, "") || []),
  );
  for (const name of [...names].slice(0, MAX_NAMES)) {
    const files = filesWithWord(scene, name).filter((file) => !touched.changed.has(file));
    note(
      files.filter(({ path }) => /^(?:source|test)$/.test(roleOf(path))),
      `It has the word ${name}`,
    );
  }
  note(touched.reached, "The change reaches it");
  for (const file of touched.offering.keys()) note(importersOf(scene, file), "It imports affected code");

  return Array.from(why, ([file, cause]): ImpactBoundary => {
    const { path } = file;
    return scene.snapshot.problem(file) === "unsupported-language"
      ? { path, reason: "unsupported-language", detail: `${cause}, but its language is not parsed.` }
      : { path, reason: "syntax-error", detail: `${cause}, but part of it could not be parsed.` };
  });
}

/** Source files that could use the changed code, but were left out of the index. */
function skippedSources({ snapshot: { manifest } }: Scene, { offering }: Touched): ImpactBoundary[] {
  const families = new Set(Array.from(offering.keys(), ({ language }) => dialectOf(language).family));
  if (families.size === 0) return [];
  return manifest.skipped.flatMap(({ path, reason }): ImpactBoundary[] => {
    const isSource = families.has(dialectOf(languageOf(path, new Uint8Array())).family);
    const hidesCode = /limit|unreadable/.test(reason) || (reason === "oversized" && isSource);
    return hidesCode
      ? [{ path, reason: "unindexed-file", detail: `It is not indexed (${reason}), and may use the change.` }]
      : [];
  });
}

/** The most important first, each place once, and only so many for each reason. */
export function ranked(boundaries: readonly ImpactBoundary[]): { listed: ImpactBoundary[]; omitted: number } {
  const distinct = new Map<string, ImpactBoundary>();
  for (const boundary of boundaries) {
    const key = `${boundary.reason} ${boundary.path}:${boundary.line}`;
    if (!distinct.has(key)) distinct.set(key, boundary);
  }
  const byReason = new Map<string, ImpactBoundary[]>();
  for (const boundary of distinct.values()) addTo(byReason, boundary.reason, boundary);
  const listed = BOUNDARY_REASONS.flatMap(
    (reason) => byReason.get(reason)?.slice(0, LIMITS.boundariesPerReason) ?? [],
  );
  return { listed, omitted: distinct.size - listed.length };
}
