// For code that builds a tree of values, such as routers: everything that goes into one of them.

import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { Origin } from "../bind/index.ts";
import { assignmentsNamed } from "./assignments.ts";
import type { Call, FileFlow } from "./file-flow.ts";
import type { Parameter } from "./file-values.ts";
import type { Flow } from "./flow.ts";
import { idOf } from "./local-flow.ts";

const MAX_STEPS = 5000;
const MAX_CALL_DEPTH = 24;
/** A method name that more types have says nothing about which one runs. */
const MAX_IMPLEMENTATIONS = 64;
const ADDS_ITEMS = new Set(["push", "append", "extend", "extend_from_slice", "insert"]);

/** A call that was entered, which gives the parameters of `callee` their values. */
export interface Run {
  id: number;
  depth: number;
  callee: Origin;
  call: Call;
  caller: Held;
  receiver: Held | undefined;
  given: readonly Held[];
  outer: Run | undefined;
}

/** A value in one run of its function. */
export interface Held extends Origin {
  run?: Run | undefined;
}

/** `position` is that of the item that is wanted from a tuple further back. */
type Sought = Held & { position?: number | undefined };

export const heldIn = ({ file, expr }: Origin, { run }: { run?: Run | undefined }): Held => ({
  file,
  expr,
  run,
});
export const keyOfHeld = (value: Held) => `${idOf(value)}@${value.run?.id ?? ""}`;

/** Looks through branches, lists, wrappers such as `Ok`, fields, and the workspace's functions with their arguments. */
export class Contents {
  readonly flow: Flow;
  readonly #isEnd: (call: Call) => boolean;
  readonly #runs = new Map<string, Run>();
  readonly #uses = new Map<FileFlow, Map<string, Call[]>>();

  /** A call that `isEnd` is not entered. */
  constructor(flow: Flow, isEnd: (call: Call) => boolean = () => false) {
    this.flow = flow;
    this.#isEnd = isEnd;
  }

  /** The literals, functions, open parameters and library calls in a value. */
  of(start: Held | undefined): Held[] {
    if (!start) return [];
    const found: Held[] = [];
    const keyOf = (it: Sought) => `${keyOfHeld(it)} ${it.position}`;
    const pending = new Map<string, Sought>([[keyOf(start), start]]);
    for (const value of pending.values()) {
      if (value.expr === UNKNOWN) {
        found.push(value);
        continue;
      }
      const earlier = this.#stepBack(value);
      if (!earlier) found.push(heldIn(value, value));
      for (const next of [...(earlier ?? []), ...this.#added(value)])
        if (pending.size < MAX_STEPS) pending.set(keyOf(next), next);
    }
    return found;
  }

  /** The run of a function that `call` starts. There is none for a recursive call. */
  enter(callee: Held, call: Call, caller: Held): Run | undefined {
    for (let run = caller.run; run; run = run.outer) if (idOf(run.callee) === idOf(callee)) return undefined;
    const depth = (caller.run?.depth ?? 0) + 1;
    if (depth > MAX_CALL_DEPTH) return undefined;
    return cached(this.#runs, `${keyOfHeld(heldIn(call, caller))} ${keyOfHeld(callee)}`, () => ({
      id: this.#runs.size,
      depth,
      callee,
      call,
      caller,
      receiver: call.receiver && heldIn(call.receiver, caller),
      given: call.positional.map((it) => heldIn(it, caller)),
      // A closure sees the parameters of the run that made it.
      outer: callee.run ?? caller.run,
    }));
  }

  /** The workspace's functions that a call runs. A trait's method stands for those that implement it. */
  callees(call: Call, caller: Held): Held[] {
    const { flow } = this;
    const isVariable = flow.code(call.file).parameterAt(call.callee.expr) || flow.callAt(call.callee);
    const values = isVariable ? this.of(heldIn(call.callee, caller)) : flow.origins(call.callee);
    return values.flatMap((value): Held[] => {
      const body = flow.functionAt(value);
      const declaration = body && flow.code(value.file).declarationOf(body.index);
      if (declaration === undefined) return body ? [{ run: caller.run, ...value }] : [];
      const site = { file: value.file, declaration };
      const holder = flow.snapshot.declarations(value.file)[flow.snapshot.declarationAt(site)?.parent ?? -1];
      const others = holder?.kind === "trait" ? flow.binder.overrides(site) : [];
      return [value, ...others.slice(0, MAX_IMPLEMENTATIONS).map((it) => flow.valueOf(it))];
    });
  }

