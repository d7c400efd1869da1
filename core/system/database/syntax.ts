import { type CodeFacts, type Expr, type Expression, UNKNOWN } from "../../extract/code.ts";

const MAX_ALIASES = 8;

export function at(code: CodeFacts, expr: Expr | undefined): Expression {
  return code.expressions[expr ?? UNKNOWN] ?? { kind: "unknown" };
}

/** The last name in an expression: `c` for `a.b.c`, `a.c()` and a value of type `c`. */
export function lastName(code: CodeFacts, expr: Expr): string {
  let expression = at(code, expr);
  for (let left = MAX_ALIASES; left > 0; left--) {
    const { kind } = expression;
    if (kind === "member" || kind === "free" || kind === "bound" || kind === "fixture")
      return expression.name;
    if (kind === "parameter")
      return code.callables[expression.index]?.parameters[expression.position]?.name ?? "";
    if (kind !== "call" && kind !== "new" && kind !== "instance") break;
    expression = at(code, expression.of);
  }
  return "";
}

/** `receiver.name` for a method, and `name` for a function. */
export function calleeText(code: CodeFacts, callee: Expr): string {
  const expression = at(code, callee);
  const isMethod = expression.kind === "member" && at(code, expression.of).kind !== "import";
  return isMethod ? `${lastName(code, expression.of)}.${expression.name}` : lastName(code, callee);
}

/** A string without holes, perhaps through constants of the same file. */
export function literalOf(code: CodeFacts, expr: Expr | undefined): string | undefined {
  let expression = at(code, expr);
  for (let left = MAX_ALIASES; left > 0; left--) {
    if (expression.kind === "string") return expression.name;
    if (expression.kind === "bound") expression = at(code, expression.of);
    else if (expression.kind === "declaration")
      expression = at(code, code.definitions[expression.index]?.value);
  }
  return undefined;
}

/** The value under a key, among keyword arguments or the entries of the objects among them. */
export function entryOf(code: CodeFacts, items: readonly Expr[], key: string): Expr | undefined {
  const entries = items.flatMap((item) => {
    const expression = at(code, item);
    return expression.kind === "object" ? expression.items.map((entry) => at(code, entry)) : [expression];
  });
  for (const entry of entries) if (entry.kind === "entry" && entry.name === key) return entry.of;
  return undefined;
}
