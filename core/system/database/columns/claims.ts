// Says which table a word of code may be a column of: as a member of a row, or as a key or a string in a model's call.

import { groupBy } from "../../../base/groups.ts";
import { type Family, familyOf } from "../../../base/languages.ts";
import { cached } from "../../../base/remember.ts";
import { usedBy } from "../../../extract/code.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { nodesIn } from "../../../nodes/nodes.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { lowerFirst, plural, singular, snakeCase } from "../../naming.ts";
import { anyOf } from "../frameworks/patterns.ts";
import { isUntyped } from "../guesses.ts";
import { isCallOf, mappersFor } from "../mappers.ts";
import { ModelValues } from "../model-values.ts";
import type { Models } from "../models.ts";
import { BUILDER } from "../named-uses.ts";
import { mayBeTable } from "../prefilter.ts";
import type { Mapper, ModelValue } from "../types.ts";
import type { Bracket, Word } from "./text.ts";
import type { Claim } from "./types.ts";

const ASSIGNED = /^(?:["']?\])?\s*(?:(?:[-+*/.|]|\|\||\?\?)?=(?![=>~])|\+\+|--)/;
const ACCESSOR = /^(?:get|set|is)(?=[A-Z])/;
/** In snake case: methods that take columns, beside a mapper's own. */
const FILLS = anyOf(
  "new build make fill force_fill set values assign_attributes write_attribute set_attribute",
);
const NAMES = anyOf(
  "(?:or_|and_)?where* not or having (?:re)?order* group* (?:add_)?select distinct validates* attribute enum " +
    "serialize normalizes read_attribute get_attribute get_original is_dirty slice only eq neq gte? lte? returning " +
    "belongs_to property has_index find* on_conflict*",
);
/** Methods all of whose arguments are columns. Others have one column, and then values. */
const LISTS = /select|pluck|pick|order|group|values|only|defer|validates|slice|distinct|get|first|returning/;
/** Calls that only wrap a part of another's arguments. */
const WRAPPERS = anyOf(
  "Q F Count Sum Min Max Avg Lower Coalesce OuterRef When Case dict array raw sql literal col fn",
);
const FILTERS =
  /^(?:where|select|omit|order(?:By|ing)?|by|distinct|cursor|having|attributes|scope|fields|foreign_key|_\w+)$/;
const PARTS =
  /^(?:data|create|update|defaults|values|update_fields|AND|OR|NOT|some|every|none|is|isNot|include|with|columns|set)$/;
/** Lists of columns in the body of a model or of its form. */
const SETTINGS = anyOf(
  "fillable guarded hidden visible casts dates fields exclude read_only_fields ordering unique_together",
);
/** In these a column is a member of the model itself. */
const HAS_STATIC_COLUMNS = /^(?:SQLAlchemy|Drizzle|Peewee)$/;
const MAX_STEPS = 16;

type Owner = Pick<Claim, "scopes" | "basis">;
const UNKNOWN_OWNER: Owner = { scopes: [], basis: "possible" };
const ownerOf = ({ model, basis }: Pick<ModelValue, "model" | "basis">): Owner => ({
  scopes: [[model.name]],
  basis,
});

/** The column's name in a word such as `total__gt` or `getTotal`. */
export function namesInWord(word: string, { language }: IndexedFile): string[] {
  if (language === "python") return word.split("__").filter(Boolean);
  return /^(?:java|kotlin|php)$/.test(language) ? [word, word.replace(ACCESSOR, "")] : [word];
}

export class CodeClaims {
  readonly #models: Models;
  readonly #flow: Flow;
  readonly #file: IndexedFile;
  readonly #language: Family;
  readonly #mappers: Mapper[];
  readonly #places: Map<string, { value: Origin; call: Call | undefined }[]>;
  readonly #named = new Map<string, string[]>();

  constructor(models: Models, file: IndexedFile) {
    const { flow, snapshot } = models;
    [this.#models, this.#flow, this.#file] = [models, flow, file];
    this.#language = familyOf(file.language);
    this.#mappers = mappersFor(snapshot, file).filter(({ kind }) => kind === "table");
    const { facts } = flow.code(file);
    const places = [
      ...facts.references.map((it) => ({ ...it, expr: usedBy(facts, it) })),
      ...facts.namings.flatMap((it) => (it.role === "read" ? { ...it, expr: it.target } : [])),
    ].map(({ line, column, expr, target }) => {
      return {
        at: `${line} ${column}`,
        value: { file, expr },
        call: expr === target ? undefined : flow.callAt({ file, expr: target }),
      };
    });
    this.#places = groupBy(places, ({ at }) => at);
  }

  of(word: Word): Claim[] {
    const { text, line, after, before, inString, isKey } = word;
    const places = inString ? [] : this.#at(word);
    const member = places.find(({ value }) => this.#flow.memberAt(value));
    const isSymbol = this.#language === "ruby" && /(?:^|[^:\w]):$/.test(before) && !member;
    const isShorthand = word.parent?.sign === "{" && /[{,]$/.test(before) && /^[,}]/.test(after);
    // In a model of C#, a statement may assign to a property by its bare name.
    const isStatement = isKey && after[0] === "=" && /[{};)]$/.test(before) && !word.parent?.head;
    const own = isStatement && !member && !inString && this.#ofOwnField(word);
    if (own) return [{ word: text, line, act: "writes", ...own }];
    const isListed = /[{[(,]$/.test(before) || (this.#language === "ruby" && after.startsWith(":"));
    if (!member && (inString || isSymbol || isShorthand || (isKey && isListed)))
      return this.#ofArgument(word, isKey || isShorthand);
    const { value, call } = member ?? places[0] ?? {};
    const isAccessor = call !== undefined && ACCESSOR.test(text);
    if (!value || (call && !isAccessor && this.#language !== "ruby")) return [];
    const owner = member ? this.#ofMember(value) : this.#ofBareName(value, call);
    const act = (isAccessor ? text.startsWith("set") : after[0] !== "]" && ASSIGNED.test(after))
      ? "writes"
      : "reads";
    return owner
      ? [...new Set(isAccessor ? namesInWord(text, this.#file) : [text])].map((it) => ({
          word: it,
          line,
          act,
          isMember: true,
          ...owner,
        }))
      : [];
  }

  #at({ line, column }: Word) {
    return this.#places.get(`${line} ${column}`) ?? [];
  }

  #read(ask: (values: ModelValues, mapper: Mapper) => ModelValue | undefined): ModelValue | undefined {
    for (const mapper of this.#mappers) {
      const found = ask(new ModelValues(this.#models, mapper), mapper);
      if (found) return found;
    }
    return undefined;
  }

  #ofClass(site: Site): ModelValue | undefined {
    const type = this.#models.classAround(site);
    const value = type && this.#read((it) => it.heldBy(type));
    return value?.form === "repository" ? undefined : value;
  }

  #ofMember(value: Origin): Owner | undefined {
    const flow = this.#flow;
    const { holder } = flow.memberAt(value) ?? { holder: value };
    const row = this.#read((it) => it.read(holder));
    if (row && (/^(?:row|self)$/.test(row.form) || HAS_STATIC_COLUMNS.test(row.model.mapper.name)))
      return ownerOf(row);
    // A variable may have held a query before it held the row.
    if (row)
      return /^[a-z$@]/.test(flow.variableNameAt(holder))
        ? ownerOf({ ...row, basis: "possible" })
        : undefined;
    // `db.revenue` is the table, even if that has a column of its own name.
    if (this.#read((it) => it.read(value))?.form === "query") return undefined;
    const [field] = flow.binder.named(value.file, value.expr);
    const declared = field && this.#ofClass(field);
    if (declared?.form === "class") return ownerOf(declared);
    // A callback is given the rows, unless an earlier step has made them into something else.
    const parameter = flow.code(holder.file).parameterAt(holder.expr);
    const taker = parameter && !field ? flow.callGiven(parameter) : undefined;
    const rows = taker?.receiver && this.#read((it) => it.read(taker.receiver));
    if (rows) return ownerOf({ ...rows, basis: "possible" });
    const name = flow.variableNameAt(holder) || flow.calledNameAt(holder);
    const alike = this.#namedLike(
      isUntyped(flow, holder) && flow.isTyped(holder) ? flow.nameAt(holder) : name,
    );
    const named =
      [alike, this.#namedLike(name), this.#namedLike(snakeCase(name).replace(/^.*_/, ""))].find(
        (it) => it.length > 0,
      ) ?? [];
    // What is declared in another class is that class's, but an interface may well describe a row.
    const kind = field && flow.snapshot.declarationAt(this.#models.classAround(field) ?? field)?.kind;
    if (kind === "class" && this.#mappers.some(({ classes }) => classes)) return undefined;
    return named.length > 0 ? { scopes: [named], basis: "possible" } : UNKNOWN_OWNER;
  }

  #ofOwnField({ text, line }: Word): Owner | undefined {
    const file = this.#file;
    const { snapshot } = this.#flow;
    if (file.language !== "csharp" || !/^[A-Z_]/.test(text)) return undefined;
    const self = this.#ofClass({ file, declaration: nodesIn(snapshot, file).declarationAt(line) });
    return self?.form === "class" ? ownerOf(self) : undefined;
  }

  /** Inside a model, some languages need no `this`. */
  #ofBareName(value: Origin, call: Call | undefined): Owner | undefined {
    const { snapshot, binder } = this.#flow;
    const [field] = binder.named(value.file, value.expr);
    const isField = field && snapshot.declarationAt(field)?.kind === "field";
    const self = isField
      ? this.#ofClass(field)
      : call?.items.length === 0 && this.#read((it) => it.receiverOf(call));
    return self && self.form !== "query" ? ownerOf(self) : undefined;
  }

  /** The tables that a variable, a type or a key may be named after. */
  #namedLike(name: string): string[] {
    return cached(this.#named, name, () => {
      const word = singular(snakeCase(name.replace(/^[@$_]+/, "")));
      if (word.length < 3) return [];
      const camel = word.replace(/_(.)/g, (_, it: string) => it.toUpperCase());
      const [model] = this.#mappers.flatMap(
        (it) => (it.schema && this.#models.asMember(it, lowerFirst(camel), this.#file)) || [],
      );
      const names = new Set([word, plural(word), camel, plural(camel)]);
      return model ? [model.name] : [...names].filter((it) => mayBeTable(this.#flow.snapshot, "table", it));
    });
  }

  /** A key, a string or a symbol belongs to the nearest call around it. */
  #ofArgument(word: Word, isKey: boolean): Claim[] {
    const { text, line, before, after, inString } = word;
    const keys = isKey || !word.key ? [] : [word.key];
    let [inner, call]: [Word | Bracket, Call | undefined] = [word, undefined];
    let made: ModelValue | undefined;
    for (let steps = 0; steps < MAX_STEPS && !call && !made; steps++) {
      const bracket: Bracket | undefined = inner.parent;
      call = this.#commandAround(inner, word);
      if (call || !bracket) break;
      const [head] = bracket.head ? this.#at(bracket.head) : [];
      if (head && bracket.sign !== "(") {
        // `new Bill { Total = 1 }`, or `bill[:total]`.
        const value = this.#read((it) => it.read(head.call ?? head.value));
        if (value && (bracket.sign === "[" ? value.form === "row" : this.#language !== "ruby")) made = value;
      } else if (head?.call && !WRAPPERS.test(head.call.name)) call = head.call;
      if (bracket.key && !call && !made) keys.push(bracket.key);
      inner = bracket;
    }
    const claim = (owner: Owner, act: Claim["act"], name = text) => [{ word: name, line, act, ...owner }];
    const isWhole = !inString || (/["'`]-?$/.test(before) && /^["'`]/.test(after));
    if (made) return claim(ownerOf(made), isKey || ASSIGNED.test(after) ? "writes" : "reads");

    const method = snakeCase(call?.name ?? "").replace(/[!?]$/, "");
    const subject = call ? this.#subjectOf(call, method) : this.#ofSetting(word, keys);
    const isWrite = subject?.writes ?? /^(?:create|update|insert|upsert|save|set)/.test(method);
    const isFilter = keys.some((it) => FILTERS.test(it)) || /^(?:delete|destroy)/.test(method);
    const act = isWrite && !isFilter && (isKey || isWhole) ? "writes" : "reads";
    const qualifier = inString && /\b(\w+)["`]?\.["`]?$/.exec(before)?.[1];
    if (qualifier) {
      // A short one is an alias, whose table only the code around can tell.
      if (qualifier.length < 4) return claim({ scopes: subject?.scopes ?? [], basis: "possible" }, "reads");
      const takesSql = subject || NAMES.test(method) || /join|raw/.test(method);
      return takesSql ? claim({ scopes: [[qualifier]], basis: "proven" }, "reads") : [];
    }
    // A parameter with a type or a default is no key.
    if (!call && !inString && word.parent?.sign === "(" && !WRAPPERS.test(word.parent.head?.text ?? ""))
      return [];
    if (!subject) return isKey || isWhole ? claim(UNKNOWN_OWNER, act, text.replace(/(?<=.)__.*/, "")) : [];
    // What follows a column's name is its value.
    const isValue =
      call &&
      (keys.length > 0
        ? !FILTERS.test(keys[0] ?? "") && keys[0] !== "update_fields"
        : word.position > 0 && !LISTS.test(method));
    if ((!isKey && isValue) || (!isWhole && (isWrite || /[:@]$/.test(before)))) return [];

    // Other keys, and the parts of `author__name`, lead through relations.
    const parts = namesInWord(text, this.#file).slice(0, this.#language === "python" ? MAX_STEPS : 1);
    const path = call ? keys.filter((it) => !FILTERS.test(it) && !PARTS.test(it)).reverse() : [];
    const found: Claim[] = [];
    let { model, scopes, basis } = subject;
    for (const [at, name] of [...(this.#language === "python" ? [] : path), ...parts].entries()) {
      if (at >= path.length || this.#language === "python")
        found.push(...claim({ scopes, basis }, act, name));
      if (name === parts.at(-1) && found.length > 0) break;
      model = model && this.#models.relations(model.mapper).of(model, name)?.target();
      scopes = [model ? [model.name] : this.#namedLike(name)];
      if (!model) basis = "possible";
    }
    return found;
  }

  /** Ruby's call without brackets, which starts earlier in the same statement. */
  #commandAround({ since, parent }: Word | Bracket, word: Word): Call | undefined {
    if (this.#language !== "ruby" || (parent && parent.sign !== "{") || parent?.key) return undefined;
    const last = this.#flow
      .code(this.#file)
      .callsOn(since)
      .findLast(({ items }) => items.length > 0);
    const isOpen = !parent || (parent.head === undefined && since > parent.since);
    return isOpen && word.line >= since ? last : undefined;
  }

  #ofSetting({ line }: Word, keys: readonly string[]) {
    const file = this.#file;
    const { snapshot } = this.#flow;
    const declaration = nodesIn(snapshot, file).declarationAt(line);
    const { name = "", parent = -1 } = snapshot.declarations(file)[declaration] ?? {};
    if (!SETTINGS.test(name.replace("$", "")) || keys.length > 1) return undefined;
    const outer = snapshot.declarations(file)[parent]?.parent ?? -1;
    const value = this.#ofClass({ file, declaration }) ?? this.#ofClass({ file, declaration: outer });
    return value && { ...ownerOf(value), model: value.model, writes: false };
  }

  /** The table whose columns a call takes, and whether it writes them. */
  #subjectOf(
    call: Call,
    method: string,
  ): (Owner & { model?: ModelValue["model"] | undefined; writes: boolean }) | undefined {
    const flow = this.#flow;
    const constructed = this.#read((it) => it.read(call.callee));
    if (constructed?.form === "class")
      return { ...ownerOf(constructed), model: constructed.model, writes: true };
    const value = this.#read((values, { takes = {}, reads, writes }) => {
      const given =
        Object.values(takes).some((it) => isCallOf(flow, call, it)) && values.given(call.positional[0]);
      const isKnown =
        reads?.test(call.name) || writes?.test(call.name) || NAMES.test(method) || FILLS.test(method);
      return given || (isKnown ? values.receiverOf(call) : undefined);
    });
    const writes = FILLS.test(method) && (method !== "values" || value?.model.mapper.name !== "Django");
    if (value)
      return {
        ...ownerOf(value),
        model: value.model,
        writes: writes || value.model.mapper.writes?.test(call.name) === true,
      };
    // Any query builder names its table at the start of the chain, and a test's factory names its model.
    let start: Call | undefined = call;
    for (let steps = 0; start && steps < MAX_STEPS; start = flow.callAt(start.receiver), steps++) {
      const made = start.name === "factory" && this.#read((it) => it.read(start?.receiver));
      if (made) return { ...ownerOf(made), writes: true };
      const name = flow.literalAt(start.positional[0]);
      if (!name) continue;
      if (/^assertDatabase/.test(start.name)) return { scopes: [[name]], basis: "proven", writes: false };
      if (start === call && /^(?:create|build|fabricate)(?:_list)?$/.test(method))
        return { scopes: [this.#namedLike(name)], basis: "possible", writes: true };
      if (BUILDER.test(start.name) && !/join/i.test(start.name) && mayBeTable(flow.snapshot, "table", name))
        return {
          scopes: [[name]],
          basis: "proven",
          writes: writes || /^(?:insert|update|upsert)/.test(method),
        };
    }
    return undefined;
  }
}