  /** The calls that are made on a parameter, or that pass it on. */
  usesOf({ file, callable, position }: Parameter): Call[] {
    const code = this.flow.code(file);
    const uses = cached(this.#uses, code, () => {
      const found = new Map<string, Call[]>();
      for (const call of code.calls) {
        for (const value of [call.receiver, ...call.positional]) {
          const parameter = value && code.parameterAt(value.expr);
          if (parameter) addTo(found, `${parameter.callable} ${parameter.position}`, call);
        }
      }
      return found;
    });
    return uses.get(`${callable} ${position}`) ?? [];
  }

  /** For a parameter, the call of its run and the argument. */
  passedFor(value: Held): { call: Call; argument: Held } | undefined {
    const parameter = this.flow.code(value.file).parameterAt(value.expr);
    for (let { run } = value; parameter && run; run = run.outer) {
      if (run.callee.file !== value.file || this.flow.functionAt(run.callee)?.index !== parameter.callable)
        continue;
      const { call, given } = run;
      const { name = "" } = this.flow.functionAt(run.callee)?.parameters[parameter.position] ?? {};
      const keyed = this.flow.code(call.file).entry(call.items, name);
      const argument = keyed ? heldIn(keyed, run.caller) : given[this.#positionIn(run, parameter)];
      return { call, argument: argument ?? { file: value.file, expr: UNKNOWN } };
    }
    return undefined;
  }

  /** A trailing block fills the last parameter, whatever the call leaves out before it. */
  #positionIn({ callee, given }: Run, { position }: Parameter): number {
    const last = (this.flow.functionAt(callee)?.parameters.length ?? 0) - 1;
    const block = given.at(-1);
    if (!block || given.length > last || !this.flow.functionAt(block)) return position;
    if (position === last) return given.length - 1;
    return position < given.length - 1 ? position : -1;
  }

  /** A call's arguments, once for each row if a loop takes them from a list of tuples. */
  argumentRows(call: Call, at: Held): Held[][] {
    const code = this.flow.code(call.file);
    const given = call.positional.map((it) => heldIn(it, at));
    const cells = given.map(({ expr }) => code.expressionAt(expr));
    const tuple = cells.find((it) => it.kind === "item");
    const variable = tuple?.kind === "item" ? code.expressionAt(tuple.of) : undefined;
    if (variable?.kind !== "iteration") return [given];
    const rows = this.flow.items({ file: call.file, expr: variable.of }).map((row) => this.flow.listAt(row));
    if (!rows.every(Boolean)) return [given];
    return rows.map((row) =>
      given.map((argument, column) => {
        const cell = cells[column];
        return heldIn((cell?.kind === "item" && row?.[cell.position]) || argument, at);
      }),
    );
  }

  /** The strings of `match self { Self::A => "a" }` in a function's result, by variant. */
  armsOf(callee: Origin): Map<string, Origin> {
    const code = this.flow.code(callee.file);
    const results = code.facts.written.get(this.flow.functionAt(callee)?.returns ?? UNKNOWN) ?? [];
    const arms = code.entriesAmong(results.flatMap((it) => code.facts.written.get(it) ?? []));
    return new Map(arms.map(({ name, value }) => [name, value]));
  }

  #added(list: Held): Held[] {
    return this.flow
      .code(list.file)
      .chainedTo(list.expr)
      .flatMap(({ name, positional }) => (ADDS_ITEMS.has(name) ? positional.slice(-1) : []))
      .map((it) => heldIn(it, list));
  }

  /** Undefined where the trail ends. */
  #stepBack(value: Sought): Sought[] | undefined {
    const { file, expr, position } = value;
    const code = this.flow.code(file);
    const here = (exprs: readonly Expr[]) => exprs.map((other) => ({ ...value, expr: other }));
    const there = (others: Held[] | undefined) => others?.map((other) => ({ ...other, position }));
    const parameter = code.parameterAt(expr);
    if (parameter) {
      const passed = this.passedFor(value);
      return there(passed && [passed.argument]);
    }
    const written = code.facts.written.get(expr);
    if (written) return here(written);
    const expression = code.expressionAt(expr);
    switch (expression.kind) {
      case "either":
        return here(expression.items);
      case "list":
        if (position === undefined) return here(expression.items);
        return [{ ...value, expr: expression.items[position] ?? UNKNOWN, position: undefined }];
      case "item":
        return [{ ...value, expr: expression.of, position: expression.position }];
      case "entry":
      case "collection":
      case "element":
      case "iteration":
        return here([expression.of]);
      case "self":
        return there(value.run?.receiver && [value.run.receiver]);
      case "call":
        return there(this.#results(value));
      default: {
        const stored = this.#stored(value);
        const origins = stored.length > 0 ? stored : this.flow.origins(value);
        return origins.some((it) => idOf(it) === idOf(value)) ? undefined : there(origins);
      }
    }
  }

  #results(value: Held): Held[] | undefined {
    const call = this.flow.callAt(value);
    const callees = call && !this.#isEnd(call) ? this.callees(call, value) : [];
    return call && callees.length > 0 ? this.resultsOf(callees, call, value) : undefined;
  }

  resultsOf(callees: readonly Held[], call: Call, caller: Held): Held[] {
    return callees.flatMap((callee) => {
      const run = this.enter(callee, call, caller);
      return run ? { file: callee.file, expr: this.flow.functionAt(callee)?.returns ?? UNKNOWN, run } : [];
    });
  }

  /** The methods of the repository that have a call's name. An extension trait's are found in no other way. */
  namesakes(call: Call): Held[] {
    const { snapshot } = this.flow;
    const methods = filesWithAny(snapshot, "structure", [TERMS.method(call.name)])
      .filter(({ repo, language }) => repo === call.file.repo && language === call.file.language)
      .flatMap((file) =>
        snapshot
          .declarations(file)
          .flatMap(({ name, kind }, declaration) =>
            name === call.name && kind === "method" ? this.flow.valueOf({ file, declaration }) : [],
          ),
      );
    return methods.length > MAX_IMPLEMENTATIONS ? [] : methods;
  }

  /** What the file of a field's type puts into the field. */
  #stored(use: Held): Held[] {
    const { flow } = this;
    const name = flow.memberAt(use)?.name;
    if (name === undefined) return [];
    return flow.binder
      .named(use.file, use.expr)
      .filter((site) => flow.snapshot.declarationAt(site)?.kind === "field")
      .flatMap((field) => {
        const type = flow.snapshot.declarationAt(field)?.parent;
        const isOfType = (holder: Origin) =>
          flow.binder
            .evaluate(holder.file, holder.expr)
            .some((it) => "site" in it && it.site?.file === field.file && it.site.declaration === type);
        return [...new Set([field.file, use.file])]
          .flatMap((file) => assignmentsNamed(flow, file, name))
          .flatMap(({ holder, value }) => (holder && isOfType(holder) ? value : []));
      });
  }
}
