import { messageOf } from "../../base/errors.ts";
import { addTo } from "../../base/groups.ts";
import { defineDerived, jsonCodec } from "../../store/derived.ts";
import { defineLookup } from "../../store/recording-snapshot.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { ANY } from "./names.ts";
import { shapeOf } from "./paths.ts";
import type { Endpoint, EndpointMap, Operation } from "./types.ts";

const DOCUMENT = /\.(json|ya?ml)$/i;
const DECLARES_VERSION = /(^|[{,])[ \t]{0,8}["']?(openapi|swagger)["']? ?: ?["']?\d/m;

export type Documents = Pick<EndpointMap, "operations" | "components" | "malformed">;

/** What the workspace's OpenAPI documents say, not yet joined to any endpoint. */
export const DOCUMENTS = defineDerived<Documents>({
  name: "openapi",
  codec: jsonCodec(),
  needsNoParsing: true,
  build,
});

const likelyDocumentsOf = defineLookup(
  "likely-openapi-files",
  async (snapshot) => () =>
    filesWithAny(snapshot, "text", ["openapi", "swagger"]).filter(({ path }) => DOCUMENT.test(path)),
);

async function build(snapshot: Snapshot): Promise<Documents> {
  const documents: Documents = { operations: [], components: [], malformed: [] };
  const likelyDocuments = await likelyDocumentsOf(snapshot);
  for (const file of likelyDocuments()) {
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
  return documents;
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
