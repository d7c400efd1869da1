// The filters, tags, tests and functions that the host's code registers for templates.

import { termsOf } from "../../../base/terms.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { entriesOf, literalEntries, storesIn } from "../../../link/flow/maps.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { declaredHandler, handlersOf, methodOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import { filesMentioning, type Reading } from "./renders.ts";

/** Each has names of its own: `{{ x|date }}` does not call the function `date`. */
export type Role = "filter" | "tag" | "test" | "function";

export interface Registered {
  role: Role;
  name: string;
  file: IndexedFile;
  handlers: Handler[];
  /** The library that a Django template must load first. */
  library?: string | undefined;
}

const rolesOf = (role: Role, names: string) => names.split(" ").map((name) => [name, role] as const);

/** The decorators and calls that register a function. */
const PYTHON = new Map([
  ...rolesOf(
    "filter",
    "filter template_filter app_template_filter add_template_filter add_app_template_filter",
  ),
  ...rolesOf("tag", "tag simple_tag inclusion_tag simple_block_tag assignment_tag"),
  ...rolesOf("test", "template_test app_template_test add_template_test add_app_template_test"),
  ...rolesOf("function", "template_global app_template_global add_template_global add_app_template_global"),
  ...rolesOf("function", "global_function context_processor app_context_processor"),
]);
/** The dictionaries of a Jinja environment. */
const TABLES = new Map<string, Role>([
  ["filters", "filter"],
  ["tests", "test"],
  ["globals", "function"],
]);
const TWIG = new Map([
  ...rolesOf("filter", "TwigFilter Twig_SimpleFilter Twig_Filter AsTwigFilter"),
  ...rolesOf("function", "TwigFunction Twig_SimpleFunction Twig_Function AsTwigFunction"),
  ...rolesOf("test", "TwigTest Twig_SimpleTest Twig_Test AsTwigTest"),
]);

export async function registeredFor(reading: Reading): Promise<Registered[]> {
  const read = { jinja: inPython, twig: inPhp, go: inGo, thymeleaf: () => [] }[reading.engine.syntax];
  const all = (await read(reading)).filter(({ name, handlers }) => name && handlers.length > 0);
  // One map is met where it is written, and again where it is handed to the engine.
  return [
    ...new Map(all.map((it) => [JSON.stringify([it.role, it.name, it.library, it.handlers]), it])).values(),
  ];
}

/** By a decorator or attribute, the declaration that it stands on. */
function decoratedIn(flow: Flow, file: IndexedFile): Map<number, Site> {
  const sites = flow.snapshot.declarations(file).map((_, declaration) => ({ file, declaration }));
  return new Map(sites.flatMap((site) => flow.decoratorsOf(site).map(({ expr }) => [expr, site] as const)));
}

/** What a value runs. One that a call made is data, unless it is a function: `globals["now"] = now()`. */
function functionsAt(flow: Flow, value: Origin | undefined): Handler[] {
  const [method, holder] = [flow.literalAt(flow.listAt(value)?.[1]), flow.listAt(value)?.[0]];
  const sites = holder && method ? flow.binder.member(holder.file, holder.expr, method) : [];
  return sites.length > 0 ? sites.map((site) => declaredHandler(flow, site)) : handlersOf(flow, value);
}

async function inPython(reading: Reading): Promise<Registered[]> {
  const { flow } = reading;
  const builtIn = await builtInLibraries(reading);
  const signs = ["Library", ...[...PYTHON.keys()].filter((name) => name.includes("_"))];
  const byCall = filesMentioning(reading, signs).flatMap((file) => {
    const module = /(?:^|\/)templatetags\/(.+?)(?:\/__init__)?\.py$/
      .exec(file.path)?.[1]
      ?.replaceAll("/", ".");
    const decorated = decoratedIn(flow, file);
    return flow.code(file).calls.flatMap((call) => {
      const role = PYTHON.get(call.name);
      const isLibrary = () =>
        !!call.receiver &&
        (/^(register|library)$/.test(flow.nameAt(call.receiver)) ||
          flow.madeBy(call.receiver)?.name === "Library");
      if (!role || (!call.name.includes("_") && !isLibrary())) return [];
      const library =
        module && !builtIn.has(module) && !/template_|global/.test(call.name) ? module : undefined;
      return registeredBy(flow, call, decorated.get(call.expr)).map((it) => ({ role, file, library, ...it }));
    });
  });
  const engines = new Set([
    ...filesMentioning(reading, ["jinja_env", "Environment", "Jinja2Templates", "env", "environment"]),
    ...filesWithAny(flow.snapshot, "structure", ["jinja2"].map(TERMS.import)),
  ]);
  const byTable = filesMentioning(reading, [...TABLES.keys()]).flatMap((file) =>
    (engines.has(file) ? storesIn(flow, file) : []).flatMap(({ holder, name, value }) => {
      const role = TABLES.get(flow.memberAt(holder)?.name ?? "");
      return role ? { role, name, file, handlers: functionsAt(flow, value) } : [];
    }),
  );
  return [...byCall, ...byTable];
}

function registeredBy(flow: Flow, call: Call, decorated: Site | undefined) {
  const isNaming = (it: Origin) => flow.literalAt(it) !== undefined;
  const given = call.name === "inclusion_tag" ? [] : call.positional;
  const name = textOf(flow, flow.option(call, "name") ?? given.find(isNaming));
  // `register.filter("name", f)`, and `register.inclusion_tag("a.html")(f)`.
  const value = given.find((it) => !isNaming(it)) ?? flow.code(call.file).callOf(call.expr)?.positional[0];
  if (call.name.endsWith("context_processor")) {
    const [maker] = decorated ? [flow.valueOf(decorated)] : flow.origins(value);
    const expr = flow.functionAt(maker)?.returns;
    return entriesOf(flow, maker && expr !== undefined ? { file: maker.file, expr } : undefined).flatMap(
      (entry) =>
        flow.callAt(entry.value) ? [] : { name: entry.name, handlers: functionsAt(flow, entry.value) },
    );
  }
  if (decorated)
    return [
      {
        name: name ?? flow.snapshot.declarationAt(decorated)?.name ?? "",
        handlers: [declaredHandler(flow, decorated)],
      },
    ];
  return value ? [{ name: name ?? flow.nameAt(value), handlers: functionsAt(flow, value) }] : [];
}

/** The libraries that Django's settings make available without `load`. */
async function builtInLibraries({ flow: { snapshot } }: Reading): Promise<Set<string>> {
  const naming = new Set(filesWithAny(snapshot, "text", termsOf("templatetags")));
  const libraries = new Set<string>();
  for (const file of filesWithAny(snapshot, "text", termsOf("builtins"))) {
    const text = (file.language === "python" && naming.has(file) && (await snapshot.read(file))) || "";
    for (const [list] of text.matchAll(/["']builtins["'][^[]{0,20}\[[^\]]{0,4000}/g))
      for (const [, library = ""] of list.matchAll(/templatetags\.([\w.]+)/g)) libraries.add(library);
  }
  return libraries;
}

function inPhp(reading: Reading): Registered[] {
  const { flow } = reading;
  return filesMentioning(reading, [...TWIG.keys()]).flatMap((file) => {
    const decorated = decoratedIn(flow, file);
    return flow.code(file).calls.flatMap((call) => {
      const role = TWIG.get(call.name);
      if (!role) return [];
      const name = textOf(flow, call.positional[0] ?? flow.option(call, "name")) ?? "";
      const site = decorated.get(call.expr);
      const callable = call.positional[1] ?? flow.option(call, "callable");
      return {
        role,
        name,
        file,
        handlers: site ? [declaredHandler(flow, site)] : functionsAt(flow, callable),
      };
    });
  });
}

function inGo(reading: Reading): Registered[] {
  const { flow } = reading;
  const takers = ["Funcs", "SetFuncMap", "AddFuncMap"];
  return filesMentioning(reading, ["FuncMap", "AddFunc", ...takers]).flatMap((file) => {
    const code = flow.code(file);
    const isMap = (value: Origin) => flow.origins(value).some((it) => flow.calledNameAt(it) === "FuncMap");
    const entries = [
      ...code
        .values()
        .flatMap((it) => (flow.isTyped(it) && flow.nameAt(it) === "FuncMap" ? literalEntries(flow, it) : [])),
      ...takers
        .flatMap((name) => code.callsNamed(name))
        .flatMap(({ positional }) => entriesOf(flow, positional[0])),
      ...storesIn(flow, file).filter(
        ({ holder }) => isMap(holder) || /func/i.test(flow.variableNameAt(holder)),
      ),
      ...code
        .callsNamed("AddFunc")
        .flatMap(({ positional: [key, value] }) => (value ? { name: textOf(flow, key) ?? "", value } : [])),
    ];
    return entries.map(
      ({ name, value }): Registered => ({ role: "function", name, file, handlers: functionsAt(flow, value) }),
    );
  });
}

/** The method of the Spring bean or the Symfony controller that a template names. */
export function methodOfNamed({ flow }: Reading, from: IndexedFile, type: string, method: string): Site[] {
  const name = type.charAt(0).toUpperCase() + type.slice(1);
  return filesWithAny(flow.snapshot, "structure", [TERMS.type(name)])
    .filter(({ repo }) => repo === from.repo)
    .flatMap((file) =>
      flow.snapshot
        .declarations(file)
        .flatMap(
          (it, declaration) => (it.name === name && methodOf(flow, { file, declaration }, method)) || [],
        ),
    );
}
