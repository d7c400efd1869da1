import type { Language } from "../../../base/languages.ts";
import { isType } from "../../../extract/facts.ts";
import type { Site } from "../../../link/bind/index.ts";
import { basesOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { declaredHandler } from "../../reading/handlers.ts";
import type { RouteContext, RouteReader } from "../framework.ts";
import { ANY, METHODS, methodsIn, namesOf, orElse } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import { joinPath } from "../paths.ts";
import type { Route, Router } from "../route-tree.ts";

/** A framework in which decorators, annotations or attributes on a class and its methods give the routes. */
export interface AnnotatedFramework {
  name: string;
  languages: readonly Language[];
  /** The annotation that holds a class's prefix. */
  prefix: string;
  /** The annotation for a method, such as `GetMapping` for "Get". */
  verb(method: string): string;
  /** An annotation that takes its methods from an option, or from the verbs beside it. */
  general: string;
  /** The `namesOf` its annotations, where other libraries have some of the same names. */
  from?: RegExp;
  /** Mounts the controllers under prefixes that are set outside them. */
  mount?(controllers: Controller[], files: readonly IndexedFile[], context: RouteContext): void;
}

export interface Controller extends Site {
  router: Router;
}

export function annotationsOn(flow: Flow, { file, declaration }: Site): Call[] {
  const code = flow.code(file);
  return (code.facts.definitions[declaration]?.decorators ?? []).flatMap((expr) => code.callAt(expr) ?? []);
}

export function annotated(framework: AnnotatedFramework): RouteReader {
  const verbs = new Map(METHODS.map((it) => [framework.verb(it.charAt(0) + it.slice(1).toLowerCase()), it]));
  const signs = [...verbs.keys(), framework.general, framework.prefix];
  return {
    filters: [{ languages: framework.languages, signs }],
    read(files, context) {
      const controllers = files.flatMap((file) =>
        context.flow.snapshot
          .declarations(file)
          .flatMap(({ kind }, declaration) =>
            isType(kind) ? readClass(framework, verbs, { file, declaration }, context) : [],
          ),
      );
      framework.mount?.(controllers, files, context);
    },
  };
}

function pathsIn(flow: Flow, annotation: Call): string[] {
  const [first] = annotation.positional;
  const isOptions = flow.origins(first).some((it) => flow.objectAt(it));
  const value = flow.option(annotation, "path", "value", "template") ?? (isOptions ? undefined : first);
  const texts = pathsOf(flow, value);
  return texts.length > 0 ? texts : [value && flow.items(value).length > 0 ? HOLE : ""];
}

function readClass(
  framework: AnnotatedFramework,
  verbs: Map<string, string>,
  type: Site,
  context: RouteContext,
): Controller[] {
  const { flow, tree } = context;
  const prefixes = prefixesOf(flow, framework, type);
  const controller = { ...type, router: tree.router(`${type.file.id} type ${type.declaration}`) };
  for (const member of flow.membersOf(type)) {
    if (isType(flow.snapshot.declarationAt(member)?.kind ?? "class")) continue;
    for (const route of routesOf(flow, { framework, verbs, controller, prefixes }, member))
      tree.routes.push(route);
  }
  return [controller];
}

/** A class's own prefixes, or those of its nearest base that has any. */
function prefixesOf(flow: Flow, framework: AnnotatedFramework, type: Site): string[] {
  const prefixesOn = (site: Site) =>
    annotationsOn(flow, site).filter(({ name }) => name === framework.prefix);
  const own = prefixesOn(type);
  const inherited = () =>
    basesOf(flow, type)
      .map(prefixesOn)
      .find(({ length }) => length > 0);
  const annotations = own.length > 0 ? own : inherited();
  return annotations?.flatMap((annotation) => pathsIn(flow, annotation)) ?? [""];
}

interface ControllerClass {
  framework: AnnotatedFramework;
  /** HTTP methods by the names of their annotations. */
  verbs: Map<string, string>;
  controller: Controller;
  prefixes: string[];
}

function routesOf(
  flow: Flow,
  { framework, verbs, controller, prefixes }: ControllerClass,
  member: Site,
): Route[] {
  const { file, router } = controller;
  const isOurs = ({ callee }: Call) =>
    !framework.from || namesOf(flow, callee).some((name) => framework.from?.test(name));
  const annotations = annotationsOn(flow, member).filter(isOurs);
  const general = annotations.filter(({ name }) => name === framework.general);
  const specific = annotations.filter(({ name }) => verbs.has(name));
  if (general.length + specific.length === 0) return [];

  const type = flow.snapshot.declarationAt(controller);
  // An interface describes the route, and the class that implements it does the work.
  const implementations = type?.kind === "interface" ? flow.binder.overrides(member) : [];
  const handlers = orElse(implementations, [member]).map((site) => declaredHandler(flow, site));
  const underPrefixes = (own: string) => prefixes.map((prefix) => joinPath(prefix, own));

  return orElse(specific, general).flatMap((annotation) => {
    const verb = verbs.get(annotation.name);
    const methods = verb ? [verb] : orElse(methodsIn(flow, flow.option(annotation, "method")), [ANY]);
    const holders = annotation.items.length === 0 ? orElse(general, [annotation]) : [annotation];
    const paths = holders.flatMap((holder) => pathsIn(flow, holder)).flatMap(underPrefixes);
    return paths.map((path) => ({
      router,
      framework: framework.name,
      file,
      line: annotation.line,
      path,
      handlers,
      methods,
    }));
  });
}
