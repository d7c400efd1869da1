// Which message a value or a type is.
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { typesOf } from "../../reading/handlers.ts";
import { baseNamesOf, classesAt, linksOf, nameOf } from "../code.ts";
import type { Topic, Topics } from "../topics.ts";

export interface Message extends Topic {
  /** Its class, unless that is a library's or it has only a name. */
  type?: Site;
  /** For `Envelope<Order>`, the `Order`. */
  content?: Message | undefined;
}

/** Calls whose result is of their type argument. */
const CONVERTS = /^(Adapt|Map|MapTo|Deserialize|DeserializeObject|ToObject|ReadFromJsonAsync)$/;
/** Types that only carry a message to its handler. */
const CONTEXTS = /^(ConsumeContext|Batch|IMessageContext|PayloadApplicationEvent)$/;
const MAX_NESTING = 3;

export function messageOf(flow: Flow, topics: Topics, type: Site): Message {
  // Each service has its own class for an integration event, and the broker goes by the name.
  const isShared = [nameOf(flow, type), ...baseNamesOf(flow, type)].some((it) =>
    it.endsWith("IntegrationEvent"),
  );
  return isShared ? { name: nameOf(flow, type), type } : { ...topics.namedBy(type), type };
}

/** The messages that a type or a name stands for, where a handler says what it takes. */
export function messagesNamed(flow: Flow, topics: Topics, written: Origin | undefined, depth = 0): Message[] {
  if (!written || depth > MAX_NESTING) return [];
  const texts = flow.isTyped(written) ? [] : textsOf(flow, written).filter((it) => !it.includes(HOLE));
  if (texts.length > 0) return texts.map((name) => ({ name }));
  const name = flow.nameAt(written);
  const [argument] = flow.typeArgumentsAt(written);
  const contents = messagesNamed(flow, topics, argument, depth + 1);
  if (CONTEXTS.test(name)) return contents;
  // A type parameter evaluates to its constraint, which has another name.
  const content = contents.find(
    (it) => it.type && argument && nameOf(flow, it.type) === flow.nameAt(argument),
  );
  const types = typesOf(flow, written);
  if (types.length > 0) return types.map((type) => ({ ...messageOf(flow, topics, type), content }));
  const holder = flow.memberAt(written)?.holder;
  if (holder && /^[A-Z_]+$/.test(name)) return [{ name: `${flow.nameAt(holder)}.${name}` }];
  const isLibrarys = flow.binder
    .evaluate(written.file, written.expr)
    .every(({ kind }) => kind === "external");
  return isLibrarys && /^[A-Z][a-z]/.test(name) && !/^(Object|String)$/.test(name) ? [{ name, content }] : [];
}

/** The messages that an argument may be. */
export function messagesAt(flow: Flow, topics: Topics, value: Origin): Message[] {
  const found = flow.origins(value).flatMap((origin): Message[] => {
    const call = flow.callAt(origin);
    if (!call) return flow.isTyped(origin) ? messagesNamed(flow, topics, origin) : [];
    if (call.constructs) return messagesNamed(flow, topics, call.callee);
    if (CONVERTS.test(call.name)) return messagesNamed(flow, topics, flow.typeArgumentsOf(call).at(-1));
    // `Placed.builder().id(1).build()`, and `(new Job)->onQueue("a")`.
    const start = linksOf(flow, origin).at(-1);
    const made = flow.callAt(start);
    const isFluent = made?.constructs && /^(on[A-Z]|delay|with|set|locale|after|before)/.test(call.name);
    const types = isFluent
      ? classesAt(flow, made.callee)
      : call.name === "build"
        ? classesAt(flow, start)
        : [];
    return types.map((type) => messageOf(flow, topics, type));
  });
  if (found.length > 0) return found;
  const values = flow.binder.evaluate(value.file, value.expr);
  return values.flatMap((it) => (it.kind === "instance" ? messageOf(flow, topics, it.site) : []));
}

/** The topic of `Envelope<Order>` is apart from those of other envelopes. */
export function topicOf({ name, scope, content }: Message): Topic {
  return { name: content ? `${name}<${content.name}>` : name, scope };
}
