// What the binder cannot follow: from a handler to its senders, and from a template to what renders it.

import type { ImpactEndpoint, ImpactPath } from "../api/index.ts";
import { roleOf } from "../base/file-role.ts";
import { addTo, isFirst } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import { TOP_LEVEL } from "../extract/code.ts";
import { DOMAINS } from "../system/domains.ts";
import type { Handler } from "../system/reading/places.ts";
import { SENDING } from "../system/wiring/links.ts";
import type { Channel, Connection, NameRequest, Offer } from "../system/wiring/types.ts";
import { type Analysis, topOf } from "./analysis.ts";
import { bestArrivals, pastGap } from "./reach/arrivals.ts";
import { evidenceOf } from "./reach/evidence.ts";
import { attributeUse } from "./reach/top-level.ts";
import type { Use } from "./reach/use.ts";
import type { Arrival } from "./reach/walk.ts";
import { CHANCE } from "./weights.ts";

type Way = { to: Handler } & ({ connection: Connection } | { channel: Channel; offer: Offer });

async function openWays(snapshot: Analysis["snapshot"]): Promise<Map<string, Way[]>> {
  const byFile = new Map<string, Way[]>();
  for (const domain of DOMAINS) {
    const { channels, connections } = await domain.of(snapshot);
    for (const connection of connections)
      addTo(byFile, connection.to.file, { to: connection.to, connection });
    for (const channel of channels) {
      for (const offer of channel.offers) {
        const declared = { file: offer.file, start: offer.line, end: offer.line };
        for (const to of offer.handlers.length > 0 ? offer.handlers : [declared])
          addTo(byFile, to.file, { to, channel, offer });
      }
    }
  }
  return byFile;
}

/** Whether any code or template is known to render a file. */
export async function isRendered({ snapshot }: Analysis, path: string): Promise<boolean> {
  const ways = (await snapshot.memo(openWays)).get(path) ?? [];
  return ways.some((way) => "connection" in way && way.connection.relation === "renders");
}

export interface ReachedChannel {
  channel: Channel;
  offer: Offer;
  arrival: Arrival;
}

/** Goes on from what a trace has reached. Each way is taken once. */
export class WiredSteps {
  readonly #analysis: Analysis;
  readonly #taken = new Set<Way | Channel>();

  constructor(analysis: Analysis) {
    this.#analysis = analysis;
  }

  /** Adds the RPCs and topics that were reached to `channels`. */
  async past(arrivals: readonly Arrival[], channels: ReachedChannel[]): Promise<Arrival[]> {
    const byFile = await this.#analysis.snapshot.memo(openWays);
    const relevant = arrivals.filter(({ use }) => byFile.has(use.user.file.path));
    const within = bestArrivals(relevant);
    const onward: Arrival[] = [];
    for (const path of new Set(relevant.map(({ use }) => use.user.file.path))) {
      for (const way of byFile.get(path) ?? []) {
        const arrival = within(way.to);
        if (!arrival || !isFirst(this.#taken, "channel" in way ? way.channel : way)) continue;
        if ("channel" in way) {
          channels.push({ ...way, arrival });
          onward.push(...this.#pastChannel({ ...way, arrival }));
        } else {
          const { connection } = way;
          const uses = this.#uses(connection, connection.relation, CHANCE.call);
          onward.push(...uses.map((use) => pastGap(arrival, use)));
        }
      }
    }
    return onward;
  }

  #pastChannel({ channel: { kind, offers, requests }, offer, arrival }: ReachedChannel): Arrival[] {
    const senders = requests.flatMap((request) => {
      const doubted =
        offer.basis === "possible" ? { ...request, basis: offer.basis, reason: offer.reason } : request;
      return this.#uses(doubted, SENDING[kind], CHANCE.dispatch);
    });
    // A change to the contract concerns those who implement it too.
    const handlers = offer.handlers.length > 0 ? [] : offers.flatMap((it) => it.handlers);
    const implementations = handlers.flatMap(({ file, declaration = TOP_LEVEL, start }) =>
      this.#uses(
        { file, owner: declaration, line: start, basis: "proven" },
        "implements",
        CHANCE.inheritance,
      ),
    );
    return [...senders, ...implementations].map((use) => pastGap(arrival, use));
  }

  #uses(
    {
      file: path,
      owner,
      line,
      basis,
      reason,
    }: Pick<NameRequest, "file" | "owner" | "line" | "basis" | "reason">,
    relation: string,
    chance: number,
  ): Use[] {
    const file = this.#analysis.snapshot.fileAt(path);
    if (!file) return [];
    const doubt = basis === "possible" ? (reason ?? "name-only") : undefined;
    const user = { ...topOf(file), declaration: owner };
    return attributeUse(this.#analysis, {
      user,
      line,
      relation,
      doubt,
      chance: doubt ? CHANCE.nameOnly : chance,
    });
  }
}

/** The product's RPCs and topics among those reached, the proven ones first. */
export function affectedChannels(
  analysis: Analysis,
  reached: readonly ReachedChannel[],
): { endpoint: ImpactEndpoint; path: ImpactPath }[] {
  const isOutsideTests = ({ file }: { file: string }) => roleOf(file) !== "test";
  return reached
    .filter(({ offer }) => isOutsideTests(offer))
    .map(({ channel: { key, kind, requests }, offer, arrival }) => {
      const { file: path, line } = offer;
      const basis = arrival.isProven ? offer.basis : "possible";
      const requestedBy = requests
        .filter(isOutsideTests)
        .map((it) => ({ path: it.file, line: it.line, basis: it.basis }))
        .sort((a, b) => compareText(b.basis, a.basis));
      const relation = offer.handlers.length > 0 ? "handles" : "defines";
      const last = { path, line, symbol: key.slice(kind.length + 1), relation };
      return {
        endpoint: { key, path, line, basis, ...(requestedBy.length > 0 && { requestedBy }) },
        path: { to: key, basis, evidence: [...evidenceOf(analysis, arrival), last] },
      };
    })
    .sort((a, b) => compareText(b.path.basis, a.path.basis));
}
