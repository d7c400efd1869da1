import { manifestFiles } from "../../manifests/files.ts";
import type { WorkspaceManifest } from "../../manifests/manifest.ts";
import { defineDerived, jsonCodec } from "../../store/derived.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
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

/** The names that the manifest at a path depends on. Derived data that asks this outlasts changes to the others. */
export const dependenciesOf = defineLookup("dependency-names", async (snapshot) => {
  const byPath = new Map((await PACKAGES.peek(snapshot)).manifests.map((it) => [it.path, it.dependencies]));
  return (path: string) => (byPath.get(path) ?? []).map(({ name }) => name);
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
