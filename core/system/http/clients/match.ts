import { roleOf } from "../../../base/file-role.ts";
import { type Family, familyOf } from "../../../base/languages.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import type { Snapshot } from "../../../store/snapshot.ts";
import { ANY, orElse } from "../names.ts";
import { segmentsOf } from "../paths.ts";
import { Forwarding } from "../proxies/forwarding.ts";
import type { ProxyRule } from "../proxies/rule.ts";
import type { ClientRequest } from "../types.ts";
import type { Fit } from "./path-index.ts";
import { isCommonSegment, isTooMany, Routing, type Target } from "./routing.ts";
import { type Address, addressOf, Services } from "./services.ts";

export type { Target };

const NODE_SERVER = /^(nestjs|express|fastify|koa)$/;

type Sent = Pick<ClientRequest, "url" | "method" | "file" | "inServer" | "inPage">;

/** The targets that a request reaches by one way. */
interface Outcome {
  fits: Fit<Target>[];
  isSure: boolean;
}

/** Finds the endpoints that a request's URL fits best, as its proxies and a router would. */
export function matcher(
  targets: readonly Target[],
  snapshot?: Snapshot,
  proxies: readonly ProxyRule[] = [],
): (request: Sent) => ClientRequest["matches"] {
  const matching = new Matcher(targets, snapshot, proxies);
  return (request) => matching.matches(request);
}

class Matcher {
  readonly #snapshot: Snapshot | undefined;
  readonly #routing: Routing;
  readonly #services: Services;
  readonly #forwarding: Forwarding;

  constructor(targets: readonly Target[], snapshot: Snapshot | undefined, proxies: readonly ProxyRule[]) {
    this.#snapshot = snapshot;
    this.#routing = new Routing(targets);
    this.#services = new Services(snapshot);
    this.#forwarding = new Forwarding(proxies, this.#services);
  }

  matches(request: Sent): ClientRequest["matches"] {
    const address = addressOf(request.url);
    const isRoot = address.segments.length === 0 && request.url !== "" && !request.url.includes(HOLE);
    if (!isRoot && address.segments.every((it) => it === HOLE)) return [];
    const { fits, isSure } = this.#exact(request, address) ?? this.#guessed(request, address);
    const keys = [...new Set(fits.map(({ target }) => target.key))];
    // A route may be registered for one method and for any. Of two different paths, only one is served.
    const isOne = new Set(fits.map(({ target }) => target.path)).size === 1;
    const basis = isSure && isOne && request.method !== ANY ? "proven" : "possible";
    return keys.map((key) => ({ key, basis }));
  }

  #exact(request: Sent, address: Address): Outcome | undefined {
    const direct = this.#served(request, address);
    const isPlain = direct && !direct.fits.some(({ isCaught }) => isCaught);
    const isAtHome = direct?.fits.some(({ target }) =>
      this.#services.inOneProject(target.file, request.file),
    );
    if (isPlain && (isAtHome || roleOf(request.file) === "test")) return direct;

    for (const ways of this.#forwarding.waysOf(request.file, address)) {
      const all = ways.flatMap(({ to, proxy }) => this.#served(request, to, proxy) ?? []);
      // Each environment has its own settings, and one that names the service says the most.
      const outcomes = orElse(
        all.filter((it) => it.isSure),
        all,
      );
      if (outcomes.length === 0) continue;
      const fits = outcomes.flatMap((it) => it.fits);
      const areSure = outcomes.every((it) => it.isSure);
      if (isPlain && (!areSure || fits.every(({ isCaught }) => isCaught))) break;
      if (ways.some((it) => it.isOnTheWay)) return { fits, isSure: areSure };
      // Whether the request passes a gateway of another project is not known, but a prefix may show it.
      if (isPlain) return { fits: [...direct.fits, ...fits], isSure: direct.isSure };
      const isTelling = (segment: string) =>
        /^\w/.test(segment) &&
        (address.kind === "none" || !this.#isServerCode(request) || !isCommonSegment(segment));
      return { fits, isSure: areSure && ways.some(({ proxy }) => segmentsOf(proxy.from).some(isTelling)) };
    }
    return direct;
  }

  /** The routes that an address fits wholly. After a proxy, its host is the proxy's target. */
  #served(request: Sent, address: Address, proxy?: ProxyRule): Outcome | undefined {
    const reachable = this.#reachable(request, address, this.#routing.exact(address.segments)).filter(
      ({ target }) => !proxy || !target.inTest,
    );
    const named = address.kind === "named" ? this.#atHost(address, reachable) : [];
    const fits = this.#best(request, named.length > 0 ? named : reachable);
    if (fits.length === 0 || (proxy?.needsHost && named.length === 0)) return undefined;
    if (named.length > 0 || address.kind === "none") return { fits, isSure: true };
    if (address.kind === "outside") return { fits, isSure: false };
    return { fits, isSure: !!proxy || fits.every((fit) => this.#isLikelyHost(request, address, fit)) };
  }

  #guessed(request: Sent, address: Address): Outcome {
    for (const guesses of address.kind === "outside" ? [] : this.#routing.guesses(address)) {
      const reachable = this.#reachable(request, address, guesses).filter(
        ({ target, literals }) => literals > 1 || !this.#callsItself(request, target),
      );
      const named = address.kind === "named" ? this.#atHost(address, reachable) : [];
      const fits = this.#best(request, named.length > 0 ? named : reachable);
      if (fits.length > 0) return { fits: isTooMany(fits) ? [] : fits, isSure: false };
    }
    return { fits: this.#underContextPath(request, address), isSure: false };
  }

