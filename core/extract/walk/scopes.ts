import { type Expr, TOP_LEVEL, UNKNOWN } from "../code.ts";
import type { Expressions } from "./expressions.ts";

/** A `type` scope is the body of a class: the functions inside it do not see its names. */
export type ScopeKind = "file" | "module" | "type" | "function" | "block";

const MAX_PATH_LENGTH = 80;

export interface Variable {
  /** What it holds at this point of the walk. */
  current: Expr;
  /** All it ever holds, which is what a closure may see. */
  values: Expr[];
  /** A `typed` variable keeps its declared type. A `named` one is a declaration or an import. */
  nature: "plain" | "typed" | "named";
}

export class Scope {
  readonly kind: ScopeKind;
  readonly parent: Scope | undefined;
  /** The nearest scope that is not a block. Code within it runs in the order written. */
  readonly enclosing: Scope;
  variables: Map<string, Variable> | undefined;
  /** For a function, the names of its variables, those of its blocks included. */
  locals: Set<string> | undefined;
  /** Names that it assigns without making them its own, as after Python's `global`. */
  nonlocals: Set<string> | undefined;

  constructor(kind: ScopeKind, parent?: Scope) {
    this.kind = kind;
    this.parent = parent;
    this.enclosing = kind === "block" && parent ? parent.enclosing : this;
  }
}

interface PendingName {
  expr: Expr;
  name: string;
  scope: Scope;
  owner: number;
  /** What the name meant where it stood, unless something nearer is declared later. */
  earlier: Variable | undefined;
  earlierScope: Scope | undefined;
}

/** Follows which value each name holds. Names that may be declared further down are resolved at the end. */
export class Scopes {
  readonly file = new Scope("file");
  current = this.file;
  readonly #expressions: Expressions;
  readonly #pending: PendingName[] = [];
  #hasPaths = false;
  #retyped: [Variable, Expr, Expr][] | undefined;
  #overwritten: [Variable, Expr][] | undefined;

  constructor(expressions: Expressions) {
    this.#expressions = expressions;
  }

  within<T>(kind: ScopeKind, visit: () => T): T {
    const outer = this.current;
    this.current = new Scope(kind, outer);
    const result = visit();
    this.current = outer;
    return result;
  }

  /** Visits code that may not run: afterwards a variable that it assigned holds the old value or the new. */
  branch(visit: () => void): void {
    const outer = this.#overwritten;
    const overwritten: [Variable, Expr][] = [];
    const outerRetyped = this.#retyped;
    const retyped: [Variable, Expr, Expr][] = [];
    this.#overwritten = overwritten;
    this.#retyped = retyped;
    visit();
    this.#overwritten = outer;
    this.#retyped = outerRetyped;
    for (const [variable, before, type] of retyped.reverse()) {
      variable.current =
        variable.current === type ? before : this.#expressions.either([before, variable.current]);
    }
    for (const [variable, before] of overwritten) {
      variable.current = this.#expressions.either([before, variable.current]);
    }
  }

  /** Introduces a variable, which hides any other of its name. */
  define(name: string, value: Expr, nature: Variable["nature"] = "plain", scope = this.current): void {
    scope.variables ??= new Map();
    const earlier = scope.variables.get(name);
    if (nature === "named" && earlier?.nature === "named") {
      // Overloads, a type and a value of one name, and alternatives under a condition all stand.
      earlier.values.push(value);
    } else {
      scope.variables.set(name, { current: value, values: [value], nature });
      if (nature === "named" || scope.enclosing.kind !== "function" || name.includes(".")) return;
      scope.enclosing.locals ??= new Set();
      scope.enclosing.locals.add(name);
    }
  }

  /** Gives a variable a new value. Returns false when there is none of that name. */
  assign(name: string, value: Expr, hasItsType = false): boolean {
    const scope = this.scopeOf(name);
    const variable = scope?.variables?.get(name);
    if (!variable) return false;
    if (variable.nature === "typed" && !hasItsType) return true;
    if (variable.nature === "named" && scope?.enclosing.kind !== "function") return true;
    variable.values.push(value);
    if (scope?.enclosing === this.current.enclosing) {
      this.#overwritten?.push([variable, variable.current]);
      variable.current = value;
    } else {
      variable.current = this.#expressions.either([variable.current, value]);
    }
    return true;
  }

