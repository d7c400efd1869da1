import { cached } from "../../../base/remember.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../../../extract/code.ts";
import type { Site } from "../../bind/index.ts";
import type { Call } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import { isSameFunction, typeAround } from "../functions.ts";
import { Recursion } from "../recursion.ts";
import { contentsOf } from "./contents.ts";
import { type Frame, type FrameValue, invocationsAround, keyOf, unknownAt, within } from "./frames.ts";
import { Globals } from "./globals.ts";
import { argumentValues, selfFor, selfValues } from "./inputs.ts";
import { memberOf } from "./members.ts";
import { resultsOf } from "./results.ts";
import type { Tracing } from "./tracing.ts";

const MAX_DESCENT = { depth: 64, steps: 3000 };
const MAX_VALUES = 16;
const MAX_CALL_DEPTH = 24;

const tracers = new WeakMap<Flow, Tracer>();

export const tracerOf = (flow: Flow) => cached(tracers, flow, () => new Tracer(flow));

/**
 * Call-sensitive flow that starts at a value. It follows the value into the functions that return it and out to the
 * arguments that fill it, and gives each result with its call frame, so that two calls of one wrapper stay apart.
 *
 * Use it when each result is read further by itself, as a request's URL or a Rust router is. `Flow.origins` is
 * cheaper, and stops at calls and parameters. To run a reader that takes a `Flow` once for each call, use `BoundFlow`.
 */
export class Tracer implements Tracing {
  readonly flow: Flow;
  readonly globals: Globals;
  readonly descent = new Recursion(MAX_DESCENT.depth, MAX_DESCENT.steps);
  readonly isOpaque: (call: Call) => boolean;
  readonly #entered = new Map<string, Frame>();

  /** A call that `isOpaque` stands for itself, even if the workspace has its function. */
  constructor(flow: Flow, isOpaque: (call: Call) => boolean = () => false) {
    this.flow = flow;
    this.isOpaque = isOpaque;
    this.globals = new Globals(flow);
  }

  /** The ends of the trail. There is none for what is not there, such as an argument that a call leaves out. */
  values(value: FrameValue | undefined): FrameValue[] {
    if (!value) return [];
    if (value.dependsOn) return [value];
    // Past a bound a value is unknown, which is not the same as absent.
    const [found = [unknownAt(value)]] = this.descent.step(() => [this.#read(value)]);
    return found.slice(0, MAX_VALUES);
  }

  /** All that is built into a value, where `values` gives only what it may be. */
  contents(value: FrameValue | undefined): FrameValue[] {
    return value ? contentsOf(this, value) : [];
  }

  /** The values of `holder.name`. */
  member(holder: FrameValue | undefined, name: string): FrameValue[] {
    return holder ? memberOf(this, holder, name) : [];
  }

  /** Whether a value is a string, object, list or function that is written out. */
  isWritten({ file, expr, dependsOn }: FrameValue): boolean {
    const { kind } = this.flow.code(file).expressionAt(expr);
    return !dependsOn && (kind === "string" || kind === "object" || kind === "list" || kind === "function");
  }

  /** Null is recorded as the unknown value, but only what the source has is read during a call. */
  isNull(value: FrameValue): boolean {
    return (
      (value.expr === UNKNOWN && "frame" in value && !value.dependsOn) ||
      this.flow.nameAt(value) === "undefined"
    );
  }

  /** The frame in which `call` runs `callee`. */
  enter(callee: FunctionId, call: Call, caller: Frame | undefined, made?: FrameValue): Frame {
    let closure: { frame: Frame | undefined } | undefined = made && { frame: made.frame };
    const type = typeAround(this.flow, callee);
    const { receiver } = call;
    return {
      invocation: { file: callee.file, callable: callee.callable, call },
      caller,
      closure: () => {
        closure ??= { frame: this.functionsAt(call, caller).find((it) => isSameFunction(it, callee))?.frame };
        return closure.frame;
      },
      self: type &&
        receiver && { type, values: () => this.values(within(selfFor(this.flow, receiver), caller)) },
    };
  }

  /**
   * The same for a walk that must know where it has been: a call gives the same frame each time. There is none for a
   * recursive call, or past the bound.
   */
  enterOnce(callee: FrameValue, call: Call, caller: Frame | undefined): Frame | undefined {
    const callable = this.flow.functionAt(callee)?.index;
    if (callable === undefined) return undefined;
    const id = { file: callee.file, callable };
    let depth = 0;
    for (let frame = caller; frame; frame = frame.caller) depth++;
    if (depth >= MAX_CALL_DEPTH || invocationsAround(caller).some((it) => isSameFunction(it, id)))
      return undefined;
    return cached(this.#entered, `${keyOf(within(call, caller))} ${keyOf(callee)}`, () => ({
      ...this.enter(id, call, caller, callee),
      id: this.#entered.size,
    }));
  }

