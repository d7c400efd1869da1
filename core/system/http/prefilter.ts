import type { GraphNode } from "../../api/graph.ts";
import { roleOf } from "../../base/file-role.ts";
import type { Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { EndpointIndex } from "./endpoint-index.ts";

/** Rails and Laravel find a controller by its name, so nothing refers to it. */
const NAMED_CONTROLLER = /controller\.(rb|php)$/i;

/** Tells from the index alone whether the endpoint map may hold an edge of a node. */
export class Prefilter {
  readonly #snapshot: Snapshot;
  readonly #endpointIndex: EndpointIndex;
  #registering: Set<number> | undefined;
  #requesting: Set<number> | undefined;
  #describing: Set<string> | undefined;

  constructor(snapshot: Snapshot, endpointIndex: EndpointIndex) {
    this.#snapshot = snapshot;
    this.#endpointIndex = endpointIndex;
  }

  /** Whether it may be a handler, or be used by an inline one. */
  mayBeUsed({ path, kind }: GraphNode, uses: readonly Link[]): boolean {
    if (kind === "file" || kind === "module" || kind === "repo") return false;
    if (path !== undefined && (NAMED_CONTROLLER.test(path) || this.#registers(path))) return true;
    return uses.some((use) => {
      // A class view's methods are reached through the class, and a wrapped handler through its variable.
      if (use.relation === "defines") return use.from.kind === "type" && this.#isImportedForRoutes(use.path);
      if (roleOf(use.path) === "test") return use.relation === "references" && this.#registers(use.path);
      return (
        this.#registers(use.path) || (use.from.kind !== "function" && this.#isImportedForRoutes(use.path))
      );
    });
  }

  /** Whether it may register a route, hold a handler or send a request. */
  mayUse({ path, kind }: GraphNode): boolean {
    const file = path === undefined ? undefined : this.#snapshot.fileAt(path);
    if (!file) return false;
    if (this.#registers(file.path) || (kind !== "function" && this.#isImportedForRoutes(file.path)))
      return true;
    this.#describing ??= new Set(this.#endpointIndex.documents.operations.map((operation) => operation.file));
    if (this.#describing.has(file.path)) return true;
    if (!this.#requesting) {
      const clients = this.#endpointIndex.clientFiles.map(({ id }) => id);
      this.#requesting = new Set([...clients, ...this.#endpointIndex.imports.dependentsOf(clients)]);
    }
    return this.#requesting.has(file.id);
  }

  get #routeFiles(): Set<number> {
    this.#registering ??= new Set(this.#endpointIndex.routeFiles.flat().map(({ id }) => id));
    return this.#registering;
  }

  #registers(path: string): boolean {
    return this.#routeFiles.has(this.#snapshot.fileAt(path)?.id ?? -1);
  }

  /** Directly, or through one file that passes its names on. */
  #isImportedForRoutes(path: string): boolean {
    const importers = (id: number) => [...this.#endpointIndex.imports.importersOf(id)];
    const isBarrel = (id: number) => /(^|\/)(index\.\w+|__init__\.py)$/.test(this.#snapshot.file(id).path);
    const file = this.#snapshot.fileAt(path);
    const direct = file ? importers(file.id) : [];
    return [...direct, ...direct.filter(isBarrel).flatMap(importers)].some((id) => this.#routeFiles.has(id));
  }
}
