import type { Site } from "../../../../link/bind/index.ts";
import { assignmentsNamed } from "../../../../link/flow/assignments.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf, textsOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import { declaredHandler, handlersOf, methodOf } from "../../../reading/handlers.ts";
import type { RouteReader } from "../../framework.ts";
import { METHODS, methodsIn, orElse } from "../../names.ts";
import { pathOf, pathsOf } from "../../path-texts.ts";
import { ASSUMED, joinPath } from "../../paths.ts";
import { baseNames, isConcrete, isInTest, nameOf, typesIn } from "../classes.ts";

const VERBS = METHODS.map((it) => it.charAt(0) + it.slice(1).toLowerCase());

/** FastEndpoints, in which each endpoint is a class that names its route in `Configure`. */
export const fastEndpoints: RouteReader = {
  filters: [
    {
      languages: ["csharp"],
      signs: ["Endpoint", "EndpointWithoutRequest", "EndpointWithMapping", "UseFastEndpoints"],
      subtypes: true,
    },
  ],

  read(files, { flow, tree }) {
    const starts = files
      .filter((file) => !isInTest({ file }) && flow.code(file).mentionsAny(["UseFastEndpoints"]))
      .map((file) => ({ file }));
    for (const type of typesIn(flow, files)) {
      const configure = methodOf(flow, type, "Configure");
      const handler = methodOf(flow, type, "HandleAsync") ?? methodOf(flow, type, "ExecuteAsync");
      if (
        !configure ||
        !handler ||
        !isConcrete(flow, type) ||
        !baseNames(flow, type).some((it) => it.startsWith("Endpoint"))
      )
        continue;
      const calls = flow
        .code(configure.file)
        .callsIn(configure.declaration)
        .filter(({ receiver }) => !receiver);
      const named = (...names: string[]) => calls.filter(({ name }) => names.includes(name));
      const [start] = closestTo(type.file, starts);
      const [global] = start ? assignmentsNamed(flow, start.file, "RoutePrefix") : [];
      const prefix = global ? (pathOf(flow, global.value) ?? HOLE) : "";
      const mark = named("Group", "Version", "RoutePrefixOverride").length > 0 ? ASSUMED : "";
      const listed = named("Verbs").flatMap(({ positional }) =>
        positional.flatMap((it) => methodsIn(flow, it)),
      );
      for (const { name, file, line, positional } of named(...VERBS, "Routes")) {
        const methods = name === "Routes" ? listed : [name.toUpperCase()];
        const shared = {
          router: tree.router("fast endpoints"),
          framework: "aspnet",
          file,
          line,
          methods,
          handlers: [declaredHandler(flow, handler)],
        };
        for (const path of orElse(
          positional.flatMap((it) => pathsOf(flow, it)),
          [HOLE],
        ))
          tree.routes.push({ ...shared, path: joinPath(prefix, path) + mark });
      }
    }
  },
};

/** Classes that are each given a group of their own name by reflection, and whose helpers take the handler first. */
export const endpointGroups: RouteReader = {
  filters: [{ languages: ["csharp"], signs: ["MapGroup", ...VERBS.map((it) => `Map${it}`)] }],

  read(files, { flow, tree }) {
    const calls = files.flatMap((file) => flow.code(file).calls);
    const groups = calls.flatMap((call) => {
      const template = call.name === "MapGroup" && groupTemplate(flow, call);
      return template ? { file: call.file, template } : [];
    });
    for (const call of groups.length > 0 ? calls : []) {
      const { file, line, name, positional, owner } = call;
      const verb = VERBS.find((it) => name === `Map${it}`);
      const handlers = verb && !textOf(flow, positional[0]) ? handlersOf(flow, positional[0]) : [];
      const declaration = flow.snapshot.declarations(file)[owner]?.parent;
      const [group] = handlers.length > 0 ? closestTo(file, groups) : [];
      if (!verb || !group || declaration === undefined) continue;
      const own = positional[1] ? (pathOf(flow, positional[1]) ?? HOLE) : "";
      const path = joinPath(prefixOf(flow, { file, declaration }, group.template), own) + ASSUMED;
      tree.routes.push({
        router: tree.router("endpoint groups"),
        framework: "aspnet",
        file,
        line,
        path,
        methods: [verb.toUpperCase()],
        handlers,
      });
    }
  },
};

const TYPE_NAME = "[type]";

/** The prefix in `MapGroup($"/api/{type.Name}")`. */
function groupTemplate(flow: Flow, { positional }: Call): string | undefined {
  const texts = textsOf(flow, positional[0], (it) =>
    flow.memberAt(it)?.name === "Name" ? [TYPE_NAME] : undefined,
  );
  return texts.find((text) => text.includes(TYPE_NAME));
}

function prefixOf(flow: Flow, type: Site, template: string): string {
  const given = (name: string) => {
    const property = methodOf(flow, type, name);
    return property && textOf(flow, flow.valueOf(property));
  };
  return given("RoutePrefix") ?? template.replace(TYPE_NAME, given("GroupName") ?? nameOf(flow, type));
}
