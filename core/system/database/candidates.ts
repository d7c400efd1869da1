import { overlapsAny } from "../../base/ranges.ts";
import { BUILTIN, TOP_LEVEL } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import { HOLE, textsOf } from "../../link/flow/strings.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { mentionsOf } from "../../store/term-lookups.ts";
import { type ClassOptions, classOptionsIn, hasOption, isSwitchedOff, optionValue } from "./class-options.ts";
import { calleeText, ENTITY_NAMES, mappersFor } from "./mappers.ts";
import type { Mapper, Model } from "./types.ts";

interface Reading {
  snapshot: Snapshot;
  flow: LocalFlow;
  file: IndexedFile;
  declarations: readonly Declaration[];
  options: Map<number, ClassOptions>;
  textOf(value: Origin | undefined): string | undefined;
}

type Candidate = Omit<Model, "mapper" | "file" | "name"> & { name: string | undefined };

const TABLE_NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;

/**
 * What looks like a model in one file. The binder has yet to confirm each. `placeholder` stands in for each part
 * of a name that `flow` cannot read.
 */
export function candidatesIn(
  snapshot: Snapshot,
  flow: LocalFlow,
  file: IndexedFile,
  placeholder?: string,
): Model[] {
  const mappers = mappersFor(snapshot, file);
  if (mappers.length === 0) return [];
  const textOf = (value: Origin | undefined) => {
    if (!value || flow.variesBySubclass(value)) return undefined;
    const texts = textsOf(flow, value);
    const [only, ...others] = texts.length > 0 ? texts : flow.inferredTexts(value);
    return only === undefined || others.length > 0 ? placeholder : only.replaceAll(HOLE, placeholder ?? HOLE);
  };
  const declarations = snapshot.declarations(file);
  const options = classOptionsIn(flow, snapshot, file);
  const reading = { snapshot, flow, file, declarations, options, textOf };
  return mappers.flatMap((mapper) =>
    [classes, calls, library, properties, schemas, objects]
      .flatMap((find) => find(reading, mapper))
      .flatMap(({ name, ...candidate }) =>
        name && TABLE_NAME.test(name) ? { ...candidate, name, mapper, file } : [],
      ),
  );
}

function declared({ declarations }: Reading, declaration: number, name: string | undefined): Candidate {
  const { line = 1, name: symbol } = declarations[declaration] ?? {};
  return { name, symbol, line, declaration, defines: true };
}

/** The text of an option, or "true" for a flag that is set. */
function optionText(
  { snapshot, textOf }: Reading,
  value: Origin | undefined,
  spelt: string,
): string | undefined {
  if (value?.expr !== BUILTIN) return textOf(value);
  const key = spelt.split(":")[1];
  return key && isSwitchedOff(snapshot, value.file, key) ? undefined : "true";
}

