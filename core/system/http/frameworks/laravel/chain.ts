import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, listedTexts, textOf, textsOf } from "../../../../link/flow/strings.ts";
import { closestFile } from "../../../../store/closest.ts";
import { pathsOf } from "../../path-texts.ts";
import { ASSUMED } from "../../paths.ts";

const MAX_CHAIN = 32;

/** A call of the router with those before and after it, as in `Route::prefix("a")->get("b", $c)->name("d")`. */
export class Chain {
  readonly call: Call;
  readonly links: Call[];
  readonly #flow: Flow;

  constructor(flow: Flow, call: Call) {
    const code = flow.code(call.file);
    const before = (link: Call) => link.receiver && code.callAt(link.receiver.expr);
    const after = (link: Call) => code.chainedTo(link.expr).at(-1);
    const links = [call];
    for (let link = before(call); link && links.length < MAX_CHAIN; link = before(link)) links.unshift(link);
    // A variable may hold a group's start, and what else is called on it belongs to other routes.
    for (
      let link = after(call);
      link && call.name !== "group" && links.length < MAX_CHAIN;
      link = after(link)
    )
      links.push(link);
    this.call = call;
    this.links = links;
    this.#flow = flow;
  }

  link(name: string): Call | undefined {
    return this.links.find((it) => it !== this.call && it.name === name);
  }

  /** The argument of a link, or else an entry of an array of options. */
  option(name: string): Origin | undefined {
    const flow = this.#flow;
    const made = this.call.positional
      .flatMap((it) => flow.madeBy(it) ?? [])
      .flatMap((it) => flow.results(it));
    return (
      this.link(name)?.positional[0] ??
      flow.option(this.call, name) ??
      made.map((it) => flow.entry(it, name)).find(Boolean)
    );
  }

  /** The strings of an option, which a link may take as several arguments. */
  list(name: string): string[] | undefined {
    const values = this.link(name)?.positional ?? [this.option(name)];
    return values.some(Boolean) ? values.flatMap((it) => listedTexts(this.#flow, it)) : undefined;
  }

  get prefix(): string {
    const prefix = this.option("prefix");
    return prefix ? (routePaths(this.#flow, prefix)[0] ?? HOLE) : "";
  }

  /** What `name` and `as` give, one after the other. */
  get name(): string {
    const links = this.links.filter(({ name }) => name === "name" || name === "as");
    const inOptions =
      this.#flow.option(this.call, "as") ?? (links.length > 0 ? undefined : this.option("as"));
    const parts = [
      inOptions,
      ...links.map((it) => (it.positional.length === 1 ? it.positional[0] : undefined)),
    ];
    return parts.flatMap((it) => (it ? (textOf(this.#flow, it) ?? HOLE) : [])).join("");
  }
}

/** Also reads `config("shop.prefix")` from `config/shop.php`. An application may change that, so it is assumed. */
export function routePaths(flow: Flow, value: Origin): string[] {
  let isConfigured = false;
  const texts = textsOf(flow, value, (origin) => {
    const call = flow.callAt(origin);
    const [name, ...keys] = (call?.name === "config" && textOf(flow, call.positional[0])?.split(".")) || [];
    const file = name && closestFile(origin.file, flow.snapshot.filesMatching(`onfig/${name}.php`));
    const entries = file ? flow.code(file).entries.filter((it) => it.name === keys[0]) : [];
    const setting = keys
      .slice(1)
      .reduce<Origin | undefined>((holder, key) => flow.entry(holder, key), entries.at(-1)?.value);
    const found = textsOf(flow, setting);
    isConfigured ||= found.length > 0;
    return found;
  });
  return isConfigured ? texts.map((text) => text + ASSUMED) : pathsOf(flow, value);
}
