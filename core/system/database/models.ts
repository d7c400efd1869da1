import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Expr } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { lowerFirst } from "../naming.ts";
import { candidatesIn } from "./candidates.ts";
import { confirmClass, spelt } from "./class-models.ts";
import { nearestModel } from "./class-names.ts";
import { type ClassOptions, classOptionsIn } from "./class-options.ts";
import { scopeNames } from "./companions.ts";
import { Entities } from "./entities.ts";
import { appliesTo, mappersOf, namingFiles } from "./mappers.ts";
import type { ModelLookup } from "./model-lookup.ts";
import { filesWithModel, filesWithUnreadNames } from "./prefilter.ts";
import { Relations } from "./relations.ts";
import type { Mapper, Model, ModelValue, TableKind } from "./types.ts";

interface Lookups {
  byName: Map<string, Model[]>;
  byExpr: Map<Expr | undefined, Model[]>;
  /** Only those that are the declaration itself. */
  byDeclaration: Map<number, Model[]>;
}

const lowerName = ({ name }: Model) => name.toLowerCase();

/** The models of a snapshot: the candidates that the binder confirms. Each file is read when it is first asked for. */
export class Models implements ModelLookup {
  readonly snapshot: Snapshot;
  readonly flow: Flow;
  readonly #candidates = new Map<IndexedFile, Model[]>();
  readonly #filesByName = new Map<string, IndexedFile[]>();
  readonly #confirmed = new Map<IndexedFile, Model[]>();
  readonly #lookups = new Map<IndexedFile, Lookups>();
  #collections: Map<string, Model[]> | undefined;
  readonly #options = new Map<IndexedFile, Map<number, ClassOptions>>();
  readonly #ofMapper = new Map<Mapper, Model[]>();
  readonly #byMember = new Map<Mapper, Map<string | undefined, Model[]>>();
  readonly #entities = new Map<Mapper, Entities>();
  readonly #relations = new Map<Mapper, Relations>();
  readonly #scopes = new Map<Mapper, Set<string>>();
  readonly #properties = new Map<Mapper, Set<string | undefined>>();
  readonly #companions = new Map<string, ModelValue | null>();
  readonly #byClassName = new Map<string, Model[]>();

  constructor(flow: Flow) {
    this.snapshot = flow.snapshot;
    this.flow = flow;
  }

