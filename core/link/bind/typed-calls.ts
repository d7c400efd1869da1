/** Chooses among the overloads and extension functions of C# and Kotlin, by the types of receiver and arguments. */

import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, SPREAD, TOP_LEVEL, UNKNOWN, usedBy } from "../../extract/code.ts";
import { type Invocation, parameterFor, parameterType } from "./arguments.ts";
import { dereference, evaluate, resolve } from "./evaluate.ts";
import { fit, MAYBE, NO, YES } from "./fit.ts";
import { ancestorsOf, ownersOf } from "./hierarchy.ts";
import type { Entity, Unit, Value, ValueOf, Values } from "./model.ts";
import { enclosingMember, sharedName } from "./names.ts";
import { fittingCall, placeOf, selectOverloads } from "./overloads.ts";
import { isPlatformMember } from "./platform.ts";
import { receiversAt } from "./receivers.ts";
import { substitute, typeSubstitution, withConstraints } from "./substitute.ts";
import { declaredMembers } from "./type-members.ts";
import { doubted, instance, merge, NONE, named } from "./values.ts";

type Named = ValueOf<"named"> & Value;

const isFunction = (value: Value): value is Named => value.kind === "named" && value.entity.isFunction;
const receiverOf = ({ callable }: Entity) => callable?.receiver ?? UNKNOWN;
const isExtension = (value: Value): value is Named =>
  isFunction(value) && receiverOf(value.entity) !== UNKNOWN;
const extendedBy = ({ entity }: Named) => evaluate(entity.unit, receiverOf(entity));

/** The callees that decide a call's result, in any language. A mere namesake has no say in it. */
export function selectedCallees(call: Invocation, callee: Expr): Values {
  const { unit, items } = call;
  if (!unit.dialect.matchesTypes) return selectOverloads(unit, resolve(unit, callee), items);
  return typedCallees(call, callee).filter(({ doubt }) => doubt !== "name-only");
}

/** What a call of the expression `callee` runs. */
export function typedCallees(call: Invocation, callee: Expr): Values {
  const { unit, items } = call;
  const values = resolve(unit, callee);
  const use = unit.at(callee);
  if (call.constructs || !("name" in use)) return selectOverloads(unit, values, items);
  const receivers = use.kind === "member" ? withConstraints(evaluate(unit, use.of)) : undefined;
  if (receivers && !receivers.some(({ kind }) => kind === "type" || kind === "module"))
    return onValue(call, callee, use.name, values, receivers);
  if (!values.some(isFunction)) return values;
  if (unit.dialect.extensionsAreStatic) {
    // Called as a static method, an extension takes its receiver as the first argument.
    const extensions = fittingCall(unit, values.filter(isExtension), items.slice(1));
    if (extensions.length > 0 && items.length > 0) return ofOnePlace(extensions);
  }
  const members = values.filter((value) => !isExtension(value));
  const found = receivers
    ? bestMember(call, values)
    : withoutReceiver(call, callee, use.name, values, members);
  return found.length > 0 ? ofOnePlace(found) : selectOverloads(unit, values, items);
}

/** A bare name means a member, or else an extension of an implied receiver, or else a function of the package. */
function withoutReceiver(
  call: Invocation,
  callee: Expr,
  name: string,
  values: Values,
  members: Values,
): Values {
  const { unit } = call;
  const member = bestMember(call, members);
  if (member.length > 0 || !unit.dialect.impliesReceivers) return member;
  const visible = merge([values, visibleNamed(unit, callee, name)], (it) => it);
  const extensions = visible.filter(isExtension);
  const around = [...receiversAt(unit, callee)];
  for (let type = unit.entity(ownerOf(unit, callee)); type; type = type.parent)
    if (type.isContainer) around.push([instance(type)]);
  for (const receiver of around) {
    const exact = extensions.filter((extension) => fit(receiver, extendedBy(extension)) === YES);
    const found = bestFor(call, mostSpecific(bestFor(call, exact)));
    if (found.length > 0) return found;
  }
  const plain = bestFor(
    call,
    visible.filter((value) => !isExtension(value)),
  );
  return plain.length > 0 ? plain : bestFor(call, extensions);
}

