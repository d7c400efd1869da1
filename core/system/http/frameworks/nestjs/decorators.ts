import type { Origin, Site } from "../../../../link/bind/index.ts";
import { argumentFor } from "../../../../link/flow/arguments.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../../link/flow/strings.ts";
import { orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";
import { annotationsOn } from "../annotations.ts";

const MAX_WRAPPERS = 3;

/** One of Nest's decorators, and the calls of the project's own that lead to it, innermost first. */
export interface Decorator {
  call: Call;
  wrappers: Call[];
}

/** The decorators of these names on a declaration, also those that a function returns or gives to `applyDecorators`. */
export function decoratorsNamed(flow: Flow, site: Site, names: readonly string[]): Decorator[] {
  const expand = (call: Call, wrappers: Call[]): Decorator[] => {
    if (call.name === "applyDecorators")
      return call.positional.flatMap((it) => flow.callAt(it) ?? []).flatMap((it) => expand(it, wrappers));
    const returned =
      wrappers.length < MAX_WRAPPERS ? flow.results(call).flatMap((it) => flow.callAt(it) ?? []) : [];
    const inner = returned.flatMap((it) => expand(it, [call, ...wrappers]));
    return orElse(inner, names.includes(call.name) ? [{ call, wrappers }] : []);
  };
  return annotationsOn(flow, site).flatMap((call) => expand(call, []));
}

/** The paths of `@Get("a")`, `@Get(["a", "b"])` or `@Controller({ path: "a" })`. */
export function pathsIn(flow: Flow, { call, wrappers }: Decorator): string[] {
  const read = (value: Origin | undefined, [wrapper, ...outer]: Call[]): string[] => {
    const isOptions = flow.origins(value).some((it) => flow.objectAt(it));
    const path = isOptions ? flow.entry(value, "path") : value;
    if (!path) return [""];
    if (!wrapper) return orElse(pathsOf(flow, path), [HOLE]);
    const fill = (origin: Origin) => {
      const parameter = flow.code(origin.file).parameterAt(origin.expr);
      const given = parameter && argumentFor(flow, parameter, wrapper);
      return given && read(given, outer);
    };
    const isLeftOut = (it: Origin) =>
      flow.origins(it).some(({ file, expr }) => flow.code(file).parameterAt(expr));
    return flow.items(path).flatMap((it) => orElse(textsOf(flow, it, fill), [isLeftOut(it) ? "" : HOLE]));
  };
  return read(call.positional[0], wrappers);
}
