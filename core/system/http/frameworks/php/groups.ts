import { TOP_LEVEL } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";
import type { Router } from "../../route-tree.ts";
import { filesNamedAt } from "./includes.ts";

export const ROUTE_FILES = /(^|\/)routes(\/.{1,200}|[-_.]\w+)?\.php$/i;

export interface GroupRules {
  framework: string;
  /** The router for what a call's arguments hold, if it has one of its own. */
  open(call: Call, parent: Router): Router | undefined;
  /** What goes before the routes of a file whose path is given to such a call. */
  prefixOfFile?(opener: Call, path: Origin): string;
}

/** Groups as routers. A file or a function is one too, and is mounted in each group that loads or calls it. */
export class Groups {
  readonly #context: RouteContext;
  readonly #files: readonly IndexedFile[];
  readonly #rules: GroupRules;
  readonly #routers = new Map<Call, Router>();

  constructor(files: readonly IndexedFile[], context: RouteContext, rules: GroupRules) {
    this.#context = context;
    this.#files = files;
    this.#rules = rules;
  }

  routerAround(call: Call): Router {
    return this.#routers.get(call) ?? this.routerOf({ file: call.file, declaration: call.owner });
  }

  /** Of a function, or with `TOP_LEVEL` of a file. */
  routerOf({ file, declaration }: Site): Router {
    return this.#context.tree.router(`${file.id} ${this.#rules.framework} ${declaration}`);
  }

  read(file: IndexedFile): void {
    const { flow } = this.#context;
    const code = flow.code(file);
    const isRouting = ROUTE_FILES.test(file.path) || code.calls.some(({ name }) => name === "group");
    const open: { call: Call; router: Router }[] = [];
    let latest: Call | undefined;
    // Going backwards meets a call before all that its arguments hold.
    for (const value of code.values().reverse()) {
      while (value.expr < (open.at(-1)?.call.callee.expr ?? 0)) open.pop();
      const group = open.at(-1);
      const call = code.callAt(value.expr);
      latest = call ?? latest;
      const line = latest?.line ?? 1;
      for (const loaded of filesNamedAt(flow, value, this.#files)) {
        const owner = latest && latest.callee.expr < value.expr ? latest.owner : TOP_LEVEL;
        const parent = group?.router ?? this.routerOf({ file, declaration: owner });
        const prefix = (group && this.#rules.prefixOfFile?.(group.call, value)) ?? "";
        const { mounts } = this.routerOf({ file: loaded, declaration: TOP_LEVEL });
        // The facts hold `__DIR__ . "/api.php"` both whole and in parts.
        const isRepeated = mounts.some((it) => it.parent === parent && it.file === file);
        if (!isRepeated) mounts.push({ parent, prefix, file, line });
      }
      if (!call) continue;
      if (group) this.#routers.set(call, group.router);
      const parent = this.routerAround(call);
      const router = this.#rules.open(call, parent);
      if (router) open.push({ call, router });
      const called = router || !isRouting ? [] : flow.binder.named(file, call.callee.expr);
      for (const site of called) this.routerOf(site).mounts.push({ parent, prefix: "", file, line });
    }
  }
}
