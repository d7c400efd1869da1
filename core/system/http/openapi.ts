import { stripComments } from "jsonc-parser";
import { METHODS } from "./names.ts";
import { type Part, PointerDocument, referencesIn } from "./openapi-document.ts";
import { joinPath, keyOf } from "./paths.ts";
import type { EndpointMap, Operation } from "./types.ts";

const SERVER_ORIGIN = /^(?:[\w{}]+:)?\/\/[^/]*|^\{\w+\}/;

/** What a document describes, which is nothing if it is not OpenAPI. Throws if it cannot be parsed. */
export function readOpenApi(file: string, text: string): Pick<EndpointMap, "operations" | "components"> {
  const document = new PointerDocument(/\.json$/i.test(file) ? stripComments(text, " ") : text);
  const { root, parsed } = document;
  if (!document.child(root, "openapi") && !document.child(root, "swagger"))
    return { operations: [], components: [] };
  const server = String(parsed.getIn(["servers", 0, "url"]) ?? parsed.get("basePath") ?? "");
  const base = server.replace(SERVER_ORIGIN, "");

  const used = new Set<Part>();
  const noteReferences = (part: Part) => {
    const targets = new Set(referencesIn(part).flatMap((pointer) => document.at(pointer) ?? []));
    for (const target of targets) used.add(target);
    return Array.from(targets, ({ pointer }) => pointer);
  };

  const operations: Operation[] = [];
  for (const item of document.children(document.child(root, "paths"))) {
    if (!item.name.startsWith("/")) continue;
    const path = joinPath(base, item.name);
    for (const part of document.children(document.at(document.text(item, "$ref") ?? "") ?? item)) {
      const method = part.name.toUpperCase();
      if (!METHODS.includes(method)) continue;
      const operationId = document.text(part, "operationId");
      operations.push({
        key: keyOf(method, path),
        method,
        path,
        ownPath: item.name,
        file,
        line: part.start,
        end: part.end,
        ...(operationId && { operationId }),
        pointer: part.pointer,
        responses: document.children(document.child(part, "responses")).map(responseOf),
        refers: noteReferences(part),
        endpoints: [],
      });
    }
  }
  // The set grows while it is read, and so takes in what the components refer to in turn.
  const components = Array.from(used, (part) => {
    const { pointer, start, end } = part;
    return { file, pointer, start, end, refers: noteReferences(part) };
  });
  return { operations, components };
}

function responseOf(part: Part): Operation["responses"][number] {
  const [schema] = referencesIn(part);
  return { status: part.name, pointer: part.pointer, line: part.start, ...(schema && { schema }) };
}
