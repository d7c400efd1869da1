import { lineStarts } from "../../base/lines.ts";
import {
  BETWEEN,
  CHILD_COUNT,
  ERROR_SYMBOL,
  type Forest,
  FROM,
  LAST_CHILD,
  NONE,
  PREVIOUS,
  PRODUCTION,
  STATE,
  SYMBOL,
  TO,
} from "./forest.ts";
import { SyntaxNode } from "./node.ts";
import type { Tables } from "./tables.ts";

/** Fixed limits, so that what is cut off does not depend on a runtime's stack. */
const MAX_DEPTH = 400;
export const MAX_DEPTH_WITH_HIDDEN = 2400;

/** Empty, but of the kind that holds objects, so that the engine sees one kind of list. */
const EMPTY = [undefined].slice(1) as never[];

export interface Nodes {
  root: SyntaxNode;
  /** Whether the tree was too deep to keep whole. */
  cut: boolean;
  /** How many characters lie in error nodes. */
  unparsed: number;
}

/** Makes objects of the subtrees that a grammar shows. It goes from right to left, as the forest is linked. */
export class NodeBuilder {
  readonly #tables: Tables;
  readonly #rows: Int32Array;
  readonly #source: string;
  readonly #lineStarts: number[];
  #line: number;
  /** What has been found for the nodes that are being built. */
  readonly #children: SyntaxNode[] = EMPTY.slice();
  readonly #tokens: string[] = EMPTY.slice();
  #cut = false;
  #unparsed = 0;

  constructor(tables: Tables, forest: Forest, source: string) {
    this.#tables = tables;
    this.#rows = forest.rows;
    this.#source = source;
    this.#lineStarts = lineStarts(source);
    this.#line = this.#lineStarts.length;
  }

  build(tree: number): Nodes {
    const symbol = this.#rows[tree + SYMBOL] ?? 0;
    const root = this.#node(tree, symbol, "", 0, 0);
    return { root, cut: this.#cut, unparsed: symbol === ERROR_SYMBOL ? this.#source.length : this.#unparsed };
  }

  #node(tree: number, symbol: number, role: string, depth: number, depthWithHidden: number): SyntaxNode {
    const rows = this.#rows;
    const from = rows[tree + FROM] ?? 0;
    const to = rows[tree + TO] ?? 0;
    const endLine = this.#lineOf(to);
    let children: SyntaxNode[] = EMPTY;
    let tokens: string[] = EMPTY;
    if (rows[tree + LAST_CHILD] !== NONE) {
      const childrenBefore = this.#children.length;
      const tokensBefore = this.#tokens.length;
      this.#collect(tree, role === "function", "", depth, depthWithHidden);
      children = takeReversed(this.#children, childrenBefore);
      tokens = takeReversed(this.#tokens, tokensBefore);
    }
    if (symbol === ERROR_SYMBOL) this.#unparsed += to - from;
    const type = symbol === ERROR_SYMBOL ? "ERROR" : (this.#tables.types[symbol] ?? "");
    return new SyntaxNode(this.#source, type, role, children, tokens, from, to, this.#lineOf(from), endLine);
  }

  /** Finds the nodes and tokens that lie in a subtree, or in the hidden ones within it. */
  #collect(
    tree: number,
    isCalled: boolean,
    inheritedRole: string,
    depth: number,
    depthWithHidden: number,
  ): void {
    const rows = this.#rows;
    const tables = this.#tables;
    let child = rows[tree + LAST_CHILD] ?? 0;
    let position = rows[tree + CHILD_COUNT] ?? 0;
    let production = rows[tree + PRODUCTION] ?? 0;
    let outerRole = inheritedRole;
    if (depth > MAX_DEPTH || depthWithHidden > MAX_DEPTH_WITH_HIDDEN) {
      this.#cut = true;
      return;
    }
    while (position > 0 || rows[child + STATE] === BETWEEN) {
      const previous = rows[child + PREVIOUS] ?? 0;
      let symbol = rows[child + SYMBOL] ?? 0;
      let role = "";
      if (rows[child + STATE] !== BETWEEN) {
        role = outerRole;
        position--;
        if (production !== 0) {
          const { aliases, roles } = tables.production(production);
          symbol = aliases[position] || symbol;
          role = roles[position] || role;
        }
      }
      const use =
        symbol >= tables.uses.length ? (symbol === ERROR_SYMBOL ? "node" : "hidden") : tables.uses[symbol];
      if (use === "node") {
        // A link of a chain of calls is two nodes, and counts once: some routers are one chain of hundreds.
        const levels = role === "function" && !isCalled ? 0 : 1;
        this.#children.push(this.#node(child, symbol, role, depth + levels, depthWithHidden + 1));
      } else if (use === "token") {
        this.#tokens.push(tables.types[symbol] ?? "");
      } else if (use === "hidden" && rows[child + LAST_CHILD] !== NONE) {
        if (position === 0 && rows[previous + STATE] !== BETWEEN) {
          // A repetition nests to the left as deep as it is long, so a first child is entered without a call.
          position = rows[child + CHILD_COUNT] ?? 0;
          production = rows[child + PRODUCTION] ?? 0;
          outerRole = role;
          child = rows[child + LAST_CHILD] ?? 0;
          continue;
        }
        this.#collect(child, isCalled, role, depth, depthWithHidden + 1);
      }
      child = previous;
    }
  }

  /** The offsets that are asked for never ascend. */
  #lineOf(offset: number): number {
    while ((this.#lineStarts[this.#line - 1] ?? 0) > offset) this.#line--;
    return this.#line;
  }
}

/** A list that is made by pushing has room for sixteen more, and most of these are very short. */
function takeReversed<T>(found: T[], from: number): T[] {
  const count = found.length - from;
  if (count === 0) return EMPTY;
  if (count === 1) return [found.pop() as T];
  if (count === 2) return [found.pop() as T, found.pop() as T];
  if (count === 3) return [found.pop() as T, found.pop() as T, found.pop() as T];
  return found.splice(from).reverse();
}
