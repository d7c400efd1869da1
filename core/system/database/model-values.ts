import { isType } from "../../extract/facts.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import { assignedToSelf, classesOf, fieldValues, hierarchyOf, isSameSite } from "../../link/flow/classes.ts";
import { type Derivation, derivationsOf } from "../../link/flow/derivations.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { companionOf, hasScope } from "./companions.ts";
import { formAfter, GENERIC_REPOSITORY, LIST_METHODS, LISTS, NEUTRAL, SAME_ROWS } from "./forms.ts";
import { isUntyped, namedAfterModel, repositoryNamedAfterModel } from "./guesses.ts";
import { isCallOf } from "./mappers.ts";
import type { Models } from "./models.ts";
import type { Relation } from "./relations.ts";
import type { Mapper, ModelValue } from "./types.ts";

/** This ends cycles, and bounds the work for one call. */
const MAX_STEPS = 160;
const IMPLICIT_RECEIVER = new Set(["ruby", "csharp", "java", "kotlin"]);

/** Says which model of a mapper a value stands for. Value flow gives each step back, and the mapper's rules its meaning. */
export class ModelValues {
  readonly #models: Models;
  readonly #mapper: Mapper;
  #steps = 0;

  constructor(models: Models, mapper: Mapper) {
    this.#models = models;
    this.#mapper = mapper;
  }

  readonly read = (value: Origin | undefined): ModelValue | undefined => {
    if (!value || ++this.#steps > MAX_STEPS) return undefined;
    return (
      this.#modelAt(value) ??
      this.#byRules(value) ??
      this.#ofScope(value) ??
      namedAfterModel(this.#models, this.#mapper, value)
    );
  };

  /** An argument, which may also be a class's name in a string. */
  given(value: Origin | undefined): ModelValue | undefined {
    const name = this.#mapper.queriesClasses && this.#models.flow.literalAt(value);
    if (!value || !name) return this.read(value);
    const model = /^\\*[A-Z]/.test(name) && this.#models.ofClassName(this.#mapper, name, value);
    return model ? { model, form: "class", basis: "proven" } : undefined;
  }

  /** What a declaration is, holds or returns. */
  heldBy(site: Site): ModelValue | undefined {
    const { flow } = this.#models;
    const returns = flow.functionAt(flow.valueOf(site))?.returns;
    return returns === undefined ? this.#ofDeclaration(site) : this.read({ file: site.file, expr: returns });
  }

  /** What a method is called on, which some languages leave unsaid inside a class. */
  receiverOf(call: Call): ModelValue | undefined {
    if (call.receiver) return this.read(call.receiver);
    const { file, owner: declaration } = call;
    const type = IMPLICIT_RECEIVER.has(file.language) && this.#models.classAround({ file, declaration });
    const isAnnotation = () =>
      this.#models.flow.decoratorsOf({ file, declaration }).some((it) => it.expr === call.expr);
    if (!type || call.constructs || isAnnotation()) return undefined;
    const relation = type.declaration === declaration && this.#models.relations(this.#mapper).around(call);
    const value = relation ? related(relation, "class", "proven") : this.#ofDeclaration(type);
    return value?.form === "class" ? { ...value, form: "self" } : value;
  }

  /** Whether a call on a value starts or refines a query, by the mapper's own methods or by a scope. */
  isQuerying({ model, form, mayBeList }: ModelValue, call: Call): boolean {
    const { reads, queriesOn } = this.#mapper;
    const isRow = form === "row" || form === "self";
    if (form === "rows" || (isRow && queriesOn !== "rows" && queriesOn !== form)) return false;
    if (mayBeList && LIST_METHODS.test(call.name)) return false;
    if (this.#isScope(model, call.name)) return true;
    // In a model, a bare `order` or `count` may as well be a column.
    if (form === "self" && call.file.language === "ruby" && call.items.length === 0)
      return call.name === "all" || call.name === "unscoped";
    return reads?.test(call.name) === true;
  }

  #isScope(model: ModelValue["model"], name: string): boolean {
    return this.#models.mayBeScope(this.#mapper, name) && hasScope(this.#models, model, name);
  }

  #modelAt(value: Origin): ModelValue | undefined {
    const [model] = this.#models.atExpression(this.#mapper, value);
    const library = model?.isLibrary ? model : this.#models.ofLibrary(this.#mapper, value);
    if (library) return { model: library, form: "class", basis: "proven" };
    return model && { model, form: "query", basis: "proven" };
  }

  #byRules(value: Origin): ModelValue | undefined {
    const { flow } = this.#models;
    const member = flow.memberAt(value);
    if (member) return this.#ofMember(value, member);
    const call = flow.callAt(value);
    if (call) return this.#ofCall(call);
    return this.#ofGeneric(value) ?? this.#derived(value) ?? firstOf(flow.writtenTo(value), this.read);
  }

