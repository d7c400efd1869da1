// Says what each spelling of a name in one file stands for.

import type { RefSite, UnboundMention } from "../../api/refs.ts";
import {
  type CodeFacts,
  type Expr,
  type Reference,
  UNKNOWN,
  usedBy,
  WHOLE_MODULE,
} from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { Contexts } from "./contexts.ts";
import { factsOn, type NameFact, placeFacts } from "./name-facts.ts";
import { nameRulesOf } from "./name-rules.ts";
import { isBareKey, isForeign, isInLongerName, isLocal, moduleNaming } from "./namesakes.ts";
import { asWritten, LinedText, type TextSearch } from "./words.ts";

export interface Meaning extends Pick<RefSite, "role" | "basis"> {
  site: Site;
}

export interface Occurrence {
  file: IndexedFile;
  line: number;
  column: number;
  /** The declarations that it is bound to. A guess from a method's name alone is not among them. */
  meanings: Meaning[];
  references: Reference[];
  /** Where it lies, unless it surely means something: a declaration, a local variable, a module, a library's name. */
  unbound?: UnboundMention["in"];
}

const ASSIGNED = /^["'\]]*\s*(?:(?:[-+*/%&|^.]|\*\*|\/\/|<<|>>>?|&&|\|\||\?\?)?=(?![=>~])|\+\+|--)/;
const NEARBY = 80;

export class FileOccurrences {
  readonly file: IndexedFile;
  readonly source: LinedText;
  readonly #flow: Flow;
  readonly #contexts: Contexts;
  #exported: Set<Expr> | undefined;

  constructor(flow: Flow, file: IndexedFile, text: string) {
    this.file = file;
    this.source = new LinedText(text);
    this.#flow = flow;
    this.#contexts = new Contexts(file, text);
  }

  get #code(): CodeFacts {
    return this.#flow.binder.code(this.file);
  }

  /** In source order. Where the name is a field's, a key that is spelt like a local variable may be that field. */
  of(search: TextSearch, isField = false): Occurrence[] {
    const name = asWritten(search.name);
    const { file, source } = this;
    const found = source.find(search);
    if (found.size === 0) return [];
    const facts = factsOn(found, this.#flow.snapshot.declarations(file), this.#flow.code(file));
    const namesModule = moduleNaming(this.#flow.binder.module(file).imports, name, file.language);
    const occurrences: Occurrence[] = [];
    let openingTag: Occurrence | undefined;
    for (const [line, columns] of found) {
      const text = source.line(line);
      const offsetOf = (column: number) => source.startOf(line) + column - 1;
      const isOutsideComment = (column: number) => this.#contexts.at(offsetOf(column)) !== "comment";
      for (const [column, placed] of placeFacts(
        name,
        text,
        columns,
        facts.get(line) ?? [],
        isOutsideComment,
      )) {
        const end = column + name.length;
        const before = text.slice(Math.max(0, column - 1 - NEARBY), column - 1);
        if (openingTag && placed.length === 0 && /<\/[\w.]*$/.test(before) && isOutsideComment(column)) {
          occurrences.push({ ...openingTag, line, column });
          continue;
        }
        const meanings = placed.flatMap((fact) => this.#meaningsOf(fact, end));
        const references = placed.flatMap((fact) => ("reference" in fact ? fact.reference : []));
        const occurrence: Occurrence = { file, line, column, meanings, references };
        occurrences.push(occurrence);
        if (placed.length > 0 && /<[\w.]*$/.test(before)) openingTag = occurrence;
        const after = text.slice(end - 1, end + NEARBY);
        // `{ total }` names a field too, whatever else it is bound to.
        const isShorthand = isField && references.length > 0 && isBareKey(before, after);
        if (!isShorthand && this.#isSure(meanings, placed)) continue;

        const context = this.#contexts.at(offsetOf(column));
        const spelt = { name, line, before, after, context, isField };
        const isOtherSelector =
          name !== search.name && placed.length > 0 && placed.every((it) => it.name !== search.name);
        const isNamesake =
          isOtherSelector ||
          isInLongerName(spelt, file.language) ||
          (placed.length === 0 &&
            (isLocal(spelt, this.#code) || namesModule(spelt, this.#contexts.stringAt(offsetOf(column)))));
        if (!isNamesake) occurrence.unbound = context;
      }
    }
    return occurrences;
  }

  /** `end` is the column that follows the name. */
  roleOf(reference: Reference, site: Site, line: number, end: number): RefSite["role"] {
    const { kind = "variable" } = this.#flow.snapshot.declarationAt(site) ?? {};
    this.#exported ??= exportedValues(this.#flow, this.file);
    if (reference.relation !== "calls" && this.#exported.has(reference.target)) return "export";
    if (isType(kind)) return reference.relation === "calls" ? "call" : "type";
    const offset = this.source.startOf(line) + end - 1;
    if (ASSIGNED.test(this.source.text.slice(offset, offset + NEARBY))) return "write";
    const readsField = kind === "field" && nameRulesOf(this.file.language).readsByCall;
    return reference.relation === "calls" && !readsField ? "call" : "read";
  }

  #meaningsOf(fact: NameFact, end: number): Meaning[] {
    const { file } = this;
    if ("declaration" in fact) {
      return [{ site: { file, declaration: fact.declaration }, role: "definition", basis: "proven" }];
    }
    if ("naming" in fact) {
      const { role, target } = fact.naming;
      return this.#flow.binder.meanings(file, target).map(({ site, basis }) => ({ site, basis, role }));
    }
    return this.#flow.binder.bind(file, fact.reference).map(({ to, basis }) => {
      return { site: to, basis, role: this.roleOf(fact.reference, to, fact.line, end) };
    });
  }

  /** A destructured name both declares a variable and takes a member, and either may be in doubt. */
  #isSure(meanings: readonly Meaning[], facts: readonly NameFact[]): boolean {
    const used = facts.flatMap((fact) => ("reference" in fact ? usedBy(this.#code, fact.reference) : []));
    const takesMember = used.some((expr) => this.#flow.memberAt({ file: this.file, expr }));
    if (meanings.some(({ basis, role }) => basis === "proven" && !(takesMember && role === "definition")))
      return true;
    const exprs = [...used, ...facts.flatMap((fact) => ("naming" in fact ? fact.naming.target : []))];
    return exprs.length > 0 && exprs.every((expr) => isForeign(this.#flow, { file: this.file, expr }));
  }
}

/** What a file exports, also as an entry of an exported object. */
function exportedValues(flow: Flow, file: IndexedFile): Set<Expr> {
  const { exports } = flow.code(file).facts;
  const entries = flow.objectAt({ file, expr: exports.get(WHOLE_MODULE) ?? UNKNOWN }) ?? [];
  return new Set([...exports.values(), ...entries.map(({ value }) => value.expr)]);
}
