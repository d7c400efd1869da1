import type { GraphSource } from "../../nodes/source.ts";
import { database } from "../../system/database/index.ts";
import { environment } from "../../system/environment/index.ts";
import { endpoints } from "../../system/http/nodes.ts";
import { packages } from "../../system/packages/index.ts";
import { declarations } from "./declarations.ts";
import { files } from "./files.ts";
import { imports } from "./imports.ts";
import { references } from "./references.ts";

/** The graph is the union of these. A new kind of node or edge is a new file and a line here. */
export const SOURCES: readonly GraphSource[] = [
  declarations,
  files,
  imports,
  references,
  endpoints,
  database,
  packages,
  environment,
];
