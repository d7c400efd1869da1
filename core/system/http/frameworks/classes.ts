import { roleOf } from "../../../base/file-role.ts";
import { isFirst } from "../../../base/groups.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Site } from "../../../link/bind/index.ts";
import { basesOf, hierarchyOf } from "../../../link/flow/classes.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Route, RouteTree } from "../route-tree.ts";

/** A method, and then each that it overrides or implements, nearest first. */
export type Method = [Site, ...Site[]];

export const siteId = ({ file, declaration }: Site) => `${file.id}:${declaration}`;
export const nameOf = (flow: Flow, site: Site) => flow.snapshot.declarationAt(site)?.name ?? "";
export const isInTest = ({ file }: Pick<Site, "file">) => roleOf(file.path) === "test";

/** The classes and interfaces of some files. */
export function typesIn(flow: Flow, files: readonly IndexedFile[]): Site[] {
  return files.flatMap((file) =>
    flow.snapshot
      .declarations(file)
      .flatMap(({ kind }, declaration) =>
        kind === "class" || kind === "interface" ? { file, declaration } : [],
      ),
  );
}

export function typesNamed(flow: Flow, name: string): Site[] {
  const files = filesWithAny(flow.snapshot, "structure", [TERMS.type(name)]);
  return typesIn(flow, files).filter((type) => nameOf(flow, type) === name);
}

export function isConcrete(flow: Flow, type: Site): boolean {
  return flow.snapshot.declarationAt(type)?.kind === "class" && !flow.hasModifier(type, "abstract");
}

/** Some types, and all that inherit from the abstract ones among them. */
export function withSubtypes(flow: Flow, types: readonly Site[]): Site[] {
  const all = new Map(types.map((type) => [siteId(type), type]));
  const read = new Set<IndexedFile>();
  for (const type of all.values()) {
    if (isConcrete(flow, type)) continue;
    const users = filesWithAny(flow.snapshot, "structure", [TERMS.mention(nameOf(flow, type))]);
    const unread = users.filter((file) => file.repo === type.file.repo && isFirst(read, file));
    for (const other of typesIn(flow, unread)) {
      if (basesOf(flow, other).some((base) => all.has(siteId(base)))) all.set(siteId(other), other);
    }
  }
  return [...all.values()];
}

/** The names of all that a type inherits from, in the workspace or outside it. */
export function baseNames(flow: Flow, type: Site): string[] {
  return hierarchyOf(flow, type).flatMap((it) => flow.writtenBasesOf(it).map((base) => flow.nameAt(base)));
}

export function parametersOf(flow: Flow, method: Site): { name: string; type: string }[] {
  return (flow.functionAt(flow.valueOf(method))?.parameters ?? []).map(({ name, type: expr }) => {
    const type = { file: method.file, expr };
    return { name, type: flow.isTyped(type) ? flow.nameAt(type) : "" };
  });
}

/** The methods of a class, given the class and its bases. Overloads stay apart. */
export function methodsOf(flow: Flow, hierarchy: readonly Site[]): Method[] {
  const methods: Method[] = [];
  const nearer = new Map<string, Method>();
  for (const owner of hierarchy) {
    const isGeneric = !!flow.code(owner.file).facts.definitions[owner.declaration]?.typeParameters.length;
    const added: [string, Method][] = [];
    const taken = new Set<Method>();
    for (const member of flow.membersOf(owner)) {
      const name = nameOf(flow, member);
      if (flow.snapshot.declarationAt(member)?.kind !== "method" || name === nameOf(flow, owner)) continue;
      const types = parametersOf(flow, member).map(({ type }) => type);
      const [exact, loose] = [`${name}(${types.join()})`, `${name}/${types.length}`];
      // A subclass spells a type parameter as the type that it gave for it.
      const override = nearer.get(exact) ?? (isGeneric ? nearer.get(loose) : undefined);
      const method: Method = override && isFirst(taken, override) ? override : [member];
      if (method === override) method.push(member);
      else methods.push(method);
      added.push([exact, method], [loose, method]);
    }
    for (const [signature, method] of added) if (!nearer.has(signature)) nearer.set(signature, method);
  }
  return methods;
}

/** The first of some declarations for which `read` finds anything, and what it finds. */
export function nearest<T>(sites: readonly Site[], read: (site: Site) => T[]): T[] {
  for (const site of sites) {
    const found = read(site);
    if (found.length > 0) return found;
  }
  return [];
}

/** Classes that inherit one route at one path are its handlers together. A test's stand-in is not among them. */
export function addRoutes(tree: RouteTree, routes: readonly Route[]): void {
  const distinct = new Map<string, Route>();
  for (const route of routes) {
    const { file, line, path, methods, handlers, router } = route;
    if (!isInTest(route) && handlers.some((it) => roleOf(it.file) === "test")) continue;
    const identity = JSON.stringify([file.id, line, path, methods]);
    const same = distinct.get(identity);
    if (same?.router !== router) {
      const added = { ...route, handlers: [...handlers] };
      distinct.set(identity, added);
      tree.routes.push(added);
    } else {
      const isNew = ({ file, start }: Route["handlers"][number]) =>
        same.handlers.every((it) => it.file !== file || it.start !== start);
      same.handlers.push(...handlers.filter(isNew));
    }
  }
}