/** `receiver.name(...)` means a member if one takes the arguments, and only otherwise an extension. */
function onValue(call: Invocation, callee: Expr, name: string, values: Values, receivers: Values): Values {
  const { unit, items } = call;
  const members = values.filter((value) => !isExtension(value));
  const declared = members.length > 0 || values.length === 0 ? members : hiddenMembers(receivers, name);
  const member = bestMember(call, declared);
  if (member.length > 0) return ofOnePlace(member);

  const offered = unit.dialect.extensionsAreStatic
    ? merge([values, receivers.length > 0 ? ofRepository(unit, name) : NONE], (it) => it)
    : visibleNamed(unit, callee, name);
  const fits = groupBy(offered.filter(isExtension), (extension) => fit(receivers, extendedBy(extension)));
  const exact = mostSpecific(bestFor(call, fits.get(YES) ?? NONE));
  const found = exact.length > 0 ? exact : bestFor(call, fits.get(MAYBE) ?? NONE);
  if (found.length === 0) return selectOverloads(unit, members.length > 0 ? members : declared, items);

  // A type from outside may have a member of the name, which would win.
  const isOwnType = receivers.length > 0 && receivers.every(({ kind }) => kind === "instance");
  const mayBeMember = isPlatformMember(name) && !(isOwnType && members.length === 0);
  const isCertain =
    (exact.length > 0 || isOnlyMeaning(unit, name, receivers)) &&
    (!mayBeMember || found.some((extension) => takesOwnType(call, extension)));
  if (isCertain) return ofOnePlace(found);
  return receivers.length > 0 ? [...members, ...doubted(found, "name-only")] : members;
}

/** The members of base types, where an extension of a subtype was found before them. */
function hiddenMembers(receivers: Values, name: string): Values {
  return merge(receivers, (receiver) =>
    receiver.kind === "instance"
      ? (inheritedLevels(receiver.entity, name, receiver.entity)[0] ?? NONE)
      : NONE,
  );
}

/** For each base type that declares functions of a name, those functions. */
function inheritedLevels(type: Entity, name: string, receiver: Entity | undefined): Values[] {
  return ancestorsOf(type).flatMap((base) => {
    if (base.kind !== "instance") return [];
    const functions = declaredMembers(base.entity, name)
      .filter(isFunction)
      .filter((it) => !isExtension(it as Value));
    const level = functions.map((it) => ({ ...it, receiver }));
    const substitution = typeSubstitution(base.entity, base.typeArguments);
    return level.length > 0 ? [substitute(type.unit.world.memo, level, substitution)] : [];
  });
}

/** A method hides only those inherited ones that take the same arguments. */
function bestMember(call: Invocation, members: Values): Values {
  const first = members.find(isFunction);
  if (!first) return NONE;
  let best: Values = bestFor(call, members);
  if (defaultsLeft(call, best) === 0) return best;
  for (const level of ownersOf(first.entity).flatMap((it) =>
    inheritedLevels(it, first.entity.name, first.receiver),
  )) {
    const inherited = doubted(bestFor(call, level), first.doubt);
    if (defaultsLeft(call, inherited) < defaultsLeft(call, best)) best = inherited;
  }
  return best;
}

/** The fewest parameters that one of the functions is given no argument for. It is infinite if there is none. */
function defaultsLeft({ items }: Invocation, functions: Values): number {
  const counts = functions.filter(isFunction).map(({ entity }) => entity.callable?.parameters.length ?? 0);
  return Math.max(0, Math.min(...counts) - items.length);
}

/** The functions that no argument rules out, and of those the ones that most arguments are known to fit. */
function bestFor(call: Invocation, values: Values): Named[] {
  const scores = groupBy(fittingCall(call.unit, values, call.items).filter(isFunction), (candidate) => {
    const fits = argumentFits(call, candidate).map(({ fit }) => fit);
    return fits.includes(NO) ? -1 : fits.filter((it) => it === YES).length;
  });
  return scores.get(Math.max(0, ...scores.keys())) ?? [];
}

