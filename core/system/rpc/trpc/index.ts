import { JAVASCRIPT } from "../../../base/languages.ts";
import { handlersOf } from "../../reading/handlers.ts";
import type { Offer, WiringReader } from "../../wiring/types.ts";
import { PROVEN } from "../common.ts";
import { readClients } from "./clients.ts";
import { ROUTER_NAMES, readApps } from "./routers.ts";

export const trpc: WiringReader = {
  name: "trpc",
  filters: [
    {
      languages: JAVASCRIPT,
      needs: { languages: JAVASCRIPT, signs: ["initTRPC"], imports: ["@trpc/server"] },
      signs: ROUTER_NAMES.filter((name) => name !== "router"),
      // Web frameworks have a `router` too.
      words: ["trpc", "procedure"],
      calls: ROUTER_NAMES,
    },
  ],
  read(files, flow) {
    const apps = readApps(flow, files);
    const offers = apps.flatMap((app) =>
      Array.from(app.procedures, ([name, { call, start }]): Offer => {
        const place = { file: call.file.path, line: start };
        return {
          kind: "rpc",
          space: "trpc",
          scope: app.file.path,
          name,
          ...place,
          ...PROVEN,
          // The input's schema and the middleware are part of a procedure that is written in place.
          handlers: handlersOf(flow, call).map((it) =>
            it.declaration === undefined && it.file === place.file && it.start >= call.line
              ? { ...it, start }
              : it,
          ),
        };
      }),
    );
    return { offers, requests: readClients(flow, apps) };
  },
};
