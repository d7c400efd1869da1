import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { TOP_LEVEL, UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { orElse } from "../names.ts";

const ADDS = new Set(["append", "extend", "insert"]);

/** Reads lists of routes, which Python code builds up in steps. */
export class PythonLists {
  readonly #flow: Flow;
  /** By list, what the files add to it. */
  readonly #added = new Map<string, Origin[]>();
  /** By file, the declarations whose value is made from an earlier one of their name. */
  readonly #wrappers = new Map<IndexedFile, Set<number>>();

  constructor(flow: Flow, files: readonly IndexedFile[]) {
    this.#flow = flow;
    for (const { name, receiver, positional } of files.flatMap((file) => flow.code(file).calls)) {
      const added = ADDS.has(name) && positional.at(-1);
      if (!added) continue;
      for (const list of this.#held(receiver))
        if (list.expr !== UNKNOWN) addTo(this.#added, idOf(list), added);
    }
  }

  /** The items of a list, through nested lists, comprehensions and functions. */
  flattened(start: Origin): Origin[] {
    const flow = this.#flow;
    const items: Origin[] = [];
    const pending = new Map(this.#held(start).map((it) => [idOf(it), it]));
    for (const [id, value] of pending) {
      const call = flow.callAt(value);
      const results = call ? flow.results(call).filter(({ expr }) => expr !== UNKNOWN) : [];
      const element = flow.elementAt(value);
      const inner = flow.listAt(value) ?? (element ? [element] : results.length > 0 ? results : undefined);
      if (!inner) items.push(value);
      for (const next of [...(inner ?? []), ...(this.#added.get(id) ?? [])].flatMap((it) => this.#held(it)))
        if (!pending.has(idOf(next))) pending.set(idOf(next), next);
    }
    return items;
  }

  /**
   * The facts give a module's name every value that it ever has. A use sees only those above it, and after
   * `patterns = [path("v1/", include(patterns))]` the earlier ones are reached through the new one alone.
   */
  #held(use: Origin | undefined): Origin[] {
    const origins = use ? this.#flow.originsUntil(use, (it) => this.#isRouterUrls(it)) : [];
    if (!use || origins.length < 2) return origins;
    const above = orElse(
      origins.filter(({ file, expr }) => file !== use.file || expr < use.expr),
      origins,
    );
    const wrapper = above.findLast((it) => this.#wrapsItself(it));
    const isReplaced = (it: Origin) =>
      it.file === wrapper?.file && it.expr < wrapper.expr && this.#nameOf(it) === this.#nameOf(wrapper);
    return above.filter((it) => !isReplaced(it));
  }

  /** `router.urls` stands for the router's routes, also where a subclass overrides the property. */
  #isRouterUrls(value: Origin): boolean {
    const member = this.#flow.memberAt(value);
    return member?.name === "urls" && this.#flow.madeBy(member.holder) !== undefined;
  }

  #nameOf({ file, expr }: Origin): string | undefined {
    return this.#flow.snapshot.declarations(file)[this.#flow.code(file).declarationAt(expr) ?? TOP_LEVEL]
      ?.name;
  }

  #wrapsItself({ file, expr }: Origin): boolean {
    const flow = this.#flow;
    const wrappers = cached(this.#wrappers, file, () => {
      const declarations = flow.snapshot.declarations(file);
      const calls = flow
        .code(file)
        .calls.filter(({ owner, positional }) =>
          positional.some((it) => flow.nameAt(flow.listAt(it)?.[0] ?? it) === declarations[owner]?.name),
        );
      return new Set(calls.map(({ owner }) => owner));
    });
    return wrappers.has(flow.code(file).declarationAt(expr) ?? TOP_LEVEL);
  }
}
