import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, type Expression, SPREAD } from "../../extract/code.ts";
import { evaluate, resolve } from "./evaluate.ts";
import type { ValueOf, Values } from "./model.ts";
import { substituteAll } from "./substitute.ts";
import { merge, NONE } from "./values.ts";

const entriesByName = new WeakMap<Expression, Map<string, Entry[]>>();

interface Entry {
  name: string;
  of: Expr;
  position: number;
}

/** The last entry of a name wins, be it written out or spread in. */
export function memberOfObject(object: ValueOf<"object">, name: string): Values {
  const { unit, expr, pending } = object;
  const found = unit.world.memo.keyed(unit.nameCells, `${expr} ${name}`, () => {
    const entries = cached(entriesByName, unit.at(expr), () =>
      groupBy(entriesOf(object), ({ name }) => name),
    );
    const written = entries.get(name) ?? NONE;
    const last = written.at(-1)?.position ?? -1;
    const laterSpreads = entries.get(SPREAD)?.filter(({ position }) => position > last) ?? [];
    for (const spread of laterSpreads.reverse()) {
      const known = evaluate(unit, spread.of).filter(({ kind }) => kind !== "external" && kind !== "builtin");
      const spreadIn = unit.world.evaluator.memberOf(unit, known, name);
      if (spreadIn.length > 0) return spreadIn;
    }
    return merge(written, (entry) => resolve(unit, entry.of));
  });
  return substituteAll(unit.world.memo, found, pending);
}

export function entriesOf({ unit, expr }: ValueOf<"object">, most?: number): Entry[] {
  const object = unit.at(expr);
  if (object.kind !== "object") return [];
  return object.items.slice(0, most).flatMap((item, position) => {
    const entry = unit.at(item);
    return entry.kind === "entry" ? { name: entry.name, of: entry.of, position } : [];
  });
}
