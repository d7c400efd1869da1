// Only toml-eslint-parser gives positions. It takes four times as long as smol-toml, which is too slow for resolvers:
// they read every manifest for each query.

import { parse } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Table } from "./data.ts";
import { Document, newTable } from "./document.ts";
import type { ReadOptions } from "./manifest.ts";

const topOf = (text: string) => parseTOML(text, { tomlVersion: "1.1" }).body[0].body;

/** Throws if the text is malformed. */
export function readToml(text: string, options?: ReadOptions): Document {
  if (options?.skipLines) return new Document(parse(text, { integersAsBigInt: "asNeeded" }));
  const document = new Document();

  /** Adds the tables and lists that a header or a dotted key implies. The parser has checked that none is a value. */
  function tableAt(start: Table, keys: readonly (string | number)[], line: number): Table {
    return keys.reduce<Table>((holder, key, depth) => {
      const fresh = typeof keys[depth + 1] === "number" ? [] : newTable();
      return (holder[key] ?? document.set(holder, key, fresh, line)) as Table;
    }, start);
  }

  function filled(table: Table, pairs: readonly AST.TOMLKeyValue[]): Table {
    for (const { key, value, loc } of pairs) {
      const keys = getStaticTOMLValue(key);
      const holder = tableAt(table, keys.slice(0, -1), loc.start.line);
      document.set(holder, keys.at(-1) ?? "", contentOf(value), loc.start.line);
    }
    return table;
  }

  function contentOf(node: AST.TOMLContentNode): unknown {
    if (node.type === "TOMLValue") return node.value;
    if (node.type === "TOMLInlineTable") return filled(newTable(), node.body);
    const list: unknown[] = [];
    for (const item of node.elements) document.set(list, list.length, contentOf(item), item.loc.start.line);
    return list;
  }

  for (const node of topOf(text)) {
    if (node.type === "TOMLKeyValue") filled(document.fields, [node]);
    else filled(tableAt(document.fields, node.resolvedKey, node.loc.start.line), node.body);
  }
  return document;
}

/** For each line that starts a table or a pair, the table's header and the pair's key. Throws if malformed. */
export function tomlKeys(text: string): Map<number, string[]> {
  const starts = topOf(text).flatMap((node) => {
    const dotted = ({ key }: typeof node) => getStaticTOMLValue(key).join(".");
    const pairs = node.type === "TOMLTable" ? node.body : [];
    return [
      [node.loc.start.line, [dotted(node)]],
      ...pairs.map((pair) => [pair.loc.start.line, [dotted(node), dotted(pair)]]),
    ] as [number, string[]][];
  });
  return new Map(starts);
}
