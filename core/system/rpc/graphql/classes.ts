// Root types that are classes which list their fields: Strawberry, Graphene and graphql-ruby.

import type { Origin, Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { declaredHandler, handlersOf, methodOf, typesOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import { ROOTS, type Root, rootNamed } from "./documents.ts";
import { camelCase, type Resolver, type ResolverStyle } from "./resolver.ts";

const FIELD_DECORATORS = ["field", "mutation", "subscription", "connection"];
const RUN_METHODS = [
  "resolve",
  "resolve_with_lookahead",
  "mutate",
  "mutate_and_get_payload",
  "perform_mutation",
  "subscribe",
];

function namedRoots(flow: Flow, file: IndexedFile): [Root, Site][] {
  return flow.snapshot.declarations(file).flatMap(({ name, kind }, declaration): [Root, Site][] => {
    const site = { file, declaration };
    const root = kind === "class" ? rootNamed(name.split("::").at(-1) ?? "") : undefined;
    return root ? [[root, site]] : [];
  });
}

/** The method that runs a mutation or resolver class, or else the class. A shared base only calls it. */
function classHandlers(flow: Flow, value: Origin | undefined): Handler[] {
  return (value ? typesOf(flow, value) : []).map((type) => {
    const own = flow
      .membersOf(type)
      .find((it) => RUN_METHODS.includes(flow.snapshot.declarationAt(it)?.name ?? ""));
    return declaredHandler(flow, own ?? type);
  });
}

function pythonField(flow: Flow, root: Root, type: Site, member: Site): Resolver[] {
  const { name = "", kind, line = 1 } = flow.snapshot.declarationAt(member) ?? {};
  const decorators = flow.decoratorsOf(member).flatMap((it) => flow.callAt(it) ?? []);
  const call =
    kind === "method"
      ? decorators.find((it) => FIELD_DECORATORS.includes(it.name))
      : flow.madeBy(flow.valueOf(member));
  if (!call || name.startsWith("_")) return [];
  const method =
    kind === "method"
      ? member
      : (methodOf(flow, type, `resolve_${name}`) ?? methodOf(flow, type, `subscribe_${name}`));
  const given =
    flow.option(call, "resolver") ?? (FIELD_DECORATORS.includes(call.name) ? call.positional[0] : undefined);
  const handlers = method
    ? [declaredHandler(flow, method)]
    : given
      ? handlersOf(flow, given)
      : classHandlers(flow, call.receiver);
  const field = textOf(flow, flow.code(call.file).entry(call.items, "name")) ?? camelCase(name);
  return [{ root, field, handlers, at: { file: member.file.path, line } }];
}

const python: ResolverStyle = {
  languages: ["python"],
  words: ["strawberry", "graphene"],
  read(flow, file) {
    const schemas = ["Schema", "build_schema", "build_federated_schema"].flatMap((name) =>
      flow.code(file).callsNamed(name),
    );
    const given = schemas.flatMap((call) =>
      ROOTS.flatMap((root, at) => {
        const value = flow.option(call, root.toLowerCase()) ?? call.positional[at];
        const merged = flow.madeBy(value);
        const parts =
          merged?.name === "merge_types" ? flow.items(merged.positional[1]) : value ? [value] : [];
        return parts.flatMap((it) => typesOf(flow, it)).map((type): [Root, Site] => [root, type]);
      }),
    );
    // A model may be called `Subscription` too.
    const named = namedRoots(flow, file).filter(([root]) => root !== "Subscription");
    return [...given, ...named].flatMap(([root, type]) =>
      hierarchyOf(flow, type)
        .flatMap((it) => flow.membersOf(it))
        .flatMap((member) => pythonField(flow, root, type, member)),
    );
  },
};

const ruby: ResolverStyle = {
  languages: ["ruby"],
  words: ROOTS.flatMap((root) => [`${root}type`, `${root}root`].map((it) => it.toLowerCase())),
  read(flow, file) {
    const code = flow.code(file);
    // `SubscriptionType` is as often the type of a model, whose fields name no class.
    return namedRoots(flow, file).flatMap(([root, type]) =>
      code.callsIn(type.declaration).flatMap((call): Resolver | never[] => {
        const [first] = call.positional;
        const at = { file: file.path, line: call.line };
        const name = call.name === "field" ? textOf(flow, first) : undefined;
        const named = flow.option(call, "resolver", "mutation", "subscription");
        if (!name || (root === "Subscription" && !named)) return [];
        const method = methodOf(flow, type, textOf(flow, flow.option(call, "resolver_method")) ?? name);
        const handlers = named || !method ? classHandlers(flow, named) : [declaredHandler(flow, method)];
        return { root, field: camelCase(name), handlers, at };
      }),
    );
  },
};

export const CLASS_STYLES = [python, ruby];
