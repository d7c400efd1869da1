import type { NodeKind } from "../../api/graph.ts";
import type { GraphSource } from "../../nodes/source.ts";
import { CALLBACKS } from "../../system/callbacks/index.ts";
import { columns } from "../../system/database/columns/index.ts";
import { database } from "../../system/database/index.ts";
import { environment } from "../../system/environment/index.ts";
import { endpoints } from "../../system/http/graph-source.ts";
import { MESSAGES } from "../../system/messages/index.ts";
import { packages } from "../../system/packages/index.ts";
import { RPC } from "../../system/rpc/index.ts";
import { services } from "../../system/services/index.ts";
import { TEMPLATES } from "../../system/templates/index.ts";
import { wiringSource } from "../../system/wiring/graph-source.ts";
import { declarations } from "./declarations.ts";
import { files } from "./files.ts";
import { imports } from "./imports.ts";
import { references } from "./references.ts";

const SOURCE_OF_KIND: Record<NodeKind, GraphSource> = {
  function: declarations,
  type: declarations,
  variable: declarations,
  repo: files,
  file: files,
  module: imports,
  endpoint: endpoints,
  rpc: wiringSource(RPC),
  topic: wiringSource(MESSAGES),
  table: database,
  column: columns,
  collection: database,
  package: packages,
  env: environment,
  service: services,
};

/** The graph is the union of these: the sources of nodes, and those that have only edges. */
export const SOURCES: readonly GraphSource[] = [
  ...new Set(Object.values(SOURCE_OF_KIND)),
  references,
  wiringSource(TEMPLATES),
  wiringSource(CALLBACKS),
];
