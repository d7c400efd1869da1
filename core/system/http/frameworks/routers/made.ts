import { cached } from "../../../../base/remember.ts";
import type { Site } from "../../../../link/bind/index.ts";
import type { BoundFlow } from "../../../../link/flow/bound/bound-flow.ts";
import type { Variable } from "../../../../link/flow/bound/watched-flow.ts";
import { hierarchyOf, isSameSite } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { isInside } from "../../../../link/flow/functions.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { handlersOf, methodOf, typesOf } from "../../../reading/handlers.ts";
import { methodsIn, namesOf, words } from "../../names.ts";
import { prefixOf } from "../../path-texts.ts";
import type { Mount, Router, RouteTree } from "../../route-tree.ts";
import type { RouterFramework } from "./framework.ts";
import { lists } from "./table.ts";

/** A router that a value was traced to. */
export interface ResolvedRouter {
  router: Router;
  framework: RouterFramework;
  /** The router that a group was made from. Mounting a group mounts that. */
  root: Router;
  /** What its prefix depends on. Routes are added only once that is fixed, if it can be. */
  needs?: readonly Variable[];
  /** Only its type is known. */
  isTyped?: boolean;
  /** The only methods that its routes answer. */
  methods?: readonly string[];
  /** The call that made `root`. */
  maker?: Call;
}

type At = Pick<Mount, "file" | "line">;

/** Gives each router that the code makes its identity, and its place under those that it was made from. */
export class RouterMaker {
  /** The groups that have a prefix. One that gets no routes was passed to code that could not be traced. */
  readonly groups: ResolvedRouter[] = [];
  /** Every router that a framework's factory makes, before any copy. */
  readonly made = new Map<Router, ResolvedRouter>();
  /** The call that gives each of those, and each copy. */
  readonly makers = new Map<Router, Call>();
  readonly #tree: RouteTree;
  readonly #mounts = new Set<string>();
  readonly #middleware = new Map<string, Router["middleware"]>();

  constructor(tree: RouteTree) {
    this.#tree = tree;
  }

