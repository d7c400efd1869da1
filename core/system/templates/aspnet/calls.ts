// The calls that render a view: of controllers, view components, page models and other views.
import { folderOf } from "../../../base/folders.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { argumentFor } from "../../../link/flow/arguments.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textOf, textsOf } from "../../../link/flow/strings.ts";
import { attributesNamed } from "../../http/frameworks/aspnet/attributes.ts";
import { partsOf } from "../../http/frameworks/aspnet/projects.ts";
import { baseNames, nameOf, withSubtypes } from "../../http/frameworks/classes.ts";
import { declaredHandler, typesOf } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";
import { componentNameOf, type ViewComponents } from "./classes.ts";
import type { Asker, Views } from "./views.ts";

const PARTIAL = /^(?:(?:Render)?Partial(?:Async)?|RenderPage)$/;
const TEMPLATED = /^(Editor|Display)(For|ForModel)?$/;
const PATH = /\.cshtml$|^~\/(?:Views|Areas)\//;
const MAX_HELPERS = 3;

export interface Project {
  flow: Flow;
  views: Views;
  components: ViewComponents;
}

export function connectionsOf(project: Project, call: Call): Connection[] {
  const { flow, views } = project;
  const { file, name, receiver, line, owner } = call;
  const asker = { file, line, owner };
  const holder =
    receiver && !flow.isSelf(receiver) && !flow.isSuper(receiver) ? flow.nameAt(receiver) : undefined;
  const isOfHtml = receiver !== undefined && /html/i.test(`${holder} ${flow.variableNameAt(receiver)}`);
  const renders = (names: string[]) => names.flatMap((it) => views.renders(asker, it));
  if (holder === undefined && (name === "View" || name === "PartialView")) return ofResult(project, call);
  if (PARTIAL.test(name) && (isOfHtml || holder === undefined))
    return renders(namesIn(flow, nameGiven(flow, call)));
  if (isOfHtml && TEMPLATED.test(name)) return templatesOf(project, call);
  if (
    holder === undefined
      ? name === "ViewComponent"
      : /^Invoke(?:Async)?$/.test(name) && /Component/.test(holder)
  )
    return invokes(project, asker, componentsOf(project, call));
  // A path is a view's whoever takes it, such as the project's own service that renders mail.
  const paths = call.positional.flatMap((it) => flow.literalAt(it) ?? []).filter((it) => PATH.test(it));
  const relation = /Render|View|Partial/.test(name) ? "renders" : "references";
  return renders(paths).map((it) => ({ ...it, relation }));
}

export function invokes(
  { flow, components }: Project,
  { file, line, owner }: Asker,
  types: Site[],
): Connection[] {
  return types.map((type) => ({
    ...{ file: file.path, line, owner, relation: "calls" },
    to: declaredHandler(flow, components.methodOf(type) ?? type),
    ...(types.length > 1 ? { basis: "possible", reason: "ambiguous" } : { basis: "proven" }),
  }));
}

const nameGiven = (flow: Flow, call: Call) =>
  flow.code(call.file).entry(call.items, "viewName") ??
  flow.code(call.file).entry(call.items, "partialViewName") ??
  call.positional[0];

const isPlain = (flow: Flow, { file, expr }: Origin) =>
  flow.binder.evaluate(file, expr).some(({ kind }) => kind === "builtin" || kind === "string");

/** Facts do not tell a string from a number, which would be a model. So what it is called must. */
const mayBeName = (flow: Flow, value: Origin) =>
  isPlain(flow, value) &&
  /view|name|template|partial|page|path/i.test(flow.variableNameAt(value) || flow.calledNameAt(value));

/** The names that a value may hold, with those that callers give for a parameter. */
function namesIn(flow: Flow, value: Origin | undefined): string[] {
  return textsOf(flow, value, (origin) => {
    const parameter = flow.code(origin.file).parameterAt(origin.expr);
    if (!parameter || !isPlain(flow, origin)) return undefined;
    return flow.callSites(parameter).flatMap((call) => textsOf(flow, argumentFor(flow, parameter, call)));
  });
}

/** The method around a call, past any local function, and its class. */
function placeOf(flow: Flow, { file, owner }: Call): { method: Site; type: Site } | undefined {
  const declarations = flow.snapshot.declarations(file);
  for (
    let at = owner, parent = declarations[at]?.parent;
    parent !== undefined;
    parent = declarations[at]?.parent
  ) {
    if (declarations[parent]?.kind === "class")
      return { method: { file, declaration: at }, type: { file, declaration: parent } };
    at = parent;
  }
  return undefined;
}

