import { type GraphNode, isDeclaredKind } from "../../core/api/graph.ts";
import { printableName } from "../../core/base/printable.ts";

/** `Type.method`, a file's own name, or `GET /bills`. */
export function nameOfKey(key: string, path?: string): string {
  const colon = key.indexOf(":");
  const [kind, rest] = [key.slice(0, colon), key.slice(colon + 1)];
  if (kind === "file") return printableName(rest.slice(rest.lastIndexOf("/") + 1));
  if (!isDeclaredKind(kind)) return printableName(rest);
  return printableName(rest.slice((path?.length ?? rest.indexOf("#")) + 1));
}

export const nameOf = ({ key, path }: GraphNode) => nameOfKey(key, path);
export const kindOf = ({ kind, declaredAs }: GraphNode) => declaredAs ?? kind;
