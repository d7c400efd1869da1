import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
import { ANY } from "../names.ts";
import { type ClientReader, defineClient } from "./reader.ts";

/** How a language's code asks for a route by its name. */
export interface RouteNaming {
  client: string;
  filters: readonly FileFilter[];
  /** The name that a call asks for. */
  nameOf(flow: Flow, call: Call): string | undefined;
  /** The calls with which a test sends a request. The test client's reader gives those their method. */
  senders: RegExp;
  /** The method of a form or link that a call makes of the URL that it is given. */
  methodOf?(flow: Flow, call: Call): string | undefined;
}

/** The name of the route that a value's URL was built from, through variables. */
export function nameBehind(flow: Flow, value: Origin | undefined, naming: RouteNaming): string | undefined {
  const calls = flow.origins(value).flatMap((it) => flow.callAt(it) ?? []);
  return calls.map((call) => naming.nameOf(flow, call)).find(Boolean);
}

/** A URL that is only built is taken for a link, and so asks for the GET route of its name where there is one. */
export function namedRoutes(naming: RouteNaming): ClientReader {
  return defineClient({
    name: naming.client,
    filters: naming.filters,
    inFile(flow, file) {
      const { calls } = flow.code(file);
      const asking = calls.flatMap((call) => {
        const routeName = naming.nameOf(flow, call);
        return routeName ? { call, routeName } : [];
      });
      const methods = asking.length > 0 ? methodsOfUses(flow, calls, naming) : undefined;
      return asking.map(({ call: { expr, line, owner }, routeName }) => {
        return { given: methods?.get(expr), routeName, line, owner };
      });
    },
    read(files, foundIn, { endpoints }) {
      const known = new Set(endpoints.flatMap(({ names }) => names));
      const linkable = new Set(endpoints.flatMap(({ names, method }) => (method === "GET" ? names : [])));
      return (known.size > 0 ? files : []).flatMap((file) =>
        foundIn(file).flatMap(({ given, routeName, line, owner }) => {
          const method = given ?? (linkable.has(routeName) ? "GET" : ANY);
          return method && known.has(routeName)
            ? { method, url: "", routeName, client: naming.client, file: file.path, line, owner }
            : [];
        }),
      );
    },
  });
}

/** By expression, the method that a value is used with. It is empty for what a test sends. */
function methodsOfUses(flow: Flow, calls: readonly Call[], naming: RouteNaming): Map<number, string> {
  const methods = new Map<number, string>();
  for (const call of calls) {
    const method = naming.senders.test(call.name) ? "" : naming.methodOf?.(flow, call);
    if (method === undefined) continue;
    const urls = [...call.positional.slice(0, 2), flow.option(call, "url")].flatMap((it) => flow.origins(it));
    for (const { file, expr } of urls) if (file === call.file) methods.set(expr, method);
  }
  return methods;
}
