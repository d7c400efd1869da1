// The members by which a row leads to the rows of another model: associations, foreign keys and related managers.

import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import { hierarchyOf, isSameSite } from "../../link/flow/classes.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { isInside } from "../../link/flow/functions.ts";
import { textOf } from "../../link/flow/strings.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { singular } from "../naming.ts";
import { appliesTo } from "./mappers.ts";
import type { ModelLookup } from "./model-lookup.ts";
import type { Mapper, Model, RelationRule } from "./types.ts";

export interface Relation {
  name: string;
  isMany: boolean;
  call: Call;
  /** The classes at its ends are bound only when asked for. */
  owner(): Site | undefined;
  target(): Model | undefined;
}

const MAX_SOURCES = 4;
const USER_MODEL = /^(?:AUTH_USER_MODEL|get_user_model)$/;

/** All the relations of one mapper's models. */
export class Relations {
  readonly #models: ModelLookup;
  readonly #mapper: Mapper;
  readonly #all: Relation[];
  readonly #byName: Map<string, Relation[]>;
  readonly #byCall: Map<Call, Relation[]>;
  readonly #guesses = new Map<string, Relation | null>();
  #depth = 0;

  constructor(models: ModelLookup, mapper: Mapper) {
    this.#models = models;
    this.#mapper = mapper;
    const { snapshot, flow } = models;
    const rule = mapper.relations;
    const names = rule ? [...rule.one, ...rule.many] : [];
    this.#all = filesWithAny(snapshot, "structure", names.map(TERMS.mention))
      .filter((file) => appliesTo(snapshot, mapper, file))
      .flatMap((file) => names.flatMap((name) => flow.code(file).callsNamed(name)))
      .flatMap((call) => (rule ? this.#read(rule, call) : []));
    this.#byName = groupBy(this.#all, ({ name }) => name);
    this.#byCall = groupBy(this.#all, ({ call }) => call);
  }

  /** The relation that a class has under a name, itself or by inheritance. */
  of(type: Site, name: string): Relation | undefined {
    const named = this.#byName.get(name);
    for (const site of named ? hierarchyOf(this.#models.flow, type) : []) {
      const own = named?.find((relation) => {
        const owner = relation.owner();
        return owner && isSameSite(owner, site);
      });
      if (own) return own;
    }
    return undefined;
  }

  /** What a name stands for on a row of any class, if all the relations that have it lead to one table. */
  guess(name: string): Relation | undefined {
    const find = () => {
      const named = this.#byName.get(name) ?? [];
      const table = named[0]?.target()?.name;
      return (table && named.every((it) => it.target()?.name === table) && named[0]) || null;
    };
    return cached(this.#guesses, name, find) ?? undefined;
  }

  /** The relation whose own conditions hold a call, as in `has_many :lines, -> { order(:id) }`. */
  around(call: Call): Relation | undefined {
    const { flow } = this.#models;
    const code = flow.code(call.file);
    const callable = code.callablesAround(call).at(-1);
    if (callable === undefined || !isInside(flow, call, { file: call.file, callable })) return undefined;
    const given = flow.callGiven({ file: call.file, callable, position: 0 });
    return given && this.#byCall.get(given)?.[0];
  }

  namesLeadingTo(table: string): string[] {
    return this.#all.flatMap(({ name, target }) => (target()?.name.toLowerCase() === table ? name : []));
  }

  #read(rule: RelationRule, call: Call): Relation[] {
    const models = this.#models;
    const { flow, snapshot } = models;
    const { file } = call;
    const type = models.classAround({ file, declaration: call.owner });
    const [first] = call.positional;
    const isMacro = rule.namedBy === "argument";
    const name = isMacro ? flow.literalAt(first) : snapshot.declarations(file)[call.owner]?.name;
    if (!type || !name || (!isMacro && type.declaration === call.owner)) return [];
    const isMany = rule.many.includes(call.name);
    const given = flow.option(call, "class_name", "to") ?? (isMacro ? undefined : first);
    const target = once(() => (given ? this.#modelAt(given, type) : this.#implied(call, name, type)));
    const found: Relation[] = [{ name, isMany, call, owner: () => type, target }];
    if (!rule.reverse) return found;

    const className = snapshot.declarationAt(type)?.name.toLowerCase();
    const isBackMany = call.name !== "OneToOneField";
    const back = textOf(flow, flow.option(call, "related_name")) ?? `${className}${isBackMany ? "_set" : ""}`;
    const source = once(() => models.atDeclaration(this.#mapper, type));
    return [...found, { name: back, isMany: isBackMany, call, owner: target, target: source }];
  }

  #modelAt(given: Origin, owner: Site): Model | undefined {
    const models = this.#models;
    const { flow } = models;
    const sites = flow.binder.named(given.file, given.expr);
    const bound = sites.flatMap((site) => models.atDeclaration(this.#mapper, site) ?? [])[0];
    const text = bound ? undefined : textOf(flow, given);
    if (text === "self") return models.atDeclaration(this.#mapper, owner);
    // Django's projects name their user's class in a setting.
    if (USER_MODEL.test(flow.calledNameAt(flow.madeBy(given) ?? given)))
      return models.userModel(this.#mapper, owner.file);
    return (
      bound ?? (text ? models.ofClassName(this.#mapper, text, owner) : models.ofLibrary(this.#mapper, given))
    );
  }

  /** Rails takes the class from the association's name, or from that of its source. */
  #implied(call: Call, name: string, owner: Site): Model | undefined {
    const { flow } = this.#models;
    if (flow.option(call, "polymorphic")) return undefined;
    const source = textOf(flow, flow.option(call, "source_type", "source")) ?? name;
    const named = [singular(source), source].map((it) => this.#models.ofClassName(this.#mapper, it, owner));
    const through = flow.literalAt(flow.option(call, "through"));
    if (!through || this.#depth >= MAX_SOURCES) return named.find(Boolean);
    this.#depth++;
    const middle = this.of(owner, through)?.target();
    const last = middle && (this.of(middle, singular(source)) ?? this.of(middle, source))?.target();
    this.#depth--;
    return last ?? named.find(Boolean);
  }
}

function once<T>(find: () => T): () => T {
  let known: [T] | undefined;
  return () => {
    known ??= [find()];
    return known[0];
  };
}
