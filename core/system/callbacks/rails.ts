import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { listedTexts } from "../../link/flow/strings.ts";
import { declaredHandler } from "../reading/handlers.ts";
import { CONTROLLER_FILE, type Controller, RailsControllers } from "../reading/rails-controllers.ts";
import type { Connection, WiringReader } from "../wiring/types.ts";

const FILTER = /^(skip_)?(?:prepend_|append_)?(before|after|around)_(?:action|filter)$/;

/** Each action of a controller calls the filters that run for it. The symbols themselves are bound like any name. */
export const railsFilters: WiringReader = {
  name: "rails-filters",
  filters: [{ languages: ["ruby"], path: CONTROLLER_FILE }],
  read(_, flow) {
    const controllers = new RailsControllers(flow);
    return { connections: controllers.all.flatMap((controller) => filtersOf(flow, controllers, controller)) };
  },
};

function filtersOf(flow: Flow, controllers: RailsControllers, controller: Controller): Connection[] {
  const methods = controllers.methodsOf(controller);
  const macros = controllers.macrosOf(controller).flatMap((call) => {
    const [, skip, phase] = FILTER.exec(call.name) ?? [];
    const names = phase ? call.positional.flatMap((value) => listedTexts(flow, value)) : [];
    return names.map((name) => ({ call, name, key: `${phase} ${name}`, skips: skip !== undefined }));
  });
  const helpers = controllers.macrosOf(controller).filter(({ name }) => name === "helper_method");
  const notActions = new Set([
    ...macros.map(({ name }) => name),
    ...helpers.flatMap(({ positional }) => positional.flatMap((value) => listedTexts(flow, value))),
  ]);
  const { file, declaration: type } = controller.site;
  return [...methods].flatMap(([action, site]) => {
    const { exported, parent, line = 1 } = flow.snapshot.declarationAt(site) ?? {};
    const isAction = exported && /^[a-z]\w*$/.test(action) && !notActions.has(action);
    if (!isAction || site.file !== file || parent !== type || controller.path === "application") return [];
    // A filter that is set again replaces its earlier self.
    const chain = new Map<string, { call: Call; name: string }>();
    for (const macro of macros) {
      const applies = controllers.appliesTo(macro.call, action);
      if (applies && !macro.skips) chain.set(macro.key, macro);
      else if (macro.skips ? applies && !flow.option(macro.call, "if", "unless") : true)
        chain.delete(macro.key);
    }
    return [...chain.values()].flatMap(({ call, name }): Connection[] => {
      const filter = methods.get(name);
      if (!filter) return [];
      const place = { file: file.path, line: call.file === file ? call.line : line, owner: site.declaration };
      return [{ ...place, to: declaredHandler(flow, filter), relation: "calls", basis: "proven" }];
    });
  });
}
