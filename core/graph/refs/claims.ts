// Matches the places where a name is spelt to what the file's facts record there.

import { groupBy } from "../../base/groups.ts";
import type { CodeFacts, Expr, Naming, Reference } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";

/** A fact that stands at a name. */
export type Claim = { name: string; line: number; column: number } & (
  | { declaration: number }
  | { reference: Reference }
  | { naming: Naming }
);

/** The name or member that a reference uses. */
export function usedBy({ expressions }: CodeFacts, { relation, target }: Reference): Expr {
  const call = expressions[target];
  return relation === "calls" && (call?.kind === "call" || call?.kind === "new") ? call.of : target;
}

/** The claims on some lines of a file, by line. */
export function claimsOn(
  lines: { has(line: number): boolean },
  declarations: readonly Declaration[],
  code: CodeFacts,
): Map<number, Claim[]> {
  const claims: Claim[] = [];
  for (const [declaration, { name, line, column = 0, kind }] of declarations.entries()) {
    if (lines.has(line) && kind !== "heading") claims.push({ name, line, column, declaration });
  }
  for (const naming of code.namings) if (lines.has(naming.line)) claims.push({ ...naming, naming });
  for (const reference of code.references) {
    const { line, column } = reference;
    if (!lines.has(line)) continue;
    const used = code.expressions[usedBy(code, reference)];
    claims.push({ name: used && "name" in used ? used.name : "", line, column, reference });
  }
  return groupBy(claims, ({ line }) => line);
}

/** More claims than this with no column on one line are left as mentions. */
const MAX_INEXACT = 64;

/**
 * The claims at each column of a line where a name stands. A few facts have no exact column, such as those from
 * a macro or a component's markup. Each of those takes the nearest column that is still free and `isCode`.
 */
export function placeClaims(
  name: string,
  text: string,
  columns: readonly number[],
  claims: readonly Claim[],
  isCode: (column: number) => boolean,
): Map<number, Claim[]> {
  const placed = new Map(columns.map((column) => [column, [] as Claim[]]));
  const inexact: Claim[] = [];
  for (const claim of claims) {
    const hasSigil = /[$@:#`]/.test(text[claim.column - 1] ?? "");
    const exact = placed.get(claim.column) ?? (hasSigil ? placed.get(claim.column + 1) : undefined);
    if (exact) exact.push(claim);
    else if (claim.name === name && !standsUnderAnotherName(claim, text)) inexact.push(claim);
  }
  for (const claim of inexact.slice(0, MAX_INEXACT)) {
    const free = columns.filter((column) => placed.get(column)?.length === 0 && isCode(column));
    const nearest = free.findLast((column) => column <= claim.column) ?? free[0];
    if (nearest !== undefined) placed.get(nearest)?.push(claim);
  }
  return placed;
}

/** As a call of `super` does, or of a local variable that holds the function. */
function standsUnderAnotherName(claim: Claim, text: string): boolean {
  const at = claim.column - 1;
  return "reference" in claim && /^[\w$]/.test(text[at] ?? "") && !/[\w$]/.test(text[at - 1] ?? "");
}
