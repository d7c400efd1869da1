// What Ruby adds to the look-up of a member: class methods, the classes that include a module, and Active Record.

import { MODIFIERS } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { ancestorsOf, inheritsFrom, ownersOf } from "../hierarchy.ts";
import { precomputed } from "../memo.ts";
import type { Entity, Unit, Value, Values } from "../model.ts";
import { firstPartOf } from "../partial-types.ts";
import { lookUp } from "../type-members.ts";
import { doubted, instance, merge, NONE, named } from "../values.ts";

/** A module that more classes include says little about its `self`. */
const MAX_INCLUDERS = 64;

const OF_EVERY_TEST = /^(?:Mini[tT]est\.(?:Assertions|Test)|Test\.Unit\.Assertions|ActiveSupport\.TestCase)$/;

const GIVES_RECORD =
  /^(?:find|find_by\w*|find_or_\w+|find_sole_by|find_signed|create|create_or_find_by|first_or_\w+|build|first|second|last|take|sole|detect|sample|min_by|max_by)!?$/;
const GIVES_RELATION =
  /^(?:all|where|rewhere|not|or|and|merge|order|reorder|reverse_order|limit|offset|includes|preload|eager_load|joins|left_joins|left_outer_joins|references|distinct|unscoped?|none|lock|readonly|excluding|load|to_a|page|per|paginate|reverse|uniq|sort_by|select|reject|each|each_with_index|find_each)$/;
const YIELDS_RECORDS = /^(?:map|flat_map|filter_map|collect|group_by|index_by|sum|count|any\?|all\?|none\?)$/;

export const isStatic = ({ definition }: Entity) => (definition.modifiers & MODIFIERS.static) !== 0;
const isClassMethod = (value: Value) => value.kind === "named" && isStatic(value.entity);

/** Of the members that share a name, those that an instance has. */
export const ofInstance = (members: Values) => members.filter((member) => !isClassMethod(member));

/** Where a class method and an instance method share a name, keeps those of one side. */
export function preferring(classMethods: boolean, members: Values): Values {
  const isOfInstance = (value: Value) => value.kind === "named" && !isClassMethod(value);
  if (!members.some(isClassMethod) || !members.some(isOfInstance)) return members;
  return classMethods ? members.filter(isClassMethod) : ofInstance(members);
}

/** Adds the nearest member of the other side, since an instance method hides no inherited class method, nor the reverse. */
export function withBothSides(type: Entity, name: string, find: (type: Entity) => Values): Values {
  const nearest = find(type);
  const [first] = nearest;
  if (first?.kind !== "named" || first.entity.kind !== "method") return nearest;
  const isOther = (value: Value) => value.kind === "named" && isClassMethod(value) !== isClassMethod(first);
  const { world, family } = type.unit;
  if (nearest.some(isOther) || !world.methodsNamed(name, family).map(named).some(isOther)) return nearest;
  for (const base of ancestorsOf(type)) {
    const inherited =
      base.kind === "instance" && base.entity.kind === "class" ? find(base.entity).filter(isOther) : NONE;
    if (inherited.length > 0) return [...nearest, ...inherited];
  }
  return nearest;
}

/** The methods that the workspace adds to what every object, or every test, inherits from outside it. */
export function addedToForeign(user: Unit, name: string): Values {
  const isInherited = ({ unit, declaration: { container = "" } }: Entity) =>
    unit.file.repo === user.file.repo &&
    (/^(?:Object|Kernel)$/.test(container)
      ? user.isTest || !unit.isTest
      : user.isTest && OF_EVERY_TEST.test(container));
  const found = ofInstance(user.world.methodsNamed(name, user.family).filter(isInherited).map(named));
  return doubted(found, found.length > 1 ? "several-targets" : undefined);
}

/** The same for a class. A mailer's class, for one, also answers to the methods of its instances. A model's does not. */
export function ofClass(type: Entity, members: Values): Values {
  if (members.some(isClassMethod)) return members.filter(isClassMethod);
  const isOfInstances = (value: Value) =>
    value.kind === "named" && value.entity.kind === "method" && value.entity.parent?.kind === "class";
  return members.some(isOfInstances) && isModel(type) ? NONE : members;
}

function isModel(type: Entity): boolean {
  return ancestorsOf(type).some(
    (base) =>
      base.kind === "external" && /^(?:ActiveRecord\.Base|ApplicationRecord)\./.test(base.path.join(".")),
  );
}

/** A query method of a model. A relation answers to the model's scopes and class methods, so the model stands for it. */
export function queryMethod(type: Entity, name: string): Values {
  const [givesRecord, givesRelation] = [GIVES_RECORD.test(name), GIVES_RELATION.test(name)];
  if (!(givesRecord || givesRelation || YIELDS_RECORDS.test(name)) || !isModel(type)) return NONE;
  const record = [instance(type)];
  const result: Values = givesRecord ? record : givesRelation ? [{ kind: "type", entity: type }] : NONE;
  return [{ kind: "native", result: () => result, callback: [precomputed<Value>(record)] }];
}

/** The classes and modules that include a module, or extend themselves with it. */
export function includersOf(module: Entity): Entity[] {
  const first = firstPartOf(module);
  const found = first.remember("includers", () => {
    const { world, family, file } = module.unit;
    const isIt = (base: Value) => base.kind === "instance" && firstPartOf(base.entity) === first;
    const users = world.filesWith(TERMS.mention(module.name)).filter(({ repo }) => repo === file.repo);
    return users
      .map((user) => world.unit(user))
      .filter((unit) => unit.family === family && unit.isTest === module.unit.isTest)
      .flatMap((unit) => [...unit.declarations.keys()].flatMap((index) => unit.entity(index) ?? []))
      .filter((type) => type.definition.bases.length > 0 && ancestorsOf(type).some(isIt))
      .slice(0, MAX_INCLUDERS)
      .map(named);
  });
  return found.flatMap((value) => (value.kind === "named" ? value.entity : []));
}

/** A method that a type lacks, but that its subclasses or the classes which include it have. */
export function memberOfSubtypes(type: Entity, name: string): Values {
  const { world, family } = type.unit;
  if (world.filesWith(TERMS.method(name)).length === 0) return NONE;
  const found = type.remember(`below.${name}`, () =>
    type.kind === "module"
      ? merge(includersOf(type), (includer) => lookUp(includer, name, false))
      : world
          .methodsNamed(name, family)
          .filter((method) => !method.unit.isTest || type.unit.isTest)
          .filter((method) => ownersOf(method).some((owner) => owner !== type && inheritsFrom(owner, type)))
          .map(named),
  );
  return doubted(
    found.filter(({ kind }) => kind === "named"),
    "dispatch",
  );
}
