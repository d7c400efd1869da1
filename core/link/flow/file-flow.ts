import { groupBy } from "../../base/groups.ts";
import {
  BUILTIN,
  type CodeFacts,
  type Expr,
  type Expression,
  type Reference,
  SPREAD,
  TOP_LEVEL,
  UNKNOWN,
} from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";

/** The position of a parameter that a call gives before the dot. */
export const RECEIVER = -1;

const MAX_LOOK_BACK = 32;
const NO_EXPRESSION: Expression = { kind: "unknown" };

/** A parameter of a function: all that its callers pass. */
export interface Parameter {
  file: IndexedFile;
  callable: number;
  position: number;
}

/** A keyword argument, or an entry of an object literal. */
export interface Entry {
  name: string;
  value: Origin;
}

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

/** Indexes of one file's facts: its calls, its literals, and what each expression declares. */
export class FileFlow {
  readonly file: IndexedFile;
  readonly facts: CodeFacts;
  #calls: Map<Expr, Call> | undefined;
  #callList: readonly Call[] | undefined;
  #callsByLine: Map<number, Call[]> | undefined;
  #callsByReceiver: Map<Expr | undefined, Call[]> | undefined;
  #holders: Map<Expr, { type: Expr }[]> | undefined;
  #names: Set<string> | undefined;
  #callsByCallee: Map<number | undefined, Call[]> | undefined;
  #callsByOwner: Map<number, Call[]> | undefined;
  #references: Map<Expr, Reference> | undefined;
  #callsByParameter: Map<string | undefined, Call[]> | undefined;
  #callsByName: Map<string, Call[]> | undefined;
  #callsOfResults: Map<Expr, Call> | undefined;
  #functions: Map<number, Expr> | undefined;
  #callablesByLine: Map<number, { callable: number }[]> | undefined;
  #declarations: Map<Expr, number> | undefined;
  #parameters: Map<Expr, Parameter> | undefined;

  constructor(file: IndexedFile, facts: CodeFacts) {
    this.file = file;
    this.facts = facts;
  }

  /** For `link/` alone. Other folders ask `LocalFlow`, so that each kind of expression is understood in one place. */
  expressionAt(expr: Expr): Expression {
    return this.facts.expressions[expr] ?? NO_EXPRESSION;
  }

  /** The last name of `a.b.c`. */
  nameAt(value: Expr): string {
    let expr = value;
    let expression = this.expressionAt(expr);
    for (; expression.kind === "instance"; expression = this.expressionAt(expr)) expr = expression.of;
    const { kind } = expression;
    if (kind === "member" || kind === "free" || kind === "bound" || kind === "fixture")
      return expression.name;
    const parameter = this.parameterAt(expr);
    return (
      (parameter && this.facts.callables[parameter.callable]?.parameters[parameter.position]?.name) ?? ""
    );
  }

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

  /** The declared types of the variables that were given a value. Their uses are known by these. */
  holdersOf(value: Expr): Expr[] {
    this.#holders ??= groupBy(
      [...this.facts.written].flatMap(([type, values]) => values.map((held) => ({ type, held }))),
      ({ held }) => held,
    );
    return (this.#holders.get(value) ?? []).map(({ type }) => type);
  }

