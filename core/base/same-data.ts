/** Whether two values of plain data are equal. The order of a map or a set counts. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.constructor !== b.constructor)
    return false;
  const [these, those] = [partsOf(a), partsOf(b)];
  return these.length === those.length && these.every((part, at) => isSameData(part, those[at]));
}

function partsOf(value: object): readonly unknown[] {
  if (Array.isArray(value)) return value;
  return value instanceof Map || value instanceof Set ? [...value] : Object.entries(value);
}
