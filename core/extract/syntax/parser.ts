import { choices, isBetter, join } from "./ambiguity.ts";
import {
  ALTERNATIVE,
  CHILD_COUNT,
  type Forest,
  FROM,
  NONE,
  PRECEDENCE,
  PREVIOUS,
  STACK_PRECEDENCE,
  STATE,
  TO,
} from "./forest.ts";
import type { Lexer } from "./lexer.ts";
import type { Action, Tables } from "./tables.ts";

const END_OF_TEXT = 0;
/** The lexer's state at the end of an extra that is a rule, such as a comment with parts. It reads nothing. */
const NO_TOKEN = 0xffff;
/** As in tree-sitter: how many readings go on to the next token, and how many there may be meanwhile. */
const KEPT_READINGS = 6;
const MAX_READINGS = 11;
/** Ordinary code takes about one step for a character. */
const STEPS_PER_CHARACTER = 6;
const STEPS_FOR_ANY_TEXT = 10_000;
/** A step adds about one row to the forest, so this bounds the memory. */
const MAX_STEPS = 4_000_000;
const HAS_ALTERNATIVES = -1;

/** One way to read the text so far. */
interface Reading {
  /** The top of its stack. */
  top: number;
  offset: number;
  /** What the scanner remembers. */
  memory: string;
  status: "active" | "failed" | "ended";
}

/**
 * A GLR parser that runs on a grammar's tables. It does without what takes most of tree-sitter's time: all that is
 * needed to recover from errors and to parse again after an edit.
 */
export class TableParser {
  readonly #tables: Tables;
  readonly #lexer: Lexer;
  readonly #forest: Forest;
  #readings: Reading[] = [];
  #root = NONE;
  #stepsLeft = 0;
  #firstToken = 0;

  constructor(tables: Tables, lexer: Lexer, forest: Forest) {
    this.#tables = tables;
    this.#lexer = lexer;
    this.#forest = forest;
  }

  /** The root in the forest. Undefined if the text has an error, or takes unusually much work. */
  parse(text: string): number | undefined {
    this.#readings = [{ top: NONE, offset: 0, memory: "", status: "active" }];
    this.#stepsLeft = Math.min(MAX_STEPS, STEPS_FOR_ANY_TEXT + STEPS_PER_CHARACTER * text.length);
    this.#firstToken = text.length;
    this.#root = NONE;
    this.#lexer.open(text);
    this.#run();
    this.#lexer.close();
    return this.#root === NONE || this.#isSpent() ? undefined : this.#root;
  }

