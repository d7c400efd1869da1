import { cached } from "../../../../base/remember.ts";
import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import { assignedIn, basesOf, hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import { METHODS, methodsIn } from "../../names.ts";
import { annotationsOn } from "../annotations.ts";
import { baseNames, nameOf, typesNamed } from "../classes.ts";

const MAX_CONSTRUCTORS = 12;
const VERBS = new Map(METHODS.map((it) => [`Http${it.charAt(0)}${it.slice(1).toLowerCase()}`, it]));
const TEMPLATES = ["Route", "RoutePrefix", "IRouteTemplateProvider"];
export const ROUTE_ATTRIBUTES = [...VERBS.keys(), "AcceptVerbs", ...TEMPLATES];

/** What an attribute says about a route. */
export interface RouteAttribute {
  call: Call;
  /** Empty for one like `Route`, which takes its methods from the attributes beside it. */
  methods: string[];
  template: string | undefined;
  /** It has no template, name or order, and so makes no route by itself. */
  isSilent: boolean;
}

/** The texts of a constructor's parameters, or of the members that it has set. */
type Texts = Map<string, string>;

interface Argument {
  name?: string;
  text: string;
}

const plain = (name: string) => name.replace(/Attribute$/, "");

export function attributesNamed(flow: Flow, site: Site, name: string): Call[] {
  return annotationsOn(flow, site).filter((call) => plain(call.name) === name);
}

/** Reads the framework's routing attributes, and those that a project derives from them. */
export class RouteAttributes {
  readonly #flow: Flow;
  readonly #classes = new Map<string, Site[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  on(site: Site): RouteAttribute[] {
    return annotationsOn(this.#flow, site).flatMap((call) => this.#read(call) ?? []);
  }

  #read(call: Call): RouteAttribute | undefined {
    const flow = this.#flow;
    const name = plain(call.name);
    const classes = cached(this.#classes, name, () =>
      [`${name}Attribute`, name]
        .flatMap((it) => typesNamed(flow, it))
        .filter((type) => baseNames(flow, type).some((base) => ROUTE_ATTRIBUTES.includes(plain(base)))),
    );
    const [own] = closestTo(call.file, classes);
    const names = own ? baseNames(flow, own).map(plain) : [name];
    if (!names.some((it) => ROUTE_ATTRIBUTES.includes(it))) return undefined;

    const isList = name === "AcceptVerbs";
    const methods = isList
      ? call.positional.flatMap((it) => methodsIn(flow, it))
      : names.flatMap((it) => VERBS.get(it) ?? []);
    const given =
      flow.option(call, "template", "Template", "Route") ?? (isList ? undefined : call.positional[0]);
    const template = own ? this.#templateOf(own, call) : given && (textOf(flow, given) ?? HOLE);
    const isSilent = template === undefined && !flow.option(call, "Name", "Order");
    // An attribute that is there to give a template has one, even if it cannot be read.
    if (isSilent && methods.length === 0 && own) return { call, methods, template: HOLE, isSilent: false };
    return { call, methods, template, isSilent };
  }

  /** Follows the arguments through each constructor, to the framework's class or to the `Template` property. */
  #templateOf(type: Site, call: Call): string | undefined {
    const flow = this.#flow;
    const members: Texts = new Map();
    const items = call.items.map((expr) => ({ file: call.file, expr }));
    const passed = this.#construct(type, this.#arguments(items, members), members, 0);
    const property = hierarchyOf(flow, type)
      .flatMap((owner) => flow.membersOf(owner))
      .find((member) => nameOf(flow, member) === "Template");
    return (
      members.get("Template") ?? (property ? this.#text(flow.valueOf(property), members) : passed[0]?.text)
    );
  }

  /** Returns the arguments that reach the first base outside the workspace. */
  #construct(type: Site | undefined, given: Argument[], members: Texts, depth: number): Argument[] {
    if (!type) return given;
    if (depth > MAX_CONSTRUCTORS) return [{ text: HOLE }];
    const flow = this.#flow;
    const count = given.filter(({ name = "" }) => !/^[A-Z]/.test(name)).length;
    const [chosen] = flow
      .membersOf(type)
      .filter((member) => nameOf(flow, member) === nameOf(flow, type))
      .map((site) => ({ site, parameters: flow.functionAt(flow.valueOf(site))?.parameters ?? [] }))
      .filter(({ parameters }) => parameters.length >= count)
      .sort((a, b) => a.parameters.length - b.parameters.length);
    const steps = assignedIn(flow, chosen?.site ?? type);
    const texts: Texts = new Map();
    for (const [at, { name }] of chosen?.parameters.entries() ?? []) {
      const argument = given.find((it) => it.name === name) ?? (given[at]?.name ? undefined : given[at]);
      const fallback = steps.find((step) => step.name === name)?.value;
      const text = argument?.text ?? (fallback && this.#text(fallback, texts));
      if (text !== undefined) texts.set(name, text);
    }
    const next = steps.find(({ name }) => name === "base" || name === "this");
    const base = basesOf(flow, type).find((it) => flow.snapshot.declarationAt(it)?.kind === "class");
    const onward = this.#arguments(flow.listAt(next?.value) ?? [], texts);
    const passed = this.#construct(next?.name === "this" ? type : base, onward, members, depth + 1);
    for (const { name, value } of steps.filter((step) => step !== next && !texts.has(step.name)))
      members.set(name, this.#text(value, new Map([...members, ...texts])));
    return passed;
  }

  #arguments(items: Origin[], texts: Texts): Argument[] {
    return items.map((item) => {
      const [entry] = this.#flow.code(item.file).entriesAmong([item.expr]);
      return { ...(entry && { name: entry.name }), text: this.#text(entry?.value ?? item, texts) };
    });
  }

  #text(value: Origin, texts: Texts): string {
    const flow = this.#flow;
    const known = (it: Origin) => texts.get(flow.nameAt(it)) ?? textOf(flow, it) ?? HOLE;
    const holes = (flow.code(value.file).facts.holes.get(value.expr) ?? []).values();
    const fill = () => known({ file: value.file, expr: holes.next().value ?? UNKNOWN });
    return flow.literalAt(value)?.replaceAll(HOLE, fill) ?? known(value);
  }
}
