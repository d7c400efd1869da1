// Resolvers that are methods: marked by a decorator, or by the name of their class.

import { JAVASCRIPT } from "../../../base/languages.ts";
import type { Declaration } from "../../../extract/facts.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { lowerFirst } from "../../naming.ts";
import { declaredHandler } from "../../reading/handlers.ts";
import { type Root, rootNamed } from "./documents.ts";
import { camelCase, type ResolverStyle } from "./resolver.ts";

type Field = { root: Root | undefined; field: string };

const decoratorsOn = (flow: Flow, site: Site) =>
  flow.decoratorsOf(site).flatMap((it) => flow.callAt(it) ?? []);

function methods(fieldsOf: (flow: Flow, site: Site, method: Declaration) => Field[]): ResolverStyle["read"] {
  return (flow, file) =>
    flow.snapshot.declarations(file).flatMap((method, declaration) => {
      const site = { file, declaration };
      const fields =
        method.kind === "method" || method.kind === "function" ? fieldsOf(flow, site, method) : [];
      return fields.flatMap(({ root, field }) =>
        root ? { root, field, handlers: [declaredHandler(flow, site)] } : [],
      );
    });
}

const importsAny = (flow: Flow, file: IndexedFile, pattern: RegExp) =>
  flow.binder.module(file).imports.some(({ specifier }) => pattern.test(specifier));

/** NestJS, TypeGraphQL, Spring, DGS and MicroProfile. */
const DECORATOR = /^(?:Dgs)?(Query|Mutation|Subscription)(?:Mapping)?$/;

function decorated(flow: Flow, call: Call, { name }: Declaration): Field[] {
  const text = (...options: string[]) => textOf(flow, flow.option(call, ...options));
  const marked = DECORATOR.exec(call.name)?.[1];
  const isGeneral = call.name === "SchemaMapping" || call.name === "DgsData";
  const type = isGeneral ? text("typeName", "parentType") : marked;
  // Spring Data has a `@Query` too.
  if (!type || (call.name === marked && !isFromGraphql(flow, call))) return [];
  const isBean = call.name === marked && !JAVASCRIPT.includes(call.file.language);
  const own = isBean ? lowerFirst(name.replace(/^(?:get|is|set)(?=[A-Z])/, "")) : name;
  return [
    {
      root: rootNamed(type),
      field: text("name", "field", "value") ?? textOf(flow, call.positional[0]) ?? own,
    },
  ];
}

function isFromGraphql(flow: Flow, { file, name }: Call): boolean {
  const { imports } = flow.binder.module(file);
  const named = imports.filter(
    ({ names, specifier }) => names.includes(name) || specifier.endsWith(`.${name}`),
  );
  return (named.length > 0 ? named : imports).some(({ specifier }) => specifier.includes("graphql"));
}

function hotChocolateRoot(flow: Flow, type: Site): Root | undefined {
  const { name = "", start = 0, line = 0 } = flow.snapshot.declarationAt(type) ?? {};
  const nameOf = (value: Origin) => textOf(flow, value) ?? flow.nameAt(value);
  for (const attribute of decoratorsOn(flow, type)) {
    if (/^(?:Query|Mutation|Subscription)Type$/.test(attribute.name)) return rootNamed(attribute.name);
    if (attribute.name !== "ExtendObjectType") continue;
    const code = flow.code(type.file);
    // A type argument is only a reference on the attribute's line.
    const beside = code.facts.references.filter((it) => it.line >= start && it.line <= line);
    const given = [
      ...attribute.positional,
      ...code.entriesAmong(attribute.items).map((it) => it.value),
      ...beside.map((it) => ({ file: type.file, expr: it.target })),
    ];
    return given.map((it) => rootNamed(nameOf(it))).find(Boolean);
  }
  // MediatR's requests are often nested classes of these names.
  const isPlain =
    flow.snapshot.declarationAt(type)?.parent === undefined ||
    flow.snapshot.declarations(type.file)[flow.snapshot.declarationAt(type)?.parent ?? -1]?.kind === "module";
  return isPlain && flow.writtenBasesOf(type).length === 0 ? rootNamed(name) : undefined;
}

export const METHOD_STYLES: ResolverStyle[] = [
  {
    languages: [...JAVASCRIPT, "java", "kotlin"],
    words: ["graphql"],
    read: methods((flow, site, method) =>
      decoratorsOn(flow, site).flatMap((call) => decorated(flow, call, method)),
    ),
  },
  {
    // Ariadne: `@query.field("bills")`.
    languages: ["python"],
    words: ["ariadne"],
    read: methods((flow, site) =>
      decoratorsOn(flow, site).flatMap(({ name, receiver, positional }) => {
        const made = name === "field" ? flow.madeBy(receiver) : undefined;
        const field = textOf(flow, positional[0]);
        return made && field ? { root: rootNamed(textOf(flow, made.positional[0]) ?? made.name), field } : [];
      }),
    ),
  },
  {
    // gqlgen.
    languages: ["go"],
    words: ["queryresolver", "mutationresolver", "subscriptionresolver"],
    read: methods((_flow, _site, { name, container = "", exported }) =>
      exported && /^[a-z]+Resolver$/.test(container)
        ? [{ root: rootNamed(container.slice(0, -"Resolver".length)), field: lowerFirst(name) }]
        : [],
    ),
  },
  {
    languages: ["rust"],
    words: ["async_graphql", "juniper"],
    read: methods((flow, { file }, { name, container = "" }) =>
      name !== "new" && importsAny(flow, file, /^(?:async_graphql|juniper)/)
        ? [{ root: rootNamed(container), field: camelCase(name) }]
        : [],
    ),
  },
  {
    languages: ["csharp"],
    words: ["query", "mutation", "subscription"],
    read: methods((flow, site, { name, parent, container = "" }) => {
      const attributes = decoratorsOn(flow, site);
      if (parent === undefined || !flow.hasModifier(site, "public") || container.endsWith(name)) return [];
      if (attributes.some((it) => it.name === "GraphQLIgnore")) return [];
      const marked = attributes.map((it) => rootNamed(it.name)).find(Boolean);
      const given = textOf(flow, attributes.find((it) => it.name === "GraphQLName")?.positional[0]);
      const field = given ?? lowerFirst(name.replace(/^Get(?=[A-Z])/, "").replace(/Async$/, ""));
      const root = marked ?? hotChocolateRoot(flow, { file: site.file, declaration: parent });
      // Another method of that class only opens the stream.
      const isHelper = root === "Subscription" && !attributes.some((it) => it.name.startsWith("Subscri"));
      return isHelper ? [] : [{ root, field }];
    }),
    needs: "hotchocolate",
  },
];
