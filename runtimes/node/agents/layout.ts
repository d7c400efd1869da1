import { createHash } from "node:crypto";
import * as z from "zod/mini";

/** How much text on each side must be as it was for a patch to apply. */
const CONTEXT = 40;

/**
 * What is needed to restore a file exactly after a part is removed, such as whether the file ended in a newline or an object was written `{ }`.
 * Its surroundings are kept as a hash, since they may hold a secret.
 */
export const LAYOUT = z.object({
  fromStart: z.int(),
  fromEnd: z.int(),
  length: z.int(),
  hash: z.string(),
  text: z.string(),
});
export type Layout = z.output<typeof LAYOUT>;

/** The one replacement that turns `undone` into `original`, if they differ. */
export function layoutBetween(undone: string, original: string): Layout | undefined {
  if (undone === original) return undefined;
  const most = Math.min(undone.length, original.length);
  let [head, tail] = [0, 0];
  while (head < most && undone[head] === original[head]) head++;
  while (head + tail < most && undone.at(-1 - tail) === original.at(-1 - tail)) tail++;
  const length = undone.length - head - tail;
  const text = original.slice(head, original.length - tail);
  return { fromStart: head, fromEnd: length + tail, length, hash: hashAround(undone, head, length), text };
}

/** It still applies after edits that all lie before its place, or all after it. */
export function withLayout(undone: string, layout: Layout | undefined): string {
  if (!layout) return undone;
  const { fromStart, fromEnd, length, hash, text } = layout;
  const at = [fromStart, undone.length - fromEnd].find(
    (at) => at >= 0 && hashAround(undone, at, length) === hash,
  );
  return at === undefined ? undone : undone.slice(0, at) + text + undone.slice(at + length);
}

function hashAround(text: string, at: number, length: number): string {
  const sides = [text.slice(Math.max(0, at - CONTEXT), at), text.slice(at, at + length + CONTEXT)];
  return createHash("sha256").update(JSON.stringify(sides)).digest("hex");
}
