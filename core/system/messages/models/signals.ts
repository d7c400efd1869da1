// The signals of Django, and those of Celery, Flask and Blinker, which are used in the same way.
import { TERMS } from "../../../extract/terms.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { words } from "../../http/names.ts";
import { handlersOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { annotationsOf, classesAt, classesNamed, sitesIn, spellingOf } from "../code.ts";
import { type Topic, Topics } from "../topics.ts";
import { type Changes, eventOf, readChanges } from "./changes.ts";

const [SAVE, DELETE] = ["pre_save post_save", "pre_delete post_delete"];
const MAY_SAVE = "pre_save? post_save?";
const CHANGES: Changes = {
  ofRow: { save: SAVE, asave: SAVE, delete: DELETE, adelete: DELETE },
  ofClass: {
    create: SAVE,
    acreate: SAVE,
    create_user: SAVE,
    update_or_create: SAVE,
    get_or_create: MAY_SAVE,
    delete: DELETE,
  },
  givesRow: /^(a?get|a?create|first|last|latest|earliest|get_object_or_404)$/,
};
const SENDS = words("send send_robust asend asend_robust");

const languages = ["python"] as const;
const needs = {
  languages,
  imports: words(
    "django.dispatch django.db.models.signals django.contrib.auth.signals celery.signals blinker flask.signals",
  ),
};

export const signals: WiringReader = {
  name: "signals",
  filters: [
    {
      languages,
      needs,
      calls: words("receiver connect connect_via"),
      words: words("signal signals receiver"),
      imports: needs.imports,
    },
  ],
  read(files, flow) {
    const topics = new Topics(flow, "signals");
    const models: Site[] = [];
    const names = new Set<string>();
    const connect = (given: Origin | undefined, call: Call, handlers: (Site | Handler)[]) => {
      for (const { signal, isOwn } of flow.items(given).flatMap((it) => signalsAt(flow, topics, it))) {
        const sender =
          flow.option(call, "sender") ?? (call.name === "connect" ? call.positional[1] : undefined);
        const senders = isOwn ? [] : sendersAt(flow, sender);
        const isOfModel = /^(pre|post)_(save|delete)$/.test(signal.name);
        names.add(signal.name);
        if (isOfModel) models.push(...senders);
        for (const model of senders) topics.handle(eventOf(topics, model, signal.name), handlers, call);
        if (senders.length > 0) continue;
        // A library's model, or a sender that cannot be told.
        const label = sender && (textOf(flow, sender) ?? spellingOf(flow, sender).join("."));
        if (label && !isOwn) topics.handle({ name: `${label}.${signal.name}` }, handlers, call);
        else topics.handle(signal, handlers, call, sender && "conditional");
      }
    };
    for (const file of files) {
      const marks = new Set<Call>();
      for (const site of sitesIn(flow, file)) {
        for (const mark of annotationsOf(flow, site)) {
          marks.add(mark);
          if (mark.name === "receiver")
            connect(flow.option(mark, "signal") ?? mark.positional[0], mark, [site]);
          else if (mark.name.startsWith("connect")) connect(mark.receiver, mark, [site]);
        }
      }
      for (const call of flow.code(file).callsNamed("connect"))
        if (!marks.has(call))
          connect(call.receiver, call, handlersOf(flow, flow.option(call, "receiver") ?? call.positional[0]));
    }
    for (const file of filesWithAny(flow.snapshot, "structure", [...names].map(TERMS.mention)))
      for (const call of SENDS.flatMap((name) => flow.code(file).callsNamed(name)))
        readSend(flow, topics, call);
    readChanges(flow, topics, CHANGES, models);
    return topics;
  },
};

function readSend(flow: Flow, topics: Topics, call: Call): void {
  const sender = flow.option(call, "sender") ?? call.positional[0];
  for (const { signal } of call.receiver ? signalsAt(flow, topics, call.receiver) : []) {
    const narrower = sendersAt(flow, sender).map((model) => eventOf(topics, model, signal.name));
    for (const topic of [signal, ...narrower]) if (topics.isHandled(topic)) topics.publish(topic, call);
  }
}

/** A variable that holds a `Signal()`, or something from a library's module of signals. */
function signalsAt(flow: Flow, topics: Topics, value: Origin): { signal: Topic; isOwn: boolean }[] {
  const own = flow.binder
    .named(value.file, value.expr)
    .filter((it) => /signal$/i.test(flow.callAt(flow.valueOf(it))?.name ?? ""));
  if (own.length > 0) return own.map((it) => ({ signal: topics.namedBy(it), isOwn: true }));
  return flow.binder.evaluate(value.file, value.expr).flatMap((it) => {
    const path = it.kind === "external" ? [...it.module.split("."), ...it.path] : [];
    return path.at(-2) === "signals" ? { signal: { name: path.at(-1) ?? "" }, isOwn: false } : [];
  });
}

/** A class, or `"shop.Bill"`. */
function sendersAt(flow: Flow, sender: Origin | undefined): Site[] {
  const [app, name] = flow.literalAt(sender)?.split(".") ?? [];
  if (!sender || !name) return classesAt(flow, sender);
  return classesNamed(flow, sender.file, name).filter(({ file }) => `/${file.path}`.includes(`/${app}/`));
}
