// What Ruby adds to the meaning of expressions: the two sides of a class, and namespaces that no file declares.

import { type Expr, TOP_LEVEL } from "../../../extract/code.ts";
import { qualifiedName } from "../../../extract/facts.ts";
import { TERMS } from "../../../extract/terms.ts";
import { resolve } from "../evaluate.ts";
import { instancesOf } from "../instances.ts";
import type { Entity, Unit, Values } from "../model.ts";
import { doubtedIfConflicting } from "../partial-types.ts";
import { NONE, named } from "../values.ts";
import { preferring } from "./members.ts";

const MAX_QUALIFIERS = 8;

/** `usual` is what the expression means by the rules that all languages share. */
export function inRuby(unit: Unit, expr: Expr, usual: Values): Values {
  const expression = unit.at(expr);
  if (expression.kind === "instance" && usual.some(({ kind }) => kind === "instance")) {
    // A gem's class that the workspace reopens is still the gem's.
    const foreign = resolve(unit, expression.of).filter(({ kind }) => kind === "external");
    return [...usual, ...instancesOf(foreign, NONE)];
  }
  if (expression.kind !== "member") return usual;
  if (!/^\p{Lu}/u.test(expression.name)) {
    const holder = unit.at(expression.of);
    const isOfClass =
      (holder.kind === "self" || holder.kind === "super") && unit.at(holder.of).kind === "self";
    return preferring(isOfClass, usual);
  }
  if (usual.some(({ kind }) => kind === "named")) return usual;
  const declared = declaredUnder(unit, pathOf(unit, expression.of), expression.name);
  const found = doubtedIfConflicting(declared.map(named));
  return declared.some(isAutoloaded) ? found : [...found, ...usual];
}

function isAutoloaded({ unit, name }: Entity): boolean {
  return unit.file.path.replaceAll("_", "").endsWith(`/${name.toLowerCase()}.rb`);
}

/** The constants of `A::B`, or none if it is no such path. */
function pathOf(unit: Unit, expr: Expr, depth = 0): readonly string[] {
  const last = unit.at(expr);
  if (last.kind === "free" || last.kind === "bound") return [last.name];
  if (last.kind !== "member" || depth > MAX_QUALIFIERS) return NONE;
  const start = pathOf(unit, last.of, depth + 1);
  return start.length > 0 ? [...start, last.name] : NONE;
}

/** The declarations of the form `class A::B`. Rails makes the module `A` from a folder, or else it is a gem's. */
function declaredUnder({ world, file, isTest }: Unit, path: readonly string[], name: string): Entity[] {
  if (path.length === 0) return [];
  const wanted = path.join(".");
  const isUnder = ({ unit, index, declaration }: Entity) => {
    const extension = unit.extensionOf(index);
    if (!extension || (unit.isTest && !isTest)) return false;
    const around = unit.declarations[declaration.parent ?? TOP_LEVEL];
    return [...(around ? [qualifiedName(around)] : []), ...pathOf(unit, extension.type)].join(".") === wanted;
  };
  return world
    .filesWith(TERMS.type(name))
    .filter(({ repo, language }) => repo === file.repo && language === "ruby")
    .flatMap((other) => world.unit(other).entitiesNamed(name))
    .filter(isUnder);
}
