import type { Origin, Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { methodOf, typesOf } from "../../../reading/handlers.ts";
import { orElse } from "../../names.ts";
import { fromRegExp } from "../../paths.ts";
import { mappingOf, type RouterAction, STANDARD_ACTIONS } from "./views.ts";

/** What a router maps. A subclass may list its own `routes`, or add methods to the standard ones. */
export function actionsOf(flow: Flow, router: Origin | undefined): RouterAction[] {
  const [type] = router ? typesOf(flow, router) : [];
  if (!type) return STANDARD_ACTIONS;
  const added = hierarchyOf(flow, type).flatMap((owner) => addedIn(flow, owner));
  return [...listedIn(flow, type), ...added];
}

function listedIn(flow: Flow, type: Site): RouterAction[] {
  const field = methodOf(flow, type, "routes");
  const items = field ? flow.items(flow.valueOf(field)) : [];
  const own = items
    .flatMap((item) => flow.items(item))
    .flatMap((item) => flow.madeBy(item) ?? [])
    .flatMap((route) => {
      const url = textOf(flow, flow.option(route, "url") ?? route.positional[0]) ?? "";
      const name = textOf(flow, flow.option(route, "name") ?? route.positional[2]) ?? "";
      return mappingOf(flow, flow.option(route, "mapping") ?? route.positional[1]).map((action) => ({
        ...action,
        url: fromRegExp(url.replace("{trailing_slash}", "")),
        suffix: name.replace("{basename}-", ""),
      }));
    });
  const keepsStandard = items.some((item) => flow.origins(item).some((it) => flow.nameAt(it) === "routes"));
  return keepsStandard ? [...STANDARD_ACTIONS, ...own] : orElse(own, STANDARD_ACTIONS);
}

/** `self.routes[0].mapping.update({...})`. The first standard route is the list's, and the third the detail's. */
function addedIn(flow: Flow, { file, declaration }: Site): RouterAction[] {
  const { start = 0, end = 0 } = flow.snapshot.declarations(file)[declaration] ?? {};
  return flow.code(file).calls.flatMap(({ name, receiver, positional, line }) => {
    const mapping = name === "update" && line >= start && line <= end ? flow.memberAt(receiver) : undefined;
    const position = mapping?.name === "mapping" ? flow.positionAt(mapping.holder) : undefined;
    const route = STANDARD_ACTIONS.find(({ suffix }) => suffix === ["list", "", "detail"][position ?? -1]);
    return route ? mappingOf(flow, positional[0]).map((action) => ({ ...route, ...action })) : [];
  });
}
