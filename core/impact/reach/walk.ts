import type { ImpactChange } from "../../api/index.ts";
import type { Pauses } from "../../base/pause.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, parentOf, siteKey } from "../analysis.ts";
import { usersByString } from "../named/code.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE, LIMITS } from "../weights.ts";
import { withoutReads } from "./decorators.ts";
import { testsBarredBy } from "./served.ts";
import { ALL_TESTS, type TestSet, testsThatLoad, testsThatMayLoad } from "./test-sets.ts";
import type { Use } from "./use.ts";
import { usersOf } from "./users.ts";

/** Where a change enters the code: at a declaration of its own, or at a use of something that is gone. */
export interface Seed {
  change: ImpactChange;
  use: Use;
}

/** The last step of one path from a change. `before` leads back along the path. */
export interface Arrival {
  use: Use;
  before: Arrival | undefined;
  change: ImpactChange;
  chance: number;
  isProven: boolean;
  /** Running the end of the path can run the change at once: nothing on the way only hands a function on. */
  isEager: boolean;
  /** No function lies on the path, so what changed is the shape of a type or a value. */
  isShape: boolean;
  /** The tests for which the path can be taken. */
  tests: TestSet;
}

export interface Reach {
  /** For each use that was reached, the likeliest paths to it. */
  arrivals: Arrival[];
  /** What was reached but not followed, for the limit. */
  unfollowed: Arrival[];
  /** How many bytes of source were looked through for users. */
  searched: number;
  /** By site, the paths on which its users were followed. */
  followed: Map<number, Arrival[]>;
  /** The limit on `searched`. */
  mostSearched: number;
  pauses?: Pauses;
  /** May put other uses in the place of those that a site has. */
  choose?: (site: Site, uses: readonly Use[]) => Promise<(use: Use) => Use[]>;
}

export function emptyReach(mostSearched: number): Reach {
  return { arrivals: [], unfollowed: [], searched: 0, followed: new Map(), mostSearched };
}

/** Paths are taken in order of their chance, to this many steps per factor of e. */
const RESOLUTION = 20;

const rankOf = ({ chance }: Arrival) => Math.round(-Math.log(Math.max(chance, 1e-40)) * RESOLUTION);

export function startAt({ change, use }: Seed): Arrival {
  const start = { isProven: !use.doubt, isEager: true, isShape: true, tests: ALL_TESTS };
  return { use, before: undefined, change, chance: use.chance, ...start };
}

/** Follows uses from the changes outward, the likeliest path first. Returns what it added to `reach`. */
export async function walk(analysis: Analysis, starts: readonly Arrival[], reach: Reach): Promise<Arrival[]> {
  const known = reach.arrivals.length;
  const queue: Arrival[][] = [];
  // The changes themselves must not use up the limit.
  let waiting = -starts.length;
  const push = (arrival: Arrival) => {
    waiting++;
    const rank = rankOf(arrival);
    queue[rank] ??= [];
    queue[rank].push(arrival);
  };
  for (const start of starts) push(start);

  const { followed } = reach;
  for (let rank = 0; rank < queue.length; rank++) {
    for (const arrival of queue[rank] ?? []) {
      waiting--;
      if (reach.pauses?.isDue) await reach.pauses.take();
      reach.arrivals.push(arrival);
      const { user, isDeferred } = arrival.use;
      const earlier = followed.get(siteKey(user));
      const tests = isDeferred ? 0n : newTests(arrival, earlier ?? []);
      if (tests === 0n) continue;
      const isSpent =
        reach.searched > reach.mostSearched || Math.max(reach.arrivals.length, waiting) > LIMITS.steps;
      const cost = earlier || isSpent ? 0 : searchCost(analysis, user);
      if (isSpent || cost > analysis.limits.oneSearchBytes) {
        if (!earlier) reach.unfollowed.push(arrival);
        continue;
      }
      if (earlier) earlier.push(arrival);
      else followed.set(siteKey(user), [arrival]);
      reach.searched += cost;
      const kind = analysis.snapshot.declarationAt(user)?.kind;
      const isShape = arrival.isShape && kind !== "function" && kind !== "method";
      const uses = [
        ...(await withoutReads(analysis, user, usersOf(analysis, user))),
        ...(await usersByString(analysis, user)),
      ];
      const chosen = await reach.choose?.(user, uses);
      for (const use of chosen ? new Set(uses.flatMap(chosen)) : uses) {
        for (const next of onward(analysis, arrival, { tests, isShape }, use)) push(next);
      }
    }
  }
  return reach.arrivals.slice(known);
}

/** A less likely path is still followed if it is proven, or leads further, or serves other tests. */
function newTests(arrival: Arrival, earlier: readonly Arrival[]): TestSet {
  const covers = (other: Arrival) =>
    other.isProven >= arrival.isProven &&
    other.isEager >= arrival.isEager &&
    other.isShape >= arrival.isShape &&
    // A later walk, such as one from a route's clients, may come by on a much likelier path.
    other.chance * 2 >= arrival.chance;
  return earlier.filter(covers).reduce((rest, { tests }) => rest & ~tests, arrival.tests);
}

/** Extends a path by a use that was found outside the walk. */
export function continueBy(analysis: Analysis, before: Arrival, use: Use): Arrival[] {
  return onward(analysis, before, { tests: before.tests, isShape: false }, use);
}

function onward(
  analysis: Analysis,
  before: Arrival,
  { tests: possible, isShape }: Pick<Arrival, "tests" | "isShape">,
  use: Use,
): Arrival[] {
  if ((use.only === "eager" && !before.isEager) || (use.only === "shape" && !isShape)) return [];
  // That an object holds one affected handler says nothing of the others that are registered on it.
  if (use.registers && before.use.isHolder) return [];
  // A class of tests runs them for its subclasses, but not for a method that reads one of its attributes.
  const kindOf = ({ user }: Use) => analysis.snapshot.declarationAt(user)?.kind;
  if (
    before.use.relation === "runs" &&
    use.relation === "references" &&
    kindOf(before.use) === "class" &&
    kindOf(use) === "method"
  )
    return [];
  const tests = possible & ~testsBarredBy(analysis, before.use.user, use);
  const next = {
    use,
    before,
    change: before.change,
    chance: before.chance * use.chance,
    isProven: before.isProven && !use.doubt,
    isEager: use.isKept || (before.isEager && !use.handsOn),
    isShape,
    tests,
  };
  if (!use.needs) return [next];
  const loading = testsThatLoad(analysis, use.needs);
  const mightLoad = testsThatMayLoad(analysis, use.needs.language) & ~loading;
  return [
    { ...next, tests: tests & loading },
    { ...next, tests: tests & mightLoad, chance: next.chance * CHANCE.loadedDynamically },
  ].filter((arrival) => arrival.tests !== 0n);
}

/** Counted in bytes and not in time, so that the answer is the same on every machine. */
function searchCost(analysis: Analysis, site: Site): number {
  // Only a runner calls a test, so nothing is searched for it.
  if (
    testsIn(analysis, site.file).isCase(site.declaration) &&
    parentOf(analysis, site).declaration !== TOP_LEVEL
  )
    return 0;
  const name = analysis.snapshot.declarationAt(site)?.name;
  const files = name === undefined ? [] : filesMentioning(analysis, name);
  const sizeOf = (file: IndexedFile) => analysis.snapshot.contentOf(file).size;
  return files.reduce((sum, file) => sum + Math.max(sizeOf(file), LIMITS.leastFileBytes), sizeOf(site.file));
}
