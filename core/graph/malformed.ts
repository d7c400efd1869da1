import type { Snapshot } from "../store/snapshot.ts";
import { readMyBatisFiles } from "../system/database/mybatis.ts";
import { DOCUMENTS } from "../system/http/documents.ts";
import { PACKAGES } from "../system/packages/manifests.ts";

/** The manifests and documents that could not be read, each with the reason to show.  */
export async function malformedFiles(snapshot: Snapshot): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  for (const path of (await PACKAGES.peek(snapshot)).malformed) reasons.set(path, "malformed-manifest");
  for (const path of (await snapshot.memo(readMyBatisFiles)).malformed)
    reasons.set(path, "malformed-document");
  for (const { path } of (await DOCUMENTS.peek(snapshot)).malformed) reasons.set(path, "malformed-document");
  return reasons;
}

/** `malformedFiles` writes nothing, so without this every receipt would parse them again. */
export async function storeManifestsAndDocuments(snapshot: Snapshot): Promise<void> {
  await PACKAGES.of(snapshot);
  await DOCUMENTS.of(snapshot);
}
