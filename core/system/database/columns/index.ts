import type { GraphNode } from "../../../api/graph.ts";
import { groupBy } from "../../../base/groups.ts";
import { fileAround, nameOfNode, nodesIn } from "../../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../../nodes/source.ts";
import type { Snapshot } from "../../../store/snapshot.ts";
import { mentionsOf } from "../../../store/term-lookups.ts";
import { databaseOf } from "../index.ts";
import { mappersOf } from "../mappers.ts";
import { mayBeTable } from "../prefilter.ts";
import { Schema } from "./schema.ts";
import type { Column } from "./types.ts";
import { usesIn, usesOfColumn } from "./uses.ts";

/** Undefined in a workspace that defines no table. */
export function schemaOf(snapshot: Snapshot): Promise<Schema | undefined> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<Schema | undefined> {
  const hasTables =
    mappersOf(snapshot).some(({ kind }) => kind === "table") || mentionsOf(snapshot, ["defines"]).length > 0;
  return hasTables ? new Schema(await databaseOf(snapshot)) : undefined;
}

export async function allColumns(snapshot: Snapshot): Promise<Column[]> {
  const schema = await schemaOf(snapshot);
  const tables = schema?.database.all().filter(({ kind }) => kind === "table") ?? [];
  return (await Promise.all(tables.map((it) => schema?.columnsOf(nameOfNode(it)) ?? []))).flat();
}

/** For `bills.paid_at`, or the model's `Bill.paidAt`. */
export async function columnsNamed(snapshot: Snapshot, typed: string): Promise<Column[]> {
  const [, holder = "", name = ""] = /^([\w-]+)[.#]([\p{L}\d_ -]+)$/u.exec(typed) ?? [];
  const schema = name ? await schemaOf(snapshot) : undefined;
  if (!schema) return [];
  const { models } = schema;
  const near = snapshot.files.slice(0, 1).map((file) => ({ file }));
  const tables = mayBeTable(snapshot, "table", holder)
    ? [holder]
    : mappersOf(snapshot).flatMap((it) =>
        near.flatMap((from) => models.ofClassName(it, holder, from)?.name ?? []),
      );
  return (await Promise.all(tables.map((table) => schema.column(table, name)))).flatMap((it) => it ?? []);
}

/** The columns that a field stands for in the models of its own file. */
async function columnsOfField(snapshot: Snapshot, node: GraphNode): Promise<Column[]> {
  const file = node.declaredAs === "field" ? fileAround(snapshot, node) : undefined;
  const schema = file && (await schemaOf(snapshot));
  const defined = schema ? await schema.definedIn(file) : [];
  const own = defined.filter(
    (it) => it.file === file && it.line === node.line && node.key.endsWith(`.${it.field}`),
  );
  return (await Promise.all(own.map(({ table, name }) => schema?.column(table, name)))).flatMap(
    (it) => it ?? [],
  );
}

/** What defines a column: its table, and each place that names it. */
function definitionLinks(
  { snapshot, database }: Schema,
  { node: to, table, definitions, isDropped }: Column,
): Link[] {
  const link = (from: GraphNode, path = "", line = 1): Link => ({
    from,
    to,
    relation: "defines",
    path,
    line,
    basis: "proven",
  });
  const holder = isDropped ? undefined : database.node("table", table);
  return [
    ...(holder ? [link(holder, to.path, to.line)] : []),
    ...definitions.map(({ file, line }) => link(nodesIn(snapshot, file).atLine(line), file.path, line)),
  ];
}

/** The edges to columns that start or end at a node. */
async function linksAround(schema: Schema, node: GraphNode): Promise<Link[]> {
  const { snapshot } = schema;
  if (node.kind === "column") {
    const [column] = await columnsNamed(snapshot, nameOfNode(node));
    return column ? [...definitionLinks(schema, column), ...(await usesOfColumn(schema, column))] : [];
  }
  const file = fileAround(snapshot, node);
  if (!file && node.kind !== "table") return [];
  const nodes = file && nodesIn(snapshot, file);
  const isOwn = (line: number) => nodes?.atLine(line).key === node.key;
  const defined = file
    ? (await schema.definedIn(file)).filter((it) => it.file === file && isOwn(it.line))
    : [];
  const columns = file
    ? await Promise.all(defined.map(({ table, name }) => schema.column(table, name)))
    : await schema.columnsOf(nameOfNode(node));
  const defines = [...new Set(columns)].flatMap((it) => (it ? definitionLinks(schema, it) : []));
  const uses = file ? await usesIn(schema, file, (_, line) => isOwn(line)) : [];
  return [...defines.filter(({ from }) => from.key === node.key), ...uses];
}

async function allLinks(schema: Schema): Promise<Link[]> {
  const links = (await allColumns(schema.snapshot)).flatMap((it) => definitionLinks(schema, it));
  for (const file of links.length > 0 ? schema.snapshot.files : [])
    for (const link of await usesIn(schema, file, () => true)) links.push(link);
  return links;
}

/** Columns are found in text, and only at the nodes that a query is about, so a walk on from those meets none. */
export const columns: GraphSource = {
  relations: ["defines", "reads", "writes"],

  async select(snapshot, typed, found) {
    if (found.length > 0)
      return (await Promise.all(found.map((it) => columnsOfField(snapshot, it))))
        .flat()
        .map(({ node }) => node);
    const name = afterKind("column", typed) ?? typed;
    const named = /^\w+$/.test(name)
      ? await (await schemaOf(snapshot))?.spelt(name)
      : await columnsNamed(snapshot, name);
    const isPart = name !== typed && !named?.length;
    const parts = isPart ? (await allColumns(snapshot)).filter(({ node }) => node.key.includes(name)) : named;
    return (parts ?? []).map(({ node }) => node);
  },

  async edges(snapshot, { subjects = [], direction, relation }) {
    // The columns of a function would outnumber its calls, so they come only with a relation that is asked for.
    const hasColumns = ({ kind, declaredAs }: GraphNode) =>
      kind === "column" || (direction !== "in" && (relation || kind === "table" || declaredAs === "field"));
    const asked = subjects === "all" ? undefined : subjects.filter(hasColumns);
    const schema = asked?.length === 0 ? undefined : await schemaOf(snapshot);
    const around = async (it: Schema) =>
      asked ? (await Promise.all(asked.map((node) => linksAround(it, node)))).flat() : allLinks(it);
    const links = schema ? await around(schema) : [];
    const [byStart, byEnd] = [groupBy(links, ({ from }) => from.key), groupBy(links, ({ to }) => to.key)];
    return { outgoing: ({ key }) => byStart.get(key) ?? [], incoming: ({ key }) => byEnd.get(key) ?? [] };
  },
};
