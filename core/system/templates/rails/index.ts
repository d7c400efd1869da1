import { languagesOfFamily } from "../../../base/languages.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import type { Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { CONTROLLER_FILE, RailsControllers } from "../../reading/rails-controllers.ts";
import type { Connection, WiringReader } from "../../wiring/types.ts";
import { Components } from "./components.ts";
import { Conventions } from "./conventions.ts";
import { formatsOf, RENDERS, rendererOf, wantedBy, withFallback } from "./render-calls.ts";
import { type Lookup, Requests } from "./requests.ts";
import { addSpeltNames } from "./spelt-names.ts";
import { Views, viewAt } from "./views.ts";

const VIEW_CODE = /(?:^|\/)(?:app\/(?:views|helpers|components)\/|[^/]*_(?:helper|component)\.rb$)/;

/** Who renders each view of a Rails application. */
export const rails: WiringReader = {
  name: "rails-views",
  filters: [
    {
      languages: languagesOfFamily("ruby"),
      needs: {
        languages: languagesOfFamily("ruby"),
        path: /(?:^|\/)app\/(?:controllers|mailers|views|components)\//,
      },
      signs: [...RENDERS, "turbo_stream"],
      spells: ["partial", "broadcast", "broadcasts"],
      path: CONTROLLER_FILE,
    },
  ],

  async read(files, flow) {
    const views = new Views(flow.snapshot);
    const controllers = new RailsControllers(flow);
    const components = new Components(flow);
    const requests = new Requests(views);
    const reader = new CallReader(flow, controllers, components, requests);
    const connections = files.flatMap((file) => flow.code(file).calls.flatMap((call) => reader.read(call)));
    const conventions = new Conventions(flow, controllers, requests);
    for (const controller of controllers.all) {
      conventions.addActions(controller);
      conventions.addLayout(controller, views);
    }
    for (const controller of controllers.all) conventions.addViewsWithoutMethods(controller, views);
    await addSpeltNames(flow.snapshot, files, views, requests);
    return {
      offers: views.offers(),
      requests: requests.all,
      connections: connections.concat(components.ofClasses()),
    };
  },
};

class CallReader {
  readonly #flow: Flow;
  readonly #controllers: RailsControllers;
  readonly #components: Components;
  readonly #requests: Requests;

  constructor(flow: Flow, controllers: RailsControllers, components: Components, requests: Requests) {
    this.#flow = flow;
    this.#controllers = controllers;
    this.#components = components;
    this.#requests = requests;
  }

  read(call: Call): Connection[] {
    const flow = this.#flow;
    const { file, name } = call;
    if (call.items.length === 0 && !name.startsWith("broadcast")) return [];
    const isKnown =
      RENDERS.includes(name) || name.startsWith("broadcast") || flow.code(file).entry(call.items, "partial");
    if (!isKnown && !(call.receiver && flow.calledNameAt(call.receiver) === "turbo_stream")) return [];
    const type = this.#typeAround(file, call.owner);
    const isController =
      (type && this.#controllers.having(type).length > 0) || file.path.includes("app/controllers/");
    const isView = file.language !== "ruby" || VIEW_CODE.test(file.path);
    const renderer = rendererOf(flow, call, isController ? "controller" : isView ? "view" : undefined);
    const object =
      flow.option(call, "renderable") ??
      (name.startsWith("broadcast") ? undefined : call.positional.at(renderer ? 0 : -1));
    const rendered = this.#components.rendering(call, object);
    if (rendered.length > 0) return rendered;
    for (const wanted of wantedBy(flow, call, renderer, type)) {
      const lookups = this.#lookups(call, type);
      const found = lookups.filter((lookup) => this.#requests.add(call, wanted, lookup));
      if (found.length > 0 && wanted.reason === "name-only") break;
      if (found.length === 0 && !isController && lookups[0])
        this.#requests.addFromAnyFolder(call, wanted, lookups[0]);
    }
    return [];
  }

  /** One for each controller that may be running when the call is made. */
  #lookups(call: Call, type: Site | undefined): Lookup[] {
    const controllers = this.#controllers;
    const view = viewAt(call.file);
    const formats = formatsOf(this.#flow, call) ?? (view?.format ? withFallback(view.format) : undefined);
    if (view) {
      const controller = controllers.named(view.folder);
      return [
        { prefixes: controller ? controllers.prefixesOf(controller) : [view.folder, "application"], formats },
      ];
    }
    const running = type ? controllers.having(type) : [];
    if (running.length === 0) return [{ prefixes: ["application", ""], formats: formats ?? ["html"] }];
    return running.map((controller) => ({
      prefixes: [...controllers.prefixesOf(controller), ""],
      formats,
      reason: running.length === 1 || (type && controllers.at(type)) === controller ? undefined : "dispatch",
    }));
  }

  #typeAround(file: IndexedFile, owner: number): Site | undefined {
    const declarations = this.#flow.snapshot.declarations(file);
    for (let at = owner; at !== TOP_LEVEL; at = declarations[at]?.parent ?? TOP_LEVEL)
      if (/^(?:class|module)$/.test(declarations[at]?.kind ?? "")) return { file, declaration: at };
    return undefined;
  }
}
