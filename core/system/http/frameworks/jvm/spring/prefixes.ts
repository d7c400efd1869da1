import type { Origin, Site } from "../../../../../link/bind/index.ts";
import type { Call } from "../../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../../store/snapshot.ts";
import { pathOf } from "../../../path-texts.ts";
import { ASSUMED } from "../../../paths.ts";
import { annotationsOn } from "../../annotations.ts";
import { baseNames, isInTest, nameOf, typesIn } from "../../classes.ts";
import { annotationsNamed } from "../annotations.ts";
import { asOption, type Modules, moduleOf, type Prefix } from "../modules.ts";

const MAPPING = "RequestMappingHandlerMapping";
export const PREFIX_SIGNS = ["addPathPrefix", "setPathPrefixes", "setContextPath", MAPPING];
const REWRITES = ["getMappingForMethod", "registerHandlerMethod"];

/** The prefixes that configuration classes give a controller. One that cannot be read leaves its routes in doubt. */
export function prefixesInCode(
  flow: Flow,
  files: readonly IndexedFile[],
  modules: Modules,
): (controller: Site) => Prefix[] {
  const sources = files.filter((file) => !isInTest({ file }));
  const calls = sources
    .flatMap((file) => flow.code(file).calls)
    .filter(({ name }) => PREFIX_SIGNS.includes(name));
  const rewriters = typesIn(flow, sources)
    .filter((type) => baseNames(flow, type).includes(MAPPING))
    .flatMap((type) => flow.membersOf(type).filter((member) => REWRITES.includes(nameOf(flow, member))))
    .map((site) => ({ file: site.file, line: flow.snapshot.declarationAt(site)?.line ?? 1 }));
  const unread = [...rewriters, ...calls.filter(({ name }) => name === "setPathPrefixes")];

  return (controller) => {
    const servers = [moduleOf(controller.file), ...modules.serversOf(controller.file)];
    const applies = ({ file }: Pick<Site, "file">) =>
      modules.serversOf(file).some((it) => servers.includes(it));
    const prefixOf = (call: Call, mark: string): Prefix => {
      const isOwn = servers.includes(moduleOf(call.file));
      const text = pathOf(flow, call.positional[0]) ?? injected(flow, call.positional[0]) ?? HOLE;
      return {
        file: call.file,
        line: call.line,
        prefix: modules.filled(call.file, text) + (isOwn ? mark : ASSUMED),
      };
    };
    const named = (name: string) => calls.filter((call) => call.name === name && applies(call));
    const isFactory = ({ file }: Call) =>
      flow.binder.module(file).imports.some(({ names }) => names.some((it) => /WebServerFactory/.test(it)));
    const contexts = named("setContextPath")
      .filter(isFactory)
      .map((call) => prefixOf(call, ""))
      .map((it) => ({ ...it, prefix: asOption(it.prefix) }));
    // The first prefix whose predicate holds is the one that is used.
    const added = named("addPathPrefix").flatMap((call) => {
      const holds = holdsFor(flow, call.positional[1], controller);
      return holds === false
        ? []
        : prefixOf(call, holds && !flow.functionAt(call.positional[1]) ? "" : ASSUMED);
    });
    const doubts = unread.filter(applies).map(({ file, line }) => ({ file, line, prefix: ASSUMED }));
    return [contexts, added, doubts].flatMap((prefixes) => prefixes.slice(0, 1));
  };
}

/** The placeholder of a field such as `@Value("${api.prefix}") String prefix`. */
function injected(flow: Flow, value: Origin | undefined): string | undefined {
  const fields = value ? flow.binder.named(value.file, value.expr) : [];
  const annotation = fields.flatMap((it) => annotationsOn(flow, it)).find(({ name }) => name === "Value");
  return textOf(flow, annotation?.positional[0]);
}

/** Whether a `HandlerTypePredicate`, or a lambda that asks the same things, takes a class. Undefined if that is not known. */
function holdsFor(flow: Flow, predicate: Origin | undefined, type: Site): boolean | undefined {
  const [origin] = flow.origins(predicate);
  const lambda = flow.functionAt(origin);
  if (origin && lambda) {
    const inside = flow
      .code(origin.file)
      .calls.filter(({ line }) => line >= lambda.start && line <= lambda.end);
    const answers = inside.flatMap((call) => answerOf(flow, call, type) ?? []);
    return answers.length > 0 ? answers.every(Boolean) : undefined;
  }
  const call = flow.callAt(origin);
  return call && answerOf(flow, call, type);
}

function answerOf(flow: Flow, { name, positional }: Call, type: Site): boolean | undefined {
  // Kotlin writes `X::class.java`.
  const classes = positional.map((it) =>
    flow.nameAt(flow.nameAt(it) === "java" ? (flow.memberAt(it)?.holder ?? it) : it),
  );
  const [own = ""] = flow.binder.module(type.file).namespaces;
  if (name === "forAnyHandlerType") return true;
  if (/^(forBasePackage|startsWith|contains)$/.test(name)) {
    const packages = positional.flatMap((it) => textOf(flow, it) ?? []);
    return packages.length > 0 ? packages.some((it) => `${own}.`.includes(it)) : undefined;
  }
  if (!classes.every(Boolean)) return undefined;
  if (name === "forAnnotation" || name === "isAnnotationPresent") {
    const implied = classes.includes("Controller") ? ["RestController"] : [];
    return (
      annotationsNamed(flow, type, [...classes, ...implied]).length > 0 ||
      annotationsOn(flow, type).some((it) => classes.includes(it.name))
    );
  }
  if (name === "forAssignableType")
    return [nameOf(flow, type), ...baseNames(flow, type)].some((it) => classes.includes(it));
  if (name !== "forBasePackageClass") return undefined;
  return positional
    .flatMap(({ file, expr }) => flow.binder.named(file, expr))
    .some(({ file }) => `${own}.`.startsWith(`${flow.binder.module(file).namespaces[0]}.`));
}
