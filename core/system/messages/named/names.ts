// Reads the name of a topic or a queue from a call's arguments.
import type { Origin } from "../../../link/bind/index.ts";
import { assignedThrough } from "../../../link/flow/assignments.ts";
import { assignedToSelf } from "../../../link/flow/classes.ts";
import type { ConfiguredPaths } from "../../../link/flow/configured-paths.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { literalMember, partsAt } from "../../../link/flow/literals.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { itemsAt } from "../../../link/flow/tables.ts";
import { type Frame, type FrameValue, within } from "../../../link/flow/trace/frames.ts";
import { TextReader } from "../../../link/flow/trace/texts.ts";
import type { Tracer } from "../../../link/flow/trace/tracer.ts";
import { annotationsOf, linksOf, nameOf, sitesIn } from "../code.ts";
import type { Argument } from "./clients.ts";

/** Calls that make a queue of the name that they are given. */
export const MAKES_QUEUE = /Queue$|^(Bull|queue|Bee)$/;
/** Other calls that stand for their first argument. */
const CARRIES_NAME =
  /(Exchange|Topic|Record|QueueBinding|[dD]urable|Declare(Async)?|_declare|declare_queue|^String|^[gG]et_?[qQ]ueue_?[uU]rl)$/;
const MAKES_LIST = /^(of|asList|listOf|arrayOf|singleton|singletonList)$/;
const READS_SETTING = /^(getenv|Getenv|GetEnvironmentVariable|get|getOrThrow|env)$/;
const PLACEHOLDER = /^\$\{([\w.-]+)(?::([^{}]*))?\}$/;
const MAX_DEPTH = 6;

export class NameReader {
  /** Its `inputs` are the parameters that callers would have to fill. */
  readonly texts: TextReader;
  readonly #tracer: Tracer;
  readonly #settings: ConfiguredPaths;

  constructor(tracer: Tracer, settings: ConfiguredPaths) {
    this.#tracer = tracer;
    this.#settings = settings;
    this.texts = new TextReader(tracer);
  }

