import type { Table } from "./data.ts";
import type { Named } from "./manifest.ts";

/** The content of a JSON or TOML file as plain data, with the line of each key and list item. */
export class Document {
  readonly fields: Table;
  readonly #lines = new Map<object, Map<string, number>>();

  constructor(fields = newTable()) {
    this.fields = fields;
  }

  /** Parsers call it for each key of a table and each item of a list. */
  set<T>(holder: Table | unknown[], key: string | number, value: T, line: number): T {
    Reflect.set(holder, key, value);
    this.#lines.set(holder, (this.#lines.get(holder) ?? new Map()).set(String(key), line));
    return value;
  }

  /** What a table or list of this document holds. A list's items are named by their indexes. */
  entries(holder: object): (Named & { value: unknown })[] {
    const lines = this.#lines.get(holder);
    return Object.entries(holder).map(([name, value]) => ({ name, value, line: lines?.get(name) ?? 0 }));
  }

  /** Those of the entries that are strings. */
  texts(holder: object): (Named & { value: string })[] {
    return this.entries(holder).flatMap(({ name, value, line }) =>
      typeof value === "string" ? { name, value, line } : [],
    );
  }

  /** The string under a table's key `name`. */
  nameIn(table: Table): Named | undefined {
    const line = this.#lines.get(table)?.get("name") ?? 0;
    return typeof table.name === "string" ? { name: table.name, line } : undefined;
  }
}

/** It has no prototype, so `__proto__` is a key like any other. */
export const newTable = (): Table => Object.create(null);
