import type { Impact } from "../api/index.ts";
import type { CachePort } from "../ports.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { analysisOf } from "./analysis.ts";

const PREFIX = "impact-";
const KEPT = 20;
const KEPT_FOR_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * Keeps a result with the facts of the files that it cites, beside the index and as private as that is. Like the
 * index, it holds names and no source text. Undefined where nothing can be stored in a file.
 */
export async function writeRecovery(snapshot: Snapshot, impact: Impact): Promise<string | undefined> {
  const { ports, hasher } = snapshot.services;
  const { cache } = ports;
  if (!cache?.locate) return undefined;
  const { modules } = await analysisOf(snapshot);
  const cited = [
    impact.changes,
    impact.tests,
    impact.endpoints,
    impact.boundaries,
    ...impact.paths.map(({ evidence }) => evidence),
  ];
  const files = [...new Set(cited.flat().map(({ path }) => path))].sort().flatMap((path) => {
    const file = snapshot.fileAt(path);
    if (!file) return [];
    const { hash, language } = snapshot.contentOf(file);
    const { imports, exportedNames } = modules.factsOf(file);
    return { path, hash, language, declarations: snapshot.declarations(file), imports, exportedNames };
  });
  const text = JSON.stringify({ version: 1, fingerprint: impact.receipt.fingerprint, result: impact, files });
  const name = `${PREFIX}${hasher.hex(text)}.json`;
  try {
    await cache.write(name, new TextEncoder().encode(`${text}\n`));
    await prune(cache, name);
    return cache.locate(name);
  } catch {
    return undefined;
  }
}

async function prune(cache: CachePort, newest: string): Promise<void> {
  const others = (await cache.list()).filter(
    ({ name }) => name.startsWith(PREFIX) && name.endsWith(".json") && name !== newest,
  );
  for (const [index, { name, writtenAt }] of others.sort((a, b) => b.writtenAt - a.writtenAt).entries()) {
    if (index >= KEPT - 1 || Date.now() - writtenAt > KEPT_FOR_MS) await cache.remove(name);
  }
}
