import { folderOf, nameOf } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { laravelTable, lowerFirst, pluralSnakeCase, snakeCase } from "../naming.ts";
import type { Mapper } from "./types.ts";

/** Matches any of the names whole. A `*` stands for the rest of a name. */
export function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.replaceAll(" ", "|").replaceAll("*", "\\w*")})$`);
}

/** A Django app is the folder that holds `models.py` or `models/`. */
function appLabel(path: string): string {
  const models = path.lastIndexOf("/models/");
  return nameOf(models < 0 ? folderOf(path) : path.slice(0, models));
}

/** `bills` for `shop.bills as b`. */
function withoutAlias([written]: (string | undefined)[]): string | undefined {
  return written?.split(" ", 1)[0]?.split(".").at(-1);
}

export const TABLE_MAPPERS: Mapper[] = [
  {
    name: "Prisma",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["prisma"],
    schema: "prisma",
    member: { nameOf: ({ symbol = "" }) => lowerFirst(symbol), basis: "proven" },
    reads: anyOf("findMany findOne findUnique* findFirst* count aggregate groupBy"),
    writes: anyOf("create createMany* update updateMany* upsert delete deleteMany"),
  },
  {
    name: "Drizzle",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["drizzle"],
    calls: [
      {
        names: ["pgTable", "mysqlTable", "sqliteTable", "pgView", "table"],
        module: /^drizzle/,
        definesWith: 1,
      },
    ],
    member: { nameOf: ({ symbol = "" }) => symbol, basis: "proven" },
    reads: anyOf("findMany findFirst"),
    takes: { reads: /\.(?:from|\w+Join|\$count)$/, writes: /\.(?:insert|update|delete)$/ },
  },
  {
    name: "TypeORM",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["typeorm"],
    classes: { markers: ["@Entity"], names: ["@Entity"], defaultName: snakeCase },
    repositories: /Repository$/,
    takes: { passes: /getRepository$/ },
    reads: anyOf("find* count* exists* getOne* getMany* getCount getRaw*"),
    writes: anyOf("save insert update upsert delete remove softDelete softRemove increment decrement"),
  },
  {
    name: "Kysely",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["kysely"],
    calls: [
      {
        names: "selectFrom innerJoin leftJoin insertInto updateTable deleteFrom".split(" "),
        nameOf: withoutAlias,
      },
      { names: ["createTable"], callee: /^schema\./, definesWith: 1 },
    ],
    reads: anyOf("selectFrom innerJoin leftJoin"),
    writes: anyOf("insertInto updateTable deleteFrom"),
  },
  {
    name: "Knex",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["knex"],
    calls: [
      { names: ["knex", "trx"], nameOf: withoutAlias },
      { names: ["createTable"], callee: /^schema\./, definesWith: 1 },
    ],
    reads: anyOf("select first where* count pluck"),
    writes: anyOf("insert update del delete increment decrement truncate"),
  },
  {
    name: "Django",
    kind: "table",
    languages: ["python"],
    keywords: ["django"],
    classes: {
      base: /^(?:django|model_utils|mptt|polymorphic).*(?:Model|Abstract\w{0,40}User)$|django\/db\/models\/base\.py#Model$/,
      names: ["Meta.db_table"],
      abstract: ["Meta.abstract"],
      shares: ["Meta.proxy"],
      adjusts: ["app_label"],
      defaultName: (name, path, options) =>
        `${options("Meta.app_label") ?? appLabel(path)}_${name}`.toLowerCase(),
    },
    reads: anyOf(
      "a?get all filter exclude a?first a?last a?count a?exists values* order_by annotate a?aggregate " +
        "select_* prefetch_related only defer latest earliest in_bulk raw",
    ),
    writes: anyOf(
      "a?save a?create create_*user a?update a?delete a?bulk_* a?get_or_create a?update_or_create",
    ),
    takes: { reads: /\bget_(?:object|list)_or_404$/ },
  },
  {
    name: "SQLAlchemy",
    kind: "table",
    languages: ["python"],
    keywords: ["sqlalchemy"],
    classes: {
      base: /^flask_sqlalchemy.*\.Model$/,
      markers: ["__tablename__"],
      names: ["__tablename__"],
      abstract: ["__abstract__"],
      needsFields: true,
      shares: true,
      defaultName: snakeCase,
    },
    calls: [
      { names: ["Table"], module: /sqlalchemy/, definesWith: 1 },
      { names: ["create_table"], module: /^alembic/, definesWith: 1 },
    ],
    reads: anyOf("all first* one* get get_or_404 filter* count paginate select order_by join"),
    writes: anyOf("insert update delete save create"),
    takes: {
      reads: /(?:^select|\.(?:select|query|join|outerjoin|select_from)|(?:session|db)\.get\w*)$/i,
      writes:
        /(?:^|\b(?:sa|sqlalchemy)\.)(?:insert|update|delete)$|(?:session|db)\.(?:add|add_all|merge|delete)$/i,
      passes: /\.(?:execute|scalars?)$/,
    },
  },
  {
    name: "JPA",
    kind: "table",
    languages: ["java", "kotlin"],
    keywords: ["persistence"],
    classes: { markers: ["@Entity"], names: ["@Table", "@Entity"], defaultName: snakeCase },
    repositories: /Repository(?:Base)?$/,
    queriesClasses: true,
    plainRows: true,
    reads: anyOf("find* get* read* query* search* stream* count* exists*"),
    writes: anyOf("save* delete* remove* update* insert* persist*"),
    takes: {
      reads: /(?:\bem|manager|session)\.(?:find|get|getReference)$/i,
      writes: /(?:\bem|manager|session)\.(?:persist|merge|remove|save|delete)$/i,
    },
  },
  {
    name: "ActiveRecord",
    kind: "table",
    languages: ["ruby"],
    keywords: ["activerecord", "applicationrecord"],
    classes: {
      base: /ActiveRecord\.Base$|ApplicationRecord$/,
      names: ["table_name="],
      abstract: ["abstract_class=", "primary_abstract_class"],
      shares: true,
      defaultName: pluralSnakeCase,
    },
    calls: [{ names: ["create_table"], definesWith: 1 }],
    member: { nameOf: ({ name }) => name, basis: "possible" },
    reads: anyOf(
      "all where find find_by*!? find_each first last take count exists\\? pluck order includes joins sum",
    ),
    writes: anyOf(
      "(?:save|create|update*|destroy*|delete*|insert*|upsert*|find_or_create_by|increment)!? touch",
    ),
  },
  {
    name: "Eloquent",
    kind: "table",
    languages: ["php"],
    keywords: ["eloquent"],
    classes: {
      base: /Illuminate.{0,200}(?:Eloquent.Model|Auth.User)$/,
      names: ["table", "$table"],
      shares: true,
      defaultName: laravelTable,
    },
    calls: [
      { names: ["create"], callee: /^Schema\./, word: "schema", definesWith: 1 },
      { names: ["table"], callee: /^DB\./, word: "db" },
    ],
    reads: anyOf("all get where* find* first firstOrFail count exists pluck paginate with latest orderBy"),
    writes: anyOf("save create update* delete destroy insert* upsert firstOrCreate increment decrement"),
  },
  {
    name: "Entity Framework",
    kind: "table",
    languages: ["csharp"],
    keywords: ["dbset"],
    property: "DbSet",
    reads: anyOf("Where Select Include Find* First* Single* Any* Count* ToList* OrderBy* AsNoTracking"),
    writes: anyOf("Add* Update* Remove* ExecuteUpdate* ExecuteDelete*"),
  },
  {
    name: "GORM",
    kind: "table",
    languages: ["go"],
    keywords: ["gorm"],
    plainRows: true,
    classes: { words: ["gorm", "db"], names: ["TableName()"], defaultName: pluralSnakeCase },
    reads: anyOf("Count Pluck"),
    writes: anyOf("Update Updates UpdateColumn*"),
    takes: {
      reads: /\.(?:First|Last|Take|Find)$/,
      writes: /\.(?:Create|Save|Delete|FirstOrCreate)$/,
      passes: /\.Model$/,
    },
  },
];
