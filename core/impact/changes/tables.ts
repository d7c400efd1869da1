// From a changed table or column to the code that reads and writes it.

import type { GraphNode, ImpactChange } from "../../api/index.ts";
import { qualifiedName } from "../../extract/facts.ts";
import { openEdges } from "../../graph/edges.ts";
import type { Link } from "../../nodes/source.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { schemaOf } from "../../system/database/columns/index.ts";
import { Schema } from "../../system/database/columns/schema.ts";
import type { Definition } from "../../system/database/columns/types.ts";
import { usesOfColumn } from "../../system/database/columns/uses.ts";
import { namesItsColumns } from "../../system/database/columns/whole-rows.ts";
import { tablesNamed } from "../../system/database/index.ts";
import { type Analysis, remembered, siteAtLine } from "../analysis.ts";
import { attributeUse } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { CHANCE } from "../weights.ts";
import type { Found } from "./found.ts";
import type { Side } from "./side.ts";

/** If more columns of one file change, each counts as a change of its whole table. */
const MAX_COLUMNS = 40;

/** Seeds the `changes` of one file with the users of the tables and columns that its changed lines define. */
export async function addTableUsers(
  analysis: Analysis,
  file: IndexedFile | undefined,
  { today, other }: { today: Side; other: Side | undefined },
  changes: readonly ImpactChange[],
  found: Found,
) {
  const [first] = changes;
  if (!first || found.isSweeping) return;
  const schema = file && (await schemaOf(analysis.snapshot));
  const bySymbol = new Map(changes.map((it) => [it.symbol, it]));
  const columns = new Map<Definition, ImpactChange>();
  const tables = new Set<string>();
  const defined = schema ? (await schema.definedIn(file)).filter((it) => it.file === file) : [];

  for (const side of other ? [today, other] : [today]) {
    const { declarations } = side.facts;
    for (const index of side.touched.keys()) {
      const declared = declarations[index];
      if (!declared) continue;
      const change = bySymbol.get(qualifiedName(declared)) ?? first;
      const holder = declared.kind === "field" ? declarations[declared.parent ?? -1] : undefined;
      const text = holder ? side.text.slice(declared.start - 1, declared.end).join("\n") : "";
      const column = holder && file && schema?.ofDeclared(file, holder, declared, text);
      const { kind, name } = holder ?? declared;
      if (column) columns.set(column, change);
      else if (kind === "table" || kind === "model") {
        tables.add(name.toLowerCase());
        found.seed(change, usesOf(analysis, await linksToTable(analysis, name)));
      }
    }
  }
  if (!schema) return;
  // Migrations and schema dumps define columns in statements.
  const lines = new Set([...today.codeLines, ...[...today.touched.values()].flat()]);
  for (const column of defined.filter(({ line }) => lines.has(line)))
    columns.set(column, changes.findLast((it) => !it.lineIn && it.line <= column.line) ?? first);

  const changed = [...columns].filter(([{ table }]) => !tables.has(table.toLowerCase()));
  // A column that is gone, or has another name now, may still be used by its old one.
  const assuming = new Schema(schema.database, [...columns.keys()]);
  for (const [{ table, name, field }, change] of changed) {
    if (changed.length > MAX_COLUMNS || !found.maySearchColumn()) {
      if (found.isFirst(`table ${table}`))
        found.seed(change, usesOf(analysis, await linksToTable(analysis, table)));
      continue;
    }
    const column = await assuming.column(table, name);
    if (column && found.isFirst(`${column.node.key} ${column.spellings}`))
      found.seed(change, usesOf(analysis, await usesOfColumn(assuming, column)));
    // The trace goes on from a class's field by itself.
    if ((field && file.language !== "prisma") || !found.isFirst(`rows ${table}`)) continue;
    for (const link of await linksToTable(analysis, table))
      if (!(await namesItsColumns(schema, link)))
        found.seed(change, usesOf(analysis, [link], { doubt: "whole-row", chance: CHANCE.loose }));
  }
}

const linksToTable = remembered(async ({ snapshot }, name: string) => {
  const known = await tablesNamed(snapshot, name);
  const tables: GraphNode[] = known.length > 0 ? known : [{ key: `table:${name}`, kind: "table" }];
  const opened = [await openEdges(snapshot, "reads"), await openEdges(snapshot, "writes")];
  return opened.flatMap((linksAt) => tables.flatMap((table) => linksAt(table, "in")));
});

function usesOf(analysis: Analysis, links: readonly Link[], weight?: Pick<Use, "doubt" | "chance">): Use[] {
  return links.flatMap(({ path, line, relation, basis, reason }) => {
    const file = analysis.snapshot.fileAt(path);
    if (!file) return [];
    const doubt = basis === "possible" ? (reason ?? "name-only") : undefined;
    const user = siteAtLine(analysis, file, line);
    return attributeUse(analysis, { user, line, relation, doubt, chance: CHANCE.call, ...weight });
  });
}
