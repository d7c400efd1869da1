// ASP.NET's tag helpers and `Url` and `Html` helpers name an action or a page, and leave out what the view's own has.

import { folderOf } from "../../../../base/folders.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { actionName, pageName, UNTOLD } from "../../frameworks/aspnet/names.ts";
import { methodsIn, orElse, words } from "../../names.ts";
import { HostCode } from "./host-code.ts";
import type { Destination, PageContext, PageReader, Sending } from "./types.ts";

const PLACE = /(?:^|\/)(?:Areas\/([^/]{1,200})\/)?(Views|Pages)\/(.{1,400})\.cshtml$/;
/** By receiver and method, the tag helpers that its first arguments stand for. */
const HELPERS: Record<string, string> = {
  "Url.Action": "action controller",
  "Url.ActionLink": "action controller",
  "Url.Page": "page page-handler",
  "Url.PageLink": "page page-handler",
  "Url.RouteUrl": "route",
  "Html.ActionLink": "text action controller",
  "Html.BeginForm": "action controller",
};

export function aspnetReader(context: PageContext): PageReader {
  const { flow, file, named } = context;
  const [, ownArea = "", kind, place = ""] = PLACE.exec(file.path) ?? [];
  const view = place.slice(place.lastIndexOf("/") + 1);
  const folder = file.path.split("/").at(-2) ?? "";

  function helped(helpers: Record<string, string>): Destination[] {
    const { action, controller, page, route, area = ownArea, "page-handler": handler } = helpers;
    if (route) return [{ name: route }];
    if (page !== undefined || (!action && !controller && kind === "Pages")) {
      const path = page?.startsWith("/") ? page : page ? `${folderOf(place)}/${page}` : place;
      return [{ name: pageName(area, path, handler ?? "") }];
    }
    const names = [area, UNTOLD].map((it) =>
      actionName(it, controller ?? folder, action ?? (controller ? "Index" : view)),
    );
    const name = names.find((it) => named(it).length > 0);
    if (name || controller) return name ? [{ name }] : [];
    // A shared view is shown by any controller, so the action's name alone must tell.
    const anywhere = actionName(UNTOLD, UNTOLD, action ?? HOLE);
    const controllers = new Set(named(anywhere).map(({ handlers }) => handlers[0]?.file));
    return controllers.size === 1 ? [{ name: anywhere, isGuess: true }] : [];
  }

  const textAt = (value: Origin | undefined) => {
    const call = flow.callAt(value);
    return call?.name === "nameof" && call.positional[0]
      ? flow.nameAt(call.positional[0])
      : textOf(flow, value);
  };
  const host = new HostCode(context, (call) => {
    const keys = call.receiver && HELPERS[`${flow.nameAt(call.receiver)}.${call.name}`];
    if (!keys) return undefined;
    const given = words(`${keys} area`).flatMap((key, at) => {
      const value =
        flow.option(call, key, `${key}Name`) ?? (key === "area" ? undefined : call.positional[at]);
      // Route values may stand in the place of the controller, but a first argument that cannot be read is unknown.
      const text =
        textAt(value) ?? (value && key === keys.replace("text ", "").split(" ")[0] ? HOLE : undefined);
      return text === undefined ? [] : [[key, text]];
    });
    return helped(Object.fromEntries(given));
  });

  function sentBy(call: Call): Sending[] {
    if (!call.receiver || flow.nameAt(call.receiver) !== "Html" || !HELPERS[`Html.${call.name}`]) return [];
    const given = call.positional.filter((it) => flow.memberAt(it)).flatMap((it) => methodsIn(flow, it));
    const methods = orElse(given, [call.name === "BeginForm" ? "POST" : "GET"]);
    return [{ line: call.line, methods, to: host.destinations(call) }];
  }

  return {
    read: (hole) => host.valuesIn(hole).flatMap((it) => host.destinations(it)),
    helped,
    rest: () => [...flow.code(file).calls.flatMap(sentBy), ...host.unused()],
  };
}
