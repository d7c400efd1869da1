import { folderOf } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { PathIndex } from "../clients/path-index.ts";
import { type Address, addressOf, type Services } from "../clients/services.ts";
import { ANY_REST, shapeOf } from "../paths.ts";
import type { ProxyRule } from "./rule.ts";

const MAX_WAYS = 16;

/** Where a request goes after one or two proxies. */
export interface Way {
  proxy: ProxyRule;
  to: Address;
  /** The request is known to pass the proxy: it comes from the proxy's project, or names it as its host. */
  isOnTheWay: boolean;
}

/** Applies the workspace's proxies to URLs. */
export class Forwarding {
  readonly #index = new PathIndex<{ path: string; framework: string; proxy: ProxyRule }>();
  readonly #services: Services;

  constructor(proxies: readonly ProxyRule[], services: Services) {
    this.#services = services;
    for (const proxy of proxies) this.#index.add({ path: proxy.from, framework: "", proxy });
  }

  /** In groups that are equally likely, the likeliest first. */
  *waysOf(file: string, address: Address): Generator<Way[]> {
    const first = this.#groups(file, address);
    yield* first;
    // A development server may send to a gateway.
    for (const way of first.flat().slice(0, MAX_WAYS)) {
      for (const ways of this.#groups(way.proxy.file, way.to)) {
        const onward = ways.filter(({ proxy }) => !proxy.isLocal && proxy.file !== way.proxy.file);
        yield onward.map((it) => ({ ...it, isOnTheWay: it.isOnTheWay && way.isOnTheWay }));
      }
    }
  }

  #groups(file: string, address: Address): Way[][] {
    if (address.kind === "outside") return [];
    const ways = this.#index.fitting(address.segments).flatMap(({ target: { proxy }, score }) => {
      const home = this.#services.projectOf(proxy.file) ?? folderOf(proxy.file);
      const isAtHome = home === "." ? proxy.isLocal === true : file.startsWith(`${home}/`);
      const isNamed = address.kind === "named" && this.#services.hosts(address.host, proxy.file);
      if ((proxy.isLocal && !isAtHome) || (address.kind === "named" && !isNamed)) return [];
      const isOnTheWay = isNamed || (isAtHome && address.kind === "none");
      return {
        proxy,
        to: forwarded(proxy, address.segments),
        isOnTheWay,
        rank: score + Number(isOnTheWay) * 100,
      };
    });
    return [...groupBy(ways, ({ rank }) => rank)]
      .sort(([a], [b]) => b - a)
      .map(([, group]) => group.slice(0, MAX_WAYS));
  }
}

const partsOf = (path: string) => path.split("/").filter(Boolean);
const isRest = (part: string) => shapeOf(part)[0] === ANY_REST;
const nameIn = (part: string) => /^(?::|\{)(\w+)/.exec(part)?.[1];

function forwarded({ from, to, target }: ProxyRule, segments: readonly string[]): Address {
  const taken = partsOf(from);
  const rest = segments.slice(taken.some(isRest) ? taken.findIndex(isRest) : segments.length);
  const filled = (part: string) => {
    const name = nameIn(part);
    return (name && segments[taken.findIndex((it) => nameIn(it) === name)]) || part;
  };
  const { kind, host } = addressOf(target.replace(/\{\w+\}/, filled));
  const path = partsOf(to).flatMap((part) => (isRest(part) ? rest : filled(part)));
  return { kind, host, segments: path, mayLackPrefix: false };
}
