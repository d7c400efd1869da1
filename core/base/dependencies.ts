// Notes what each cached result was worked out from, so that results which outlast an edit can be told from the rest.
// A computation depends on what it reads, and on the sources of every cached result that it uses.

/** Something that was read, or with `sources` a result that was worked out from such things. */
export class Dependency {
  sources: readonly Dependency[] | undefined;
  /** The computation or search that last met it, which spares those a set. */
  seenBy = 0;

  constructor(sources?: readonly Dependency[]) {
    this.sources = sources;
  }
}

/** Stands for the sources of a promise until it settles. */
const UNSETTLED: readonly Dependency[] = [];

/** The sources of all running computations, the innermost last. */
const sources: Dependency[] = [];
/** For each running computation, where its sources start and the number of the one around it. */
const frames: number[] = [];
/** Nothing tells on whose behalf code runs after an `await`, so every unsettled result is taken to depend on it. */
const unsettled = new Set<Set<Dependency>>();
let lastNumber = 1;
let current = lastNumber;

export function dependOn(source: Dependency | undefined): void {
  if (source === undefined || source.seenBy === current) return;
  source.seenBy = current;
  if (frames.length > 0) sources.push(source);
  else if (unsettled.size > 0) for (const known of unsettled) known.add(source);
}

/** Starts a computation. `leave` must follow, also if it throws. */
export function enter(): void {
  frames.push(sources.length, current);
  current = ++lastNumber;
}

/** Ends the innermost computation, and gives what its result depends on. The one around it is told nothing. */
export function leave(result?: unknown): Dependency | undefined {
  current = frames.pop() ?? 0;
  const start = frames.pop() ?? 0;
  if (result instanceof Promise) return untilSettled(result, sources.splice(start));
  if (sources.length === start) return undefined;
  return sources.length === start + 1 ? sources.pop() : new Dependency(sources.splice(start));
}

function untilSettled(result: Promise<unknown>, first: Dependency[]): Dependency {
  const dependency = new Dependency(UNSETTLED);
  const known = new Set(first);
  const settle = () => {
    unsettled.delete(known);
    // It cannot have used what is not there yet, such as the result of its own caller.
    dependency.sources = [...known].filter((source) => source.sources !== UNSETTLED);
  };
  unsettled.add(known);
  // What was passed over as seen is news to this one.
  if (frames.length === 0) current = ++lastNumber;
  else frames[1] = ++lastNumber;
  result.then(settle, settle);
  return dependency;
}

/** A result with what it depends on. Nobody depends on that yet. */
export function track<T>(compute: () => T): { value: T; dependency: Dependency | undefined } {
  let value: T | undefined;
  let dependency: Dependency | undefined;
  enter();
  try {
    value = compute();
  } finally {
    dependency = leave(value);
  }
  return { value, dependency };
}

/** For code that declares what it depends on by itself. */
export function untracked<T>(compute: () => T): T {
  enter();
  try {
    return compute();
  } finally {
    leave();
  }
}

/** For a value that is awaited once and then held: each call of the function depends on what went into it. */
export async function held<T>(load: () => Promise<T>): Promise<() => T> {
  const { value: loading, dependency } = track(load);
  const value = await loading;
  return () => {
    dependOn(dependency);
    return value;
  };
}

/** The reads at the bottom of a dependency, each once. */
export function readsBehind(dependency: Dependency | undefined): Dependency[] {
  const search = ++lastNumber;
  const reads: Dependency[] = [];
  const pending = dependency ? [dependency] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (!next.sources) reads.push(next);
    for (const source of next.sources ?? []) {
      if (source.seenBy !== search) pending.push(source);
      source.seenBy = search;
    }
  }
  return reads;
}
