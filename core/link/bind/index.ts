import type { Snapshot } from "../../store/snapshot.ts";
import { type ImportTable, importTableOf } from "../import-table.ts";
import { openModules } from "../modules.ts";
import { abstractValues } from "./abstract-values.ts";
import { evaluate, resolve } from "./evaluate.ts";
import { packageExportersOf } from "./exporters.ts";
import { gapsOf } from "./gaps.ts";
import { ancestorsOf } from "./hierarchy.ts";
import { incoming, subtypings } from "./incoming.ts";
import { meaningOf } from "./meaning.ts";
import { memberOf } from "./members.ts";
import { type Entity, World } from "./model.ts";
import { bindingsOf, outgoing } from "./outgoing.ts";
import { overriddenBy, overridesOf } from "./overrides.ts";
import { razorMember } from "./razor.ts";
import { throughAliases } from "./targets.ts";
import type { Binder, Site } from "./types.ts";

export type * from "./types.ts";

/** The binder of a snapshot. Opening it reads the workspace's manifests and its table of imports. */
export function binderOf(snapshot: Snapshot): Promise<Binder> {
  return snapshot.service(openBinder);
}

/** `table` is for a command that must not store the imports. */
export async function openBinder(snapshot: Snapshot, table?: ImportTable): Promise<Binder> {
  const modules = await openModules(snapshot);
  const imports = table ?? (await importTableOf(snapshot));
  const exporters = await packageExportersOf(snapshot);
  const newWorld = () => new World(snapshot, modules, imports, exporters, { meaningOf, memberOf });
  let world = newWorld();
  const about = <T>(site: Site, answer: (entity: Entity) => readonly T[]) => {
    const entity = world.entity(site);
    return entity ? answer(entity) : [];
  };
  return {
    forget() {
      world = newWorld();
    },
    code: (file) => world.unit(file).code,
    module: (file) => modules.factsOf(file),
    references: (file, declaration) => world.unit(file).referencesOf(declaration),
    outgoing: (file, declaration, limit) => outgoing(world.unit(file), declaration, limit),
    incoming: (file, declaration) => about({ file, declaration }, incoming),
    subtypings: (site) => about(site, subtypings),
    bind: (file, reference) => bindingsOf(world.unit(file), [reference], { guesses: false }),
    evaluate: (file, expr) => abstractValues(evaluate(world.unit(file), expr)),
    named: (file, expr) =>
      throughAliases(resolve(world.unit(file), expr)).map(({ value }) => value.entity.site),
    member: (file, holder, name) => {
      const unit = world.unit(file);
      return throughAliases(memberOf(unit, resolve(unit, holder), name)).map(
        ({ value }) => value.entity.site,
      );
    },
    meanings: (file, expr) =>
      throughAliases(resolve(world.unit(file), expr)).map(({ value: { entity, doubt } }) => {
        return { site: entity.site, basis: doubt ? "possible" : "proven" };
      }),
    templateMember: (file, name) =>
      throughAliases(razorMember(world.unit(file), name)).map(({ value }) => value.entity.site),
    extensionOf: ({ file, declaration }) => world.unit(file).extensionOf(declaration),
    ancestors: (site) => about(site, (type) => ancestorsOf(type).flatMap((base) => abstractValues([base]))),
    overrides: (site) => about(site, overridesOf).map((method) => method.site),
    overridden: (site) => about(site, overriddenBy).map((method) => method.site),
    canUse: (from, to) => modules.canUse(from, to),
    gaps: (file) => gapsOf(world.unit(file)),
  };
}
