// Calls that are given a table's name: those of any query builder, and a project's own `insert("bills", rows)`.

import { SPREAD } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import { argumentFor } from "../../link/flow/arguments.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { literalMember } from "../../link/flow/literals.ts";
import { textsOf } from "../../link/flow/strings.ts";
import { nodeAt } from "../../nodes/nodes.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { snakeCase } from "../naming.ts";
import { mappersFor } from "./mappers.ts";
import type { Models } from "./models.ts";
import type { TableReference } from "./types.ts";
import { referencesIn } from "./uses.ts";

type Use = Pick<TableReference, "name" | "act" | "basis">;
/** The spelling of a table that something else in the workspace defines or uses. */
type KnownTable = (name: string) => string | undefined;

const MAX_CHAIN = 24;
export const BUILDER =
  /^(?:from|table|into|insert|replace|update|delete|(?:left|right|inner)?_?join|db|knex|trx|tx)$/i;
const CLAUSE =
  /^(?:select|columns?|(?:and|or)?_?where\w*|set|set_?map|values|rows|eq|order_?by|limit|on_?conflict|returning|insert|upsert|updates?|del|delete|count|pluck|scan|to_?sql)$/i;
const WRITE = /^(?:into|insert|replace|upsert|updates?|del|delete|truncate|create|increment|decrement)$/i;
const CONNECTION = /(?:db|database|conn|connection|tx)$/i;
const WRITE_VERB = /^(?:insert|upsert|update|delete|truncate|save|write)$/;
const READ_VERB = /^(?:select|query|find|fetch|get|count|exists|read|load|list)$/;
const TABLE_PARAMETER = /^(?:table|tbl)_?(?:name)?$/i;
const TABLE_KEYS = ["table", "tableName", "Table", "TableName"];
const MODEL_PARAMETER = /^model_?(?:name)?$/i;

/** A string alone makes no table, so only names that are known from elsewhere count. */
export function namedUsesIn(
  models: Models,
  known: KnownTable,
  file: IndexedFile,
  declaration?: number,
): TableReference[] {
  return referencesIn(models, file, declaration).flatMap(({ relation, target, line, owner }) => {
    const call = relation === "calls" ? models.flow.callAt({ file, expr: target }) : undefined;
    if (!call || call.constructs || call.items.length === 0) return [];
    const built = BUILDER.test(call.name) ? ofBuilder(models.flow, known, call) : [];
    const act = built.length === 0 && actOf(call);
    const uses = act
      ? [...ofHelper(models, known, call, act), ...ofDescriptors(models.flow, known, call, act)]
      : built;
    return uses.map((use): TableReference => {
      return {
        kind: "table",
        ...use,
        from: nodeAt(models.snapshot, { file, declaration: owner }),
        file,
        line,
      };
    });
  });
}

/** `bills` for `shop.bills b`. */
function namesAt(flow: Flow, value: Origin | undefined): string[] {
  return textsOf(flow, value).flatMap(
    (text) => /^(?:\w+\.)?["`]?(\w+)["`]?(?: \w|$)/.exec(text.slice(0, 200))?.[1] ?? [],
  );
}

/** The other calls of a chain show that it builds a query, and whether that writes. */
function ofBuilder(flow: Flow, known: KnownTable, call: Call): Use[] {
  const chain: string[] = [];
  const before = (it: Call) => flow.callAt(it.receiver);
  const after = (it: Call) => flow.code(it.file).chainedTo(it.expr)[0];
  for (const next of [before, after])
    for (let it = next(call), steps = 0; it && steps < MAX_CHAIN; it = next(it), steps++) chain.push(it.name);
  const isWrite = WRITE.test(call.name);
  const isOnConnection = call.receiver && CONNECTION.test(flow.calledNameAt(call.receiver));
  const isJoin = /join$/i.test(call.name);
  if (!chain.some((it) => CLAUSE.test(it)) && !(isOnConnection && !isJoin)) return [];
  const act = isWrite || (!isJoin && chain.some((it) => WRITE.test(it))) ? "writes" : "reads";
  // XORM's `Join("INNER", "bills", ...)` starts with the kind of join.
  const names = call.positional
    .slice(0, isJoin ? 2 : 1)
    .map((it) => namesAt(flow, it).flatMap((name) => known(name) ?? []));
  return (names.find(({ length }) => length > 0) ?? []).map((name) => ({ name, act, basis: "proven" }));
}

/** By the first or last word of a function's name, as in `insertRows` or `pagedQuery`. */
function actOf({ name }: Call): Use["act"] | undefined {
  const words = snakeCase(name).split("_").filter(Boolean);
  const verb = [words[0], words.at(-1)].find((it = "") => WRITE_VERB.test(it) || READ_VERB.test(it));
  return verb === undefined ? undefined : WRITE_VERB.test(verb) ? "writes" : "reads";
}

/** An argument that describes a table, as in `insert({ table: "bills" })` or `getObject(BillProps)`. */
function ofDescriptors(flow: Flow, known: KnownTable, call: Call, act: Use["act"]): Use[] {
  return call.positional
    .filter((it) => flow.objectAt(it) || (/^[A-Z]/.test(flow.nameAt(it)) && !flow.isTyped(it)))
    .flatMap((it) => flow.origins(it))
    .flatMap((literal) => TABLE_KEYS.flatMap((key) => literalMember(flow, literal, key)))
    .flatMap((value) => namesAt(flow, value).flatMap((name) => known(name) ?? []))
    .map((name) => ({ name, act, basis: "possible" }));
}

/** A function of the workspace whose name says what it does, and whose parameter says that it takes a table. */
function ofHelper(models: Models, known: KnownTable, call: Call, act: Use["act"]): Use[] {
  const { flow, snapshot } = models;
  const mayBeName = (it: Origin) =>
    flow.literalAt(it) !== undefined || /table|^[A-Z_]+$/i.test(flow.nameAt(it));
  if (call.positional.length === call.items.length && !call.positional.some(mayBeName)) return [];
  const callee = flow.origins(call.callee).find((it) => flow.functionAt(it));
  const helper = callee && flow.functionAt(callee);
  if (!callee || !helper) return [];
  return helper.parameters.flatMap(({ name: parameter = SPREAD }, position): Use[] => {
    const isTable = TABLE_PARAMETER.test(parameter);
    if (!isTable && !MODEL_PARAMETER.test(parameter)) return [];
    const given = argumentFor(flow, { file: callee.file, callable: helper.index, position }, call);
    return namesAt(flow, given).flatMap((text): Use[] => {
      const ofModel = () =>
        mappersFor(snapshot, call.file).flatMap(
          (it) => (it.member && models.asMember(it, text, call.file)) || [],
        );
      const name = isTable ? known(text) : ofModel()[0]?.name;
      return name ? [{ name, act, basis: isTable ? "proven" : "possible" }] : [];
    });
  });
}
