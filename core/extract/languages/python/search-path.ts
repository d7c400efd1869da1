import { SHARED_PACKAGE } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import {
  above,
  FILE,
  fromFolder,
  joined,
  type PathSyntax,
  type Paths,
  type ReadPaths,
  writtenPaths,
} from "../written-paths.ts";
import { lastName } from "./annotations.ts";

const SAME_PATH = /^(?:abspath|realpath|normpath|normcase|fspath|str)$/;
const SAME_RECEIVER = /^(?:resolve|absolute|as_posix|__str__)$/;
const OS_CONSTANTS = new Map(Object.entries({ pardir: [".."], curdir: ["."], sep: ["/"] }));
const SEQUENCES = /^(?:list|tuple|expression_list)$/;
const ADDS = /^(?:insert|append|extend|addsitedir|syspath_prepend)$/;

const isSysPath = (node: SyntaxNode | undefined) =>
  node?.type === "attribute" && node.last?.text === "path" && /^_?sys$/.test(node.first?.text ?? "");

function callPaths(call: SyntaxNode, inner: ReadPaths): Paths {
  const callee = call.field("function");
  const name = lastName(callee);
  const given = argumentsOf(call);
  if (SAME_PATH.test(name)) return inner(given[0]);
  if (SAME_RECEIVER.test(name)) return inner(callee?.first);
  if (name === "dirname") return above(inner(given[0]));
  if (name === "getcwd" || name === "cwd") return ["."];
  if (name === "joinpath") return joined([callee?.first, ...given].map(inner), "/");
  if (name === "with_name") return joined([above(inner(callee?.first)), inner(given[0])], "/");
  const joins =
    /^(?:Pure)?(?:Posix)?Path$/.test(name) || (name === "join" && callee?.first?.type !== "string");
  return joins ? joined(given.map(inner), "/") : [];
}

function subscriptPaths(node: SyntaxNode, inner: ReadPaths): Paths {
  const { first: whole, last: index } = node;
  const position = /^\d\d?$/.test(index?.text ?? "") ? Number(index?.text) : undefined;
  if (position !== undefined && lastName(whole) === "parents")
    return above(inner(whole?.first), position + 1);
  const isSplit = whole?.type === "call" && lastName(whole.first) === "split";
  return isSplit && position === 0 ? above(inner(argumentsOf(whole)[0])) : [];
}

const syntax: PathSyntax = {
  read(node, inner) {
    if (SEQUENCES.test(node.type)) return node.children.flatMap(inner);
    switch (node.type) {
      case "identifier":
        return node.text === "__file__" ? [FILE] : undefined;
      case "string": {
        const parts = node.children.slice(1, -1);
        return joined(
          parts.map((part) => (part.type === "interpolation" ? inner(part.first) : [part.text])),
          "",
        );
      }
      case "parenthesized_expression":
        return inner(node.first);
      case "attribute": {
        const name = lastName(node);
        if (name === "parent") return above(inner(node.first));
        return OS_CONSTANTS.get(name) ?? [];
      }
      case "binary_operator":
        if (!node.has("/") && !node.has("+")) return [];
        return joined(node.children.map(inner), node.has("/") ? "/" : "");
      case "subscript":
        return subscriptPaths(node, inner);
      case "call":
        return callPaths(node, inner);
      default:
        return [];
    }
  },

  assigned(statement) {
    const loop = statement.role === "left" && /^for_/.test(statement.parent?.type ?? "") && statement.parent;
    const node = loop || (statement.type === "expression_statement" ? statement.first : undefined);
    if (!loop && node?.type !== "assignment") return [];
    const [name, value] = [node?.field("left"), node?.field("right")];
    return name?.type === "identifier" && value ? [[name.text, value]] : [];
  },
};

/** Each folder is kept as an import that makes no edge. One that is not built from `__file__` is only `assumed`. */
function addFolders(value: SyntaxNode | undefined, end: "first" | "last", line: number, walk: Walker): void {
  const paths = writtenPaths(value, syntax);
  // Whatever was put first most recently wins.
  for (const path of end === "first" ? paths.toReversed() : paths) {
    const folder = fromFolder(path);
    if (folder !== undefined) walk.import(folder, line, { kind: "implied", form: `path ${end}` });
    else if (/^[\w.]/.test(path)) walk.import(path, line, { kind: "implied", form: "path assumed" });
  }
}

/** `sys.path.insert(0, x)` and its like. */
export function readSearchPathCall(call: SyntaxNode, name: string, walk: Walker): void {
  if (name === "extend_path" || name === "declare_namespace")
    walk.import("", call.line, { kind: "implied", form: SHARED_PACKAGE });
  if (!ADDS.test(name)) return;
  const [first, second] = argumentsOf(call);
  if (name === "syspath_prepend") addFolders(first, "first", call.line, walk);
  else if (name === "addsitedir") addFolders(first, "last", call.line, walk);
  else if (!isSysPath(call.first?.first)) return;
  else if (name === "insert")
    addFolders(second, /^[01]$/.test(first?.text ?? "") ? "first" : "last", call.line, walk);
  else addFolders(first, "last", call.line, walk);
}

/** `sys.path += [x]`, `sys.path[:0] = [x]` and `sys.path = [x] + sys.path`. */
export function readSearchPathAssignment(node: SyntaxNode, walk: Walker): void {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!isSysPath(left?.type === "subscript" ? left.first : left)) return;
  const parts = right?.type === "binary_operator" || right?.type === "list" ? right.children : [right];
  const old = parts.findIndex((part) => isSysPath(part?.type === "list_splat" ? part.first : part));
  const before = old >= 0 ? old : node.has("+=") ? 0 : parts.length;
  for (const part of parts.slice(0, before).reverse()) addFolders(part, "first", node.line, walk);
  for (const part of parts.slice(before)) addFolders(part, "last", node.line, walk);
}
