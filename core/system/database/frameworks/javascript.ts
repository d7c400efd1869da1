import { JAVASCRIPT } from "../../../base/languages.ts";
import { lowerFirst, snakeCase } from "../../naming.ts";
import { sequelizeName } from "../default-names.ts";
import type { Mapper } from "../types.ts";
import { anyOf, withoutAlias } from "./patterns.ts";

/** The names that Prisma's client and its transactions go by. */
const CLIENT =
  /prisma|^_?(?:client|db|database|t|tx|trx|txn|transaction)$|(?:Db|DB|Tx|Transaction|TransactionClient)$/i;

export const JAVASCRIPT_MAPPERS: Mapper[] = [
  {
    name: "Prisma",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["prisma"],
    schema: "prisma",
    member: { nameOf: ({ symbol = "" }) => lowerFirst(symbol), of: CLIENT },
    plainRows: true,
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
    member: { nameOf: ({ symbol = "" }) => symbol, of: /^(?:query|schema)$/ },
    plainRows: true,
    reads: anyOf("findMany findFirst"),
    takes: { reads: /\.(?:from|\w+Join|\$count)$/, writes: /\.(?:insert|update|delete)$/ },
  },
  {
    name: "TypeORM",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["typeorm", "mikro"],
    classes: { markers: ["@Entity"], names: ["@Entity:tableName", "@Entity"], defaultName: snakeCase },
    queries: /QueryBuilder$/,
    queriesOn: "self",
    loads: anyOf("find findBy"),
    takes: {
      reads: /(?:manager|em|dataSource)\.(?:find\w*|count\w*|exists\w*|createQueryBuilder)$|\.from$/i,
      writes:
        /(?:manager|em)\.(?:save|insert|update|upsert|delete|remove|softDelete|persist\w*|native\w+)$|\.into$/i,
      passes: /getRepository$/,
    },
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
    name: "Sequelize",
    kind: "table",
    languages: JAVASCRIPT,
    keywords: ["sequelize"],
    classes: {
      base: /^sequelize.{0,60}\.Model$/,
      markers: ["@Table", "init:sequelize"],
      names: ["@Table:tableName", "init:tableName", "init:modelName", "@Table:modelName"],
      adjusts: ["init:modelName", "@Table:modelName"],
      baseNames: /^(?:Base|Abstract)[A-Z]|.Model$/,
      defaultName: (name, _, option) =>
        sequelizeName(name, (key) => option(`init:${key}`) ?? option(`@Table:${key}`)),
    },
    calls: [
      {
        names: ["define"],
        callee: /(?:sequelize|db|database|connection)\.define$/i,
        definesWith: 2,
        namesModel: true,
        nameOf: ([model], option) => sequelizeName(model, (key) => option(2, key)),
      },
      { names: ["createTable"], callee: /^queryInterface\./i, definesWith: 1 },
    ],
    member: { nameOf: ({ symbol = "" }) => lowerFirst(symbol), of: /^(?:db|models)$/ },
    queries: /^Model(?:Static|Ctor)$/,
    queriesOn: "self",
    reads: anyOf("findAll findOne findByPk findAndCountAll count max min sum aggregate"),
    writes: anyOf(
      "create bulkCreate update upsert destroy save restore increment decrement findOrCreate truncate",
    ),
  },
];
