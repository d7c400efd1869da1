import type { Inventory } from "../discover/inventory.ts";
import {
  type Columns,
  differences,
  type FileRecord,
  type FileTable,
  fromColumns,
  patched,
  toColumns,
} from "./file-table.ts";
import type { FormerContents } from "./former-contents.ts";
import type { Hasher } from "./hash.ts";
import { VERSIONS } from "./versions.ts";

/** Which files there are, and which segments describe them. It is the only piece of an index that is ever replaced. */
export interface Catalog extends Omit<Inventory, "files"> {
  fingerprint: string;
  /** The sum of a hash of each file's path and content, which an edit updates without visiting the others. */
  contentSum: string;
  limits: Record<string, number>;
  files: readonly FileRecord[];
  /** What `files` is stored as a patch of. */
  table?: FileTable;
  /** How many source files are searchable but not parsed yet. */
  unparsed: number;
  segments: { name: string; size: number }[];
  former: FormerContents[];
  /** Segments and tables that were replaced, and when. A slower writer may still be building on them. */
  retired: { name: string; at: number }[];
}

export type CatalogFault = "invalid-cache" | "outdated-cache" | "foreign-cache" | "expired-cache";

/** The length of the checksum that starts a stored catalog, and so tells one from another. */
export const CATALOG_ID_LENGTH = 16;

/** `export-reader.ts` reads this too, from old exports. See `EXPORT_FORMAT` before changing it. */
interface Stored extends Omit<Catalog, "files" | "table"> {
  format: string;
  owner: string;
  table?: string;
  changed: Columns;
  removed: string[];
}

export function encodeCatalog({ files, table, ...rest }: Catalog, owner: string, hasher: Hasher): Uint8Array {
  const patch = differences(table?.files ?? [], files);
  const stored: Stored = {
    format: VERSIONS.index,
    owner: hasher.hex(owner),
    ...rest,
    table: table?.name,
    changed: toColumns(patch.flatMap(({ after }) => after ?? [])),
    removed: patch.flatMap(({ path, after }) => (after ? [] : path)),
  };
  const encoder = new TextEncoder();
  const bytes = encoder.encode(`${" ".repeat(CATALOG_ID_LENGTH)}\n${JSON.stringify(stored)}`);
  encoder.encodeInto(hasher.hex(bytes.subarray(CATALOG_ID_LENGTH)), bytes);
  return bytes;
}

export function catalogId(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, CATALOG_ID_LENGTH));
}

export async function decodeCatalog(
  bytes: Uint8Array,
  owner: string,
  hasher: Hasher,
  openTable: (name: string) => Promise<FileTable>,
): Promise<Catalog | CatalogFault> {
  const body = bytes.subarray(CATALOG_ID_LENGTH);
  if (catalogId(bytes) !== hasher.hex(body)) return "invalid-cache";
  try {
    const stored: Stored = JSON.parse(new TextDecoder().decode(body));
    const { format, owner: storedOwner, table: tableName, changed, removed, ...rest } = stored;
    if (format !== VERSIONS.index) return "outdated-cache";
    if (storedOwner !== hasher.hex(owner)) return "foreign-cache";
    const lists = [rest.segments, rest.former, rest.retired, rest.repos, rest.skipped, rest.warnings];
    if (!lists.every(Array.isArray) || !/^[0-9a-f]+$/.test(rest.contentSum)) return "invalid-cache";
    if (tableName === undefined) return { ...rest, files: fromColumns(changed) };
    const table = await openTable(tableName);
    return { ...rest, table, files: patched(table.files, fromColumns(changed), removed) };
  } catch {
    return "invalid-cache";
  }
}
