import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import {
  BUILTIN,
  type CodeFacts,
  type Expr,
  type Reference,
  SPREAD,
  TOP_LEVEL,
  UNKNOWN,
} from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";
import { FileValues } from "./file-values.ts";

const MAX_LOOK_BACK = 32;

/** A call, construction, decorator or annotation. */
export interface Call extends Origin {
  /** The last name of what is called. */
  name: string;
  callee: Origin;
  receiver: Origin | undefined;
  constructs: boolean;
  items: readonly Expr[];
  /** The arguments that have no keyword. */
  positional: Origin[];
  line: number;
  owner: number;
}

/** They take much room, so all flows share them. Files of the same content have the same facts. */
const callsByFacts = new WeakMap<CodeFacts, WeakMap<IndexedFile, Map<Expr, Call>>>();

/** One file's values, and its calls with indexes of them. */
export class FileFlow extends FileValues {
  #calls: Map<Expr, Call> | undefined;
  #callList: readonly Call[] | undefined;
  #callsByLine: Map<number, Call[]> | undefined;
  #callsByReceiver: Map<Expr | undefined, Call[]> | undefined;
  #callsByCallee: Map<number | undefined, Call[]> | undefined;
  #callsByOwner: Map<number, Call[]> | undefined;
  #references: Map<Expr, Reference> | undefined;
  #callsByParameter: Map<string | undefined, Call[]> | undefined;
  #usesByParameter: Map<string, { call: Call }[]> | undefined;
  #callsByName: Map<string, Call[]> | undefined;
  #callsOfResults: Map<Expr, Call> | undefined;
  #callablesByLine: Map<number, { callable: number }[]> | undefined;

  get calls(): readonly Call[] {
    this.#callList ??= [...this.#allCalls.values()];
    return this.#callList;
  }

  callAt(expr: Expr): Call | undefined {
    const { kind } = this.expressionAt(expr);
    return kind === "call" || kind === "new" ? this.#allCalls.get(expr) : undefined;
  }

  callsOn(line: number): Call[] {
    this.#callsByLine ??= groupBy(this.calls, (call) => call.line);
    return this.#callsByLine.get(line) ?? [];
  }

  /** The calls of methods of what an expression gives. */
  chainedTo(expr: Expr): Call[] {
    this.#callsByReceiver ??= groupBy(this.calls, ({ receiver }) => receiver?.expr);
    return this.#callsByReceiver.get(expr) ?? [];
  }

