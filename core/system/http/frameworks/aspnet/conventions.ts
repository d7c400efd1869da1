import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { pathOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";
import { baseNames, nameOf, typesIn } from "../classes.ts";

const TRANSFORMER = "RouteTokenTransformerConvention";
export const CONVENTION_SIGNS = [TRANSFORMER, "AttributeRouteModel", "Conventions"];

/** Code that rewrites every controller's routes at start-up. What it does is inferred, so the routes are not proven. */
export interface Conventions {
  prefix: string;
  /** A transformer spells `BillItems` in its own way, which is nearly always `bill-items`. */
  isKebabCase: boolean;
}

export function conventionsIn(flow: Flow, files: readonly IndexedFile[]): (file: IndexedFile) => Conventions {
  const calls = files.flatMap((file) => flow.code(file).calls);
  const transformers = calls.filter(({ name }) => name === TRANSFORMER);
  const rewriters = new Set(
    typesIn(flow, files)
      .filter((type) =>
        baseNames(flow, type).some((it) => /^I(Application|Controller)Model(Convention|Provider)$/.test(it)),
      )
      .filter(({ file }) =>
        flow.code(file).calls.some(({ name }) => /AttributeRouteModel$|^CombineTemplates$/.test(name)),
      )
      .map((type) => nameOf(flow, type)),
  );
  const installed = calls.filter(({ name }) => rewriters.has(name));
  const prefixes = installed.map((call) => ({ file: call.file, prefix: givenPrefix(flow, call, calls) }));
  return (file) => {
    const found = new Set(closestTo(file, prefixes).map(({ prefix }) => prefix));
    const isKebabCase = closestTo(file, transformers).length > 0;
    const prefix = found.size === 1 ? [...found].join() : "";
    return { prefix: rewriters.size > 0 ? prefix + ASSUMED : "", isKebabCase };
  };
}

/** The text in `new Prefixing("api")` or `new Prefixing(new RouteAttribute("api"))`, or in the call of a helper around it. */
function givenPrefix(flow: Flow, made: Call, calls: readonly Call[]): string {
  const textIn = ({ positional: [first] }: Call) =>
    pathOf(flow, first) ?? textOf(flow, flow.madeBy(first)?.positional[0]);
  const helper = nameOf(flow, { file: made.file, declaration: made.owner });
  return [made, ...calls.filter(({ name }) => name === helper)].map(textIn).find(Boolean) ?? "";
}
