import { BUILTIN, type CodeFacts, type Expr, type Expression, UNKNOWN } from "../code.ts";

/** Long enough for a route, a key or a test's title. Facts hold no prose. */
const MAX_STRING_LENGTH = 100;
/** A route that is written out in full may be longer. */
export const MAX_PATH_LENGTH = 200;

/** Builds a file's expressions. Nothing here records a reference. */
export class Expressions {
  readonly #all: Expression[];
  readonly #holes: Map<Expr, Expr[]>;

  constructor({ expressions, holes }: CodeFacts) {
    this.#all = expressions;
    this.#holes = holes;
  }

  add(expression: Expression): Expr {
    return this.#all.push(expression) - 1;
  }

  at(expr: Expr): Expression {
    return this.#all[expr] ?? { kind: "unknown" };
  }

  replace(expr: Expr, expression: Expression): void {
    this.#all[expr] = expression;
  }

  string(text: string, holes?: Expr[]): Expr {
    const isPath = text.length <= MAX_PATH_LENGTH && text.includes("/") && !/[\s?]/.test(text);
    if (text.length > MAX_STRING_LENGTH && !isPath) {
      // A URL that is long for its query keeps its path.
      const [path] = /^[^\s?]+\?(?=[\w{])/.exec(text.slice(0, MAX_STRING_LENGTH)) ?? [];
      return path ? this.string(path, holes?.slice(0, path.split("{}").length - 1)) : BUILTIN;
    }
    const expr = this.add({ kind: "string", name: text });
    if (holes?.length) this.#holes.set(expr, holes);
    return expr;
  }

  /** The string that a value is, or falls back on as in `setting ?? "text"`. */
  stringIn(value: Expr): Expr | undefined {
    const expression = this.at(value);
    const options = expression.kind === "either" ? expression.items : [value];
    return options.find((option) => this.at(option).kind === "string");
  }

  /** `a + b` as one template, if either side is a string. */
  joined(operands: readonly Expr[]): Expr | undefined {
    if (!operands.some((operand) => this.at(operand).kind === "string")) return undefined;
    let text = "";
    const holes: Expr[] = [];
    for (const operand of operands) {
      const part = this.at(operand);
      text += part.kind === "string" ? part.name : "{}";
      holes.push(...(part.kind === "string" ? (this.#holes.get(operand) ?? []) : [operand]));
    }
    return this.string(text, holes);
  }

  member(of: Expr, name: string): Expr {
    return this.add({ kind: "member", of, name });
  }

  call(of: Expr, items: Expr[] = []): Expr {
    return this.add({ kind: "call", of, items });
  }

  entry(name: string, of: Expr): Expr {
    return this.add({ kind: "entry", name, of });
  }

  object(items: Expr[]): Expr {
    return this.add({ kind: "object", items });
  }

  list(items: Expr[]): Expr {
    return this.add({ kind: "list", items });
  }

  either(options: readonly Expr[]): Expr {
    if (options.length === 1) return options[0] ?? UNKNOWN;
    const items = [...new Set(options)];
    return items.length > 1 ? this.add({ kind: "either", items }) : (items[0] ?? UNKNOWN);
  }

  instance(of: Expr, items: Expr[] = []): Expr {
    return of === UNKNOWN || of === BUILTIN ? of : this.add({ kind: "instance", of, items });
  }

  collection(of: Expr, key?: Expr): Expr {
    return this.add({ kind: "collection", of, items: key === undefined ? [] : [key] });
  }

  part(kind: "element" | "key" | "iteration", of: Expr): Expr {
    return of === UNKNOWN ? UNKNOWN : this.add({ kind, of });
  }

  /** `of[key]`, with its key kept for value flow. */
  subscript(of: Expr, key: Expr): Expr {
    const element = this.part("element", of);
    if (element !== UNKNOWN && key > BUILTIN) this.#holes.set(element, [key]);
    return element;
  }

  item(of: Expr, position: number): Expr {
    const tuple = this.at(of);
    if (tuple.kind === "list") return tuple.items[position] ?? UNKNOWN;
    return of === UNKNOWN ? UNKNOWN : this.add({ kind: "item", of, position });
  }
}
