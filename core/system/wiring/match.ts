import { isProduct } from "../../base/file-role.ts";
import { addTo, groupBy } from "../../base/groups.ts";
import { compareText } from "../../base/paths.ts";
import { cached } from "../../base/remember.ts";
import { closestTo } from "../../store/closest.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { Channel, ChannelKind, Connection, Findings, NameRequest, Offer, Wiring } from "./types.ts";

/** A name that fits more templates or functions than this says nothing. */
const MAX_TARGETS = 8;

const identityOf = ({ kind, space, scope = "" }: Offer | NameRequest, name: string) =>
  [kind, space, scope, name].join("\0");

/** Joins the requests of all readers to their offers. */
export function match(snapshot: Snapshot, findings: readonly Findings[]): Wiring {
  const channels = new Map<string, Channel>();
  const channelOf = (kind: ChannelKind, named: Offer | NameRequest, name: string) =>
    cached(channels, identityOf(named, name), () => ({ key: "", kind, name, offers: [], requests: [] }));

  const offered = new Map<string, Offer[]>();
  for (const offer of findings.flatMap(({ offers = [] }) => offers)) {
    const { kind, name, aliases = [] } = offer;
    for (const each of new Set([name, ...aliases])) addTo(offered, identityOf(offer, each), offer);
    if (kind === "rpc" || kind === "topic") channelOf(kind, offer, name).offers.push(offer);
  }

  const connections = findings.flatMap((it) => it.connections ?? []);
  for (const request of findings.flatMap(({ requests = [] }) => requests)) {
    const { kind, names, standsAlone } = request;
    const offers = names.map((name) => offered.get(identityOf(request, name))).find(Boolean);
    if (kind === "template" || kind === "function") {
      connections.push(...connect(snapshot, request, offers ?? []));
      continue;
    }
    const met = offers?.map(({ name }) => name) ?? (standsAlone ? names.slice(0, 1) : []);
    for (const name of new Set(met)) channelOf(kind, request, name).requests.push(request);
  }
  return { channels: withKeys([...channels.values()]), connections };
}

function connect(snapshot: Snapshot, request: NameRequest, offers: readonly Offer[]): Connection[] {
  const { file, line, column, owner } = request;
  const from = snapshot.fileAt(file);
  const candidates = offers.flatMap((offer) => {
    const at = snapshot.fileAt(offer.file);
    // The product never means a test's template.
    return at && (isProduct(offer.file) || !isProduct(file)) ? { file: at, offer } : [];
  });
  const nearest = from ? closestTo(from, candidates) : [];
  if (nearest.length > MAX_TARGETS) return [];
  const relation = request.kind === "template" ? "renders" : "calls";
  return nearest.flatMap(({ offer }) => {
    const doubted = [request, offer].find(({ basis }) => basis === "possible");
    const reason = doubted ? doubted.reason : nearest.length > 1 ? "ambiguous" : undefined;
    const basis = doubted || reason ? "possible" : "proven";
    return offer.handlers.map((to): Connection => {
      return { file, line, ...(column && { column }), owner, to, relation, basis, ...(reason && { reason }) };
    });
  });
}

/** Two channels of one name must not share a node, or a walk would go from the sender of one to the other's handler. */
function withKeys(channels: Channel[]): Channel[] {
  for (const [key, namesakes] of groupBy(channels, ({ kind, name }) => `${kind}:${name}`)) {
    const places = namesakes.map(({ offers, requests }) => offers[0] ?? requests[0]);
    const qualifiers = [
      places.map((it) => it?.space),
      places.map((it) => it?.scope ?? it?.space),
      places.map((it) => `${it?.space}:${it?.scope ?? ""}`),
    ].find((all) => new Set(all).size === all.length);
    for (const [at, channel] of namesakes.entries())
      channel.key = namesakes.length > 1 ? `${key}@${qualifiers?.[at]}` : key;
  }
  return channels.sort((a, b) => compareText(a.key, b.key));
}
