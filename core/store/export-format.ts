import { RepociteError } from "../base/errors.ts";
import type { Language } from "../base/languages.ts";
import { INDEX_FORMAT } from "./catalog.ts";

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
/** Raise the first number with any change to the listing, the source table or the packs, and see `readExport`. */
export const EXPORT_VERSION = `1.${INDEX_FORMAT}`;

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
    `${JSON.stringify({ kind: KIND, version: EXPORT_VERSION, ...listing }, null, 2)}\n`,
  );
}

/** The listing of an export of any format. Undefined if the text is none. */
export function parseListing(text: string): (Partial<ExportListing> & { version: string }) | undefined {
  try {
    const listing = JSON.parse(text.replace(/^\ufeff/, ""));
    return listing.kind === KIND ? { ...listing, version: String(listing.version) } : undefined;
  } catch {
    return undefined;
  }
}

/** Also true of a version that is spelt in a way that is not known yet. */
export function isNewerVersion(version: string): boolean {
  const own = EXPORT_VERSION.split(".").map(Number);
  const differences = version.split(".").map((part, at) => Number(part) - (own[at] ?? 0));
  return !((differences.find((difference) => difference !== 0) ?? 0) <= 0);
}

export function decodeListing(text: string): ExportListing {
  const { version, name, fingerprint = "", blobs, packs } = parseListing(text) ?? {};
  if (version !== undefined && version !== EXPORT_VERSION) {
    const remedy = isNewerVersion(version)
      ? "Deploy the worker of the repocite that made it."
      : "Run `repocite export DIR --upgrade OLD` on a copy of it, and upload DIR.";
    throw new RepociteError(
      "no-index",
      `The export has format ${version}, and this worker reads ${EXPORT_VERSION}. ${remedy}`,
    );
  }
  if (Array.isArray(blobs) && Array.isArray(packs)) return { name, fingerprint, blobs, packs };
  throw new RepociteError("no-index", `${EXPORT_LISTING} is not what \`repocite export\` writes.`);
}
