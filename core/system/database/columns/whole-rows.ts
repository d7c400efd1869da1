// Tells the uses of a table that spell out their columns from those that may touch any.

import { SPREAD } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Link } from "../../../nodes/source.ts";
import type { Schema } from "./schema.ts";
import { stringsIn } from "./text.ts";

/** An insert depends on the columns that it leaves out, and a computed part may name any. */
const OPEN_SQL = /(?<!\()\*|\{\}|\binsert\b|%s\s{1,9}from\b/i;
const LOADS_NO_ROWS = /^(?:count|aggregate|groupBy|deleteMany|updateMany)$/;

/** Whether a use of a table surely depends on no column but those that it names. */
export async function namesItsColumns({ snapshot, database, models: { flow } }: Schema, link: Link) {
  const { line, path, relation } = link;
  const file = snapshot.fileAt(path);
  if (!file || file.language === "sql") return false;
  if (database.sqlIn(file).some((it) => it.line === line)) {
    const runs = stringsIn((await snapshot.read(file)) ?? "", file.language);
    const sql = runs.findLast((it) => it.line <= line && /\b(?:select|update|delete)\s/i.test(it.text));
    return !!sql && sql.line + sql.text.split("\n").length > line && !OPEN_SQL.test(sql.text);
  }
  const isSpelt = (value: Origin | undefined, depth: number): boolean =>
    (value && flow.objectAt(value))?.every(
      (it) => it.name !== SPREAD && (depth === 0 || /^(?:take|skip)$/.test(it.name) || isSpelt(it.value, 0)),
    ) ?? false;
  return flow
    .code(file)
    .callsOn(line)
    .some(({ name, positional: [given] }) => {
      const isNarrow = LOADS_NO_ROWS.test(name) || (relation === "reads" && flow.entry(given, "select"));
      return isNarrow && isSpelt(given, 1);
    });
}
