import { pluralSnakeCase, snakeCase } from "../../naming.ts";
import type { Mapper } from "../types.ts";
import { anyOf } from "./patterns.ts";

export const GO_MAPPERS: Mapper[] = [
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
