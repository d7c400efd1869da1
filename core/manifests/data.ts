// A manifest may hold anything, so each value is checked where it is used.

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  let current = value;
  for (const key of keys)
    current = isTable(current) && Object.hasOwn(current, key) ? current[key] : undefined;
  return current;
}

export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = valueAt(value, ...keys);
  return isTable(found) ? found : {};
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === "string" ? found : undefined;
}

/** A text, a number or a flag as it is written. A table or a list gives nothing. */
export function scalarText(value: unknown): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** A list's items. A single value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, ...keys);
  if (found === undefined) return [];
  return Array.isArray(found) ? found : [found];
}

export function textsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === "string");
}
