// The middleware that an application lists, and the aliases and groups by which routes ask for it.
import { isProduct } from "../../../../base/file-role.ts";
import { groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { declaredHandler, methodOf } from "../../../reading/handlers.ts";
import type { Source } from "../../../reading/php-classes.ts";
import type { Handler } from "../../../reading/places.ts";
import { classesOf } from "../php/classes.ts";
import type { Chain } from "./chain.ts";

export const REGISTERS_MIDDLEWARE = [
  "withMiddleware",
  "aliasMiddleware",
  "middlewareGroup",
  "pushMiddlewareToGroup",
];
export const MIDDLEWARE_METHODS = ["handle", "terminate"];

const KERNEL_FIELD = /^(?:middleware|middlewareGroups|middlewareAliases|routeMiddleware)$/;
/** These take a name, and then its middleware. */
const NAMING = /^(?:aliasMiddleware|middlewareGroup|pushMiddlewareToGroup|group|(?:ap|pre)pendToGroup)$/;
const MAX_NESTING = 3;

/** One middleware, under the name of its alias or group if it has one. */
interface Listed {
  name: string;
  value: Origin;
  source: Source;
}

export function middlewareIn(flow: Flow, file: IndexedFile): Listed[] {
  const listing = (source: Source, name: string, value: Origin): Listed[] => {
    const entries = flow.objectAt(value) ?? [{ name, value }];
    return entries.flatMap((it) =>
      flow.items(it.value).map((item) => ({ name: it.name, value: item, source })),
    );
  };
  const inFields = flow.snapshot
    .declarations(file)
    .flatMap(({ name, kind, line, parent }, declaration) =>
      kind === "field" && KERNEL_FIELD.test(name) && parent !== undefined
        ? listing({ file, line, owner: parent }, "", flow.valueOf({ file, declaration }))
        : [],
    );
  const inCalls = flow.code(file).calls.flatMap((call) => {
    const { name, receiver, positional } = call;
    const isConfiguring = receiver && /^\$?middleware$/i.test(flow.nameAt(receiver));
    if (!isConfiguring && !REGISTERS_MIDDLEWARE.includes(name)) return [];
    const [first, second] = positional;
    if (NAMING.test(name)) return second ? listing(call, textOf(flow, first) ?? "", second) : [];
    if (!/^(?:alias|web|api|append|prepend|use)$/.test(name)) return [];
    const given = [first, flow.option(call, "append"), flow.option(call, "prepend")];
    return given.flatMap((it) => (it ? listing(call, /^(?:web|api)$/.test(name) ? name : "", it) : []));
  });
  return [...inFields, ...inCalls];
}

/** Turns what routes and their groups give to `middleware` into handlers. */
export class Middleware {
  readonly #flow: Flow;
  readonly #named: Map<string, Listed[]>;
  readonly #known = new Map<string, Handler[]>();

  constructor(flow: Flow) {
    const { snapshot } = flow;
    const files = new Set([
      ...snapshot.filesMatching("Http/Kernel.php"),
      ...filesWithAny(snapshot, "structure", REGISTERS_MIDDLEWARE.map(TERMS.mention)),
    ]);
    const listed = [...files].filter(({ path }) => isProduct(path)).flatMap((it) => middlewareIn(flow, it));
    this.#flow = flow;
    this.#named = groupBy(listed, ({ name }) => name);
  }

  /** `chains` are a route's and then its groups', innermost first. */
  of(chains: Chain[]): Handler[] {
    const handlersOf = (option: string) =>
      chains.toReversed().flatMap((chain) => {
        const links = chain.links
          .filter(({ name }) => name === option)
          .flatMap(({ positional }) => positional);
        const values = links.length > 0 ? links : [chain.option(option)];
        return values.flatMap((it) => this.#flow.items(it)).flatMap((it) => this.#handlers(it, 0));
      });
    const without = handlersOf("withoutMiddleware");
    return handlersOf("middleware").filter((it) => !without.some(({ file }) => file === it.file));
  }

  #handlers(value: Origin, depth: number): Handler[] {
    const flow = this.#flow;
    return cached(this.#known, `${idOf(value)} ${depth}`, () => {
      const name = textOf(flow, value)?.split(":")[0];
      if (name && !/[\\{]/.test(name)) {
        const listed = depth < MAX_NESTING ? (this.#named.get(name) ?? []) : [];
        return closestTo(
          value.file,
          listed.map((it) => it.value),
        ).flatMap((it) => this.#handlers(it, depth + 1));
      }
      const methods = classesOf(flow, value).flatMap((type) => methodOf(flow, type, "handle") ?? []);
      return methods.map((method) => declaredHandler(flow, method));
    });
  }
}
