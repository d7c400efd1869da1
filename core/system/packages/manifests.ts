import { manifestFiles } from "../../manifests/files.ts";
import type { WorkspaceManifest } from "../../manifests/manifest.ts";
import type { Snapshot } from "../../store/snapshot.ts";

const TABLE_NAME = "packages";
/** Raise this whenever the same manifests would give other data. */
const VERSION = 3;

export interface Manifests {
  /** A hash of every manifest's path, repository and content. */
  inputs: string;
  manifests: WorkspaceManifest[];
  malformed: string[];
}

/** What the workspace's manifests declare. They are parsed again only when one of them has changed. */
export function manifestsOf(snapshot: Snapshot): Promise<Manifests> {
  return snapshot.memo(loadAndStore);
}

/** The same, for a command that must write nothing. */
export async function peekManifests(snapshot: Snapshot): Promise<Manifests> {
  return (await load(snapshot)).table;
}

async function loadAndStore(snapshot: Snapshot): Promise<Manifests> {
  const { table, isNew } = await load(snapshot);
  if (isNew && snapshot.outdated.size === 0) {
    await snapshot.services.derived.writeEvenIfPartial(
      TABLE_NAME,
      new TextEncoder().encode(JSON.stringify(table)),
    );
  }
  return table;
}

async function load(snapshot: Snapshot): Promise<{ table: Manifests; isNew: boolean }> {
  const { derived, hasher } = snapshot.services;
  const files = manifestFiles(snapshot);
  const inputs = hasher.hex(
    [VERSION, ...files.flatMap(({ file }) => [file.path, file.repo, file.hash])].join("\0"),
  );
  const table: Manifests = { inputs, manifests: [], malformed: [] };
  if (files.length === 0) return { table, isNew: false };
  const bytes = await derived.read(TABLE_NAME);
  const stored: Manifests | undefined = bytes && JSON.parse(new TextDecoder().decode(bytes));
  if (stored?.inputs === inputs) return { table: stored, isNew: false };

  const { readManifest } = await import("./read.ts");
  for (const { file, format } of files) {
    try {
      const manifest = await readManifest(snapshot, file, format);
      if (manifest) table.manifests.push(manifest);
    } catch {
      table.malformed.push(file.path);
    }
  }
  return { table, isNew: true };
}
