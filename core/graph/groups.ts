import { roleOf } from "../file-role.ts";
import { addTo } from "../link/folders.ts";

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** Whether a file is part of the product, and not of its tests, examples or vendored code. */
export function isProduct(path: string): boolean {
  const role = roleOf(path);
  return role !== "test" && role !== "example" && role !== "vendored";
}

/** How often each word occurs, in the order of the alphabet. */
export function tally(words: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const word of words.toSorted()) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}
