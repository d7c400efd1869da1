import type { Flow } from "../../../link/flow/flow.ts";
import { chainOf } from "../../../link/flow/references.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { scalarText, tableAt, textAt } from "../../../manifests/data.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { joinPath } from "../paths.ts";
import { exchange, exchangedBy, type Rewrite } from "./rule.ts";

/** A predicate or a filter of Spring Cloud Gateway. */
interface Step {
  name: string;
  values: string[];
}

/** `StripPrefix=2`, or the same with `name` and `args`. */
export function springStep(written: unknown): Step {
  if (typeof written !== "string")
    return {
      name: textAt(written, "name") ?? "",
      values: Object.values(tableAt(written, "args")).map(scalarText),
    };
  const [name = "", ...rest] = written.split("=");
  const values = rest.join("=").split(",");
  return { name: name.trim(), values: values.map((it) => it.trim()) };
}

/** The gateway ignores the path of `uri`. */
export function springRoute(steps: readonly Step[], uri: string | undefined): Rewrite[] {
  if (uri === undefined) return [];
  const target = uri.replace(/^\$\{[\w.-]+:(.*)\}$/, "$1");
  const paths = steps.flatMap(({ name, values }) => (/^path$/i.test(name) ? values : []));
  return paths.flatMap((from) => {
    const to = steps.reduce<string | undefined>((path, step) => path && filtered(path, step), from);
    return from.startsWith("/") && to ? { from, to, target } : [];
  });
}

function filtered(path: string, { name, values: [first = "", second = ""] }: Step): string | undefined {
  switch (name.toLowerCase()) {
    case "stripprefix": {
      const segments = path.split("/").filter(Boolean);
      const count = Number(first || 1);
      return count < segments.length || !path.includes("*")
        ? joinPath(segments.slice(count).join("/"))
        : undefined;
    }
    case "prefixpath":
      return joinPath(first, path);
    case "setpath":
      return first;
    case "rewritepath": {
      const exchanged = exchangedBy(first, second.replaceAll("\\", ""));
      return exchanged && exchange(path, exchanged);
    }
    default:
      return path;
  }
}

/** `r.path("/a/**").filters(f -> f.stripPrefix(1)).uri("lb://a")`. `text` has the numbers, which the index lacks. */
export function springBuilders(flow: Flow, file: IndexedFile, text: string): Rewrite[] {
  const code = flow.code(file);
  const lines = text.split("\n");
  const stepsIn = (end: number, isInFilters = false): Step[] =>
    chainOf(code, end)
      .flatMap((link) => flow.callAt(link) ?? [])
      .reverse()
      .flatMap(({ name, positional, line }) => {
        const filters = name === "filters" && !isInFilters ? flow.functionAt(positional[0]) : undefined;
        if (filters)
          return flow.origins({ file, expr: filters.returns }).flatMap(({ expr }) => stepsIn(expr, true));
        const count = name === "stripPrefix" && /stripPrefix\((\d+)\)/.exec(lines[line - 1] ?? "")?.[1];
        return { name, values: count ? [count] : positional.map((it) => textOf(flow, it) ?? HOLE) };
      });
  return code.calls
    .filter(({ name }) => name === "uri")
    .flatMap((call) => springRoute(stepsIn(call.expr), textOf(flow, call.positional[0]) ?? HOLE));
}
