import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
  visit,
} from "jsonc-parser";
import { lineFinder } from "../../../core/base/lines.ts";
import type { SettingsFormat, Value } from "./format.ts";
import { appendBlock, indentAt, splice } from "./text.ts";

/** The library's own `modify` reformats the neighbours of an edit, and moves their comments. */
export const jsonFormat: SettingsFormat = {
  parse(text) {
    const tree = treeOf(text);
    return tree ? getNodeValue(tree) : {};
  },

  set(text, path, value) {
    let node = treeOf(text);
    if (!node) return appendBlock(text, JSON.stringify(nested(path, value), null, 2));
    for (const [depth, key] of path.entries()) {
      const child: Node | undefined = childOf(node, key);
      if (!child) return withProperty(text, node, key, nested(path.slice(depth + 1), value));
      node = child;
    }
    return withValue(text, node, value);
  },

  unset(text, path) {
    const property = path.reduce((node, key) => node && childOf(node, key), treeOf(text))?.parent;
    return property?.parent ? withoutProperty(text, property.parent, property) : text;
  },
};

/** Of two equal keys the last one counts. */
function childOf(object: Node, key: string): Node | undefined {
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return tree;
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  throw new Error(`line ${lineFinder(text)(first.offset)} is not valid JSON (${cause.toLowerCase()})`);
}

function nested(path: string[], value: Value): Value {
  return path.reduceRight<Value>((inner, key) => ({ [key]: inner }), value);
}

function withProperty(text: string, object: Node, key: string, value: Value): string {
  const closing = endOf(object) - 1;
  const last = object.children?.at(-1);
  const end = text.slice(0, closing).trimEnd().length;
  const isOnOneLine = !text.slice(object.offset, closing).includes("\n");

  let addition = ` ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  if (!last || !isOnOneLine) {
    const outer = indentAt(text, object.offset);
    const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
    addition = `\n${indent}${JSON.stringify(key)}: ${spelled(text, value, indent)}`;
    if (isOnOneLine) addition += `\n${outer}`;
  }
  if (!last) return splice(text, end, end, addition);
  const hasTrailingComma = stripComments(text.slice(endOf(last), closing)).includes(",");
  if (hasTrailingComma) return splice(text, end, end, `${addition},`);
  return splice(splice(text, end, end, addition), endOf(last), endOf(last), ",");
}

function withoutProperty(text: string, object: Node, property: Node): string {
  const siblings = object.children ?? [];
  const at = siblings.indexOf(property);
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  const closing = endOf(object) - 1;
  const commaIn = (from: number, to: number) => {
    const found = stripComments(text.slice(from, to), " ").indexOf(",");
    return found < 0 ? undefined : from + found;
  };
  const comma =
    commaIn(endOf(property), next?.offset ?? closing) ??
    (previous && commaIn(endOf(previous), property.offset));
  const cut = (from: number, to: number) =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [cut(object.offset, property.offset), cut(endOf(property), endOf(object))];
  // A line comment before it would swallow whatever follows it on its line.
  const endsInComment = before.trimEnd().split("\n").at(-1)?.includes("//");
  const rest = endsInComment && !/^[ \t]*\r?\n/.test(after) ? before + after : before.trimEnd() + after;
  return text.slice(0, object.offset) + (/^\{\s*\}$/.test(rest) ? "{}" : rest) + text.slice(endOf(object));
}

/** Comments inside the old value are kept, ahead of the new one. */
function withValue(text: string, node: Node, value: Value): string {
  const old = text.slice(node.offset, endOf(node));
  const indent = indentAt(text, node.offset);
  let comments = "";
  visit(old, {
    onComment(offset, length) {
      comments += `${old.slice(offset, offset + length).replaceAll("\r\n", "\n")}\n${indent}`;
    },
  });
  const fresh = old.includes("\n") ? spelled(text, value, indent) : JSON.stringify(value);
  return splice(text, node.offset, endOf(node), comments + fresh);
}

function spelled(text: string, value: Value, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", `\n${indent}`);
}

function indentUnit(text: string): string {
  return /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
