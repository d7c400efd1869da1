// The ways in which code says that it handles a class of message.
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { handlersOf, methodOf, typesOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import {
  annotationsOf,
  classesNamed,
  isClass,
  lineOf,
  methodsOf,
  nameOf,
  parentOf,
  sitesIn,
} from "../code.ts";
import type { Line, Topics } from "../topics.ts";
import type { Bus } from "./buses.ts";
import { type Message, messagesAt, messagesNamed } from "./messages.ts";

export interface Subscription {
  message: Message;
  handlers: (Site | Handler)[];
  at?: Line | undefined;
  /** It only has the shape of one, so it counts if the message is sent or is named like one. */
  byShape?: boolean;
}

const HANDLER_TYPE =
  /(Handler|Consumer|Listener|Subscriber)(Async|Base)?$|^I(Handle|Execute|Consume|AmStartedBy)/;
const HANDLER_METHOD = /^(handle|consume|execute|process|on[A-Z]|__invoke)/i;
const DISPATCHER = /event|dispatcher/i;
const MAIN_METHOD = /^(handle|Handle|HandleAsync|execute|__invoke)$/;

export class Subscriptions {
  readonly #flow: Flow;
  readonly #topics: Topics;
  readonly #bus: Bus;

  constructor(flow: Flow, topics: Topics, bus: Bus) {
    this.#flow = flow;
    this.#topics = topics;
    this.#bus = bus;
  }

  in(file: IndexedFile): Subscription[] {
    const declared = sitesIn(this.#flow, file).flatMap((site) => [
      ...this.#annotated(site),
      ...(isClass(this.#flow, site) ? this.#implemented(site) : []),
      ...(file.language === "php" ? [...this.#listed(site), ...this.#discovered(site)] : []),
    ]);
    const calls = this.#flow.code(file).calls.filter(({ name }) => this.#bus.registers.includes(name));
    return [...declared, ...calls.flatMap((call) => this.#registered(call))];
  }

  #named(written: Origin | undefined): Message[] {
    return this.#flow.items(written).flatMap((it) => messagesNamed(this.#flow, this.#topics, it));
  }

  /** What a function's first parameter takes. In Go a context comes before it. */
  #taken(handler: Origin): Message[] {
    const parameters = this.#flow.functionAt(handler)?.parameters ?? [];
    const expr = parameters.at(handler.file.language === "go" ? -1 : 0)?.type;
    return expr === undefined ? [] : this.#named({ file: handler.file, expr });
  }

  /** `@EventListener void on(Placed event)`, and `@CommandHandler(Place) class ...`. */
  #annotated(site: Site): Subscription[] {
    const flow = this.#flow;
    return annotationsOf(flow, site).flatMap((mark) => {
      if (!this.#bus.annotations.includes(mark.name)) return [];
      const option = flow.option(mark, "classes", "value", "event", "handles");
      const named = (option ? [option] : mark.positional).flatMap((it) => this.#named(it));
      const handlers = isClass(flow, site)
        ? this.#methodsFor(site, textOf(flow, flow.option(mark, "method")))
        : [site];
      const messages = named.length > 0 ? named : handlers.flatMap((it) => this.#taken(flow.valueOf(it)));
      return messages.map((message) => ({ message, handlers }));
    });
  }

  /** `class Ship : IRequestHandler<Place>`. */
  #implemented(type: Site): Subscription[] {
    const flow = this.#flow;
    if (flow.snapshot.declarationAt(type)?.kind === "interface") return [];
    return flow.writtenBasesOf(type).flatMap((base) => {
      const name = flow.nameAt(base);
      const [argument] = HANDLER_TYPE.test(name) ? flow.typeArgumentsAt(base) : [];
      return this.#named(argument).flatMap((message) => {
        const fits = (it: Message) => it.name === message.name && it.content?.name === message.content?.name;
        const own = flow
          .membersOf(type)
          .filter((it) => HANDLER_METHOD.test(nameOf(flow, it)) && this.#taken(flow.valueOf(it)).some(fits));
        const main = own.filter((it) => MAIN_METHOD.test(nameOf(flow, it)));
        const handlers = main.length > 0 ? main : own.length > 0 ? own.slice(0, 1) : this.#inherited(type);
        return {
          message,
          handlers,
          byShape: !/^(ApplicationListener|IConsumer|I(Request|Notification)Handler)$/.test(name),
        };
      });
    });
  }

  /** The method of a generic base that takes the type parameter itself. */
  #inherited(type: Site): Site[] {
    const flow = this.#flow;
    return methodsOf(flow, type, /^(handle|consume|onApplicationEvent)(Async)?$/i).filter((method) => {
      const [first] = flow.functionAt(flow.valueOf(method))?.parameters ?? [];
      const taken = first && { file: method.file, expr: first.type };
      const isBare =
        taken && (flow.typeArgumentsAt(taken).length === 0 || flow.nameAt(taken) === "ConsumeContext");
      return isBare && parentOf(flow, method)?.file !== type.file;
    });
  }

  /** Laravel's `$listen`, and the maps that its subscribers and Symfony's return. */
  #listed(site: Site): Subscription[] {
    const flow = this.#flow;
    const [name, type] = [nameOf(flow, site), parentOf(flow, site)];
    if (!type || !/^(listen|subscribe|getSubscribedEvents)$/.test(name)) return [];
    const lists = name === "listen" ? flow.origins(flow.valueOf(site)) : [undefined];
    return lists
      .flatMap((list) => flow.keyedEntries(site.file, list))
      .flatMap(({ name: text, key, value }) => {
        const items = flow.items(value);
        const own = items
          .flatMap((it) => flow.items(it))
          .flatMap((it) => methodOf(flow, type, textOf(flow, it) ?? "") ?? []);
        const handlers = name === "listen" ? items.flatMap((it) => this.#handlersAt(it)) : own;
        const messages = key ? this.#named(key) : [{ name: text }];
        return messages.map((message) => ({ message, handlers, at: lineOf(flow, key) }));
      });
  }

  /** Laravel finds the listeners in its folder by their parameter's type, as Symfony does for a marked class. */
  #discovered(site: Site): Subscription[] {
    const flow = this.#flow;
    const type = parentOf(flow, site);
    const isMarked =
      type && flow.writtenBasesOf(type).some((it) => flow.nameAt(it) === "MessageHandlerInterface");
    if (!isMarked && !/(^|\/)Listeners\//.test(site.file.path)) return [];
    if (!/^(handle|__invoke$)/.test(nameOf(flow, site)) || !flow.snapshot.declarationAt(site)?.exported)
      return [];
    return this.#taken(flow.valueOf(site)).map((message) => ({ message, handlers: [site] }));
  }

  /** `Event::listen(Placed::class, Ship::class)`, `bus.Subscribe<Placed>(Ship)` and `bus.AddEventListener(ship)`. */
  #registered(call: Call): Subscription[] {
    const flow = this.#flow;
    const given = [...flow.typeArgumentsOf(call), ...call.positional];
    const [first, second] = given;
    // A token or a priority may follow the handler.
    const handler =
      call.file.language === "php"
        ? (second ?? first)
        : given.findLast((it) => this.#handlersAt(it).length > 0);
    if (!first || !handler) return [];
    // In Go, `Placed{}.Name()` names the message.
    const holder = flow.madeBy(first)?.receiver;
    if (holder && flow.code(holder.file).parameterAt(holder.expr)) return [];
    const named = holder
      ? messagesAt(flow, this.#topics, holder)
      : first === handler
        ? []
        : this.#named(first);
    const taken = () => flow.origins(handler).flatMap((it) => this.#taken(it));
    const handlers = this.#handlersAt(handler);
    const isLibrarys =
      call.file.language === "php" &&
      DISPATCHER.test(call.receiver ? flow.variableNameAt(call.receiver) : "");
    return (named.length > 0 ? named : taken()).map((message) => ({
      message,
      handlers,
      at: call,
      byShape: !isLibrarys,
    }));
  }

  /** A function, a class, `[Ship::class, "on"]` or `"App\Ship@on"`. */
  #handlersAt(value: Origin): (Site | Handler)[] {
    const flow = this.#flow;
    const [holder = value, method] = flow.listAt(value) ?? [];
    const [text, named] = (flow.literalAt(value) ?? "").split("@");
    const types = text ? classesNamed(flow, value.file, text) : typesOf(flow, holder);
    if (types.length === 0) return handlersOf(flow, value);
    if (value.file.language === "go") return flow.binder.member(value.file, value.expr, "Handle");
    return types.flatMap((type) => this.#methodsFor(type, named ?? textOf(flow, method)));
  }

  #methodsFor(type: Site, name: string | undefined): Site[] {
    const method = name ? methodOf(this.#flow, type, name) : methodsOf(this.#flow, type, MAIN_METHOD)[0];
    return [method ?? type];
  }
}