function argumentFits(call: Invocation, candidate: Named): { fit: number; declared: Values }[] {
  const callee = dereference([candidate]).find((value) => value.kind === "function");
  if (!callee) return [];
  const hasRest = candidate.entity.callable?.parameters.some(({ name }) => name === SPREAD);
  return call.items.map((item, position) => {
    const declared = parameterType(callee, parameterFor(callee, call, position));
    const found = fit(evaluate(call.unit, item), declared);
    // An array may stand for all the items of a rest parameter.
    return { fit: hasRest ? Math.max(found, MAYBE) : found, declared };
  });
}

/** No member of a type from outside the workspace asks for one of the workspace's types. */
function takesOwnType(call: Invocation, candidate: Named): boolean {
  return argumentFits(call, candidate).some(
    ({ fit, declared }) => fit === YES && declared.some(({ kind }) => kind === "instance"),
  );
}

/** Leaves out an extension of a base type where another extends its subtype. */
function mostSpecific(extensions: Named[]): Named[] {
  const isWider = (a: Named, b: Named) =>
    fit(extendedBy(b), extendedBy(a)) === YES && fit(extendedBy(a), extendedBy(b)) !== YES;
  return extensions.filter((extension) => !extensions.some((other) => isWider(extension, other)));
}

/** Whether a Kotlin file can mean nothing by a name but an extension, even on a receiver of an uncertain type. */
function isOnlyMeaning(unit: Unit, name: string, receivers: Values): boolean {
  if (!unit.dialect.impliesReceivers) return false;
  const isNamedHere = importsOf(unit).has(name) || unit.entitiesNamed(name).length > 0;
  const isPlatform = ({ kind, ...value }: Value) =>
    kind !== "external" || ("module" in value && value.module === "");
  if (!isNamedHere && !(receivers.length > 0 && receivers.every(isPlatform))) return false;
  return unit.world.methodsNamed(name, unit.family).every((method) => receiverOf(method) !== UNKNOWN);
}

function ofRepository(unit: Unit, name: string): Values {
  return unit.world
    .methodsNamed(name, unit.family)
    .filter((method) => method.unit.file.repo === unit.file.repo && (unit.isTest || !method.unit.isTest))
    .filter((method) => method.unit === unit || method.declaration.exported)
    .map(named);
}

/** The functions of a name that a place in a Kotlin file can see. */
function visibleNamed(unit: Unit, callee: Expr, name: string): Values {
  const owner = ownerOf(unit, callee);
  const around = new Set<Entity | undefined>([undefined]);
  for (let entity = unit.entity(owner); entity; entity = entity.parent) around.add(entity);
  const sources = [
    unit.entitiesNamed(name).flatMap((entity) => (around.has(entity.parent) ? named(entity) : [])),
    enclosingMember(unit, name, owner).filter((it) => isExtension(it) && it.entity.parent),
    ...(importsOf(unit).get(name) ?? []).map(({ target }) => resolve(unit, target)),
    sharedName(unit, name),
  ];
  return merge(sources, (values) => values.filter(isFunction));
}

const owners = new WeakMap<Unit, Map<Expr, number>>();
const imports = new WeakMap<Unit, Map<string, { target: Expr }[]>>();

function ownerOf(unit: Unit, callee: Expr): number {
  const { code } = unit;
  const all = cached(owners, unit, () => new Map(code.references.map((it) => [usedBy(code, it), it.owner])));
  return all.get(callee) ?? TOP_LEVEL;
}

function importsOf(unit: Unit) {
  return cached(imports, unit, () => groupBy(unit.code.namings, ({ name }) => name));
}

/** Overloads that lie together are one node of the graph. */
function ofOnePlace(functions: Values): Values {
  const places = new Set(functions.filter(isFunction).map(({ entity }) => placeOf(entity)));
  return places.size > 1 ? doubted(functions, "several-targets") : functions;
}
