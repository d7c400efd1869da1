// The calls that send a message: those of a library, and those of a project's own bus, outbox or list of events.
import { familyOf } from "../../../base/languages.ts";
import type { Origin } from "../../../link/bind/index.ts";
import { isSameSite } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { typesOf } from "../../reading/handlers.ts";
import { baseNamesOf, classesAt, functionsAt } from "../code.ts";
import type { Topics } from "../topics.ts";
import type { Bus } from "./buses.ts";
import { type Message, messageOf, messagesAt, messagesNamed } from "./messages.ts";

const SENDING =
  /^(try)?(publish|send|dispatch|raise|emit|enqueue|queue|push|schedule|fire|trigger|broadcast)/i;
const STORING = /^(add|append|save|store|record|apply|execute|process|register(Domain)?Event$)/i;
const OF_MESSAGES = /event|message|outbox|command|query|bus$|mediator|dispatcher/i;

/** The messages that a call sends. */
export function sentBy(flow: Flow, topics: Topics, bus: Bus, call: Call): Message[] {
  const { name, receiver, positional } = call;
  const isKnown = bus.sends.includes(name);
  const isStored =
    STORING.test(name) && OF_MESSAGES.test(`${name} ${receiver ? flow.variableNameAt(receiver) : ""}`);
  if (call.constructs || !(isKnown || isStored || SENDING.test(name))) return [];
  const isPhp = familyOf(call.file.language) === "php";
  // Livewire's `$this->dispatch("saved")` goes to the browser.
  if (
    isPhp &&
    (!isKnown || (receiver && flow.isSelf(receiver) && flow.literalAt(positional[0]) !== undefined))
  )
    return [];
  const callees = functionsAt(flow, call.callee);
  if (isPhp) {
    // `Ship::dispatch($order)` makes the message itself.
    const own =
      callees.length === 0 && /^(dispatch|withChain|broadcast)/.test(name) ? classesAt(flow, receiver) : [];
    if (own.length > 0 && !own.some((it) => baseNamesOf(flow, it).includes("Facade")))
      return own.map((type) => messageOf(flow, topics, type));
  } else if (callees.length === 0 && !isKnown && !/^(add|append)$/i.test(name)) return [];

  // A function that takes only this class is a helper, and what it does with the message is read there.
  const taken = callees.flatMap((callee) => {
    const parameters = flow.functionAt(flow.valueOf(callee))?.parameters ?? [];
    return parameters.map(({ type }): Origin => ({ file: callee.file, expr: type }));
  });
  const isHelpers = ({ type }: Message) =>
    type &&
    !/^(publish|dispatch|enqueue)/i.test(name) &&
    taken.some((it) => typesOf(flow, it).some((other) => isSameSite(other, type)));
  const isFirstOnly =
    callees.length === 0 && !/^(php|go)$/.test(call.file.language) && !name.startsWith("Schedule");
  const given = (isFirstOnly ? positional.slice(0, 1) : positional).flatMap((it) => flow.items(it));
  const messages = given.flatMap((it) => messagesAt(flow, topics, it)).filter((it) => !isHelpers(it));
  if (messages.length > 0 || !isKnown)
    return [...messages, ...(isKnown ? namesGiven(flow, topics, call) : [])];
  // MassTransit makes the message of an anonymous object.
  const [type] = name === "GetResponse" || name === "InvokeAsync" ? [] : flow.typeArgumentsOf(call);
  return [...messagesNamed(flow, topics, type), ...namesGiven(flow, topics, call)];
}

/** PHP's events may go by a name, which Symfony takes after the event. */
function namesGiven(flow: Flow, topics: Topics, { file, name, receiver, positional }: Call): Message[] {
  const isDispatcher = name === "dispatch" && receiver;
  if (file.language !== "php" || !(isDispatcher || name === "event")) return [];
  const names = positional
    .slice(0, 2)
    .filter((it) => flow.literalAt(it) !== undefined || /^[A-Z_]+$/.test(flow.nameAt(it)));
  return messagesNamed(flow, topics, names[0]);
}
