import { type Expr, type Reference, type ReferenceRelation, UNKNOWN } from "../../extract/code.ts";
import { indirectlyCalled } from "../../extract/spellings.ts";
import { functionsIn } from "./c/function-pointers.ts";
import { appliedBy } from "./callables.ts";
import { inValuePosition, resolve } from "./evaluate.ts";
import { passedThrough } from "./exports.ts";
import { orForeignExtensions } from "./foreign-extensions.ts";
import { guessesFor } from "./guesses.ts";
import type { Entity, Unit, Value, ValueOf, Values } from "./model.ts";
import { fittingCall, selectOverloads, withoutPrototypes } from "./overloads.ts";
import { canRunFor, overriddenBy, overridesOf } from "./overrides.ts";
import { isUnseen } from "./php/view-data.ts";
import { lookUp } from "./type-members.ts";
import { typedCallees } from "./typed-calls.ts";
import type { GuessLimit, Hop, Uncertainty } from "./types.ts";
import { doubted, MAX_ALTERNATIVES, NONE } from "./values.ts";

export interface Target {
  entity: Entity;
  relation: ReferenceRelation;
  doubt: Uncertainty | undefined;
  via: readonly Hop[];
}

/** Narrows the search for possible targets. */
export interface TargetFilter {
  only?: Entity;
  limit?: GuessLimit | undefined;
  /** With `false`, a member of an unknown receiver leads to no method of its name. */
  guesses?: boolean;
}

type Named = ValueOf<"named">;

const MAX_ALIASES = 64;

const namedIn = (values: Values) => values.filter((value) => value.kind === "named");

/** Every declaration that one reference leads to. */
export function targetsOf(unit: Unit, reference: Reference, filter: TargetFilter): Target[] {
  const { only, limit } = filter;
  const { relation } = reference;
  const expr = unit.usedBy(reference);
  const call = unit.at(reference.target);
  const items =
    relation === "calls" && (call.kind === "call" || call.kind === "new") ? call.items : undefined;
  let values =
    items && unit.dialect.matchesTypes
      ? typedCallees({ unit, expr: reference.target, items, constructs: call.kind === "new" }, expr)
      : selectOverloads(unit, orForeignExtensions(unit, expr, resolve(unit, expr)), items);
  if (relation === "calls") {
    if (values.length === 0) {
      values = namedIn(
        resolve(unit, unit.dialect.hasDefaults ? indirectlyCalled(unit.at(expr)) : UNKNOWN),
      ).filter(({ entity }) => entity.isFunction);
    }
    values = doubted(inValuePosition(values), isFallback(unit, expr) ? "fallback" : undefined);
  }
  const targets: Target[] = [];
  const add = ({ entity, doubt, via }: Named, as: ReferenceRelation) =>
    targets.push({ entity, relation: as, doubt, via });
  for (const { value, isAlias } of throughAliases(values)) {
    const { entity } = value;
    const isConversion = relation === "calls" && isOnlyType(entity);
    // Callers that are not known may pass a sibling, so only the method that all of them override is sure.
    const isOneOfMany = value.isPartial && overriddenBy(entity).length > 0;
    add(
      isOneOfMany ? { ...value, doubt: "dispatch" } : value,
      isAlias || isConversion ? "references" : relation,
    );
    if (relation === "calls" && entity.isContainer && entity.unit.dialect.hasCompanions) {
      const applied = call.kind === "call" ? fittingCall(unit, appliedBy(entity), items ?? NONE) : NONE;
      for (const it of namedIn(doubted(applied, value.doubt))) add({ ...it, via: value.via }, relation);
    } else if (relation === "calls" && entity.isContainer) {
      for (const creator of namedIn(
        withoutPrototypes(fittingCall(unit, constructorsOf(entity), items ?? NONE)),
      ))
        add({ ...creator, via: value.via, doubt: value.doubt }, relation);
    }
    for (const override of dispatchedTo(value, only))
      add({ ...value, entity: override, doubt: "dispatch" }, relation);
    for (const stored of relation === "calls" ? functionsIn(entity) : NONE)
      add({ ...value, entity: stored, doubt: "dispatch" }, relation);
  }
  const isOpen =
    filter.guesses !== false &&
    (values.every(mayBeAnything) ||
      values.some(isUnseen) ||
      namedIn(values).some(({ isPartial }) => isPartial));
  const guesses = isOpen ? guessesFor(unit, { expr, relation, items }, only, targets) : NONE;
  if (limit && guesses.length > limit.most) {
    const name = guesses[0]?.name ?? "";
    limit.onOmitted({ file: unit.file, line: reference.line, relation, name }, guesses.length);
  } else {
    for (const entity of guesses) targets.push({ entity, relation, doubt: "name-only", via: NONE });
  }
  // A crate calls nothing in those that it does not depend on.
  if (unit.family !== "rust") return targets;
  return targets.filter(
    ({ entity, doubt }) => !doubt || unit.world.modules.canUse(unit.file, entity.unit.file),
  );
}

