import { manifestFiles } from "../../manifests/files.ts";
import type { WorkspaceManifest } from "../../manifests/manifest.ts";
import { defineDerived, jsonCodec } from "../../store/derived.ts";
import type { Snapshot } from "../../store/snapshot.ts";

export interface Manifests {
  manifests: WorkspaceManifest[];
  malformed: string[];
}

/** What the workspace's manifests declare. They are parsed again only when one of them has changed. */
export const PACKAGES = defineDerived<Manifests>({
  name: "packages",
  codec: jsonCodec(),
  needsNoParsing: true,
  build,
});

async function build(snapshot: Snapshot): Promise<Manifests> {
  const table: Manifests = { manifests: [], malformed: [] };
  const files = manifestFiles(snapshot);
  if (files.length === 0) return table;
  const { readManifest } = await import("./read.ts");
  for (const { file, format } of files) {
    try {
      const manifest = await readManifest(snapshot, file, format);
      if (manifest) table.manifests.push(manifest);
    } catch {
      table.malformed.push(file.path);
    }
  }
  return table;
}
