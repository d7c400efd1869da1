// Results that outlast the snapshot that they were worked out in, for as long as their inputs hold.
import { BoundedCache } from "../base/bounded-cache.ts";
import { type Dependency, dependOn, readsBehind, track } from "../base/dependencies.ts";
import { AllInputs } from "./inputs.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_BYTES = 64 * 2 ** 20;
/** What a result takes besides its items, what each of those takes, and each of its inputs. */
const BYTES = { result: 500, item: 160, input: 20 };

interface Result {
  value: unknown;
  inputs: AllInputs;
}

const keptResults = () => new BoundedCache<Result>(MAX_BYTES);
let kinds = 0;

/**
 * Declares a kind of result that is kept across edits. `compute` must be a function of `key` and of what it reads
 * from the snapshot. Its result must be plain data: it may hold files, but nothing that leads to a snapshot.
 */
export function defineKept<T>(
  itemsIn: (value: Awaited<T>) => number = sizeOf,
): (snapshot: Snapshot, key: string | number, compute: () => T) => T {
  const kind = ++kinds;
  return (snapshot, key, compute) => {
    if (!snapshot.keepsResults) return compute();
    const results = snapshot.revision.lineage.memo(keptResults);
    const name = `${kind} ${key}`;
    const known = results.get(name);
    if (known?.inputs.holdsIn(snapshot)) {
      dependOn(known.inputs);
      return known.value as T;
    }
    const { value, dependency } = track(compute);
    const keep = (settled: Awaited<T>): Dependency => {
      const reads = readsBehind(dependency);
      const inputs = new AllInputs(snapshot.revision, reads);
      const bytes = BYTES.result + BYTES.item * itemsIn(settled) + BYTES.input * reads.length;
      if (snapshot.isSound) results.set(name, { value, inputs }, bytes);
      return inputs;
    };
    if (value instanceof Promise) {
      value.then(keep, () => undefined);
      dependOn(dependency);
    } else dependOn(keep(value as Awaited<T>));
    return value;
  };
}

function sizeOf(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return value instanceof Map || value instanceof Set ? value.size : 0;
}
