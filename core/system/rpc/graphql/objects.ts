// JavaScript's resolvers that are entries of objects: resolver maps, graphql-js, Pothos and Nexus.

import { JAVASCRIPT } from "../../../base/languages.ts";
import { SPREAD } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Entry } from "../../../link/flow/file-values.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { handlersOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import { ROOTS, type Root, rootNamed } from "./documents.ts";
import type { Resolver, ResolverStyle } from "./resolver.ts";

const MAX_DEPTH = 3;
const BUILDER = /^(query|mutation|subscription)(Field|Fields|Type)$/;

/** What a function returns, or else the value itself. */
const results = (flow: Flow, value: Origin | undefined) =>
  flow.origins(value).flatMap((it) => {
    const returns = flow.functionAt(it)?.returns;
    return returns === undefined ? it : flow.origins({ file: it.file, expr: returns });
  });

function entriesOf(flow: Flow, value: Origin | undefined, depth = 0): Entry[] {
  const entries = depth > MAX_DEPTH ? [] : results(flow, value).flatMap((it) => flow.objectAt(it) ?? []);
  return entries.flatMap((it) => (it.name === SPREAD ? entriesOf(flow, it.value, depth + 1) : it));
}

/** The `subscribe` or `resolve` of a field's options, which a call such as `t.field({ ... })` may be given. */
function configured(flow: Flow, values: Origin[]): Handler[] {
  const options = values.flatMap((it) => flow.callAt(it)?.positional ?? it);
  const named = (name: string) => options.flatMap((it) => handlersOf(flow, flow.entry(it, name)));
  return [...named("subscribe"), ...named("resolve")];
}

function fields(flow: Flow, root: Root, object: Origin | undefined): Resolver[] {
  return entriesOf(flow, object).flatMap(({ name, value }) => {
    const given = configured(flow, flow.origins(value));
    const handlers = given.length > 0 ? given : handlersOf(flow, value);
    return handlers.length > 0 ? { root, field: name, handlers } : [];
  });
}

function built(flow: Flow, call: Call): Resolver[] {
  const [first, second] = call.positional;
  if (call.name === "GraphQLObjectType") {
    const root = rootNamed(textOf(flow, flow.option(call, "name")) ?? "");
    return root ? fields(flow, root, flow.option(call, "fields")) : [];
  }
  const [, kind = "", shape] = BUILDER.exec(call.name) ?? [];
  const root = rootNamed(kind);
  if (!root) return [];
  if (shape !== "Field") return fields(flow, root, shape === "Type" ? flow.option(call, "fields") : first);
  const field = textOf(flow, first);
  const at = { file: call.file.path, line: call.line };
  return field && second ? [{ root, field, at, handlers: configured(flow, results(flow, second)) }] : [];
}

export const OBJECT_STYLE: ResolverStyle = {
  languages: JAVASCRIPT,
  path: /resolver|graphql/i,
  words: [
    "resolver",
    "resolvers",
    "graphql",
    "apollo",
    "gql",
    ...ROOTS.flatMap((root) => ["field", "fields", "type"].map((it) => root.toLowerCase() + it)),
  ],
  read(flow, file) {
    const code = flow.code(file);
    const constants = flow.snapshot
      .declarations(file)
      .flatMap(({ name, kind }, declaration) =>
        kind === "constant" ? { name, value: flow.valueOf({ file, declaration }) } : [],
      );
    const maps = [...code.entries, ...constants].flatMap(({ name, value }) => {
      const type = flow.isTyped(value) ? flow.nameAt(value) : "";
      const root = ROOTS.find((it) => it === name || type === `${it}Resolvers`);
      return root && !flow.origins(value).some((it) => flow.functionAt(it)) ? fields(flow, root, value) : [];
    });
    return [...maps, ...code.calls.flatMap((call) => built(flow, call))];
  },
};
