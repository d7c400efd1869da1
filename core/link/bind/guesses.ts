// The methods that a member of an unknown receiver could be. Each rule judges one method alone, so that a search for
// one method's callers agrees with a search from the caller.
import type { Family, Language } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import { termsOf } from "../../base/terms.ts";
import { type Expr, type ReferenceRelation, SPREAD } from "../../extract/code.ts";
import { evaluate } from "./evaluate.ts";
import { ownersOf } from "./hierarchy.ts";
import type { Entity, Unit } from "./model.ts";
import { magicNamesakes } from "./php/magic-names.ts";
import { isUnseen } from "./php/view-data.ts";
import { NONE } from "./values.ts";

interface Use {
  expr: Expr;
  relation: ReferenceRelation;
  /** The arguments, if it is a call. */
  items: readonly Expr[] | undefined;
}

/** Methods of the standard libraries and of ORMs, in lower case and with letters only. They are mostly called on those. */
const COMMON = new Set(
  `add addall addrange all any append apply asref at begin call catch clear clone close compareto concat contains
  containskey copy count create default delete each empty end entries equals error exists extend filter find first flush fmt
  foreach format get gethashcode getvalue has hashcode includes indexof insert isempty items iter iterator join json key keys
  last len length lock log map match max min next open parse pop push pushback put read reduce remove replace reset
  save select send set setdefault size slice sort split start startswith stream string strip text then tolist tostring
  trim tryparse update value valueof values where write`.split(/\s+/),
);
/** Every value has these, so it is no hint that the file names the type. */
const OF_EVERY_OBJECT =
  /^(?:equals|to_?string|(?:get)?hashcode|clone|fmt|to_[sahi]|inspect|(?:is_a|nil|blank|present)\?)$/i;
/** Where the language refuses a call of a private method from outside. */
const HIDES_PRIVATE: readonly Family[] = ["javascript", "jvm", "csharp", "php", "swift"];
/** Where a function may read arguments that it does not declare. */
const TAKES_UNDECLARED: readonly Family[] = ["javascript", "php"];
/** Where a call gives each parameter. */
const EXACT_CALLS: readonly Language[] = ["java", "go", "rust"];
const MAX_LINKS = 4;

const namesByUnit = new WeakMap<Unit, Set<string>>();

/** Those that are not among `known` already. */
export function guessesFor(
  unit: Unit,
  use: Use,
  only: Entity | undefined,
  known: readonly { entity: Entity }[],
): readonly Entity[] {
  const member = unit.at(use.expr);
  if (member.kind !== "member" || unit.at(member.of).kind === "import") return NONE;
  const isCommon =
    OF_EVERY_OBJECT.test(member.name) || COMMON.has(member.name.replace(/[_?!]/g, "").toLowerCase());
  const methods = namesakes(unit, member, use.relation, only).filter(
    (method) => takes(method, unit, use.items) && (!isCommon || isHintedAt(method, unit, member.of)),
  );
  const isNew = (method: Entity) => !known.some(({ entity }) => entity === method);
  if (unit.family !== "php") return methods.filter(isNew);
  const holders = () => {
    const values = evaluate(unit, member.of);
    return values.some(isUnseen) ? NONE : values;
  };
  const magic = magicNamesakes(unit, use.expr, member.name, only, holders).filter((it) =>
    isWithinReach(it, unit),
  );
  return [...methods, ...magic].filter(isNew);
}

function namesakes(
  unit: Unit,
  { of, name }: { of: Expr; name: string },
  relation: ReferenceRelation,
  only: Entity | undefined,
): readonly Entity[] {
  if (only && (only.kind !== "method" || only.name !== name)) return NONE;
  const methods = only ? [only] : unit.world.methodsNamed(name, unit.family);
  if (methods.length === 0 || evaluate(unit, of).some(({ kind }) => kind === "module")) return NONE;
  const fits = (method: Entity) => isWithinReach(method, unit) && (relation === "calls" || method.isAccessor);
  return only
    ? methods.filter(fits)
    : cached(unit.namesakes, `${relation} ${name}`, () => methods.filter(fits));
}

/** Private methods and those of test code can be called only from their own file or folder. */
function isWithinReach({ unit: declaring, declaration, name, parent }: Entity, user: Unit): boolean {
  if (declaring === user) return true;
  if (declaring.file.repo !== user.file.repo || declaring.family !== user.family) return false;
  if (!user.world.modules.canUse(user.file, declaring.file)) return false;
  // All members of a local class count as not exported, private or not.
  const isPrivate =
    !declaration.exported && parent?.declaration.exported && HIDES_PRIVATE.includes(user.family);
  if (isPrivate || name.startsWith("#")) return false;
  if (declaring.isTest && !user.isTest) return false;
  const isLocal = declaring.isTest || (!declaration.exported && declaring.dialect.extensions === "folder");
  return !isLocal || user.folder === declaring.folder;
}

/** Whether a method can be given these arguments. A decorator may change what it takes. */
function takes(method: Entity, user: Unit, items: readonly Expr[] | undefined): boolean {
  const parameters = method.callable?.parameters;
  if (!items || !parameters || method.isAccessor || parameters.some(({ name }) => name === SPREAD))
    return true;
  const given = items.map((item) => user.at(item));
  if (given.some((item) => item.kind === "entry" && item.name === SPREAD)) return true;
  if (EXACT_CALLS.includes(method.unit.file.language)) return given.length === parameters.length;
  if (user.family === "python" && method.definition.decorators.length > 0) return true;
  if (parameters.length === 0 && TAKES_UNDECLARED.includes(user.family)) return true;
  // Several keywords may fill one parameter, and Ruby's block fills none.
  const counted = given.filter(
    ({ kind }) => kind !== "entry" && (kind !== "function" || user.family !== "ruby"),
  );
  return counted.length <= parameters.length;
}

/** Whether the calling file names the method's type, or a name in the receiver has a word of that type's name. */
function isHintedAt(method: Entity, user: Unit, receiver: Expr): boolean {
  const owners = ownersOf(method).map(({ name }) => name);
  const isNamed = method.unit === user || owners.some((name) => namesIn(user).has(name));
  if (owners.length === 0 || (isNamed && !OF_EVERY_OBJECT.test(method.name))) return true;
  const hints = new Set(partsOf(nearestName(user, receiver)));
  return owners.some((name) => partsOf(name).some((part) => hints.has(part)));
}

function partsOf(name: string): string[] {
  return termsOf(name).map((term) => term.replace(/s$/, ""));
}

function namesIn(unit: Unit): Set<string> {
  const spelt = () =>
    unit.code.expressions.flatMap((it) => ("name" in it && it.kind !== "string" ? it.name : []));
  return cached(namesByUnit, unit, () => new Set(spelt()));
}

/** `b` for `a.b()[0]`. A parameter goes by its own name. */
function nearestName(unit: Unit, end: Expr, steps = 0): string {
  const link = unit.at(end);
  switch (link.kind) {
    case "free":
    case "bound":
    case "member":
    case "fixture":
      return link.name;
    case "parameter":
      return unit.callableAt(link.index)?.parameters[link.position]?.name ?? "";
    case "call":
    case "element":
    case "iteration":
      return steps < MAX_LINKS ? nearestName(unit, link.of, steps + 1) : "";
    default:
      return "";
  }
}