  /** For languages where assigning declares: assigns in the enclosing function, or defines there. */
  set(name: string, value: Expr): void {
    if (this.scopeOf(name)?.enclosing === this.current.enclosing) this.assign(name, value);
    else this.define(name, value, "plain", this.current.enclosing);
  }

  /** Says that a local variable, or a path of members such as `a.b`, has a narrower type in this scope. */
  narrow(path: string, type: Expr): void {
    const isPath = path.includes(".");
    this.#hasPaths ||= isPath;
    if (isPath || this.scopeOf(path)?.enclosing.kind === "function") this.define(path, type);
  }

  /** Gives a variable of this function another type, declared or not, until the end of the branch. */
  retype(name: string, type: Expr): void {
    const scope = this.scopeOf(name);
    const variable = scope?.variables?.get(name);
    if (!variable || variable.nature === "named" || scope?.enclosing !== this.current.enclosing) return;
    this.#retyped?.push([variable, variable.current, type]);
    variable.current = type;
  }

  /** The type that `narrow` gave a path of members. */
  narrowed(path: { text: string; from: number; to: number }): Expr | undefined {
    if (!this.#hasPaths || path.to - path.from > MAX_PATH_LENGTH) return undefined;
    const type = this.scopeOf(path.text)?.variables?.get(path.text)?.current;
    return type === UNKNOWN ? undefined : type;
  }

  /** The scope that defines a name so far. */
  scopeOf(name: string): Scope | undefined {
    const enclosing = this.current.enclosing;
    for (let scope: Scope | undefined = this.current; scope; scope = scope.parent) {
      if (scope.variables?.has(name) && (scope.kind !== "type" || scope === enclosing)) return scope;
    }
    return undefined;
  }

  /** A local variable's value, or else a name expression that `resolveNames` completes. */
  read(name: string, owner: number): Expr {
    const earlierScope = this.scopeOf(name);
    const earlier = earlierScope?.variables?.get(name);
    if (earlier?.nature === "typed" && earlierScope?.enclosing.kind === "function") return earlier.current;
    if (earlier && earlier.nature !== "named" && earlierScope?.enclosing === this.current.enclosing)
      return earlier.current;
    const expr = this.#expressions.add({ kind: "free", name, index: owner });
    this.#pending.push({ expr, name, scope: this.current, owner, earlier, earlierScope });
    return expr;
  }

  /** Binds the names that were left open. Returns those that turned out to be mere variables. */
  resolveNames(membersComeFirst: boolean): Set<Expr> {
    const variables = new Set<Expr>();
    for (const pending of this.#pending) {
      const { expr, name } = pending;
      const found = finalMeaning(pending);
      if (!found) continue;
      const isLocal = found.scope.enclosing.kind === "function";
      const index = membersComeFirst && !isLocal ? pending.owner : TOP_LEVEL;
      this.#expressions.replace(expr, { kind: "bound", name, of: this.allValues(found.variable), index });
      if (found.variable.nature !== "named") variables.add(expr);
    }
    return variables;
  }

  /** One expression for all that a variable ever holds. */
  allValues(variable: Variable): Expr {
    if (variable.values.length > 1) variable.values = [this.#expressions.either(variable.values)];
    return variable.values[0] ?? UNKNOWN;
  }
}

function finalMeaning(pending: PendingName): { scope: Scope; variable: Variable } | undefined {
  const enclosing = pending.scope.enclosing;
  for (let scope: Scope | undefined = pending.scope; scope; scope = scope.parent) {
    if (scope === pending.earlierScope && pending.earlier) return { scope, variable: pending.earlier };
    const variable = scope.variables?.get(pending.name);
    if (!variable || scope.kind === "type") continue;
    // A variable defined further down in the same function is not yet in force; a declaration is.
    if (scope.enclosing !== enclosing || variable.nature === "named") return { scope, variable };
  }
  return undefined;
}