  /** False if it was mounted so already. */
  mount(child: Router, mount: Mount): boolean {
    const key = JSON.stringify([child.id, mount.parent.id, mount.prefix, mount.file.id, mount.line]);
    if (this.#mounts.has(key)) return false;
    this.#mounts.add(key);
    child.mounts.push(mount);
    return true;
  }

  /** What a call of a factory makes. Each call of a function around it gets a router of its own. */
  byFactory(flow: BoundFlow, call: Call, model: ResolvedRouter): ResolvedRouter {
    const { framework } = model;
    let { router } = model;
    this.made.set(router, { ...model, maker: call });
    // A factory of applications often declares a result type that `needsMount`, so its own name decides.
    const factories = namesOf(flow, call.callee).filter((name) => framework.factories.test(name));
    if (factories.length > 0) router.needsMount = factories.some((name) => framework.needsMount?.test(name));
    let maker = call;
    for (let steps = flow.stack.length; steps > 0; steps--) {
      const frame = flow.stack.find((it) => isInside(flow, maker, it));
      if (!frame) break;
      router.prefix ||= ownPrefix(flow, call, framework);
      maker = frame.call;
      router = this.#copy(router, idOf(maker), maker);
    }
    this.makers.set(router, maker);
    const needs = flow.watch(() => {
      router.prefix = ownPrefix(flow, call, framework) || router.prefix;
    });
    router.namespace = framework.naming?.ofRouter(flow, call) ?? "";
    // A subclass of a router adds routes to `this`.
    for (const type of typesOf(flow, call.callee).flatMap((it) => hierarchyOf(flow, it)))
      this.mount(this.ofClass(type), copyMount(router, call));
    return { router, framework, root: router, needs: fixable(needs), maker };
  }

  /** The router that `this` is in a subclass of one. */
  ofClass({ file, declaration }: Site): Router {
    return this.#tree.router(`class ${file.id}:${declaration}`);
  }

  /** A router that a base class makes is another one in each subclass. */
  inSubclass(flow: BoundFlow, resolved: ResolvedRouter, type: Site): ResolvedRouter {
    const { maker } = resolved;
    if (!maker || resolved.root !== resolved.router) return resolved;
    const { file, owner } = maker;
    const base = { file, declaration: flow.snapshot.declarations(file)[owner]?.parent ?? owner };
    const hierarchy = hierarchyOf(flow, type);
    const below = hierarchy.slice(
      0,
      Math.max(
        0,
        hierarchy.findIndex((it) => isSameSite(it, base)),
      ),
    );
    const router = below.reduceRight((model, subclass) => {
      const line = flow.snapshot.declarationAt(subclass)?.line ?? 1;
      return this.#copy(model, `class ${subclass.file.id}:${subclass.declaration}`, {
        file: subclass.file,
        line,
      });
    }, resolved.router);
    return { ...resolved, router, root: router };
  }

  group(flow: BoundFlow, call: Call, outer: ResolvedRouter): ResolvedRouter {
    const { framework } = outer;
    const [first] = call.positional;
    const hasPrefix = first && !lists(framework.groupsWithoutPrefix, call.name);
    let prefix = "";
    let { methods } = outer;
    const needs = flow.watch(() => {
      if (hasPrefix) prefix = prefixOf(flow, first) ?? (handlersOf(flow, first).length > 0 ? "" : HOLE);
      if (call.name === "Methods") methods = call.positional.flatMap((it) => methodsIn(flow, it));
    });
    const router = this.#tree.router(`${idOf(call)} ${prefix} in ${outer.router.id}`);
    // The groups of one call differ in their prefix alone.
    router.middleware = cached(this.#middleware, idOf(call), () => {
      const given = lists(framework.blocks, call.name) ? [] : call.positional;
      return [{ ...call, handlers: given.flatMap((argument) => handlersOf(flow, argument)) }];
    });
    const group = {
      ...outer,
      router,
      needs: [...(outer.needs ?? []), ...fixable(needs)],
      methods: methods ?? [],
    };
    const isNew = this.mount(router, { parent: outer.router, prefix, file: call.file, line: call.line });
    const isOpen = !lists(framework.wholePaths, call.name) && group.needs.length === 0;
    if (isNew && prefix && isOpen && flow.stack.length === 0) this.groups.push(group);
    return group;
  }

  #copy(model: Router, id: string, at: At): Router {
    const router = this.#tree.router(`${model.id} at ${id}`);
    if (!this.mount(model, copyMount(router, at))) return router;
    const { prefix, namespace, needsMount } = model;
    return Object.assign(router, { model, prefix, namespace, needsMount });
  }
}

function copyMount(copy: Router, { file, line }: At): Mount {
  return { parent: copy, prefix: "", namespace: "", replaces: true, isCopy: true, file, line };
}

/** Which object `this` is rarely bears on a prefix. */
export const fixable = (variables: Variable[]) => variables.filter(({ kind }) => kind !== "self");

/** The prefix that a factory is given, or that the constructor of a subclass passes on. */
function ownPrefix(flow: BoundFlow, call: Call, framework: RouterFramework): string {
  if (!framework.prefix) return "";
  const { inner, passed } = superCall(flow, call);
  const names = words(framework.prefix);
  const isNamed = namesOf(flow, call.callee).some((name) => framework.takesPrefix?.test(name));
  const inherited = inner && passed && inner.option(passed, ...names);
  if (inherited) return prefixOf(inner, inherited) ?? HOLE;
  const option = flow.option(call, ...names) ?? (isNamed ? call.positional[0] : undefined);
  return option ? (prefixOf(flow, option) ?? HOLE) : "";
}

function superCall(
  flow: BoundFlow,
  call: Call,
): { inner?: BoundFlow | undefined; passed?: Call | undefined } {
  const [type] = typesOf(flow, call.callee);
  const creator = type && (methodOf(flow, type, "__init__") ?? methodOf(flow, type, "constructor"));
  const body = creator && flow.functionAt(flow.valueOf(creator));
  if (!body) return {};
  const frame = { file: creator.file, callable: body.index, call };
  const passed = flow
    .code(frame.file)
    .calls.find((it) => it.receiver && flow.isSuper(it.receiver) && isInside(flow, it, frame));
  return { inner: flow.entering(frame), passed };
}
