import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type CodeFacts, type Expr, WHOLE_MODULE } from "../../extract/code.ts";
import { evaluate } from "./evaluate.ts";
import type { Unit } from "./unit.ts";
import type { Values } from "./values.ts";

/** So few are asked one by one. */
const FEW_STARS = 32;

/** Positions in a list of modules that are taken whole. */
interface Offers {
  byName: Map<string, number[]>;
  /** Those that may offer any name. */
  open: number[];
}

const offersIn = perList(offersOf);
const followedIn = perList(followed);

/** A list alone is no key: files of the same text share it, in this snapshot and in later ones. */
function perList<T>(compute: (unit: Unit, stars: readonly Expr[]) => T) {
  const known = new WeakMap<Unit, Map<readonly Expr[], T>>();
  return (unit: Unit, stars: readonly Expr[]): T => {
    const byList = cached(known, unit, () => new Map<readonly Expr[], T>());
    return cached(byList, stars, () => compute(unit, stars));
  };
}

/** The values of those `stars` that may offer a name, in order. A barrel may have thousands that cannot. */
export function starsOffering(unit: Unit, stars: readonly Expr[], name: string): Values[] {
  if (stars.length <= FEW_STARS) return stars.map((star) => evaluate(unit, star));
  if (!unit.dialect.starTakes) return followedIn(unit, stars).map((star) => evaluate(unit, star));
  const { byName, open } = offersIn(unit, stars);
  const positions = [...(byName.get(name) ?? []), ...open].sort((a, b) => a - b);
  return positions.map((position) => evaluate(unit, stars[position] ?? 0));
}

/** Each star whose own path comes through another has all the others searched, so only a few of those count. */
function followed(unit: Unit, stars: readonly Expr[]): Expr[] {
  const tooMany = new Set(stars.filter((star) => needsStars(unit, star)).slice(FEW_STARS));
  return stars.filter((star) => !tooMany.has(star));
}

/** As in Rust's `use crate::Shape::*`, where the crate has `Shape` from a star. */
function needsStars(unit: Unit, star: Expr): boolean {
  let first = unit.at(star);
  while (first.kind === "member" && unit.at(first.of).kind === "member") first = unit.at(first.of);
  const root = first.kind === "member" ? unit.at(first.of) : first;
  if (first.kind !== "member" || root.kind !== "import") return root.kind === "free";
  const { name } = first;
  const files = unit.world.modules.resolutionOf(unit.file, root.index).modules.flatMap(({ files }) => files);
  const mayForward = ({ forwarded, exports }: CodeFacts) => forwarded.length > 0 && !exports.has(name);
  return files.some((file) => mayForward(unit.world.unit(file).code));
}

function offersOf(unit: Unit, stars: readonly Expr[]): Offers {
  const offers: Offers = { byName: new Map(), open: [] };
  for (const [position, star] of stars.entries()) {
    const names = namesOffered(unit, star);
    if (!names) offers.open.push(position);
    for (const name of names ?? []) addTo(offers.byName, name, position);
  }
  return offers;
}

/** Undefined unless the star leads to plain files, whose own exports are all that they have. */
function namesOffered(unit: Unit, star: Expr): Set<string> | undefined {
  const expression = unit.at(star);
  if (expression.kind !== "import") return undefined;
  const { status, modules } = unit.world.modules.resolutionOf(unit.file, expression.index);
  if (status === "external") return unit.dialect.hasDefaults ? undefined : new Set();
  const codes = modules.flatMap(({ files }) => files.map((file) => unit.world.unit(file).code));
  const isOpen =
    modules.some(({ folders }) => folders) ||
    codes.some(({ forwarded, exports }) => forwarded.length > 0 || exports.has(WHOLE_MODULE));
  return isOpen ? undefined : new Set(codes.flatMap(({ exports }) => [...exports.keys()]));
}
