import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { listedTexts, textOf, textsOf } from "../../../link/flow/strings.ts";
import { ASSUMED } from "../paths.ts";

/** The routes that nearly every use of Devise has. Which others it adds depends on the model. */
const ROUTES = [
  { group: "sessions", action: "create", method: "POST", name: "sign_in", defaultSegment: "sign_in" },
  { group: "sessions", action: "destroy", method: "DELETE", name: "sign_out", defaultSegment: "sign_out" },
  { group: "registrations", action: "create", method: "POST", name: "registration", defaultSegment: "" },
];

/** What `devise_for :users` adds. */
export function deviseRoutes(flow: Flow, call: Call) {
  const option = (name: string) => flow.option(call, name);
  const groups = (name: string) => listedTexts(flow, option(name)).map((it) => it.replace(/s?$/, "s"));
  const [only, skipped] = [groups("only"), groups("skip")];
  const kept = ROUTES.filter(
    ({ group }) =>
      (!option("only") || only.includes(group)) && !skipped.includes(group) && !skipped.includes("alls"),
  );
  return textsOf(flow, call.positional[0]).flatMap((resource) =>
    kept.map(({ group, action, method, name, defaultSegment }) => {
      const segment = textOf(flow, flow.entry(option("path_names"), name)) ?? defaultSegment;
      const path = `${textOf(flow, option("path")) ?? resource}/${segment}${ASSUMED}`;
      return { method, path, action, controller: textOf(flow, flow.entry(option("controllers"), group)) };
    }),
  );
}
