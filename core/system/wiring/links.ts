import type { GraphNode } from "../../api/graph.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import { callerAt, fileNode, nodeAt } from "../../nodes/nodes.ts";
import type { InlineHandlers, Link, Side } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { definitionOfInline, handlerNode, InlineHandlerTable } from "../reading/handler-nodes.ts";
import type { Handler, Place } from "../reading/places.ts";
import type { Channel, Wiring } from "./types.ts";

/** An edge whose ends are not looked up yet, since that reads their files' declarations. */
type Pending = () => Link | undefined;

export const SENDING = { rpc: "requests", topic: "publishes" } as const;

export function channelNode({ key, kind, offers, requests }: Channel): GraphNode {
  const first = offers[0] ?? requests[0];
  return { key, kind, path: first?.file, line: first?.line };
}

/** One domain's wiring as nodes and edges. */
export class WiringLinks implements InlineHandlers {
  readonly channels = new Map<string, GraphNode>();
  readonly #snapshot: Snapshot;
  /** By the key of a channel, or the path of a file. */
  readonly #pending = { in: new Map<string, Pending[]>(), out: new Map<string, Pending[]>() };
  readonly #known = new Map<string, Map<string, Link[]>>();
  readonly #handlers = new Map<string, Handler[]>();
  readonly #inline = new Map<string, InlineHandlerTable>();

  constructor(snapshot: Snapshot, { channels, connections }: Wiring) {
    this.#snapshot = snapshot;
    for (const channel of channels) this.#addChannel(channel);
    for (const connection of connections) {
      const { file, owner, to, relation } = connection;
      const target = this.#handler(to);
      this.#add(file, to.file, connection, relation, () => [this.#owner(file, owner), target()]);
    }
  }

  linksAt({ key, path }: GraphNode, side: Side): Link[] {
    const holder = this.channels.has(key) ? key : path;
    const pending = holder === undefined ? undefined : this.#pending[side].get(holder);
    if (!pending) return [];
    const byKey = cached(this.#known, `${side} ${holder}`, () => {
      const links = pending.flatMap((link) => link() ?? []);
      return groupBy(links, (link) => (side === "in" ? link.to : link.from).key);
    });
    return byKey.get(key) ?? [];
  }

  inlineNodes(): GraphNode[] {
    const inline = [...this.#handlers.values()].flat().filter((it) => it.declaration === undefined);
    return inline.flatMap((handler) => this.#nodeOf(handler) ?? []);
  }

  withKey(key: string) {
    return this.#inlineIn(key.slice(key.indexOf(":") + 1, key.lastIndexOf("#")))?.withKey(key);
  }

  at(path: string, line: number) {
    return this.#inlineIn(path)?.at(path, line);
  }

  #inlineIn(path: string): InlineHandlerTable | undefined {
    const handlers = this.#handlers.get(path);
    if (!handlers) return undefined;
    return cached(this.#inline, path, () => {
      const table = new InlineHandlerTable();
      for (const handler of handlers) {
        const node = this.#nodeOf(handler);
        if (node) table.add(node, handler);
      }
      return table;
    });
  }

  #addChannel(channel: Channel): void {
    const { key, kind, offers, requests } = channel;
    const node = channelNode(channel);
    this.channels.set(key, node);
    for (const offer of offers) {
      const file = this.#snapshot.fileAt(offer.file);
      this.#add(offer.file, key, offer, "defines", () => [file && fileNode(file), node]);
      for (const handler of offer.handlers) {
        const target = this.#handler(handler);
        this.#add(key, handler.file, offer, "handles", () => [node, target()]);
      }
    }
    for (const request of requests) {
      const { file, owner } = request;
      this.#add(file, key, request, SENDING[kind], () => [this.#owner(file, owner), node]);
    }
  }

  #handler(handler: Handler): () => GraphNode | undefined {
    const { file: path, declaration } = handler;
    const file = this.#snapshot.fileAt(path);
    if (declaration !== TOP_LEVEL) addTo(this.#handlers, path, handler);
    if (file && declaration === undefined) {
      const defines = () =>
        definitionOfInline(this.#snapshot, file, handlerNode(this.#snapshot, file, handler));
      for (const pending of Object.values(this.#pending)) addTo(pending, path, defines);
    }
    return () => this.#nodeOf(handler);
  }

  #nodeOf(handler: Handler): GraphNode | undefined {
    const file = this.#snapshot.fileAt(handler.file);
    return file && handlerNode(this.#snapshot, file, handler);
  }

  /** The function around the code, or else its class, variable or file. */
  #owner(path: string, declaration: number): GraphNode | undefined {
    const file = this.#snapshot.fileAt(path);
    if (!file) return undefined;
    const caller = callerAt(this.#snapshot, { file, declaration });
    return caller.kind === "function" ? caller : nodeAt(this.#snapshot, { file, declaration });
  }

  #add(
    fromHolder: string,
    toHolder: string,
    { file: path, line, basis, reason }: Place & Pick<Link, "basis" | "reason">,
    relation: Link["relation"],
    ends: () => (GraphNode | undefined)[],
  ): void {
    const link: Pending = () => {
      const [from, to] = ends();
      return from && to && { from, to, relation, path, line, basis, ...(reason && { reason }) };
    };
    addTo(this.#pending.out, fromHolder, link);
    addTo(this.#pending.in, toHolder, link);
  }
}