  in(file: IndexedFile): Model[] {
    return cached(this.#confirmed, file, () =>
      this.candidatesOf(file).flatMap((candidate) => this.#confirm(candidate) ?? []),
    );
  }

  /** The models that an expression is. */
  atExpression(mapper: Mapper, { file, expr }: Origin): Model[] {
    return (this.#lookupsIn(file).byExpr.get(expr) ?? []).filter((model) => model.mapper === mapper);
  }

  /** The model that a declaration is. */
  atDeclaration(mapper: Mapper, site: Site): Model | undefined {
    const own = this.#lookupsIn(site.file).byDeclaration.get(site.declaration);
    const model = own?.find((it) => it.mapper === mapper);
    return model ?? (mapper.property ? this.#entitiesOf(mapper).modelOf(site) : undefined);
  }

  /** The model that a class's name in a string or a variable means, seen from a class or a file. */
  ofClassName(
    mapper: Mapper,
    name: string,
    from: { file: IndexedFile; declaration?: number },
  ): Model | undefined {
    const parts = name
      .toLowerCase()
      .replaceAll("_", "")
      .split(/[.:\\]+/)
      .filter(Boolean);
    const last = parts.pop() ?? "";
    const find = () =>
      filesWithAny(this.snapshot, "structure", [declaresTerm(last)])
        .filter((file) =>
          this.snapshot.declarations(file).some((it) => isType(it.kind) && it.name.toLowerCase() === last),
        )
        .flatMap((file) => this.in(file))
        .filter(({ symbol, isLibrary }) => !isLibrary && symbol?.toLowerCase() === last);
    const named = cached(this.#byClassName, last, find).filter((it) => it.mapper === mapper);
    return nearestModel(this.snapshot, named, parts, from);
  }

  /** The class, trait or module that a declaration is or lies in. */
  classAround({ file, declaration }: Site): Site | undefined {
    const declarations = this.snapshot.declarations(file);
    for (let at = declaration, it = declarations[at]; it; at = it.parent ?? -1, it = declarations[at])
      if (isType(it.kind) || it.kind === "module") return { file, declaration: at };
    return undefined;
  }

  relations(mapper: Mapper): Relations {
    return cached(this.#relations, mapper, () => new Relations(this, mapper));
  }

  mayBeScope(mapper: Mapper, name: string): boolean {
    return cached(this.#scopes, mapper, () => scopeNames(this, mapper)).has(name.toLowerCase());
  }

  isProperty(mapper: Mapper, name: string): boolean {
    const find = () => new Set(this.of(mapper).flatMap(({ entity, symbol }) => (entity ? [symbol] : [])));
    return cached(this.#properties, mapper, find).has(name);
  }

  /** Remembers what `find` says of a class. While it runs, the class is nothing, which ends cycles. */
  companion(mapper: Mapper, type: Site, find: () => ModelValue | undefined): ModelValue | undefined {
    const key = `${mapper.name} ${type.file.id} ${type.declaration}`;
    if (!this.#companions.has(key)) this.#companions.set(key, null).set(key, find() ?? null);
    return this.#companions.get(key) ?? undefined;
  }

  of(mapper: Mapper): Model[] {
    return cached(this.#ofMapper, mapper, () => {
      const { snapshot } = this;
      const files = mapper.classes?.base
        ? snapshot.files.filter((file) => appliesTo(snapshot, mapper, file))
        : namingFiles(snapshot, mapper);
      return files.flatMap((file) => this.in(file).filter((model) => model.mapper === mapper));
    });
  }

  all(kind: TableKind): Model[] {
    return mappersOf(this.snapshot).flatMap((mapper) => (mapper.kind === kind ? this.of(mapper) : []));
  }

  /** Collections are listed whole, since a constant may hold a path, which changes which part is the name. */
  named(kind: TableKind, name: string): Model[] {
    const lowered = name.toLowerCase();
    if (kind === "collection") {
      this.#collections ??= groupBy(this.all(kind), lowerName);
      return this.#collections.get(lowered) ?? [];
    }
    const { snapshot } = this;
    const mapping = mappersOf(snapshot).flatMap((it) => (it.property ? namingFiles(snapshot, it) : []));
    const files = () =>
      new Set([...filesWithModel(snapshot, kind, name), ...snapshot.memo(filesWithUnreadNames), ...mapping]);
    return cached(this.#filesByName, lowered, () => [...files()])
      .flatMap((file) => this.#lookupsIn(file).byName.get(lowered) ?? [])
      .filter(({ mapper }) => mapper.kind === kind);
  }

  /** The model that a member's name stands for. One of the user's own repository comes first. */
  asMember(mapper: Mapper, name: string, user: IndexedFile): Model | undefined {
    const byName = cached(this.#byMember, mapper, () =>
      groupBy(this.of(mapper), (model) => mapper.member?.nameOf(model)),
    );
    // Sequelize's `db.Bill` and `models.bill` are one model.
    const models =
      byName.get(name) ?? (mapper.member?.of && mapper.classes && byName.get(lowerFirst(name))) ?? [];
    return models.find(({ file }) => file.repo === user.repo) ?? (mapper.schema ? models[0] : undefined);
  }

  /** The framework's own model that a name stands for. */
  ofLibrary(mapper: Mapper, value: Origin): Model | undefined {
    const name = this.flow.nameAt(value);
    if (!mapper.library?.tables.has(name) || this.flow.isTyped(value) || !this.#isOfLibrary(mapper, value))
      return undefined;
    return this.in(value.file).find(({ isLibrary, symbol }) => isLibrary && symbol === name);
  }

  /** The class that a Django project has for its users. */
  userModel(mapper: Mapper, { repo }: IndexedFile): Model | undefined {
    const found = filesWithAny(
      this.snapshot,
      "structure",
      ["AbstractUser", "AbstractBaseUser"].map(TERMS.mention),
    )
      .flatMap((file) => (file.repo === repo && isProduct(file.path) ? this.in(file) : []))
      .filter((it) => it.mapper === mapper && it.defines && this.descends(it, /Abstract(?:Base)?User$/));
    return found.length === 1 ? found[0] : undefined;
  }

  #isOfLibrary({ library }: Mapper, { file, expr }: Origin): boolean {
    return this.flow.binder.evaluate(file, expr).some((it) => library?.module.test(spelt(this.flow, it)));
  }

  #lookupsIn(file: IndexedFile): Lookups {
    return cached(this.#lookups, file, () => {
      const byExpr = groupBy(this.in(file), ({ expr }) => expr);
      const byDeclaration = groupBy(byExpr.get(undefined) ?? [], ({ declaration }) => declaration);
      return { byName: groupBy(this.in(file), lowerName), byExpr, byDeclaration };
    });
  }

  /** What looks like a model in a file, before the binder has confirmed it. */
  candidatesOf(file: IndexedFile): Model[] {
    return cached(this.#candidates, file, () => candidatesIn(this.snapshot, this.flow, file));
  }

  #entitiesOf(mapper: Mapper): Entities {
    return cached(this.#entities, mapper, () => {
      const candidates = namingFiles(this.snapshot, mapper).flatMap((file) => this.candidatesOf(file));
      return new Entities(
        this.flow,
        candidates.filter((it) => it.mapper === mapper),
      );
    });
  }

  #confirm(candidate: Model): Model | undefined {
    const { mapper, call, file, expr } = candidate;
    if (candidate.isLibrary)
      return this.#isOfLibrary(mapper, { file, expr: expr ?? 0 }) ? candidate : undefined;
    if (mapper.property) return this.#entitiesOf(mapper).settle(candidate);
    if (!call)
      return mapper.classes && expr === undefined ? confirmClass(this, candidate, mapper.classes) : candidate;
    const made = expr === undefined ? undefined : this.flow.callAt({ file, expr });
    const callees = made ? this.flow.binder.evaluate(file, made.callee.expr) : [];
    const { module } = call;
    const isSound = module
      ? callees.some((callee) => callee.kind === "external" && module.test(callee.module))
      : !callees.some(({ kind }) => kind === "function");
    return isSound ? candidate : undefined;
  }

  /** Whether one of a class's ancestors matches, as `module.Name` or, inside the workspace, `path#Name`. */
  descends(type: Site, pattern: RegExp): boolean {
    return this.flow.binder.ancestors(type).some((base) => pattern.test(spelt(this.flow, base)));
  }

  optionsOf({ file, declaration }: Site): ClassOptions | undefined {
    return cached(this.#options, file, () => classOptionsIn(this.flow, this.snapshot, file)).get(declaration);
  }
}
