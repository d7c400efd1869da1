// The lists that loops go through.

import type { Origin } from "../bind/index.ts";
import type { Call } from "./file-flow.ts";
import type { Flow } from "./flow.ts";
import { partsAt } from "./literals.ts";

const LOOPS = /^(forEach|map|flatMap)$/;
/** Calls that give the items of their receiver, or else of their argument. */
const KEEPS_ITEMS = /^(values|filter|sort|reverse|slice|freeze|list|tuple|sorted|reversed)$/;

/** For the variable of a loop, or of a callback such as that of `forEach`, what the loop goes through. */
export function loopedAt(flow: Flow, { file, expr }: Origin): Origin | undefined {
  const code = flow.code(file);
  const expression = code.expressionAt(expr);
  const { kind } = expression;
  if (kind === "iteration" || kind === "element" || (kind === "key" && file.language === "go"))
    return code.facts.parts.has(expr) ? undefined : { file, expr: expression.of };
  const parameter = code.parameterAt(expr);
  const call = parameter?.position === 0 ? flow.callGiven(parameter) : undefined;
  return call && LOOPS.test(call.name) ? call.receiver : undefined;
}

/** What a loop's variable holds at a row. A row of a Go map is a key and a value. */
export function cellOf(flow: Flow, variable: Origin, row: Origin): Origin[] {
  const isKey = flow.code(variable.file).expressionAt(variable.expr).kind === "key";
  const pair = row.file.language === "go" ? flow.listAt(row) : undefined;
  return pair ? pair.slice(isKey ? 0 : 1, isKey ? 1 : 2) : isKey ? [] : [row];
}

/** The items that are written in a list, a Go slice, or a comprehension, which has one that stands for all. */
export function itemsAt(flow: Flow, value: Origin): Origin[] | undefined {
  const list = flow.listAt(value);
  const expression = flow.code(value.file).expressionAt(value.expr);
  if (list || expression.kind !== "collection") return list;
  const element = { file: value.file, expr: expression.of };
  const isComputed = flow.callAt(element) || flow.literalAt(element) !== undefined;
  return partsAt(flow, value) ?? (isComputed && expression.items.length === 0 ? [element] : undefined);
}

/** For `Object.values(table)` or `table.filter(...)`, the table. */
export function tableBehind(flow: Flow, value: Origin): Origin | undefined {
  const call = flow.callAt(value);
  if (!call || !KEEPS_ITEMS.test(call.name)) return undefined;
  return !call.receiver || flow.nameAt(call.receiver) === "Object" ? call.positional[0] : call.receiver;
}

/** A call's arguments, once for each row if a loop takes them from a list of tuples. */
export function argumentRows(flow: Flow, { file, positional }: Call): Origin[][] {
  const code = flow.code(file);
  const cells = positional.map(({ expr }) => code.expressionAt(expr));
  const tuple = cells.find((it) => it.kind === "item");
  const table = tuple?.kind === "item" ? loopedAt(flow, { file, expr: tuple.of }) : undefined;
  const rows = flow.items(table).map((row) => flow.listAt(row));
  if (!table || !rows.every(Boolean)) return [positional];
  return rows.map((row) =>
    positional.map((argument, column) => {
      const cell = cells[column];
      return (cell?.kind === "item" && row?.[cell.position]) || argument;
    }),
  );
}
