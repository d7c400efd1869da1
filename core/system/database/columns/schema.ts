import { isProduct } from "../../../base/file-role.ts";
import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { wordsOf } from "../../../base/terms.ts";
import { type Declaration, isType } from "../../../extract/facts.ts";
import type { Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import { nameOfNode, nodesIn } from "../../../nodes/nodes.ts";
import { declaresTerm } from "../../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny, linesWithAll, mentionsOf } from "../../../store/term-lookups.ts";
import type { Database } from "../database.ts";
import { mappersFor, namingFiles } from "../mappers.ts";
import type { Models } from "../models.ts";
import { filesSpelling } from "../prefilter.ts";
import type { Model } from "../types.ts";
import { columnOfField } from "./fields.ts";
import { columnsOfCall, columnsOfMigration, mappedNames } from "./schema-calls.ts";
import { columnsDefinedBy } from "./sql.ts";
import { stringsIn } from "./text.ts";
import { type Column, type Definition, plain } from "./types.ts";

export const MIGRATION = /migrat|alembic|schema\.rb$/i;
const UNDOES = /(?:^|[.#])down(?:grade)?$/i;
const MAX_FIELD_LINES = 40;

/** The files that have all the parts of a name on one line, as `resetAt`, `getResetAt` and `reset_at__gt` do. */
export function filesSpellingColumn(snapshot: Snapshot, names: readonly string[]): IndexedFile[] {
  const ids = names.flatMap((name) => {
    const parts = wordsOf(name).flatMap((word) => word.parts.map((it) => snapshot.text.postings(it)));
    return [...linesWithAll(parts, () => true)]
      .map(([id]) => id)
      .concat(snapshot.text.postings(plain(name)).files);
  });
  return [...new Set(ids)].sort((a, b) => a - b).map((id) => snapshot.file(id));
}

/** The columns of a snapshot's tables. A file is read when a table or a name leads to it. */
export class Schema {
  readonly snapshot: Snapshot;
  readonly database: Database;
  readonly models: Models;
  readonly #assumed: readonly Definition[];
  readonly #withDdl: Set<IndexedFile>;
  readonly #byFile = new Map<IndexedFile, Promise<Definition[]>>();
  readonly #byTable = new Map<string, Promise<Map<string, Column>>>();
  readonly #byFunction = new Map<string, string[]>();
  readonly #bySpelling = new Map<string, Promise<Column[]>>();

  /** `assumed` holds definitions that a change has removed. */
  constructor(database: Database, assumed: readonly Definition[] = []) {
    this.database = database;
    this.models = database.models;
    this.snapshot = database.models.snapshot;
    this.#assumed = assumed;
    this.#withDdl = new Set(mentionsOf(this.snapshot, ["defines", "alters"]).map(({ file }) => file));
  }

  async columnsOf(table: string): Promise<Column[]> {
    return [...new Set((await this.#columns(table)).values())];
  }

  /** By its own name or its field's. */
  async column(table: string, spelling: string): Promise<Column | undefined> {
    return (await this.#columns(table)).get(plain(spelling));
  }

  /** The columns of all tables that go by a name. */
  spelt(name: string): Promise<Column[]> {
    return cached(this.#bySpelling, plain(name), async () => {
      const { snapshot } = this;
      const declaring = new Set(filesWithAny(snapshot, "structure", [name, plain(name)].map(declaresTerm)));
      const mayDefine = (file: IndexedFile) =>
        this.#withDdl.has(file) ||
        mappersFor(snapshot, file).some(
          (it) =>
            declaring.has(file) || MIGRATION.test(file.path) || namingFiles(snapshot, it).includes(file),
        );
      const found = await Promise.all(
        filesSpellingColumn(snapshot, [name])
          .filter(mayDefine)
          .map((it) => this.definedIn(it)),
      );
      const isIt = (it: Definition) => [it.name, it.field ?? ""].map(plain).includes(plain(name));
      const tables = new Set([...found.flat(), ...this.#assumed].filter(isIt).map(({ table }) => table));
      const columns = await Promise.all([...tables].map((table) => this.column(table, name)));
      return [...new Set(columns.flatMap((it) => it ?? []))];
    });
  }

  /** With those that its models inherit from other files. */
  definedIn(file: IndexedFile): Promise<Definition[]> {
    return cached(this.#byFile, file, async () => {
      const { snapshot, models } = this;
      const found: Definition[] = [];
      for (const model of models.in(file)) found.push(...(await this.#ofModel(model)));
      const isMigration =
        mappersFor(snapshot, file).length > 0 &&
        (MIGRATION.test(file.path) ||
          (/\.(?:rb|php)$/.test(file.path) && models.in(file).some((it) => it.call && it.defines)));
      const built = isMigration ? columnsOfMigration(models.flow, file) : [];
      const text =
        (this.#withDdl.has(file) && file.language !== "prisma" && (await snapshot.read(file))) || "";
      const upwards = /[./]down\.sql$/.test(file.path)
        ? ""
        : (text.split(/^-- ?(?:\+\w+ |migrate:)down/im, 1)[0] ?? "");
      const written = stringsIn(upwards, file.language).flatMap((sql) =>
        columnsDefinedBy(sql.text).map((it) => ({ ...it, line: it.line + sql.line - 1 })),
      );
      // What undoes a migration says nothing of today's schema.
      const isDone = ({ line }: { line: number }) => !UNDOES.test(nodesIn(snapshot, file).atLine(line).key);
      const own = [...built, ...written].filter(isDone).map((it) => ({ ...it, file }));
      return [...found, ...own].filter(({ table, name }) => table && /^[\p{L}_][\p{L}\d_ -]*$/u.test(name));
    });
  }

  /** The tables that the function around a line reads or writes. */
  tablesAt(file: IndexedFile, line: number): string[] {
    const nodes = nodesIn(this.snapshot, file);
    const declaration = nodes.declarationAt(line);
    return cached(this.#byFunction, `${file.id} ${declaration}`, () => {
      if (nodes.atLine(line).kind !== "function") return [];
      const inSql = this.database.sqlIn(file).filter((it) => nodes.declarationAt(it.line) === declaration);
      const used = [...inSql, ...this.database.usesAt({ file, declaration })].map(({ name }) => name);
      // A query builder may be given a table with its alias.
      const { flow } = this.models;
      const given = flow
        .code(file)
        .calls.flatMap(({ owner, name, positional }) =>
          owner === declaration && /from|join|into/i.test(name)
            ? positional.flatMap((it) => /^\w+(?=(?: \w+){0,2}$)/.exec(flow.literalAt(it) ?? "") ?? [])
            : [],
        );
      return [...new Set([...used, ...given])];
    });
  }

  /** The class that holds a model's fields. */
  #classOf(model: Model): Site | undefined {
    const { flow } = this.models;
    if (model.entity)
      return flow.binder.named(model.file, (flow.declaredTypeAt(model.entity) ?? model.entity).expr)[0];
    return model.expr === undefined ? model : undefined;
  }

  /** The column of a field in a table or a model, given its text, which need not be today's. */
  ofDeclared(file: IndexedFile, holder: Declaration, { name, line }: Declaration, text: string) {
    if (holder.kind === "table") return { table: holder.name, name, act: "names", file, line } as const;
    const model = this.models.in(file).find(({ symbol }) => symbol === holder.name);
    const column = model?.mapper.kind === "table" && this.#ofField(model, name, text);
    return column ? { table: model.name, ...column, file, line } : undefined;
  }

  #ofField({ mapper, file }: Model, field: string, text: string) {
    const isModel = (name: string) =>
      filesWithAny(this.snapshot, "structure", [declaresTerm(name)]).some((home) =>
        this.snapshot
          .declarations(home)
          .some(
            (it, declaration) =>
              it.name === name &&
              home.repo === file.repo &&
              this.models.atDeclaration(mapper, { file: home, declaration }),
          ),
      );
    return columnOfField(mapper.name, field, text, isModel);
  }

  async #ofModel(model: Model): Promise<Definition[]> {
    const { snapshot, models } = this;
    const { flow } = models;
    const { name: table, file, mapper, expr } = model;
    if (mapper.kind !== "table" || model.isLibrary) return [];
    const type = this.#classOf(model);
    const isInit = (it: { receiver: unknown; owner: number }) =>
      models.classAround({ file, declaration: it.owner })?.declaration === model.declaration;
    const inits = flow
      .code(file)
      .callsNamed("init")
      .filter((it) => isInit(it) || (it.receiver && flow.nameAt(it.receiver) === model.symbol));
    const call = type ? inits[0] : model.defines && flow.callAt({ file, expr: expr ?? 0 });
    const found = (call ? columnsOfCall(flow, table, call) : []).map((it): Definition => ({ ...it, file }));
    const mapped = mappedNames(flow, file, model.declaration);
    const seen = new Set<string>();
    for (const owner of !type ? [] : mapper.schema ? [type] : hierarchyOf(flow, type)) {
      const lines = (await snapshot.lines(owner.file)) ?? [];
      let previous = snapshot.declarationAt(owner)?.line ?? 0;
      for (const declared of flow.membersOf(owner).flatMap((it) => snapshot.declarationAt(it) ?? [])) {
        const { name: field, kind, start, end, line } = declared;
        // Doctrine's annotations stand in the comment above.
        const first = mapper.name === "Doctrine" ? Math.min(previous + 1, start) : start;
        previous = end;
        if (kind === "method" || kind === "function" || isType(kind) || seen.has(field)) continue;
        seen.add(field);
        const text = lines.slice(first - 1, Math.min(end, first + MAX_FIELD_LINES)).join("\n");
        const column = this.#ofField(model, field, text);
        const given = mapped.has(field) && ({ name: mapped.get(field) ?? "", act: "names" } as const);
        if (column) found.push({ table, ...column, ...given, file: owner.file, line });
      }
    }
    return found;
  }

  /** By each of their spellings. */
  #columns(spelt: string): Promise<Map<string, Column>> {
    return cached(this.#byTable, spelt.toLowerCase(), async () => {
      const { snapshot, database } = this;
      const node = database.node("table", spelt);
      const table = node ? nameOfNode(node) : spelt;
      const files = new Set([
        ...this.models.named("table", table).map(({ file }) => file),
        ...(node ? filesSpelling(snapshot, table) : []).filter(
          (it) => this.#withDdl.has(it) || MIGRATION.test(it.path),
        ),
      ]);
      const all = await Promise.all([...files].sort((a, b) => a.id - b.id).map((it) => this.definedIn(it)));
      const own = [...all.flat(), ...this.#assumed].filter(
        (it) => it.table.toLowerCase() === table.toLowerCase(),
      );
      return columnsFrom(table, own);
    });
  }
}

function columnsFrom(table: string, all: readonly Definition[]): Map<string, Column> {
  // A name that a mapping gives to a field replaces the one that was derived from it.
  const given = new Map(all.flatMap((it) => (it.act === "names" && it.field ? [[it.field, it.name]] : [])));
  const nameOf = (it: Definition) => (it.act === "derives" && given.get(it.field ?? "")) || it.name;
  const isDump = ({ file }: Definition) => /(?:schema\.rb|structure\.sql)$/.test(file.path);
  const hasDump = all.some(isDump);
  const columns = [...groupBy(all, (it) => plain(nameOf(it))).values()].flatMap(
    (definitions): Column | [] => {
      const rank = ({ file, field, act }: Definition) =>
        (isProduct(file.path) ? 0 : 8) +
        (field ? 0 : /migrat|alembic/i.test(file.path) ? 2 : 1) +
        (/alters|drops/.test(act) ? 4 : 0);
      const [first] = definitions.toSorted((a, b) => rank(a) - rank(b));
      if (!first) return [];
      const name = nameOf(definitions.find(({ act }) => act === "names") ?? first);
      const spellings = [...new Set([name, ...definitions.flatMap(({ field }) => field ?? [])])];
      const aliases = spellings.length > 1 && { aliases: spellings.slice(1) };
      const node = {
        key: `column:${table}.${name}`,
        kind: "column",
        path: first.file.path,
        line: first.line,
        ...aliases,
      } as const;
      const isKept = definitions.some((it) => it.field || isDump(it));
      return {
        node,
        table,
        name,
        spellings,
        definitions,
        isDropped: !isKept && (hasDump || definitions.at(-1)?.act === "drops"),
      };
    },
  );
  const byField = columns.flatMap((it) => it.spellings.map((spelling) => [plain(spelling), it] as const));
  return new Map([...byField, ...columns.map((it) => [plain(it.name), it] as const)]);
}
