/**
 * Copies a tree by reading tree-sitter's own structures from WebAssembly memory, which is several times
 * quicker than its cursor. The offsets below belong to the pinned version.
 */
import type { Tree } from "web-tree-sitter";
import { BETWEEN, ERROR_SYMBOL, type Forest, NONE, STATE } from "./forest.ts";
import { MAX_DEPTH_WITH_HIDDEN } from "./node-builder.ts";
import { addressOf } from "./runtime.ts";

/** Byte offsets in `SubtreeHeapData`. Its children lie just before it. */
const HEAP = { padding: 4, size: 16, children: 36, symbol: 40, flags: 44, production: 66 };
const HEAP_EXTRA = 0b100;
/** A small token lives in the eight bytes of its `Subtree`, in place of a pointer. */
const INLINE = { symbol: 1, padding: 6, size: 7 };
const IS_INLINE = 0b1;
const INLINE_EXTRA = 0b1000;
const SUBTREE_BYTES = 8;

/** Returns the root of the copy, and whether the tree was too deep to copy whole. */
export function copyTree(
  memory: WebAssembly.Memory,
  tree: Tree,
  forest: Forest,
): { root: number; cut: boolean } {
  const view = new DataView(memory.buffer);
  let cut = false;
  /** In bytes, where the white space before the next subtree starts. */
  let offset = 0;

  /** Returns the copy, or `previous` for a comment or the like. */
  function copy(slot: number, previous: number, depth: number): number {
    const subtree = view.getUint32(slot, true);
    const isInline = (subtree & IS_INLINE) !== 0;
    const symbol = isInline
      ? view.getUint8(slot + INLINE.symbol)
      : view.getUint16(subtree + HEAP.symbol, true);
    const isExtra = isInline ? subtree & INLINE_EXTRA : view.getUint8(subtree + HEAP.flags) & HEAP_EXTRA;
    const from =
      offset +
      (isInline ? view.getUint8(slot + INLINE.padding) : view.getUint32(subtree + HEAP.padding, true));
    const to =
      from + (isInline ? view.getUint8(slot + INLINE.size) : view.getUint32(subtree + HEAP.size, true));
    let copied = previous;
    if (!isExtra || symbol === ERROR_SYMBOL) {
      copied = forest.add(symbol, isExtra ? BETWEEN : 0, previous, from >> 1, to >> 1);
      if (!isInline) copyChildren(subtree, copied, depth + 1);
    }
    offset = to;
    return copied;
  }

  function copyChildren(subtree: number, parent: number, depth: number): void {
    const slots = view.getUint32(subtree + HEAP.children, true);
    if (slots === 0) return;
    if (depth > MAX_DEPTH_WITH_HIDDEN) {
      cut = true;
      return;
    }
    let last = NONE;
    let count = 0;
    for (let slot = subtree - slots * SUBTREE_BYTES; slot < subtree; slot += SUBTREE_BYTES) {
      const child = copy(slot, last, depth);
      if (child !== last && forest.rows[child + STATE] !== BETWEEN) count++;
      last = child;
    }
    forest.setChildren(parent, last, count, view.getUint16(subtree + HEAP.production, true));
  }

  const root = copy(addressOf(tree), NONE, -1);
  return { root, cut };
}
