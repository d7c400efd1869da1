import { dirname, isWithin, join } from "../../../../base/paths.ts";
import { cached } from "../../../../base/remember.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { Mount, RouteTree } from "../../route-tree.ts";
import { classNamed } from "../php/classes.ts";
import type { Import } from "./route-files.ts";

export const routingRouterId = ({ path }: IndexedFile) => `${path} symfony`;

/** Says under which prefixes the routing configuration imports a controller, or another file of routes. */
export class Imports {
  readonly #flow: Flow;
  readonly #tree: RouteTree;
  readonly #imports: Import[];
  readonly #places = new Map<string, string | undefined>();

  constructor(flow: Flow, tree: RouteTree, imports: Import[]) {
    this.#flow = flow;
    this.#tree = tree;
    // The kernel loads `config/routes.yaml` after the files in `config/routes/`.
    const isLast = ({ file }: Import) => Number(/config\/routes\.\w+$/.test(file.path));
    this.#imports = imports.toSorted((a, b) => isLast(a) - isLast(b));
  }

  /** A route replaces an earlier one of its name, so of the imports with one name prefix the last holds. */
  mountsOf(file: IndexedFile): Mount[] {
    const fitting = this.#imports.filter(
      (it) =>
        it.file !== file && it.file.repo === file.repo && it.type !== "api_platform" && this.#takes(it, file),
    );
    return [...new Map(fitting.map((it) => [it.namePrefix, it])).values()].flatMap((it) => this.#mounts(it));
  }

  /** Where API Platform's own routes go. */
  apiMounts(file: IndexedFile): Mount[] {
    const imports = this.#imports.filter(({ type }) => type === "api_platform");
    return closestTo(file, imports).flatMap((it) => this.#mounts(it));
  }

  #mounts({ file, line, prefixes, namePrefix }: Import): Mount[] {
    const parent = this.#tree.router(routingRouterId(file));
    return prefixes.map((prefix) => ({ parent, prefix, namespace: namePrefix, file, line }));
  }

  #takes({ file: from, resource, excluded, type }: Import, { path }: IndexedFile): boolean {
    const isCode = path.endsWith(".php") && !/(^|\/)config\//.test(path);
    if (resource === "routing.controllers") return isCode && isWithin(path, join(dirname(from.path), ".."));
    if (!isCode && /^(attribute|annotation)$/.test(type)) return false;
    const covers = (pattern: string) => {
      const place = cached(this.#places, `${from.id} ${pattern}`, () => this.#place(from, pattern));
      return place !== undefined && fits(path, place);
    };
    return covers(resource) && !excluded.some(covers);
  }

  /** A resource as a path from the root. It may start at a bundle's folder, or be a class. */
  #place(from: IndexedFile, resource: string): string | undefined {
    const bundle = /^@(\w+)(.*)/s.exec(resource);
    if (bundle || resource.includes("\\")) {
      const path = classNamed(this.#flow, from, bundle?.[1] ?? resource)?.file.path;
      return path && bundle ? join(dirname(path), bundle[2] ?? "") : path;
    }
    const root = `/${from.path}`.replace(/\/(app\/config|config|src)\/.*/s, "").slice(1);
    const fromRoot = resource.replace(/^%kernel\.project_dir%/, "");
    return fromRoot === resource ? join(dirname(from.path), resource) : join(root || ".", fromRoot);
  }
}

/** A file, a folder, or a glob, of which only the start and the end are compared. */
function fits(path: string, place: string): boolean {
  const [start = "", ...rest] = place.split(/[*{}]/);
  if (rest.length === 0) return isWithin(path, place.replace(/\/$/, ""));
  const choices = /\{([^{}]+)\}/.exec(place);
  if (choices)
    return (choices[1] ?? "")
      .split(",")
      .slice(0, 16)
      .some((it) => fits(path, place.replace(choices[0], it).replace(/[{}]/g, "*")));
  const isDeep = place.includes("**") || place.slice(start.length).includes("/");
  return (
    path.startsWith(start) &&
    path.endsWith(rest.at(-1) ?? "") &&
    (isDeep || !path.slice(start.length).includes("/"))
  );
}
