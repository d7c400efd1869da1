import type { Snapshot } from "../../store/snapshot.ts";

/** Raise this whenever the same files would give another table. */
const VERSION = 8;

/** The table is decoded only if the result is called. */
export async function readTable<T>(snapshot: Snapshot, name: string): Promise<() => T | undefined> {
  const bytes = await snapshot.services.derived.read(name);
  return () => {
    const stored = bytes && (JSON.parse(new TextDecoder().decode(bytes)) as { version: number; table: T });
    return stored?.version === VERSION ? stored.table : undefined;
  };
}

export function writeTable(snapshot: Snapshot, name: string, table: object): Promise<void> {
  return snapshot.services.derived.write(
    name,
    new TextEncoder().encode(JSON.stringify({ version: VERSION, table })),
  );
}
