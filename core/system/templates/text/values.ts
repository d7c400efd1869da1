// What a template's variables hold, as far as the code that renders it tells.

import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Entry } from "../../../link/flow/file-values.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { idOf } from "../../../link/flow/local-flow.ts";
import { entriesOf } from "../../../link/flow/maps.ts";
import { chainOf } from "../../../link/flow/references.ts";
import { typesOf } from "../../reading/handlers.ts";

/** A value of the host's code. A class stands for one of its instances, or with `isList` for several. */
export interface Held extends Origin {
  isList?: boolean;
}

export type Variables = ReadonlyMap<string, readonly Held[]>;

const MAX_DEPTH = 3;
/** The calls of Django, SQLAlchemy and their like that give one row of a model. Other queries give several. */
const ONE_ROW = /^(a?(get|first|last|create|latest|earliest)|one|(get|first|one)_or_\w+)$/;
const ROWS =
  /^(all|filter|filter_by|exclude|order_by|distinct|annotate|(select|prefetch)_related|only|defer)$/;
const TAKES_MODEL = /^(get_object_or_404|get_list_or_404|ForeignKey|OneToOneField|ManyToManyField)$/;
const LISTS = /^(List|Set|Collection|Iterable|Page|Slice|ArrayList|MutableList|QuerySet|Sequence)$/;

export function variablesOf(entries: readonly Entry[]): Map<string, Held[]> {
  const byName = groupBy(entries, ({ name }) => name);
  return new Map(Array.from(byName, ([name, all]) => [name, all.map(({ value }) => value)]));
}

export class Values {
  readonly #flow: Flow;
  readonly #typed = new Map<string, Held[]>();
  readonly #entries = new Map<string, Variables>();

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** What a value holds under a key, if it is a map. */
  entry(held: Held, name: string): readonly Held[] {
    const read = () => variablesOf(entriesOf(this.#flow, held));
    return cached(this.#entries, idOf(held), read).get(name) ?? [];
  }

  /** The members of a value that have the first of these names that any has. Undefined if its type is not known. */
  members(held: Held, names: readonly string[]): Site[] | undefined {
    const flow = this.#flow;
    const typed = this.#withType(held);
    const found = typed.flatMap(({ file, expr, isList }) => {
      const sites = isList ? [] : names.map((name) => flow.binder.member(file, expr, name));
      // Twig and Thymeleaf pass over a private field to its getter.
      const isOpen = (site: Site) => flow.snapshot.declarationAt(site)?.exported;
      return sites.find((all) => all.some(isOpen)) ?? sites.find(({ length }) => length > 0) ?? [];
    });
    // A subclass or a proxy may have what the declared type lacks.
    return found.length > 0 ? found : undefined;
  }

  /** What reading a field or calling a method gives. */
  resultOf(member: Site): Held {
    const value = this.#flow.valueOf(member);
    const returns = this.#flow.functionAt(value)?.returns;
    return returns === undefined ? value : { file: value.file, expr: returns };
  }

  /** What a loop over a value gives. */
  items(held: Held, depth = 0): Held[] {
    const flow = this.#flow;
    const rows = this.#withType(held).filter(({ isList }) => isList);
    if (rows.length > 0 || depth > MAX_DEPTH) return rows.map(({ file, expr }) => ({ file, expr }));
    const inList = (value: Origin) =>
      flow.elementAt(value) ?? (LISTS.test(flow.nameAt(value)) ? flow.typeArgumentsAt(value)[0] : undefined);
    return flow
      .originsUntil(held, (value) => inList(value) !== undefined)
      .flatMap((value) => {
        const call = flow.callAt(value);
        if (!call) return inList(value) ?? flow.listAt(value)?.slice(0, 1) ?? [];
        return flow.origins(call.callee).flatMap((callee) => {
          const expr = flow.functionAt(callee)?.returns ?? UNKNOWN;
          return expr === UNKNOWN ? [] : this.items({ file: callee.file, expr }, depth + 1);
        });
      });
  }

  /** The value itself, or for a query of an ORM, which the binder cannot type, its model. */
  #withType(held: Held): Held[] {
    if (held.isList || held.file.language !== "python") return [held];
    return cached(this.#typed, idOf(held), () => {
      if (typesOf(this.#flow, held).length > 0) return [held];
      return this.#flow.origins(held).flatMap((origin) => this.#modelOf(origin, 0));
    });
  }

  #modelOf(value: Origin, depth: number): Held[] {
    const flow = this.#flow;
    const call = flow.callAt(value);
    if (!call || depth > MAX_DEPTH) return [];
    const takesModel = TAKES_MODEL.test(call.name);
    if (!takesModel && !ONE_ROW.test(call.name) && !ROWS.test(call.name))
      return flow.results(call).flatMap((result) => this.#modelOf(result, depth + 1));
    const isList = ROWS.test(call.name) || /list|Many/.test(call.name);
    const source = takesModel ? (call.positional[0] ?? flow.option(call, "to")) : call.receiver;
    const chain = source ? chainOf(flow.code(source.file), source.expr) : [];
    if (chain.some((link) => /^values(_list)?$/.test(flow.nameAt(link)))) return [];
    const manager = chain.find((link) => /^(objects|query)$/.test(flow.nameAt(link)));
    const model = manager ? flow.memberAt(manager)?.holder : takesModel ? source : undefined;
    return model ? [{ file: model.file, expr: model.expr, isList }] : [];
  }
}
