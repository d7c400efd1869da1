import { grown } from "../../base/varint.ts";

// A subtree is a row of these columns, and is named by where its row starts.
export const SYMBOL = 0;
export const PRODUCTION = 1;
/** How many of its children the grammar's rule names. An error between them is not one. */
export const CHILD_COUNT = 2;
export const LAST_CHILD = 3;
/** The subtree to its left. */
export const PREVIOUS = 4;
/** Offsets in UTF-16 units. */
export const FROM = 5;
export const TO = 6;
/** The state of the parser once it has the subtree. */
export const STATE = 7;
/** How much the grammar prefers the subtree, and the whole stack that ends with it. */
export const PRECEDENCE = 8;
export const STACK_PRECEDENCE = 9;
/** Another subtree that brought the parser to the same state at the same place. */
export const ALTERNATIVE = 10;
const COLUMNS = 11;

/** The first row is the bottom of every stack, and stands for no subtree. */
export const NONE = 0;
const START_STATE = 1;
export const ERROR_SYMBOL = 0xffff;
/** The state of an error that stands between the children that a rule names. */
export const BETWEEN = -1;

const INITIAL_ROWS = 1 << 16;
/** The rows of a larger file are let go once it is done. */
const KEPT_ROWS = 1 << 18;

/**
 * The subtrees of one file, in an array that the garbage collector need not trace. Each points to the left, so it is
 * also the top of a parser's stack, which forks at no cost.
 */
export class Forest {
  rows = new Int32Array(COLUMNS * INITIAL_ROWS);
  #used = 0;

  clear(): void {
    if (this.rows.length > COLUMNS * KEPT_ROWS) this.rows = new Int32Array(COLUMNS * INITIAL_ROWS);
    else this.rows.fill(0, 0, this.#used);
    this.#used = 0;
    this.add(0, START_STATE, NONE, 0, 0);
  }

  /** Adds a subtree without children. */
  add(symbol: number, state: number, previous: number, from: number, to: number): number {
    const tree = this.#used;
    if (tree === this.rows.length) this.rows = grown(this.rows, 2 * tree);
    this.#used = tree + COLUMNS;
    const { rows } = this;
    rows[tree + SYMBOL] = symbol;
    rows[tree + PREVIOUS] = previous;
    rows[tree + FROM] = from;
    rows[tree + TO] = to;
    rows[tree + STATE] = state;
    rows[tree + STACK_PRECEDENCE] = rows[previous + STACK_PRECEDENCE] ?? 0;
    return tree;
  }

  setChildren(tree: number, lastChild: number, count: number, production: number): void {
    const { rows } = this;
    rows[tree + LAST_CHILD] = lastChild;
    rows[tree + CHILD_COUNT] = count;
    rows[tree + PRODUCTION] = production;
  }

  setPrecedence(tree: number, precedence: number): void {
    this.rows[tree + PRECEDENCE] = precedence;
    this.rows[tree + STACK_PRECEDENCE] = this.get(this.get(tree, PREVIOUS), STACK_PRECEDENCE) + precedence;
  }

  /** A copy that stands after `previous`, and has no alternative. */
  copy(tree: number, previous: number): number {
    const copy = this.add(0, 0, NONE, 0, 0);
    const { rows } = this;
    for (let column = 0; column < ALTERNATIVE; column++) rows[copy + column] = rows[tree + column] ?? 0;
    rows[copy + PREVIOUS] = previous;
    return copy;
  }

  get(tree: number, column: number): number {
    return this.rows[tree + column] ?? 0;
  }
}