  /** `Repository<Bill>`, `DbSet<Bill>` or `List<Bill>`. */
  #ofGeneric(value: Origin): ModelValue | undefined {
    const { flow } = this.#models;
    const given = flow.typeArgumentsAt(value);
    if (given.length === 0) return undefined;
    const type = flow.calledNameAt(value);
    const isRepository = this.#mapper.classes && GENERIC_REPOSITORY.test(type);
    const form = this.#mapper.queries?.test(type) ? "query" : isRepository ? "repository" : "rows";
    return form !== "rows" || LISTS.test(type) ? withForm(firstOf(given, this.read), form) : undefined;
  }

  #derived(value: Origin): ModelValue | undefined {
    const { flow } = this.#models;
    return firstOf(derivationsOf(flow, value), (step: Derivation) => {
      if (step.as === "result") return this.#modelAt(step.of);
      const source = "expr" in step.of ? this.read(step.of) : this.#ofDeclaration(step.of);
      if (step.as === "element") return withForm(source, "row");
      // A value of a model's class is a row, but a value of its repository's type is still the repository.
      if (step.as !== "instance" || source?.form !== "class") return source;
      return withForm(source, flow.isSelf(value) ? "self" : "row");
    });
  }

  #ofDeclaration(site: Site): ModelValue | undefined {
    const models = this.#models;
    const { flow, snapshot } = models;
    const { kind = "variable" } = snapshot.declarationAt(site) ?? {};
    const model = models.atDeclaration(this.#mapper, site);
    if (model)
      return { model, form: isType(kind) && this.#mapper.classes ? "class" : "query", basis: "proven" };
    if (!isType(kind) && kind !== "module") return this.read(flow.valueOf(site));
    const inherited = this.#mapper.classes && firstOf(flow.writtenBasesOf(site), (it) => this.#asBase(it));
    const companion = () =>
      companionOf(models, this.#mapper, site, new ModelValues(models, this.#mapper).read);
    return (
      inherited ??
      models.companion(this.#mapper, site, companion) ??
      this.read(flow.valueOf(site)) ??
      repositoryNamedAfterModel(models, this.#mapper, site)
    );
  }

  /** Only a repository passes its model on to a subclass. */
  #asBase(base: Origin): ModelValue | undefined {
    const value = this.read(base);
    return value?.form === "query" || value?.form === "repository" ? value : undefined;
  }

  #ofMember(value: Origin, member: { holder: Origin; name: string }, call?: Call): ModelValue | undefined {
    const models = this.#models;
    const { flow } = models;
    const { member: rule } = this.#mapper;
    const model = rule && models.asMember(this.#mapper, member.name, value.file);
    const names = model ? [flow.variableNameAt(member.holder), flow.calledNameAt(member.holder)] : [];
    if (model && names.some((name) => rule.of?.test(name))) return { model, form: "query", basis: "proven" };
    const assigned = firstOf(assignedToSelf(flow, member), this.read);
    if (assigned) return assigned;
    const holder = this.read(member.holder);
    if (holder) return this.#step(holder, member.name, value, call);
    const found = this.#declared(value, call) ?? this.#ofView(member);
    if (found || !isUntyped(flow, member.holder)) return found;
    const relation = models.relations(this.#mapper).guess(member.name);
    if (relation) return related(relation, this.#formOf(relation, call), "possible");
    const isFree = model && flow.binder.named(value.file, value.expr).length === 0;
    // In `request.bill`, a name that is also that of Sequelize's model holds a row.
    const isRow = rule?.of && this.#mapper.classes && /^[a-z]/.test(member.name);
    return isFree ? { model, form: isRow ? "row" : "query", basis: "possible" } : undefined;
  }

  /** What a member of a model, of a query or of a row is. */
  #step(holder: ModelValue, name: string, value: Origin, call: Call | undefined): ModelValue | undefined {
    const models = this.#models;
    const { flow, snapshot } = models;
    const { model, form } = holder;
    if (holder.mayBeList && LIST_METHODS.test(name)) return undefined;
    if (form === "rows" && SAME_ROWS.test(name)) return holder;
    if (form === "rows") return formAfter(this.#mapper, name) === "row" ? withForm(holder, "row") : undefined;
    const isRow = form === "row" || form === "self";
    const relations = isRow ? models.relations(this.#mapper) : undefined;
    const relation = model.isLibrary ? relations?.guess(name) : relations?.of(model, name);
    if (relation)
      return related(relation, this.#formOf(relation, call), model.isLibrary ? "possible" : holder.basis);
    if (isRow && this.#mapper.queriesOn === "rows" && /^(?:query|new\w*Query)/.test(name))
      return withForm(holder, "query");
    if (isRow && !(call && this.isQuerying(holder, call))) {
      if (NEUTRAL.test(name) || this.#mapper.writes?.test(name)) return withForm(holder, "row");
      // Any other member of a row is a column, or says itself what it is.
      return doubted(this.#declared(value, call), holder);
    }
    if (form === "repository") {
      const next = formAfter(this.#mapper, name, form);
      return next === "query"
        ? withForm(holder, next)
        : (this.#declared(value, call) ?? withForm(holder, next));
    }
    if (call && this.#isScope(model, name)) return withForm(holder, "query");
    const [own] = form === "query" ? [] : flow.binder.named(value.file, value.expr);
    const kind = own && snapshot.declarationAt(own)?.kind;
    const isOwn = own && kind !== "field" && !this.#mapper.reads?.test(name) && this.#isPartOf(model, own);
    if (isOwn || (/^[A-Z][A-Z_\d]+$/.test(name) && !call)) return this.#declared(value, call);
    return withForm(holder, call ? formAfter(this.#mapper, name) : "query");
  }

  #isPartOf(model: Site, member: Site): boolean {
    const type = {
      file: member.file,
      declaration: this.#models.snapshot.declarationAt(member)?.parent ?? -1,
    };
    return hierarchyOf(this.#models.flow, model).some((it) => isSameSite(it, type));
  }

  /** Eloquent's relation is a query when it is called, and else what that finds. */
  #formOf({ isMany }: Relation, call: Call | undefined): ModelValue["form"] {
    if (this.#mapper.relations?.namedBy === "method") return call ? "query" : isMany ? "rows" : "row";
    return isMany ? "query" : "row";
  }

  #ofCall(call: Call): ModelValue | undefined {
    const { flow } = this.#models;
    const user = call.name === "get_user_model" && this.#models.userModel(this.#mapper, call.file);
    if (user) return { model: user, form: "class", basis: "proven" };
    const patterns = Object.values(this.#mapper.takes ?? {});
    const isGiven = !/join$/i.test(call.name) && patterns.some((it) => isCallOf(flow, call, it));
    const given = isGiven ? this.given(call.positional[0] ?? flow.typeArgumentsOf(call)[0]) : undefined;
    if (given) return withForm(given, formAfter(this.#mapper, call.name));
    const member = flow.memberAt(call.callee);
    if (member && !call.constructs) return this.#ofMember(call.callee, member, call);
    const self = member ? undefined : this.receiverOf(call);
    return self ? this.#step(self, call.name, call.callee, call) : this.#declared(call.callee, call);
  }

  /** What a name's own declaration says that it holds or, if it is called, makes or returns. */
  #declared(value: Origin, call: Call | undefined): ModelValue | undefined {
    const named = this.#derived(value);
    if (!call) return named;
    if (named) return named.form === "class" || call.constructs ? this.#made(named) : named;
    const results = () => this.#models.flow.results(call).flatMap((it) => this.read(it) ?? []);
    const typed = this.#derived(call);
    const [result, ...rest] = typed ? [typed] : results();
    return rest.every((it) => it.model.name === result?.model.name) ? result : undefined;
  }

  #made(type: ModelValue): ModelValue | undefined {
    return type.form === "repository" ? type : withForm(type, "row");
  }

  /** Eloquent gives a scope its model's query. */
  #ofScope({ file, expr }: Origin): ModelValue | undefined {
    const { flow, snapshot } = this.#models;
    const parameter = this.#mapper.hasScopes ? flow.code(file).parameterAt(expr) : undefined;
    if (parameter?.position !== 0) return undefined;
    const method = { file, declaration: flow.code(file).declarationOf(parameter.callable) ?? -1 };
    const type =
      /^scope[A-Z]/.test(snapshot.declarationAt(method)?.name ?? "") && this.#models.classAround(method);
    return type ? withForm(this.#ofDeclaration(type), "query") : undefined;
  }

  /** A view of Django names its model or its query in a field. */
  #ofView({ holder, name }: { holder: Origin; name: string }): ModelValue | undefined {
    const { flow } = this.#models;
    const form = this.#mapper.companions?.views?.get(name);
    const [type] = form && (flow.isSelf(holder) || flow.isSuper(holder)) ? classesOf(flow, holder) : [];
    if (!type) return undefined;
    const values = ["queryset", "model"].flatMap((field) => fieldValues(flow, type, field));
    return withForm(firstOf(values, this.read), form);
  }
}

function related(relation: Relation, form: ModelValue["form"], basis: ModelValue["basis"]) {
  const model = relation.target();
  return model && { model, form, basis };
}

function doubted(value: ModelValue | undefined, { basis }: ModelValue): ModelValue | undefined {
  return value && basis === "possible" ? { ...value, basis } : value;
}

function firstOf<T>(items: Iterable<T>, read: (item: T) => ModelValue | undefined): ModelValue | undefined {
  for (const item of items) {
    const value = read(item);
    if (value) return value;
  }
  return undefined;
}

function withForm(
  value: ModelValue | undefined,
  form: ModelValue["form"] | undefined,
): ModelValue | undefined {
  return value && form && { model: value.model, basis: value.basis, form };
}
