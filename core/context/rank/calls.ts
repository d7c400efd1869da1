import { cached } from "../../base/remember.ts";
import type { Binder, Site } from "../../link/bind/index.ts";
import type { Evidence, Reach } from "./evidence.ts";
import { isCallable } from "./passages.ts";
import { fileRoles } from "./roles.ts";

type Inputs = Pick<Evidence, "snapshot" | "request" | "pointers">;

interface Seed extends Site {
  weight: number;
  /** Uses near this line count for more. */
  line?: number | undefined;
}

const MAX_TESTS = 6;
const MAX_FOLLOWED = 12;
const POSSIBLE = 0.3;
const DEPTH = 2;
const DECAY = 0.5;
const NEAR_LINES = 8;

/** What the failing tests exercise: what they use, and what that uses in turn, through the tests' own helpers too. */
export async function exercisedByFailures(evidence: Inputs): Promise<Reach> {
  const tests = failingTests(evidence).slice(0, MAX_TESTS);
  return follow(
    evidence,
    tests.map((test) => ({ ...test, weight: 1 / tests.length })),
  );
}

function failingTests({ snapshot, pointers, request }: Inputs): Omit<Seed, "weight">[] {
  const role = snapshot.byPlaces(fileRoles);
  const found = new Map<string, Omit<Seed, "weight">>();
  const add = (
    id: number,
    matches: (item: { name: string; start: number; end: number }) => boolean,
    line?: number,
  ) => {
    const file = snapshot.file(id);
    const declaration = snapshot
      .declarations(file)
      .findLastIndex((item) => isCallable(item) && matches(item));
    // Where a test is an unnamed callback, it is the file's own code around the line.
    const key = `${id} ${declaration}`;
    if ((declaration >= 0 || line) && !found.has(key)) found.set(key, { file, declaration, line });
  };
  for (const { file, line } of pointers.frames) {
    if (line && role(file) === "test") add(file, ({ start, end }) => start <= line && line <= end, line);
  }
  const failed = new Set(request.trace.failedTests.flatMap(({ name }) => name.split(/\W+/)));
  for (const { text, files } of pointers.names.filter((name) => failed.has(name.text))) {
    for (const file of files) if (role(file) === "test") add(file, ({ name }) => name === text);
  }
  return [...found.values()];
}

async function follow({ snapshot }: Inputs, seeds: Seed[]): Promise<Reach> {
  const reach: Reach = new Map();
  if (seeds.length === 0) return reach;
  const binder = await (await import("../../link/bind/index.ts")).binderOf(snapshot);
  let frontier = seeds;
  for (let step = 0; step < DEPTH; step++) {
    const strongest = frontier.sort((a, b) => b.weight - a.weight).slice(0, MAX_FOLLOWED);
    frontier = strongest.flatMap((seed) => usesOf(binder, seed));
    for (const { file, declaration, weight } of frontier) {
      const declarations = cached(reach, file.id, () => new Map<number, number>());
      declarations.set(declaration, (declarations.get(declaration) ?? 0) + weight * DECAY ** step);
    }
  }
  return reach;
}

/** Shares a seed's weight out among the declarations that it uses. */
function usesOf(binder: Binder, { file, declaration, weight, line }: Seed): Seed[] {
  const shares = new Map<string, Seed>();
  let total = 0;
  for (const use of binder.outgoing(file, declaration)) {
    const distance = line === undefined ? 0 : Math.abs(line - use.line);
    const share = (use.basis === "proven" ? 1 : POSSIBLE) / (1 + distance / NEAR_LINES) ** 2;
    const key = `${use.to.file.id} ${use.to.declaration}`;
    const seed = shares.get(key) ?? { ...use.to, weight: 0 };
    total += Math.max(0, share - seed.weight);
    shares.set(key, { ...seed, weight: Math.max(seed.weight, share) });
  }
  return [...shares.values()].map((seed) => ({
    ...seed,
    weight: (weight * seed.weight) / Math.max(1, total),
  }));
}

export function byFile(reach: Reach): Map<number, number> {
  return new Map([...reach].map(([file, weights]) => [file, [...weights.values()].reduce((a, b) => a + b)]));
}
