import type { Reference } from "../../extract/code.ts";
import { classesOf } from "../../link/flow/classes.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { nodeAt } from "../../nodes/nodes.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { lowerFirst } from "../naming.ts";
import { modelsUnder } from "./abstract-models.ts";
import { REPOSITORY_METHODS } from "./forms.ts";
import { isCallOf, mappersFor } from "./mappers.ts";
import { ModelValues } from "./model-values.ts";
import type { Models } from "./models.ts";
import type { Mapper, ModelValue, TableReference } from "./types.ts";

const ACTS = ["writes", "reads"] as const;
const MAX_ARGUMENTS = 6;

type Use = ModelValue & { act: (typeof ACTS)[number] };

export function referencesIn(
  { flow }: Models,
  file: IndexedFile,
  declaration?: number,
): readonly Reference[] {
  const { binder } = flow;
  return declaration === undefined ? binder.code(file).references : binder.references(file, declaration);
}

/** Where a file, or one declaration of it, reads and writes through models. */
export function usesIn(models: Models, file: IndexedFile, declaration?: number): TableReference[] {
  // A library that is only a dependency of another has no models, and need not be asked about every call.
  const isIdle = (it: Mapper) =>
    it.classes?.markers && !it.classes.base && !it.calls && models.of(it).length === 0;
  const mappers = mappersFor(models.snapshot, file).filter((it) => !isIdle(it));
  if (mappers.length === 0) return [];
  const found: TableReference[] = [];
  for (const { relation, target, line, owner } of referencesIn(models, file, declaration)) {
    const call = relation === "calls" ? models.flow.callAt({ file, expr: target }) : undefined;
    if (call?.constructs) continue;
    for (const mapper of mappers) {
      const uses = call ? usesBy(models, mapper, call) : enumerated(models, mapper, file, target);
      for (const { model, act, basis } of uses) {
        const from = nodeAt(models.snapshot, { file, declaration: owner });
        found.push({ kind: mapper.kind, name: model.name, act, from, file, line, basis });
      }
    }
  }
  // In `filter(...).delete()`, the filter is part of the write.
  const place = ({ name, line, from }: TableReference) => `${line} ${name} ${from.key}`;
  const written = new Set(found.filter(({ act }) => act === "writes").map(place));
  return found.filter((use) => use.act === "writes" || !written.has(place(use)));
}

/** What a call reads or writes, as its arguments or as its receiver. */
function usesBy(models: Models, mapper: Mapper, call: Call): Use[] {
  const { flow } = models;
  const values = new ModelValues(models, mapper);
  for (const act of ACTS) {
    const takes = mapper.takes?.[act];
    if (!takes || !isCallOf(flow, call, takes)) continue;
    const [first, ...others] = [...flow.typeArgumentsOf(call), ...call.positional]
      .slice(0, MAX_ARGUMENTS)
      .map((it) => values.given(it));
    // A later argument counts if it is a class or one of its columns, as in `select(Bill.id, Line.sum)`.
    const isNamed = (it: ModelValue | undefined) =>
      it?.form === "class" || (it?.form === "query" && mapper.classes);
    const given = [first, ...(act === "writes" && first ? [] : others.filter(isNamed))];
    const uses = given.flatMap((it) => (it ? { ...it, act } : []));
    if (uses.length > 0) return uses;
  }

  const generic = mapper.classes && ACTS.find((it) => REPOSITORY_METHODS[it].test(lowerFirst(call.name)));
  const own = ACTS.find((it) => mapper[it]?.test(call.name));
  if (!own && !generic && !models.mayBeScope(mapper, call.name)) return [];
  // An array has a `find` too.
  if (call.name === "find" && flow.functionAt(call.positional[0])) return [];
  const opened = own && call.receiver && models.atExpression(mapper, call).find(({ defines }) => !defines);
  if (opened) return [{ model: opened, form: "query", basis: "proven", act: own }];

  const subject = values.receiverOf(call);
  if (!subject) {
    const bases = own === "writes" && call.receiver ? classesOf(flow, call.receiver) : [];
    const under = bases.flatMap((base) => modelsUnder(models, mapper, base));
    return under.map((model) => ({ model, form: "row", basis: "possible", act: "writes" }));
  }
  if (subject.form === "repository") return throughRepository(models, subject, call, own ?? generic);
  if (own !== "writes") return values.isQuerying(subject, call) ? [{ ...subject, act: "reads" }] : [];
  const isRow = subject.form === "row" || subject.form === "self";
  return subject.form === "rows" || (isRow && mapper.plainRows) ? [] : [{ ...subject, act: own }];
}

/** A method that is written for one repository says itself what it does, in its body or in its query. */
function throughRepository(
  models: Models,
  subject: ModelValue,
  call: Call,
  act: Use["act"] | undefined,
): Use[] {
  const { flow, snapshot } = models;
  const [method] = flow.binder.named(call.file, call.callee.expr);
  const type = method && models.classAround(method);
  if (!act) return [];
  const isGeneric = type && !new ModelValues(models, subject.model.mapper).heldBy(type);
  if (!method || !type || isGeneric) return [{ ...subject, act }];
  const hasQuery = flow.decoratorsOf(method).some((it) => /Query$/.test(flow.calledNameAt(it)));
  const { mapper } = subject.model;
  if ((hasQuery && mapper.kind === "table") || snapshot.declarationAt(type)?.kind !== "interface") return [];
  return [{ ...subject, act, basis: mapper.derivesQueries ? subject.basis : "possible" }];
}

/** A set that no method is called on is still read: by a loop, a query expression or the function that is given it. */
function enumerated(models: Models, mapper: Mapper, file: IndexedFile, expr: number): Use[] {
  const { flow } = models;
  if (!mapper.property || !models.isProperty(mapper, flow.nameAt({ file, expr }))) return [];
  if (flow.code(file).chainedTo(expr).length > 0) return [];
  const value = new ModelValues(models, mapper).read({ file, expr });
  return value?.form === "query" ? [{ ...value, act: "reads" }] : [];
}
