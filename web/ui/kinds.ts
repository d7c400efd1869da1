import type { NodeKind } from "../../core/api/graph.ts";
import type { DeclarationKind } from "../../core/extract/facts.ts";

export type ShownKind = NodeKind | DeclarationKind;

interface KindStyle {
  /** A variable of styles/theme.css. */
  colour: "function" | "keyword" | "type" | "number" | "string" | "faint";
  /** In the search filter, where the kind's own name is not clear. */
  label?: string;
  /** In the badge, in place of the kind's first letter. */
  letter?: string;
}

export const KIND_STYLES: Record<ShownKind, KindStyle> = {
  function: { colour: "function" },
  method: { colour: "function" },
  macro: { colour: "function" },
  class: { colour: "keyword" },
  struct: { colour: "keyword" },
  enum: { colour: "keyword" },
  model: { colour: "keyword" },
  interface: { colour: "type" },
  trait: { colour: "type" },
  type: { colour: "type" },
  constant: { colour: "number" },
  variable: { colour: "number" },
  field: { colour: "number" },
  endpoint: { colour: "string" },
  rpc: { colour: "string", label: "RPC" },
  topic: { colour: "string", label: "topic, job or event" },
  table: { colour: "string" },
  column: { colour: "string" },
  collection: { colour: "string" },
  service: { colour: "type" },
  repo: { colour: "faint" },
  module: { colour: "faint" },
  package: { colour: "faint" },
  env: { colour: "faint", label: "environment variable" },
  file: { colour: "faint", label: "file name" },
  heading: { colour: "faint", letter: "#" },
};
