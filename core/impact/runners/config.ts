// Reads a configuration file as plain data. A script is not run: what its source does not spell out is `undefined`.

import { JAVASCRIPT } from "../../base/languages.ts";
import { SPREAD, WHOLE_MODULE } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { HOLE } from "../../link/flow/strings.ts";
import { isTable, type Table, tableAt } from "../../manifests/data.ts";
import { readJson } from "../../manifests/json.ts";
import { readToml } from "../../manifests/toml.ts";
import { yamlReader } from "../../manifests/yaml.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RunnerContext } from "./context.ts";

const MAX_STEPS = 20_000;
const MAX_DEPTH = 40;
/** Calls that make a path of their arguments. */
const PATH_CALL = /^(?:resolve|join|URL|fileURLToPath|normalize)$/;

/** Facts keep a string as it is written. */
const unescaped = (text: string) => text.replace(/\\([\\'"`/])/g, "$1");

export async function configIn(context: RunnerContext, file: IndexedFile | undefined): Promise<Table> {
  if (!file) return {};
  let value: unknown;
  if (JAVASCRIPT.includes(file.language)) value = exportedValue(context, file);
  else if (file.language === "yaml") value = await context.parsed(file, await yamlReader());
  else if (file.language === "toml")
    value = await context.parsed(file, (text) => readToml(text, { skipLines: true }).fields);
  else value = (await context.parsed(file, readJson))?.fields;
  return tableAt(value);
}

/** What a script exports by default, or under a name. */
export function exportedValue({ flow }: RunnerContext, file: IndexedFile, name?: string): unknown {
  const exported = (from: IndexedFile, key: string) => {
    const expr = flow.code(from).facts.exports.get(key);
    return expr === undefined ? undefined : { file: from, expr };
  };
  let steps = 0;

  /** A choice gives all its options, but none in a list of what is left out: either way, no test is lost. */
  function read(value: Origin | undefined, depth: number, leavesOut: boolean): unknown {
    if (depth > MAX_DEPTH || ++steps > MAX_STEPS) return undefined;
    const options = flow.origins(value);
    if (leavesOut && options.length > 1) return undefined;
    return options.map((option) => dataAt(option, depth + 1, leavesOut)).reduce(merged, undefined);
  }

  function dataAt(origin: Origin, depth: number, leavesOut: boolean): unknown {
    const inner = (part: Origin | undefined) => read(part, depth, leavesOut);
    const items = flow.listAt(origin);
    if (items) return items.flatMap(inner);
    const entries = flow.objectAt(origin)?.flatMap(({ name, value }) => {
      const data = read(value, depth, leavesOut || /exclude|ignore/i.test(name));
      return name === SPREAD ? Object.entries(tableAt(data)) : [[unescaped(name), data]];
    });
    if (entries) return Object.fromEntries(entries);
    const returns = flow.functionAt(origin)?.returns;
    if (returns !== undefined) return inner({ file: origin.file, expr: returns });
    const call = flow.callAt(origin);
    if (call) return resultOf(call, inner);
    const member = flow.memberAt(origin);
    if (member?.name === "pathname" || member?.name === "href") return inner(member.holder);

    // A hole at the start is the file's own folder, in one of its many spellings.
    const text = (flow.literalAt(origin) ?? flow.inferredTexts(origin)[0])?.replace(/^\{\}\//, "./");
    if (text !== undefined) return text.includes(HOLE) ? undefined : unescaped(text);
    // The binder does not look into a library's wrapper around another file's default export.
    const [module] = flow.binder.evaluate(origin.file, (member?.holder ?? origin).expr);
    const other = module?.kind === "module" ? module.files[0] : undefined;
    return other && inner(exported(other, member?.name ?? WHOLE_MODULE));
  }

  return read(
    name ? exported(file, name) : (exported(file, "default") ?? exported(file, WHOLE_MODULE)),
    0,
    false,
  );
}

/** A call gives a path of its arguments, or else is taken for a wrapper such as `defineConfig` or `mergeConfig`. */
function resultOf(call: Call, read: (value: Origin | undefined) => unknown): unknown {
  const given = call.items.map((expr) => read({ file: call.file, expr }));
  if (PATH_CALL.test(call.name))
    return given.filter((part) => typeof part === "string").join("/") || undefined;
  // `list.filter(Boolean)` has at most the list's items.
  const receiver = read(call.receiver);
  if (Array.isArray(receiver)) return [...receiver, ...given.flat()];
  return [read(call.callee), ...given].filter((part) => typeof part === "object").reduce(merged, undefined);
}

/** Two configurations as one: lists are joined, tables are merged, and otherwise the later one counts. */
export function merged(first: unknown, second: unknown): unknown {
  if (Array.isArray(first) || Array.isArray(second)) return [first ?? [], second ?? []].flat();
  if (!isTable(first) || !isTable(second)) return second ?? first;
  const added = Object.entries(second).map(([key, value]) => {
    return [key, Object.hasOwn(first, key) ? merged(first[key], value) : value];
  });
  return { ...first, ...Object.fromEntries(added) };
}

/** The values of those keys that a table has. */
export function valuesOf(config: Table, keys: readonly string[]): unknown[] {
  return keys.filter((key) => Object.hasOwn(config, key)).map((key) => config[key]);
}

/** A list of patterns, with the runner's own in place of those that are not spelt out. */
export function patternsOr(value: unknown, defaults: readonly string[]): string[] {
  const given: unknown[] = [value].flat();
  const texts = given.filter((item) => typeof item === "string");
  return texts.length === given.length ? texts : [...texts, ...defaults];
}
