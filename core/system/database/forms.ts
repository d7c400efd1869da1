// What the methods and generic types of any mapper make of a model, told by their names.

import type { Mapper, ModelValue } from "./types.ts";

/** A project's own `IRepository<Order>` counts like a framework's. */
export const GENERIC_REPOSITORY = /(?:Repository|Repo|Dao|DAO)(?:Base|Async|Impl|Interface)?$|^(?:CRUD|Crud)/;
export const REPOSITORY_METHODS = {
  reads:
    /^(?:find|get|list|read|query|search|fetch|load|select|stream|count|exists|any|all|first|single|where|matching|createQueryBuilder)(?![a-z])/,
  writes:
    /^(?:add|create(?!\w*Query)|insert|save|persist|update|upsert|delete|remove|purge|softDelete|bulk)(?![a-z])/,
};
export const LISTS =
  /^(?:I?(?:ReadOnly|Mutable|Array|Hash)?(?:List|Collection|Set)|IEnumerable|Iterable|Sequence)$/;
/** What a query shares with a list. */
export const LIST_METHODS =
  /^(?:all|any\?|count|each|empty\?|find|first|get|last|map|none\?|pluck|select|size|sum|take|to_a|values|delete|insert)$/;
/** These leave a value what it was. */
export const NEUTRAL =
  /^(?:then|exec|lean|populate|orFail|unwrap|get|orElse\w*|fill|forceFill|fresh|reload|tap)$/;
export const SAME_ROWS = /^(?:then|exec|lean|populate|sort|limit|filter|reject|Where|ToList|ToArray)$/;

const GIVES_QUERY = /query|^(?:where|table|tableNoTracking|entities|set)$/i;
const GIVES_ROWS = /^(?:find_?(?:many|all)\w*|getMany|fetchall|to_a|ToList\w*|ToArrayAsync|AsEnumerable)$/i;
const GIVES_ROW =
  /^(?:a?get|find|a?first|a?last|single|sole|one|a?create|new|build|make|scalar|scalar_one)(?![a-z])/;
/** Numbers, columns and whatever a callback makes. */
const GIVES_OTHER =
  /^(?:a?count|a?exists|any|sum|avg|average|max|min|maximum|minimum|size|length|pluck|pick|ids|value|map|flat_map|collect|a?aggregate|to|as_json|connection|factory|arel|name|table_name|columns?)(?![a-z])/;

/** What a method of a class, a query or a repository gives. Undefined if that is nothing of the model's. */
export function formAfter(mapper: Mapper, method: string, of?: "repository"): ModelValue["form"] | undefined {
  const name = method.charAt(0).toLowerCase() + method.slice(1);
  if (/repository$/i.test(name)) return "repository";
  if (GIVES_QUERY.test(name)) return "query";
  if (GIVES_ROWS.test(name) || mapper.loads?.test(method)) return "rows";
  if (GIVES_OTHER.test(name)) return undefined;
  if (GIVES_ROW.test(name)) return "row";
  return of === "repository" ? undefined : "query";
}
