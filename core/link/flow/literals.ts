// The members of object literals, and of Go's struct literals.

import { SPREAD } from "../../extract/code.ts";
import type { Origin } from "../bind/index.ts";
import type { Flow } from "./flow.ts";

const MAX_SPREADS = 4;

/** The items or entries of a Go literal. */
export function partsAt(flow: Flow, { file, expr }: Origin): Origin[] | undefined {
  const parts = file.language === "go" ? flow.code(file).facts.parts.get(expr) : undefined;
  return parts?.map((part) => ({ file, expr: part }));
}

/** The value that an object or struct literal gives a member. */
export function literalMember(flow: Flow, literal: Origin, name: string, depth = 0): Origin[] {
  const parts = partsAt(flow, literal);
  if (parts) return structMember(flow, literal, parts, name);
  // There an object is a struct's type.
  if (literal.file.language === "go") return [];
  for (const entry of flow.objectAt(literal)?.reverse() ?? []) {
    if (entry.name === name) return [entry.value];
    if (entry.name !== SPREAD || depth >= MAX_SPREADS) continue;
    const spread = flow.origins(entry.value).flatMap((it) => literalMember(flow, it, name, depth + 1));
    if (spread.length > 0) return spread;
  }
  return [];
}

function structMember(flow: Flow, literal: Origin, parts: Origin[], name: string): Origin[] {
  const isKeyed = flow.memberAt(parts[0])?.holder.expr === literal.expr;
  if (isKeyed) return parts.flatMap((key) => (flow.nameAt(key) === name ? flow.writtenTo(key) : []));
  const [type] = flow.binder.evaluate(literal.file, literal.expr);
  const declared = type?.kind === "instance" ? flow.membersOf(type.site) : [];
  const fields =
    type?.kind === "object"
      ? flow.objectAt(type.origin)?.map((field) => field.name)
      : declared.map((field) => flow.snapshot.declarationAt(field)?.name);
  const part = fields?.length === parts.length ? parts[fields.indexOf(name)] : undefined;
  return part ? [part] : [];
}
