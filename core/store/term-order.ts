// While an index is built, a term is its UTF-8 bytes and a zero. Terms are ordered as their strings would be.

/** In UTF-16, characters of four bytes come before those whose first byte is 0xee or 0xef. */
const RANKS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0xee ? byte : byte < 0xf0 ? byte + 16 : byte - 2,
);
/** Up to this many terms are sorted by comparing them. */
const FEW_TERMS = 24;

export function compareTerms(
  bytes: Uint8Array,
  start: number,
  otherBytes: Uint8Array,
  otherStart: number,
): number {
  for (let at = 0; ; at++) {
    const byte = bytes[start + at] ?? 0;
    const other = otherBytes[otherStart + at] ?? 0;
    if (byte !== other || byte === 0) return (RANKS[byte] ?? 0) - (RANKS[other] ?? 0);
  }
}

/** Where the next term may start. */
export function termEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at++]);
  return at;
}

/** Sorts the offsets at which distinct terms start. This is a radix sort, from the first byte on. */
export function sortTerms(bytes: Uint8Array, starts: Int32Array): void {
  const unsorted = new Int32Array(starts.length);
  const ends = new Int32Array(RANKS.length);
  /** Ranges of terms, each with the number of bytes that they have in common. */
  const pending = [0, starts.length, 0];
  while (pending.length > 0) {
    const depth = pending.pop() ?? 0;
    const to = pending.pop() ?? 0;
    const from = pending.pop() ?? 0;
    if (to - from <= FEW_TERMS) {
      sortFew(bytes, starts, from, to, depth);
      continue;
    }
    ends.fill(0);
    for (let at = from; at < to; at++) {
      const start = starts[at] ?? 0;
      const rank = RANKS[bytes[start + depth] ?? 0] ?? 0;
      unsorted[at] = start;
      ends[rank] = (ends[rank] ?? 0) + 1;
    }
    for (let rank = 0, end = from; end < to; rank++) {
      const count = ends[rank] ?? 0;
      if (count > 1) pending.push(end, end + count, depth + 1);
      ends[rank] = end;
      end += count;
    }
    for (let at = from; at < to; at++) {
      const start = unsorted[at] ?? 0;
      const rank = RANKS[bytes[start + depth] ?? 0] ?? 0;
      const place = ends[rank] ?? 0;
      starts[place] = start;
      ends[rank] = place + 1;
    }
  }
}

function sortFew(bytes: Uint8Array, starts: Int32Array, from: number, to: number, depth: number): void {
  for (let next = from + 1; next < to; next++) {
    const start = starts[next] ?? 0;
    let at = next;
    for (; at > from && compareTerms(bytes, (starts[at - 1] ?? 0) + depth, bytes, start + depth) > 0; at--) {
      starts[at] = starts[at - 1] ?? 0;
    }
    starts[at] = start;
  }
}
