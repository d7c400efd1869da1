import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { readToml } from "../../../core/manifests/toml.ts";
import type { SettingsFormat, Value } from "./format.ts";
import { appendBlock, indentAt, removeBlock, splice } from "./text.ts";

type Table = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

/** A key and its value, with the path of the table that it is written in. Both paths start at the top of the file. */
interface Pair {
  node: AST.TOMLKeyValue;
  path: string[];
  tablePath: string[];
}

/** One table can be spelt as a header, as dotted keys or inline, and must be added to in the same way. */
export const tomlFormat: SettingsFormat = {
  parse(text) {
    try {
      return readToml(text).fields;
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new Error(`line ${error.lineNumber} is not valid TOML (${error.message})`);
    }
  },

  set(text, path, value) {
    const { tables, pairs, comments } = outlineOf(text);
    const existing = pairs.find((pair) => isSame(pair.path, path));
    if (existing) return withValue(text, existing.node.value, value, comments);

    const inline = pairs.findLast((pair) => startsWith(path, pair.path));
    const parent = path.slice(0, -1);
    const sibling = pairs.findLast(
      (pair) => startsWith(pair.path, parent) && startsWith(parent, pair.tablePath),
    );
    if (inline?.node.value.type === "TOMLInlineTable") {
      return withInlinePair(text, inline.node.value, pairText(path.slice(inline.path.length), value));
    }
    if (isTable(value) && path.length <= 2) return appendBlock(text, tableText(path, value));
    if (sibling)
      return withLineAfter(text, sibling.node, pairText(path.slice(sibling.tablePath.length), value));
    const line = pairText(path.slice(-1), value);
    const header = tables.find((table) => isSame(table.path, parent));
    return header
      ? withLineAfter(text, header.table, line)
      : appendBlock(text, `[${parent.join(".")}]\n${line}`);
  },

  /** A table may be spread over several headers and dotted keys, so they go one at a time. */
  unset(text, path) {
    for (let rest = text; ; ) {
      const { tables, pairs } = outlineOf(rest);
      const table = tables.find((table) => startsWith(table.path, path))?.table;
      const pair = pairs.find((pair) => startsWith(pair.path, path))?.node;
      if (table) rest = removeBlock(rest, startOfLine(rest, table), endOfLine(rest, table));
      else if (pair) rest = withoutPair(rest, pair);
      else return rest;
    }
  },
};

function outlineOf(text: string) {
  const { body, comments } = parseTOML(text, { tomlVersion: "1.1" });
  const [top] = body;
  const headed = top.body.filter((node) => node.type === "TOMLTable");
  const tables = [top, ...headed].map((table) => ({ table, path: pathOf(table) }));
  return { tables, pairs: tables.flatMap(({ table, path }) => pairsIn(table, path)), comments };
}

function pathOf(table: Table): string[] {
  return table.type === "TOMLTable" ? table.resolvedKey.map(String) : [];
}

function pairsIn(table: Table, tablePath: string[]): Pair[] {
  return table.body.flatMap((node) => {
    if (node.type !== "TOMLKeyValue") return [];
    const path = [...tablePath, ...getStaticTOMLValue(node.key)];
    const inner = node.value.type === "TOMLInlineTable" ? pairsIn(node.value, path) : [];
    return [{ node, path, tablePath }, ...inner];
  });
}

/** Only an array can hold comments. They are kept at its start. */
function withValue(text: string, old: AST.TOMLNode, value: Value, comments: AST.Comment[]): string {
  const [from, to] = old.range;
  const inside = comments.filter(({ range }) => range[0] > from && range[0] < to);
  const kept = inside.map((comment) => `\n  #${comment.value.trimEnd()}`).join("");
  const fresh = valueText(value);
  return splice(text, from, to, kept ? `[${kept}\n  ${fresh.slice(1)}` : fresh);
}

function withInlinePair(text: string, table: AST.TOMLInlineTable, pair: string): string {
  const last = table.body.at(-1);
  const at = last ? last.range[1] : table.range[0] + 1;
  return splice(text, at, at, last ? `, ${pair}` : ` ${pair} `);
}

function withLineAfter(text: string, node: AST.TOMLNode, line: string): string {
  const end = endOfLine(text, node);
  return splice(text, end, end, `\n${indentAt(text, node.range[0])}${line}`);
}

function withoutPair(text: string, pair: AST.TOMLKeyValue): string {
  const { parent, range } = pair;
  if (parent.type !== "TOMLInlineTable") {
    const [before, after] = [text.slice(0, startOfLine(text, pair)), text.slice(endOfLine(text, pair))];
    return after === "" ? before.replace(/\r?\n$/, "") : before + after.replace(/^\r?\n/, "");
  }
  const at = parent.body.indexOf(pair);
  const [previous, next] = [parent.body[at - 1], parent.body[at + 1]];
  if (previous) return splice(text, previous.range[1], range[1], "");
  return next ? splice(text, range[0], next.range[0], "") : splice(text, ...parent.range, "{}");
}

function startOfLine(text: string, { range }: AST.TOMLNode): number {
  return text.slice(0, range[0]).lastIndexOf("\n") + 1;
}

function endOfLine(text: string, { range }: AST.TOMLNode): number {
  return range[1] + text.slice(range[1]).search(/\r?\n|$/);
}

function tableText(path: string[], table: Record<string, Value>): string {
  const lines = Object.entries(table).map(([key, value]) => pairText([key], value));
  return [`[${path.join(".")}]`, ...lines].join("\n");
}

/** Every key written here is a bare one. */
function pairText(path: string[], value: Value): string {
  return `${path.join(".")} = ${valueText(value)}`;
}

function valueText(value: Value): string {
  if (typeof value !== "object") return JSON.stringify(value);
  if (!isTable(value)) return `[${value.map(valueText).join(", ")}]`;
  const pairs = Object.entries(value).map(([key, inner]) => pairText([key], inner));
  return `{ ${pairs.join(", ")} }`;
}

function isTable(value: Value): value is Record<string, Value> {
  return typeof value === "object" && !Array.isArray(value);
}

function startsWith(path: string[], prefix: string[]): boolean {
  return prefix.every((key, depth) => path[depth] === key);
}

function isSame(one: string[], other: string[]): boolean {
  return one.length === other.length && startsWith(one, other);
}
