/** One byte per dimension. New vectors are rounded too, so that a stored one equals a fresh one. */
export function quantise(vector: readonly number[]): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

export function dot(first: Int8Array, second: Int8Array): number {
  const length = Math.min(first.length, second.length);
  let product = 0;
  for (let at = 0; at < length; at++) product += (first[at] as number) * (second[at] as number);
  return product;
}
