// What the members of one particular object hold, where the binder knows only their types.

import { roleOf } from "../../../base/file-role.ts";
import { folderOf } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { SPREAD, UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Origin, Site } from "../../bind/index.ts";
import type { FileFlow } from "../file-flow.ts";
import type { Flow } from "../flow.ts";

const MAX_SPREADS = 4;
const MAX_STORES = 16;

export const isSameSite = (a: Site, b: Site) => a.file === b.file && a.declaration === b.declaration;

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
  if (isKeyed) return parts.flatMap((key) => (flow.nameAt(key) === name ? writtenTo(flow, key) : []));
  const [type] = flow.binder.evaluate(literal.file, literal.expr);
  const declared = type?.kind === "instance" ? flow.membersOf(type.site) : [];
  const fields =
    type?.kind === "object"
      ? flow.objectAt(type.origin)?.map((field) => field.name)
      : declared.map((field) => flow.snapshot.declarationAt(field)?.name);
  const part = fields?.length === parts.length ? parts[fields.indexOf(name)] : undefined;
  return part ? [part] : [];
}

function writtenTo(flow: Flow, { file, expr }: Origin): Origin[] {
  return (flow.code(file).facts.written.get(expr) ?? []).map((value) => ({ file, expr: value }));
}

/** The workspace classes that a value is an instance of. */
export function classesOf(flow: Flow, { file, expr }: Origin): Site[] {
  const expression = flow.code(file).expressionAt(expr);
  const own = expression.kind === "super" ? flow.siteAt({ file, expr: expression.of }) : undefined;
  if (own) return [own];
  return flow.binder.evaluate(file, expr).flatMap((value) => (value.kind === "instance" ? value.site : []));
}

/** A class and those of the workspace that it inherits from, nearest first. */
export function lineageOf(flow: Flow, type: Site): Site[] {
  return [
    type,
    ...flow.binder.ancestors(type).flatMap((base) => (base.kind === "instance" ? base.site : [])),
  ];
}

/** What the nearest class that gives a field a value gives it, in its declaration or by `this.name = value`. */
export function fieldValues(flow: Flow, type: Site, name: string): Origin[] {
  for (const owner of type.file.language === "go" ? [] : lineageOf(flow, type)) {
    const code = flow.code(owner.file);
    const entries = code.entriesAmong(code.facts.definitions[owner.declaration]?.assigned ?? []);
    const assigned = entries.flatMap((entry) => (entry.name === name ? entry.value : []));
    const members = flow.membersOf(owner).filter((it) => flow.snapshot.declarationAt(it)?.name === name);
    const declared = members.map((member) => flow.valueOf(member));
    if (declared.some((value) => flow.functionAt(value))) return declared;
    const isGiven = (value: Origin) => !flow.isTyped(value) || writtenTo(flow, value).length > 0;
    const values = [...declared.filter(isGiven), ...assigned].filter(({ expr }) => expr !== UNKNOWN);
    if (values.length > 0) return values;
  }
  return [];
}

const targets = new WeakMap<FileFlow, Map<string, number[]>>();

/** What Go code gives a name, outside tests, at the places that `isIt` accepts. */
function stores(flow: Flow, { file }: Site, name: string, isIt: (target: Origin) => boolean): Origin[] {
  const folder = folderOf(file.path);
  const isExported = /^\p{Lu}/u.test(name);
  return filesWithAny(flow.snapshot, "structure", [TERMS.mention(name)])
    .filter((it) => it.language === "go" && it.repo === file.repo && roleOf(it.path) !== "test")
    .filter((it) => folderOf(it.path) === folder || (isExported && flow.imports(it, file)))
    .flatMap((user) => {
      const code = flow.code(user);
      const byName = cached(targets, code, () =>
        groupBy([...code.facts.written.keys()], (it) => code.nameAt(it)),
      );
      const places = (byName.get(name) ?? []).map((expr) => ({ file: user, expr }));
      return places.filter((it) => !flow.isTyped(it) && isIt(it)).flatMap((it) => writtenTo(flow, it));
    })
    .slice(0, MAX_STORES);
}

/** For the declared type of a Go field or variable, at which a trail ends, the values that are stored there. */
export function storedAt(flow: Flow, { file, expr }: Origin): Origin[] {
  const declaration = file.language === "go" ? flow.code(file).declarationAt(expr) : undefined;
  if (declaration === undefined) return [];
  const site = { file, declaration };
  const { name = "", kind } = flow.snapshot.declarationAt(site) ?? {};
  if (kind !== "field" && kind !== "variable") return [];
  return stores(flow, site, name, (it) =>
    flow.binder.named(it.file, it.expr).some((to) => isSameSite(to, site)),
  );
}

/** What is stored in the types that a Go struct embeds, of those whose name is wanted. */
export function storedInEmbedded(flow: Flow, type: Site, wanted: RegExp): Origin[] {
  if (type.file.language !== "go") return [];
  const code = flow.code(type.file);
  const isOfType = (target: Origin) => {
    const holder = flow.memberAt(target)?.holder;
    return !!holder && classesOf(flow, holder).some((it) => isSameSite(it, type));
  };
  return code
    .entriesAmong(code.facts.definitions[type.declaration]?.assigned ?? [])
    .flatMap(({ name }) => (wanted.test(name) ? stores(flow, type, name, isOfType) : []));
}
