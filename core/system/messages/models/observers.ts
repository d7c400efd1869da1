// Eloquent's observers, and the closures that a model gives to its own events.
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { words } from "../../http/names.ts";
import { handlersOf } from "../../reading/handlers.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { annotationsOf, classesAt, methodsOf, nameOf, sitesIn } from "../code.ts";
import { Topics } from "../topics.ts";
import { type Changes, eventOf, readChanges } from "./changes.ts";

const EVENTS = words(
  "retrieved creating created updating updated saving saved deleting deleted trashed forceDeleting forceDeleted restoring restored replicating",
);
const OBSERVED = new RegExp(`^(${EVENTS.join("|")})$`);
const CREATE = "saving creating created saved";
const SAVE = "saving creating? created? updating? updated? saved";
const DELETE = "deleting deleted";
const CHANGES: Changes = {
  ofRow: {
    save: SAVE,
    saveOrFail: SAVE,
    update: "saving updating updated saved",
    delete: DELETE,
    forceDelete: `${DELETE} forceDeleting forceDeleted`,
    restore: "restoring restored",
  },
  ofClass: {
    create: CREATE,
    forceCreate: CREATE,
    updateOrCreate: SAVE,
    firstOrCreate: "saving? creating? created? saved?",
    destroy: DELETE,
  },
  givesRow:
    /^(find|findOrFail|first|firstOrFail|firstWhere|firstOrNew|firstOrCreate|updateOrCreate|create|sole|make)$/,
};

const languages = ["php"] as const;

export const observers: WiringReader = {
  name: "observers",
  filters: [{ languages, signs: ["observe", "ObservedBy"], methods: words("booted boot") }],
  read(files, flow) {
    const topics = new Topics(flow, "eloquent");
    const models: Site[] = [];
    const observe = (model: Site, given: Origin | undefined) => {
      models.push(model);
      for (const method of flow.items(given).flatMap((it) => observingMethods(flow, it)))
        topics.handle(eventOf(topics, model, nameOf(flow, method)), [method]);
    };
    for (const file of files) {
      for (const site of sitesIn(flow, file)) {
        for (const mark of annotationsOf(flow, site))
          if (mark.name === "ObservedBy") observe(site, mark.positional[0]);
        const lists = nameOf(flow, site) === "observers" ? flow.origins(flow.valueOf(site)) : [];
        for (const { key, value } of lists.flatMap((list) => flow.keyedEntries(file, list)))
          for (const model of classesAt(flow, key)) observe(model, value);
      }
      for (const call of flow.code(file).calls) {
        const [given] = call.positional;
        if (call.name !== "observe" && !(EVENTS.includes(call.name) && flow.functionAt(given))) continue;
        for (const model of classesAt(flow, call.receiver)) {
          observe(model, given);
          if (call.name !== "observe")
            topics.handle(eventOf(topics, model, call.name), handlersOf(flow, given), call);
        }
      }
    }
    readChanges(flow, topics, CHANGES, models);
    return topics;
  },
};

function observingMethods(flow: Flow, observer: Origin): Site[] {
  return classesAt(flow, flow.callAt(observer)?.callee ?? observer).flatMap((type) =>
    methodsOf(flow, type, OBSERVED),
  );
}
