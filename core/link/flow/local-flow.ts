import { cached } from "../../base/remember.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../../extract/code.ts";
import type { Origin, Site } from "../bind/index.ts";
import type { Call } from "./file-flow.ts";
import { Recursion } from "./recursion.ts";
import { ValueReader } from "./value-reader.ts";

const MAX_STEPS = 64;
const MAX_DESCENT = { depth: 32, steps: 2000 };

export const idOf = ({ file, expr }: Origin) => `${file.id}:${expr}`;

/** Follows a value back through variables and branches, without leaving its file. */
export class LocalFlow extends ValueReader {
  /** Bounds each reader that goes from a value to the values inside it: texts, handlers and base URLs. */
  readonly descent = new Recursion(MAX_DESCENT.depth, MAX_DESCENT.steps);
  readonly #origins = new Map<string, Origin[]>();

  /** The call that a value comes from, if its first origin is one. */
  madeBy(value: Origin | undefined): Call | undefined {
    return this.callAt(this.origins(value)[0]);
  }

  /** The literals, calls, functions, classes and parameters that a value comes from, through every name. */
  origins(start: Origin | undefined): Origin[] {
    if (!start) return [];
    return cached(this.#origins, idOf(start), () => this.originsUntil(start, () => false));
  }

  /** The same, but a trail also ends at a value that `isEnd` accepts. */
  originsUntil(start: Origin, isEnd: (value: Origin) => boolean): Origin[] {
    const found: Origin[] = [];
    const pending = new Map([[idOf(start), start]]);
    for (const value of pending.values()) {
      const earlier = isEnd(value) ? undefined : this.stepBack(value);
      if (!earlier) found.push(value);
      for (const next of earlier ?? []) if (pending.size < MAX_STEPS) pending.set(idOf(next), next);
    }
    return found;
  }

  /** What the workspace function that a call runs returns. */
  results(call: Call): Origin[] {
    return this.origins(call.callee).flatMap((callee) => {
      const returns = this.functionAt(callee)?.returns;
      return returns === undefined ? [] : this.origins({ file: callee.file, expr: returns });
    });
  }

  /** The items of a list, or else the value itself. */
  items(value: Origin | undefined): Origin[] {
    if (!value) return [];
    const lists = this.origins(value).map((origin) => this.listAt(origin));
    return lists.some(Boolean) ? lists.flatMap((list) => list ?? []) : [value];
  }

  /** An entry of an object literal. */
  entry(value: Origin | undefined, name: string): Origin | undefined {
    for (const origin of this.origins(value)) {
      const object = this.code(origin.file).expressionAt(origin.expr);
      const found = object.kind === "object" && this.code(origin.file).entry(object.items, name);
      if (found) return found;
    }
    return undefined;
  }

  /** A keyword argument, or an entry of an options object, by the first of these names that is given. */
  option(call: Call, ...names: string[]): Origin | undefined {
    for (const name of names) {
      let found = this.code(call.file).entry(call.items, name);
      for (const argument of call.positional) found ??= this.entry(argument, name);
      if (found) return found;
    }
    return undefined;
  }

  /** The strings that the binder infers for a value at which the trail ends. One file alone gives none. */
  inferredTexts(_value: Origin): string[] {
    return [];
  }

  /** Whether it is a field of `this` that a subclass declares anew, so that its first value is no constant. */
  variesBySubclass(_value: Origin): boolean {
    return false;
  }

  /** What a name or member means in other files. Here the trail ends. */
  protected meant(_value: Origin): Origin[] | undefined {
    return undefined;
  }

  protected declared(site: Site): Origin[] | undefined {
    const value = this.valueOf(site);
    return value.expr === UNKNOWN ? undefined : [value];
  }

  /** Undefined where the trail ends. */
  protected stepBack(value: Origin): Origin[] | undefined {
    const { file, expr } = value;
    const code = this.code(file);
    const expression = code.expressionAt(expr);
    const here = (exprs: readonly Expr[]) => exprs.map((other) => ({ file, expr: other }));
    const written = code.facts.written.get(expr);
    if (written && !code.parameterAt(expr)) return here(written);
    switch (expression.kind) {
      case "either":
        return here(expression.items);
      case "entry":
        return here([expression.of]);
      case "item":
        // Go returns an error beside the value.
        return expression.position === 0 && code.callAt(expression.of) ? here([expression.of]) : undefined;
      case "declaration":
        return this.declared({ file, declaration: expression.index });
      case "bound":
        return expression.index === TOP_LEVEL
          ? here([expression.of])
          : (this.meant(value) ?? here([expression.of]));
      case "free":
      case "member":
      case "import":
      case "element":
      case "iteration":
        return this.meant(value);
      default:
        return undefined;
    }
  }
}
