import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Expr } from "../../extract/code.ts";
import type { AbstractValue, Origin, Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { candidatesIn } from "./candidates.ts";
import { type ClassOptions, classOptionsIn } from "./class-options.ts";
import { appliesTo, mappersOf, namingFiles } from "./mappers.ts";
import { filesWithModel, filesWithUnreadNames } from "./prefilter.ts";
import type { ClassRule, Mapper, Model, TableKind } from "./types.ts";

interface Lookups {
  byName: Map<string, Model[]>;
  byExpr: Map<Expr | undefined, Model[]>;
  /** Only those that are the declaration itself. */
  byDeclaration: Map<number, Model[]>;
}

const lowerName = ({ name }: Model) => name.toLowerCase();

/** The models of a snapshot: the candidates that the binder confirms. Each file is read when it is first asked for. */
export class Models {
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

  constructor(flow: Flow) {
    this.snapshot = flow.snapshot;
    this.flow = flow;
  }

  in(file: IndexedFile): Model[] {
    return cached(this.#confirmed, file, () =>
      this.#candidatesIn(file).flatMap((candidate) => this.#confirm(candidate) ?? []),
    );
  }

  /** The models that an expression is. */
  atExpression(mapper: Mapper, { file, expr }: Origin): Model[] {
    return (this.#lookupsIn(file).byExpr.get(expr) ?? []).filter((model) => model.mapper === mapper);
  }

  /** The model that a declaration is. */
  atDeclaration(mapper: Mapper, { file, declaration }: Site): Model | undefined {
    return this.#lookupsIn(file)
      .byDeclaration.get(declaration)
      ?.find((model) => model.mapper === mapper);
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
    const files = () =>
      new Set([...filesWithModel(this.snapshot, kind, name), ...this.snapshot.memo(filesWithUnreadNames)]);
    return cached(this.#filesByName, lowered, () => [...files()])
      .flatMap((file) => this.#lookupsIn(file).byName.get(lowered) ?? [])
      .filter(({ mapper }) => mapper.kind === kind);
  }

  /** The model that a member's name stands for. One of the user's own repository comes first. */
  asMember(mapper: Mapper, name: string, user: IndexedFile): Model | undefined {
    const byName = cached(this.#byMember, mapper, () =>
      groupBy(this.of(mapper), (model) => mapper.member?.nameOf(model)),
    );
    const models = byName.get(name) ?? [];
    return models.find(({ file }) => file.repo === user.repo) ?? (mapper.schema ? models[0] : undefined);
  }

  #lookupsIn(file: IndexedFile): Lookups {
    return cached(this.#lookups, file, () => {
      const byExpr = groupBy(this.in(file), ({ expr }) => expr);
      const byDeclaration = groupBy(byExpr.get(undefined) ?? [], ({ declaration }) => declaration);
      return { byName: groupBy(this.in(file), lowerName), byExpr, byDeclaration };
    });
  }

  #candidatesIn(file: IndexedFile): Model[] {
    return cached(this.#candidates, file, () => candidatesIn(this.snapshot, this.flow, file));
  }

  #confirm(candidate: Model): Model | undefined {
    const { mapper, call, file, expr } = candidate;
    if (!call)
      return mapper.classes && expr === undefined ? this.#confirmClass(candidate, mapper.classes) : candidate;
    const made = expr === undefined ? undefined : this.flow.callAt({ file, expr });
    const callees = made ? this.flow.binder.evaluate(file, made.callee.expr) : [];
    const { module } = call;
    const isSound = module
      ? callees.some((callee) => callee.kind === "external" && module.test(callee.module))
      : !callees.some(({ kind }) => kind === "function");
    return isSound ? candidate : undefined;
  }

  #confirmClass(candidate: Model, rule: ClassRule): Model | undefined {
    const has = (site: Site, names: readonly string[] = []) =>
      names.some((name) => this.#optionsOf(site)?.has(name));
    const isModel = (site: Site) =>
      has(site, rule.markers) ||
      this.flow.binder.ancestors(site).some((base) => rule.base?.test(this.#spell(base)));
    if (!rule.words && !isModel(candidate)) return undefined;
    if (has(candidate, rule.names) || !(rule.shares === true || has(candidate, rule.shares)))
      return candidate;

    const parents = this.flow.binder.ancestors(candidate).flatMap((base) => {
      if (base.kind !== "instance" || rule.base?.test(this.#spell(base))) return [];
      const { file, declaration } = base.site;
      const isIt = (other: Model) =>
        other.declaration === declaration && other.mapper === candidate.mapper && !other.call;
      return this.#candidatesIn(file).filter((other) => isIt(other) && isModel(other));
    });
    const owner = parents.find((parent) => has(parent, rule.names)) ?? parents.at(-1);
    return owner ? { ...candidate, name: owner.name, defines: false } : candidate;
  }

  #optionsOf({ file, declaration }: Site): ClassOptions | undefined {
    const read = () => classOptionsIn(this.flow, file, this.snapshot.declarations(file));
    return cached(this.#options, file, read).get(declaration);
  }

  #spell(base: AbstractValue): string {
    if (base.kind === "external")
      return [base.module, ...base.path].filter((step) => step !== "()").join(".");
    if (base.kind !== "instance") return "";
    return `${base.site.file.path}#${this.flow.snapshot.declarationAt(base.site)?.name}`;
  }
}
