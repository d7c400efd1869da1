// The bases of a class, and what it gives its fields.

import { UNKNOWN } from "../../extract/code.ts";
import type { Origin, Site } from "../bind/index.ts";
import type { Entry } from "./file-values.ts";
import type { Flow } from "./flow.ts";

export const isSameSite = (a: Site, b: Site) => a.file === b.file && a.declaration === b.declaration;

/** The workspace classes that a value is an instance of. */
export function classesOf(flow: Flow, { file, expr }: Origin): Site[] {
  const expression = flow.code(file).expressionAt(expr);
  const own = expression.kind === "super" ? flow.siteAt({ file, expr: expression.of }) : undefined;
  if (own) return [own];
  return flow.binder.evaluate(file, expr).flatMap((value) => (value.kind === "instance" ? value.site : []));
}

/** The workspace classes that a class inherits from, nearest first. */
export function basesOf(flow: Flow, type: Site): Site[] {
  return flow.binder.ancestors(type).flatMap((base) => (base.kind === "instance" ? base.site : []));
}

/** A class, and then its bases. */
export function hierarchyOf(flow: Flow, type: Site): Site[] {
  return [type, ...basesOf(flow, type)];
}

/** The members that a class gives a value in its methods, as by `this.name = value`. */
export function assignedIn(flow: Flow, { file, declaration }: Site): Entry[] {
  const code = flow.code(file);
  return code.entriesAmong(code.facts.definitions[declaration]?.assigned ?? []);
}

/** What one class gives a member, without its bases. A declaration may give only a type. */
export function fieldIn(flow: Flow, type: Site, name: string): { declared: Origin[]; assigned: Origin[] } {
  const members = flow.membersOf(type).filter((it) => flow.snapshot.declarationAt(it)?.name === name);
  return {
    declared: members.map((member) => flow.valueOf(member)),
    assigned: assignedIn(flow, type).flatMap((entry) => (entry.name === name ? entry.value : [])),
  };
}

/** What the nearest class that gives a field a value gives it, in its declaration or by `this.name = value`. */
export function fieldValues(flow: Flow, type: Site, name: string): Origin[] {
  for (const owner of type.file.language === "go" ? [] : hierarchyOf(flow, type)) {
    const { declared, assigned } = fieldIn(flow, owner, name);
    if (declared.some((value) => flow.functionAt(value))) return declared;
    const isGiven = (value: Origin) => !flow.isTyped(value) || flow.writtenTo(value).length > 0;
    const values = [...declared.filter(isGiven), ...assigned].filter(({ expr }) => expr !== UNKNOWN);
    if (values.length > 0) return values;
  }
  return [];
}

/** For `self.name`, what its class assigns to that member without declaring it. */
export function assignedToSelf(flow: Flow, { holder, name }: { holder: Origin; name: string }): Origin[] {
  const self = flow.code(holder.file).expressionAt(holder.expr);
  const type = self.kind === "self" ? flow.siteAt({ file: holder.file, expr: self.of }) : undefined;
  return type ? fieldIn(flow, type, name).assigned : [];
}
