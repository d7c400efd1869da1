/**
 * Paths that code builds from its own place, read from the syntax. A path is plain text in which `FOLDER` stands for
 * the file's folder. Going up appends "/..", which is left for whoever follows the path.
 */

import { addTo } from "../../base/groups.ts";
import { normalize } from "../../base/paths.ts";
import { cached } from "../../base/remember.ts";
import type { SyntaxNode } from "../syntax/node.ts";

export const FOLDER = "\0";
/** The file itself. Its name is no part of its facts. */
export const FILE = `${FOLDER}/\u0001`;

const MAX_PATHS = 32;
const MAX_LENGTH = 400;
const MAX_STEPS = 200;

/** All that an expression may be. None if it cannot be read. */
export type Paths = readonly string[];
export type ReadPaths = (node: SyntaxNode | undefined) => Paths;

export interface PathSyntax {
  /** The paths of an expression, or undefined if it is a variable. */
  read(node: SyntaxNode, inner: ReadPaths): Paths | undefined;
  /** The variables that one child of a node gives a value, with that value. */
  assigned(statement: SyntaxNode): [name: string, value: SyntaxNode][];
}

const variablesIn = new WeakMap<SyntaxNode, Map<string, SyntaxNode[]>>();

export function writtenPaths(start: SyntaxNode | undefined, syntax: PathSyntax): Paths {
  let steps = 0;
  const read: ReadPaths = (node) => {
    if (!node || ++steps > MAX_STEPS) return [];
    return (syntax.read(node, read) ?? read(valueOfVariable(node, syntax))).slice(0, MAX_PATHS);
  };
  return read(start);
}

/** The last value given before the use, in the nearest block that gives one. A function may use a later one. */
function valueOfVariable(use: SyntaxNode, syntax: PathSyntax): SyntaxNode | undefined {
  for (let block = use.parent; block; block = block.parent) {
    const { children } = block;
    const variables = cached(variablesIn, block, () => {
      const byName = new Map<string, SyntaxNode[]>();
      for (const [name, value] of children.flatMap(syntax.assigned)) addTo(byName, name, value);
      return byName;
    });
    const values = variables.get(use.text)?.slice(0, MAX_PATHS) ?? [];
    const value = values.findLast(({ to }) => to <= use.from) ?? values.find(({ from }) => from > use.from);
    if (value) return value;
  }
  return undefined;
}

/** One of each part, with `separator` between them. */
export function joined(parts: readonly Paths[], separator: string): Paths {
  const [first = [], ...others] = parts;
  const add = (start: string, part: string) => (part.startsWith(FOLDER) ? part : start + separator + part);
  return others.reduce(
    (starts, part) =>
      starts
        .flatMap((start) => part.map((one) => add(start, one)))
        .filter(({ length }) => length <= MAX_LENGTH)
        .slice(0, MAX_PATHS),
    first,
  );
}

export const above = (paths: Paths, levels = 1): Paths => joined([paths, ["/..".repeat(levels)]], "");

/** The way from the file's folder, such as "./a" or "../b". Undefined for the file itself, or a path from elsewhere. */
export function fromFolder(path: string): string | undefined {
  if (!path.startsWith(FOLDER) || /^[^\\/]/.test(path.slice(1))) return undefined;
  const way = normalize(`.${path.slice(1)}`);
  if (way.includes("\u0001")) return undefined;
  return /^\.\.?(?:\/|$)/.test(way) ? way : `./${way}`;
}
