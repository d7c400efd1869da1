// `origins` follows a field to its declaration. These find what statements and initializers assign in one file.

import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";
import { assignedValues } from "./derivations.ts";
import type { FileFlow } from "./file-flow.ts";
import type { Flow } from "./flow.ts";
import { idOf } from "./local-flow.ts";

/** `holder.name = value`, or `name = value` for a field. */
export interface Assignment {
  holder: Origin | undefined;
  value: Origin;
}

/** More assignments to one name in a file are not searched. */
const MAX_NAMESAKES = 64;

const known = new WeakMap<FileFlow, Map<string, Assignment[]>>();

export function assignmentsNamed(flow: Flow, file: IndexedFile, name: string): Assignment[] {
  const code = flow.code(file);
  const byName = cached(known, code, () => {
    const found = new Map<string, Assignment[]>();
    for (const [expr, values] of code.facts.written) {
      const target = code.expressionAt(expr);
      if (target.kind !== "member" && target.kind !== "free" && target.kind !== "bound") continue;
      const holder = target.kind === "member" ? { file, expr: target.of } : undefined;
      for (const value of values) addTo(found, target.name, { holder, value: { file, expr: value } });
    }
    return found;
  });
  return byName.get(name)?.slice(0, MAX_NAMESAKES) ?? [];
}

/** What the file of an object assigns to one of its members. */
export function assignedToMember(flow: Flow, object: Origin, name: string): Origin[] {
  const assignments = assignmentsNamed(flow, object.file, name);
  if (assignments.length === 0) return [];
  const identities = (value: Origin) =>
    [value, ...assignedToField(flow, value)].flatMap((it) => flow.origins(it)).map(idOf);
  const own = new Set(identities(object));
  return assignments.flatMap(({ holder, value }) =>
    holder && identities(holder).some((it) => own.has(it)) ? value : [],
  );
}

/** For a use of a field of `this`, what the class's constructors and methods assign to it. */
export function assignedToField(flow: Flow, use: Origin): Origin[] {
  const member = flow.memberAt(use);
  if (member ? !flow.isSelf(member.holder) : !flow.isFreeName(use)) return [];
  const inStatements = assignmentsNamed(flow, use.file, flow.nameAt(use)).flatMap(({ holder, value }) =>
    !holder || flow.isSelf(holder) ? value : [],
  );
  return [...inStatements, ...(member ? assignedValues(flow, member) : [])];
}
