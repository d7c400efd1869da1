import { overlapsAny } from "../../base/ranges.ts";
import { type CodeFacts, type Expr, TOP_LEVEL } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { mentionsOf } from "../../store/term-lookups.ts";
import { mappersFor } from "./mappers.ts";
import { type ClassSettings, settingsIn } from "./settings.ts";
import { at, calleeText, entryOf, lastName, literalOf } from "./syntax.ts";
import type { Mapper, Model } from "./types.ts";

interface Reading {
  snapshot: Snapshot;
  file: IndexedFile;
  code: CodeFacts;
  declarations: readonly Declaration[];
  settings: Map<number, ClassSettings>;
  textOf(expr: Expr | undefined): string | undefined;
}

type Claim = Omit<Model, "mapper" | "file" | "name"> & { name: string | undefined };

const STORE_NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;

/**
 * What looks like a model in one file's own facts. The binder has yet to confirm each.
 * `imported` reads a constant of another file, which may name a collection.
 */
export function claimsIn(
  snapshot: Snapshot,
  file: IndexedFile,
  code: CodeFacts,
  imported?: (expr: Expr) => string | undefined,
): Model[] {
  const declarations = snapshot.declarations(file);
  const settings = settingsIn(code, declarations);
  return mappersFor(snapshot, file).flatMap((mapper) => {
    const textOf = (expr: Expr | undefined) =>
      literalOf(code, expr) ??
      (mapper.kind === "collection" && expr !== undefined ? imported?.(expr) : undefined);
    const reading = { snapshot, file, code, declarations, settings, textOf };
    return [classes, calls, properties, schemas, objects]
      .flatMap((find) => find(reading, mapper))
      .flatMap(({ name, ...claim }) =>
        name && STORE_NAME.test(name) ? { ...claim, name, mapper, file } : [],
      );
  });
}

function declared({ declarations }: Reading, declaration: number, name: string | undefined): Claim {
  const { line = 1, name: symbol } = declarations[declaration] ?? {};
  return { name, symbol, line, declaration, defines: true };
}

function classes(reading: Reading, { classes: rule }: Mapper): Claim[] {
  if (!rule) return [];
  const linesWith = (word: string) => reading.snapshot.text.postings(word).linesIn(reading.file.id);
  const [present = [], absent = []] = rule.words?.map(linesWith) ?? [];
  const unmarked = new Set(absent);
  const holdsMark = overlapsAny(
    present.flatMap((line) => (unmarked.has(line) ? [] : { start: line, end: line })),
  );
  return [...reading.settings].flatMap(([index, settings]) => {
    const has = (name: string) => settings.has(name);
    const hasBases = Boolean(rule.base && reading.code.definitions[index]?.bases.length);
    const { name: className = "", start = 0, end = 0 } = reading.declarations[index] ?? {};
    const isMarked = rule.marks?.some(has) || holdsMark({ start, end });
    const isMixin = rule.needsFields && [...settings.keys()].every((name) => name.endsWith("()"));
    if (rule.abstract?.some(has) || isMixin || !(hasBases || isMarked)) return [];
    const setting = (name: string) => reading.textOf(settings.get(name));
    const given = rule.names
      .map(setting)
      .find(Boolean)
      ?.replace(/["`\\]/g, "");
    return declared(reading, index, given ?? rule.defaultName(className, reading.file.path, setting));
  });
}

function calls({ code, declarations, textOf }: Reading, mapper: Mapper): Claim[] {
  const { calls: rules = [], attributes } = mapper;
  return code.references.flatMap(({ relation, target, line, owner }): Claim[] => {
    const call = at(code, target);
    if (relation !== "calls" || (call.kind !== "call" && call.kind !== "new")) return [];
    const name = lastName(code, target);
    const symbol = code.definitions[owner]?.value === target ? declarations[owner]?.name : undefined;
    const claims: Claim[] = rules
      .filter((rule) => rule.names.includes(name) && (rule.callee?.test(calleeText(code, call.of)) ?? true))
      .map((rule) => {
        const strings = rule.entry ? [textOf(entryOf(code, call.items, rule.entry))] : call.items.map(textOf);
        const defines = strings.length >= (rule.definesWith ?? Number.POSITIVE_INFINITY);
        const store = rule.nameOf ? rule.nameOf(strings) : strings[0];
        return { name: store, symbol, line, declaration: owner, expr: target, defines, call: rule };
      });
    const method = at(code, call.of);
    if (method.kind === "member" && attributes?.methods.includes(name)) {
      const store = at(code, method.of);
      if (store.kind === "member" && attributes.of.test(lastName(code, store.of))) {
        claims.push({ name: store.name, line, declaration: owner, expr: method.of, defines: false });
      }
    }
    return claims;
  });
}

function properties(reading: Reading, { property }: Mapper): Claim[] {
  if (!property) return [];
  return reading.code.definitions.flatMap(({ value }, index) => {
    const isTable = at(reading.code, value).kind === "instance" && lastName(reading.code, value) === property;
    return isTable ? declared(reading, index, reading.declarations[index]?.name) : [];
  });
}

function schemas(reading: Reading, { schema }: Mapper): Claim[] {
  if (reading.file.language !== schema) return [];
  const byLine = new Map(reading.declarations.map(({ line }, index) => [line, index] as const).reverse());
  return mentionsOf(reading.snapshot, ["defines"])
    .filter(({ file }) => file === reading.file)
    .map(({ name, line }) => declared(reading, byLine.get(line) ?? TOP_LEVEL, name));
}

/** An object has no place of its own in the facts. It lies in the declaration that was made last before it. */
function objects(reading: Reading, { objects: rule }: Mapper): Claim[] {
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
  const found = new Map<string, Claim>();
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
