import { cached } from "../../../base/remember.ts";
import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../bind/index.ts";
import { argumentsFor, defaultsAt, restKind, spreadAt } from "../arguments.ts";
import { classesOf, fieldValues } from "../classes.ts";
import type { Call } from "../file-flow.ts";
import type { FunctionId, Parameter } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import { functionKey, type Invocation, isMethodOf, isSameFunction } from "../functions.ts";
import { literalMember, partsAt } from "../literals.ts";
import { idOf } from "../local-flow.ts";
import { cellOf, itemsAt, loopedAt, tableBehind } from "../tables.ts";
import { WatchedFlow } from "./watched-flow.ts";

const MAX_STACK = 6;
const MAX_ROWS = 2000;

/**
 * Call-sensitive flow for readers that take a `Flow`. Some functions are fixed to one call, and some loops to one row,
 * and every question is answered for that case. So the path, method and handler that a helper is given, or that a
 * table lists, stay together.
 *
 * Use it to read one call again for each of its cases, as with `router.get(path, handler)` in a helper: `watch` says
 * what a reading depends on, and `casesOf` gives the flows. To follow one value through many calls, use the `Tracer`.
 */
export class BoundFlow extends WatchedFlow {
  /** The flow that this one fixes one more thing of. */
  readonly outer: BoundFlow | undefined;
  /** The calls that are fixed, in the order in which they were. */
  readonly stack: readonly Invocation[];
  readonly #rows: ReadonlyMap<string, Origin>;
  readonly #entered = new Map<string, BoundFlow>();

  constructor(flow: Flow, stack: readonly Invocation[] = [], rows: ReadonlyMap<string, Origin> = new Map()) {
    super(flow);
    this.outer = flow instanceof BoundFlow ? flow : undefined;
    this.stack = stack;
    this.#rows = rows;
  }

  /** The flow in which nothing is fixed. */
  get unbound(): BoundFlow {
    return this.outer?.unbound ?? this;
  }

