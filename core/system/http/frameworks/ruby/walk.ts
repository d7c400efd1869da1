import { isFirst } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import { UNKNOWN } from "../../../../extract/code.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { callsByBlock } from "../blocks.ts";
import { type Bindings, isProc, NO_BINDINGS, parameterId, Statement } from "./statement.ts";

const MAX_DEPTH = 32;
/** Loops, concerns and methods multiply each other, so the calls, arguments and routes that are read again are counted. */
const MAX_REPEATS = 30_000;
const LOOP = /^(each|each_pair|each_key|each_with_index|map)$/;

/** Reads one call of a DSL. False if the DSL has no such method. */
export type StatementReader<Scope> = (statement: Statement, scope: Scope) => boolean;

/** Goes through a Ruby DSL in the order in which it runs: through loops, `with_options`, procs and methods. */
export class DslWalk<Scope> {
  readonly #flow: Flow;
  readonly #read: StatementReader<Scope>;
  readonly #blocks = new Map<IndexedFile, Map<Call | number, Call[]>>();
  readonly #open = new Set<Call[]>();
  readonly #seen = new Set<Call[]>();
  readonly #counted = new Set<Call>();
  #repeats = MAX_REPEATS;

  constructor(flow: Flow, read: StatementReader<Scope>) {
    this.#flow = flow;
    this.#read = read;
  }

  /** The body of a class, a method, or with `TOP_LEVEL` a file. */
  declaration({ file, declaration }: Site, scope: Scope, bindings = NO_BINDINGS): void {
    this.#run(this.#callsIn(file, declaration), scope, bindings);
  }

  /** The block of a call, or the proc that it is given with `&`. */
  block({ call, bindings }: Statement, scope: Scope, changes?: Partial<Bindings>): void {
    const procs = call.positional.map((it) => this.#flow.madeBy(it)).filter(isProc);
    const given = procs.filter(({ file, expr }) => file !== call.file || expr < call.callee.expr);
    for (const holder of [call, ...given])
      this.#run(this.#callsIn(holder.file, holder), scope, { ...bindings, ...changes });
  }

  /** Counts the routes that a call makes, if it has made some before. One `resources` makes many. */
  count({ call }: Statement, routes: number): void {
    if (!isFirst(this.#counted, call)) this.#repeats -= routes;
  }

  #callsIn(file: IndexedFile, holder: Call | number): Call[] {
    const blocks = cached(this.#blocks, file, () => callsByBlock(this.#flow, file));
    return cached(blocks, holder, () => []);
  }

  #run(calls: Call[], scope: Scope, bindings: Bindings): void {
    if (this.#open.has(calls) || this.#open.size >= MAX_DEPTH) return;
    if (this.#seen.has(calls)) {
      if (this.#repeats <= 0) return;
      this.#repeats -= calls.reduce((sum, { items }) => sum + 1 + items.length, 0);
    }
    this.#seen.add(calls);
    this.#open.add(calls);
    for (const call of calls) this.#statement(new Statement(this.#flow, call, bindings), scope);
    this.#open.delete(calls);
  }

  #statement(statement: Statement, scope: Scope): void {
    const { call, bindings } = statement;
    const made = call.name === "call" ? this.#flow.madeBy(call.receiver) : undefined;
    if (isProc(made)) {
      const proc = new Statement(this.#flow, made, bindings);
      this.block(proc, scope, this.#passing(statement, proc.block));
    } else if (call.receiver && LOOP.test(call.name)) {
      const rows = this.#rows(statement);
      if (this.#seen.has(this.#callsIn(call.file, call))) this.#repeats -= rows.length;
      for (const row of rows)
        this.block(statement, scope, { parameters: bound(bindings, statement.block, row) });
    } else if (call.name === "with_options") {
      this.block(statement, scope, { defaults: [statement, ...bindings.defaults] });
    } else if (!isProc(call) && !(this.#isOwn(call) && this.#read(statement, scope))) {
      this.#method(statement, scope);
    }
  }

  /** Whether it is sent to the DSL's object, which a block or method may be given as a parameter. */
  #isOwn({ receiver }: Call): boolean {
    const isGiven = (it: Origin) => this.#flow.isSelf(it) || this.#flow.code(it.file).parameterAt(it.expr);
    return !receiver || this.#flow.origins(receiver).some(isGiven);
  }

  /** A method of the project that is called by its bare name, or is handed the DSL's object. */
  #method(statement: Statement, scope: Scope): void {
    const { receiver, callee, positional } = statement.call;
    const isSelf = (it: Origin) => this.#flow.isSelf(it) || it.expr === UNKNOWN;
    if (receiver && !positional.some(isSelf)) return;
    for (const site of this.#flow.binder.named(callee.file, callee.expr)) {
      const method = this.#flow.valueOf(site);
      if (this.#flow.functionAt(method))
        this.declaration(site, scope, { ...NO_BINDINGS, ...this.#passing(statement, method) });
    }
  }

  #passing(caller: Statement, callable: Origin | undefined): Partial<Bindings> {
    const row = (this.#flow.functionAt(callable)?.parameters ?? []).map(({ name }, at) =>
      caller.option(name) ? caller.texts(name) : caller.textsOf(caller.call.positional[at]),
    );
    return { parameters: bound(caller.bindings, callable, row), caller };
  }

  /** What a loop gives its parameters each time round. One over something unreadable runs once. */
  #rows(loop: Statement): string[][][] {
    const { receiver, name } = loop.call;
    const [source] = this.#flow.origins(receiver);
    const entries = this.#flow.objectAt(source);
    if (entries) return entries.map((entry) => [[entry.name], loop.textsOf(entry.value)]);
    const items = this.#flow.listAt(source);
    const isUnpacked =
      name !== "each_with_index" && this.#flow.functionAt(loop.block)?.parameters.length !== 1;
    const rows = items
      ? items.map((item) => (isUnpacked ? this.#flow.items(item) : [item]).map((it) => loop.textsOf(it)))
      : loop.textsOf(receiver).map((text) => [[text]]);
    return rows.length > 0 || items ? rows : [[]];
  }
}

function bound(
  { parameters }: Bindings,
  callable: Origin | undefined,
  row: string[][],
): Bindings["parameters"] {
  const all = new Map(parameters);
  for (const [at, texts] of row.entries())
    if (callable && texts.length > 0) all.set(parameterId(callable, at), texts);
  return all;
}
