// What a name alone says of a value whose type is not known. All of it is only `possible`.

import type { Origin, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { singular } from "../naming.ts";
import type { Models } from "./models.ts";
import type { Mapper, ModelValue } from "./types.ts";

const REPOSITORY = /^(?:I(?=[A-Z][a-z]))?(\w{1,80}?)(?:Repository|Repo|Dao|DAO)$/;

/** A row called `bill`, or a query called `bills`. */
export function namedAfterModel(models: Models, mapper: Mapper, value: Origin): ModelValue | undefined {
  const { flow } = models;
  if (!mapper.guessesRows) return undefined;
  // Only in Ruby is an attribute read by a call.
  const call = flow.callAt(value);
  if (call && (call.items.length > 0 || !mapper.languages.includes("ruby"))) return undefined;
  const name = (call?.name ?? flow.variableNameAt(value)).replace(/^[@$]?(?:current_)?/, "");
  if (!/^[a-z]/.test(name)) return undefined;
  const one = models.ofClassName(mapper, name, value);
  const model = one ?? (name.endsWith("s") ? models.ofClassName(mapper, singular(name), value) : undefined);
  if (!model || !isUntyped(flow, value)) return undefined;
  // Eloquent's collections have most of the methods of its queries.
  if (!one && mapper.queriesOn === "rows") return { model, form: "rows", basis: "possible" };
  return one
    ? { model, form: "row", basis: "possible" }
    : { model, form: "query", basis: "possible", mayBeList: true };
}

/** A `BillRepository` that does not say what it holds. */
export function repositoryNamedAfterModel(
  models: Models,
  mapper: Mapper,
  type: Site,
): ModelValue | undefined {
  const name = mapper.classes && REPOSITORY.exec(models.snapshot.declarationAt(type)?.name ?? "")?.[1];
  const hasBase = name && models.flow.writtenBasesOf(type).length > 0;
  const model = hasBase && models.ofClassName(mapper, name, type);
  return model ? { model, form: "repository", basis: "possible" } : undefined;
}

export function repositoryNames(className: string): string[] {
  return ["Repository", "Repo", "Dao", "DAO"].flatMap((ending) => [
    className + ending,
    `I${className}${ending}`,
  ]);
}

/** An interface says little, and so does a library's call, unlike the library itself. */
export function isUntyped(flow: Flow, { file, expr }: Origin): boolean {
  return flow.binder.evaluate(file, expr).every((it) => {
    if (it.kind === "instance") return flow.snapshot.declarationAt(it.site)?.kind === "interface";
    return it.kind === "parameter" || (it.kind === "external" && (it.path.includes("()") || !it.module));
  });
}
