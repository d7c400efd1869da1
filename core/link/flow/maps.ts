// What dictionaries, maps and associative arrays hold under constant keys.

import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { SPREAD } from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";
import type { FileFlow } from "./file-flow.ts";
import type { Entry } from "./file-values.ts";
import type { Flow } from "./flow.ts";
import { partsAt } from "./literals.ts";
import { idOf } from "./local-flow.ts";
import { textOf } from "./strings.ts";

const MAX_MERGES = 4;
/** Calls that make one map of their arguments. */
const MERGES = /^(dict|array_merge|Context|RequestContext|get_context_data)$/;
/** Methods that store their second argument under their first. */
const STORES = /^(put|setdefault|addAttribute|addObject|setVariable|Set)$/;

type Store = Entry & { holder: Origin };

const storesByHolder = new WeakMap<FileFlow, Map<string, Store[]>>();

/** The two parts of `holder[key]`, where the key is recorded. */
export function subscriptAt(flow: Flow, { file, expr }: Origin): { holder: Origin; key: Origin } | undefined {
  const code = flow.code(file);
  const written = code.expressionAt(expr);
  // Go's `value, ok := holder[key]`.
  const at = written.kind === "item" && written.position === 0 && file.language === "go" ? written.of : expr;
  const element = code.expressionAt(at);
  const [key] = code.facts.holes.get(at) ?? [];
  if (element.kind !== "element" || key === undefined) return undefined;
  return { holder: { file, expr: element.of }, key: { file, expr: key } };
}

/** What a file puts into maps: `holder["name"] = value`, `holder.put("name", value)` and `holder.update(name=value)`. */
export function storesIn(flow: Flow, file: IndexedFile): Store[] {
  const code = flow.code(file);
  const assigned = [...code.facts.written.keys()].flatMap((expr) => {
    const { holder, key } = subscriptAt(flow, { file, expr }) ?? {};
    const name = flow.literalAt(key);
    return holder && name ? flow.writtenTo({ file, expr }).map((value) => ({ holder, name, value })) : [];
  });
  const called = code.calls.flatMap(({ name: method, receiver: holder, positional, items }) => {
    if (!holder) return [];
    if (method === "update") {
      const entries = [...code.entriesAmong(items), ...positional.flatMap((it) => writtenEntries(flow, it))];
      return entries.map((entry) => ({ holder, ...entry }));
    }
    const [key, value] = positional;
    const name = STORES.test(method) && value && textOf(flow, key);
    return name ? { holder, name, value } : [];
  });
  return [...assigned, ...called];
}

/** The entries that a map is written with and is given later, through spreads and the functions that return it. */
export function entriesOf(flow: Flow, map: Origin | undefined): Entry[] {
  const entries: Entry[] = [];
  const seen = new Set<string>();
  const add = (value: Origin | undefined, depth: number) => {
    for (const origin of depth > MAX_MERGES ? [] : flow.origins(value)) {
      if (seen.has(idOf(origin))) continue;
      seen.add(idOf(origin));
      const call = flow.callAt(origin);
      const merges = call && MERGES.test(call.name);
      const given = merges ? flow.code(call.file).entriesAmong(call.items) : literalEntries(flow, origin);
      for (const entry of [...given, ...storedIn(flow, origin)]) {
        if (entry.name === SPREAD) add(entry.value, depth + 1);
        else entries.push(entry);
      }
      for (const part of call ? [...(merges ? call.positional : []), ...flow.results(call)] : [])
        add(part, depth + 1);
    }
  };
  add(map, 0);
  return entries;
}

function storedIn(flow: Flow, map: Origin): Entry[] {
  const byHolder = cached(storesByHolder, flow.code(map.file), () => {
    const stores = storesIn(flow, map.file).flatMap((store) =>
      flow.origins(store.holder).map((holder) => ({ ...store, holder })),
    );
    return groupBy(stores, ({ holder }) => idOf(holder));
  });
  return byHolder.get(idOf(map)) ?? [];
}

const writtenEntries = (flow: Flow, map: Origin) =>
  flow.origins(map).flatMap((it) => literalEntries(flow, it));

/** The entries of a literal of a map, in any language. */
export function literalEntries(flow: Flow, literal: Origin): Entry[] {
  const code = flow.code(literal.file);
  const pairs = partsAt(flow, literal)?.flatMap((part) => {
    const [key, value] = flow.listAt(part) ?? [];
    const name = value && textOf(flow, key);
    return name ? { name, value } : [];
  });
  const items = flow.listAt(literal)?.map(({ expr }) => expr) ?? code.facts.parts.get(literal.expr);
  return pairs ?? flow.objectAt(literal) ?? code.entriesAmong(items ?? []);
}
