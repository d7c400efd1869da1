import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, WHOLE_MODULE } from "../../extract/code.ts";
import { hiding } from "../../extract/facts.ts";
import { evaluate } from "./evaluate.ts";
import type { Unit, Values } from "./model.ts";

/** Up to this many star imports are searched one by one, with no index. */
const FEW_STARS = 32;

/** By exported name, positions in a list of star imports. */
interface StarIndex {
  byName: Map<string, number[]>;
  /** Those that may offer any name. */
  open: number[];
}

const indexOfStars = perList(indexStars);
const followedIn = perList(followed);

/** Caches by unit as well as by list, since files with the same text share a list, even across snapshots. */
function perList<T>(compute: (unit: Unit, stars: readonly Expr[]) => T) {
  const known = new WeakMap<Unit, Map<readonly Expr[], T>>();
  return (unit: Unit, stars: readonly Expr[]): T => {
    const byList = cached(known, unit, () => new Map<readonly Expr[], T>());
    return cached(byList, stars, () => compute(unit, stars));
  };
}

/** The values of those `stars` that may offer a name, in order. A barrel may have thousands that cannot. */
export function starsOffering(unit: Unit, stars: readonly Expr[], name: string): Values[] {
  const hides = (star: Expr) => {
    const module = unit.at(star);
    return module.kind === "import" && unit.imports[module.index]?.form.split(" ").includes(hiding(name));
  };
  return likelyStars(unit, stars, name).flatMap((star) => (hides(star) ? [] : [evaluate(unit, star)]));
}

function likelyStars(unit: Unit, stars: readonly Expr[], name: string): readonly Expr[] {
  if (stars.length <= FEW_STARS) return stars;
  if (!unit.dialect.starTakes) return followedIn(unit, stars);
  const { byName, open } = indexOfStars(unit, stars);
  const positions = [...(byName.get(name) ?? []), ...open].sort((a, b) => a - b);
  return positions.map((position) => stars[position] ?? 0);
}

/** Resolving a star whose path comes from another star searches all the others, so only the first few of those are followed. */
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
  const mayForward = (it: Unit) => it.outward.forwarded.length > 0 && it.exported(name) === undefined;
  return files.some((file) => mayForward(unit.world.unit(file)));
}

function indexStars(unit: Unit, stars: readonly Expr[]): StarIndex {
  const offers: StarIndex = { byName: new Map(), open: [] };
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
