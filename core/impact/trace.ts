import type { ImpactBoundary, ImpactChange } from "../api/index.ts";
import { Pauses } from "../base/pause.ts";
import { DOMAINS } from "../system/domains.ts";
import { type Endpoint, endpointsOf } from "../system/http/index.ts";
import { type Analysis, siteKey } from "./analysis.ts";
import type { Found } from "./changes/found.ts";
import { reachedEndpoints } from "./endpoints.ts";
import { Makers } from "./reach/makers.ts";
import type { Use } from "./reach/use.ts";
import { type Arrival, continueBy, emptyReach, type Reach, startAt, walk } from "./reach/walk.ts";
import { pastEndpoint } from "./requests.ts";
import type { Boundary } from "./unseen/boundary.ts";
import { Mentions } from "./unseen/mentions.ts";
import { finishByFile } from "./untraced.ts";
import { CHANCE, LIMITS } from "./weights.ts";
import { type ReachedChannel, WiredSteps } from "./wiring.ts";

/** What one call of `follow` added. */
export interface Pass {
  arrivals: Arrival[];
  routes: Map<Endpoint, Arrival>;
  channels: ReachedChannel[];
  /** The declarations that handle any route reached so far. */
  handlers: ReadonlySet<number>;
  /** The boundaries that the walk itself met. */
  boundaries: Boundary[];
}

/** Follows the changes, and later what may lie behind their boundaries. No pass walks what an earlier one has. */
export class Trace {
  readonly #analysis: Analysis;
  readonly #reach: Reach;
  readonly #routes = new Set<Endpoint>();
  readonly #handlers = new Set<number>();
  readonly #mentions: Mentions;
  readonly #wired: WiredSteps;

  constructor(analysis: Analysis, { changes, isSweeping }: Found, signal: AbortSignal | undefined) {
    this.#analysis = analysis;
    const { searchedBytes } = analysis.limits;
    const makers = new Makers(analysis);
    this.#reach = {
      ...emptyReach(isSweeping ? searchedBytes * LIMITS.sweepingShare : searchedBytes),
      choose: makers.choose,
      pauses: new Pauses(signal),
    };
    this.#mentions = new Mentions(analysis, changes, makers);
    this.#wired = new WiredSteps(analysis);
  }

  /** Walks the code, and on from a route or topic to its senders, a template to its renderers, and a name to its mentions. */
  async follow(first: readonly Arrival[]): Promise<Pass> {
    const [analysis, reach] = [this.#analysis, this.#reach];
    const known = reach.arrivals.length;
    const routes = new Map<Endpoint, Arrival>();
    const channels: ReachedChannel[] = [];
    const boundaries: Boundary[][] = [];
    let starts = first;
    // If these must be built, the room that takes is free again before the walk needs its own.
    if (starts.length > 0) await this.#prepare();
    do {
      const arrivals = await walk(analysis, starts, reach);
      const clients = await this.#pastRoutes(arrivals, routes);
      const mentioned = await this.#mentions.past(arrivals, this.#handlers, reach.unfollowed.length > 0);
      boundaries.push(mentioned.boundaries);
      starts = [...clients, ...(await this.#wired.past(arrivals, channels)), ...mentioned.tests];
    } while (starts.length > 0);
    boundaries.push(finishByFile(analysis, reach));
    reach.unfollowed = [];
    return {
      arrivals: reach.arrivals.slice(known),
      routes,
      channels,
      handlers: this.#handlers,
      boundaries: boundaries.flat(),
    };
  }

  /** Starts at code that a boundary may hide, as less likely than any path so far. */
  startsBehind({ path, line = 1 }: ImpactBoundary, use: Use): Arrival[] {
    const change: ImpactChange = { path, line, status: "modified", kind: "file" };
    const start = { ...startAt({ change, use }), chance: CHANCE.hidden, isProven: false, isShape: false };
    return continueBy(this.#analysis, start, use).map((arrival) => ({ ...arrival, before: undefined }));
  }

  async #prepare(): Promise<void> {
    await endpointsOf(this.#analysis.snapshot);
    for (const domain of DOMAINS) await domain.of(this.#analysis.snapshot);
  }

  async #pastRoutes(arrivals: readonly Arrival[], routes: Pass["routes"]): Promise<Arrival[]> {
    if (arrivals.length === 0) return [];
    const map = await endpointsOf(this.#analysis.snapshot);
    const onward: Arrival[][] = [];
    for (const [endpoint, arrival] of reachedEndpoints(map, arrivals)) {
      if (this.#routes.has(endpoint)) continue;
      this.#routes.add(endpoint);
      routes.set(endpoint, arrival);
      for (const { file: path, declaration } of endpoint.handlers) {
        const file = this.#analysis.snapshot.fileAt(path);
        if (file && declaration !== undefined) this.#handlers.add(siteKey({ file, declaration }));
      }
      onward.push(await pastEndpoint(this.#analysis, map, endpoint, arrival));
    }
    return onward.flat();
  }
}
