import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Entry } from "../../../../link/flow/file-values.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { idOf } from "../../../../link/flow/local-flow.ts";
import { HOLE, textsOf } from "../../../../link/flow/strings.ts";
import { pathOf } from "../../path-texts.ts";

/** What the blocks around a call give it. */
export interface Bindings {
  /** The strings that parameters hold, by `parameterId`. */
  parameters: ReadonlyMap<string, string[]>;
  /** The calls of `with_options`, innermost first. */
  defaults: readonly Statement[];
  /** The call of the concern or method that is being read. A call may pass its options on. */
  caller?: Statement | undefined;
}

export const NO_BINDINGS: Bindings = { parameters: new Map(), defaults: [] };

export const parameterId = (callable: Origin, position: number) => `${idOf(callable)}:${position}`;

/** One call in a Ruby DSL, with its arguments as far as they can be read. */
export class Statement {
  readonly call: Call;
  readonly bindings: Bindings;
  readonly #flow: Flow;

  constructor(flow: Flow, call: Call, bindings: Bindings) {
    this.#flow = flow;
    this.call = call;
    this.bindings = bindings;
  }

  get block(): Origin | undefined {
    return this.call.positional.findLast((it) => this.#flow.functionAt(it));
  }

  /** The positional arguments, without blocks and hashes. */
  get values(): Origin[] {
    const isCode = (it: Origin) => this.#flow.functionAt(it) || isProc(this.#flow.callAt(it));
    return this.call.positional.filter(
      (value) => !this.#flow.origins(value).some((it) => isCode(it) || this.#flow.objectAt(it)),
    );
  }

  /** Its positional strings and symbols. */
  get names(): string[] {
    return this.values.flatMap((it) => this.textsOf(it));
  }

  /** Its keywords and `=>` pairs, in order. */
  get pairs(): Entry[] {
    const { file, items, positional } = this.call;
    const inHashes = positional.flatMap((it) => this.#flow.objectAt(it) ?? []);
    return [...this.#flow.code(file).entriesAmong(items), ...inHashes];
  }

  option(name: string): Origin | undefined {
    return this.#holderOf(name)?.value;
  }

  texts(name: string): string[] {
    const found = this.#holderOf(name);
    return found ? found.statement.textsOf(found.value) : [];
  }

  text(name: string): string | undefined {
    return this.texts(name)[0];
  }

  /** Whether an option is a name, or a list of them, that could be read. The list may be empty. */
  isList(name: string): boolean {
    const found = this.#holderOf(name);
    return !!found && this.#flow.items(found.value).every((it) => found.statement.textsOf(it).length > 0);
  }

  /** An entry of an option that is a hash. */
  entryText(name: string, key: string): string | undefined {
    return this.textsOf(this.#flow.entry(this.option(name), key))[0];
  }

  /** Whether an option is given as `nil` or `false`. */
  isOff(name: string): boolean {
    return this.option(name)?.expr === UNKNOWN;
  }

  /** An option that holds a part of a path. */
  path(name: string): string | undefined {
    const found = this.#holderOf(name);
    return found && (found.value.expr === UNKNOWN ? "" : found.statement.pathOf(found.value));
  }

  pathOf(value: Origin): string {
    const [text] = this.textsOf(value);
    return text !== undefined && this.#dependsOnBindings(value) ? text : (pathOf(this.#flow, value) ?? HOLE);
  }

  /** The strings of a value or a list. */
  textsOf(value: Origin | undefined): string[] {
    return this.#flow.items(value).flatMap((item) => textsOf(this.#flow, item, this.#fill));
  }

  #dependsOnBindings(value: Origin): boolean {
    let depends = false;
    textsOf(this.#flow, value, (origin) => {
      depends ||= !!this.#fill(origin);
      return undefined;
    });
    return depends;
  }

  readonly #fill = (value: Origin): string[] | undefined => {
    const call = this.#flow.callAt(value);
    if (call?.receiver && /^to_s(ym)?$/.test(call.name))
      return textsOf(this.#flow, call.receiver, this.#fill);
    const code = this.#flow.code(value.file);
    const parameter = code.parameterAt(value.expr);
    const callable = parameter && code.functionAt(parameter.callable);
    return callable && this.bindings.parameters.get(parameterId(callable, parameter.position));
  };

  #holderOf(name: string): { statement: Statement; value: Origin } | undefined {
    const value = this.#flow.option(this.call, name);
    if (value) return { statement: this, value };
    const { caller, defaults } = this.bindings;
    const passesOn = caller && this.values.some((it) => this.textsOf(it).length === 0);
    for (const other of passesOn ? [caller, ...defaults] : defaults) {
      const given = this.#flow.option(other.call, name);
      if (given) return { statement: other, value: given };
    }
    return undefined;
  }
}

export function isProc(call: Call | undefined): call is Call {
  return !!call && (call.name === "lambda" || call.name === "proc" || call.name === "Proc");
}
