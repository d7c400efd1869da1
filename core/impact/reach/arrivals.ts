import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Handler } from "../../system/reading/places.ts";
import { linesIn } from "../edits/edit.ts";
import { ALL_TESTS } from "./test-sets.ts";
import type { Use } from "./use.ts";
import type { Arrival } from "./walk.ts";

/** Relations by which a line is reached without anything on it being affected. */
const WHOLE_FILE = /^(?:imports|loads|runs-under)$/;

export function bestOf(ways: readonly (Arrival | undefined)[]): Arrival | undefined {
  return ways.find((way) => way?.isProven) ?? ways.find(Boolean);
}

/** Gives the best arrival in a declaration, in a whole file, or on some lines. */
export function bestArrivals(arrivals: readonly Arrival[]): (handler: Handler) => Arrival | undefined {
  const positions = new Map<string, number[]>();
  for (const [position, { use }] of arrivals.entries()) {
    if (WHOLE_FILE.test(use.relation) || use.isHolder) continue;
    addTo(positions, `line ${use.line} ${use.user.file.path}`, position);
    if (use.user.declaration !== TOP_LEVEL)
      addTo(positions, `declaration ${TOP_LEVEL} ${use.user.file.path}`, position);
    addTo(positions, `declaration ${use.user.declaration} ${use.user.file.path}`, position);
  }
  const find = ({ file, declaration, start, end }: Handler) => {
    const places =
      declaration === undefined
        ? Array.from(linesIn([{ start, end }]), (line) => `line ${line}`)
        : [`declaration ${declaration}`];
    const found = places.flatMap((place) => positions.get(`${place} ${file}`) ?? []);
    return bestOf(found.sort((a, b) => a - b).map((position) => arrivals[position])) ?? null;
  };
  // Thousands of routes may share a handler.
  const known = new Map<string, Arrival | null>();
  return (handler) => cached(known, JSON.stringify(handler), () => find(handler)) ?? undefined;
}

/** Extends a path by a request or a message. A test needs to load none of the code on the other side. */
export function pastGap(before: Arrival, use: Use): Arrival {
  const isProven = before.isProven && !use.doubt;
  const chance = before.chance * use.chance;
  return { ...before, use, before, isProven, isShape: false, isEager: false, tests: ALL_TESTS, chance };
}
