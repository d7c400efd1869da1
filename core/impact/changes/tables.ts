import type { GraphNode } from "../../api/index.ts";
import type { Declaration } from "../../extract/facts.ts";
import { openEdges } from "../../graph/edges.ts";
import { tablesNamed } from "../../system/database/index.ts";
import { type Analysis, remembered, siteAtLine } from "../analysis.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";

/** The code that reads or writes the table that a declaration makes, or is a column of. */
export async function usersOfTable(
  analysis: Analysis,
  declaration: Declaration,
  beside: readonly Declaration[],
): Promise<Use[]> {
  const { kind, name } = (declaration.kind === "field" && beside[declaration.parent ?? -1]) || declaration;
  return kind === "table" || kind === "model" ? usersByName(analysis, name) : [];
}

const usersByName = remembered(async (analysis, name: string) => {
  const { snapshot } = analysis;
  const known = await tablesNamed(snapshot, name);
  const tables: GraphNode[] = known.length > 0 ? known : [{ key: `table:${name}`, kind: "table" }];
  const uses: Use[] = [];
  for (const relation of ["reads", "writes"] as const) {
    const linksAt = await openEdges(snapshot, relation);
    for (const { path, line, basis, reason } of tables.flatMap((table) => linksAt(table, "in"))) {
      const file = snapshot.fileAt(path);
      if (!file) continue;
      const doubt = basis === "possible" ? (reason ?? "name-only") : undefined;
      uses.push(
        ...attributeUse(analysis, {
          user: siteAtLine(analysis, file, line),
          line,
          relation,
          doubt,
          chance: CHANCE.call,
        }),
      );
    }
  }
  return uses;
});
