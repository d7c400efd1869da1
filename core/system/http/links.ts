import type { GraphNode } from "../../api/graph.ts";
import { addTo } from "../../base/groups.ts";
import { lastCovering } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { callerAt, fileNode, nodeAt, nodesIn } from "../../nodes/nodes.ts";
import type { InlineHandler, Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { EndpointMap, Handler, Place } from "./types.ts";

const INLINE = "#(inline:";

export const isOwnKey = (key: string) => key.startsWith("endpoint:") || key.includes(INLINE);

/** The endpoint map as nodes and edges. */
export class EndpointLinks {
  readonly nodes = new Map<string, GraphNode>();
  readonly from = new Map<string, Link[]>();
  readonly to = new Map<string, Link[]>();
  /** By the key of their node. Handlers in tests are left out. */
  readonly inlineHandlers = new Map<string, InlineHandler>();
  readonly #inlineByFile = new Map<string, InlineHandler[]>();
  readonly #inlineFinders = new Map<string, (line: number) => InlineHandler | undefined>();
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
        const from = this.inlineAt(path, line)?.node ?? callerAt(snapshot, { file, declaration: owner });
        this.#add({ from, to, relation: "requests", path, line, basis });
      }
    }
  }

  /** The innermost inline handler that covers a line. */
  inlineAt(path: string, line: number): InlineHandler | undefined {
    const find = cached(this.#inlineFinders, path, () => {
      const handlers = (this.#inlineByFile.get(path) ?? [])
        .toReversed()
        .sort((a, b) => a.start - b.start || b.end - a.end);
      const covering = lastCovering(handlers);
      return (at: number) => handlers[covering(at)];
    });
    return find(line);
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
    const { declaration, start } = handler;
    const key = `function:${file.path}${INLINE}${start})`;
    const inline: GraphNode = this.nodes.get(key) ?? { key, kind: "function", path: file.path, line: start };
    const node = declaration === undefined ? inline : nodeAt(this.#snapshot, { file, declaration });
    if (node === inline && !this.nodes.has(key)) {
      this.nodes.set(key, node);
      const from = nodesIn(this.#snapshot, file).atLine(start);
      this.#add({ from, to: node, relation: "defines", path: file.path, line: start, basis: "proven" });
    }
    if (!inTest && (node === inline || node.kind === "variable") && !this.inlineHandlers.has(node.key)) {
      const entry = { ...handler, node };
      this.inlineHandlers.set(node.key, entry);
      addTo(this.#inlineByFile, file.path, entry);
    }
    return node;
  }

  #add(link: Link): void {
    addTo(this.from, link.from.key, link);
    addTo(this.to, link.to.key, link);
  }
}
