import type { Snapshot } from "../../store/snapshot.ts";
import { importTableOf } from "../import-table.ts";
import { openModules } from "../modules.ts";
import { abstractValues, sources } from "./abstract-values.ts";
import type { Entity } from "./entity.ts";
import { denote, evaluate, unfold } from "./evaluate.ts";
import { gapsOf } from "./gaps.ts";
import { incoming } from "./incoming.ts";
import { ancestorsOf } from "./lineage.ts";
import { memberOf } from "./members.ts";
import { bindingsOf, outgoing } from "./outgoing.ts";
import { overriddenBy, overridesOf } from "./overrides.ts";
import { throughAliases } from "./targets.ts";
import type { Binder, Site } from "./types.ts";
import { World } from "./world.ts";

export type * from "./types.ts";

/** The binder of a snapshot. Opening it reads the workspace's manifests and its table of imports. */
export function binderOf(snapshot: Snapshot): Promise<Binder> {
  return snapshot.memo(openBinder);
}

/** A binder that has worked out nothing yet. */
export async function openBinder(snapshot: Snapshot): Promise<Binder> {
  const world = new World(snapshot, await openModules(snapshot), await importTableOf(snapshot));
  const about = <T>(site: Site, answer: (entity: Entity) => readonly T[]) => {
    const entity = world.entity(site);
    return entity ? answer(entity) : [];
  };
  return {
    code: (file) => world.unit(file).code,
    module: (file) => world.modules.factsOf(file),
    references: (file, declaration) => world.unit(file).referencesOf(declaration),
    outgoing: (file, declaration, limit) => outgoing(world.unit(file), declaration, limit),
    incoming: (file, declaration) => about({ file, declaration }, incoming),
    bind: (file, reference) => bindingsOf(world.unit(file), [reference], { guesses: false }),
    evaluate: (file, expr) => abstractValues(world.unit(file), evaluate(world.unit(file), expr)),
    named: (file, expr) =>
      throughAliases(denote(world.unit(file), expr)).map(({ value }) => value.entity.site),
    meanings: (file, expr) =>
      throughAliases(denote(world.unit(file), expr)).map(({ value: { entity, doubt } }) => {
        return { site: entity.site, basis: doubt ? "possible" : "proven" };
      }),
    member(of, name) {
      const source = sources.get(of);
      return source ? abstractValues(source.unit, unfold(memberOf(source.unit, [source.value], name))) : [];
    },
    extensionOf: ({ file, declaration }) => world.unit(file).extensionOf(declaration),
    ancestors: (site) =>
      about(site, (type) => ancestorsOf(type).flatMap((base) => abstractValues(type.unit, [base]))),
    overrides: (site) => about(site, overridesOf).map((method) => method.site),
    overridden: (site) => about(site, overriddenBy).map((method) => method.site),
    filesRead: () => world.filesRead,
    gaps: (file) => gapsOf(world.unit(file)),
  };
}