/** `View(...)` and `PartialView(...)`, whose first argument is a name or else the model. */
function ofResult({ flow, views }: Project, call: Call): Connection[] {
  const { file, line, owner, positional } = call;
  const place = placeOf(flow, call);
  if (!place || call.constructs) return [];
  const given = nameGiven(flow, call);
  const names = namesIn(flow, given);
  const isText = given && mayBeName(flow, given);
  const isImplied = names.length === 0 && !isText && given === positional[0] && positional.length < 2;

  return withSubtypes(flow, [place.type]).flatMap((type) => {
    const component = componentNameOf(flow, type);
    if (component !== undefined) {
      const asker = { file, line, owner };
      return (isImplied ? ["Default"] : names.length > 0 ? names : [HOLE]).flatMap((name) => {
        if (/^~?\//.test(name)) return views.renders(asker, name);
        const found = views.renders(asker, `Components/${component}/${name}`);
        return found.length > 0 || name === HOLE
          ? found
          : views.renders(asker, `${folderOf(views.pathOf(file))}/${name}`);
      });
    }
    const parts = partsOf(flow, type);
    const classNames = [nameOf(flow, type), ...parts.flatMap((part) => baseNames(flow, part))];
    if (!classNames.some((it) => it.endsWith("Controller"))) return [];
    const sites = [place.method, ...parts.flatMap((part) => hierarchyOf(flow, part))];
    const [area] = sites.flatMap((site) => attributesNamed(flow, site, "Area"));
    const controller = nameOf(flow, type).replace(/Controller$/, "");
    const asker = { file, line, owner, controller, area: textOf(flow, area?.positional[0]) };
    if (!isImplied) return names.flatMap((name) => views.renders(asker, name));
    return actionsRunning(flow, place.method, 0).flatMap((name) => views.renders(asker, name));
  });
}

/** The names of the actions that a method is, or is a helper of. */
function actionsRunning(flow: Flow, method: Site, depth: number): string[] {
  if (flow.hasModifier(method, "public") && attributesNamed(flow, method, "NonAction").length === 0) {
    const [renamed] = attributesNamed(flow, method, "ActionName");
    return [textOf(flow, renamed?.positional[0]) ?? nameOf(flow, method).replace(/(?<=.)Async$/, "")];
  }
  const callable = depth < MAX_HELPERS ? flow.functionAt(flow.valueOf(method)) : undefined;
  const callers = callable ? flow.callers(method.file, callable.index) : [];
  const methods = new Map(
    callers.map((call) => [`${call.file.id} ${call.owner}`, placeOf(flow, call)?.method]),
  );
  return [...new Set([...methods.values()].flatMap((it) => (it ? actionsRunning(flow, it, depth + 1) : [])))];
}

function componentsOf({ flow, components }: Project, call: Call): Site[] {
  const named = textsOf(flow, call.positional[0]).flatMap((name) => components.named(call.file, name));
  if (named.length > 0) return named;
  // It is given as a type, in `typeof` or as a type argument.
  return flow.binder
    .references(call.file, call.owner)
    .flatMap(({ line, target }) => (line === call.line ? flow.binder.named(call.file, target) : []))
    .filter((site) => flow.snapshot.declarationAt(site)?.kind === "class" && components.methodOf(site))
    .filter((type) => componentNameOf(flow, type) !== undefined);
}

/** The template of `EditorFor` and its like is named by the call, by a property's `UIHint`, or by the property's type. */
function templatesOf({ flow, views }: Project, call: Call): Connection[] {
  const { file, line, owner, positional } = call;
  const [, kind, form] = TEMPLATED.exec(call.name) ?? [];
  const given = flow.option(call, "templateName") ?? positional[form === "ForModel" ? 0 : 1];
  const returned = flow.functionAt(positional[0])?.returns;
  const [property] = returned === undefined ? [] : flow.binder.named(file, returned);
  const [hint] = property ? attributesNamed(flow, property, "UIHint") : [];
  const type = property && flow.valueOf(property);
  const item = type && (flow.elementAt(type) ?? flow.typeArgumentsAt(type)[0] ?? type);
  const classes = item ? typesOf(flow, item).flatMap((it) => hierarchyOf(flow, it)) : [];
  const names = [
    ...textsOf(flow, given),
    ...textsOf(flow, hint?.positional[0]),
    ...(item ? [flow.nameAt(item)] : []),
    ...classes.map((it) => nameOf(flow, it)),
  ];
  const found = names.map((name) => views.renders({ file, line, owner }, `${kind}Templates/${name}`));
  return found.find(({ length }) => length > 0) ?? [];
}
