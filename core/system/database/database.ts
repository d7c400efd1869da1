import type { GraphNode } from "../../api/graph.ts";
import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Site } from "../../link/bind/index.ts";
import { nodeAt, nodesIn } from "../../nodes/nodes.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type FileMention, filesWithAny, mentionsNamed, mentionsOf } from "../../store/term-lookups.ts";
import { mappersFor } from "./mappers.ts";
import type { Models } from "./models.ts";
import { namedUsesIn } from "./named-uses.ts";
import { SQL_KINDS } from "./prefilter.ts";
import type { Model, TableKind, TableReference } from "./types.ts";
import { modelUsers, nameUsers } from "./users.ts";
import { usesIn } from "./uses.ts";

/** Databases differ on case, so names that differ only by it are one table. */
export const identityOf = ({ kind, name }: Pick<TableReference, "kind" | "name">) =>
  `${kind}:${name.toLowerCase()}`;

/** The tables and collections of a snapshot, with the places that define and use each. */
export class Database {
  readonly #snapshot: Snapshot;
  readonly models: Models;
  readonly #mapped: readonly TableReference[];
  readonly #nodes = new Map<string, GraphNode | null>();
  readonly #uses = new Map<IndexedFile, TableReference[]>();
  #sqlByFile: Map<IndexedFile, FileMention[]> | undefined;

  /** `mapped` holds the uses that lie outside the code that makes them. */
  constructor(models: Models, mapped: readonly TableReference[]) {
    this.#snapshot = models.snapshot;
    this.models = models;
    this.#mapped = mapped;
  }

