import { roleOf } from "../../../base/file-role.ts";
import { cached } from "../../../base/remember.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../../../extract/code.ts";
import type { Origin, Site } from "../../bind/index.ts";
import { argumentFor, spreadFor } from "../arguments.ts";
import type { Call } from "../file-flow.ts";
import type { FunctionId, Parameter } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import { isConstructor, isSameFunction, typeAround } from "../functions.ts";
import { Recursion } from "../recursion.ts";
import { type Frame, findFrame, type Traced, unknownAt, within } from "./frames.ts";
import { Globals } from "./globals.ts";
import { memberOf } from "./members.ts";
import { resultsOf } from "./results.ts";
import type { Tracing } from "./tracing.ts";

const MAX_DESCENT = { depth: 64, steps: 3000 };
const MAX_VALUES = 16;
/** A class that is made in more places than this has no settings of its own. */
const MAX_CONSTRUCTIONS = 3;

const tracers = new WeakMap<Flow, Tracer>();

export const tracerOf = (flow: Flow) => cached(tracers, flow, () => new Tracer(flow));

/**
 * Follows a value into the functions that return it and out to the arguments that fill it, keeping each call
 * apart. `Flow.origins` is cheaper, and stops at calls and parameters.
 */
export class Tracer implements Tracing {
  readonly flow: Flow;
  readonly globals: Globals;
  readonly descent = new Recursion(MAX_DESCENT.depth, MAX_DESCENT.steps);

  constructor(flow: Flow) {
    this.flow = flow;
    this.globals = new Globals(flow);
  }

  /** The ends of the trail. There is none for what is not there, such as an argument that a call leaves out. */
  values(value: Traced | undefined): Traced[] {
    if (!value) return [];
    if (value.awaits) return [value];
    // Past a bound a value is unknown, which is not the same as absent.
    const [found = [unknownAt(value)]] = this.descent.step(() => [this.#read(value)]);
    return found.slice(0, MAX_VALUES);
  }

  /** The values of `holder.name`. */
  member(holder: Traced | undefined, name: string): Traced[] {
    return holder ? memberOf(this, holder, name) : [];
  }

  /** Whether a value is a string, object, list or function that is written out. */
  isWritten({ file, expr, awaits }: Traced): boolean {
    const { kind } = this.flow.code(file).expressionAt(expr);
    return !awaits && (kind === "string" || kind === "object" || kind === "list" || kind === "function");
  }

  /** Null is recorded as the unknown value, but only what the source has is read during a call. */
  isNull(value: Traced): boolean {
    return (
      (value.expr === UNKNOWN && "frame" in value && !value.awaits) || this.flow.nameAt(value) === "undefined"
    );
  }

  /** The frame in which `call` runs `callee`. */
  enter(callee: FunctionId, call: Call, caller: Frame | undefined, made?: Traced): Frame {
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
      self: type && receiver && { type, values: () => this.values(within(this.#selfFor(receiver), caller)) },
    };
  }

  /** The workspace's functions that a call may run. */
  functionsAt(call: Call, frame?: Frame): (Traced & FunctionId)[] {
    return this.values(within(call.callee, frame)).flatMap((value) => {
      const callable = value.awaits ? undefined : this.flow.functionAt(value)?.index;
      return callable === undefined ? [] : { ...value, callable };
    });
  }

  #read(value: Traced): Traced[] {
    const { file, expr, frame } = value;
    const code = this.flow.code(file);
    const here = (other: Expr) => this.values({ file, expr: other, frame });
    const parameter = code.parameterAt(expr);
    const written = code.facts.written.get(expr);
    if (parameter) {
      const given = this.#argument(parameter, value);
      return given.length > 0 && !given.some(({ awaits }) => awaits)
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
        return expression.index === TOP_LEVEL ? here(expression.of) : this.elsewhere(value);
      case "self":
        return this.#self(value, expression.of);
      case "member":
        if (this.flow.importAt({ file, expr: expression.of }) !== undefined) return this.elsewhere(value);
        return memberOf(this, { file, expr: expression.of, frame }, expression.name, value);
      case "call":
        return resultsOf(this, value);
      case "free": {
        const found = this.elsewhere(value);
        const globals = found[0] === value ? this.globals.named(file, expression.name) : [];
        return globals.length > 0 ? globals.flatMap((it) => this.values(it)) : found;
      }
      case "element": {
        // The key is not known, so only a table of paths or functions says anything.
        const found = this.elsewhere(value);
        return found.every((it) => this.flow.literalAt(it)?.includes("/") ?? true)
          ? found
          : [unknownAt(value)];
      }
      default:
        return this.elsewhere(value);
    }
  }

  /** What the binder says that a name, member or element is. */
  elsewhere(value: Traced): Traced[] {
    const origins = this.flow.origins(value);
    const isEnd =
      origins.length === 0 || origins.some((it) => it.file === value.file && it.expr === value.expr);
    return isEnd ? [value] : origins.flatMap((origin) => this.values(within(origin, value.frame)));
  }

  /** An empty text in a variable or field only stands until the real one is there. */
  settled(values: Traced[]): Traced[] {
    return values.map((it) => (this.flow.literalAt(it) === "" ? unknownAt(it) : it));
  }

  #declared(value: Traced, site: Site): Traced[] {
    const declared = this.flow.valueOf(site);
    if (declared.expr === UNKNOWN) return [value];
    const values = this.values(within(declared, value.frame));
    return this.flow.snapshot.declarationAt(site)?.kind === "variable" ? this.settled(values) : values;
  }

  /** In `given ?? "GET"` and in a parameter's default, a value that is given takes the place of the other. */
  #either({ file, frame }: Traced, items: readonly Expr[]): Traced[] {
    const code = this.flow.code(file);
    const [first = UNKNOWN, ...others] = items;
    const values = this.values({ file, expr: first, frame });
    const name = code.expressionAt(first);
    const held = name.kind === "bound" ? name.of : first;
    const isGiven = code.parameterAt(held) !== undefined || code.expressionAt(held).kind === "member";
    const isDefault = (expr: Expr) => this.isWritten({ file, expr }) && !code.facts.holes.has(expr);
    const isTaken = code.parameterAt(held) ? (it: Traced) => !it.awaits : (it: Traced) => this.isWritten(it);
    if (isGiven && values.length > 0 && values.every(isTaken) && others.every(isDefault)) return values;
    return [...values, ...others.flatMap((expr) => this.values({ file, expr, frame }))];
  }

  /** `super.save()` runs on `this`, whose expression follows that of its class. */
  #selfFor(receiver: Origin): Origin {
    const written = this.flow.code(receiver.file).expressionAt(receiver.expr);
    const self = written.kind === "super" ? { file: receiver.file, expr: written.of + 1 } : receiver;
    return this.flow.isSelf(self) ? self : receiver;
  }

