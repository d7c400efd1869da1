import { WHOLE_MODULE } from "../../extract/code.ts";
import { takesWhole } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Resolution } from "../resolver.ts";
import { resolve } from "./evaluate.ts";
import { likelyExporters } from "./exporters.ts";
import type { Entity, Unit, Value, ValueOf, Values, World } from "./model.ts";
import { arePartsOfOneType, doubtedIfConflicting } from "./partial-types.ts";
import { starsOffering } from "./stars.ts";
import type { Hop } from "./types.ts";
import { doubted, merge, NONE, named } from "./values.ts";

/** What entry `index` of a file's imports stands for. */
export function importedModule(unit: Unit, index: number): Values {
  const imported = unit.imports[index];
  if (!imported || takesWhole(imported)) return NONE;
  const resolution = unit.world.modules.resolutionOf(unit.file, index);
  if (resolution.status === "external") return [{ kind: "external", module: imported.specifier, path: NONE }];
  const via = [{ file: unit.file, line: imported.line }];
  const modules = modulesOf(resolution, unit, via);
  if (!unit.dialect.hasDefaults) return modules;
  return merge(modules, (module) => [module, ...doubted(wholeModule(module), module.doubt)]);
}

export function modulesOf({ status, modules }: Resolution, from: Unit, via: readonly Hop[]): Values {
  const values = modules.map((module): Value => ({ kind: "module", module, from, via }));
  return doubted(values, status === "ambiguous" ? "several-targets" : undefined);
}

/** What `module.exports = x` made of a module. */
function wholeModule(value: Value): Values {
  if (value.kind !== "module") return NONE;
  return passedThrough(value.via, exportedBy(value.from.world, value.module.files, WHOLE_MODULE));
}

export function memberOfModule(value: ValueOf<"module">, name: string): Values {
  const { module, from, via } = value;
  const [only] = module.files;
  const pasted =
    from.dialect.includesText && only?.path === module.id ? staticIn(from.world.unit(only), name) : NONE;
  const exported = pasted.length > 0 ? pasted : exportedBy(from.world, module.files, name);
  if (exported.length > 0) return passedThrough(via, doubtedIfConflicting(exported));
  if (name === "default" && from.dialect.hasDefaults) return [value, ...wholeModule(value)];
  return modulesOf(from.world.modules.submodule(from.file, module, name), from, via);
}

/** An `#include` pastes a file's text, so the includer also has what that file keeps from the linker. */
function staticIn(unit: Unit, name: string): Values {
  if (unit.exported(name) !== undefined) return NONE;
  const isStatic = ({ exported, container, parent }: Entity["declaration"]) =>
    !exported && !container && parent === undefined;
  return unit
    .entitiesNamed(name)
    .filter(({ declaration }) => isStatic(declaration))
    .map(named);
}

/** What the files of one module or package offer under a name. */
export function exportedBy(world: World, files: readonly IndexedFile[], name: string): Values {
  return merge(likelyExporters(world.snapshot, files, name), (file) => exportOf(world.unit(file), name));
}

/** What the files of a unit's own package offer under a name. */
export function exportedByPackage({ world, file }: Unit, name: string): Values {
  return merge(world.packageExporters(file.path, name), (other) => exportOf(world.unit(other), name));
}

function exportOf(unit: Unit, name: string): Values {
  const expr = unit.exported(name);
  if (expr !== undefined) return resolve(unit, expr);
  if (unit.outward.forwarded.length === 0 || name === WHOLE_MODULE) return NONE;
  return unit.world.memo.keyed(unit.exportCells, name, () => {
    const forwarded = starsOffering(unit, unit.outward.forwarded, name);
    const found = throughStars(unit, forwarded, name);
    if (found.length > 0 || !unit.dialect.hasDefaults || name === "default") return found;
    // An external module seems to have every name, so it comes last.
    const external = forwarded.flat().filter(({ kind }) => kind === "external");
    return unit.world.evaluator.memberOf(unit, external, name);
  });
}

/** Looks for a name in the workspace modules that a file takes everything from. */
export function throughStars(unit: Unit, stars: readonly Values[], name: string): Values {
  if (unit.dialect.starTakes?.(name) === false) return NONE;
  const offers = stars
    .map((star) => star.filter(({ kind }) => kind !== "external"))
    .map((modules) => unit.world.evaluator.memberOf(unit, modules, name))
    // `using static` takes no constructors, which have the names of types.
    .map((offer) => offer.filter((it) => !isConstructor(it)))
    .filter((offer) => offer.length > 0);
  if (offers.length < 2 || unit.dialect.lastStarWins) return offers.at(-1) ?? NONE;
  const inWorkspace = offers.filter((offer) => offer.some(({ kind }) => kind !== "external"));
  const all = merge(inWorkspace.length > 0 ? inWorkspace : offers, (offer) => offer);
  const agree = inWorkspace.every((offer) => offer.length === all.length);
  return agree || arePartsOfOneType(all) ? all : doubted(all, "ambiguous-star-export");
}

function isConstructor(value: Value): boolean {
  if (value.kind !== "named" || value.entity.kind !== "method") return false;
  const { unit, parent, name } = value.entity;
  return parent?.name === name && unit.dialect.constructors(name).includes(name);
}

export function passedThrough(via: readonly Hop[], values: Values): Values {
  if (via.length === 0) return values;
  return values.map((value) =>
    value.kind === "named" || value.kind === "module" ? { ...value, via: [...via, ...value.via] } : value,
  );
}
