// Where a text can be read in several ways, their stacks are joined, and the choice is put off until a rule takes
// them in. The limits and the order of preference are tree-sitter's, so that both choose alike.
// They can differ only in a tie, where tree-sitter counts the comments among a rule's children too.
import {
  ALTERNATIVE,
  CHILD_COUNT,
  type Forest,
  FROM,
  LAST_CHILD,
  NONE,
  PRECEDENCE,
  PREVIOUS,
  PRODUCTION,
  STACK_PRECEDENCE,
  STATE,
  SYMBOL,
  TO,
} from "./forest.ts";

const MAX_ALTERNATIVES = 8;
const MAX_PATHS = 64;
/** Stacks that differ further down than this stay as the first was, so that no runtime runs out of its own. */
const MAX_DEPTH = 500;

/** Makes the stack that ends with `top` stand for the one that ends with `other` too. */
export function join(forest: Forest, top: number, other: number, depth = 0): void {
  if (top === other || depth > MAX_DEPTH) return;
  for (let tree = other; tree !== NONE; tree = forest.get(tree, ALTERNATIVE))
    addAlternative(forest, top, tree, depth);
}

function addAlternative(forest: Forest, top: number, tree: number, depth: number): void {
  const previous = forest.get(tree, PREVIOUS);
  if (previous === top) return;
  const total = () => forest.get(previous, STACK_PRECEDENCE) + forest.get(tree, PRECEDENCE);
  const same = (one: number, other: number, column: number) =>
    forest.get(one, column) === forest.get(other, column);
  let last = top;
  let count = 0;
  let twin = top;
  for (; twin !== NONE; last = twin, twin = forest.get(twin, ALTERNATIVE), count++) {
    const before = forest.get(twin, PREVIOUS);
    const isAlike =
      same(twin, tree, SYMBOL) &&
      same(twin, tree, CHILD_COUNT) &&
      same(twin, tree, FROM) &&
      same(twin, tree, TO);
    if (isAlike && same(before, previous, STATE) && same(before, previous, TO)) break;
  }
  if (twin === NONE) {
    if (count === MAX_ALTERNATIVES) return;
    const copy = forest.copy(tree, previous);
    forest.rows[last + ALTERNATIVE] = copy;
  } else if (forest.get(twin, PREVIOUS) !== previous) {
    join(forest, forest.get(twin, PREVIOUS), previous, depth + 1);
  } else {
    if (forest.get(tree, PRECEDENCE) <= forest.get(twin, PRECEDENCE)) return;
    for (const column of [LAST_CHILD, PRODUCTION, PRECEDENCE])
      forest.rows[twin + column] = forest.get(tree, column);
    forest.rows[top + STACK_PRECEDENCE] = total();
  }
  forest.rows[top + STACK_PRECEDENCE] = Math.max(forest.get(top, STACK_PRECEDENCE), total());
}

/** For each stack that taking `count` subtrees off `top` may leave, that stack with the best such subtrees and no choice among them. */
export function choices(forest: Forest, top: number, count: number): number[] {
  const belowOf = (path: number[]) =>
    path.length === 0 ? top : forest.get(path[path.length - 1] ?? 0, PREVIOUS);
  /** Each from right to left. */
  const paths: number[][] = [[]];
  for (let step = 0; step < count; step++) {
    for (const path of paths.slice()) {
      const first = belowOf(path);
      let other = forest.get(first, ALTERNATIVE);
      for (; other !== NONE && paths.length < MAX_PATHS; other = forest.get(other, ALTERNATIVE))
        paths.push([...path, other]);
      path.push(first);
    }
  }
  const best: number[][] = [];
  for (const path of paths) {
    const at = best.findIndex((other) => belowOf(other) === belowOf(path));
    if (at < 0) best.push(path);
    else if (isBetter(forest, path, best[at] ?? [])) best[at] = path;
  }
  return best.map((path) => path.reduceRight((previous, tree) => forest.copy(tree, previous), belowOf(path)));
}

/** By precedence, and then by the first difference in symbols or in numbers of children. Both lists go from right to left. */
export function isBetter(forest: Forest, trees: readonly number[], others: readonly number[]): boolean {
  const sum = (list: readonly number[]) =>
    list.reduce((total, tree) => total + forest.get(tree, PRECEDENCE), 0);
  if (sum(trees) !== sum(others)) return sum(trees) > sum(others);
  const pending = trees.slice();
  const pendingOthers = others.slice();
  while (pending.length > 0) {
    let tree = pending.pop() ?? NONE;
    let other = pendingOthers.pop() ?? NONE;
    const count = forest.get(tree, CHILD_COUNT);
    const difference =
      forest.get(tree, SYMBOL) - forest.get(other, SYMBOL) || count - forest.get(other, CHILD_COUNT);
    if (difference !== 0) return difference < 0;
    tree = forest.get(tree, LAST_CHILD);
    other = forest.get(other, LAST_CHILD);
    for (let left = count; left > 0 && tree !== other; left--) {
      pending.push(tree);
      pendingOthers.push(other);
      tree = forest.get(tree, PREVIOUS);
      other = forest.get(other, PREVIOUS);
    }
  }
  return false;
}
