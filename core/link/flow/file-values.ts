import { groupBy } from "../../base/groups.ts";
import {
  BUILTIN,
  type Callable,
  type CodeFacts,
  type Expr,
  type Expression,
  TOP_LEVEL,
  UNKNOWN,
} from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin } from "../bind/index.ts";

/** The position of a parameter that a call gives before the dot. */
export const RECEIVER = -1;

const NO_EXPRESSION: Expression = { kind: "unknown" };

/** A function, by its index in its file's `callables`. */
export interface FunctionId {
  file: IndexedFile;
  callable: number;
}

/** A parameter of a function: all that its callers pass. */
export interface Parameter extends FunctionId {
  position: number;
}

/** A keyword argument, or an entry of an object literal. */
export interface Entry {
  name: string;
  value: Origin;
}

/** Indexes of one file's expressions: their names and entries, and the parameters and declarations that they are. */
export class FileValues {
  readonly file: IndexedFile;
  readonly facts: CodeFacts;
  #holders: Map<Expr, { type: Expr }[]> | undefined;
  #names: Set<string> | undefined;
  readonly #numbered: (Callable & { index: number })[] = [];
  #functions: Map<number, Expr> | undefined;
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

  /** A callable with its index. The copy is kept, since a trace asks for it at every step. */
  numberedCallable(index: number): (Callable & { index: number }) | undefined {
    const callable = this.facts.callables[index];
    if (callable) this.#numbered[index] ??= { ...callable, index };
    return this.#numbered[index];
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
}
