// What one call of `render`, or of its relatives in Jbuilder and Turbo, asks for.

import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, listedTexts, textsOf } from "../../../link/flow/strings.ts";
import { plural, singular, snakeCase } from "../../naming.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import type { Wanted } from "./requests.ts";

export const RENDERS = ["render", "render_to_string", "partial!"];
/** Turbo's calls in a model that send its own partial unless they are given another. */
const BROADCAST =
  /^broadcasts(?:_to)?$|^broadcast_(?:append|prepend|replace|update|before|after)(?:_later)?(?:_to)?$/;
const STREAM_ACTION = /^(?:append|prepend|replace|update|before|after)(?:_all)?$/;
const CONTROLLER = /Controller$|^(?:renderer|controller)$/;
const VIEW = /^(?:helpers|view_context|view|h|@?template|@view|json)$/;

/** Whose `render` a call is. A controller's takes a bare name for an action, and a view's for a partial. */
export function rendererOf(flow: Flow, call: Call, own: "controller" | "view" | undefined) {
  if (!RENDERS.includes(call.name)) return undefined;
  if (!call.receiver || flow.isSelf(call.receiver)) return own;
  const receiver = flow.calledNameAt(call.receiver);
  return CONTROLLER.test(receiver) ? "controller" : VIEW.test(receiver) ? "view" : undefined;
}

export function wantedBy(
  flow: Flow,
  call: Call,
  renderer: ReturnType<typeof rendererOf>,
  type?: Site,
): Wanted[] {
  const named = (value: Origin | undefined, isPartial = false) =>
    namesIn(flow, value).map((it) => ({ ...it, isPartial }));
  const option = (name: string) => flow.option(call, name);
  const partial = option("partial");
  const [first] = call.positional;
  const wanted: Wanted[] = [...named(partial, true), ...named(option("spacer_template"), true)];
  if (partial && wanted.length === 0) wanted.push(...partialsOf(flow, partial));
  if (renderer) {
    const isView = renderer === "view";
    const byName = named(first, isView);
    wanted.push(...byName, ...named(option("action")));
    wanted.push(...named(option("template")).map((it) => (isView ? { ...it, name: `/${it.name}` } : it)));
    if (first && byName.length === 0) wanted.push(...partialsOf(flow, first, isView));
    const layouts = named(option("layout"), isView || !!partial);
    // In the short form of a view's `render`, the options are the partial's locals.
    if (isView && byName.length > 0) return byName;
    wanted.push(...layouts.map((it) => (it.isPartial ? it : { ...it, name: layoutName(it.name) })));
  } else if (!partial && !option("html") && !option("renderable")) {
    const isStream = call.receiver && flow.calledNameAt(call.receiver) === "turbo_stream";
    const last = call.positional.at(-1);
    if (isStream || BROADCAST.test(call.name)) wanted.push(...named(option("template")));
    if (wanted.length > 0) return wanted;
    if (isStream && STREAM_ACTION.test(call.name) && last) return partialsOf(flow, last, false);
    if (BROADCAST.test(call.name) && !call.receiver && type) return partialsOfModel(flow, type);
  }
  return wanted;
}

export const layoutName = (name: string) => (/^\/?layouts\//.test(name) ? name : `layouts/${name}`);

/** The strings that a value may be, also if a method returns them. */
export function namesIn(flow: Flow, value: Origin | undefined): Wanted[] {
  const results = flow.origins(value).flatMap((origin) => {
    const call = flow.callAt(origin);
    return call ? flow.results(call) : [];
  });
  const wanted = (texts: string[], reason?: string) =>
    texts.filter((name) => name !== HOLE && /^[\w/{}.-]+$/.test(name)).map((name) => ({ name, reason }));
  const returned = results.flatMap((result) => textsOf(flow, result));
  return [...wanted(textsOf(flow, value)), ...wanted(returned, "computed-name")];
}

/** `render @bills` takes its partial from the class of the records. If that is not known, their name suggests it. */
function partialsOf(flow: Flow, value: Origin, guesses = true): Wanted[] {
  const types = typesOf(flow, value);
  if (types.length > 0) return types.flatMap((type) => partialsOfModel(flow, type));
  if (!guesses) return [];
  const wanted: Wanted[] = [];
  // In `@user.bills.order(:due)`, any link of the chain may name them.
  for (let link: Origin | undefined = value; link && wanted.length < 4; link = flow.callAt(link)?.receiver) {
    const one = singular(flow.calledNameAt(link).replace(/^[@%]/, ""));
    wanted.push({ name: `${plural(one)}/${one}`, isPartial: true, reason: "name-only" });
  }
  return wanted;
}

function partialsOfModel(flow: Flow, type: Site): Wanted[] {
  const own = methodOf(flow, type, "to_partial_path");
  if (own) return returnedBy(flow, own).map((it) => ({ ...it, isPartial: true }));
  const { name = "" } = flow.snapshot.declarationAt(type) ?? {};
  const namespace = /app\/models\/(.+\/)/.exec(type.file.path)?.[1] ?? "";
  const one = snakeCase(name);
  return [{ name: `${namespace}${plural(one)}/${one}`, isPartial: true }];
}

export function returnedBy(flow: Flow, method: Site): Wanted[] {
  const returns = flow.functionAt(flow.valueOf(method))?.returns;
  return returns === undefined ? [] : namesIn(flow, { file: method.file, expr: returns });
}

/** The formats that a call asks for, by its options or by the `format.json { }` around it. */
export function formatsOf(flow: Flow, call: Call): string[] | undefined {
  const given = listedTexts(flow, flow.option(call, "formats"));
  if (given.length > 0) return given;
  for (const callable of flow.code(call.file).callablesAround(call)) {
    const around = flow.callGiven({ file: call.file, callable, position: 0 });
    const collector = around?.receiver && flow.code(call.file).parameterAt(around.receiver.expr);
    if (!around || !collector || !/^(?:respond_to|mail)$/.test(flow.callGiven(collector)?.name ?? ""))
      continue;
    return /^(?:any|all)$/.test(around.name) ? undefined : withFallback(around.name);
  }
  return undefined;
}

/** A script or a Turbo stream renders HTML partials if it has none of its own format. */
export const withFallback = (format: string) =>
  /^(?:js|turbo_stream)$/.test(format) ? [format, "html"] : [format];
