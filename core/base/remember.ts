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

interface Known<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map or weak map holds for a key. It is worked out and put there if need be. */
export function cached<Key, Value>(known: Known<Key, Value>, key: Key, compute: () => Value): Value {
  let value = known.get(key);
  if (value === undefined) {
    value = compute();
    known.set(key, value);
  }
  return value;
}