  /** A Java service that the host or a proxy names may get its context path from a configuration server. */
  #underContextPath(request: Sent, address: Address): Fit<Target>[] {
    const [ways = []] = this.#forwarding.waysOf(request.file, address);
    return [address, ...ways.map(({ to }) => to)].flatMap((to) => {
      if (to.kind !== "named" || to.segments.length === 0) return [];
      const [first = "", ...rest] = to.segments;
      // A route that is all parameters counts only if the prefix is the service's name.
      const fits = this.#routing.exact(rest, isNamedLike(first, to.host));
      const own = this.#atHost(to, this.#reachable(request, to, fits));
      return this.#best(request, own).filter(
        ({ target, isCaught }) => !isCaught && this.#familyOf(target.file) === "jvm",
      );
    });
  }

  #reachable(request: Sent, { kind }: Address, fits: Fit<Target>[]): Fit<Target>[] {
    const { method, file } = request;
    return fits.filter(({ target, isCaught, literals }) => {
      if (target.inTest && (target.file !== file || roleOf(file) !== "test")) return false;
      // A public host may be where the workspace is deployed, but a server does not call itself by that name.
      const isOwn = () => this.#callsItself(request, target) || this.#isInNodeServer(request, target);
      if (kind === "outside" && (isCaught || literals === 0 || isOwn())) return false;
      return target.method === method || target.method === ANY || method === ANY;
    });
  }

  #atHost({ host }: Address, fits: Fit<Target>[]): Fit<Target>[] {
    return fits.filter(({ target }) => this.#services.hosts(host, target.file));
  }

  /** Whether a host that names no project of the workspace may be taken for the one that has a route. */
  #isLikelyHost(request: Sent, { kind, segments }: Address, { target, literals }: Fit<Target>): boolean {
    if (!this.#isServerCode(request)) return kind !== "unknown" || !this.#isInNodeServer(request, target);
    // Most of what a server calls is somebody else's, and many services have a `/users` or a `/health`.
    if (this.#callsItself(request, target)) return false;
    // A project in the route's own language may be a part of the same server.
    const isApart = this.#familyOf(request.file) !== this.#familyOf(target.file);
    return kind === "local" || literals - (isApart ? 0 : segments.filter(isCommonSegment).length) > 1;
  }

  /** JavaScript may run in a browser, and a test does call its own project. */
  #isServerCode({ file, inPage }: Sent): boolean {
    return !inPage && (this.#familyOf(file) ?? "javascript") !== "javascript" && roleOf(file) !== "test";
  }

  /** Whether a server's JavaScript is in the project of a route, or in one around it. */
  #isInNodeServer({ file, inServer }: Sent, target: Target): boolean {
    if (!inServer || !NODE_SERVER.test(target.framework ?? "")) return false;
    const project = this.#services.projectOf(file);
    return project === "." || target.file.startsWith(`${project}/`);
  }

  #familyOf(file: string): Family | undefined {
    const language = this.#snapshot?.fileAt(file)?.language;
    return language && familyOf(language);
  }

  #callsItself(request: Sent, target: Target): boolean {
    return (
      !!target.framework &&
      this.#isServerCode(request) &&
      this.#services.inOneProject(request.file, target.file)
    );
  }

  /** Each step keeps those that it ranks highest. */
  #best(request: Sent, fits: Fit<Target>[]): Fit<Target>[] {
    const steps: ((fit: Fit<Target>) => number)[] = [
      ({ target }) => Number(target.inTest),
      ({ isCaught }) => Number(!isCaught),
      ({ target }) => Number(!this.#callsItself(request, target)),
      ({ target }) => Number(this.#services.inOneProject(target.file, request.file)),
      ({ score }) => score,
      ({ target }) => foldersShared(this.#services.projectOf(target.file) ?? target.file, request.file),
    ];
    return steps.reduce((kept, rank) => {
      const most = kept.reduce((best, fit) => Math.max(best, rank(fit)), -Infinity);
      return kept.filter((fit) => rank(fit) === most);
    }, fits);
  }
}

const isNamedLike = (segment: string, host: string) => host.startsWith(segment.replace(/s$/, ""));

function foldersShared(path: string, file: string): number {
  const folders = path.split("/");
  const own = file.split("/").slice(0, -1);
  const differs = own.findIndex((folder, at) => folder !== folders[at]);
  return differs < 0 ? own.length : differs;
}
