import { type Expr, WHOLE_MODULE } from "../../extract/code.ts";
import { addTo } from "../../groups.ts";
import { cached } from "../../remember.ts";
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

const offersByList = new WeakMap<readonly Expr[], Offers>();

/** The values of those `stars` that may offer a name, in order. A barrel may have thousands that cannot. */
export function starsOffering(unit: Unit, stars: readonly Expr[], name: string): Values[] {
  if (stars.length <= FEW_STARS || !unit.dialect.starTakes) return stars.map((star) => evaluate(unit, star));
  const { byName, open } = cached(offersByList, stars, () => offersOf(unit, stars));
  const positions = [...(byName.get(name) ?? []), ...open].sort((a, b) => a - b);
  return positions.map((position) => evaluate(unit, stars[position] ?? 0));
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
