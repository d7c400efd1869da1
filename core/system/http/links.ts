import type { GraphNode } from "../../api/graph.ts";
import { addTo } from "../../base/groups.ts";
import { callerAt, fileNode } from "../../nodes/nodes.ts";
import type { Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import {
  definitionOfInline,
  handlerNode,
  InlineHandlerTable,
  isInlineKey,
} from "../reading/handler-nodes.ts";
import type { Handler, Place } from "../reading/places.ts";
import type { EndpointMap } from "./types.ts";

export const isOwnKey = (key: string) => key.startsWith("endpoint:") || isInlineKey(key);

/** The endpoint map as nodes and edges. */
export class EndpointLinks {
  readonly nodes = new Map<string, GraphNode>();
  readonly from = new Map<string, Link[]>();
  readonly to = new Map<string, Link[]>();
  /** Handlers in tests are left out. */
  readonly inlineHandlers = new InlineHandlerTable();
  readonly #snapshot: Snapshot;
  readonly #fileAt: (path: string) => IndexedFile | undefined;

  /** Only the files that are `near` get edges: the prefilter asks about no others. */
  constructor(
    snapshot: Snapshot,
    { endpoints, operations, requests }: EndpointMap,
    near: (path: string) => boolean,
  ) {
    this.#fileAt = (path) => (near(path) ? snapshot.fileAt(path) : undefined);
    this.#snapshot = snapshot;
    for (const endpoint of endpoints) {
      const { basis, inTest } = endpoint;
      const node = this.#define(endpoint.key, endpoint, basis);
      const cited = { from: node, path: endpoint.file, line: endpoint.line, basis };
      for (const [relation, handlers] of [
        ["handles", endpoint.handlers],
        ["references", endpoint.middleware],
      ] as const) {
        for (const handler of handlers) {
          const to = this.#handlerNode(handler, inTest);
          if (to) this.#add({ ...cited, to, relation });
        }
      }
    }
    for (const operation of operations) {
      const { file: path, line, pointer, responses } = operation;
      for (const key of new Set([operation.key, ...operation.endpoints])) {
        const node = this.#define(key, operation, "proven");
        node.operations = [...(node.operations ?? []), { path, line, pointer, responses }];
      }
    }
    for (const { file: path, line, owner, matches } of requests) {
      const file = this.#fileAt(path);
      for (const { key, basis } of matches) {
        const to = this.nodes.get(key);
        if (!file || !to) continue;
        const from =
          this.inlineHandlers.at(path, line)?.node ?? callerAt(snapshot, { file, declaration: owner });
        this.#add({ from, to, relation: "requests", path, line, basis });
      }
    }
  }

  #define(key: string, { file: path, line }: Place, basis: Link["basis"]): GraphNode {
    const node: GraphNode = this.nodes.get(key) ?? { key, kind: "endpoint", path, line };
    this.nodes.set(key, node);
    const file = this.#fileAt(path);
    if (file) this.#add({ from: fileNode(file), to: node, relation: "defines", path, line, basis });
    return node;
  }

  #handlerNode(handler: Handler, inTest: boolean): GraphNode | undefined {
    const file = this.#fileAt(handler.file);
    if (!file) return undefined;
    const node = handlerNode(this.#snapshot, file, handler);
    if (isInlineKey(node.key) && !this.nodes.has(node.key)) {
      this.nodes.set(node.key, node);
      this.#add(definitionOfInline(this.#snapshot, file, node));
    }
    if (!inTest) this.inlineHandlers.add(node, handler);
    return node;
  }

  #add(link: Link): void {
    addTo(this.from, link.from.key, link);
    addTo(this.to, link.to.key, link);
  }
}
