import { messageOf } from "../../base/errors.ts";
import { addTo } from "../../base/groups.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { ANY } from "./names.ts";
import { shapeOf } from "./paths.ts";
import { readTable, writeTable } from "./stored.ts";
import type { Endpoint, EndpointMap, Operation } from "./types.ts";

const TABLE_NAME = "openapi";
const DOCUMENT = /\.(json|ya?ml)$/i;
const DECLARES_VERSION = /(^|[{,])[ \t]{0,8}["']?(openapi|swagger)["']? ?: ?["']?\d/m;

export type Documents = Pick<EndpointMap, "operations" | "components" | "malformed">;

/** What the workspace's OpenAPI documents say, not yet joined to any endpoint. */
export function documentsOf(snapshot: Snapshot): Promise<Documents> {
  return snapshot.memo(loadAndStore);
}

/** The same, for a command that must write nothing. */
export async function peekDocuments(snapshot: Snapshot): Promise<Documents> {
  return (await snapshot.memo(load)).documents;
}

function likelyDocuments(snapshot: Snapshot): IndexedFile[] {
  return filesWithAny(snapshot, "text", ["openapi", "swagger"]).filter(({ path }) => DOCUMENT.test(path));
}

async function loadAndStore(snapshot: Snapshot): Promise<Documents> {
  const { documents, newKey } = await snapshot.memo(load);
  const isCurrent = !snapshot.memo(likelyDocuments).some(({ path }) => snapshot.outdated.has(path));
  if (newKey && isCurrent) await writeTable(snapshot, TABLE_NAME, { ...documents, key: newKey });
  return documents;
}

async function load(snapshot: Snapshot): Promise<{ documents: Documents; newKey?: string }> {
  const files = snapshot.memo(likelyDocuments);
  const documents: Documents = { operations: [], components: [], malformed: [] };
  if (files.length === 0) return { documents };
  const key = snapshot.services.hasher.hex(files.map(({ path, hash }) => `${path}\0${hash}`).join("\0"));
  const stored = (await readTable<Documents & { key: string }>(snapshot, TABLE_NAME))();
  if (stored?.key === key) return { documents: stored };

  for (const file of files) {
    const text = await snapshot.read(file);
    if (text === undefined || !DECLARES_VERSION.test(text)) continue;
    const { readOpenApi } = await import("./openapi.ts");
    try {
      const { operations, components } = readOpenApi(file.path, text);
      for (const operation of operations) documents.operations.push(operation);
      for (const component of components) documents.components.push(component);
    } catch (error) {
      documents.malformed.push({
        path: file.path,
        reason: `malformed-document: ${messageOf(error)}`,
      });
    }
  }
  return { documents, newKey: key };
}

/** An operation describes the endpoints with its path, with or without the server's base: those of its own repository if any. */
export function joinOperations(
  snapshot: Snapshot,
  operations: Operation[],
  endpoints: Endpoint[],
): Operation[] {
  if (operations.length === 0) return [];
  const byShape = new Map<string, Endpoint[]>();
  for (const endpoint of endpoints)
    if (!endpoint.inTest) addTo(byShape, shapeOf(endpoint.path).join("/"), endpoint);
  const repoOf = ({ file }: { file: string }) => snapshot.fileAt(file)?.repo;
  return operations.map((operation) => {
    const at = (path: string) =>
      (byShape.get(shapeOf(path).join("/")) ?? []).filter(
        ({ method }) => method === operation.method || method === ANY,
      );
    const [full, bare] = [at(operation.path), at(operation.ownPath)];
    const isNear = (endpoint: Endpoint) => repoOf(endpoint) === repoOf(operation);
    const described = [full.filter(isNear), bare.filter(isNear), full].find(({ length }) => length > 0) ?? [];
    const keys = [...new Set(described.map(({ key }) => key))];
    return { ...operation, key: keys[0] ?? operation.key, endpoints: keys };
  });
}
