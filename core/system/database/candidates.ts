import { overlapsAny } from "../../base/ranges.ts";
import { type CodeFacts, type Expr, TOP_LEVEL } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { mentionsOf } from "../../store/term-lookups.ts";
import { type ClassOptions, classOptionsIn } from "./class-options.ts";
import { mappersFor } from "./mappers.ts";
import { at, calleeText, entryOf, lastName, literalOf } from "./syntax.ts";
import type { Mapper, Model } from "./types.ts";

interface Reading {
  snapshot: Snapshot;
  file: IndexedFile;
  code: CodeFacts;
  declarations: readonly Declaration[];
  options: Map<number, ClassOptions>;
  textOf(expr: Expr | undefined): string | undefined;
}

type Candidate = Omit<Model, "mapper" | "file" | "name"> & { name: string | undefined };

const TABLE_NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;

/**
 * What looks like a model in one file's own facts. The binder has yet to confirm each.
 * `imported` reads a constant of another file, which may name a collection.
 */
export function candidatesIn(
  snapshot: Snapshot,
  file: IndexedFile,
  code: CodeFacts,
  imported?: (expr: Expr) => string | undefined,
): Model[] {
  const declarations = snapshot.declarations(file);
  const options = classOptionsIn(code, declarations);
  return mappersFor(snapshot, file).flatMap((mapper) => {
    const textOf = (expr: Expr | undefined) =>
      literalOf(code, expr) ??
      (mapper.kind === "collection" && expr !== undefined ? imported?.(expr) : undefined);
    const reading = { snapshot, file, code, declarations, options, textOf };
    return [classes, calls, properties, schemas, objects]
      .flatMap((find) => find(reading, mapper))
      .flatMap(({ name, ...candidate }) =>
        name && TABLE_NAME.test(name) ? { ...candidate, name, mapper, file } : [],
      );
  });
}

function declared({ declarations }: Reading, declaration: number, name: string | undefined): Candidate {
  const { line = 1, name: symbol } = declarations[declaration] ?? {};
  return { name, symbol, line, declaration, defines: true };
}

function classes(reading: Reading, { classes: rule }: Mapper): Candidate[] {
  if (!rule) return [];
  const linesWith = (word: string) => reading.snapshot.text.postings(word).linesIn(reading.file.id);
  const [present = [], absent = []] = rule.words?.map(linesWith) ?? [];
  const unmarked = new Set(absent);
  const holdsMark = overlapsAny(
    present.flatMap((line) => (unmarked.has(line) ? [] : { start: line, end: line })),
  );
  return [...reading.options].flatMap(([index, options]) => {
    const has = (name: string) => options.has(name);
    const hasBases = Boolean(rule.base && reading.code.definitions[index]?.bases.length);
    const { name: className = "", start = 0, end = 0 } = reading.declarations[index] ?? {};
    const isMarked = rule.markers?.some(has) || holdsMark({ start, end });
    const isMixin = rule.needsFields && [...options.keys()].every((name) => name.endsWith("()"));
    if (rule.abstract?.some(has) || isMixin || !(hasBases || isMarked)) return [];
    const option = (name: string) => reading.textOf(options.get(name));
    const given = rule.names
      .map(option)
      .find(Boolean)
      ?.replace(/["`\\]/g, "");
    return declared(reading, index, given ?? rule.defaultName(className, reading.file.path, option));
  });
}

function calls({ code, declarations, textOf }: Reading, mapper: Mapper): Candidate[] {
  const { calls: rules = [], attributes } = mapper;
  return code.references.flatMap(({ relation, target, line, owner }): Candidate[] => {
    const call = at(code, target);
    if (relation !== "calls" || (call.kind !== "call" && call.kind !== "new")) return [];
    const name = lastName(code, target);
    const symbol = code.definitions[owner]?.value === target ? declarations[owner]?.name : undefined;
    const candidates: Candidate[] = rules
      .filter((rule) => rule.names.includes(name) && (rule.callee?.test(calleeText(code, call.of)) ?? true))
      .map((rule) => {
        const strings = rule.entry ? [textOf(entryOf(code, call.items, rule.entry))] : call.items.map(textOf);
        const defines = strings.length >= (rule.definesWith ?? Number.POSITIVE_INFINITY);
        const table = rule.nameOf ? rule.nameOf(strings) : strings[0];
        return { name: table, symbol, line, declaration: owner, expr: target, defines, call: rule };
      });
    const method = at(code, call.of);
    if (method.kind === "member" && attributes?.methods.includes(name)) {
      const table = at(code, method.of);
      if (table.kind === "member" && attributes.of.test(lastName(code, table.of))) {
        candidates.push({ name: table.name, line, declaration: owner, expr: method.of, defines: false });
      }
    }
    return candidates;
  });
}

function properties(reading: Reading, { property }: Mapper): Candidate[] {
  if (!property) return [];
  return reading.code.definitions.flatMap(({ value }, index) => {
    const isTable = at(reading.code, value).kind === "instance" && lastName(reading.code, value) === property;
    return isTable ? declared(reading, index, reading.declarations[index]?.name) : [];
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
  const { code, declarations, snapshot, file } = reading;
  const typed = new Set(
    code.references.filter(({ target }) => lastName(code, target) === rule.type).map(({ owner }) => owner),
  );
  const listed = new Set(
    code.expressions.flatMap((entry) => {
      const list = entry.kind === "entry" && entry.name === rule.list ? at(code, entry.of) : undefined;
      return list?.kind === "list" ? list.items : [];
    }),
  );
  // An outer object is made before those inside it, so the first of a declaration is the one.
  const found = new Map<string, Candidate>();
  let owner = TOP_LEVEL;
  for (const [expr, object] of code.expressions.entries()) {
    if (object.kind === "declaration" && declarations[object.index]?.parent === undefined)
      owner = object.index;
    if (object.kind !== "object" || entryOf(code, object.items, rule.beside) === undefined) continue;
    const name = reading.textOf(entryOf(code, object.items, rule.name));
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
