// Treats a request or a message as a call of its handler, so that a chain can cross from one program to another.
import { roleOf } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Binder, Site } from "../../link/bind/index.ts";
import { nodesIn } from "../../nodes/nodes.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { endpointIndexOf } from "../../system/http/endpoint-index.ts";
import { sendersOf } from "../../system/http/senders.ts";
import { MESSAGES } from "../../system/messages/index.ts";
import type { Handler } from "../../system/reading/places.ts";
import { RPC } from "../../system/rpc/index.ts";
import type { Channel } from "../../system/wiring/types.ts";

export interface CallEdge {
  from: Site;
  to: Site;
  line: number;
}

/** `path` is that of the route, RPC or topic, which often says more than the name of its handler. */
export type RequestEdge = CallEdge & { path: string };

/** From each function that makes a request or sends a message to the code that answers it. */
export async function requestsAsCalls(snapshot: Snapshot, binder: Binder): Promise<RequestEdge[]> {
  const channels = [...(await RPC.of(snapshot)).channels, ...(await MESSAGES.of(snapshot)).channels];
  return [
    ...(await overHttp(snapshot, binder)),
    ...channels.flatMap((it) => overChannel(snapshot, binder, it)),
  ];
}

function overChannel(snapshot: Snapshot, binder: Binder, { name, offers, requests }: Channel): RequestEdge[] {
  if (requests.length === 0) return [];
  const targets = offers.flatMap(({ handlers }) => handlers).flatMap((it) => codeOf(snapshot, binder, it));
  return requests.flatMap(({ file: path, owner: declaration, line }) => {
    const file = snapshot.fileAt(path);
    return file ? targets.map((to) => ({ from: { file, declaration }, to, line, path: name })) : [];
  });
}

async function overHttp(snapshot: Snapshot, binder: Binder): Promise<RequestEdge[]> {
  const endpointIndex = await endpointIndexOf(snapshot);
  if (!endpointIndex.clientFiles.some(({ path }) => roleOf(path) !== "test")) return [];
  const { requests, endpoints } = endpointIndex.map;
  await endpointIndex.save();
  const byKey = groupBy(endpoints, ({ key }) => key);
  return requests.flatMap((request) => {
    const { matches } = request;
    const answering = matches.flatMap(({ key }) => byKey.get(key) ?? []);
    const handlers = new Map(answering.flatMap((it) => it.handlers).map((it) => [JSON.stringify(it), it]));
    // A request that fits routes with different handlers is not followed, since the choice would be arbitrary.
    const isClear = matches.length === 1 || handlers.size === 1;
    // A route that is asked for by name or in a template is a link or a redirect, which the code does not wait for.
    const senders =
      isClear && !request.routeName && !request.inPage ? sendersOf(snapshot, binder, request) : [];
    if (senders.length === 0) return [];
    const targets = [...handlers.values()].flatMap((handler) => codeOf(snapshot, binder, handler));
    const route = answering[0]?.path ?? "";
    return senders.flatMap(({ from, line }) => targets.map((to) => ({ from, to, line, path: route })));
  });
}

/** A handler that is no declared function is no step either, so the request leads to what it calls. */
function codeOf(
  snapshot: Snapshot,
  binder: Binder,
  { file: path, declaration, start, end }: Handler,
): Site[] {
  const file = snapshot.fileAt(path);
  if (!file) return [];
  const kind = snapshot.declarations(file)[declaration ?? TOP_LEVEL]?.kind;
  if (declaration !== undefined && (kind === "function" || kind === "method")) return [{ file, declaration }];
  return binder
    .outgoing(file, declaration ?? nodesIn(snapshot, file).declarationAt(start), { most: 1, onOmitted() {} })
    .filter(({ relation, line }) => relation === "calls" && start <= line && line <= end)
    .map(({ to }) => to);
}
