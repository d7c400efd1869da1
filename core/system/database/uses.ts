import type { Call } from "../../link/flow/file-flow.ts";
import { nodeAt } from "../../nodes/nodes.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { calleeText, mappersFor } from "./mappers.ts";
import { type ModelValue, modelValueOf } from "./model-values.ts";
import type { Models } from "./models.ts";
import type { Mapper, TableReference } from "./types.ts";

const ACTS = ["writes", "reads"] as const;

/** Where a file, or one declaration of it, reads and writes through models. */
export function usesIn(models: Models, file: IndexedFile, declaration?: number): TableReference[] {
  const mappers = mappersFor(models.snapshot, file);
  if (mappers.length === 0) return [];
  const found: TableReference[] = [];
  const { binder } = models.flow;
  const references =
    declaration === undefined ? binder.code(file).references : binder.references(file, declaration);
  for (const { relation, target, line, owner } of references) {
    const call = relation === "calls" && models.flow.callAt({ file, expr: target });
    if (!call || call.constructs) continue;
    for (const mapper of mappers) {
      for (const act of ACTS) {
        const subject = subjectOf(models, mapper, call, act);
        if (!subject) continue;
        const from = nodeAt(models.snapshot, { file, declaration: owner });
        const { model, basis } = subject;
        found.push({ kind: mapper.kind, name: model.name, act, from, file, line, basis });
        break;
      }
    }
  }
  // In `filter(...).delete()`, the filter is part of the write.
  const place = ({ name, line, from }: TableReference) => `${line} ${name} ${from.key}`;
  const written = new Set(found.filter(({ act }) => act === "writes").map(place));
  return found.filter((use) => use.act === "writes" || !written.has(place(use)));
}

/** The model that a call reads or writes, as its receiver or as its first argument. */
function subjectOf(
  models: Models,
  mapper: Mapper,
  call: Call,
  act: (typeof ACTS)[number],
): ModelValue | undefined {
  const isGiven = mapper.takes?.[act]?.test(calleeText(models.flow, call));
  const given = isGiven && modelValueOf(models, mapper, call.positional[0]);
  if (given) return given;

  if (!call.receiver || !mapper[act]?.test(call.name)) return undefined;
  const own = models.atExpression(mapper, call).find(({ defines }) => !defines);
  if (own) return { model: own, form: "query", basis: "proven" };
  const subject = modelValueOf(models, mapper, call.receiver);
  return (act === "writes" && !mapper.plainRows) || subject?.form !== "row" ? subject : undefined;
}
