// Entity Framework names a class's table away from the class: in a mapping, or by the property that holds its rows.

import { groupBy } from "../../base/groups.ts";
import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import { basesOf } from "../../link/flow/classes.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { Model } from "./types.ts";

const MAX_CHAIN = 32;
/** A builder that these give is one of another table. */
const OTHER_BUILDER = /^(?:Owns|UsingEntity|HasMany|HasOne)/;
/** What names a table, the strongest first. A model snapshot has the outcome of any naming convention. */
const SOURCES = ["mapping", "attribute", "snapshot", "property", "class"] as const;

const keyOf = ({ file, declaration }: Site) => `${file.id}:${declaration}`;

interface Naming {
  model: Model;
  entity: Site | undefined;
  source: (typeof SOURCES)[number];
}

/** The table of each entity class, from all the candidates that name one. */
export class Entities {
  readonly #flow: Flow;
  readonly #namings: Map<Model, Naming>;
  readonly #byEntity: Map<string | undefined, Naming[]>;

  constructor(flow: Flow, candidates: readonly Model[]) {
    this.#flow = flow;
    const namings = candidates.map((model) => this.#naming(model));
    namings.sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source));
    this.#namings = new Map(namings.map((it) => [it.model, it]));
    this.#byEntity = groupBy(namings, ({ entity }) => entity && keyOf(entity));
  }

  /** Unless it is mapped by itself, a subclass of an entity has its rows in that one's table. */
  modelOf(entity: Site): Model | undefined {
    const strongest = (site: Site) => this.#byEntity.get(keyOf(site))?.[0];
    const isExplicit = (it: Naming | undefined) => it && it.source !== "property" && it.source !== "class";
    const own = strongest(entity);
    if (!own) return undefined;
    const line = [own, ...basesOf(this.#flow, entity).flatMap((base) => strongest(base) ?? [])];
    return (line.find(isExplicit) ?? line.at(-1))?.model;
  }

  /** A candidate with the name that its entity's table has in the end. */
  settle(candidate: Model): Model | undefined {
    const { entity, source } = this.#namings.get(candidate) ?? {};
    if (!entity) return source === "class" ? undefined : candidate;
    const winner = this.modelOf(entity) ?? candidate;
    const name = source === "mapping" ? candidate.name : winner.name;
    const defines = source === "class" ? winner === candidate : name === candidate.name;
    const aliases = [this.#flow.snapshot.declarationAt(entity)?.name ?? ""];
    return { ...candidate, name, defines, aliases };
  }

  #naming(model: Model): Naming {
    const { file, expr, declaration, entity } = model;
    if (entity) return { model, entity: this.#classAt(entity), source: model.symbol ? "property" : "class" };
    if (expr === undefined) return { model, entity: { file, declaration }, source: "attribute" };
    const source = file.path.endsWith("ModelSnapshot.cs") ? "snapshot" : "mapping";
    return { model, entity: this.#configuredBy(this.#flow.callAt({ file, expr })?.receiver), source };
  }

  /** The class of `EntityTypeBuilder<Bill>`, of `Entity<Bill>()`, or of the builder that its callback is given. */
  #configuredBy(start: Origin | undefined): Site | undefined {
    const flow = this.#flow;
    let builder = start;
    for (let steps = 0; builder && steps < MAX_CHAIN; steps++) {
      if (flow.nameAt(builder) === "EntityTypeBuilder")
        return this.#classAt(flow.typeArgumentsAt(builder)[0]);
      const parameter = flow.code(builder.file).parameterAt(builder.expr);
      const call = parameter ? flow.callGiven(parameter) : flow.madeBy(builder);
      if (!call || OTHER_BUILDER.test(call.name)) return undefined;
      if (call.name === "Entity") return this.#classAt(flow.typeArgumentsOf(call)[0] ?? call.positional[0]);
      builder = call.receiver;
    }
    return undefined;
  }

  /** A type, or its full name in a string. */
  #classAt(type: Origin | undefined): Site | undefined {
    if (!type) return undefined;
    const { snapshot, binder } = this.#flow;
    const isClass = (site: Site) => isType(snapshot.declarationAt(site)?.kind ?? "field");
    const parts = this.#flow.literalAt(type)?.split(".");
    if (!parts) return binder.named(type.file, (this.#flow.declaredTypeAt(type) ?? type).expr).find(isClass);
    const name = parts.pop() ?? "";
    return filesWithAny(snapshot, "structure", [TERMS.type(name)])
      .filter((file) => binder.module(file).namespaces.includes(parts.join(".")))
      .map((file) => ({ file, declaration: snapshot.declarations(file).findIndex((it) => it.name === name) }))
      .find(isClass);
  }
}