  mentionsAny(names: readonly string[]): boolean {
    this.#names ??= new Set(this.facts.expressions.flatMap((it) => ("name" in it ? it.name : [])));
    return names.some((name) => this.#names?.has(name));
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

  /** Whether nothing is known of a value, or only its type. */
  isOnlyType(expr: Expr): boolean {
    const value = this.expressionAt(expr);
    const { kind } = value;
    // `ReturnType<typeof f>` is recorded as a call, and `typeof f` as the element of a collection.
    const callee = value.kind === "call" ? this.expressionAt(value.of) : NO_EXPRESSION;
    const isResult = callee.kind === "element" && this.expressionAt(callee.of).kind === "collection";
    return (
      (isResult || kind === "unknown" || kind === "builtin" || kind === "instance") &&
      !this.facts.written.has(expr)
    );
  }

  entry(items: readonly Expr[], name: string): Origin | undefined {
    for (const item of items) {
      const entry = this.expressionAt(item);
      if (entry.kind === "entry" && entry.name === name) return { file: this.file, expr: entry.of };
    }
    return undefined;
  }

  entriesAmong(items: Iterable<Expr>): Entry[] {
    return [...items].flatMap((item) => {
      const entry = this.expressionAt(item);
      return entry.kind === "entry" ? { name: entry.name, value: { file: this.file, expr: entry.of } } : [];
    });
  }

  /** Every keyword argument and entry in the file. */
  get entries(): Entry[] {
    return this.entriesAmong(this.facts.expressions.keys());
  }

  /** Every value in the file, or those from `start` up to `end`. The parts of a value come before it. */
  values(start = 0, end = this.facts.expressions.length): Origin[] {
    return Array.from({ length: Math.max(0, end - start) }, (_, at) => ({
      file: this.file,
      expr: start + at,
    }));
  }

  functionAt(callable: number): Origin | undefined {
    this.#functions ??= new Map(
      this.facts.expressions.flatMap((it, expr) =>
        it.kind === "function" ? [[it.index, expr] as const] : [],
      ),
    );
    const expr = this.#functions.get(callable);
    return expr === undefined ? undefined : { file: this.file, expr };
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

  /** The declaration whose value is this expression. */
  declarationAt(expr: Expr): number | undefined {
    this.#declarations ??= new Map(
      this.facts.definitions
        .flatMap(({ value }, index) => {
          // In `const list: Handler = () => {}` the declared type stands in for the function.
          const written = this.facts.written.get(value) ?? [];
          const functions = written.filter((it) => this.expressionAt(it).kind === "function");
          return [value, ...functions].map((it) => [it, index] as const);
        })
        .reverse(),
    );
    return this.#declarations.get(expr);
  }

  declarationOf(callable: number): number | undefined {
    const value = this.functionAt(callable);
    return value && this.declarationAt(value.expr);
  }

  hasDeclaredType(parameter: Expr): boolean {
    return this.expressionAt(parameter).kind !== "parameter";
  }

  /** A parameter with a declared type is known by the expression of that type. */
  parameterAt(expr: Expr): Parameter | undefined {
    const { file } = this;
    const expression = this.expressionAt(expr);
    if (expression.kind === "parameter")
      return { file, callable: expression.index, position: expression.position };
    if (expr <= BUILTIN) return undefined;
    this.#parameters ??= new Map(
      this.facts.callables.flatMap(({ parameters }, callable) =>
        parameters.map(({ type }, position) => [type, { file, callable, position }] as const),
      ),
    );
    return this.#parameters.get(expr) ?? this.#extendedAt(expression);
  }

  /** The `this` parameter of a C# extension method. */
  #extendedAt(expression: Expression): Parameter | undefined {
    const { file, facts } = this;
    if (file.language !== "csharp" || expression.kind !== "instance") return undefined;
    const [method = TOP_LEVEL] = facts.extensions.find(({ type }) => type === expression.of)?.members ?? [];
    const value = this.expressionAt(facts.definitions[method]?.value ?? UNKNOWN);
    return value.kind === "function" ? { file, callable: value.index, position: RECEIVER } : undefined;
  }

  /** `router[method](...)` names nothing, so it is placed by the name that is used last before it. */
  #referenceBefore(expr: Expr): Reference | undefined {
    this.#references ??= new Map(this.facts.references.map((it) => [it.target, it]));
    for (let at = expr; at > Math.max(BUILTIN, expr - MAX_LOOK_BACK); at--) {
      const reference = this.#references.get(at);
      if (reference) return reference;
    }
    return undefined;
  }

  /** In the order in which they run: a chain from its start, and arguments before their call. */
  get #allCalls(): Map<Expr, Call> {
    if (this.#calls) return this.#calls;
    const { file, facts } = this;
    const places = new Map(
      facts.references.filter((it) => it.relation === "calls").map((it) => [it.target, it]),
    );
    this.#calls = new Map();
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
      this.#calls.set(expr, {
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
    return this.#calls;
  }
}
