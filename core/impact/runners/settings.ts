// Reads a configuration file as plain data. A script is not run: what its facts do not spell out is `undefined`.

import { JAVASCRIPT } from "../../base/languages.ts";
import { type Expr, SPREAD, WHOLE_MODULE } from "../../extract/code.ts";
import { isTable, type Table } from "../../manifests/data.ts";
import { readJson } from "../../manifests/json.ts";
import { readToml } from "../../manifests/toml.ts";
import { yamlReader } from "../../manifests/yaml.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Survey } from "./survey.ts";

const MAX_STEPS = 20_000;
const MAX_DEPTH = 40;
/** Calls that make a path of their arguments. */
const PATH_CALL = /^(?:resolve|join|URL|fileURLToPath|normalize)$/;

/** Facts keep a string as it is written. */
const unescaped = (text: string) => text.replace(/\\([\\'"`/])/g, "$1");

export async function settingsIn(survey: Survey, file: IndexedFile | undefined): Promise<Table> {
  if (!file) return {};
  let value: unknown;
  if (JAVASCRIPT.includes(file.language)) value = exportedValue(survey, file);
  else if (file.language === "yaml") value = await survey.parsed(file, await yamlReader());
  else value = (await survey.parsed(file, file.language === "toml" ? readToml : readJson))?.fields;
  return isTable(value) ? value : {};
}

/** What a script exports by default. */
export function exportedValue(survey: Survey, file: IndexedFile): unknown {
  const { exports } = survey.linked.binder.code(file);
  const whole = exports.get("default") ?? exports.get(WHOLE_MODULE);
  return whole === undefined ? undefined : literalValue(survey, file, whole);
}

/** An expression as strings, lists and tables, through variables, imports and wrappers such as `defineConfig`. */
export function literalValue({ linked: { binder } }: Survey, start: IndexedFile, first: Expr): unknown {
  let steps = 0;

  /** A choice gives all its options, but none in a list of what is left out: either way, no test is lost. */
  function read(file: IndexedFile, expr: Expr | undefined, depth: number, leavesOut: boolean): unknown {
    if (expr === undefined || depth > MAX_DEPTH || ++steps > MAX_STEPS) return undefined;
    const { expressions, definitions, callables } = binder.code(file);
    const inner = (part: Expr | undefined) => read(file, part, depth + 1, leavesOut);
    const expression = expressions[expr];
    switch (expression?.kind) {
      case "string": {
        // A hole at the start is the file's own folder, in one of its many spellings.
        const text = expression.name.replace(/^\{\}\//, "./");
        return text.includes("{}") ? undefined : unescaped(text);
      }
      case "list":
        return expression.items.flatMap(inner);
      case "object":
        return Object.fromEntries(
          expression.items.flatMap((item) => {
            const entry = expressions[item];
            if (entry?.kind !== "entry") return [];
            const value = read(file, entry.of, depth + 1, leavesOut || /exclude|ignore/i.test(entry.name));
            if (entry.name !== SPREAD) return [[unescaped(entry.name), value]];
            return isTable(value) ? Object.entries(value) : [];
          }),
        );
      case "either":
        return leavesOut ? undefined : expression.items.map(inner).reduce(merged, undefined);
      case "entry":
      case "bound":
        return inner(expression.of);
      case "declaration": {
        const declared = definitions[expression.index]?.value ?? expr;
        return inner(binder.code(file).written.get(declared)?.[0] ?? declared);
      }
      case "function":
        return inner(callables[expression.index]?.returns);
      case "call":
      case "new": {
        const callee = expressions[expression.of];
        const given = expression.items.map(inner);
        if (callee && "name" in callee && PATH_CALL.test(callee.name)) {
          return given.filter((part) => typeof part === "string").join("/") || undefined;
        }
        // `list.filter(Boolean)` has at most the list's items.
        const receiver = callee?.kind === "member" ? inner(callee.of) : undefined;
        if (Array.isArray(receiver)) return [...receiver, ...given.flat()];
        return [inner(expression.of), ...given]
          .filter((part) => typeof part === "object")
          .reduce(merged, undefined);
      }
      case "member":
        if (/^(?:pathname|href)$/.test(expression.name)) return inner(expression.of);
    }
    const [value] = binder.evaluate(file, expr);
    if (value?.kind === "object" || value?.kind === "list")
      return read(value.origin.file, value.origin.expr, depth + 1, leavesOut);
    if (value?.kind === "string") return value.text;
    // The binder does not look into a library's wrapper around another file's default export.
    const module = expression?.kind === "member" ? binder.evaluate(file, expression.of)[0] : value;
    const other = module?.kind === "module" ? module.files[0] : undefined;
    const name = expression?.kind === "member" ? expression.name : WHOLE_MODULE;
    return other && read(other, binder.code(other).exports.get(name), depth + 1, leavesOut);
  }

  return read(start, first, 0, false);
}

/** Two settings as one: lists are joined, tables are merged, and otherwise the later one counts. */
export function merged(first: unknown, second: unknown): unknown {
  if (Array.isArray(first) || Array.isArray(second)) return [first ?? [], second ?? []].flat();
  if (!isTable(first) || !isTable(second)) return second ?? first;
  const added = Object.entries(second).map(([key, value]) => {
    return [key, Object.hasOwn(first, key) ? merged(first[key], value) : value];
  });
  return { ...first, ...Object.fromEntries(added) };
}

/** The values of those keys that a table has. */
export function valuesOf(settings: Table, keys: readonly string[]): unknown[] {
  return keys.filter((key) => Object.hasOwn(settings, key)).map((key) => settings[key]);
}

/** A list of patterns, with the runner's own in place of those that are not spelt out. */
export function patternsOr(value: unknown, defaults: readonly string[]): string[] {
  const given: unknown[] = [value].flat();
  const texts = given.filter((item) => typeof item === "string");
  return texts.length === given.length ? texts : [...texts, ...defaults];
}
