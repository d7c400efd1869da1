// An ability's name leads to a gate's callback, or to the method of that name in the policy of its subject.
import { isProduct } from "../../../base/file-role.ts";
import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { studly } from "../../../link/bind/php/view-names.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { classesOf } from "../../http/frameworks/php/classes.ts";
import { methodOf } from "../../reading/handlers.ts";
import { callbacksOf, calling, classIn, runs, type Source } from "../../reading/php-classes.ts";
import type { Connection } from "../../wiring/types.ts";

export const POLICY_FILE = /(?:^|\/)Policies\/.{1,255}Policy\.php$/;
/** An ability that more policies have says nothing when its subject is not known. */
const MAX_GUESSES = 8;

const keyOf = ({ file, declaration }: Site) => `${file.id} ${declaration}`;

/** What an ability is asked about: its classes if they are known, or else a variable's name. */
export interface Subject {
  types: Site[];
  name: string;
}

export class Policies {
  readonly #flow: Flow;
  readonly #gates = new Map<string, Origin[]>();
  readonly #registered = new Map<string, Site[]>();
  readonly #byName = new Map<string, Site[]>();
  readonly #withMethod = new Map<string, Site[]>();

  constructor(flow: Flow, files: readonly IndexedFile[]) {
    this.#flow = flow;
    for (const file of files) {
      const type = classIn(flow, file);
      if (type && POLICY_FILE.test(file.path)) addTo(this.#byName, this.#nameOf(type), type);
      if (!isProduct(file.path)) continue;
      for (const call of ["define", "policy"].flatMap((it) => flow.code(file).callsNamed(it)))
        this.#register(call);
      const field = type && flow.membersOf(type).find((it) => this.#nameOf(it) === "policies");
      for (const { key, value } of field ? flow.keyedEntries(file, flow.valueOf(field)) : [])
        this.#map(key, value);
    }
  }

  check(source: Source, ability: string, subject: Subject | undefined): Connection[] {
    const flow = this.#flow;
    const method = ability.charAt(0) + studly(ability).slice(1);
    const has = (policy: Site) => methodOf(flow, policy, method);
    const own = subject?.types.flatMap((type) => this.#policiesOf(type)) ?? [];
    const known = own.filter((policy) => has(policy) ?? methodOf(flow, policy, "__call"));
    if (known.length > 0)
      return known.flatMap((policy) =>
        calling(flow, source, policy, ["before", has(policy) ? method : "__call"]),
      );
    const gates = closestTo(source.file, this.#gates.get(ability) ?? []);
    if (gates.length > 0)
      return gates.flatMap((it) => callbacksOf(flow, it, "__invoke")).map((to) => runs(flow, source, to));
    if (!subject || own.length > 0) return [];
    const all = cached(this.#withMethod, method, () => [...this.#byName.values()].flat().filter(has));
    const isNamesake = (policy: Site) => this.#nameOf(policy) === `${studly(subject.name)}Policy`;
    const guesses = closestTo(source.file, all.some(isNamesake) ? all.filter(isNamesake) : all);
    if (guesses.length > MAX_GUESSES) return [];
    return guesses.flatMap((policy) => calling(flow, source, policy, [method], "name-only"));
  }

  /** The policy that is registered for a class or one of its bases, or that has its name. */
  #policiesOf(model: Site): Site[] {
    const flow = this.#flow;
    const found = hierarchyOf(flow, model).map((type) => {
      const attribute = flow.decoratorsOf(type).find((it) => flow.calledNameAt(it) === "UsePolicy");
      if (attribute) return classesOf(flow, flow.callAt(attribute)?.positional[0]);
      return (
        this.#registered.get(keyOf(type)) ??
        closestTo(type.file, this.#byName.get(`${this.#nameOf(type)}Policy`) ?? [])
      );
    });
    return found.find(({ length }) => length > 0) ?? [];
  }

  #register({ name, receiver, positional: [first, second] }: Call): void {
    if (!receiver || !second || !/gate$/i.test(this.#flow.nameAt(receiver))) return;
    if (name === "policy") this.#map(first, second);
    else addTo(this.#gates, textOf(this.#flow, first) ?? "", second);
  }

  #map(model: Origin | undefined, policy: Origin): void {
    for (const type of classesOf(this.#flow, model))
      this.#registered.set(keyOf(type), classesOf(this.#flow, policy));
  }

  #nameOf(site: Site): string {
    return this.#flow.snapshot.declarationAt(site)?.name ?? "";
  }
}