  /** The workspace's functions that a call may run. */
  functionsAt(call: Call, frame?: Frame): (FrameValue & FunctionId)[] {
    return this.values(within(call.callee, frame)).flatMap((value) => {
      const callable = value.dependsOn ? undefined : this.flow.functionAt(value)?.index;
      return callable === undefined ? [] : { ...value, callable };
    });
  }

  #read(value: FrameValue): FrameValue[] {
    const { file, expr, frame } = value;
    const code = this.flow.code(file);
    const here = (other: Expr) => this.values({ file, expr: other, frame });
    const parameter = code.parameterAt(expr);
    const written = code.facts.written.get(expr);
    if (parameter) {
      const given = argumentValues(this, parameter, value);
      return given.length > 0 && !given.some(({ dependsOn }) => dependsOn)
        ? given
        : [...given, ...(written ?? []).flatMap(here)];
    }
    const expression = code.expressionAt(expr);
    if (written) return written.flatMap(here);
    switch (expression.kind) {
      case "either":
        return this.#either(value, expression.items);
      case "entry":
        return here(expression.of);
      case "declaration":
        return this.#declared(value, { file, declaration: expression.index });
      case "bound":
        return expression.index === TOP_LEVEL ? here(expression.of) : this.resolve(value);
      case "self":
        return selfValues(this.flow, value, expression.of);
      case "member":
        if (this.flow.importAt({ file, expr: expression.of }) !== undefined) return this.resolve(value);
        return memberOf(this, { file, expr: expression.of, frame }, expression.name, value);
      case "call":
        return resultsOf(this, value);
      case "free": {
        const found = this.resolve(value);
        const globals = found[0] === value ? this.globals.named(file, expression.name) : [];
        return globals.length > 0 ? globals.flatMap((it) => this.values(it)) : found;
      }
      case "element": {
        // The key is not known, so only a table of paths or functions says anything.
        const found = this.resolve(value);
        return found.every((it) => this.flow.literalAt(it)?.includes("/") ?? true)
          ? found
          : [unknownAt(value)];
      }
      default:
        return this.resolve(value);
    }
  }

  /** What the binder says that a name, member or element is. */
  resolve(value: FrameValue): FrameValue[] {
    const origins = this.flow.origins(value);
    const isEnd =
      origins.length === 0 || origins.some((it) => it.file === value.file && it.expr === value.expr);
    return isEnd ? [value] : origins.flatMap((origin) => this.values(within(origin, value.frame)));
  }

  /** An empty text in a variable or field only stands until the real one is there. */
  withoutPlaceholders(values: FrameValue[]): FrameValue[] {
    return values.map((it) => (this.flow.literalAt(it) === "" ? unknownAt(it) : it));
  }

  #declared(value: FrameValue, site: Site): FrameValue[] {
    const declared = this.flow.valueOf(site);
    if (declared.expr === UNKNOWN) return [value];
    const values = this.values(within(declared, value.frame));
    return this.flow.snapshot.declarationAt(site)?.kind === "variable"
      ? this.withoutPlaceholders(values)
      : values;
  }

  /** In `given ?? "GET"` and in a parameter's default, a value that is given takes the place of the other. */
  #either({ file, frame }: FrameValue, items: readonly Expr[]): FrameValue[] {
    const code = this.flow.code(file);
    const [first = UNKNOWN, ...others] = items;
    const values = this.values({ file, expr: first, frame });
    const name = code.expressionAt(first);
    const held = name.kind === "bound" ? name.of : first;
    const isGiven = code.parameterAt(held) !== undefined || code.expressionAt(held).kind === "member";
    const isDefault = (expr: Expr) => this.isWritten({ file, expr }) && !code.facts.holes.has(expr);
    const isTaken = code.parameterAt(held)
      ? (it: FrameValue) => !it.dependsOn
      : (it: FrameValue) => this.isWritten(it);
    if (isGiven && values.length > 0 && values.every(isTaken) && others.every(isDefault)) return values;
    return [...values, ...others.flatMap((expr) => this.values({ file, expr, frame }))];
  }
}