/** The declarations among `values`, and those for which one of them is only another name. */
export function throughAliases(values: Values): { value: Named; isAlias: boolean }[] {
  const found = namedIn(values).map((value) => ({ value, isAlias: false }));
  for (const step of found) {
    const { entity, via, doubt } = step.value;
    if (entity.isFunction || entity.isContainer || found.length > MAX_ALIASES) continue;
    const meant = namedIn(inValuePosition(resolve(entity.unit, aliasedBy(entity))));
    for (const value of namedIn(doubted(passedThrough(via, meant), doubt))) {
      if (value.entity.isAccessor || found.some((known) => known.value.entity === value.entity)) continue;
      step.isAlias = true;
      found.push({ value, isAlias: false });
    }
  }
  return found;
}

/** The value of a variable, if that is written as a name. */
export function aliasedBy({ unit, definition }: Entity): Expr {
  const { kind } = unit.at(definition.value);
  const isName =
    kind === "bound" || kind === "free" || kind === "member" || kind === "import" || kind === "either";
  return isName ? definition.value : UNKNOWN;
}

function isOnlyType({ kind, isContainer, unit }: Entity): boolean {
  return kind === "type" || kind === "interface" || (isContainer && !!unit.dialect.converts);
}

/** Whether a local variable holds what the caller gave, or else a declaration, as in `options.log ?? log`. */
function isFallback(unit: Unit, expr: Expr): boolean {
  const name = unit.at(expr);
  const choice = name.kind === "bound" ? unit.at(name.of) : name;
  if (choice.kind !== "either") return false;
  // A name that Scala imports is a choice between a package's member and an object's.
  if (unit.dialect.hasCompanions && name.kind === "bound") return false;
  return choice.items.slice(0, MAX_ALTERNATIVES).some((item) => {
    const { kind } = unit.at(item);
    if (kind === "parameter" || kind === "instance" || kind === "function") return true;
    return kind === "member" && namedIn(resolve(unit, item)).every(({ entity }) => entity.kind === "field");
  });
}

function constructorsOf(type: Entity): Named[] {
  return type.unit.dialect.constructors(type.name).flatMap((name) => namedIn(lookUp(type, name, false)));
}

function dispatchedTo({ entity, receiver }: Named, only: Entity | undefined): readonly Entity[] {
  if (!receiver || (entity.kind !== "method" && entity.parent?.kind !== "interface")) return NONE;
  const overrides = only
    ? [only].filter((method) => overriddenBy(method).includes(entity))
    : overridesOf(entity);
  return overrides.filter((override) => canRunFor(override, receiver));
}

function mayBeAnything(value: Value): boolean {
  return value.kind === "external" && value.path.length > (value.knownSteps ?? Number.POSITIVE_INFINITY);
}
