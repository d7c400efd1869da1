import type { LineRange } from "../api/index.ts";
import { groupBy } from "../base/groups.ts";
import type { Hasher } from "../store/hash.ts";

// A receipt is hexadecimal: a short hash of the place, a hash of the place and the text, and the number of lines.
// The first and the last let a file's lines be tested against it with no record of earlier answers.

const PLACE_LENGTH = 2;
const CHECK_LENGTH = 6;

export const RECEIPT = /^[0-9a-f]{9,14}$/;

export function receiptOf(
  hasher: Hasher,
  path: string,
  lines: readonly string[],
  { start, end }: LineRange,
): string {
  const check = hasher
    .hex(`${path}\0${start}\0${lines.slice(start - 1, end).join("\n")}`)
    .slice(0, CHECK_LENGTH);
  return placeHash(hasher, path, start) + check + (end - start + 1).toString(16);
}

/** The ranges of a file that these receipts were given for, and whose text has not changed since. */
export function knownRanges(
  hasher: Hasher,
  path: string,
  lines: readonly string[],
  receipts: readonly string[],
) {
  const byPlace = groupBy(new Set(receipts), (receipt) => receipt.slice(0, PLACE_LENGTH));
  const ranges: (LineRange & { receipt: string })[] = [];
  for (let start = 1; start <= lines.length && byPlace.size > 0; start++) {
    for (const receipt of byPlace.get(placeHash(hasher, path, start)) ?? []) {
      const end = start + Number.parseInt(receipt.slice(PLACE_LENGTH + CHECK_LENGTH), 16) - 1;
      if (end <= lines.length && receiptOf(hasher, path, lines, { start, end }) === receipt) {
        ranges.push({ start, end, receipt });
      }
    }
  }
  return ranges;
}

function placeHash(hasher: Hasher, path: string, start: number): string {
  return hasher.hex(`${path}\0${start}`).slice(-PLACE_LENGTH);
}
