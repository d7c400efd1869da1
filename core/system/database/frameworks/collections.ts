import { JAVASCRIPT } from "../../../base/languages.ts";
import { lowerFirst, mongooseCollection } from "../../naming.ts";
import type { Mapper } from "../types.ts";
import { anyOf } from "./patterns.ts";

/** A Firestore path alternates collections and documents, so this is the last of its collections. */
function lastCollection(parts: (string | undefined)[], leastSegments = 1): string | undefined {
  const segments = parts.flatMap((part) => part?.split("/").filter(Boolean) ?? [undefined]);
  return segments.length < leastSegments ? undefined : segments.findLast((_, at) => at % 2 === 0);
}

const PYMONGO_METHODS =
  "find find_one insert_one insert_many update_one update_many delete_one delete_many count_documents aggregate";

export const COLLECTION_MAPPERS: Mapper[] = [
  {
    name: "Mongoose",
    kind: "collection",
    languages: JAVASCRIPT,
    keywords: ["mongoose"],
    calls: [
      {
        names: ["model"],
        module: /^mongoose/,
        definesWith: 2,
        nameOf: ([model, , collection], option) =>
          collection ?? option(1, "collection") ?? (model && mongooseCollection(model)),
      },
    ],
    classes: { markers: ["@Schema"], names: ["@Schema"], defaultName: mongooseCollection },
    queries: /^Model$/,
    loads: anyOf("find aggregate distinct"),
    reads: anyOf("find findOne findById count* exists aggregate distinct"),
    writes: anyOf("save create insertMany update* replaceOne delete* remove bulkWrite find(?:One|ById)And*"),
  },
  {
    name: "Spring Data MongoDB",
    kind: "collection",
    languages: ["java", "kotlin"],
    keywords: ["mongodb"],
    classes: {
      markers: ["@Document"],
      names: ["@Document"],
      // Elasticsearch has an annotation of the same name.
      abstract: ["@Document:indexName"],
      defaultName: lowerFirst,
    },
    derivesQueries: true,
    plainRows: true,
    takes: {
      reads:
        /(?:template|operations|ops)\.(?:find(?:One|All|ById|Distinct)?|count|exists|aggregate|stream|query)$/i,
      writes:
        /(?:template|operations|ops)\.(?:save|insert\w*|update\w*|upsert|remove|find\w{0,20}And\w{1,20})$/i,
    },
  },
  {
    name: "Firestore",
    kind: "collection",
    languages: [...JAVASCRIPT, "python", "java", "kotlin", "swift", "go"],
    keywords: ["firestore"],
    calls: [
      {
        names: ["collection", "collectionGroup", "Collection"],
        callee: /\./,
        nameOf: (parts) => lastCollection(parts),
      },
      {
        names: ["collection", "collectionGroup"],
        module: /fire/,
        nameOf: (parts) => lastCollection(parts.slice(1)),
      },
      { names: ["doc"], module: /fire/, nameOf: (parts) => lastCollection(parts.slice(1), 2) },
    ],
    reads: anyOf("[gG]et stream onSnapshot getDocuments? Documents listDocuments"),
    writes: anyOf("[aA]dd [sS]et [uU]pdate [dD]elete [cC]reate setData addDocument"),
    takes: {
      reads: /\b(?:getDocs?|onSnapshot|getCountFromServer)$/,
      writes: /\b(?:add|set|update|delete)Doc$|(?:batch|transaction|tx)\.(?:set|update|delete)$/,
      passes: /^(?:query|doc)$/,
    },
  },
  {
    name: "MongoDB",
    kind: "collection",
    languages: [...JAVASCRIPT, "python", "java", "kotlin", "go", "csharp", "rust", "php"],
    keywords: ["mongodb", "mongo", "pymongo", "mongoose"],
    calls: [
      {
        names: ["collection", "Collection", "getCollection", "GetCollection", "get_collection"],
        callee: /\./,
      },
      { names: ["createCollection", "create_collection"], callee: /\./, definesWith: 1 },
    ],
    attributes: { of: /^_?(?:db|database|mongo_?db)$/, methods: PYMONGO_METHODS.split(" ") },
    reads: /^(?:find|find_?one|count\w*|estimated\w+|aggregate|distinct|watch)(?:async)?$/i,
    writes:
      /^(?:(?:insert|update|replace|delete)_?(?:one|many)|bulk_?write|find_?one_?and\w+|drop)(?:async)?$/i,
  },
  {
    name: "Payload",
    kind: "collection",
    languages: JAVASCRIPT,
    keywords: ["payload"],
    objects: { name: "slug", beside: "fields", type: "CollectionConfig", list: "collections" },
    calls: [
      {
        names: ["find", "findByID", "count", "create", "update", "delete"],
        callee: /payload\./i,
        word: "payload",
        entry: "collection",
      },
    ],
    reads: anyOf("find findByID count"),
    writes: anyOf("create update delete"),
  },
];