function classes(reading: Reading, { classes: rule, kind }: Mapper): Candidate[] {
  if (!rule) return [];
  const linesWith = (word: string) => reading.snapshot.text.postings(word).linesIn(reading.file.id);
  const [present = [], ...absent] = rule.words?.map(linesWith) ?? [];
  const unmarked = new Set(absent.flatMap((lines) => [...lines]));
  const holdsMark = overlapsAny(
    present.flatMap((line) => (unmarked.has(line) ? [] : { start: line, end: line })),
  );
  return [...reading.options].flatMap(([index, options]) => {
    const has = (name: string) => hasOption(options, name);
    const hasBases =
      (rule.base || rule.inheritsMarkers) &&
      reading.flow.writtenBasesOf({ file: reading.file, declaration: index }).length > 0;
    const { name: className = "", container, start = 0, end = 0 } = reading.declarations[index] ?? {};
    const isMarked = rule.markers?.some(has) || holdsMark({ start, end });
    const isMixin = rule.needsFields && [...options.keys()].every((name) => name.endsWith("()"));
    if (rule.abstract?.some(has) || isMixin || !(hasBases || isMarked)) return [];
    const option = (name: string) => optionText(reading, optionValue(options, name), name);
    const given = rule.names
      .filter((name) => !rule.adjusts?.includes(name))
      .map((name) => reading.textOf(optionValue(options, name)))
      .find(Boolean);
    if (!given && rule.baseNames?.test(className)) return [];
    const place = { snapshot: reading.snapshot, file: reading.file, container };
    const name = given?.replace(/["`[\]\\]/g, "") ?? rule.defaultName(className, place, option);
    return declared(reading, index, kind === "table" ? name?.split(".").at(-1) : name);
  });
}

function calls(reading: Reading, mapper: Mapper): Candidate[] {
  const { flow, file, declarations, textOf } = reading;
  const { calls: rules = [], attributes } = mapper;
  const names = new Set([...rules.flatMap((rule) => rule.names), ...(attributes?.methods ?? [])]);
  return flow.code(file).facts.references.flatMap(({ relation, target, line, owner }): Candidate[] => {
    const name = relation === "calls" ? flow.calledNameAt({ file, expr: target }) : "";
    const call = names.has(name) && flow.callAt({ file, expr: target });
    if (!call) return [];
    const place = { line, declaration: owner };
    const isOwner = flow.valueOf({ file, declaration: owner }).expr === target;
    const symbol = isOwner ? declarations[owner]?.name : undefined;
    const candidates: Candidate[] = rules
      .filter((rule) => rule.names.includes(name) && (rule.callee?.test(calleeText(flow, call)) ?? true))
      .map((rule) => {
        const first = rule.entry
          ? flow.option(call, rule.entry)
          : (call.positional[0] ?? flow.option(call, "name"));
        const option = (at: number, key: string) =>
          optionText(reading, optionAt(flow, call.positional[at], key), `:${key}`);
        const table = rule.nameOf ? rule.nameOf(call.positional.map(textOf), option) : textOf(first);
        const defines = call.items.length >= (rule.definesWith ?? Number.POSITIVE_INFINITY);
        const names = rule.namesModel
          ? { symbol: textOf(first), aliases: symbol ? [symbol] : [] }
          : { symbol };
        return { ...place, ...names, name: table, expr: target, defines, call: rule };
      });
    const table = attributes?.methods.includes(name) && flow.memberAt(call.receiver);
    if (table && attributes?.of.test(flow.calledNameAt(table.holder)))
      candidates.push({ ...place, name: table.name, expr: call.receiver?.expr, defines: false });
    return candidates;
  });
}

/** An entry of an options object, or of the one that made the value, as in `new Schema(fields, options)`. */
function optionAt(flow: LocalFlow, value: Origin | undefined, key: string): Origin | undefined {
  return flow.entry(value, key) ?? flow.entry(flow.madeBy(value)?.positional[1], key);
}

/** Each `DbSet<Bill>` property, and each class that is configured as an entity. */
function properties(reading: Reading, { property }: Mapper): Candidate[] {
  if (!property) return [];
  const { flow, file, declarations } = reading;
  const [method, configuration] = ENTITY_NAMES;
  const byClass = (
    entity: Origin | undefined,
    declaration: number,
    line: number,
    expr: number,
  ): Candidate[] =>
    entity ? [{ name: flow.nameAt(entity), entity, declaration, line, expr, defines: true }] : [];
  const configured = flow
    .code(file)
    .callsNamed(method)
    .flatMap((call) => byClass(flow.typeArgumentsOf(call)[0], call.owner, call.line, call.callee.expr));
  return declarations
    .flatMap(({ name, line }, declaration) => {
      const value = flow.valueOf({ file, declaration });
      if (flow.isTyped(value) && flow.nameAt(value) === property)
        return { ...declared(reading, declaration, name), entity: flow.typeArgumentsAt(value)[0] };
      const base = flow.writtenBasesOf({ file, declaration }).find((it) => flow.nameAt(it) === configuration);
      return base ? byClass(flow.typeArgumentsAt(base)[0], declaration, line, base.expr) : [];
    })
    .concat(configured);
}

/** Where a file first names each of the framework's own models. */
function library({ flow, file, snapshot }: Reading, { library: rule }: Mapper): Candidate[] {
  const code = flow.code(file);
  return [...(rule?.tables ?? [])].flatMap(([symbol, name]) => {
    const value =
      code.mentionsAny([symbol]) &&
      code.values().find((it) => flow.nameAt(it) === symbol && !flow.isTyped(it));
    const [line = 1] = value ? snapshot.text.postings(symbol.toLowerCase()).linesIn(file.id) : [];
    return value
      ? { name, symbol, line, declaration: TOP_LEVEL, expr: value.expr, defines: false, isLibrary: true }
      : [];
  });
}

function schemas(reading: Reading, { schema }: Mapper): Candidate[] {
  if (reading.file.language !== schema) return [];
  const byLine = new Map(reading.declarations.map(({ line }, index) => [line, index] as const).reverse());
  return mentionsOf(reading.snapshot, ["defines"])
    .filter(({ file }) => file === reading.file)
    .map(({ name, line }) => declared(reading, byLine.get(line) ?? TOP_LEVEL, name));
}

/** An object has no place of its own in the facts. It lies in the declaration that was made last before it. */
function objects(reading: Reading, { objects: rule }: Mapper): Candidate[] {
  if (!rule) return [];
  const { flow, declarations, snapshot, file } = reading;
  const code = flow.code(file);
  const typed = new Set(
    code.facts.references.flatMap(({ target, owner }) =>
      flow.calledNameAt({ file, expr: target }) === rule.type ? owner : [],
    ),
  );
  const lists = code.entries.filter(({ name }) => name === rule.list);
  const listed = new Set(lists.flatMap(({ value }) => flow.listAt(value) ?? []).map(({ expr }) => expr));
  // An outer object is made before those inside it, so the first of a declaration is the one.
  const found = new Map<string, Candidate>();
  let owner = TOP_LEVEL;
  for (const value of code.values()) {
    const { expr } = value;
    const site = flow.siteAt(value);
    if (site && declarations[site.declaration]?.parent === undefined) owner = site.declaration;
    if (!flow.objectAt(value)?.some(({ name }) => name === rule.beside)) continue;
    const name = reading.textOf(flow.entry(value, rule.name));
    if (name && listed.has(expr)) {
      const [line = 1] = snapshot.text
        .postings(/[a-z\d]+/.exec(name.toLowerCase())?.[0] ?? "")
        .linesIn(file.id);
      found.set(name, { name, line, declaration: TOP_LEVEL, expr, defines: true });
    } else if (name && typed.delete(owner)) {
      found.set(name, declared(reading, owner, name));
    }
  }
  return [...found.values()];
}
