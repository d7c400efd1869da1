import { RepociteError } from "../base/errors.ts";
import type { Language } from "../base/languages.ts";
import { VERSIONS } from "./versions.ts";

// An export is a flat set of objects. Each is named by its content, except the one that lists the others. That one
// is written last, so a reader sees the old export or the new one.

export const EXPORT_LISTING = "export.json";
export const EXPORTED_OBJECT = /^(index|sources)-[0-9a-f]{16}\.bin$/;
/** Stands in for the workspace's path, which an export must not depend on or reveal. */
export const EXPORT_OWNER = "export";
/** The blob that says where each file's text is. */
export const SOURCE_TABLE = "sources";
/** What a worker with 128 MB can hold beside the tokenizer and a query's working set. Sources do not count. */
export const MAX_EDGE_INDEX_BYTES = 40e6;

const KIND = "repocite-export";
/**
 * The layout of the parts that an upgrade reads: the listing, the catalog's description of the files, the source table,
 * the packs and the history. They cannot be rebuilt, so raise this with any change to them, and see `readExport`.
 */
export const EXPORT_FORMAT = 2;
/** A worker cannot parse or run git, so it reads only the index and tables that its own code would make. */
const BUILD = [VERSIONS.index, VERSIONS.derived, VERSIONS.history].join("-");

export interface ExportListing {
  /** The name of the workspace's folder. */
  name?: string;
  fingerprint: string;
  /** The catalog, the segments, the derived tables and the source table, by the names that a cache has for them. */
  blobs: { name: string; object: string; size: number }[];
  /** The objects that hold the sources, one after another. */
  packs: string[];
}

/** Where the masked text is kept for each content hash, and under `variantKey` if a language masks it otherwise. */
export type SourceTable = Record<string, [pack: number, offset: number, length: number, checksum: number]>;

export function variantKey(file: { hash: string; language: Language }): string {
  return `${file.hash} ${file.language}`;
}

export function encodeListing(listing: ExportListing): Uint8Array {
  return new TextEncoder().encode(
    `${JSON.stringify({ kind: KIND, version: String(EXPORT_FORMAT), build: BUILD, ...listing }, null, 2)}\n`,
  );
}

interface AnyListing extends Partial<ExportListing> {
  /** Infinite if the version is spelt in a way that is not known yet. */
  format: number;
  version: string;
  build?: string;
}

/** The listing of an export of any format. Undefined if the text is none. */
export function parseListing(text: string): AnyListing | undefined {
  try {
    const listing = JSON.parse(text.replace(/^\ufeff/, ""));
    // In format 1, the numbers of the index followed: "1.3.11".
    const format = Number(/^\d+/.exec(listing.version)?.[0] ?? Number.POSITIVE_INFINITY);
    return listing.kind === KIND ? { ...listing, format, version: String(listing.version) } : undefined;
  } catch {
    return undefined;
  }
}

/** The listing of an export that this build can serve. */
export function decodeListing(text: string): ExportListing {
  const listing = parseListing(text);
  if (listing && listing.format > EXPORT_FORMAT) {
    const problem = `The export has format ${listing.version}, and this worker reads ${EXPORT_FORMAT}.`;
    throw new RepociteError("no-index", `${problem} Deploy the worker of the repocite that made it.`);
  }
  if (listing && (listing.format < EXPORT_FORMAT || listing.build !== BUILD)) {
    throw new RepociteError(
      "no-index",
      "The export was made by another version of repocite than this worker. With the worker's version, run " +
        "`repocite export DIR --upgrade OLD` on a copy of it, and upload DIR.",
    );
  }
  const { name, fingerprint = "", blobs, packs } = listing ?? {};
  if (Array.isArray(blobs) && Array.isArray(packs)) return { name, fingerprint, blobs, packs };
  throw new RepociteError("no-index", `${EXPORT_LISTING} is not what \`repocite export\` writes.`);
}
