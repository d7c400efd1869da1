import { snakeCase } from "../../naming.ts";
import { djangoTable } from "../default-names.ts";
import type { Mapper } from "../types.ts";
import { anyOf, tablesOf } from "./patterns.ts";

export const PYTHON_MAPPERS: Mapper[] = [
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
];