  /** Empty if the call leaves the argument out, and `HOLE` for one that cannot be read. */
  at(call: Call, argument: Argument | "receiver", frame: Frame | undefined): string[] {
    if (argument === "receiver") return this.#queues(call, frame);
    const keys = argument.filter((it) => typeof it === "string");
    const keyed = this.#keyed(call, keys, frame, 0);
    const position = argument.find((it) => typeof it === "number");
    // Go passes a context first.
    const skipped =
      position === 0 && call.file.language === "go" && this.#isContext(call.positional[0]) ? 1 : 0;
    const placed = position === undefined ? undefined : call.positional.at(position + skipped);
    // An argument that only a caller knows may be the name or the options.
    const isKeyed = keyed.some((it) => !it.dependsOn || it.expr !== placed?.expr);
    const values = placed && !isKeyed ? [within(placed, frame)] : keyed;
    return [...new Set(values.flatMap((it) => this.#names(it, 0)))];
  }

  #isContext(value: Origin | undefined): boolean {
    const { flow } = this.#tracer;
    return !!value && /^(ctx|Context|Background|TODO)$/.test(flow.calledNameAt(value));
  }

  #queues({ receiver }: Call, frame: Frame | undefined): string[] {
    const { flow } = this.#tracer;
    if (!receiver) return [];
    const member = flow.memberAt(receiver);
    const injected = [receiver, ...(member ? assignedToSelf(flow, member) : [])].flatMap((it) =>
      flow.parameterDecoratorsAt(it),
    );
    const made = [...injected.slice(0, 1), ...this.#tracer.values(within(receiver, frame))];
    return made.flatMap((it) =>
      MAKES_QUEUE.test(flow.constructionAt(it)?.name ?? "") ? this.#names(it, 0) : [],
    );
  }

  /** A keyword, an option, a field of a struct or a request, or what a builder's method is given. */
  #keyed(call: Call, keys: string[], frame: Frame | undefined, depth: number): FrameValue[] {
    const tracer = this.#tracer;
    const { flow } = tracer;
    if (keys.length === 0 || depth > 1) return [];
    const chain = linksOf(flow, call).flatMap((it) => flow.callAt(it) ?? []);
    const own = keys.flatMap((key) => [
      ...[
        flow.code(call.file).entry(call.items, key) ?? [],
        chain.find(({ name }) => name === key)?.positional[0] ?? [],
      ].flat(),
      ...assignedThrough(flow, call, key),
    ]);
    if (own.length > 0) return own.map((it) => within(it, frame));
    const holders =
      call.file.language === "go" ? [...call.positional, call.receiver ?? []].flat() : call.positional;
    for (const holder of holders) {
      const found = tracer.values(within(holder, frame)).flatMap((value): FrameValue[] => {
        if (value.dependsOn) return holder === holders[0] ? [{ ...value, expr: holder.expr }] : [];
        if (flow.objectAt(value)) return keys.flatMap((key) => tracer.member(value, key));
        if (partsAt(flow, value)) return this.#fields(value, keys);
        const made = flow.constructionAt(value);
        return made ? this.#keyed(made, keys, value.frame, depth + 1) : [];
      });
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Confluent's client has the topic one struct further in. */
  #fields(struct: FrameValue, keys: string[]): FrameValue[] {
    const { flow } = this.#tracer;
    const holders = [struct, ...literalMember(flow, struct, "TopicPartition")];
    return holders
      .flatMap((it) => keys.flatMap((key) => literalMember(flow, it, key)))
      .map((it) => within(it, struct.frame));
  }

  #names(given: FrameValue, depth: number): string[] {
    if (depth > MAX_DEPTH) return [HOLE];
    const setting = this.#injected(given);
    if (setting !== undefined) return [this.#filled(given, setting)];
    const values = this.#tracer.values(given);
    const names = values.flatMap((it) => this.#namesAt(it, depth + 1));
    return names.length > 1 && !values.some((it) => it.dependsOn) ? names.filter((it) => it !== HOLE) : names;
  }

  #namesAt(value: FrameValue, depth: number): string[] {
    const { flow } = this.#tracer;
    const inner = (part: Origin | undefined) =>
      part ? this.#names(within(part, value.frame), depth) : [HOLE];
    if (value.dependsOn)
      return this.#bean(value)?.flatMap((it) => this.#names(it, depth)) ?? this.texts.texts([value]);
    const items = itemsAt(flow, value);
    if (items) return items.flatMap(inner);
    const call = flow.constructionAt(value);
    if (call && MAKES_LIST.test(call.name)) return call.positional.flatMap(inner);
    const links = call ? [call, ...linksOf(flow, call).flatMap((it) => flow.callAt(it) ?? [])] : [];
    const carrier = links.find(({ name }) => MAKES_QUEUE.test(name) || CARRIES_NAME.test(name));
    if (carrier)
      return inner(
        flow.code(value.file).entry(carrier.items, "value") ??
          flow.option(carrier, "name", "queue", "QueueName") ??
          carrier.positional[0],
      );
    const texts = this.texts.texts([value]).map((it) => this.#filled(value, it));
    if (texts.some((it) => it !== HOLE)) return texts;
    // `declared.Name`, `declared.method.queue` and `queue.getName()`.
    const { name = "", holder } = flow.memberAt(call?.callee ?? value) ?? {};
    if (holder && /^(name|Name|getName|queue|method|QueueName|QueueUrl)$/.test(name)) return inner(holder);
    const variable = call ? READS_SETTING.test(call.name) && textOf(flow, call.positional[0]) : name;
    return [variable && /^[A-Z][A-Z\d_]+$/.test(variable) ? `\${${variable}}` : HOLE];
  }

  /** Spring gives a parameter of a `@Bean` method the bean of its name, or the only one of its type. */
  #bean(parameter: FrameValue): Origin[] | undefined {
    const { flow } = this.#tracer;
    const { file } = parameter;
    const type = flow.nameAt(parameter);
    if (!/(Queue|Exchange)$/.test(type)) return undefined;
    const beans = sitesIn(flow, file).flatMap((site) => {
      const expr = annotationsOf(flow, site).some(({ name }) => name === "Bean")
        ? flow.functionAt(flow.valueOf(site))?.returns
        : undefined;
      return expr !== undefined && flow.nameAt({ file, expr }) === type
        ? { file, expr, name: nameOf(flow, site) }
        : [];
    });
    const named = beans.filter(({ name }) => beans.length === 1 || name === flow.variableNameAt(parameter));
    return named.length > 0 ? named : undefined;
  }

  /** The text of `@Value("${orders.topic}")` on a field. */
  #injected({ file, expr }: Origin): string | undefined {
    const { flow } = this.#tracer;
    const marks = flow.binder.named(file, expr).flatMap((it) => annotationsOf(flow, it));
    return textOf(flow, marks.find(({ name }) => name === "Value")?.positional[0]);
  }

  #filled({ file }: Origin, text: string): string {
    const [, key, fallback] = PLACEHOLDER.exec(text) ?? [];
    return key ? (this.#settings.valueOf(file, key) ?? fallback ?? text) : text;
  }
}
