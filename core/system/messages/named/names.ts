// Reads the name of a topic or a queue from a call's arguments.
import { familyOf } from "../../../base/languages.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { assignedThrough } from "../../../link/flow/assignments.ts";
import { assignedToSelf, classesOf } from "../../../link/flow/classes.ts";
import type { ConfiguredPaths } from "../../../link/flow/configured-paths.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { literalMember, partsAt } from "../../../link/flow/literals.ts";
import { HOLE, textOf } from "../../../link/flow/strings.ts";
import { itemsAt } from "../../../link/flow/tables.ts";
import { type Frame, type FrameValue, within } from "../../../link/flow/trace/frames.ts";
import { passedFor } from "../../../link/flow/trace/inputs.ts";
import { TextReader } from "../../../link/flow/trace/texts.ts";
import type { Tracer } from "../../../link/flow/trace/tracer.ts";
import { annotationsOf, functionsAt, linksOf, nameOf, sitesIn } from "../code.ts";
import type { Argument } from "./clients.ts";

/** Calls that make a queue of the name that they are given. */
export const MAKES_QUEUE = /Queue$|^(Bull|queue|Bee)$/;
/** Other calls that stand for their first argument. */
const CARRIES_NAME =
  /(Exchange|Topic|Record|QueueBinding|[dD]urable|Declare(Async)?|_declare|declare_queue|^String|^[gG]et_?[qQ]ueue_?[uU]rl)$/;
const MAKES_LIST = /^(of|asList|listOf|arrayOf|singleton|singletonList)$/;
const READS_SETTING = /^(getenv|Getenv|GetEnvironmentVariable|get|getOrThrow|env)$/;
const PLACEHOLDER = /^\$\{([\w.-]+)(?::([^{}]*))?\}$/;
const MAX_DEPTH = 8;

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

    const position = argument.find((it) => typeof it === "number");
    // Go passes a context first.
    const skipped =
      position === 0 && call.file.language === "go" && this.#isContext(call.positional[0]) ? 1 : 0;
    const given = position !== undefined && position < 0 ? this.#upToMessage(call) : call.positional;
    const placed = position === undefined ? undefined : given.at(position + skipped);
    // The options stand where the name would. A later object is the message, whatever its fields are called.
    const keyed = this.#keyed(
      call,
      keys,
      frame,
      placed && call.file.language !== "go" ? [placed] : call.positional,
    );
    // An argument that only a caller knows may be the name or the options.
    const isKeyed = keyed.some((it) => !it.dependsOn || it.expr !== placed?.expr);
    const values = placed && !isKeyed ? [within(placed, frame)] : keyed;
    return [...new Set(values.flatMap((it) => this.#names(it, 0)))];
  }

  /** Spring's `convertAndSend` may have callbacks after the message. */
  #upToMessage({ positional }: Call): Origin[] {
    const { flow } = this.#tracer;
    const isExtra = (it: Origin) =>
      flow.functionAt(it) || /PostProcessor|Correlation/.test(flow.calledNameAt(it));
    return positional.slice(0, 3).filter((it, at) => at < 2 || !isExtra(it));
  }

  #isContext(value: Origin | undefined): boolean {
    const { flow } = this.#tracer;
    return !!value && /^(ctx|Context|Background|TODO)$/.test(flow.calledNameAt(value));
  }

  #queues({ receiver }: Call, frame: Frame | undefined): string[] {
    const { flow } = this.#tracer;
    if (!receiver) return [];
    const isQueue = (value: Origin) => {
      const call = flow.constructionAt(value);
      return !!call && call.items.length > 0 && MAKES_QUEUE.test(call.name);
    };
    const member = flow.memberAt(receiver);
    const injected = [receiver, ...(member ? assignedToSelf(flow, member) : [])].flatMap((it) =>
      flow.parameterDecoratorsAt(it),
    );
    // A function such as `getInstance` keeps the queue that it makes in a field.
    const madeIn = (value: Origin) =>
      functionsAt(flow, flow.callAt(value)?.callee).flatMap(({ file, declaration }) =>
        flow.code(file).callsIn(declaration),
      );
    const namesOf = (values: FrameValue[]) => values.filter(isQueue).flatMap((it) => this.#names(it, 0));
    const names = namesOf([...injected.slice(0, 1), ...this.#tracer.values(within(receiver, frame))]);
    return names.length > 0 ? names : namesOf(flow.origins(receiver).flatMap(madeIn));
  }

  /** A keyword, an option, a field of a struct or a request, or what a builder's method is given. */
  #keyed(call: Call, keys: string[], frame: Frame | undefined, given: Origin[], depth = 0): FrameValue[] {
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
    const holders = call.file.language === "go" && call.receiver ? [...given, call.receiver] : given;
    for (const holder of holders) {
      const found = tracer.values(within(holder, frame)).flatMap((value): FrameValue[] => {
        if (value.dependsOn) return holder === holders[0] ? [{ ...value, expr: holder.expr }] : [];
        if (flow.objectAt(value)) return keys.flatMap((key) => tracer.member(value, key));
        if (partsAt(flow, value)) return this.#fields(value, keys);
        const made = flow.constructionAt(value);
        return made ? this.#keyed(made, keys, value.frame, made.positional.slice(0, 1), depth + 1) : [];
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
    // The tracer would go into a getter of the settings.
    const argument = passedFor(this.#tracer.flow, given)?.argument;
    if (argument && familyOf(given.file.language) === "jvm") return this.#names(argument, depth + 1);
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
    const setting = this.#injected(value);
    if (setting !== undefined) return [this.#filled(value, setting)];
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
    const isSetting = holder && /env|settings|config/i.test(flow.calledNameAt(holder));
    const variable = call
      ? READS_SETTING.test(call.name) && textOf(flow, call.positional[0])
      : isSetting && name;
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

  /** The placeholder that Spring fills a value from: by `@Value` on a field, or as a member of `@ConfigurationProperties`. */
  #injected(value: Origin): string | undefined {
    const { flow } = this.#tracer;
    if (familyOf(value.file.language) !== "jvm") return undefined;
    const marksOn = (sites: Site[], name: string) =>
      sites.flatMap((it) => annotationsOf(flow, it)).filter((it) => it.name === name);
    const [field] = marksOn(flow.binder.named(value.file, value.expr), "Value");
    if (field) return textOf(flow, field.positional[0]);
    const keys: string[] = [];
    for (const link of linksOf(flow, value)) {
      const member = flow.memberAt(link);
      if (!member) continue;
      keys.unshift(member.name.replace(/^get[A-Z]/, (it) => it.slice(-1).toLowerCase()));
      const [mark] = marksOn(classesOf(flow, member.holder), "ConfigurationProperties");
      if (mark)
        return `\${${[textOf(flow, flow.option(mark, "prefix", "value") ?? mark.positional[0]) ?? [], keys].flat().join(".")}}`;
    }
    return undefined;
  }

  #filled({ file }: Origin, text: string): string {
    const [, key, fallback] = PLACEHOLDER.exec(text) ?? [];
    return key ? (this.#settings.valueOf(file, key) ?? fallback ?? text) : text;
  }
}
