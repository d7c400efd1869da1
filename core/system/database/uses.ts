import type { Expr } from "../../extract/code.ts";
import { nodeAt } from "../../nodes/nodes.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { mappersFor } from "./mappers.ts";
import { type ModelValue, Trace } from "./model-values.ts";
import type { Models } from "./models.ts";
import { at, calleeText, lastName } from "./syntax.ts";
import type { Mapper, TableReference } from "./types.ts";

const ACTS = ["writes", "reads"] as const;

/** Where a file, or one declaration of it, reads and writes through models. */
export function usesIn(models: Models, file: IndexedFile, declaration?: number): TableReference[] {
  const mappers = mappersFor(models.snapshot, file);
  if (mappers.length === 0) return [];
  const found: TableReference[] = [];
  const { binder } = models;
  const references =
    declaration === undefined ? binder.code(file).references : binder.references(file, declaration);
  for (const { relation, target, line, owner } of references) {
    if (relation !== "calls") continue;
    for (const mapper of mappers) {
      for (const act of ACTS) {
        const subject = subjectOf(models, mapper, file, target, act);
        if (!subject) continue;
        const from = nodeAt(models.snapshot, { file, declaration: owner });
        found.push({
          kind: mapper.kind,
          name: subject.model.name,
          act,
          from,
          file,
          line,
          basis: subject.basis,
        });
        break;
      }
    }
  }
  // In `filter(...).delete()`, the filter is part of the write.
  const place = ({ name, line, from }: TableReference) => `${line} ${name} ${from.key}`;
  const written = new Set(found.filter(({ act }) => act === "writes").map(place));
  return found.filter((use) => use.act === "writes" || !written.has(place(use)));
}

function subjectOf(
  models: Models,
  mapper: Mapper,
  file: IndexedFile,
  target: Expr,
  act: (typeof ACTS)[number],
): ModelValue | undefined {
  const code = models.binder.code(file);
  const call = at(code, target);
  if (call.kind !== "call") return undefined;
  const trace = (expr: Expr | undefined) => new Trace(models, mapper).of(file, expr);
  const given = mapper.takes?.[act]?.test(calleeText(code, call.of)) ? trace(call.items[0]) : undefined;
  if (given) return given;

  const method = at(code, call.of);
  if (method.kind !== "member" || !mapper[act]?.test(lastName(code, call.of))) return undefined;
  const own = models.atExpression(mapper, file, target).find(({ defines }) => !defines);
  if (own) return { model: own, form: "query", basis: "proven" };
  const subject = trace(method.of);
  return (act === "writes" && !mapper.plainRows) || subject?.form !== "row" ? subject : undefined;
}
