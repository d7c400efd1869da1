import type { AbstractValue, Site } from "../../link/bind/index.ts";
import { basesOf, hierarchyOf } from "../../link/flow/classes.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import { hasOption, optionValue } from "./class-options.ts";
import type { ModelLookup } from "./model-lookup.ts";
import type { ClassRule, Model } from "./types.ts";

/** Bases that cannot make a class a model. Django's own are known by name, and its expressions have fields too. */
const NO_MODEL = /^(?:\.|django\.|typing|abc\.|rest_framework)/;

/** A class as the model that it is, if it is one. It may share the table of an ancestor. */
export function confirmClass(models: ModelLookup, candidate: Model, rule: ClassRule): Model | undefined {
  const { flow } = models;
  const has = (site: Site, names: readonly string[] = []) =>
    names.some((name) => hasOption(models.optionsOf(site), name));
  const isModel = (site: Site) =>
    (rule.inheritsMarkers ? hierarchyOf(flow, site) : [site]).some((it) => has(it, rule.markers)) ||
    (rule.base && models.descends(site, rule.base)) ||
    (rule.fieldsFrom && hasFieldsFrom(flow, site, rule.fieldsFrom));
  if (!rule.words && !isModel(candidate)) return undefined;
  const { shares = [] } = rule;
  const mayShare = Array.isArray(shares) ? has(candidate, shares) : !has(candidate, rule.markers);
  if (has(candidate, rule.names) || !mayShare) return candidate;

  const parents = flow.binder.ancestors(candidate).flatMap((base) => {
    if (base.kind !== "instance" || rule.base?.test(spelt(flow, base))) return [];
    const { file, declaration } = base.site;
    const isIt = (other: Model) =>
      other.declaration === declaration && other.mapper === candidate.mapper && !other.call;
    return models.candidatesOf(file).filter((other) => isIt(other) && isModel(other));
  });
  if (shares === "named") {
    const given = basesOf(flow, candidate).flatMap((base) =>
      rule.names.flatMap((it) => optionValue(models.optionsOf(base), it) ?? []),
    );
    const name = textOf(flow, given[0]);
    return name ? { ...candidate, name, defines: !parents.some((it) => it.name === name) } : candidate;
  }
  const owner = parents.find((parent) => has(parent, rule.names)) ?? parents.at(-1);
  return owner ? { ...candidate, name: owner.name, defines: false } : candidate;
}

function hasFieldsFrom(flow: Flow, type: Site, module: RegExp): boolean {
  const isMadeThere = ({ file, callee }: Call) =>
    flow.binder
      .evaluate(file, callee.expr)
      .some((it) => it.kind === "external" && module.test(spelt(flow, it)));
  const isForeign = flow.binder
    .ancestors(type)
    .some((it) => it.kind === "external" && !NO_MODEL.test(spelt(flow, it)));
  return (
    isForeign &&
    hierarchyOf(flow, type)
      .flatMap((it) => flow.membersOf(it))
      .some((member) => {
        const call = flow.callAt(flow.valueOf(member));
        return call && isMadeThere(call);
      })
  );
}

/** A type as `module.Name` or, inside the workspace, `path#Name`. */
export function spelt(flow: Flow, type: AbstractValue): string {
  if (type.kind === "external") return [type.module, ...type.path].filter((step) => step !== "()").join(".");
  if (type.kind !== "instance") return "";
  return `${type.site.file.path}#${flow.snapshot.declarationAt(type.site)?.name}`;
}
