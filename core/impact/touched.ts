import type { ImpactChange } from "../api/index.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import type { Analysis } from "./analysis.ts";
import { isRouteTable } from "./file-kinds.ts";
import type { Arrival } from "./reach/walk.ts";
import { testsIn } from "./tests/recognise.ts";

/** What the change and its trace touched, the nearest to the change first. */
export interface Touched {
  changed: Set<IndexedFile>;
  /** The files that hold an affected declaration which others could use, with the names of those. */
  offering: Map<IndexedFile, Set<string>>;
  /** Those of them whose loading is itself affected. */
  loaded: Set<IndexedFile>;
  /** All files in which something was reached. */
  reached: Set<IndexedFile>;
}

export function touchedBy(
  analysis: Analysis,
  changes: readonly ImpactChange[],
  arrivals: readonly Arrival[],
): Touched {
  const changed = new Set(changes.flatMap(({ path }) => analysis.snapshot.fileAt(path) ?? []));
  const touched: Touched = { changed, offering: new Map(), loaded: new Set(), reached: new Set() };
  for (const { use } of arrivals) {
    const { file } = use.user;
    if (use.relation === "runs-under") continue;
    touched.reached.add(file);
    const tests = testsIn(analysis, file);
    if (use.isDeferred || (tests.isRunnable && tests.isTestCode)) continue;
    const names = touched.offering.get(file) ?? new Set();
    const declaration = analysis.snapshot.declarationAt(use.user);
    if (declaration) names.add(declaration.container?.split(".")[0] ?? declaration.name);
    else if (!isRouteTable(file.path)) touched.loaded.add(file);
    touched.offering.set(file, names);
  }
  return touched;
}
