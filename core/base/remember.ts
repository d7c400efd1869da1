import { type Dependency, dependOn, enter, leave } from "./dependencies.ts";

/** Keeps the results of a pure function of a string, and forgets them all when there are `most`. */
export function remembering<T extends string | object>(most: number, compute: (key: string) => T) {
  const results = new Map<string, T>();
  return (key: string): T => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= most) results.clear();
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}

const SOURCES = Symbol("sources");

interface Known<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
  [SOURCES]?: Known<Key, Dependency>;
}

/**
 * What a map or weak map holds for a key. It is worked out and put there if need be. Whoever asks depends on what it
 * was worked out from, so this is the way to cache anything that is read from more than one file.
 */
export function cached<Key, Value>(known: Known<Key, Value>, key: Key, compute: () => Value): Value {
  let value = known.get(key);
  if (value !== undefined || known.has(key)) {
    dependOn(known[SOURCES]?.get(key));
    return value as Value;
  }
  enter();
  try {
    value = compute();
  } finally {
    const dependency = leave(value);
    if (dependency) sourcesIn(known).set(key, dependency);
    dependOn(dependency);
  }
  known.set(key, value);
  return value;
}

/** The same for a single value. */
export function once<Value>(compute: () => Value): () => Value {
  const known = new Map<undefined, Value>();
  return () => cached(known, undefined, compute);
}

function sourcesIn<Key>(known: Known<Key, unknown>): Known<Key, Dependency> {
  known[SOURCES] ??= (known instanceof WeakMap ? new WeakMap() : new Map()) as Known<Key, Dependency>;
  return known[SOURCES];
}
