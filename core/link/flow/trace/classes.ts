import { isType } from "../../../extract/facts.ts";
import type { Site } from "../../bind/index.ts";
import type { Call } from "../file-flow.ts";
import type { Flow } from "../flow.ts";
import { type Callee, type Frame, type Traced, unknownAt, within } from "./frames.ts";
import type { Tracing } from "./tracing.ts";

const CONSTRUCTORS = new Set(["constructor", "__init__", "__construct", "initialize"]);

/** The class of which a function is a method. */
export function typeAround(flow: Flow, { file, callable }: Callee): Site | undefined {
  const declarations = flow.snapshot.declarations(file);
  const parent = declarations[flow.code(file).declarationOf(callable) ?? -1]?.parent ?? -1;
  const kind = declarations[parent]?.kind;
  return kind && isType(kind) ? { file, declaration: parent } : undefined;
}

export function isConstructor(flow: Flow, { file, callable }: Callee): boolean {
  const declaration = flow.code(file).declarationOf(callable);
  return CONSTRUCTORS.has(flow.snapshot.declarations(file)[declaration ?? -1]?.name ?? "");
}

/** A member of a class or of its instance: what the nearest class declares, or assigns in its methods. */
export function classMember(tracer: Tracing, holder: Traced, type: Site, name: string): Traced[] {
  const { flow } = tracer;
  const bases = flow.binder.ancestors(type).flatMap((it) => (it.kind === "instance" ? it.site : []));
  let call = flow.callAt(holder);
  let caller = holder.frame;
  for (const site of [type, ...bases]) {
    const members = flow.membersOf(site);
    const named = (wanted: (name: string) => boolean) =>
      members.filter((it) => wanted(flow.snapshot.declarationAt(it)?.name ?? ""));
    const [creator] = named((it) => CONSTRUCTORS.has(it));
    const callable = creator && flow.functionAt(flow.valueOf(creator))?.index;
    const run = call && callable !== undefined ? { callee: { file: site.file, callable }, call } : undefined;
    const frame: Frame = { run, caller, self: { type: site, values: () => [holder] } };
    const code = flow.code(site.file);
    const inCreator = creator ? code.callsIn(creator.declaration) : [];

    const merged = inCreator
      .filter((it) => mergesInto(flow, it, name))
      .flatMap((it) => it.positional.slice(1));
    const assigned = code
      .entriesAmong(code.facts.definitions[site.declaration]?.assigned ?? [])
      .flatMap((entry) => (entry.name === name ? entry.value : []));
    const declared = named((it) => it === name).map((it) => flow.valueOf(it));
    const given =
      merged.length > 0 ? merged : [...assigned, ...declared.filter((it) => !code.isOnlyType(it.expr))];
    if (given.length > 0) {
      const values = tracer.settled(given.flatMap((it) => tracer.values(within(it, frame))));
      // No caller of a method gives the constructor's arguments, but each has its own object.
      const awaits = flow.isSelf(holder) ? "receiver" : undefined;
      return values.map((it) => (it.awaits ? unknownAt(it, awaits) : it));
    }
    if (creator) [call, caller] = [inCreator.find((it) => it.receiver && flow.isSuper(it.receiver)), frame];
  }
  return [];
}

/** `Object.assign(this.name, given)`. */
function mergesInto(flow: Flow, call: Call, name: string): boolean {
  const target = call.name === "assign" ? flow.memberAt(call.positional[0]) : undefined;
  return target?.name === name && flow.isSelf(target.holder);
}
