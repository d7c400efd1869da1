import type { ConnectionKind, DiagramArrow, DiagramBox } from "../../api/diagram.ts";
import { counted } from "../../base/printable.ts";

const NOUNS: Record<ConnectionKind, string> = {
  endpoint: "endpoint",
  rpc: "RPC",
  topic: "topic",
  table: "table",
  dependency: "dependency",
  template: "template",
  call: "function",
  import: "import",
};

export function describeArrow({ through, count }: Pick<DiagramArrow, "through" | "count">): string {
  return through === "dependency" ? "depends" : counted(count, NOUNS[through]);
}

export function describeBox({ kind, files, language, endpoints, tables }: DiagramBox): string {
  if (tables) return counted(tables.length, "table");
  const size =
    endpoints > 0 ? counted(endpoints, "endpoint") : kind !== "file" && files > 0 && counted(files, "file");
  return [language, size].filter(Boolean).join(", ") || kind;
}
