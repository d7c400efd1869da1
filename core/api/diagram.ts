import type { QueryInput } from "./common.ts";
import type { Cited } from "./wiki.ts";

export interface DiagramInput extends QueryInput {
  /** The folder to look into. By default, the whole workspace. */
  path?: string;
}

/** What passes while the system runs comes first. A `dependency` is one that Compose or Kubernetes declares. */
export const CONNECTIONS = [
  "endpoint",
  "rpc",
  "topic",
  "table",
  "dependency",
  "template",
  "call",
  "import",
] as const;

export type ConnectionKind = (typeof CONNECTIONS)[number];

export interface DiagramBox {
  id: string;
  name: string;
  kind: "repo" | "service" | "package" | "folder" | "file" | "database";
  /** Its folder or file. A database has none, nor has a service that is run from an image. */
  path?: string;
  /** Where a service is defined. */
  definedAt?: Cited;
  /** How many files of the product's code it holds, and the language of most. */
  files: number;
  language?: string;
  /** How many endpoints it handles. */
  endpoints: number;
  /** A database's tables and collections. */
  tables?: (Cited & { key: string; name: string })[];
  /** It lies outside the folder, and is connected to something inside. */
  isOutside?: true;
}

export interface DiagramUse extends Cited {
  name: string;
  /** The key in the graph of what is used, if that is no file. */
  key?: string;
  /** What is done to a table. */
  act?: "reads" | "writes";
  basis: "proven" | "possible";
}

/** From the box that uses something to the box that has it. */
export interface DiagramArrow {
  from: string;
  to: string;
  through: ConnectionKind;
  /** `proven` if one of its uses is. */
  basis: "proven" | "possible";
  /** How many different things are used. For imports, how many files import. */
  count: number;
  /** The first of the lines that use them, and how many more there are. */
  uses: DiagramUse[];
  omitted: number;
}

/** The parts of a workspace or of one folder, and what passes between them. Tests and examples are left out. */
export interface Diagram {
  path: string;
  boxes: DiagramBox[];
  arrows: DiagramArrow[];
}
