import { RepociteError } from "../base/errors.ts";
import { printableName } from "../base/printable.ts";
import type { SourcesPort } from "../ports.ts";
import { CATALOG_ID_LENGTH } from "./catalog.ts";
import {
  EXPORT_FORMAT,
  EXPORT_LISTING,
  EXPORTED_OBJECT,
  parseListing,
  SOURCE_TABLE,
} from "./export-format.ts";
import { packedSources, type ReadObject } from "./export-sources.ts";
import { type Columns, fromColumns } from "./file-table.ts";
import type { Hasher } from "./hash.ts";
import type { Description } from "./next-catalog.ts";
import { CATALOG } from "./storage.ts";
import { CHECKSUM_LENGTH, DERIVED_PREFIX } from "./table-cache.ts";

/** What only an export knows. All else in it can be worked out again from this. */
export interface ExportContents {
  name: string | undefined;
  description: Omit<Description, "unparsed">;
  sources: SourcesPort;
  /** Each repository's table of commits, by its name. */
  histories: Map<string, Uint8Array>;
}

/**
 * Reads an export of this or any earlier format, whichever build made it. A new format must go on reading the
 * old ones: `test/fixtures/stored` has samples. `label` is how the user named the export.
 */
export async function readExport(
  readAny: ReadObject,
  label: string,
  hasher: Hasher,
): Promise<ExportContents> {
  const refusal = (problem: string) =>
    new RepociteError("usage", `${printableName(label)} ${problem} Nothing was written.`);
  const damaged = (part: string) => refusal(`is damaged or incomplete, in ${part}. Get a whole copy of it.`);
  const read: ReadObject = async (object, range) => {
    if (!EXPORTED_OBJECT.test(object)) throw damaged(EXPORT_LISTING);
    return readAny(object, range).catch(() => Promise.reject(damaged(object)));
  };

  const listed = await readAny(EXPORT_LISTING).catch(() => undefined);
  const listing = listed && parseListing(new TextDecoder().decode(listed));
  if (!listing) throw refusal(`is not an export: it has no readable ${EXPORT_LISTING} of repocite's.`);
  const { format, version, name, blobs, packs } = listing;
  if (format > EXPORT_FORMAT)
    throw refusal(
      `has format ${version}, which is newer than this repocite's ${EXPORT_FORMAT}. Upgrade repocite.`,
    );
  if (!Array.isArray(blobs) || !Array.isArray(packs) || blobs.some((blob) => typeof blob?.name !== "string"))
    throw damaged(EXPORT_LISTING);

  const objects = new Map(blobs.map((blob) => [blob.name, blob.object]));
  const readBlob = async (blob: string) => {
    const object = objects.get(blob) ?? "";
    const bytes = await read(object);
    if (object !== `index-${hasher.hex(bytes)}.bin`) throw damaged(object);
    return bytes;
  };
  const description = descriptionIn(await readBlob(CATALOG));
  if (!description) throw damaged("its list of files");
  const histories = new Map<string, Uint8Array>();
  for (const blob of objects.keys()) {
    if (!blob.startsWith(`${DERIVED_PREFIX}history-`)) continue;
    histories.set(blob.slice(DERIVED_PREFIX.length), (await readBlob(blob)).subarray(CHECKSUM_LENGTH));
  }
  const sources = packedSources({ table: await readBlob(SOURCE_TABLE), names: packs, read, damaged }, hasher);
  return { name, description, sources, histories };
}

function descriptionIn(catalog: Uint8Array): ExportContents["description"] | undefined {
  try {
    const {
      discovery,
      complete,
      repos,
      skipped,
      warnings,
      limits,
      changed,
    }: Description & { changed: Columns } = JSON.parse(
      new TextDecoder().decode(catalog.subarray(CATALOG_ID_LENGTH)),
    );
    return { discovery, complete, repos, files: fromColumns(changed), skipped, warnings, limits };
  } catch {
    return undefined;
  }
}
