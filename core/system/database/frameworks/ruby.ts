import { languagesOfFamily } from "../../../base/languages.ts";
import { railsTable } from "../default-names.ts";
import type { Mapper } from "../types.ts";
import { anyOf, tablesOf } from "./patterns.ts";

export const RUBY_MAPPERS: Mapper[] = [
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
];
