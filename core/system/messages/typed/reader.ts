import { groupBy, isFirst } from "../../../base/groups.ts";
import { TERMS } from "../../../extract/terms.ts";
import { basesOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { isClass, nameOf, sitesIn } from "../code.ts";
import { type Topic, Topics } from "../topics.ts";
import type { Bus } from "./buses.ts";
import { type Subscription, Subscriptions } from "./handlers.ts";
import { ownHandlersOf, readCommands } from "./laravel.ts";
import { type Message, messageOf, topicOf } from "./messages.ts";
import { sentBy } from "./senders.ts";

const MESSAGE_NAME = /(Event|Command|Query|Message|Notification)$/;
/** Calls whose argument is surely a message, even if nothing in the workspace handles it. */
const ANNOUNCES = /^(event|broadcast|publishEvent|PublishEvent|AddDomainEvent)$/;

const keyOf = ({ name, scope = "" }: Topic) => `${scope} ${name}`;

/** Reads the messages that are routed by their class. */
export function typedMessages(bus: Bus): WiringReader {
  const { languages } = bus;
  return {
    name: `${bus.name}-messages`,
    filters: [{ signs: [...bus.annotations, ...bus.registers] }, ...bus.handlers].map((it) => ({
      ...it,
      languages,
    })),
    read(files, flow) {
      const topics = new Topics(flow, bus.name);
      const subscriptions = new Subscriptions(flow, topics, bus);
      const all = files
        .flatMap((file) => subscriptions.in(file))
        .filter(({ handlers }) => handlers.length > 0);
      const router = new Router(flow, topics, bus, all);
      for (const it of all) if (!it.byShape || MESSAGE_NAME.test(it.message.name)) router.offer(it);
      if (bus.name === "php") readJobs(flow, topics, files);
      else if (all.length === 0) return topics;

      const names = new Set([
        ...bus.sends,
        ...all.map(({ message }) => message.name.split(".").at(-1) ?? ""),
      ]);
      const senders = filesWithAny(flow.snapshot, "structure", [...names].map(TERMS.mention));
      for (const file of senders.filter(({ language }) => languages.includes(language)))
        for (const call of flow.code(file).calls)
          for (const message of sentBy(flow, topics, bus, call)) router.send(message, call);
      return topics;
    },
  };
}

function readJobs(flow: Flow, topics: Topics, files: readonly IndexedFile[]): void {
  const jobs = files.filter(({ path }) => /(^|\/)Jobs\//.test(path)).flatMap((file) => sitesIn(flow, file));
  for (const job of jobs.filter((it) => isClass(flow, it)))
    topics.handle(topics.namedBy(job), ownHandlersOf(flow, job));
  readCommands(flow, topics, files);
}

/** Says which handlers a message gets to. */
class Router {
  readonly #flow: Flow;
  readonly #topics: Topics;
  readonly #bus: Bus;
  /** Emptied as they are offered. */
  readonly #byTopic: Map<string, Subscription[]>;
  readonly #byName: Map<string, Topic[]>;
  readonly #sent = new Set<string>();

  constructor(flow: Flow, topics: Topics, bus: Bus, all: Subscription[]) {
    this.#flow = flow;
    this.#topics = topics;
    this.#bus = bus;
    this.#byTopic = groupBy(all, ({ message }) => keyOf(topicOf(message)));
    const handled = [...this.#byTopic.values()].flatMap(([first]) => (first ? topicOf(first.message) : []));
    this.#byName = groupBy(handled, ({ name }) => name.split("<")[0] ?? name);
  }

  offer({ message, handlers, at }: Subscription): void {
    this.#topics.handle(topicOf(message), handlers, at);
  }

  send(message: Message, call: Call): void {
    const [flow, topics] = [this.#flow, this.#topics];
    const { type, content } = message;
    if (type?.file.language === "php" && isFirst(this.#sent, keyOf(message)))
      topics.handle(message, ownHandlersOf(flow, type));
    const isExact = this.#publish(topicOf(message), call);
    const isEnvelope = content && this.#publish(message, call);
    // The handler of any envelope most likely sends on what is in it.
    if (isEnvelope && !isExact) this.#publish(content, call, "wrapped");
    // `Changed<T>` in a generic class may be any of the `Changed<...>` that are handled.
    const kinds = content ? [] : (this.#byName.get(message.name) ?? []);
    for (const kind of kinds)
      if (kind.scope === message.scope && kind.name !== message.name)
        this.#publish(kind, call, "type-argument");
    const bases = type && (this.#bus.inherits || !isExact) ? basesOf(flow, type) : [];
    const inherited = bases.filter((it) =>
      this.#publish(messageOf(flow, topics, it), call, this.#bus.inherits ? undefined : "dispatch"),
    );
    if (isExact || isEnvelope || !type) return;

    const isAnnounced = /^publish/i.test(call.name) && MESSAGE_NAME.test(nameOf(flow, type));
    // Another service may have a copy of the class.
    const copies = isAnnounced && this.#bus.name === "dotnet" ? kinds : [];
    for (const copy of copies) this.#publish(copy, call, "name-only");
    const isMade = call.positional.some((it) =>
      flow.origins(it).some((made) => flow.constructionAt(made)?.constructs),
    );
    if (copies.length + inherited.length === 0 && isMade && (isAnnounced || ANNOUNCES.test(call.name)))
      topics.publish(message, call);
  }

  #publish(topic: Topic, call: Call, doubt?: string): boolean {
    for (const subscription of this.#byTopic.get(keyOf(topic))?.splice(0) ?? []) this.offer(subscription);
    const isHandled = this.#topics.isHandled(topic);
    if (isHandled) this.#topics.publish(topic, call, doubt);
    return isHandled;
  }
}
