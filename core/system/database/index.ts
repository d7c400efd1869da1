import type { GraphNode } from "../../api/graph.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { flowOf } from "../../link/flow/flow.ts";
import { codeSitesOf, fileAround } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { mentionsOf } from "../../store/term-lookups.ts";
import { Database } from "./database.ts";
import { Models } from "./models.ts";
import { readMyBatisFiles } from "./mybatis.ts";
import { mayBeTable, SQL_KINDS } from "./prefilter.ts";
import type { TableReference } from "./types.ts";

const TABLE_KINDS = ["table", "collection"] as const;

export function databaseOf(snapshot: Snapshot): Promise<Database> {
  return snapshot.memo(open);
}

async function open(snapshot: Snapshot): Promise<Database> {
  const { references } = await snapshot.memo(readMyBatisFiles);
  return new Database(new Models(await flowOf(snapshot)), references);
}

/** The table and the collection that have a name. */
export async function tablesNamed(snapshot: Snapshot, name: string): Promise<GraphNode[]> {
  return named(snapshot, await databaseOf(snapshot), name);
}

function named(snapshot: Snapshot, found: Database, name: string): GraphNode[] {
  return TABLE_KINDS.flatMap((kind) => (mayBeTable(snapshot, kind, name) && found.node(kind, name)) || []);
}

/** Tables and collections, with what defines, reads and writes them. */
export const database: GraphSource = {
  relations: ["defines", "reads", "writes"],

  async nodes(snapshot) {
    const found = await databaseOf(snapshot);
    return {
      all: () => found.all(),
      withKey: (key) =>
        TABLE_KINDS.flatMap((kind) => {
          const name = afterKind(kind, key);
          return name === undefined ? [] : (found.node(kind, name) ?? []);
        })[0],
      named: (name) => named(snapshot, found, name),
      containing(text) {
        if (/^(?:table|collection):/i.test(text)) return found.all();
        // Listing every model is too slow for a search that is most likely for a symbol.
        const part = text.toLowerCase();
        const inSql = mentionsOf(snapshot, SQL_KINDS, (name) => name.toLowerCase().includes(part));
        return inSql.flatMap(({ name }) => found.node("table", name) ?? []);
      },
    };
  },

  async edges(snapshot) {
    const found = await databaseOf(snapshot);
    const byFile = new Map<IndexedFile, Map<string, TableReference[]>>();
    const link = ({ kind, name, act, from, file, line, basis }: TableReference): Link[] => {
      const to = found.node(kind, name);
      if (!to || act === "opens") return [];
      const relation = act === "alters" ? "defines" : act;
      const doubt = basis === "possible" && { reason: "name-only" };
      return [{ from, to, relation, path: file.path, line, basis, ...doubt }];
    };
    return {
      outgoing(node: GraphNode) {
        const file = fileAround(snapshot, node);
        if (!file) return [];
        const byUser = cached(byFile, file, () => groupBy(found.namedIn(file), ({ from }) => from.key));
        const uses = codeSitesOf(snapshot, node).flatMap((site) => found.usesAt(site));
        const own = uses.filter(({ from }) => from.key === node.key);
        return [...(byUser.get(node.key) ?? []), ...own].flatMap(link);
      },
      incoming: ({ key }) =>
        TABLE_KINDS.flatMap((kind) => {
          const name = afterKind(kind, key);
          return name === undefined ? [] : found.referencesTo(kind, name).flatMap(link);
        }),
    };
  },
};
