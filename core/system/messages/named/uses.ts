// One call of a client, as each caller of the project's wrappers around it fills it in.
import { cached } from "../../../base/remember.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { ConfiguredPaths } from "../../../link/flow/configured-paths.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { type Invocation, isConstructor, isSameFunction } from "../../../link/flow/functions.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { callersOf, wrappersAround } from "../../../link/flow/trace/callers.ts";
import { type Frame, within } from "../../../link/flow/trace/frames.ts";
import { Tracer } from "../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { handlersOf, methodOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import { annotationsOf, classesAt, isClass, sitesIn } from "../code.ts";
import type { Line } from "../topics.ts";
import type { Operation } from "./clients.ts";
import { MAKES_QUEUE, NameReader } from "./names.ts";

export interface Use {
  does: Operation["does"];
  /** The call that gives the name. */
  call: Line;
  /** For a queue of Bull's, the name of the job. */
  job?: string | undefined;
  names: string[];
  exchanges: string[];
  queues: string[];
  handlers: (Site | Handler)[];
}

const MAX_WRAPPERS = 4;
const MAX_RUNS = 32;
const MAX_CALLERS = 1000;
const CONSUMER_METHODS = ["ConsumeClaim", "handleDelivery", "onMessage", "ProcessTask"];
const HANDLER_OPTIONS = [
  "run",
  "handler",
  "cb",
  "callback",
  "on_message_callback",
  "handleMessage",
  "eachMessage",
  "eachBatch",
];

export class Uses {
  readonly #flow: Flow;
  readonly #tracer: Tracer;
  readonly #settings: ConfiguredPaths;
  readonly #annotated = new Map<IndexedFile, Map<Call, Site>>();

  constructor(flow: Flow, settings: ConfiguredPaths) {
    this.#flow = flow;
    this.#settings = settings;
    const isNamed = (call: Call) =>
      MAKES_QUEUE.test(call.name) && !!call.positional[0] && !flow.objectAt(call.positional[0]);
    this.#tracer = new Tracer(flow, isNamed);
  }

  of(operation: Operation, start: Call): Use[] {
    const tracer = this.#tracer;
    let budget = MAX_CALLERS;
    const from = (call: Call, steps: Invocation[]): Use[] => {
      const frame = steps.reduceRight<Frame | undefined>(
        (caller, step) => tracer.enter(step, step.call, caller),
        undefined,
      );
      const reader = new NameReader(tracer, this.#settings);
      const [names = [], exchanges = [], queues = []] = [
        operation.name,
        operation.exchange,
        operation.queue,
      ].map((it) => (it ? reader.at(start, it, frame) : []));
      const hasJob =
        operation.name === "receiver" && /^(add|process)$/.test(start.name) && start.positional.length > 1;
      // A job's name is written out. A setting in its place is the number of workers.
      const [job] =
        hasJob && names.length > 0 ? reader.at(start, [0], frame).filter((it) => !it.includes("{")) : [];
      const saysMore = (it: Use) =>
        it.names.some((name) => name !== HOLE && !names.includes(name)) ||
        it.exchanges.join() !== exchanges.join() ||
        it.job !== job;
      for (const callee of steps.length < MAX_WRAPPERS
        ? wrappersAround(this.#flow, call, reader.texts.inputs)
        : []) {
        if (steps.some((step) => isSameFunction(step, callee))) continue;
        // The callers of a method include a construction of its class on the same line.
        const isCaller = (it: Call) =>
          isConstructor(this.#flow, callee) || classesAt(this.#flow, it.callee).length === 0;
        const callers = callersOf(tracer, callee).filter(isCaller).slice(0, budget);
        budget -= callers.length;
        const filled = callers.flatMap((caller) => from(caller, [...steps, { ...callee, call: caller }]));
        if (filled.some(saysMore)) return filled;
      }
      const handlers = operation.does === "receive" ? this.#handlers(operation, [call, start], frame) : [];

      return [{ does: operation.does, call, job, names, exchanges, queues, handlers }];
    };
    return from(start, []);
  }

  /** The code that gets the messages. What the outermost call is given says more than the wrapper's own callback. */
  #handlers(
    { needsHandler }: Operation,
    [call, start]: [Call, Call],
    frame: Frame | undefined,
  ): (Site | Handler)[] {
    const flow = this.#flow;
    const annotated = this.#annotatedBy(start);
    if (annotated) return isClass(flow, annotated) ? this.#methodsOf(annotated) : [annotated];
    // With KafkaJS, the callback is given to a later call.
    const runs = flow
      .code(start.file)
      .callsNamed("run")
      .slice(0, MAX_RUNS)
      .filter(
        (it) =>
          start.name === "subscribe" &&
          flow.option(it, "eachMessage", "eachBatch") &&
          it.owner === start.owner,
      );
    for (const each of [call, start, ...runs]) {
      const option = flow.option(each, ...HANDLER_OPTIONS);
      for (const given of option ? [option] : each.positional.toReversed()) {
        const values = [given, ...this.#tracer.values(within(given, frame)).filter((it) => !it.dependsOn)];
        const [handlers] = values.map((it) => this.#codeAt(it)).filter(({ length }) => length > 0);
        if (handlers) return handlers;
      }
    }
    return needsHandler ? [] : [{ file: call.file, declaration: call.owner }];
  }

  #codeAt(value: Origin): (Site | Handler)[] {
    const flow = this.#flow;
    const consumers = CONSUMER_METHODS.flatMap((name) => flow.binder.member(value.file, value.expr, name));
    if (consumers.length > 0) return consumers;
    const isCode = (it: Origin, depth: number): boolean =>
      flow.origins(it).some((origin) => {
        const call = flow.callAt(origin);
        if (!call || call.constructs || depth > 2) return !!flow.functionAt(origin);
        return (
          call.name === "bind" ||
          [...call.positional, ...flow.results(call)].some((part) => isCode(part, depth + 1)) ||
          /process|handle/i.test(call.name)
        );
      });
    const bound = flow.madeBy(value);
    return isCode(value, 0) ? handlersOf(flow, bound?.name === "bind" ? bound.receiver : value) : [];
  }

  #methodsOf(type: Site): Site[] {
    const flow = this.#flow;
    const marked = flow
      .membersOf(type)
      .filter((it) =>
        annotationsOf(flow, it).some(({ name }) => /^(Process|(Kafka|Rabbit)Handler)$/.test(name)),
      );
    return marked.length > 0 ? marked : [methodOf(flow, type, "process") ?? type];
  }

  #annotatedBy(call: Call): Site | undefined {
    const flow = this.#flow;
    const pairs = () =>
      sitesIn(flow, call.file).flatMap((site) => annotationsOf(flow, site).map((it) => [it, site] as const));
    return cached(this.#annotated, call.file, () => new Map(pairs())).get(call);
  }
}