  /** The calls of a function through the local variable that holds it. */
  callsOfLocal(callable: number): Call[] {
    this.#callsByCallee ??= groupBy(this.calls, ({ callee }) => {
      const named = this.expressionAt(callee.expr);
      const held = named.kind === "bound" ? this.expressionAt(named.of) : named;
      return held.kind === "function" ? held.index : undefined;
    });
    return this.#callsByCallee.get(callable) ?? [];
  }

  /** The calls directly inside a declaration. */
  callsIn(declaration: number): Call[] {
    this.#callsByOwner ??= groupBy(this.calls, ({ owner }) => owner);
    return this.#callsByOwner.get(declaration) ?? [];
  }

  /** The calls of what a function is given. */
  callsOfParameter(callable: number, position: number): Call[] {
    this.#callsByParameter ??= groupBy(this.calls, ({ callee }) => {
      const named = this.expressionAt(callee.expr);
      const parameter = this.parameterAt(named.kind === "bound" ? named.of : callee.expr);
      return parameter && `${parameter.callable} ${parameter.position}`;
    });
    return this.#callsByParameter.get(`${callable} ${position}`) ?? [];
  }

  /** The calls that are made on a parameter, or that pass it on. */
  usesOfParameter(callable: number, position: number): Call[] {
    this.#usesByParameter ??= groupBy(
      this.calls.flatMap((call) =>
        [call.receiver, ...call.positional].flatMap((value) => {
          const parameter = value && this.parameterAt(value.expr);
          return parameter ? { call, parameter } : [];
        }),
      ),
      ({ parameter }) => `${parameter.callable} ${parameter.position}`,
    );
    return (this.#usesByParameter.get(`${callable} ${position}`) ?? []).map(({ call }) => call);
  }

  callsNamed(name: string): Call[] {
    this.#callsByName ??= groupBy(this.calls, (call) => call.name);
    return this.#callsByName.get(name) ?? [];
  }

  /** The call of what a call returns. */
  callOf(expr: Expr): Call | undefined {
    this.#callsOfResults ??= new Map(this.callsNamed("").map((call) => [call.callee.expr, call]));
    return this.#callsOfResults.get(expr);
  }

  callsAnything(declaration: number): boolean {
    return this.callsIn(declaration).length > 0;
  }

  /** The functions that a call is written in, innermost first. */
  callablesAround({ expr, line }: Call): number[] {
    this.#callablesByLine ??= groupBy(
      this.facts.callables.flatMap(({ start, end }, callable) =>
        Array.from({ length: end - start + 1 }, (_, at) => ({ callable, line: start + at })),
      ),
      (it) => it.line,
    );
    // A function's expression follows those of its body, and its index comes before those of the functions in it.
    const later = (this.#callablesByLine.get(line) ?? [])
      .map(({ callable }) => ({ callable, end: this.functionAt(callable)?.expr ?? UNKNOWN }))
      .filter(({ end }) => end > expr)
      .sort((a, b) => a.end - b.end);
    const around: number[] = [];
    for (const { callable } of later) if (callable < (around.at(-1) ?? Infinity)) around.push(callable);
    return around;
  }

  /** The line of a name or member. A local variable has none. */
  lineOf(expr: Expr): number | undefined {
    return this.#referenceTo(expr)?.line;
  }

  #referenceTo(expr: Expr): Reference | undefined {
    this.#references ??= new Map(this.facts.references.map((it) => [it.target, it]));
    return this.#references.get(expr);
  }

  /** `router[method](...)` names nothing, so it is placed by the name that is used last before it. */
  #referenceBefore(expr: Expr): Reference | undefined {
    for (let at = expr; at > Math.max(BUILTIN, expr - MAX_LOOK_BACK); at--) {
      const reference = this.#referenceTo(at);
      if (reference) return reference;
    }
    return undefined;
  }

  get #allCalls(): Map<Expr, Call> {
    const copies = () => cached(callsByFacts, this.facts, () => new WeakMap<IndexedFile, Map<Expr, Call>>());
    this.#calls ??= cached(copies(), this.file, () => this.#findCalls());
    return this.#calls;
  }

  /** In the order in which they run: a chain from its start, and arguments before their call. */
  #findCalls(): Map<Expr, Call> {
    const { file, facts } = this;
    const places = new Map(
      facts.references.filter((it) => it.relation === "calls").map((it) => [it.target, it]),
    );
    const calls = new Map<Expr, Call>();
    let line = 1;
    for (const [expr, call] of facts.expressions.entries()) {
      if (call.kind !== "call" && call.kind !== "new") continue;
      const callee = this.expressionAt(call.of);
      const isPositional = (item: Expr) => {
        const argument = this.expressionAt(item);
        return argument.kind !== "entry" || argument.name === SPREAD;
      };
      const place =
        places.get(expr) ?? (facts.parts.has(call.of) ? this.#referenceBefore(call.of) : undefined);
      line = place?.line ?? line;
      calls.set(expr, {
        file,
        expr,
        name: this.nameAt(call.of),
        callee: { file, expr: call.of },
        receiver: callee.kind === "member" ? { file, expr: callee.of } : undefined,
        constructs: call.kind === "new",
        items: call.items,
        positional: call.items.filter(isPositional).map((item) => ({ file, expr: item })),
        line,
        owner: place?.owner ?? TOP_LEVEL,
      });
    }
    return calls;
  }
}
