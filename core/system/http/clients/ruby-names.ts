import { cached } from "../../../base/remember.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { engineAround, isolatedEngines } from "../frameworks/rails/engines.ts";
import { methodsIn } from "../names.ts";
import { nameBehind, namedRoutes, type RouteNaming } from "./named-routes.ts";

const HELPER = /^(\w+)_(?:path|url)$/;
/** What holds the application's helpers, and what holds those of the code around it. */
const APPLICATION = /^(main_app|url_helpers|app)$|(routes|router|url_?helpers?|urls)$/i;
const VIEW = /^(helpers|h|view_context|view|controller|context|template)$/;
const FORMS = /^(button_to|form_with|form_for|form_tag)$/;

const RAILS: RouteNaming = {
  client: "rails",
  filters: [{ languages: ["ruby"], signEndings: ["_path", "_url"] }],
  nameOf: routeNameOf,
  senders: /^(get|post|put|patch|delete|head|options)$/,
  methodOf(flow, call) {
    if (call.name !== "link_to" && !FORMS.test(call.name)) return undefined;
    const given = flow.option(call, "method") ?? flow.entry(flow.option(call, "data"), "turbo_method");
    return methodsIn(flow, given)[0] ?? (call.name === "link_to" ? undefined : "POST");
  },
};

/** Rails' `bill_path` and `bill_url`. */
export const railsHelpers = namedRoutes(RAILS);

/** `bill` for a value that `bill_path(b)` made. An engine's route has the engine's name before it. */
export function routeNameAt(flow: Flow, value: Origin | undefined): string | undefined {
  return nameBehind(flow, value, RAILS);
}

export function routeNameOf(flow: Flow, call: Call): string | undefined {
  const name = HELPER.exec(call.name)?.[1];
  if (!name) return undefined;
  const { file, receiver, callee } = call;
  const holder =
    receiver && !flow.isSelf(receiver) ? flow.calledNameAt(receiver).replace("@", "") : undefined;
  if (isolatedEngines(flow).some((engine) => engine.name === holder)) return `${holder}.${name}`;
  if (holder !== undefined && !APPLICATION.test(holder) && !VIEW.test(holder)) return undefined;
  if (flow.binder.named(file, callee.expr).length > 0 || (!receiver && isOtherMethod(flow, call)))
    return undefined;
  const engine = holder !== undefined && APPLICATION.test(holder) ? undefined : engineAround(flow, file);
  return engine ? `${engine.name}.${name}` : name;
}

/** A model's column, or what a spec defines with `let`. */
function isOtherMethod(flow: Flow, { file, name, items }: Call): boolean {
  if (items.length > 0) return false;
  const { calls } = flow.code(file);
  const defined = cached(definedNames, calls, () => {
    const definitions = calls.filter((it) => /^(let!?|subject|delegate|attributes?)$/.test(it.name));
    return new Set(definitions.flatMap(({ positional }) => positional.map((it) => flow.literalAt(it))));
  });
  return defined.has(name) || /(^|\/)app\/models\//.test(file.path);
}

const definedNames = new WeakMap<readonly Call[], Set<string | undefined>>();
