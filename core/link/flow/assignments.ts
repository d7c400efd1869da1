// `origins` follows a field to its declaration. These find what statements and initializers assign in one file.

import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";
import { assignedToSelf } from "./classes.ts";
import type { FileFlow } from "./file-flow.ts";
import type { Flow } from "./flow.ts";
import { idOf } from "./local-flow.ts";

/** `holder.name = value`, or `name = value` for a field. */
export interface Assignment {
  target: Origin;
  holder: Origin | undefined;
  value: Origin;
}

/** More assignments to one name in a file are not searched. */
const MAX_NAMESAKES = 64;

const indexes = new WeakMap<FileFlow, Map<string, Assignment[]>>();

const memberKey = (holder: Origin, name: string) => `${holder.expr}.${name}`;

/** A file's assignments by name, and those to a member also by `memberKey`. */
function indexOf(flow: Flow, file: IndexedFile): Map<string, Assignment[]> {
  const code = flow.code(file);
  return cached(indexes, code, () => {
    const index = new Map<string, Assignment[]>();
    for (const expr of code.facts.written.keys()) {
      const named = code.expressionAt(expr);
      if (named.kind !== "member" && named.kind !== "free" && named.kind !== "bound") continue;
      const target = { file, expr };
      const holder = flow.memberAt(target)?.holder;
      const keys = [named.name, ...objectsBehind(flow, holder).map((it) => memberKey(it, named.name))];
      for (const value of flow.writtenTo(target))
        for (const key of keys) addTo(index, key, { target, holder, value });
    }
    return index;
  });
}

/** The holder of an assigned member may be known by its declared type, or be cast to one. `this` is no one object. */
export function objectsBehind(flow: Flow, holder: Origin | undefined): Origin[] {
  return !holder || flow.isSelf(holder) ? [] : [holder, ...flow.writtenTo(holder)];
}

/** Every assignment to a name or to a member of that name in a file. */
export function allAssignmentsNamed(flow: Flow, file: IndexedFile, name: string): readonly Assignment[] {
  return indexOf(flow, file).get(name) ?? [];
}

/** The first of them, for a search that is made for each use of the name. */
export function assignmentsNamed(flow: Flow, file: IndexedFile, name: string): Assignment[] {
  return allAssignmentsNamed(flow, file, name).slice(0, MAX_NAMESAKES);
}

/** What `holder.name = value` assigns through this very expression. */
export function assignedThrough(flow: Flow, holder: Origin, name: string): Origin[] {
  return (indexOf(flow, holder.file).get(memberKey(holder, name)) ?? []).map(({ value }) => value);
}

/** What the file of an object assigns to one of its members, through any name for the object. */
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
  return [...inStatements, ...(member ? assignedToSelf(flow, member) : [])];
}
