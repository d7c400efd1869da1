// The events that a model sends when it is saved or deleted, in Django and in Eloquent.
import { cached } from "../../../base/remember.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { classesOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { loopedAt } from "../../../link/flow/tables.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { words } from "../../http/names.ts";
import { classesAt, nameOf } from "../code.ts";
import type { Topic, Topics } from "../topics.ts";

export interface Changes {
  /** For the methods of a row, and those of the class or its manager, their events. A `?` marks one that depends on the row. */
  ofRow: Record<string, string>;
  ofClass: Record<string, string>;
  /** The calls at the end of a query that give a row. */
  givesRow: RegExp;
}

const MAX_STEPS = 4;

export function eventOf(topics: Topics, model: Site, event: string): Topic {
  const { name, scope } = topics.namedBy(model);
  return { name: `${name}.${event}`, scope };
}

/** Finds the calls that send those events of these models that have a handler. */
export function readChanges(flow: Flow, topics: Topics, changes: Changes, models: Site[]): void {
  const [ofRow, ofClass] = [new Map(Object.entries(changes.ofRow)), new Map(Object.entries(changes.ofClass))];
  const methods = [...new Set([...ofRow.keys(), ...ofClass.keys()])];
  const names = [...new Set(models.map((it) => nameOf(flow, it)))];
  const naming = new Set(
    filesWithAny(flow.snapshot, "structure", [...names.map(TERMS.mention), ...names.map(TERMS.type)]),
  );
  const languages = new Set(models.map(({ file }) => file.language));
  const files = naming.size > 0 ? filesWithAny(flow.snapshot, "structure", methods.map(TERMS.mention)) : [];
  const handled = new Map<string, string[]>();
  const send = (model: Site, events: string | undefined, call: Call) => {
    const isHandled = (event: string) => topics.isHandled(eventOf(topics, model, event.replace("?", "")));
    const key = `${model.file.id} ${model.declaration} ${events}`;
    for (const event of cached(handled, key, () => words(events ?? "").filter(isHandled)))
      topics.publish(
        eventOf(topics, model, event.replace("?", "")),
        call,
        event.endsWith("?") ? "conditional" : undefined,
      );
  };
  for (const file of files.filter((it) => naming.has(it) && languages.has(it.language))) {
    for (const call of methods.flatMap((name) => flow.code(file).callsNamed(name))) {
      const { receiver, name } = call;
      if (!receiver) continue;
      const rows = ofRow.has(name) ? rowsAt(flow, changes, receiver) : [];
      for (const model of rows) send(model, ofRow.get(name), call);
      if (rows.length === 0 && ofClass.has(name))
        for (const model of queriedAt(flow, changes, receiver)) send(model, ofClass.get(name), call);
    }
  }
}

/** The models that a value is a row of. The binder does not know what a library's query gives. */
function rowsAt(flow: Flow, changes: Changes, value: Origin): Site[] {
  const known = flow.isSuper(value) ? [] : classesOf(flow, value);
  if (known.length > 0) return known;
  return flow
    .originsUntil(value, (it) => !!loopedAt(flow, it))
    .flatMap((origin) => {
      const call = flow.callAt(origin);
      const query = call
        ? changes.givesRow.test(call.name) && (call.receiver ?? call.positional[0])
        : loopedAt(flow, origin);
      return query ? queriedAt(flow, changes, query) : [];
    });
}

/** The model at the start of `Bill.objects.filter(...)` or `Bill::where(...)`. */
function queriedAt(flow: Flow, changes: Changes, value: Origin, steps = 0): Site[] {
  const types = classesAt(flow, value);
  if (types.length > 0 || steps > MAX_STEPS) return types;
  const member = flow.memberAt(value);
  if (member) return /objects$/.test(member.name) ? classesAt(flow, member.holder) : [];
  const call = flow.madeBy(value);
  // After a row, the chain goes on to another model.
  return call?.receiver && !changes.givesRow.test(call.name)
    ? queriedAt(flow, changes, call.receiver, steps + 1)
    : [];
}
