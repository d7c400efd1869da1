import type { ImpactBoundary } from "../api/index.ts";
import { groupBy } from "../base/groups.ts";
import { counted } from "../base/printable.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { type Analysis, siteKey } from "./analysis.ts";
import { usersOfLoad } from "./reach/load-users.ts";
import { ALL_TESTS } from "./reach/test-sets.ts";
import type { Arrival, Reach } from "./reach/walk.ts";
import { projectOfFile } from "./unseen/projects.ts";
import { CHANCE } from "./weights.ts";

/** Goes on by whole files from where the trace had to stop, so that the limit makes it coarser but hides little. */
export function finishByFile(analysis: Analysis, reach: Reach): ImpactBoundary[] {
  const entered = new Map<IndexedFile, Arrival>();
  for (const arrival of reach.unfollowed) {
    if (!entered.has(arrival.use.user.file)) entered.set(arrival.use.user.file, arrival);
  }
  for (const [file, before] of entered) {
    for (const load of usersOfLoad(analysis, file)) {
      if (entered.has(load.user.file)) continue;
      const use = { ...load, doubt: "traversal-limit", isDeferred: true };
      const chance = before.chance * CHANCE.untraced;
      const arrival = { ...before, use, before, chance, isProven: false, tests: ALL_TESTS };
      entered.set(load.user.file, arrival);
      reach.arrivals.push(arrival);
    }
  }
  const byProject = groupBy(reach.unfollowed, ({ use }) => projectOfFile(analysis, use.user.file));
  return [...byProject.values()].flatMap((unfollowed) => {
    const left = counted(new Set(unfollowed.map(({ use }) => siteKey(use.user))).size, "declaration");
    const detail = `The trace stopped here, with ${left} left. Their files were followed by imports alone.`;
    return unfollowed.slice(0, 1).map(({ use: { user, line } }): ImpactBoundary => {
      return { path: user.file.path, line, reason: "traversal-limit", detail };
    });
  });
}
