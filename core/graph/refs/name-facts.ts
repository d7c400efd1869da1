// Matches the places where a name is spelt to what the file's facts record there.

import { groupBy } from "../../base/groups.ts";
import type { Naming, Reference } from "../../extract/code.ts";
import { usedBy } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { FileFlow } from "../../link/flow/file-flow.ts";

/** A declaration, reference, import or export, with the place of its name. */
export type NameFact = { name: string; line: number; column: number } & (
  | { declaration: number }
  | { reference: Reference }
  | { naming: Naming }
);

/** The facts on some lines of a file, by line. */
export function factsOn(
  lines: { has(line: number): boolean },
  declarations: readonly Declaration[],
  code: FileFlow,
): Map<number, NameFact[]> {
  const facts: NameFact[] = [];
  for (const [declaration, { name, line, column = 0, kind }] of declarations.entries()) {
    if (lines.has(line) && kind !== "heading") facts.push({ name, line, column, declaration });
  }
  for (const naming of code.facts.namings) if (lines.has(naming.line)) facts.push({ ...naming, naming });
  for (const reference of code.facts.references) {
    const { line, column } = reference;
    if (!lines.has(line)) continue;
    facts.push({ name: code.nameAt(usedBy(code.facts, reference)), line, column, reference });
  }
  return groupBy(facts, ({ line }) => line);
}

/** More facts than this with no column on one line are left as mentions. */
const MAX_INEXACT = 64;

/**
 * The facts at each column of a line where a name stands. A few facts have no exact column, such as those from
 * a macro or a component's markup. Each of those takes the nearest column that is still free and `isAllowed`.
 */
export function placeFacts(
  name: string,
  text: string,
  columns: readonly number[],
  facts: readonly NameFact[],
  isAllowed: (column: number) => boolean,
): Map<number, NameFact[]> {
  const placed = new Map(columns.map((column) => [column, [] as NameFact[]]));
  const inexact: NameFact[] = [];
  for (const fact of facts) {
    const hasSigil = /[$@:#`]/.test(text[fact.column - 1] ?? "");
    const exact = placed.get(fact.column) ?? (hasSigil ? placed.get(fact.column + 1) : undefined);
    if (exact) exact.push(fact);
    else if (fact.name === name && !standsUnderAnotherName(fact, text)) inexact.push(fact);
  }
  for (const fact of inexact.slice(0, MAX_INEXACT)) {
    const free = columns.filter((column) => placed.get(column)?.length === 0 && isAllowed(column));
    const nearest = free.findLast((column) => column <= fact.column) ?? free[0];
    if (nearest !== undefined) placed.get(nearest)?.push(fact);
  }
  return placed;
}

/** As a call of `super` does, or of a local variable that holds the function. */
function standsUnderAnotherName(fact: NameFact, text: string): boolean {
  const at = fact.column - 1;
  return "reference" in fact && /^[\w$]/.test(text[at] ?? "") && !/[\w$]/.test(text[at - 1] ?? "");
}
