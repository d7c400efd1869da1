import type { Expr, Expression } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Models } from "./models.ts";
import { at, calleeText, lastName } from "./syntax.ts";
import type { Mapper, Model } from "./types.ts";

/** What a value is to a model: its class, a query or handle for its rows, or one row. */
export interface ModelValue {
  model: Model;
  form: "class" | "query" | "row";
  basis: "proven" | "possible";
}

/** This ends cycles, and bounds the work for one call. */
const MAX_STEPS = 120;
const GIVES_ROW = /^(?:a?get|find(?:_?by|_?one|$)|first|last|take|one|a?create|new|build|scalar$)/i;
/** These leave a value what it was. */
const NEUTRAL = /^(?:then|exec|lean|populate|orFail|unwrap|get|orElse\w*)$/;

/** Follows one value back to a model of one mapper, through calls, variables, fields and types. */
export class Trace {
  readonly #models: Models;
  readonly #mapper: Mapper;
  #steps = 0;

  constructor(models: Models, mapper: Mapper) {
    this.#models = models;
    this.#mapper = mapper;
  }

  of(file: IndexedFile, expr: Expr | undefined): ModelValue | undefined {
    if (expr === undefined || ++this.#steps > MAX_STEPS) return undefined;
    const [model] = this.#models.atExpression(this.#mapper, file, expr);
    if (model) return { model, form: "query", basis: "proven" };
    const code = this.#models.binder.code(file);
    const expression = at(code, expr);
    switch (expression.kind) {
      case "free":
      case "bound":
        return this.#named(file, expr);
      case "declaration":
        return this.#declared({ file, declaration: expression.index });
      case "member":
        return this.#member(file, expr, expression);
      case "call":
      case "new":
        return this.#result(file, expr, expression.of, expression.items);
      case "instance": {
        const isRepository = this.#mapper.repositories?.test(lastName(code, expr));
        const held = isRepository ? this.of(file, expression.items[0]) : undefined;
        return held ? { ...held, form: "query" } : instanceOf(this.of(file, expression.of));
      }
      case "self":
        return instanceOf(this.of(file, expression.of));
      case "element":
      case "iteration":
      case "item":
      case "collection":
        return withForm(this.of(file, expression.of), "row");
      case "either":
      case "list":
        return this.#first(file, expression.items);
      case "parameter": {
        // The callback of `query.then(row => ...)` is given what the query found.
        const given = at(code, code.callables[expression.index]?.expected);
        const isResult = given.kind === "argument" && lastName(code, given.of) === "then";
        return isResult ? withForm(this.of(file, given.of), "row") : undefined;
      }
      default:
        return undefined;
    }
  }

  #first(file: IndexedFile, exprs: readonly Expr[]): ModelValue | undefined {
    for (const expr of exprs) {
      const subject = this.of(file, expr);
      if (subject) return subject;
    }
    return undefined;
  }

  #named(file: IndexedFile, expr: Expr): ModelValue | undefined {
    for (const site of this.#models.binder.named(file, expr)) {
      const subject = this.#declared(site);
      if (subject) return subject;
    }
    return this.#evaluated(file, expr);
  }

  /** The binder knows what functions return and what modules export without a name. */
  #evaluated(file: IndexedFile, expr: Expr): ModelValue | undefined {
    for (const value of this.#models.binder.evaluate(file, expr)) {
      const origin = value.kind === "external" ? value.origin : undefined;
      const isElsewhere = origin && (origin.file !== file || origin.expr !== expr);
      if (value.kind === "instance") return instanceOf(this.#declared(value.site));
      const [model] = isElsewhere ? this.#models.atExpression(this.#mapper, origin.file, origin.expr) : [];
      if (model) return { model, form: "query", basis: "proven" };
    }
    return undefined;
  }

  #declared({ file, declaration }: Site): ModelValue | undefined {
    const model = this.#models.atDeclaration(this.#mapper, { file, declaration });
    if (model) return { model, form: this.#mapper.classes ? "class" : "query", basis: "proven" };
    const { value, bases = [] } = this.#models.binder.code(file).definitions[declaration] ?? {};
    const inherited = this.#mapper.repositories && this.#first(file, bases);
    return inherited?.form === "query" ? inherited : this.of(file, value);
  }

  #member(
    file: IndexedFile,
    expr: Expr,
    { of, name }: Extract<Expression, { kind: "member" }>,
  ): ModelValue | undefined {
    const { member, writes } = this.#mapper;
    const model = member && this.#models.asMember(this.#mapper, name, file);
    if (model) return { model, form: "query", basis: member.basis };
    const assigned = this.#first(file, this.#assignedTo(file, of, name));
    if (assigned) return assigned;
    const owner = this.of(file, of);
    if (!owner) return this.#named(file, expr);
    if (owner.form !== "row") return { ...owner, form: "query" };
    // Any other member of a row is a column, or a row of another table.
    return NEUTRAL.test(name) || writes?.test(name) ? owner : undefined;
  }

  /** The values that a class gives to `self.name`. */
  #assignedTo(file: IndexedFile, receiver: Expr, name: string): Expr[] {
    const code = this.#models.binder.code(file);
    const self = at(code, receiver);
    const type = self.kind === "self" ? at(code, self.of) : undefined;
    const assigned = type?.kind === "declaration" ? (code.definitions[type.index]?.assigned ?? []) : [];
    return assigned
      .map((expr) => at(code, expr))
      .flatMap((entry) => (entry.kind === "entry" && entry.name === name ? entry.of : []));
  }

  #result(file: IndexedFile, call: Expr, callee: Expr, items: readonly Expr[]): ModelValue | undefined {
    const code = this.#models.binder.code(file);
    const text = calleeText(code, callee);
    const isGiven = Object.values(this.#mapper.takes ?? {}).some((pattern) => pattern.test(text));
    const given = isGiven && !/join$/i.test(text) ? this.of(file, items[0]) : undefined;
    const subject = given ? withForm(given, "query") : this.of(file, callee);
    if (!subject) return this.#evaluated(file, call);
    return subject.form === "class" || GIVES_ROW.test(lastName(code, callee))
      ? withForm(subject, "row")
      : subject;
  }
}

function withForm(subject: ModelValue | undefined, form: ModelValue["form"]): ModelValue | undefined {
  return subject && { ...subject, form };
}

/** A value of a model's class is a row, but a value of its repository's type is still the repository. */
function instanceOf(type: ModelValue | undefined): ModelValue | undefined {
  return type?.form === "class" ? withForm(type, "row") : type;
}
