// The columns that calls define: those of migrations, and of models that are made by a call.

import { SPREAD } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { snakeCase } from "../../naming.ts";
import type { Definition } from "./types.ts";

/** Calls whose callback is given a table to build. */
const BUILDS = /^(?:create_table|change_table|batch_alter_table|createTable|alterTable|create|table)$/;
/** Calls that are given a table and then a column. */
const CHANGES = /^(?:add|remove|drop|rename|change|alter)_(?:column|reference|belongs_to|timestamp)s?$/;
const NO_COLUMN =
  /index|^(?:drop_)?(?:foreign|primary|unique|full_text)$|constraint|foreign_key|^(?:comment|engine|charset)$/;
/** The columns that a method adds, where `*` is its argument or, after a colon, the default for that. */
const ADDED: [method: RegExp, columns: string][] = [
  [/^(?:add_|nullable_)?timestamps(?:_tz)?$/, "created_at updated_at"],
  [/^(?:(?:add|remove)_)?(?:references?|belongs_to)$/, "*_id"],
  [/morphs$/, "*_id *_type"],
  [/^soft_deletes/, "*:deleted_at"],
  [/^remember_token$/, "remember_token"],
  [/^(?:id|increments)$/, "*:id"],
];

type Found = Omit<Definition, "file">;

/** The columns of migrations: `t.string :title` in a table's block, and `add_column :bills, :title`. */
export function columnsOfMigration(flow: Flow, file: IndexedFile): Found[] {
  const code = flow.code(file);
  const text = (value: Origin | undefined) => textOf(flow, value);
  return code.calls.flatMap((call): Found[] => {
    const method = snakeCase(call.name);
    const { line, positional, receiver } = call;
    const parameter = receiver && code.parameterAt(receiver.expr);
    const outer = parameter ? flow.callGiven(parameter) : flow.madeBy(receiver);
    const built = outer && BUILDS.test(outer.name) ? text(outer.positional[0]) : undefined;
    if (call.name === "create_table" && file.language === "ruby" && !flow.option(call, "id", "primary_key"))
      return [{ table: text(positional[0]) ?? "", name: "id", act: "names", line }];
    if (built ? NO_COLUMN.test(method) || (!parameter && !CHANGES.test(method)) : !CHANGES.test(method))
      return [];
    const table = built ?? text(flow.option(call, "table") ?? positional[0]) ?? "";
    const keywords = ["name", "newName", "new_column_name"].flatMap((it) => flow.option(call, it) ?? []);
    const given = [...positional.slice(built ? 0 : 1), ...keywords]
      .flatMap((it) => flow.listAt(it) ?? it)
      .flatMap((it) => flow.literalAt(it) ?? flow.literalAt(flow.callAt(it)?.positional[0]) ?? []);
    const as = (act: Found["act"]) => (name: string) => ({ table, name, act, line });
    const [first = "", second = ""] = given;
    if (method.startsWith("rename") || flow.option(call, "new_column_name"))
      return [as("drops")(first), as("names")(second)];
    if (/^(?:drop_columns?|remove|remove_columns)$/.test(method)) return given.map(as("drops"));
    const act = /^(?:drop|remove)/.test(method)
      ? "drops"
      : /^(?:change|alter)/.test(method)
        ? "alters"
        : "names";
    const added = `${ADDED.find(([it]) => it.test(method))?.[1] ?? "*"}${flow.option(call, "polymorphic") ? " *_type" : ""}`;
    return added
      .split(" ")
      .map((it) =>
        it.startsWith("*:") ? first || it.slice(2) : it.includes("*") ? first && it.replace("*", first) : it,
      )
      .map(as(act));
  });
}

/** The columns of `pgTable("bills", { … })`, `define("Bill", { … })`, `init({ … })` or `Table("bills", Column(…))`. */
export function columnsOfCall(flow: Flow, table: string, call: Call): Found[] {
  const { snapshot } = flow;
  // An entry has no place in the facts, but the index has the lines of its key.
  let from = call.line;
  const lineOf = (key: string) => {
    const lines = snapshot.text.postings(key.toLowerCase()).linesIn(call.file.id);
    from = lines.find((it) => it >= from) ?? from;
    return from;
  };
  const listed = call.positional.flatMap((it): Found | [] => {
    const made = flow.callAt(it);
    const name = made?.name === "Column" && flow.literalAt(made.positional[0]);
    return name ? { table, name, act: "names", line: made.line } : [];
  });
  const given = call.positional[call.name === "init" ? 0 : 1];
  const returns = flow.functionAt(given)?.returns;
  const entriesOf = (value: Origin | undefined) =>
    (value ? flow.origins(value) : []).flatMap((it) => flow.objectAt(it) ?? []);
  const entries = entriesOf(returns === undefined ? given : { file: call.file, expr: returns });
  const keyed = entries
    .flatMap((it) => (it.name === SPREAD ? entriesOf(it.value) : it))
    .flatMap(({ name: field, value }): Found | [] => {
      let made = flow.callAt(value);
      while (made && flow.callAt(made.receiver)) made = flow.callAt(made.receiver);
      const isType = made && /^[A-Z]+$/.test(made.name);
      const name = flow.literalAt(flow.entry(value, "field") ?? (isType ? undefined : made?.positional[0]));
      return { table, name: name ?? field, field, act: name ? "names" : "derives", line: lineOf(field) };
    });
  return [...listed, ...keyed];
}

/** The names that Entity Framework's `Property(it => it.Total).HasColumnName("sum")` gives, in one declaration. */
export function mappedNames(flow: Flow, file: IndexedFile, declaration: number): Map<string, string> {
  const pairs = flow
    .code(file)
    .callsNamed("HasColumnName")
    .flatMap((call): [string, string][] => {
      let property: Call | undefined = call;
      while (property && property.name !== "Property") property = flow.callAt(property.receiver);
      const [given] = property?.positional ?? [];
      const field =
        flow.literalAt(given) ?? flow.nameAt({ file, expr: flow.functionAt(given)?.returns ?? 0 });
      const name = flow.literalAt(call.positional[0]);
      return name &&
        (call.owner === declaration || flow.snapshot.declarations(file)[call.owner]?.parent === declaration)
        ? [[field, name]]
        : [];
    });
  return new Map(pairs);
}