  node(kind: TableKind, name: string): GraphNode | undefined {
    const find = () => nodeOf(this.#naming(kind, name, this.models.named(kind, name))) ?? null;
    return cached(this.#nodes, identityOf({ kind, name }), find) ?? undefined;
  }

  /** Takes the tables among the nodes of these same files, since looking one up reads every file that may name it. */
  adopt(nodes: readonly GraphNode[]): void {
    for (const node of nodes)
      if (node.kind === "table" || node.kind === "collection") this.#nodes.set(node.key.toLowerCase(), node);
  }

  /** Where a table's name is spelt or derived. */
  placesOf(kind: TableKind, name: string): { path: string; line: number }[] {
    const references = this.#naming(kind, name, this.models.named(kind, name));
    return references.map(({ file, line }) => ({ path: file.path, line }));
  }

  /** Every table. This reads every file that could hold a model. */
  all(): GraphNode[] {
    const models = [...this.models.all("table"), ...this.models.all("collection")];
    const references = [
      ...models.map((model) => this.#ofModel(model)),
      ...mentionsOf(this.#snapshot, SQL_KINDS).map((mention) => this.#ofSql(mention)),
      ...this.#mapped,
    ];
    return [...groupBy(references, identityOf)].flatMap(([identity, group]) => {
      return cached(this.#nodes, identity, () => nodeOf(group) ?? null) ?? [];
    });
  }

  /** All that the code of one file does to tables. */
  referencesFrom(file: IndexedFile): TableReference[] {
    return [...this.namedIn(file), ...this.#usesIn(file), ...this.#namedUsesIn(file)];
  }

  /** The uses of models that stand directly in one declaration. */
  usesAt({ file, declaration }: Site): TableReference[] {
    return [...usesIn(this.models, file, declaration), ...this.#namedUsesIn(file, declaration)];
  }

  /** The models and the SQL of one file. */
  namedIn(file: IndexedFile): TableReference[] {
    return [
      ...this.models.in(file).map((model) => this.#ofModel(model)),
      ...this.sqlIn(file),
      ...this.#mapped.filter(({ from }) => from.path === file.path),
    ];
  }

  sqlIn(file: IndexedFile): TableReference[] {
    this.#sqlByFile ??= groupBy(mentionsOf(this.#snapshot, SQL_KINDS), (mention) => mention.file);
    return (this.#sqlByFile.get(file) ?? []).map((mention) => this.#ofSql(mention));
  }

  referencesTo(kind: TableKind, name: string): TableReference[] {
    const models = this.models.named(kind, name);
    const isIt = (use: TableReference) => identityOf(use) === identityOf({ kind, name });
    const members = models.flatMap((model) => model.mapper.member?.nameOf(model) ?? []);
    const spellings = kind === "table" ? [...new Set([name, ...members])] : [];
    const uses = [
      ...[...modelUsers(this.models, models)].flatMap((file) => this.#usesIn(file)),
      ...[...nameUsers(this.models, spellings)].flatMap((file) => this.#namedUsesIn(file)),
    ];
    return [...this.#naming(kind, name, models), ...uses.filter(isIt)];
  }

  /** Those that no model accounts for. */
  #namedUsesIn(file: IndexedFile, declaration?: number): TableReference[] {
    const known = (name: string) => this.node("table", name) && name;
    const uses = namedUsesIn(this.models, known, file, declaration);
    if (uses.length === 0) return uses;
    const placeOf = (use: TableReference) => `${use.line} ${identityOf(use)}`;
    const taken = new Set(this.#usesIn(file).map(placeOf));
    return uses.filter((use) => !taken.has(placeOf(use)));
  }

  #usesIn(file: IndexedFile): TableReference[] {
    return cached(this.#uses, file, () => usesIn(this.models, file));
  }

  /** The references that spell the table's name, or derive it. */
  #naming(kind: TableKind, name: string, models: readonly Model[]): TableReference[] {
    const classes = models.flatMap(({ mapper, symbol }) => (mapper.queriesClasses && symbol) || []);
    const sql = kind === "table" ? mentionsNamed(this.#snapshot, SQL_KINDS, [name, ...classes]) : [];
    return [
      ...models.map((model) => this.#ofModel(model)),
      ...sql.map((mention) => this.#ofSql(mention)),
      ...this.#mapped,
    ].filter((reference) => identityOf(reference) === identityOf({ kind, name }));
  }

  #ofModel(model: Model): TableReference {
    const { mapper, name, file, line, defines } = model;
    const from = nodeAt(this.#snapshot, model);
    return { kind: mapper.kind, name, act: defines ? "defines" : "opens", from, file, line, basis: "proven" };
  }

  #ofSql({ kind, name, file, line }: FileMention): TableReference {
    const from = nodesIn(this.#snapshot, file).atLine(line);
    const act = kind === "environment" ? "opens" : kind;
    return {
      kind: "table",
      name: this.tableMeant(name, file),
      act,
      from,
      file,
      line,
      basis: "proven",
    };
  }

  /** JPQL names a class where SQL would name its table. */
  tableMeant(name: string, user: IndexedFile): string {
    if (!mappersFor(this.#snapshot, user).some(({ queriesClasses }) => queriesClasses)) return name;
    const model = filesWithAny(this.#snapshot, "structure", [declaresTerm(name)])
      .flatMap((file) => (file.repo === user.repo ? this.models.in(file) : []))
      .find(({ mapper, symbol }) => mapper.queriesClasses && symbol?.toLowerCase() === name);
    return model?.name ?? name;
  }
}

/** The product before its tests, definitions before uses, and a model before its migrations. */
export function byCitation(a: TableReference, b: TableReference): number {
  const rank = ({ act, file }: TableReference) =>
    (isProduct(file.path) ? 0 : 4) +
    (act === "defines" ? 0 : 2) +
    Number(/migrat|alembic|schema\.rb/i.test(file.path));
  return rank(a) - rank(b) || a.file.id - b.file.id || a.line - b.line;
}

/** A table is spelt as it is where it is cited. */
function nodeOf(references: readonly TableReference[]): GraphNode | undefined {
  const [first] = references.toSorted(byCitation);
  return (
    first && { key: `${first.kind}:${first.name}`, kind: first.kind, path: first.file.path, line: first.line }
  );
}