  #self(value: Traced, of: Expr): Traced[] {
    const type = this.flow.siteAt({ file: value.file, expr: of });
    const isOwn = ({ self }: Frame) =>
      self?.type.file === type?.file && self?.type.declaration === type?.declaration;
    const given = type && findFrame(value.frame, isOwn)?.self?.values();
    return given?.length ? given : [value];
  }

  #argument(parameter: Parameter, value: Traced): Traced[] {
    const frame = findFrame(
      value.frame,
      ({ invocation }) => !!invocation && isSameFunction(invocation, parameter),
    );
    if (frame?.invocation) return this.#given(parameter, frame.invocation.call, frame.caller, value);
    if (isConstructor(this.flow, parameter)) {
      const calls = this.flow
        .callers(parameter.file, parameter.callable)
        .filter(({ file }) => roleOf(file.path) !== "test");
      const isBase = calls.some(({ receiver }) => receiver && this.flow.isSuper(receiver));
      if (calls.length > 0 && calls.length <= MAX_CONSTRUCTIONS && !isBase)
        return calls.flatMap((call) => this.#given(parameter, call, undefined, value));
    }
    return [{ ...value, awaits: parameter }];
  }

  #given(parameter: Parameter, call: Call, caller: Frame | undefined, value: Traced): Traced[] {
    const spread = spreadFor(this.flow, parameter, call);
    if (spread) {
      // `(...args) => send(...args)` passes each argument on.
      const rest = this.flow.code(call.file).parameterAt(spread.list.expr);
      const passed = rest && { ...rest, position: rest.position + spread.position };
      return passed ? this.#argument(passed, within(spread.list, caller)) : [unknownAt(value)];
    }
    const argument = argumentFor(this.flow, parameter, call);
    // A component's properties are not recorded as the arguments that they are.
    if (!argument) return call.items.length === 0 && /^[A-Z]/.test(call.name) ? [unknownAt(value)] : [];
    return this.values(within(argument, caller));
  }
}
