// Reads what a file's references use: the calls that are made by name, the members, and the types.

import type { CodeFacts, Expr, Reference } from "../../extract/code.ts";
import type { Origin } from "../bind/index.ts";
import type { Call, FileFlow } from "./file-flow.ts";

/** The calls of a name or a member, in the order of their references. Only these have an exact line and owner. */
export function namedCalls(code: FileFlow): Call[] {
  return code.facts.references.flatMap(({ relation, target }) =>
    relation === "calls" ? (code.callAt(target) ?? []) : [],
  );
}

/** The references that stand where only a type can, as in an annotation. */
export function typeReferences({ expressions, references }: CodeFacts): Reference[] {
  const types = new Set(expressions.flatMap((use) => (use.kind === "instance" ? use.of : [])));
  return references.filter(({ relation, target }) => relation === "references" && types.has(target));
}

/** A chain of members and calls from its end to its start: `a.b().c`, `a.b()`, `a.b` and `a`. */
export function chainOf(code: FileFlow, end: Expr): Origin[] {
  const chain = [end];
  for (const expr of chain) {
    const link = code.expressionAt(expr);
    if (link.kind === "member" || link.kind === "call") chain.push(link.of);
  }
  return chain.map((expr) => ({ file: code.file, expr }));
}
