import { JAVASCRIPT, languagesOfFamily } from "../../base/languages.ts";
import { laravelTable, lowerFirst, pluralSnakeCase, snakeCase } from "../naming.ts";
import { djangoTable, railsTable, sequelizeName } from "./default-names.ts";
import type { Mapper } from "./types.ts";

/** Matches any of the names whole. A `*` stands for the rest of a name. */
export function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.replaceAll(" ", "|").replaceAll("*", "\\w*")})$`);
}

/** From a list of `Class:table`. */
const tablesOf = (list: string) =>
  new Map(list.split(" ").map((pair) => pair.split(":") as [string, string]));

/** `bills` for `shop.bills as b`. */
function withoutAlias([written]: (string | undefined)[]): string | undefined {
  if (written && /^information_schema\./i.test(written)) return undefined;
  return written?.split(" ", 1)[0]?.split(".").at(-1);
}

/** The names that Prisma's client and its transactions go by. */
const CLIENT =
  /prisma|^_?(?:client|db|database|t|tx|trx|txn|transaction)$|(?:Db|DB|Tx|Transaction|TransactionClient)$/i;

export const TABLE_MAPPERS: Mapper[] = [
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
    member: { nameOf: ({ symbol = "" }) => symbol, of: /^query$/ },
    plainRows: true,
    reads: anyOf("findMany findFirst"),
    takes: { reads: /\.(?:from|\w+Join|\$count)$/, writes: /\.(?:insert|update|delete)$/ },
  },
  {
    name: "TypeORM and MikroORM",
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
  {
    name: "Django",
    kind: "table",
    languages: ["python"],
    keywords: ["django"],
    classes: {
      base: /^(?:django|model_utils|mptt|polymorphic).*(?:Model|Abstract\w{0,40}User)$|django\/db\/models\/base\.py#Model$/,
      fieldsFrom: /^django\.db\..{0,80}(?:Field|ForeignKey)$/,
      names: ["Meta.db_table"],
      abstract: ["Meta.abstract"],
      shares: ["Meta.proxy"],
      adjusts: ["app_label"],
      defaultName: djangoTable,
    },
    relations: {
      one: ["ForeignKey", "OneToOneField"],
      many: ["ManyToManyField"],
      namedBy: "field",
      reverse: true,
    },
    companions: {
      managers: /(?:Manager|QuerySet)$/,
      forms: /Model(?:Form|Serializer)$/,
      views: new Map([
        ["get_queryset", "query"],
        ["filter_queryset", "query"],
        ["get_object", "row"],
      ]),
    },
    library: {
      module: /^django\.contrib\./,
      tables: tablesOf(
        "User:auth_user Group:auth_group Permission:auth_permission ContentType:django_content_type",
      ),
    },
    guessesRows: true,
    queries: /^(?:QuerySet|Manager)$/,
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
    keywords: ["sqlalchemy", "sqlmodel"],
    classes: {
      base: /^flask_sqlalchemy.*\.Model$/,
      markers: ["__tablename__", "__tablename__()", "(table)"],
      inheritsMarkers: true,
      names: ["__tablename__"],
      abstract: ["__abstract__", "__tablename__()"],
      needsFields: true,
      shares: true,
      // SQLModel's classes are those with `table=True`.
      defaultName: (name, _, option) => (option("(table)") ? name.toLowerCase() : snakeCase(name)),
    },
    calls: [
      { names: ["Table"], module: /sqlalchemy|sqlmodel/, definesWith: 1 },
      { names: ["create_table"], module: /^alembic/, definesWith: 1 },
    ],
    loads: anyOf("all"),
    reads: anyOf("all first* one* get get_or_404 filter* count paginate select order_by join"),
    writes: anyOf("insert update delete save create"),
    takes: {
      reads: /(?:^select|\.(?:select|query|join|outerjoin|select_from)|(?:session|db)\.get\w*)$/i,
      writes:
        /(?:^|\b(?:sa|sqlalchemy|sqlmodel|queries)\.)(?:insert|update|delete)$|(?:session|db)\.(?:add|add_all|merge|delete|bulk_\w+)$/i,
      passes: /\.(?:exec|execute|scalars?)$/,
    },
  },
  {
    name: "Peewee",
    kind: "table",
    languages: ["python"],
    keywords: ["peewee"],
    classes: {
      base: /^(?:peewee|playhouse).{0,40}\.Model$/,
      names: ["Meta.table_name"],
      baseNames: /^Base/,
      defaultName: (name) => name.toLowerCase(),
    },
    reads: anyOf("select get get_by_id get_or_none"),
    writes: anyOf(
      "create save insert* replace* update delete delete_instance delete_by_id get_or_create bulk_*",
    ),
  },
  {
    name: "JPA",
    kind: "table",
    languages: ["java", "kotlin"],
    keywords: ["persistence"],
    classes: { markers: ["@Entity"], names: ["@Table", "@Entity"], defaultName: snakeCase },
    derivesQueries: true,
    queriesClasses: true,
    plainRows: true,
    takes: {
      reads: /(?:\bem|manager|session)\.(?:find|get|getReference)$|(?:query|cq|criteria)\.from$/i,
      writes: /(?:\bem|manager|session)\.(?:persist|merge|remove|save|delete)$/i,
    },
  },
  {
    name: "ActiveRecord",
    kind: "table",
    languages: languagesOfFamily("ruby"),
    keywords: ["activerecord", "applicationrecord"],
    classes: {
      base: /ActiveRecord\.Base$|ApplicationRecord$/,
      names: ["table_name="],
      abstract: ["abstract_class=", "primary_abstract_class"],
      shares: true,
      prefixed: true,
      defaultName: railsTable,
    },
    calls: [{ names: ["create_table"], definesWith: 1 }],
    library: {
      module: /ActiveStorage\./,
      tables: tablesOf("Blob:active_storage_blobs Attachment:active_storage_attachments"),
    },
    member: { nameOf: ({ name }) => name },
    relations: {
      one: ["belongs_to", "has_one"],
      many: ["has_many", "has_and_belongs_to_many"],
      namedBy: "argument",
    },
    companions: {},
    queriesOn: "self",
    hasScopes: true,
    guessesRows: true,
    loads: anyOf("each sort_by group_by index_by partition reject"),
    reads: anyOf(
      "all unscoped where find find_by*!? find_sole_by find_signed!? find_each find_in_batches in_batches " +
        "find_or_initialize_by first!? last!? take!? count size exists\\? any\\? none\\? empty\\? pluck pick ids " +
        "select order includes preload eager_load joins left_joins left_outer_joins group sum maximum minimum average " +
        "each map to_a",
    ),
    writes: anyOf(
      "(?:save|create|update|destroy|insert|insert_all|(?:find|first)_or_create(?:_by)?|create_or_find_by)!? " +
        "update_(?:all|attributes?|columns?|counters) (?:delete|destroy)_(?:all|by) delete upsert upsert_all " +
        "(?:increment|decrement|toggle)! (?:in|de)crement_counter touch touch_all",
    ),
  },
  {
    name: "Eloquent",
    kind: "table",
    languages: languagesOfFamily("php"),
    keywords: ["eloquent"],
    classes: {
      base: /Illuminate.{0,200}(?:Eloquent.Model|Auth.User|Relations.\w{0,5}Pivot)$/,
      names: ["table", "$table"],
      abstract: ["(abstract)"],
      baseNames: /^(?:Base|Abstract)?Model$/,
      shares: "named",
      defaultName: laravelTable,
    },
    calls: [
      { names: ["create"], callee: /^Schema\./, word: "schema", definesWith: 1 },
      { names: ["table"], callee: /^(?:DB|connection)\./, word: "db", nameOf: withoutAlias },
    ],
    relations: {
      one: ["belongsTo", "hasOne", "hasOneThrough", "morphOne"],
      many: ["hasMany", "belongsToMany", "hasManyThrough", "morphMany", "morphToMany", "morphedByMany"],
      namedBy: "method",
    },
    companions: {},
    queriesOn: "rows",
    hasScopes: true,
    guessesRows: true,
    loads: anyOf("get all cursor lazy* *[pP]aginate"),
    reads: anyOf(
      "all get where(?:[A-Z]*)? find findOr* findMany first firstOr(?:Fail|New) firstWhere sole count exists " +
        "doesntExist pluck value sum max min avg *[pP]aginate chunk* cursor lazy* select with withCount " +
        "(?:with|only)Trashed latest oldest orderBy*",
    ),
    writes: anyOf(
      "(?:save|create|update|delete|restore|forceDelete)(?:Many|Quietly|OrFail)? forceCreate destroy truncate " +
        "insert(?:GetId|OrIgnore|Using)? upsert (?:first|update)OrCreate updateOrInsert increment decrement touch",
    ),
    takes: { passes: /^(?:app|resolve)$/ },
  },
  {
    name: "Doctrine",
    kind: "table",
    languages: languagesOfFamily("php"),
    keywords: ["doctrine"],
    classes: { markers: ["@Entity"], names: ["@Table"], defaultName: snakeCase },
    companions: { managers: /EntityRepository$/ },
    queriesClasses: true,
    plainRows: true,
    loads: anyOf("getResult getArrayResult findBy"),
    reads: anyOf("getResult getArrayResult getSingle*Result getOneOrNullResult"),
    writes: anyOf("update delete"),
    takes: {
      reads: /\.(?:from|join|leftJoin|innerJoin)$|(?:\b_?em|manager(?:Interface)?)\.find$/i,
      writes: /(?:\b_?em|manager(?:Interface)?)\.(?:persist|remove)$|(?:qb|builder)\.(?:update|delete)$/i,
      passes: /getRepository$/,
    },
  },
  {
    name: "Entity Framework",
    kind: "table",
    languages: languagesOfFamily("csharp"),
    keywords: ["dbset", "dbcontext"],
    skips: /\.Designer\.cs$/,
    property: "DbSet",
    classes: { markers: ["@Table"], names: ["@Table"], defaultName: (name) => name },
    calls: [{ names: ["ToTable", "ToView", "CreateTable"], definesWith: 1 }],
    queries: /^(?:DbSet|I(?:Ordered)?Queryable)$/,
    plainRows: true,
    loads: anyOf("ToArray ToHashSet*"),
    reads: anyOf(
      "Where Select* Include Find* First* Last* Single* Any* All(?:Async)? (?:Long)?Count* Sum* Max* Min* Average* " +
        "ToList* ToArray* ToDictionary* OrderBy* GroupBy Join As[A-Z]* FromSql* ProjectTo OfType IgnoreQueryFilters",
    ),
    writes: anyOf("(?:Add|Update|Remove)(?:Range)?(?:Async)? ExecuteUpdate* ExecuteDelete*"),
    takes: {
      writes: /(?:context|ctx|db)\.(?:Add|Update|Remove)(?:Range)?(?:Async)?$/i,
      reads: /(?:context|ctx|db)\.Find(?:Async)?$/i,
      passes: /(?:^|(?:[cC]ontext|ctx|[dD]b|^)\.)Set$|Repository$/,
    },
  },
  {
    name: "GORM",
    kind: "table",
    languages: ["go"],
    keywords: ["gorm"],
    plainRows: true,
    classes: { words: ["gorm", "db"], names: ["TableName()"], defaultName: pluralSnakeCase },
    reads: anyOf("Count Pluck Find First Scan Rows"),
    writes: anyOf("Update Updates UpdateColumn*"),
    takes: {
      reads: /\.(?:First|Last|Take|Find|FindInBatches)$/,
      writes: /\.(?:Create|CreateInBatches|Save|Delete|Updates|FirstOrCreate)$/,
      passes: /\.Model$/,
    },
  },
  {
    name: "XORM",
    kind: "table",
    languages: ["go"],
    keywords: ["xorm"],
    plainRows: true,
    classes: { words: ["xorm", "session", "engine"], names: ["TableName()"], defaultName: snakeCase },
    takes: {
      reads: /\.(?:Get|Find|FindAndCount|Count|Exist|Iterate)$/,
      writes: /\.(?:Insert|InsertOne|InsertMulti|Update|Delete)$/,
    },
  },
  {
    name: "Ent",
    kind: "table",
    languages: ["go"],
    keywords: ["entgo"],
    plainRows: true,
    classes: { base: /^entgo\.io\/ent\.Schema$/, names: [], defaultName: pluralSnakeCase },
    member: { nameOf: ({ symbol = "" }) => symbol, of: /^(?:client|db|tx|ent)$/i },
    reads: anyOf("Query GetX?"),
    writes: anyOf("Create CreateBulk Update UpdateOne* Delete DeleteOne*"),
  },
];
