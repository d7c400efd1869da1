import type { GraphNode } from "../../api/graph.ts";
import { isProduct } from "../../base/file-role.ts";
import { groupBy, isFirst } from "../../base/groups.ts";
import { compareText } from "../../base/paths.ts";
import { isVariableName } from "../../extract/mentions/environment.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { mentionsOf } from "../../store/term-lookups.ts";
import { defineReaders } from "../reading/readers.ts";
import { servicesOf } from "../services/services.ts";
import { helpers } from "./helpers.ts";
import { laravelConfig } from "./laravel.ts";
import { pydantic } from "./pydantic.ts";
import { schemas } from "./schemas.ts";
import { SPELLED_READERS } from "./spelled.ts";
import { spring } from "./spring.ts";
import type { VariableRead } from "./types.ts";
import { viper } from "./viper.ts";

export const VARIABLE_READERS = defineReaders([
  helpers,
  laravelConfig,
  pydantic,
  schemas,
  spring,
  viper,
  ...SPELLED_READERS,
]);

export interface Variable {
  name: string;
  /** Cited where the product first reads it, or else where a service sets it. */
  node: GraphNode;
  reads: VariableRead[];
}

export function variablesOf(snapshot: Snapshot): Promise<ReadonlyMap<string, Variable>> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<Map<string, Variable>> {
  const settings = groupBy(
    (await servicesOf(snapshot)).flatMap(({ sets }) => sets),
    ({ name }) => name,
  );
  const literal = mentionsOf(snapshot, ["environment"], isVariableName).map(
    ({ name, file, line }): VariableRead => ({ name, file: file.path, line, basis: "proven" }),
  );
  const seen = new Set<string>();
  const reads = [...literal, ...(await VARIABLE_READERS.findings(snapshot)).flat()]
    .filter(({ name, ifSet }) => !ifSet || settings.has(name))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(b.basis, a.basis))
    .filter(({ name, file, line }) => isFirst(seen, `${name} ${line} ${file}`));
  const byName = groupBy(reads, ({ name }) => name);
  return new Map(
    Array.from(new Set([...byName.keys(), ...settings.keys()]), (name) => {
      const reads = byName.get(name) ?? [];
      const first = reads.find(({ file }) => isProduct(file)) ?? reads[0] ?? settings.get(name)?.[0];
      const node: GraphNode = { key: `env:${name}`, kind: "env", path: first?.file, line: first?.line };
      return [name, { name, reads, node }];
    }),
  );
}