  #isSpent(): boolean {
    return this.#stepsLeft < 0 || this.#lexer.input.readsLeft < 0;
  }

  /** The readings take turns, and each goes on until it has caught up with the others. */
  #run(): void {
    const readings = this.#readings;
    let furthest = 0;
    while (readings.length > 0) {
      for (let index = 0; index < readings.length; index++) {
        const reading = readings[index] as Reading;
        while (reading.status === "active") {
          this.#advance(reading);
          if (reading.offset > furthest || (index > 0 && reading.offset === furthest)) break;
        }
        if (reading.offset > furthest) furthest = reading.offset;
      }
      if (readings.length > 1 || readings[0]?.status !== "active") this.#prune();
    }
  }

  /** Takes one token, or as many as it can while there is no other reading. */
  #advance(reading: Reading): void {
    const tables = this.#tables;
    const lexer = this.#lexer;
    const forest = this.#forest;
    let state = tables.state(forest.get(reading.top, STATE));
    let token = END_OF_TEXT;
    let hasToken = false;
    while (--this.#stepsLeft >= 0) {
      if (!hasToken && state.lexState !== NO_TOKEN) {
        if (this.#isSpent() || !lexer.read(state, reading.offset, reading.memory)) break;
        token = lexer.symbol;
        hasToken = true;
      }
      let action = tables.action(state, token);
      if (!action) {
        // A keyword that cannot come here may be a name.
        if (!hasToken || !lexer.isKeyword || token === tables.word || tables.isReserved(state, token)) break;
        token = tables.word;
        continue;
      }
      if (action.kind === "reduce") {
        const isAlone = !action.other && this.#readings.length === 1;
        const top = isAlone ? this.#reduce(reading.top, reading.offset, action, hasToken) : HAS_ALTERNATIVES;
        if (top !== HAS_ALTERNATIVES) reading.top = top;
        else action = this.#fork(reading, action, hasToken);
        if (reading.status !== "active") return;
      }
      if (action.kind === "reduce") {
        state = tables.state(forest.get(reading.top, STATE));
        continue;
      }
      if (lexer.start < this.#firstToken) this.#firstToken = lexer.start;
      if (action.kind === "accept") return void this.#accept(reading);
      if (action.kind === "recover") break;
      if (action.kind === "shift")
        reading.top = forest.add(token, action.target, reading.top, lexer.start, lexer.end);
      reading.offset = lexer.end;
      reading.memory = lexer.memory;
      if (this.#readings.length > 1) return;
      state = tables.state(forest.get(reading.top, STATE));
      token = END_OF_TEXT;
      hasToken = false;
    }
    reading.status = "failed";
  }

  /** Returns the new top of the stack, unless there is a choice of children. */
  #reduce(
    top: number,
    offset: number,
    { target, childCount, precedence, production }: Action,
    hasToken: boolean,
  ): number {
    const forest = this.#forest;
    const { rows } = forest;
    let previous = top;
    let from = offset;
    let total = precedence;
    for (let left = childCount; left > 0; left--) {
      if (rows[previous + ALTERNATIVE] !== NONE) return HAS_ALTERNATIVES;
      from = rows[previous + FROM] ?? 0;
      total += rows[previous + PRECEDENCE] ?? 0;
      previous = rows[previous + PREVIOUS] ?? 0;
    }
    const before = rows[previous + STATE] ?? 0;
    const after = this.#tables.state(before).next[target] ?? 0;
    // Like other extras, one that is a rule is not kept.
    if (!hasToken && after === before) return previous;
    const tree = forest.add(target, after, previous, from, childCount === 0 ? offset : (rows[top + TO] ?? 0));
    if (childCount > 0) forest.setChildren(tree, top, childCount, production);
    if (total !== 0) forest.setPrecedence(tree, total);
    return tree;
  }

  /**
   * Starts a reading for each reduction, and returns the last action. If that is a reduction too, this reading becomes
   * one of those that it started.
   */
  #fork(reading: Reading, first: Action, hasToken: boolean): Action {
    const readings = this.#readings;
    let heir = -1;
    let action = first;
    while (action.kind === "reduce") {
      const count = readings.length;
      const top = this.#reduce(reading.top, reading.offset, action, hasToken);
      if (top !== HAS_ALTERNATIVES) this.#start(reading, top);
      else {
        for (const choice of choices(this.#forest, reading.top, action.childCount)) {
          this.#stepsLeft -= action.childCount;
          this.#start(reading, this.#reduce(choice, reading.offset, action, hasToken));
        }
      }
      if (readings.length > count) heir = count;
      if (!action.other) {
        if (heir < 0) reading.status = "ended";
        else reading.top = removeAt(readings, heir).top;
        break;
      }
      action = action.other;
    }
    return action;
  }

  #start(origin: Reading, top: number): void {
    const readings = this.#readings;
    const reading: Reading = { top, offset: origin.offset, memory: origin.memory, status: "active" };
    this.#stepsLeft--;
    if (
      readings.length >= MAX_READINGS &&
      readings.filter(({ status }) => status !== "ended").length >= MAX_READINGS
    )
      return;
    for (let at = 0; at < readings.length; at++) {
      const other = readings[at] as Reading;
      if (other !== origin && this.#join(other, reading)) return;
    }
    readings.push(reading);
  }

  /** Two readings in the same state at the same place will read on alike, so the first can stand for both. */
  #join(one: Reading, other: Reading): boolean {
    const forest = this.#forest;
    if (one.status !== "active" || one.offset !== other.offset) return false;
    if (forest.get(one.top, STATE) !== forest.get(other.top, STATE) || one.memory !== other.memory)
      return false;
    join(forest, one.top, other.top);
    return true;
  }

  /** Drops the readings that are over, joins those that have met, and keeps the most promising in order. */
  #prune(): void {
    const readings = this.#readings;
    const forest = this.#forest;
    for (let at = 0; at < readings.length; at++) {
      let reading = readings[at] as Reading;
      let isGone = reading.status !== "active";
      const precedence = forest.get(reading.top, STACK_PRECEDENCE);
      for (let before = 0; before < at && !isGone; before++) {
        const earlier = readings[before] as Reading;
        isGone = this.#join(earlier, reading);
        if (isGone || precedence <= forest.get(earlier.top, STACK_PRECEDENCE)) continue;
        readings[before] = reading;
        readings[at] = reading = earlier;
      }
      if (isGone) removeAt(readings, at--);
    }
    while (readings.length > KEPT_READINGS) readings.pop();
  }

  #accept(reading: Reading): void {
    const forest = this.#forest;
    reading.status = "ended";
    for (const root of choices(forest, reading.top, 1)) {
      if (this.#root !== NONE && !isBetter(forest, [root], [this.#root])) continue;
      this.#root = root;
      // The root also covers the comments around its children.
      const from = forest.get(root, CHILD_COUNT) > 0 ? forest.get(root, FROM) : this.#firstToken;
      forest.rows[root + FROM] = Math.min(this.#firstToken, from);
      forest.rows[root + TO] = this.#lexer.end;
    }
  }
}

/** Unlike `splice`, it makes no list of what it removes. */
function removeAt(readings: Reading[], index: number): Reading {
  const removed = readings[index] as Reading;
  for (let at = index + 1; at < readings.length; at++) readings[at - 1] = readings[at] as Reading;
  readings.pop();
  return removed;
}
