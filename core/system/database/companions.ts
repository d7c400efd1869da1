// Classes that work on one model's rows without being the model: repositories, managers, mixins and forms.

import type { Origin, Site } from "../../link/bind/index.ts";
import { basesOf, hierarchyOf, isSameSite } from "../../link/flow/classes.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { optionValue } from "./class-options.ts";
import type { ModelLookup } from "./model-lookup.ts";
import type { Mapper, Model, ModelValue } from "./types.ts";

const MAX_DEPTH = 3;

/** What an instance of a class is to a model. `read` says what a value stands for. */
export function companionOf(
  models: ModelLookup,
  mapper: Mapper,
  type: Site,
  read: (value: Origin | undefined) => ModelValue | undefined,
): ModelValue | undefined {
  const { flow, snapshot } = models;
  const { companions: rule } = mapper;
  const as = (form: ModelValue["form"], model: Model | undefined): ModelValue | undefined =>
    model && { model, form, basis: "proven" };
  if (!rule) return undefined;
  const kind = snapshot.declarationAt(type)?.kind;
  if (kind === "module" || kind === "trait") {
    const includes = (model: Model) => basesOf(flow, model).some((base) => isSameSite(base, type));
    return as("class", onlyUser(models, mapper, type, includes));
  }
  const descends = (bases: RegExp | undefined) => bases && models.descends(type, bases);
  if (descends(rule.forms)) {
    const named = hierarchyOf(flow, type).map((it) => optionValue(models.optionsOf(it), "Meta.model"));
    return as("row", read(named.find(Boolean))?.model);
  }
  if (!descends(rule.managers)) return undefined;
  // Doctrine's repository hands its entity to the constructor of its base.
  const given = flow
    .code(type.file)
    .callsNamed("__construct")
    .filter(({ owner }) => snapshot.declarations(type.file)[owner]?.parent === type.declaration)
    .map((call) => read(call.positional.at(-1)))
    .find((value) => value?.form === "class");
  const model = given?.model ?? onlyUser(models, mapper, type, (it) => declaresWith(models, it, type));
  return as(mapper.plainRows ? "repository" : "query", model);
}

/** The model that uses a class, if all that do have one table. */
function onlyUser(models: ModelLookup, mapper: Mapper, type: Site, uses: (model: Model) => boolean) {
  const { snapshot } = models;
  const name = snapshot.declarationAt(type)?.name ?? "";
  const users = [...new Set([type.file, ...filesWithAny(snapshot, "text", [name.toLowerCase()])])]
    .flatMap((file) => models.in(file))
    .filter((model) => model.mapper === mapper && model.expr === undefined && uses(model));
  return users.every((it) => it.name === users[0]?.name) ? users[0] : undefined;
}

/** Whether a model names a class in a decorator or a field, as in `objects = Bills.as_manager()`. */
function declaresWith({ flow, snapshot }: ModelLookup, model: Model, type: Site): boolean {
  const fields = flow.membersOf(model).filter((it) => snapshot.declarationAt(it)?.kind === "field");
  const isIt = (value: Origin | undefined, depth = 0): boolean => {
    if (!value || depth > MAX_DEPTH) return false;
    // An annotation has the class's name in a string.
    if (flow.literalAt(value)?.split("\\").at(-1) === snapshot.declarationAt(type)?.name) return true;
    if (flow.binder.named(value.file, value.expr).some((it) => isSameSite(it, type))) return true;
    const call = flow.callAt(value);
    const parts = call ? [call.callee, call.receiver, ...call.positional] : [];
    const keyed = call ? flow.code(call.file).entriesAmong(call.items) : [];
    return [...parts, ...keyed.map((it) => it.value)].some((part) => isIt(part, depth + 1));
  };
  const values = fields.map((it) => flow.valueOf(it)).flatMap((it) => [it, ...flow.writtenTo(it)]);
  return [...flow.decoratorsOf(model), ...values].some((value) => isIt(value));
}

/** In lower case, the name of the query that a method is: Rails' `scope :paid`, or Eloquent's `scopePaid()`. */
function scopeName(snapshot: Snapshot, method: Site): string | undefined {
  const { name = "", kind, line = 0 } = snapshot.declarationAt(method) ?? {};
  if (kind !== "method") return undefined;
  if (method.file.language === "php") return /^scope([A-Z]\w*)$/.exec(name)?.[1]?.toLowerCase();
  const isScope = snapshot.text.postings("scope").linesIn(method.file.id).includes(line);
  return isScope && !name.includes("scope") ? name.toLowerCase() : undefined;
}

/** The names of the scopes of all models. */
export function scopeNames({ snapshot }: ModelLookup, mapper: Mapper): Set<string> {
  const files = mapper.hasScopes ? filesWithAny(snapshot, "text", ["scope"]) : [];
  return new Set(
    files
      .filter(({ language }) => mapper.languages.includes(language))
      .flatMap((file) => snapshot.declarations(file).map((_, declaration) => ({ file, declaration })))
      .flatMap((site) => scopeName(snapshot, site) ?? []),
  );
}

export function hasScope({ flow, snapshot }: ModelLookup, model: Model, name: string): boolean {
  if (!model.mapper.hasScopes || model.expr !== undefined) return false;
  const wanted = name.toLowerCase();
  const mayBeIt = (it: Site) => snapshot.declarationAt(it)?.name.toLowerCase().endsWith(wanted);
  return hierarchyOf(flow, model).some((type) =>
    flow.membersOf(type).some((it) => mayBeIt(it) && scopeName(snapshot, it) === wanted),
  );
}