  /** The flow inside a function as a call runs it. Undefined for a recursion, and past the bound. */
  entering(invocation: Invocation): BoundFlow | undefined {
    if (this.stack.length >= MAX_STACK || this.stack.some((it) => isSameFunction(it, invocation)))
      return undefined;
    const key = `${idOf(invocation.call)} ${functionKey(invocation)}`;
    return cached(this.#entered, key, () => new BoundFlow(this, [...this.stack, invocation], this.#rows));
  }

  atRow(table: string, row: Origin): BoundFlow {
    return new BoundFlow(this, this.stack, new Map([...this.#rows, [table, row]]));
  }

  /** What the workspace functions that a call runs return, each with the flow to read it in. */
  returnedBy(call: Call): { flow: BoundFlow; value: Origin }[] {
    return this.origins(call.callee).flatMap(({ file, expr }) => {
      const body = this.functionAt({ file, expr });
      if (!body) return [];
      const flow = this.entering({ file, callable: body.index, call });
      return { flow: flow ?? this.unbound, value: { file, expr: body.returns } };
    });
  }

  /** The rows of a table, if it is written out. */
  rowsOf(table: Origin): Origin[] {
    const rowsAt = (origin: Origin): Origin[] => {
      const behind = tableBehind(this, origin);
      if (behind) return this.rowsOf(behind);
      const call = this.callAt(origin);
      if (call) return this.returnedBy(call).flatMap(({ value }) => this.rowsOf(value));
      const rows = this.#itemsAt(origin) ?? partsAt(this, origin);
      return rows ?? (this.objectAt(origin) ?? []).map(({ value }) => value);
    };
    return this.nesting.step(() => this.#lists(table).flatMap(rowsAt)).slice(0, MAX_ROWS);
  }

  /** One step of a trail. Undefined where it ends. */
  earlier(value: Origin): Origin[] | undefined {
    return this.stepBack(value);
  }

  override inferredTexts(value: Origin): string[] {
    return this.variesBySubclass(value) ? [] : super.inferredTexts(value);
  }

  override items(value: Origin | undefined): Origin[] {
    if (!value) return [];
    return this.nesting.step(() => {
      const lists = this.#lists(value).map((origin) => this.#itemsAt(origin));
      return lists.some(Boolean) ? lists.flatMap((list) => list ?? []) : [value];
    });
  }

  override entry(value: Origin | undefined, name: string): Origin | undefined {
    const literals = this.origins(value).filter((it) => this.objectAt(it) && !partsAt(this, it));
    return literals.flatMap((literal) => literalMember(this, literal, name))[0];
  }

  /** Also finds a keyword that is passed on by `**kwargs`. */
  override option(call: Call, ...names: string[]): Origin | undefined {
    const found = super.option(call, ...names);
    if (found) return found;
    for (const argument of call.positional) {
      const spread = spreadAt(this, argument);
      const parameter = spread && this.code(spread.file).parameterAt(spread.expr);
      const invocation =
        parameter && restKind(this, parameter) === "keywords" && this.#invocationOf(parameter);
      const [passed] = invocation ? this.nesting.step(() => [this.option(invocation.call, ...names)]) : [];
      if (passed) return passed;
    }
    return undefined;
  }

  protected override stepBack(value: Origin): Origin[] | undefined {
    if (partsAt(this, value)) return undefined;
    const looped = loopedAt(this, value);
    const cells = looped && this.#cells(value, looped);
    if (cells) return cells;
    const code = this.code(value.file);
    const parameter = code.parameterAt(value.expr);
    if (parameter) return this.#given(value, parameter);
    if (code.facts.written.has(value.expr)) return super.stepBack(value);
    const expression = code.expressionAt(value.expr);
    const part = (expr: number) => ({ file: value.file, expr });
    // For `new Router<State>()` the facts keep the type, straight after the call.
    const made = expression.kind === "instance" ? code.callAt(value.expr - 1) : undefined;
    if (expression.kind === "instance" && made?.constructs && made.callee.expr === expression.of)
      return [made];
    let found: Origin[] = [];
    if (expression.kind === "self" || expression.kind === "super")
      found = this.#receivers(value, part(expression.of));
    else if (expression.kind === "member") found = this.#members(part(expression.of), expression.name);
    else if (expression.kind === "item")
      found = this.#lists(part(expression.of)).flatMap((it) => this.#itemAt(it, expression.position));
    else if (expression.kind === "call" && code.nameAt(expression.of) === "freeze")
      found = expression.items.map(part);
    else if (expression.kind === "either")
      found = expression.items
        .slice(0, 1)
        .map(part)
        .filter((it) => this.#isGiven(it));
    // Which subclass runs the code is not known, so neither is a text that they set.
    const isText = expression.kind === "member" && found.some((it) => this.literalAt(it) !== undefined);
    if (
      isText &&
      this.origins(part(expression.of)).some((it) => this.isSelf(it)) &&
      this.variesBySubclass(value)
    )
      return undefined;
    return found.length > 0 ? found : super.stepBack(value);
  }

  #invocationOf({ file, callable }: FunctionId): Invocation | undefined {
    const invocation = this.stack.find((it) => isSameFunction(it, { file, callable }));
    if (!invocation) this.dependOn(`${file.id}(${callable})`, { kind: "parameters", file, callable });
    return invocation;
  }

  #given(value: Origin, parameter: Parameter): Origin[] | undefined {
    const invocation = this.#invocationOf(parameter);
    const given = invocation && argumentsFor(this, parameter, invocation.call);
    if (!given || given.length > 0) return given;
    const defaults = defaultsAt(this, value);
    return defaults.length > 0 ? defaults : [{ file: value.file, expr: UNKNOWN }];
  }

  /** Whether a call gives this parameter or option, so that the default beside it does not apply. */
  #isGiven(value: Origin): boolean {
    const member = this.memberAt(value);
    const holder = member?.holder ?? value;
    const parameter = this.code(holder.file).parameterAt(holder.expr);
    const invocation = parameter && this.stack.find((it) => isSameFunction(it, parameter));
    const given = invocation ? argumentsFor(this, parameter, invocation.call) : [];
    return given.some((it) => (member ? this.entry(it, member.name) : it.expr !== UNKNOWN));
  }

  #receivers(self: Origin, type: Origin): Origin[] {
    for (const invocation of this.stack) {
      const { call } = invocation;
      if (!isMethodOf(this, invocation, type)) continue;
      const makes = call.constructs || this.binder.evaluate(call.file, call.callee.expr)[0]?.kind === "type";
      const receiver = makes ? call : call.receiver;
      if (receiver && !this.unbound.origins(receiver).some((it) => idOf(it) === idOf(self)))
        return [receiver];
    }
    this.dependOn(idOf(self), { kind: "self", type });
    return [];
  }

  #members(holder: Origin, name: string): Origin[] {
    return this.origins(holder).flatMap((origin) => this.#membersAt(origin, name, holder));
  }

  #membersAt(origin: Origin, name: string, holder: Origin): Origin[] {
    const literal = literalMember(this, origin, name);
    if (literal.length > 0) return literal;
    const call = this.callAt(origin);
    const made = (call ? this.returnedBy(call) : []).flatMap(({ flow, value }) =>
      this.nesting.step(() => {
        return flow.#members(value, name).flatMap((it) => flow.origins(it));
      }),
    );
    if (made.length > 0) return made;
    const classes = classesOf(this, origin);
    const fields = classes.flatMap((type) => fieldValues(this, type, name));
    if (fields.length > 0 || classes.length === 0 || idOf(origin) === idOf(holder)) return fields;
    // The value's own class may be narrower than the declared one.
    return this.binder.member(origin.file, origin.expr, name).flatMap((site) => this.declared(site) ?? []);
  }

  #cells(variable: Origin, looped: Origin): Origin[] | undefined {
    // Two mentions of one table, as in `table[i].path` and `table[i].run`, are at the same row.
    const table = `rows ${this.#lists(looped).map(idOf)}`;
    const row = this.#rows.get(table);
    if (row) return cellOf(this, variable, row);
    const rows = this.rowsOf(looped);
    if (rows.length === 0) return undefined;
    this.dependOn(table, { kind: "row", table, rows });
    return rows.flatMap((it) => cellOf(this, variable, it));
  }

  /** The origins of a list. A rest parameter is one itself. */
  #lists(value: Origin): Origin[] {
    return this.nesting.step(() => this.originsUntil(value, (it) => this.#restAt(it) !== undefined));
  }

  #restAt({ file, expr }: Origin): Parameter | undefined {
    const parameter = this.code(file).parameterAt(expr);
    return parameter && restKind(this, parameter) ? parameter : undefined;
  }

  #itemAt(list: Origin, position: number): Origin[] {
    const isWritten = this.listAt(list) || this.#restAt(list);
    return isWritten ? (this.#itemsAt(list) ?? []).slice(position, position + 1) : [];
  }

  #itemsAt(list: Origin): Origin[] | undefined {
    const rest = this.#restAt(list);
    const invocation = rest && this.#invocationOf(rest);
    const items = invocation ? argumentsFor(this, rest, invocation.call) : itemsAt(this, list);
    return items?.flatMap((item) => (spreadAt(this, item) ? this.items(item) : [item]));
  }
}
