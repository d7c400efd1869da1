import { languagesOfFamily } from "../../../base/languages.ts";
import { laravelTable, snakeCase } from "../../naming.ts";
import type { Mapper } from "../types.ts";
import { anyOf, withoutAlias } from "./patterns.ts";

export const PHP_MAPPERS: Mapper[] = [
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
];
