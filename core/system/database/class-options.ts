import { BUILTIN, UNKNOWN } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/** Finds the value of an option, or of one of its keys, which may take other files. A bare decorator has none. */
type Option = (key?: string) => Origin | undefined;
export type ClassOptions = ReadonlyMap<string, Option>;

/** The value of `option`, or of `option:key`. */
export function optionValue(options: ClassOptions | undefined, spelt: string): Origin | undefined {
  const [name = "", key] = spelt.split(":");
  return options?.get(name)?.(key);
}

export function hasOption(options: ClassOptions | undefined, spelt: string): boolean {
  return spelt.includes(":") ? optionValue(options, spelt) !== undefined : options?.has(spelt) === true;
}

const linesWith = (snapshot: Snapshot, file: IndexedFile, word: string) =>
  snapshot.text.postings(word.toLowerCase()).linesIn(file.id);

/** The facts keep no booleans, so the words of the file's lines tell whether a key is set to false. */
export function isSwitchedOff(snapshot: Snapshot, file: IndexedFile, key: string): boolean {
  const off = new Set(linesWith(snapshot, file, "false"));
  const lines = linesWith(snapshot, file, key);
  return lines.length > 0 && lines.every((line) => off.has(line));
}

/**
 * The options of each class in a file, by declaration index. They are its fields, those of its inner classes as
 * `Inner.field`, what each `method()` returns, and the arguments of each `@Decorator`, of each call in its body and of
 * its `init`. Its head may add `(abstract)`, and `(table)` for `table=True`. An option that is false is left out.
 */
export function classOptionsIn(
  flow: LocalFlow,
  snapshot: Snapshot,
  file: IndexedFile,
): Map<number, ClassOptions> {
  const declarations = snapshot.declarations(file);
  const byClass = new Map<number, Map<string, Option>>();
  const byName = new Map<string | undefined, Map<string, Option> | undefined>();
  if (!declarations.some(({ kind }) => kind === "class" || kind === "struct")) return byClass;
  const [off, on, table, abstract] = ["false", "true", "table", "abstract"].map(
    (word) => new Set(linesWith(snapshot, file, word)),
  );
  const isOff = (value: Origin | undefined, line: number) => value && value.expr <= BUILTIN && off?.has(line);
  const argumentOf = (value: Origin) => (key?: string) => {
    const call = flow.callAt(value);
    if (!call || !key)
      return call && (flow.option(call, "name", "collection", "value") ?? call.positional[0]);
    // The last argument has the options, and one before it may have a column of the same name.
    return flow.entry(call.positional.at(-1), key) ?? flow.code(file).entry(call.items, key);
  };
  for (const [declaration, declared] of declarations.entries()) {
    const { kind, name, container, line, signatureEnd, parent = -1 } = declared;
    const value = flow.valueOf({ file, declaration });
    if (kind === "class" || kind === "struct") {
      const decorators = flow.decoratorsOf({ file, declaration });
      const options = new Map<string, Option>(
        decorators.map((it) => [`@${flow.calledNameAt(it)}`, argumentOf(it)]),
      );
      if (abstract?.has(line) && file.language === "php") options.set("(abstract)", () => undefined);
      for (let at = line; at <= signatureEnd; at++)
        if (table?.has(at) && on?.has(at)) options.set("(table)", () => ({ file, expr: BUILTIN }));
      byClass.set(declaration, options);
      byName.set(name, options);
    } else if (kind === "method") {
      // A declared result hides what is returned, but that is the last expression before the function's own.
      byName.get(container)?.set(`${name}()`, () => ({ file, expr: Math.max(UNKNOWN, value.expr - 1) }));
    } else if (!isOff(value, line)) {
      const owner = declarations[parent];
      byClass.get(parent)?.set(name, () => value);
      byClass.get(owner?.parent ?? -1)?.set(`${owner?.name}.${name}`, () => value);
    }
  }
  for (const { relation, owner, target, line } of flow.code(file).facts.references) {
    if (relation !== "calls") continue;
    const made = { file, expr: target };
    const name = flow.calledNameAt(made);
    const receiver = name === "init" ? flow.callAt(made)?.receiver : undefined;
    const options = receiver
      ? (byName.get(flow.nameAt(receiver)) ?? byClass.get(declarations[owner]?.parent ?? -1))
      : byClass.get(owner);
    if (options && name && !options.has(name) && !isOff(flow.callAt(made)?.positional[0], line))
      options.set(name, argumentOf(made));
  }
  return byClass;
}
