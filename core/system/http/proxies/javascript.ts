import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, listedTexts, textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { contextRewrites, nextRewrite } from "./gateways.ts";
import { exchange, exchangedBy, type Rewrite, underPrefix } from "./rule.ts";

/** `.replace(/^\/api/, "")`, or the same with a string. */
const REPLACEMENT =
  /\.replace\(\s*(?:\/((?:\\.|[^\\/\n])+)\/\w*|["'`]([^"'`\n]+)["'`])\s*,\s*["'`]([^"'`\n]*)["'`]/;

/** The proxies of Vite, webpack, Angular and Nuxt, the rewrites of Next.js, and http-proxy-middleware's options. */
export function javascriptRewrites(flow: Flow, file: IndexedFile, text: string): Rewrite[] {
  const code = flow.code(file);
  const lines = text.split("\n");
  const textIn = (object: Origin, name: string) => textOf(flow, flow.entry(object, name));

  /** The index has no regular expressions, so a function that rewrites is read from its text. */
  const exchangesOf = (options: Origin) =>
    flow.origins(flow.entry(options, "rewrite") ?? flow.entry(options, "pathRewrite")).flatMap((rewrite) => {
      const entries = flow.objectAt(rewrite);
      if (entries) return entries.map(({ name, value }) => exchangedBy(name, textOf(flow, value) ?? HOLE));
      const written = rewrite.file === file ? flow.functionAt(rewrite) : undefined;
      const source = written ? lines.slice(written.start - 1, written.end).join("\n") : "";
      const [, pattern, literal, replacement = HOLE] = REPLACEMENT.exec(source) ?? [];
      return exchangedBy(pattern ?? literal ?? "", replacement);
    });
  const proxied = (contexts: string[], options: Origin) =>
    flow.entry(options, "target")
      ? contexts.flatMap((it) => contextRewrites(it, exchangesOf(options), textIn(options, "target") ?? HOLE))
      : [];

  const byKey = code.entries.flatMap(({ name, value }) => {
    if (!/^\^?\//.test(name)) return [];
    const target = textOf(flow, value);
    return target?.includes("://") ? contextRewrites(name, [], target) : proxied([name], value);
  });
  const byOptions = code.values().flatMap((object) => {
    if (!flow.objectAt(object)) return [];
    const isRedirect = flow.entry(object, "permanent") ?? flow.entry(object, "statusCode");
    if (flow.entry(object, "destination"))
      return isRedirect ? [] : nextRewrite(textIn(object, "source"), textIn(object, "destination"));
    return proxied(
      listedTexts(flow, flow.entry(object, "context") ?? flow.entry(object, "pathFilter")),
      object,
    );
  });
  const inMiddleware = code.calls.flatMap(({ name, positional: [first, second] }) => {
    const contexts = listedTexts(flow, first).filter((it) => it.startsWith("/"));
    if (name === "createProxyMiddleware") return second ? proxied(contexts, second) : [];
    const made = name === "use" ? flow.madeBy(second) : undefined;
    const options = made?.name === "createProxyMiddleware" ? made.positional.at(-1) : undefined;
    if (!options) return [];
    // Since version 3 the path at which the middleware is mounted is not sent on.
    const path = exchange("/", exchangesOf(options)[0]);
    const mounted = contexts.map((it) => underPrefix(it, path, textIn(options, "target") ?? HOLE));
    return [...proxied(contexts, options), ...mounted];
  });
  return [...byKey, ...byOptions, ...inMiddleware];
}
