import { languagesOfFamily } from "../../../base/languages.ts";
import { snakeCase } from "../../naming.ts";
import type { Mapper } from "../types.ts";
import { anyOf } from "./patterns.ts";

export const JVM_DOTNET_MAPPERS: Mapper[] = [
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
];
